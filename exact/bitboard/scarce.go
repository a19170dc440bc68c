package bitboard

import (
	"math/bits"
	"slices"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
)

const (
	scarcePerShape = 128 // a shape with more placements is not followed
	scarceInAll    = 768 // nor is one that would take their total past this
	// scarceScan bounds the words of board that are scanned to find such shapes.
	scarceScan = 1 << 18
	// shapeDiscount is how many of a shape's places count as one option of a
	// corner. Large pieces are best placed well before they are as tight as one.
	shapeDiscount = 8
)

// scarce follows the placements of the shapes that have few, one bit each.
// Four tables say which placements start above, end below, start left of and end
// right of each line, so those that a rectangle overlaps are an AND of four
// words, and the search knows at every node how many each shape has left.
type scarce struct {
	shapes []scarceShape
	moves  []move // by bit
	words  int

	// Sets of placements, at [line*words:].
	startsByRow, endsFromRow, startsByCol, endsFromCol []uint64

	alive []uint64 // a stack of sets; the last is the current one
}

// A scarceShape has the words from first up to end.
type scarceShape struct {
	shape, first, end int
	count             int // alive at the last call of tightest
}

func (sc *scarce) init(e *Engine) {
	anchors := grid.New(e.board.rows.H, e.board.rows.W)
	var alive []uint64
	sc.moves = make([]move, 0, 512)
	for s := range e.shapes {
		start := len(sc.moves)
		room := min(scarcePerShape, scarceInAll-start)
		if room <= 0 || s*len(anchors.Words) > scarceScan || !e.meter.Spend(20*len(anchors.Words)) {
			break
		}
		for o := e.shapes[s].firstOrientation; o < e.shapes[s].endOrientation && room >= 0; o++ {
			e.board.rows.Anchors(anchors, e.orientations[o].h, e.orientations[o].w)
			room -= anchors.Count()
			if room < 0 {
				break
			}
			for row, col := range anchors.All {
				sc.moves = append(sc.moves, move{orientation: int32(o), row: int16(row), col: int16(col)})
			}
		}
		if room < 0 {
			sc.moves = sc.moves[:start]
			continue
		}
		for n := len(sc.moves) - start; n > 0; n -= 64 {
			alive = append(alive, ^uint64(0)>>max(0, 64-n))
		}
		sc.moves = slices.Grow(sc.moves, 64)[:len(alive)*64]
		sc.shapes = append(sc.shapes, scarceShape{shape: s, first: start / 64, end: len(alive)})
	}
	sc.words, sc.alive = len(alive), slices.Grow(alive, len(alive)*min(e.pieces, 1024))
	sc.index(e)
	e.meter.Spend(10 * len(sc.moves))
}

// index fills the four tables.
func (sc *scarce) index(e *Engine) {
	n, height, width := sc.words, e.board.rows.H, e.board.rows.W
	sc.startsByRow, sc.endsFromRow = make([]uint64, height*n), make([]uint64, height*n)
	sc.startsByCol, sc.endsFromCol = make([]uint64, width*n), make([]uint64, width*n)
	for i, word := range sc.alive {
		for ; word != 0; word &= word - 1 {
			r, self := e.rect(sc.moves[i<<6+bits.TrailingZeros64(word)]), word&-word
			sc.startsByRow[r.Row*n+i] |= self
			sc.endsFromRow[(r.Row+r.H-1)*n+i] |= self
			sc.startsByCol[r.Col*n+i] |= self
			sc.endsFromCol[(r.Col+r.W-1)*n+i] |= self
		}
	}
	for _, table := range [...][]uint64{sc.startsByRow, sc.startsByCol} {
		for i := n; i < len(table); i++ {
			table[i] |= table[i-n]
		}
	}
	for _, table := range [...][]uint64{sc.endsFromRow, sc.endsFromCol} {
		for i := len(table) - n - 1; i >= 0; i-- {
			table[i] |= table[i+n]
		}
	}
}

func (sc *scarce) current() []uint64 { return sc.alive[len(sc.alive)-sc.words:] }

// overlapping returns four sets whose intersection is the placements that overlap r.
func (sc *scarce) overlapping(r puzzle.Rect) (a, b, c, d []uint64) {
	n := sc.words
	return sc.startsByRow[(r.Row+r.H-1)*n:][:n], sc.endsFromRow[r.Row*n:][:n],
		sc.startsByCol[(r.Col+r.W-1)*n:][:n], sc.endsFromCol[r.Col*n:][:n]
}

// cover pushes the set of placements that survive r.
func (sc *scarce) cover(r puzzle.Rect) {
	sc.alive = append(sc.alive, sc.current()...)
	alive := sc.current()
	a, b, c, d := sc.overlapping(r)
	for i := range a {
		alive[i] &^= a[i] & b[i] & c[i] & d[i]
	}
}

func (sc *scarce) undo() { sc.alive = sc.alive[:len(sc.alive)-sc.words] }

// tightest returns the shape in stock with the fewest spare placements, or nil,
// and what they count as beside a corner's options. That is not positive if the
// shape has more pieces than places, which no tiling allows.
func (sc *scarce) tightest(shapes []shape) (best *scarceShape, options int) {
	alive := sc.current()
	for i := range sc.shapes {
		s := &sc.shapes[i]
		left := shapes[s.shape].left
		if left == 0 {
			continue
		}
		s.count = 0
		for _, word := range alive[s.first:s.end] {
			s.count += bits.OnesCount64(word)
		}
		n := s.count - left + 1
		if n > 0 {
			n = 1 + (n-1)/(shapeDiscount*left)
		}
		if best == nil || n < options {
			best, options = s, n
		}
	}
	return best, options
}

// harm measures, in 256ths, the share of their placements that covering r takes
// from the shapes in stock. It is negative if one would have too few.
func (sc *scarce) harm(r puzzle.Rect, own int, shapes []shape) int {
	alive, harm := sc.current(), 0
	a, b, c, d := sc.overlapping(r)
	for k := range sc.shapes {
		s := &sc.shapes[k]
		left := shapes[s.shape].left
		if s.shape == own {
			left--
		}
		if left == 0 {
			continue
		}
		lost := 0
		for i := s.first; i < s.end; i++ {
			lost += bits.OnesCount64(alive[i] & a[i] & b[i] & c[i] & d[i])
		}
		if s.count-lost < left {
			return -1
		}
		if lost > 0 {
			harm += int(uint32(left*lost<<8) / uint32(s.count-lost/2))
		}
	}
	return harm
}
