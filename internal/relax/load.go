package relax

import (
	"math/bits"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
)

// Load sets the problem: to tile open with the shapes, within the bounds, which it
// holds on to until the next Load. It returns the index of a shape that has pieces
// and no placement, or -1. Then, or if the meter stops, the Fit is left unusable.
func (f *Fit) Load(open grid.Grid, shapes []puzzle.Shape, bounds []Bound) (unplaced int) {
	f.stocks, f.blocks, f.pieces = f.stocks[:0], f.blocks[:0], 0
	f.priced, f.terms, f.members = f.priced[:0], f.terms[:0], f.members[:0]
	for i := range bounds {
		b := &bounds[i]
		b.Effect = b.effectOn(shapes)
		if b.Effect == Priced {
			f.priced = append(f.priced, b)
		}
	}
	f.counted = append(f.counted[:0], make([]float32, len(f.priced))...)
	for _, b := range f.priced {
		b.Multiplier = min(b.Multiplier, f.maxMultiplier())
	}
	for i, shape := range shapes {
		if shape.Count == 0 {
			continue
		}
		s, terms := stock{shape: i, count: shape.Count}, len(f.terms)
		s.orientations[0] = f.list(open, shape, shape.H, shape.W, bounds)
		s.orientations[1] = orientation{first: len(f.blocks), end: len(f.blocks)}
		if shape.Turns {
			s.orientations[1] = f.list(open, shape, shape.W, shape.H, bounds)
		}
		if !f.meter.Afford(4*int64(len(f.members))+32*int64(len(f.terms)), max(f.spare, 1)) {
			return -1
		}
		if s.orientations[0].first == len(f.blocks) {
			return i
		}
		s.terms = f.terms[terms:]
		f.stocks, f.pieces = append(f.stocks, s), f.pieces+shape.Count
	}
	if len(f.shares) < len(f.blocks)*lanes && f.meter.Spend(8*len(f.blocks)) {
		f.shares = make([]int32, len(f.blocks)*lanes)
	}
	f.trace(open)
	return -1
}

// list appends the blocks and the terms of a shape that lies h x w.
func (f *Fit) list(open grid.Grid, shape puzzle.Shape, h, w int, bounds []Bound) (o orientation) {
	open.Anchors(f.anchors, h, w)
	for i := range bounds {
		f.restrict(&bounds[i], shape, h, w)
	}
	blocks, rowStart, offset := f.blocks, 0, 0
	for _, word := range f.anchors.Words {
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
	f.meter.Spend(30 + 3*len(bounds) + 6*len(open.Words) + 4*(o.end-o.first))
	f.addTerms(o)
	return o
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
