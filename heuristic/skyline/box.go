package skyline

import (
	"slices"

	"github.com/packlab/packlab/internal/primitive/grid"
	"github.com/packlab/packlab/puzzle"
)

// A shape is equal pieces that are still to be placed.
type shape struct {
	w, h  int16
	index int16 // its index in the box; the largest box has room for under 20,000 shapes
	count int32
}

func (l shape) area() int32 { return int32(l.w) * int32(l.h) }

// A box is the puzzle as the searches see it: a rectangle to fill, with the
// pieces' common factor divided out.
type box struct {
	width, height int
	shapes        []shape // largest area first; if turns is set, h <= w
	pieces        int
	turns         bool
	tuning        *tuning

	top, left    int // where the box lies on the board
	unitW, unitH int // the cells in one unit of width and of height
}

func newBox(p *puzzle.Puzzle, open puzzle.Rect, t *tuning) *box {
	given := p.Shapes()
	b := &box{tuning: t, pieces: len(p.Pieces), turns: !p.NoRotate, top: open.Row, left: open.Col, unitW: open.W, unitH: open.H}
	for _, s := range given {
		b.unitW, b.unitH = gcd(b.unitW, s.W), gcd(b.unitH, s.H)
	}
	if b.turns {
		b.unitW = gcd(b.unitW, b.unitH)
		b.unitH = b.unitW
	}
	b.width, b.height = open.W/b.unitW, open.H/b.unitH
	b.shapes = make([]shape, len(given))
	for i, s := range given {
		b.shapes[i] = shape{int16(s.W / b.unitW), int16(s.H / b.unitH), int16(i), int32(s.Count)}
	}
	return b
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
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

// toBoard moves a tiling of the box to the board's cells.
func (b *box) toBoard(rects []puzzle.Rect) []puzzle.Rect {
	for i, r := range rects {
		rects[i] = puzzle.Rect{Row: b.top + r.Row*b.unitH, Col: b.left + r.Col*b.unitW, H: r.H * b.unitH, W: r.W * b.unitW}
	}
	return rects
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
