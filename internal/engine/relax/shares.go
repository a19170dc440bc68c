package relax

import "github.com/packlab/packlab/puzzle"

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
						heavy = append(heavy, Placement{puzzle.Rect{Row: row, Col: col + lane, H: o.h, W: o.w}, s.shape, float32(share) / one})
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
