package positions

// On a ragged board each piece but the last is tried wherever it fits. The places that are left for
// the last are counted from a table of sums, so the cost is that of one piece fewer.

import (
	"math/big"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
)

const placeSteps = 25

func bytesByCells(open grid.Grid) int64 {
	return int64(4*(open.H+1)*(open.W+1) + 8*(MaxPieces+2)*len(open.Words))
}

func stepsByCells(open grid.Grid, pieces int) float64 {
	steps, cells := 1.0, float64(open.Count())
	for range pieces - 1 {
		steps *= cells
	}
	return float64(placeSteps*steps) + float64(5*open.H*open.W)
}

// A walk is one count by cells.
type walk struct {
	*Counter
	pieces  []piece
	corners []grid.Grid   // for each piece, where its top-left cell may be
	sums    []int32       // of the last piece's corners, above and to the left of each point of the lattice
	lying   []puzzle.Rect // the pieces that are placed so far
	total   wide
}

func (c *Counter) waysByCells(pieces []piece) *big.Int {
	w := walk{Counter: c, pieces: pieces}
	for _, p := range pieces {
		corners, allowed := grid.New(c.height, c.width), grid.New(c.height, c.width)
		c.open.Anchors(corners, p.h, p.w)
		allowed.Flip(p.corners)
		for i, word := range allowed.Words {
			corners.Words[i] &= word
		}
		w.corners = append(w.corners, corners)
	}
	last, stride := w.corners[len(pieces)-1], c.width+1
	w.sums = make([]int32, (c.height+1)*stride)
	for row := 0; row < c.height && c.meter.Spend(5*c.width); row++ {
		inRow := int32(0)
		for col := range c.width {
			if last.At(row, col) {
				inRow++
			}
			w.sums[(row+1)*stride+col+1] = w.sums[row*stride+col+1] + inRow
		}
	}
	w.place()
	return w.total.big()
}

// place tries the next piece everywhere.
func (w *walk) place() {
	i := len(w.lying)
	p := w.pieces[i]
	if i == len(w.pieces)-1 {
		w.total = w.total.plus(wide{low: uint64(w.clear(p.corners, w.lying))})
		return
	}
	for row, col := range w.corners[i].All {
		if !w.meter.Spend(placeSteps) {
			return
		}
		if r := (puzzle.Rect{Row: row, Col: col, H: p.h, W: p.w}); !hits(r, w.lying) {
			w.lying = append(w.lying, r)
			w.place()
			w.lying = w.lying[:i]
		}
	}
}

// clear counts the last piece's corners in a block at which it overlaps none of others. It takes
// away for each the corners at which that is the first to be overlapped.
func (w *walk) clear(block puzzle.Rect, others []puzzle.Rect) int32 {
	top, bottom := w.sums[block.Row*(w.width+1):], w.sums[(block.Row+block.H)*(w.width+1):]
	n := bottom[block.Col+block.W] - bottom[block.Col] - top[block.Col+block.W] + top[block.Col]
	p := &w.pieces[len(w.pieces)-1]
	for i, r := range others {
		near := puzzle.Rect{Row: r.Row - p.h + 1, Col: r.Col - p.w + 1, H: r.H + p.h - 1, W: r.W + p.w - 1}
		if both := common(block, near); both.H > 0 && both.W > 0 {
			n -= w.clear(both, others[:i])
		}
	}
	return n
}

// common returns the cells that two rectangles share. If there are none, a side is not positive.
func common(a, b puzzle.Rect) puzzle.Rect {
	row, col := max(a.Row, b.Row), max(a.Col, b.Col)
	return puzzle.Rect{Row: row, Col: col, H: min(a.Row+a.H, b.Row+b.H) - row, W: min(a.Col+a.W, b.Col+b.W) - col}
}

// hits reports whether r overlaps one of others.
func hits(r puzzle.Rect, others []puzzle.Rect) bool {
	for _, other := range others {
		if both := common(r, other); both.H > 0 && both.W > 0 {
			return true
		}
	}
	return false
}
