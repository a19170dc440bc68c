package count

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A model is what a search knows of its puzzle. It never changes, so all
// goroutines share it.
//
// A state is the stock, the number of the hole that is being filled, and that
// hole's skyline, with as many segments to a word as fit.
type model struct {
	shapes []puzzle.Shape
	pieces int
	holes  []*hole
	held   int64 // bytes

	stock                  stock
	holeField              field
	widthBits, segmentBits int
	widest                 int // hole

	orientations [2][]orientation // in a frame that is as on the board, and in a transposed one
	lastRow      []int            // for each shape the last where it can start, with the holes in a pile
	turning      bool             // a tiling's transpose has the same pieces, shape by shape
	thick        int              // no piece needs a wider gap than this, or than 63
	longest      int              // side of a piece

	// single is the smallest shape that has one piece, or -1. See weight.
	single int
}

// An orientation is one way in which a shape may lie in a frame.
type orientation struct{ shape, h, w int }

func newModel(board grid.Grid, shapes []puzzle.Shape, memory int64, meter *work.Meter) (*model, error) {
	p := &model{shapes: shapes, stock: newStock(shapes), turning: true, single: -1}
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
			p.orientations[0] = append(p.orientations[0], orientation{i, sides[0], sides[1]})
			p.orientations[1] = append(p.orientations[1], orientation{i, sides[1], sides[0]})
		}
	}
	p.thick = min(p.thick, 63)
	for _, orientations := range p.orientations {
		slices.SortStableFunc(orientations, func(a, b orientation) int { return a.w - b.w })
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
	p.findScarce(meter)
	return p, cmp.Or(meter.Err(), work.Afford(p.held, memory))
}

func (p *model) orientationsIn(h *hole) []orientation {
	if h.transposed {
		return p.orientations[1]
	}
	return p.orientations[0]
}

// maxWords returns the length of the longest state.
func (p *model) maxWords() int {
	segments := p.widest
	if segments > puzzle.MaxGrid { // the one hole is a rectangle, in which a move adds at most one
		segments = min(segments, p.pieces+1)
	}
	return p.stock.words + segments/(64/p.segmentBits) + 1
}

// findLastRows goes up the pile of holes. A shape that fits nowhere gets -1.
func (p *model) findLastRows(highest int, meter *work.Meter) {
	p.lastRow = slices.Repeat([]int{-1}, len(p.shapes))
	// For each kind of frame and each depth, the widest open rectangle so far.
	widest := map[bool][]int{false: make([]int, min(highest, puzzle.MaxGrid)+1)}
	widest[true] = slices.Clone(widest[false])
	for _, h := range slices.Backward(p.holes) {
		if h.below == nil {
			p.fitRectangle(h, meter)
			continue
		}
		seen := widest[h.transposed]
		for row := h.height - 1; row >= 0 && meter.Spend(5*h.width); row-- {
			grown := false
			for depth, width := range grid.Maximal(h.below[row*h.width:][:h.width]) {
				for ; depth > 0 && seen[depth] < width; depth-- {
					seen[depth], grown = width, true
				}
			}
			if grown && meter.Spend(2*len(p.shapes)) {
				for _, l := range p.orientationsIn(h) {
					if l.h <= highest && l.w <= seen[l.h] {
						p.lastRow[l.shape] = max(p.lastRow[l.shape], h.firstRow+row)
					}
				}
			}
		}
	}
}

func (p *model) fitRectangle(h *hole, meter *work.Meter) {
	if !meter.Spend(2 * len(p.shapes)) {
		return
	}
	for _, l := range p.orientationsIn(h) {
		if l.h <= h.height && l.w <= h.width {
			p.lastRow[l.shape] = max(p.lastRow[l.shape], h.firstRow+h.height-l.h)
		}
	}
}
