package tilings

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/work"
)

// A plan is what a search knows of its puzzle. It never changes, so all
// goroutines share it.
//
// A state is the stock, the number of the hole that is being filled, and that
// hole's skyline, with as many segments to a word as fit.
type plan struct {
	shapes []grid.Shape
	pieces int
	holes  []*hole
	held   int64 // bytes

	stock                  stock
	holeField              field
	widthBits, segmentBits int
	widest                 int // hole

	lies    [2][]lie // in a frame that is as on the board, and in a transposed one
	lastRow []int    // for each shape the last where it can start, with the holes in a pile
	turning bool     // a tiling's transpose has the same pieces, shape by shape
	thick   int      // no piece needs a wider gap than this, or than 63
	longest int      // side of a piece

	// single is the smallest shape that has one piece, or -1. See weight.
	single int
}

// A lie is one way in which a shape may lie in a frame.
type lie struct{ shape, h, w int }

func newPlan(board grid.Grid, shapes []grid.Shape, memory int64, meter *work.Meter) (*plan, error) {
	p := &plan{shapes: shapes, stock: newStock(shapes), turning: true, single: -1}
	for i, shape := range shapes {
		p.pieces += shape.Count
		p.turning = p.turning && (shape.Turns || shape.H == shape.W)
		p.longest = max(p.longest, shape.H, shape.W)
		if p.thick = max(p.thick, shape.H); !shape.Turns {
			p.thick = max(p.thick, shape.W)
		}
		if shape.Count == 1 && (p.single < 0 || shape.Area() < shapes[p.single].Area()) {
			p.single = i
		}
		for _, sides := range shape.Orientations() {
			p.lies[0] = append(p.lies[0], lie{i, sides[0], sides[1]})
			p.lies[1] = append(p.lies[1], lie{i, sides[1], sides[0]})
		}
	}
	p.thick = min(p.thick, 63)
	for _, lies := range p.lies {
		slices.SortStableFunc(lies, func(a, b lie) int { return a.w - b.w })
	}
	var err error
	if p.holes, p.held, err = findHoles(board, p.turning, memory, meter); err != nil {
		return nil, err
	}
	const shapeBytes = 256
	p.held += int64(len(shapes)) * shapeBytes
	highest := 0
	for _, h := range p.holes {
		p.widest, highest = max(p.widest, h.width), max(highest, h.height)
	}
	p.holeField = p.stock.addField(len(p.holes))
	p.widthBits = bits.Len(uint(p.widest))
	p.segmentBits = p.widthBits + bits.Len(uint(highest))
	p.findLastRows(highest, meter)
	p.findLastChances(meter)
	return p, cmp.Or(meter.Err(), work.Afford(p.held, memory))
}

func (p *plan) liesIn(h *hole) []lie {
	if h.transposed {
		return p.lies[1]
	}
	return p.lies[0]
}

// maxWords returns the length of the longest state.
func (p *plan) maxWords() int { return p.stock.words + p.widest/(64/p.segmentBits) + 1 }

// findLastRows goes up the pile of holes. A shape that fits nowhere gets -1.
func (p *plan) findLastRows(highest int, meter *work.Meter) {
	p.lastRow = slices.Repeat([]int{-1}, len(p.shapes))
	widest := [2][]int{make([]int, highest+1), make([]int, highest+1)}
	for _, h := range slices.Backward(p.holes) {
		seen := widest[0] // by depth, in frames of this kind
		if h.transposed {
			seen = widest[1]
		}
		for row := h.height - 1; row >= 0 && meter.Spend(5*h.width); row-- {
			grown := false
			for depth, width := range h.blocks(row) {
				for ; depth > 0 && seen[depth] < width; depth-- {
					seen[depth], grown = width, true
				}
			}
			if grown && meter.Spend(2*len(p.shapes)) {
				for _, l := range p.liesIn(h) {
					if l.h <= highest && l.w <= seen[l.h] {
						p.lastRow[l.shape] = max(p.lastRow[l.shape], h.firstRow+row)
					}
				}
			}
		}
	}
}
