package bitboard

import (
	"math/bits"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
)

// A board is the open region, by rows and again by columns, so that the length
// of a run of open cells in any direction is one count of leading or trailing
// bits. It has a solid frame one cell thick, which ends every run; all
// coordinates in this package include the frame.
type board struct{ rows, cols grid.Grid }

func newBoard(open grid.Grid) board {
	b := board{grid.New(open.H+2, open.W+2), grid.New(open.W+2, open.H+2)}
	for row, col := range open.All {
		b.rows.Set(row+1, col+1)
		b.cols.Set(col+1, row+1)
	}
	return b
}

// flip covers the cells of r if they are open, and opens them if they are covered.
func (b *board) flip(r puzzle.Rect) {
	flipLines(&b.rows, r.Row, r.H, r.Col, r.W)
	flipLines(&b.cols, r.Col, r.W, r.Row, r.H)
}

func flipLines(g *grid.Grid, line, lines, from, length int) {
	if g.Stride > 1 {
		g.Flip(puzzle.Rect{Row: line, Col: from, H: lines, W: length})
		return
	}
	mask := (uint64(1)<<(length&63) - 1) << (from & 63)
	words := g.Words[line : line+lines]
	for i := range words {
		words[i] ^= mask
	}
}

// bit returns 1 for an open cell and 0 for any other.
func bit(g *grid.Grid, line, at int) int {
	return int(g.Words[line*g.Stride+at>>6] >> (at & 63) & 1)
}

// run counts the open cells of a line from position at on, in steps of +1 or -1.
func run(g *grid.Grid, line, at, step int) int {
	i, offset := line*g.Stride+at>>6, at&63
	if step > 0 {
		n := bits.TrailingZeros64(^(g.Words[i] >> offset))
		for edge := 64 - offset; n == edge; edge += 64 {
			i++
			n += bits.TrailingZeros64(^g.Words[i])
		}
		return n
	}
	n := bits.LeadingZeros64(^(g.Words[i] << (63 - offset)))
	for edge := offset + 1; n == edge; edge += 64 {
		i--
		n += bits.LeadingZeros64(^g.Words[i])
	}
	return n
}

// cornerChange[a+b][d] is the change in the number of outline corners at a grid
// point when one open cell there is covered, where a and b say whether the two
// cells beside it are open and d whether the diagonal one is.
var cornerChange = [3][2]int{{-1, -1}, {-1, 1}, {1, 1}}

// roughening returns how many corners the outline of the open region gains if r
// is covered. Only the four corner points of r can change.
func (b *board) roughening(r puzzle.Rect) int {
	g := &b.rows
	top, bottom, left, right := r.Row, r.Row+r.H-1, r.Col, r.Col+r.W-1
	return cornerChange[bit(g, top-1, left)+bit(g, top, left-1)][bit(g, top-1, left-1)] +
		cornerChange[bit(g, top-1, right)+bit(g, top, right+1)][bit(g, top-1, right+1)] +
		cornerChange[bit(g, bottom+1, left)+bit(g, bottom, left-1)][bit(g, bottom+1, left-1)] +
		cornerChange[bit(g, bottom+1, right)+bit(g, bottom, right+1)][bit(g, bottom+1, right+1)]
}
