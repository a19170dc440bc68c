// Package bin is packing with waste as its engines see it: shapes that must all
// go into one rectangle, the bin. Unlike a board, a bin may have sides of any
// length, as it stores no cells but the solid ones.
package bin

import (
	"fmt"
	"maps"
	"slices"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
)

// A Problem asks for a packing of the shapes into a bin H high and W wide.
type Problem struct {
	H, W   int
	Shapes []puzzle.Shape
	// Solid has a cell set where no piece may lie. It starts at the bin's top-left
	// corner and is no larger than the bin. It is the zero Grid if no cell is solid.
	Solid grid.Grid
	// Placed are the pieces placed in advance. Their cells are solid.
	Placed []puzzle.Rect
}

// From returns the problem of a puzzle whose board, if it has one, is open, and whose
// pieces placed in advance do not clash.
func From(p *puzzle.Puzzle) Problem {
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
	if b.Placed != nil {
		reach := grid.Bounds(append(slices.Clip(b.Placed), puzzle.Rect{}))
		b.Solid = grid.New(reach.H, reach.W)
		for _, r := range b.Placed {
			b.Solid.Flip(r)
		}
	}
	return b
}

// Clash says which piece placed in advance overlaps another, or returns "".
func Clash(p *puzzle.Puzzle) (reason string) {
	var placed []puzzle.Rect
	for _, i := range slices.Sorted(maps.Keys(p.Placed)) {
		placed = append(placed, p.Pieces[i].At(p.Placed[i]))
	}
	slices.SortStableFunc(placed, func(a, b puzzle.Rect) int { return a.Row - b.Row })
	var crossed []puzzle.Rect // by the row at hand, from left to right
	row := 0
	for _, r := range placed {
		if r.Row > row {
			row, crossed = r.Row, slices.DeleteFunc(crossed, func(c puzzle.Rect) bool { return c.Row+c.H <= r.Row })
		}
		next, _ := slices.BinarySearchFunc(crossed, r.Col, func(c puzzle.Rect, col int) int { return c.Col + c.W - 1 - col })
		if next < len(crossed) && crossed[next].Col < r.Col+r.W {
			return fmt.Sprintf("the piece placed in advance at row %d, column %d overlaps another", r.Row, r.Col)
		}
		crossed = slices.Insert(crossed, next, r)
	}
	return ""
}

// Solve runs pack on the bin of p. Its rectangles, if it says Solved, become the
// solution. The board may be vast, and only an open one may have pieces placed.
func Solve(p *puzzle.Puzzle, pack func(Problem) ([]puzzle.Rect, puzzle.Result)) (puzzle.Result, error) {
	b := From(p)
	if p.Board.Area() < b.H*b.W {
		b.Solid = grid.From(p.Board)
		b.Solid.Flip(puzzle.Rect{H: b.H, W: b.W})
	}
	if len(b.Shapes) == 0 {
		return puzzle.Tiled(p, b.Placed, puzzle.Stats{"work": 0})
	}
	rects, result := pack(b)
	if result.Status != puzzle.Solved {
		return result, nil
	}
	return puzzle.Tiled(p, append(rects, b.Placed...), result.Stats)
}

// Plain reports whether no cell is solid.
func (p Problem) Plain() bool { return p.Solid.Words == nil }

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
func (p Problem) Spare() int { return p.H*p.W - p.Solid.Count() - p.Area() }

// Transposed returns p reflected in the main diagonal.
func (p Problem) Transposed() Problem {
	t := Problem{H: p.W, W: p.H, Shapes: slices.Clone(p.Shapes), Placed: Transpose(slices.Clone(p.Placed))}
	for i, s := range p.Shapes {
		if !s.Turns {
			t.Shapes[i].H, t.Shapes[i].W = s.W, s.H
		}
	}
	if !p.Plain() {
		t.Solid = p.Solid.Transposed()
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
