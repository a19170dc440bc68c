// Package bin is packing with waste as its engines see it: shapes that must all
// go into one rectangle, the bin. It stores no open cells, so it may be of any size.
package bin

import (
	"slices"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A Problem asks for a packing of the shapes into a bin H high and W wide.
type Problem struct {
	H, W   int
	Shapes []puzzle.Shape
	Solid  Solid
	// Placed are the pieces placed in advance. Their cells are solid.
	Placed []puzzle.Rect
}

// From returns the problem of a puzzle. Only one whose board is open, or missing, may
// have pieces placed in advance, and those must not clash. It fails only for memory.
func From(p *puzzle.Puzzle, memory int64) (Problem, error) {
	b := Problem{H: p.Board.Height(), W: p.Board.Width()}
	rest := puzzle.Puzzle{NoRotate: p.NoRotate, Upright: map[int]bool{}}
	for i, piece := range p.Pieces {
		if at, ok := p.Placed[i]; ok {
			b.Placed = append(b.Placed, piece.At(at))
			continue
		}
		if p.Upright[i] {
			rest.Upright[len(rest.Pieces)] = true
		}
		rest.Pieces = append(rest.Pieces, piece)
	}
	b.Shapes = rest.Shapes()
	if p.Board.Solid() > 0 {
		b.Solid = solidOf(p.Board)
	} else if b.Placed != nil {
		b.Solid.Rows, b.Solid.Cols = cutsAround(b.Placed)
		if err := work.Afford(int64(len(b.Solid.Rows)*len(b.Solid.Cols)/4), memory); err != nil {
			return b, err
		}
		b.Solid.cover(b.Placed)
	}
	return b, nil
}

// Solve runs pack on the problem of p. Its rectangles, if it says Solved, become the solution.
func Solve(p *puzzle.Puzzle, memory int64, pack func(Problem) ([]puzzle.Rect, puzzle.Result)) (puzzle.Result, error) {
	b, stop := From(p, memory)
	switch {
	case stop != nil:
		return puzzle.Stopped(stop, puzzle.Stats{"work": 0}), nil
	case len(b.Shapes) == 0:
		return puzzle.Tiled(p, b.Placed, puzzle.Stats{"work": 0})
	}
	rects, result := pack(b)
	if result.Status != puzzle.Solved {
		return result, nil
	}
	return puzzle.Tiled(p, append(rects, b.Placed...), result.Stats)
}

// Plain reports whether no cell is solid.
func (p Problem) Plain() bool { return p.Solid.Area == 0 }

// Pieces returns the number of pieces.
func (p Problem) Pieces() (n int) {
	for _, s := range p.Shapes {
		n += s.Count
	}
	return n
}

// Area returns the number of cells that the pieces cover.
func (p Problem) Area() (area int) {
	for _, s := range p.Shapes {
		area += s.Count * s.Area()
	}
	return area
}

// Spare returns the number of open cells that a packing leaves empty.
func (p Problem) Spare() int { return p.H*p.W - p.Solid.Area - p.Area() }

// Transposed returns p reflected in the main diagonal.
func (p Problem) Transposed() Problem {
	t := Problem{H: p.W, W: p.H, Shapes: slices.Clone(p.Shapes), Solid: p.Solid.Transposed()}
	t.Placed = Transpose(slices.Clone(p.Placed))
	for i, s := range p.Shapes {
		if !s.Turns {
			t.Shapes[i].H, t.Shapes[i].W = s.W, s.H
		}
	}
	return t
}

// Transpose reflects a packing in the main diagonal, in place.
func Transpose(rects []puzzle.Rect) []puzzle.Rect {
	for i, r := range rects {
		rects[i] = grid.Transposed(r)
	}
	return rects
}

// FewAbreast reports whether most pieces, however they lie, take more than a third of the
// bin's shorter side. Their number then matters less to a proof than it otherwise does.
func (p Problem) FewAbreast() bool {
	if p.H < p.W {
		p = p.Transposed()
	}
	wide := 0
	for _, s := range p.Shapes {
		if 3*s.W > p.W && (3*s.H > p.W || !s.Turns) {
			wide += s.Count
		}
	}
	return 2*wide > p.Pieces()
}
