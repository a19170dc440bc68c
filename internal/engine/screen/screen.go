// Package screen refutes, in one pass over the board, the puzzles that no
// strategy should be asked to search: unequal areas, and a piece that fits nowhere.
package screen

import (
	"context"
	"fmt"

	"github.com/packlab/packlab/internal/primitive/grid"
	"github.com/packlab/packlab/puzzle"
)

// Solve runs solver on p, unless Refute settles it.
func Solve(ctx context.Context, solver puzzle.Solver, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	if reason := Refute(p); reason != "" {
		return puzzle.Refuted(reason, nil), nil
	}
	return solver.Solve(ctx, p, options)
}

// Refute returns why p plainly has no tiling, or "".
func Refute(p *puzzle.Puzzle) (reason string) {
	area := 0
	for _, piece := range p.Pieces {
		area += piece.H * piece.W
	}
	if open := p.Board.Area(); area != open {
		return fmt.Sprintf("the pieces cover %d cells, the holes have %d", area, open)
	}
	widest := widestByHeight(p.Board)
	fits := func(h, w int) bool { return h < len(widest) && w <= widest[h] }
	for i, piece := range p.Pieces {
		if !fits(piece.H, piece.W) && (p.NoRotate || !fits(piece.W, piece.H)) {
			return fmt.Sprintf("piece %d (%dx%d) fits nowhere", i+1, piece.H, piece.W)
		}
	}
	return ""
}

// widestByHeight returns, for each height, the width of the widest open
// rectangle that is so high.
func widestByHeight(b puzzle.Board) []int {
	widest := make([]int, b.Height()+1)
	if b.Area() == b.Height()*b.Width() {
		widest[b.Height()] = b.Width()
	} else {
		above := make([]int16, b.Width()) // open cells that end in this row, by column
		for row := range b.Height() {
			for col := range above {
				above[col]++
				if !b.Open(row, col) {
					above[col] = 0
				}
			}
			for height, width := range grid.Maximal(above) {
				widest[height] = max(widest[height], width)
			}
		}
	}
	for h := len(widest) - 2; h >= 0; h-- {
		widest[h] = max(widest[h], widest[h+1])
	}
	return widest
}
