package packlab

import (
	"fmt"

	"github.com/packlab/packlab/puzzle"
)

// screen refutes, in one pass over the board, the puzzles that no strategy
// should be asked to search: unequal areas, and a piece that fits nowhere.
func screen(p *puzzle.Puzzle) (result puzzle.Result, refuted bool) {
	area := 0
	for _, piece := range p.Pieces {
		area += piece.H * piece.W
	}
	if open := p.Board.Area(); area != open {
		reason := fmt.Sprintf("the pieces cover %d cells, the holes have %d", area, open)
		return puzzle.Result{Status: puzzle.Infeasible, Reason: reason}, true
	}
	widest := widestByHeight(p.Board)
	fits := func(h, w int) bool { return h < len(widest) && w <= widest[h] }
	for i, piece := range p.Pieces {
		if !fits(piece.H, piece.W) && (p.NoRotate || !fits(piece.W, piece.H)) {
			reason := fmt.Sprintf("piece %d (%dx%d) fits nowhere", i+1, piece.H, piece.W)
			return puzzle.Result{Status: puzzle.Infeasible, Reason: reason}, true
		}
	}
	return puzzle.Result{}, false
}

// widestByHeight returns, for each height, the width of the widest open
// rectangle that is so high. It is the largest-rectangle-in-a-histogram scan.
func widestByHeight(b puzzle.Board) []int {
	widest := make([]int, b.Height()+1)
	if b.Area() == b.Height()*b.Width() {
		for h := range widest {
			widest[h] = b.Width()
		}
		return widest
	}
	type bar struct{ start, height int }
	above := make([]int, b.Width()+1) // open cells that end in this row, by column
	rising := make([]bar, 0, b.Width()+1)
	for row := range b.Height() {
		rising = rising[:0]
		for col := range above {
			if above[col]++; !b.Open(row, col) {
				above[col] = 0
			}
			start := col
			for len(rising) > 0 && rising[len(rising)-1].height >= above[col] {
				top := rising[len(rising)-1]
				widest[top.height] = max(widest[top.height], col-top.start)
				start, rising = top.start, rising[:len(rising)-1]
			}
			rising = append(rising, bar{start, above[col]})
		}
	}
	for h := len(widest) - 2; h >= 0; h-- {
		widest[h] = max(widest[h], widest[h+1])
	}
	return widest
}
