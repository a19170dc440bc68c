package relax

import (
	"math/bits"

	"github.com/packlab/packlab/internal/primitive/grid"
	"github.com/packlab/packlab/puzzle"
)

// Load sets the problem: to tile open with the shapes, using no banned placement.
// It returns the index of a shape with more pieces than placements, or -1. If
// the meter stops, the Fit is left unusable.
func (f *Fit) Load(open grid.Grid, shapes []puzzle.Shape, banned []Placement) (crowded int) {
	f.stocks, f.blocks, f.pieces = f.stocks[:0], f.blocks[:0], 0
	for i, shape := range shapes {
		if shape.Count == 0 {
			continue
		}
		s, placements := stock{shape: i, count: shape.Count}, 0
		s.orientations[0], placements = f.list(open, i, shape.H, shape.W, banned)
		s.orientations[1] = orientation{first: len(f.blocks), end: len(f.blocks)}
		if shape.Turns {
			var turned int
			s.orientations[1], turned = f.list(open, i, shape.W, shape.H, banned)
			placements += turned
		}
		if f.meter.Err() != nil {
			return -1
		}
		if placements < shape.Count {
			return i
		}
		f.stocks, f.pieces = append(f.stocks, s), f.pieces+shape.Count
	}
	if len(f.shares) < len(f.blocks)*lanes && f.meter.Spend(8*len(f.blocks)) {
		f.shares = make([]int32, len(f.blocks)*lanes)
	}
	f.trace(open)
	return -1
}

// list appends the blocks of one orientation, and counts its placements.
func (f *Fit) list(open grid.Grid, shape, h, w int, banned []Placement) (o orientation, placements int) {
	open.Anchors(f.anchors, h, w)
	for _, r := range banned {
		if r.Shape == shape && r.H == h && r.W == w {
			f.anchors.Row(r.Row)[r.Col>>6] &^= 1 << (r.Col & 63)
		}
	}
	blocks, rowStart, offset := f.blocks, 0, 0
	for _, word := range f.anchors.Words {
		placements += bits.OnesCount64(word)
		for word != 0 {
			at := bits.TrailingZeros64(word) & 63
			blocks = append(blocks, block(rowStart+offset+at)<<8|block(uint8(word>>at)))
			word &^= 255 << at
		}
		if offset += 64; offset >= open.W {
			rowStart, offset = rowStart+f.stride, 0
		}
	}
	o, f.blocks = orientation{h, w, len(f.blocks), len(blocks)}, blocks
	f.meter.Spend(30 + len(banned) + 6*len(open.Words) + 4*(o.end-o.first))
	return o, placements
}

// trace sets the targets.
func (f *Fit) trace(open grid.Grid) {
	for _, point := range f.outline {
		f.target[point] = 0
	}
	f.outline = f.outline[:0]
	for c := range open.Corners {
		point := c.Row*f.stride + c.Col
		f.target[point], f.outline = int32(c.Sign)*one, append(f.outline, int32(point))
	}
	f.meter.Spend(10 * (len(open.Words) + len(f.outline)))
}
