package encode

import (
	"fmt"
	"iter"
	"slices"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A demand is what a puzzle's pieces ask of a cover: an item for each shape and
// for each piece that is placed in advance, and the rectangles that serve those.
type demand struct {
	items  []cover.Item
	shapes []puzzle.Shape // the first items
	placed []puzzle.Rect  // the next items
	open   grid.Grid      // the board
	free   grid.Grid      // less the pieces placed in advance

	// Where some pieces of a size may turn and others not, all are one shape that
	// turns. A further item then wants enough of them to lie as the others must.
	atLeast map[puzzle.Piece]int32
}

// newDemand gives every piece an item of its own if distinct is set.
func newDemand(p *puzzle.Puzzle, distinct bool) *demand {
	d := &demand{open: grid.From(p.Board), free: grid.From(p.Board), atLeast: map[puzzle.Piece]int32{}}
	loose := puzzle.Puzzle{Upright: map[int]bool{}}
	for i, piece := range p.Pieces {
		if at, ok := p.Placed[i]; ok {
			d.placed = append(d.placed, piece.At(at))
			continue
		}
		if !p.MayTurn(i) {
			loose.Upright[len(loose.Pieces)] = true
		}
		loose.Pieces = append(loose.Pieces, piece)
	}
	var upright []puzzle.Shape
	if distinct {
		for _, s := range loose.Shapes() {
			single := []puzzle.Shape{{H: s.H, W: s.W, Count: 1, Turns: s.Turns}}
			d.shapes = append(d.shapes, slices.Repeat(single, s.Count)...)
		}
	} else {
		d.shapes, upright = mergeSizes(loose.Shapes())
	}
	for i, s := range d.shapes {
		name := fmt.Sprintf("%dx%d", s.H, s.W)
		if distinct {
			name = fmt.Sprint("p", i)
		}
		d.items = append(d.items, cover.Item{Name: name, Min: s.Count, Max: s.Count})
	}
	for i, r := range d.placed {
		d.items = append(d.items, cover.Item{Name: fmt.Sprint("at", i), Min: 1, Max: 1})
		if d.open.Holds(r) {
			d.free.Clear(r)
		}
	}
	for _, s := range upright {
		d.atLeast[puzzle.Piece{H: s.H, W: s.W}] = int32(len(d.items))
		d.items = append(d.items, cover.Item{Name: fmt.Sprintf("u%dx%d", s.H, s.W), Min: s.Count, Max: len(p.Pieces)})
	}
	return d
}

// mergeSizes adds each shape that may not turn to the one of its size that may, if
// there is one. It also returns the shapes that it added.
func mergeSizes(shapes []puzzle.Shape) (merged, upright []puzzle.Shape) {
	extra := map[puzzle.Piece]int{}
	for _, s := range shapes {
		if s.Turns {
			extra[puzzle.Piece{H: s.H, W: s.W}] = 0
		}
	}
	for _, s := range shapes {
		size := puzzle.Piece{H: min(s.H, s.W), W: max(s.H, s.W)}
		if _, turns := extra[size]; turns && !s.Turns {
			upright = append(upright, s)
			extra[size] += s.Count
		} else {
			merged = append(merged, s)
		}
	}
	for i, s := range merged {
		merged[i].Count += extra[puzzle.Piece{H: s.H, W: s.W}]
	}
	return merged, upright
}

// options yields every placement with the item that it serves, until the meter stops.
func (d *demand) options(meter *work.Meter) iter.Seq2[int, puzzle.Rect] {
	return func(yield func(int, puzzle.Rect) bool) {
		for i, shape := range d.shapes {
			for _, sides := range shape.Orientations() {
				h, w := sides[0], sides[1]
				for row := 0; row+h <= d.free.H; row++ {
					for col := 0; col+w <= d.free.W; col++ {
						rect := puzzle.Rect{Row: row, Col: col, H: h, W: w}
						if !meter.Spend(4+h*(1+w/64)) || d.free.Holds(rect) && !yield(i, rect) {
							return
						}
					}
				}
			}
		}
		// Of two pieces on the very same cells, only the first gets an option.
		seen := map[puzzle.Rect]bool{}
		for i, rect := range d.placed {
			if !seen[rect] && d.open.Holds(rect) && !yield(len(d.shapes)+i, rect) {
				return
			}
			seen[rect] = true
		}
	}
}
