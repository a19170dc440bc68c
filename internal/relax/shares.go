package relax

import (
	"iter"
	"math/bits"

	"github.com/packlab/packlab/puzzle"
)

// Top yields each shape's largest share at the last sweep.
func (f *Fit) Top(yield func(shape int, share float32) bool) {
	for i := range f.stocks {
		if !yield(f.stocks[i].shape, f.stocks[i].top) {
			return
		}
	}
}

// A Placement is a rectangle, the index of its shape, and its share.
type Placement struct {
	puzzle.Rect
	Shape int
	Share float32
}

// AppendHeavy appends the placements whose share at the last sweep was about
// thresholds[shape] or more, or the first 32,768 or so of them.
func (f *Fit) AppendHeavy(heavy []Placement, thresholds []float32) []Placement {
	limit := len(heavy) + 1<<15
	for i := range f.stocks {
		s := &f.stocks[i]
		if s.top < thresholds[s.shape] {
			continue
		}
		threshold := int32(float32(thresholds[s.shape]*one)) - 1
		for _, o := range &s.orientations {
			end := o.end * lanes
			for at := o.first * lanes; at < end && len(heavy) < limit; at += lanes {
				if at += f.nextAbove(f.shares[at:end], threshold); at == end {
					break
				}
				b := f.blocks[at/lanes]
				row, col := int(b>>8/uint32(f.stride)), int(b>>8%uint32(f.stride))
				for lane, share := range f.shares[at : at+lanes] {
					if share > threshold && b>>lane&1 != 0 {
						r := puzzle.Rect{Row: row, Col: col + lane, H: o.h, W: o.w}
						heavy = append(heavy, Placement{r, s.shape, float32(share) / one})
					}
				}
			}
			f.meter.Spend(10 + o.end - o.first)
		}
	}
	return heavy
}

// Diverging yields the grid points whose prices move at least a third as fast as
// the fastest. If the fit cannot converge, they are where it fails.
func (f *Fit) Diverging(yield func(row, col int) bool) {
	fastest := int32(1)
	for _, v := range f.velocity {
		fastest = max(fastest, v, -v)
	}
	f.meter.Spend(2 * len(f.velocity))
	for point, v := range f.velocity {
		if 3*max(v, -v) >= fastest && !yield(point/f.stride, point%f.stride) {
			return
		}
	}
}

// A Profile adds up the shares of one orientation by where their top-left cells are.
type Profile struct {
	H, W              int
	Rows, Cols, Zones []float32
}

// Profiles yields the profile of each orientation at the last sweep, in p's own
// slices. zoneOf has an index of p.Zones for each grid point.
func (f *Fit) Profiles(p *Profile, zoneOf []uint8) iter.Seq[*Profile] {
	return func(yield func(*Profile) bool) {
		for i := range f.stocks {
			for _, o := range &f.stocks[i].orientations {
				if o.first == o.end {
					continue
				}
				f.profile(p, o, zoneOf)
				if !yield(p) {
					return
				}
			}
		}
	}
}

func (f *Fit) profile(p *Profile, o orientation, zoneOf []uint8) {
	p.H, p.W = o.h, o.w
	clear(p.Rows)
	clear(p.Cols)
	clear(p.Zones)
	for i, b := range f.blocks[o.first:o.end] {
		shares, sum := f.shares[(o.first+i)*lanes:][:bits.Len8(uint8(b))], float32(0)
		row, col := b>>8/uint32(f.stride), b>>8%uint32(f.stride)
		for lane, share := range shares {
			part := float32(float32(share) / one)
			sum += part
			p.Cols[int(col)+lane] += part
			if zoneOf != nil {
				p.Zones[zoneOf[int(b>>8)+lane]] += part
			}
		}
		p.Rows[row] += sum
	}
	f.meter.Spend(50 + len(p.Rows) + len(p.Cols) + 14*(o.end-o.first))
}

// Best yields the value of each shape's best placement, at the last sweep or test.
func (f *Fit) Best(yield func(shape int, value int32) bool) {
	for i := range f.stocks {
		if !yield(f.stocks[i].shape, f.stocks[i].best) {
			return
		}
	}
}
