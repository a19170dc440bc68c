package reduce

// This file refutes, in one pass over the board, the puzzles that no strategy should
// be asked to search: unequal areas, and a piece that fits nowhere.

import (
	"fmt"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
)

// Screen returns why p plainly has no tiling, or "". If its pieces are a part of
// another puzzle's, numbers has their indices there.
func Screen(p *puzzle.Puzzle, numbers []int) (reason string) {
	switch spare, open := p.Spare(), p.Board.Area(); {
	case spare < 0:
		return fmt.Sprintf("the pieces cover %d cells, the holes have %d", open-spare, open)
	case spare > 0 && !p.Waste:
		return fmt.Sprintf("the pieces cover %d cells, the holes have %d; --waste lets cells stay empty", open-spare,
			open)
	}
	i := FitsNowhere(p)
	if i < 0 {
		return ""
	}
	piece := p.Pieces[i]
	if numbers != nil {
		i = numbers[i]
	}
	return fmt.Sprintf("piece %d (%dx%d) fits nowhere", i+1, piece.H, piece.W)
}

// FitsNowhere returns the index of the first piece that fits nowhere, or -1.
func FitsNowhere(p *puzzle.Puzzle) int {
	fits := func(h, w int) bool { return h <= p.Board.Height() && w <= p.Board.Width() }
	if p.Board.Solid() > 0 {
		widest := widestByHeight(p.Board)
		fits = func(h, w int) bool { return h < len(widest) && w <= widest[h] }
	}
	for i, piece := range p.Pieces {
		if !fits(piece.H, piece.W) && (!p.MayTurn(i) || !fits(piece.W, piece.H)) {
			return i
		}
	}
	return -1
}

// widestByHeight returns, for each height, the width of the widest open
// rectangle that is so high.
func widestByHeight(b puzzle.Board) []int {
	widest := make([]int, b.Height()+1)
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
	for h := len(widest) - 2; h >= 0; h-- {
		widest[h] = max(widest[h], widest[h+1])
	}
	return widest
}
