package brute

import (
	"math/rand/v2"

	"github.com/packlab/packlab/puzzle"
)

// Fits reports whether the pieces of p can be placed with waste. It goes through
// the cells in reading order, and starts on each open one some piece or none.
func Fits(p *puzzle.Puzzle) bool {
	cells := make([][]byte, p.Board.Height())
	for row, line := range p.Board.Rows() {
		cells[row] = []byte(line)
	}
	width, used := p.Board.Width(), make([]bool, len(p.Pieces))
	free := func(r puzzle.Rect) bool {
		return r.Row+r.H <= len(cells) && r.Col+r.W <= width && isOpen(cells, r.Row, r.Col, r.H, r.W)
	}
	for i, at := range p.Placed {
		r := p.Pieces[i].At(at)
		if !free(r) {
			return false
		}
		paint(cells, r.Row, r.Col, r.H, r.W, ' ')
		used[i] = true
	}
	var fill func(cell, left, spare int) bool
	fill = func(cell, left, spare int) bool {
		row, col := cell/width, cell%width
		switch {
		case left == 0:
			return true
		case spare < 0 || row == len(cells):
			return false
		case cells[row][col] != '0':
			return fill(cell+1, left, spare)
		}
		for n := range 2 * len(used) {
			i, turned := n/2, n%2 == 1
			r := p.Pieces[i].At(puzzle.Placement{Row: row, Col: col, Turned: turned})
			twin := i > 0 && !used[i-1] && p.Pieces[i-1] == p.Pieces[i] && p.MayTurn(i-1) == p.MayTurn(i)
			if used[i] || twin || turned && (!p.MayTurn(i) || r.H == r.W) || !free(r) {
				continue
			}
			paint(cells, row, col, r.H, r.W, ' ')
			used[i] = true
			if fill(cell+1, left-1, spare) {
				return true
			}
			paint(cells, row, col, r.H, r.W, '0')
			used[i] = false
		}
		return fill(cell+1, left, spare-1)
	}
	return fill(0, len(used)-len(p.Placed), p.Spare())
}

// Crowded returns a puzzle with waste, of at most side x side cells, whose few
// random pieces take up most of the open cells. Some boards have solid blocks, and
// all, some or none of the pieces may turn.
func Crowded(seed uint64, side int) *puzzle.Puzzle {
	rng := rand.New(rand.NewPCG(seed, 2))
	height, width := side-rng.IntN(side/2), side-rng.IntN(side/2)
	solid := map[[2]int]bool{}
	for range max(0, rng.IntN(7)-3) {
		row, col, h, w := rng.IntN(height), rng.IntN(width), 1+rng.IntN(2), 1+rng.IntN(2)
		for i := range h * w {
			solid[[2]int{row + i/w, col + i%w}] = true
		}
	}
	p := &puzzle.Puzzle{Waste: true, Upright: map[int]bool{}}
	p.Board, _ = puzzle.NewBoard(height, width, func(row, col int) bool { return !solid[[2]int{row, col}] })
	upright, shortest, longest := rng.IntN(3), 1+rng.IntN(2), side/2+rng.IntN(side/2+1)
	p.NoRotate = upright == 2
	for tries := 4 + rng.IntN(20); tries > 0 && len(p.Pieces) < 9; tries-- {
		piece := puzzle.Piece{H: min(shortest+rng.IntN(longest), height), W: min(shortest+rng.IntN(longest), width)}
		for copies := max(1, rng.IntN(6)-2); copies > 0 && piece.H*piece.W <= p.Spare(); copies-- {
			if upright == 1 && rng.IntN(2) == 0 {
				p.Upright[len(p.Pieces)] = true
			}
			p.Pieces = append(p.Pieces, piece)
		}
	}
	return p
}

// Wide returns a strip of so many pieces, of which few fit side by side. Some are equal, and
// all, some or none of them may turn.
func Wide(seed uint64, pieces, width int) *puzzle.Puzzle {
	rng := rand.New(rand.NewPCG(seed, 3))
	upright := rng.IntN(3)
	p := &puzzle.Puzzle{Width: width, Waste: true, NoRotate: upright == 2, Upright: map[int]bool{}}
	for i := range pieces {
		piece := puzzle.Piece{H: 1 + rng.IntN(width*3/4), W: max(1+rng.IntN(width), 1+rng.IntN(width/2))}
		if i > 0 && rng.IntN(5) == 0 {
			piece = p.Pieces[i-1]
		}
		p.Pieces, p.Upright[i] = append(p.Pieces, piece), upright == 1 && rng.IntN(2) == 0
	}
	return p
}
