package bin

import (
	"math"
	"slices"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
)

// Solid is the cells of a bin on which no piece may lie. Lines through the whole bin
// cut it into blocks whose cells are all alike, so a few large obstacles take little
// memory however large they are. The zero value has no solid cell.
type Solid struct {
	Rows, Cols Cuts
	Blocks     grid.Grid // set for each solid block. What lies past the last cuts is open
	Area       int
}

// Cuts are the rows or the columns at which blocks begin, rising from 0.
type Cuts []int

// Index returns the block that holds a row or column.
func (c Cuts) Index(at int) int {
	next, _ := slices.BinarySearch(c, at+1)
	return next - 1
}

// Start returns where the i-th block begins. The last block has no end.
func (c Cuts) Start(i int) int {
	if i < len(c) {
		return c[i]
	}
	return math.MaxInt
}

// solidOf returns the solid cells of a board, with a block for each cell.
func solidOf(board puzzle.Board) Solid {
	everyCell := func(n int) (cuts Cuts) {
		for at := range n + 1 {
			cuts = append(cuts, at)
		}
		return cuts
	}
	h, w := board.Height(), board.Width()
	s := Solid{Rows: everyCell(h), Cols: everyCell(w), Blocks: grid.From(board), Area: h*w - board.Area()}
	s.Blocks.Flip(puzzle.Rect{H: h, W: w})
	return s
}

// cutsAround returns the cuts along the sides of some rectangles.
func cutsAround(rects []puzzle.Rect) (rows, cols Cuts) {
	rows, cols = Cuts{0}, Cuts{0}
	for _, r := range rects {
		rows, cols = append(rows, r.Row, r.Row+r.H), append(cols, r.Col, r.Col+r.W)
	}
	slices.Sort(rows)
	slices.Sort(cols)
	return slices.Compact(rows), slices.Compact(cols)
}

// cover makes rectangles solid. They lie on the cuts, and do not overlap.
func (s *Solid) cover(rects []puzzle.Rect) {
	s.Blocks = grid.New(len(s.Rows)-1, len(s.Cols)-1)
	for _, r := range rects {
		row, col := s.Rows.Index(r.Row), s.Cols.Index(r.Col)
		below, after := s.Rows.Index(r.Row+r.H), s.Cols.Index(r.Col+r.W)
		s.Blocks.Flip(puzzle.Rect{Row: row, Col: col, H: below - row, W: after - col})
		s.Area += r.H * r.W
	}
}

// Transposed returns s reflected in the main diagonal.
func (s Solid) Transposed() Solid {
	if s.Area == 0 {
		return s
	}
	return Solid{Rows: s.Cols, Cols: s.Rows, Blocks: s.Blocks.Transposed(), Area: s.Area}
}
