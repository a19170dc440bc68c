// Package grid is the geometry that the solvers share: a matrix of bits, and
// the rectangles that are laid on it.
package grid

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/packlab/packlab/puzzle"
)

// Transposed returns r reflected in the main diagonal.
func Transposed(r puzzle.Rect) puzzle.Rect {
	return puzzle.Rect{Row: r.Col, Col: r.Row, H: r.W, W: r.H}
}

// A Grid is a matrix of bits. Cell (row, col) is bit col%64 of
// Words[row*Stride+col/64], and the bits past column W-1 are zero.
type Grid struct {
	H, W, Stride int
	Words        []uint64
}

// New returns a grid with no cell set.
func New(h, w int) Grid {
	stride := (w + 63) / 64
	return Grid{H: h, W: w, Stride: stride, Words: make([]uint64, h*stride)}
}

// From returns a grid in which the open cells of board are set.
func From(board puzzle.Board) Grid {
	g := New(board.Height(), board.Width())
	g.Words = g.Words[:0]
	for row := range g.H {
		g.Words = board.AppendRow(g.Words, row)
	}
	return g
}

// Board is the inverse of From. The grid must be within a board's limits.
func (g Grid) Board() puzzle.Board {
	board, _ := puzzle.NewBoard(g.H, g.W, g.At)
	return board
}

// Clone returns a copy that shares no memory with g.
func (g Grid) Clone() Grid {
	g.Words = slices.Clone(g.Words)
	return g
}

// Row returns the words of one row. They are not a copy.
func (g Grid) Row(row int) []uint64 { return g.Words[row*g.Stride : (row+1)*g.Stride] }

// Rows returns the rows from one up to another, as a grid that shares g's memory.
func (g Grid) Rows(from, to int) Grid {
	g.H, g.Words = to-from, g.Words[from*g.Stride:to*g.Stride]
	return g
}

// Transposed returns g reflected in its main diagonal. It works by the runs of
// equal rows, so a board of large rectangles costs little.
func (g Grid) Transposed() Grid {
	t := New(g.W, g.H)
	for from, to := 0, 1; from < g.H; to++ {
		if to < g.H && slices.Equal(g.Row(from), g.Row(to)) {
			continue
		}
		for col, width := range g.Runs(from) {
			t.Flip(puzzle.Rect{Row: col, Col: from, H: width, W: to - from})
		}
		from = to
	}
	return t
}

// Runs yields the first column and the width of each run of set cells in a row.
func (g Grid) Runs(row int) iter.Seq2[int, int] {
	return func(yield func(col, width int) bool) {
		start, carry := 0, uint64(0)
		for i, word := range g.Row(row) {
			for edges := word ^ (word<<1 | carry); edges != 0; edges &= edges - 1 {
				bit := bits.TrailingZeros64(edges)
				if word>>bit&1 != 0 {
					start = 64*i + bit
				} else if !yield(start, 64*i+bit-start) {
					return
				}
			}
			carry = word >> 63
		}
		if carry != 0 {
			yield(start, 64*g.Stride-start)
		}
	}
}

// At reports whether a cell is set. No cell outside the grid is.
func (g Grid) At(row, col int) bool {
	return uint(row) < uint(g.H) && uint(col) < uint(g.W) &&
		g.Words[row*g.Stride+col>>6]>>(col&63)&1 != 0
}

// Set sets one cell, which must be inside the grid.
func (g Grid) Set(row, col int) { g.Words[row*g.Stride+col>>6] |= 1 << (col & 63) }

// Count returns the number of cells that are set.
func (g Grid) Count() int {
	n := 0
	for _, word := range g.Words {
		n += bits.OnesCount64(word)
	}
	return n
}

// Holds reports whether r lies inside the grid on cells that are all set.
func (g Grid) Holds(r puzzle.Rect) bool {
	if r.Row < 0 || r.Col < 0 || r.Row+r.H > g.H || r.Col+r.W > g.W {
		return false
	}
	for word := r.Col >> 6; word<<6 < r.Col+r.W; word++ {
		mask := maskOf(r, word)
		for row := r.Row; row < r.Row+r.H; row++ {
			if g.Words[row*g.Stride+word]&mask != mask {
				return false
			}
		}
	}
	return true
}

// Rectangle returns the set cells if there are any and they form one rectangle.
func (g Grid) Rectangle() (r puzzle.Rect, ok bool) {
	r.Row, r.Col, ok = g.Next(0)
	if !ok {
		return r, false
	}
	for g.At(r.Row, r.Col+r.W) {
		r.W++
	}
	area := g.Count()
	r.H = area / r.W
	return r, r.H*r.W == area && g.Holds(r)
}

// Flip inverts the cells of r, which must be inside the grid.
func (g Grid) Flip(r puzzle.Rect) {
	for word := r.Col >> 6; word<<6 < r.Col+r.W; word++ {
		mask := maskOf(r, word)
		for row := r.Row; row < r.Row+r.H; row++ {
			g.Words[row*g.Stride+word] ^= mask
		}
	}
}

// Clear clears the cells of r, which must be inside the grid.
func (g Grid) Clear(r puzzle.Rect) {
	for word := r.Col >> 6; word<<6 < r.Col+r.W; word++ {
		mask := maskOf(r, word)
		for row := r.Row; row < r.Row+r.H; row++ {
			g.Words[row*g.Stride+word] &^= mask
		}
	}
}

// maskOf returns the columns of r that fall in the given word of a row.
func maskOf(r puzzle.Rect, word int) uint64 {
	low, high := max(r.Col-word<<6, 0), min(r.Col+r.W-word<<6, 64)
	return ^uint64(0) >> (64 - (high - low)) << low
}

// Next returns the first set cell, in reading order, from the given row on.
func (g Grid) Next(fromRow int) (row, col int, ok bool) {
	for i := fromRow * g.Stride; i < len(g.Words); i++ {
		if word := g.Words[i]; word != 0 {
			return i / g.Stride, i%g.Stride<<6 + bits.TrailingZeros64(word), true
		}
	}
	return 0, 0, false
}

// All yields the row and column of every set cell, in reading order.
func (g Grid) All(yield func(row, col int) bool) {
	for row := range g.H {
		for i, word := range g.Row(row) {
			for ; word != 0; word &= word - 1 {
				if !yield(row, i<<6+bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// RunEnd returns the first column after col at which a row changes between set and
// clear, or limit if that comes sooner. The row is clear outside the grid.
func (g Grid) RunEnd(row, col, limit int) int {
	if row >= g.H || col >= g.W {
		return limit
	}
	words := g.Row(row)
	same := -(words[col>>6] >> (col & 63) & 1)
	for ; col < limit && col < g.W; col = col | 63 + 1 {
		if differ := (words[col>>6] ^ same) >> (col & 63); differ != 0 {
			return min(col+bits.TrailingZeros64(differ), limit)
		}
	}
	if same != 0 {
		return min(g.W, limit)
	}
	return limit
}
