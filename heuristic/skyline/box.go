package skyline

import (
	"slices"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
)

// A shape is equal pieces that are still to be placed.
type shape struct {
	w, h  int16
	index int16 // its index in the box; the largest box has room for under 20,000 shapes
	count int32
}

func (l shape) area() int32 { return int32(l.w) * int32(l.h) }

// A box is the puzzle as the searches see it: a rectangle to fill.
type box struct {
	width, height int
	shapes        []shape // largest area first; if turns is set, h <= w
	pieces        int
	turns         bool
	tuning        *tuning
}

func newBox(p *puzzle.Puzzle, t *tuning) *box {
	b := &box{width: p.Board.Width(), height: p.Board.Height(), pieces: len(p.Pieces), turns: !p.NoRotate, tuning: t}
	for i, s := range p.Shapes() {
		b.shapes = append(b.shapes, shape{int16(s.W), int16(s.H), int16(i), int32(s.Count)})
	}
	return b
}

// transposed returns the box mirrored in its diagonal. Shapes keep their indices.
func (b *box) transposed() *box {
	t := *b
	t.width, t.height = b.height, b.width
	if !b.turns {
		t.shapes = slices.Clone(b.shapes)
		for i, l := range b.shapes {
			t.shapes[i].w, t.shapes[i].h = l.h, l.w
		}
	}
	return &t
}

func transpose(rects []puzzle.Rect) {
	for i, r := range rects {
		rects[i] = grid.Transposed(r)
	}
}

// longestSide bounds the sides of the box and of every piece, whether it fits or not.
func (b *box) longestSide() int {
	side := max(b.width, b.height)
	for _, l := range b.shapes {
		side = max(side, int(l.w), int(l.h))
	}
	return side
}

// orientations returns the number of ways in which a piece of l may lie.
func (b *box) orientations(l shape) int {
	if b.turns && l.w != l.h {
		return 2
	}
	return 1
}
