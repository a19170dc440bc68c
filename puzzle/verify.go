package puzzle

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"
)

// Verify returns nil if solution is a tiling of p, and otherwise its first
// fault. It shares no code with any solver.
// Messages count pieces from 1, and rows and columns from 0 as a Placement does.
func Verify(p *Puzzle, solution Solution) error {
	if err := p.validateAnySize(); err != nil {
		return err
	}
	if len(solution) != len(p.Pieces) {
		return fmt.Errorf("%d placements for %d pieces", len(solution), len(p.Pieces))
	}
	height, width := p.Board.Height(), p.Board.Width()
	for i, at := range solution {
		h, w := p.Pieces[i].H, p.Pieces[i].W
		if at.Turned {
			if p.NoRotate {
				return fmt.Errorf("piece %d is turned, and pieces may not turn", i+1)
			}
			if p.Upright[i] {
				return fmt.Errorf("piece %d is turned, and may not turn", i+1)
			}
			h, w = w, h
		}
		if given, ok := p.Placed[i]; ok && at != given {
			return fmt.Errorf("piece %d is not where it was placed in advance", i+1)
		}
		if at.Row < 0 || at.Col < 0 || at.Row > height-h || at.Col > width-w {
			return fmt.Errorf("piece %d at row %d, column %d leaves the board", i+1, at.Row, at.Col)
		}
	}
	if p.Board.Vast() {
		return sweep(p, p.Rects(solution))
	}
	return paint(p, p.Rects(solution))
}

// paint crosses out the cells of each rectangle, 64 at a time.
func paint(p *Puzzle, rects []Rect) error {
	free, stride := slices.Clone(p.Board.words), p.Board.stride()
	for i, r := range rects {
		for row := r.Row; row < r.Row+r.H; row++ {
			for col := r.Col; col < r.Col+r.W; col = col&^63 + 64 {
				word := &free[row*stride+col/64]
				cells := ^uint64(0) >> (64 - min(r.Col+r.W-col, 64)) << (col % 64)
				if taken := cells &^ *word; taken != 0 {
					return clash(p.Board, i, row, col&^63+bits.TrailingZeros64(taken))
				}
				*word &^= cells
			}
		}
	}
	for i, word := range free {
		if word != 0 && !p.Waste {
			row, col := i/stride, i%stride*64+bits.TrailingZeros64(word)
			return fmt.Errorf("the cell at row %d, column %d stays open", row, col)
		}
	}
	return nil
}

// clash words the fault of the i-th piece, which covers a cell that is not free.
func clash(board Board, i, row, col int) error {
	if !board.Open(row, col) {
		return fmt.Errorf("piece %d covers the solid cell at row %d, column %d", i+1, row, col)
	}
	return fmt.Errorf("piece %d overlaps an earlier piece at row %d, column %d", i+1, row, col)
}

// sweep checks rectangles on an open board without looking at cells. A line moves
// down the board, and keeps the rectangles that it crosses in order from left to
// right. If a new one overlaps any of those, it overlaps a neighbour in that order.
func sweep(p *Puzzle, rects []Rect) error {
	type event struct{ row, starts, col, piece int }
	events := make([]event, 0, 2*len(rects))
	for i, r := range rects {
		// Ends go first and from the right, so that few rectangles have to be moved along.
		events = append(events, event{r.Row, 1, r.Col, i}, event{r.Row + r.H, 0, -r.Col, i})
	}
	slices.SortFunc(events, func(a, b event) int {
		return cmp.Or(a.row-b.row, a.starts-b.starts, a.col-b.col, a.piece-b.piece)
	})
	var crossed []int
	for _, e := range events {
		r := rects[e.piece]
		at, _ := slices.BinarySearchFunc(crossed, r.Col, func(i, col int) int { return rects[i].Col - col })
		if e.starts == 0 {
			crossed = slices.Delete(crossed, at, at+1)
			continue
		}
		for _, i := range crossed[max(at-1, 0):min(at+1, len(crossed))] {
			if other := rects[i]; other.Col < r.Col+r.W && r.Col < other.Col+other.W {
				return clash(p.Board, max(i, e.piece), r.Row, max(r.Col, other.Col))
			}
		}
		crossed = slices.Insert(crossed, at, e.piece)
	}
	if spare := p.Spare(); spare > 0 && !p.Waste {
		return fmt.Errorf("%d cells stay open", spare)
	}
	return nil
}
