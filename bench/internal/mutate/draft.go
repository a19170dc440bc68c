// Package mutate changes problems step by step, running a strategy after each step:
// toward the smallest on which it fails, or toward those that cost it most.
package mutate

import (
	"slices"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
)

// A draft is a puzzle in a form that is easy to change.
type draft struct {
	origin *puzzle.Puzzle // has the rules that no change touches
	open   grid.Grid      // without Words if the draft is large
	width  int            // of a strip
	parts  []part
	tiled  bool // the parts lie in a tiling
}

// A part is a piece as it lies. Where it lies means nothing unless it is placed or its draft is tiled.
type part struct {
	puzzle.Rect
	turned, upright, placed bool
}

// newDraft returns p with a tiling, or with none if that is nil or p has no board.
func newDraft(p *puzzle.Puzzle, tiling puzzle.Solution) draft {
	d := draft{origin: p, open: cellsOf(p.Board), width: p.Width}
	d.tiled = tiling != nil && !d.unsized()
	for i, piece := range p.Pieces {
		at, placed := p.Placed[i]
		if d.tiled {
			at = tiling[i]
		}
		d.parts = append(d.parts, part{piece.At(at), at.Turned, p.Upright[i], placed})
	}
	return d
}

// cellsOf returns a board's open cells, or only its sides if it is a large open rectangle.
func cellsOf(b puzzle.Board) grid.Grid {
	if b.Area() > mostCells && b.Solid() == 0 {
		return grid.Grid{H: b.Height(), W: b.Width()}
	}
	return grid.From(b)
}

// board is the inverse of cellsOf.
func (d draft) board() puzzle.Board {
	if !d.large() {
		return d.open.Board()
	}
	board, _ := puzzle.NewBoard(d.open.H, d.open.W, nil) // no change makes it larger, or empty
	return board
}

// unsized reports whether the draft is a strip or a box.
func (d draft) unsized() bool { return d.origin.Board.Height() == 0 }

func (d draft) clone() draft {
	d.open, d.parts = d.open.Clone(), slices.Clone(d.parts)
	return d
}

// problem returns the draft as a problem of which nothing is known but that it has a
// tiling, if it does. That is verified, so no slip here can make a solver look wrong.
func (d draft) problem(name string) record.Problem {
	p := *d.origin
	p.Name, p.Width, p.Pieces = name, d.width, nil
	p.Upright, p.Placed = map[int]bool{}, map[int]puzzle.Placement{}
	if !d.unsized() {
		p.Board = d.board()
	}
	p.Expect, p.Tilings, p.Optimum = puzzle.Unknown, nil, 0
	var tiling puzzle.Solution
	for i, part := range d.parts {
		piece := puzzle.Piece{H: part.H, W: part.W}
		at := puzzle.Placement{Row: part.Row, Col: part.Col, Turned: part.turned}
		if part.turned {
			piece = puzzle.Piece{H: part.W, W: part.H}
		}
		p.Pieces, tiling = append(p.Pieces, piece), append(tiling, at)
		if part.upright {
			p.Upright[i] = true
		}
		if part.placed {
			p.Placed[i] = at
		}
	}
	if d.tiled && puzzle.Verify(&p, tiling) == nil {
		p.Expect = puzzle.Solved
	}
	return record.PuzzleProblem(&p, "", nil)
}

// A side is one of the four sides of a rectangle.
type side int

const (
	top side = iota
	bottom
	left
	right
	sides
)

// moved returns r with one side moved outward by so many cells, or inward if they are negative.
func (s side) moved(r puzzle.Rect, cells int) puzzle.Rect {
	switch s {
	case top:
		r.Row, r.H = r.Row-cells, r.H+cells
	case bottom:
		r.H += cells
	case left:
		r.Col, r.W = r.Col-cells, r.W+cells
	case right:
		r.W += cells
	}
	return r
}

// resize moves a side of the i-th part of a tiled draft, and the hole's edge with it.
// It fails if the part would vanish or meet another, and the draft is then spoilt.
func (d *draft) resize(i int, s side, cells int) bool {
	d.open.Clear(d.parts[i].Rect)
	return d.put(i, s.moved(d.parts[i].Rect, cells))
}

// put opens the cells of r for the i-th part, if all are solid cells of the board.
func (d *draft) put(i int, r puzzle.Rect) bool {
	if min(r.H, r.W) < 1 || min(r.Row, r.Col) < 0 || r.Row+r.H > d.open.H || r.Col+r.W > d.open.W {
		return false
	}
	for cell := range r.H * r.W {
		if d.open.At(r.Row+cell/r.W, r.Col+cell%r.W) {
			return false
		}
	}
	d.open.Flip(r)
	d.parts[i].Rect = r
	return true
}
