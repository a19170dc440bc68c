package skyline

import (
	"slices"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
)

// A shape is equal pieces that are still to be placed.
type shape struct {
	w, h  int32
	index int32 // in the box
	count int32
}

func (l shape) area() int64 { return int64(l.w) * int64(l.h) }

// A box is the puzzle as the searches see it: a rectangle to fill.
type box struct {
	width, height int
	shapes        []shape // largest area first; if turns is set, h <= w
	pieces        int
	turns         bool
}

func newBox(p *puzzle.Puzzle) *box {
	b := &box{width: p.Board.Width(), height: p.Board.Height(), pieces: len(p.Pieces), turns: !p.NoRotate}
	for i, s := range p.Shapes() {
		b.shapes = append(b.shapes, shape{int32(s.W), int32(s.H), int32(i), int32(s.Count)})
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
func (b *box) orientations(l shape) move {
	if b.turns && l.w != l.h {
		return 2
	}
	return 1
}
