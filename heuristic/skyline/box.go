package skyline

import (
	"slices"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
)

// A lot is the pieces of one shape that are still to be placed.
type lot struct {
	w, h  int16
	shape int16 // its index in the box; the largest box has room for under 20,000 shapes
	count int32
}

func (l lot) area() int32 { return int32(l.w) * int32(l.h) }

// A box is the puzzle as the searches see it: a rectangle to fill, with the
// pieces' common factor divided out.
type box struct {
	width, height int
	lots          []lot // largest area first; if turns is set, h <= w
	pieces        int
	turns         bool

	top, left    int // where the box lies on the board
	unitW, unitH int // the cells in one unit of width and of height
}

func newBox(p *puzzle.Puzzle, open puzzle.Rect) *box {
	shapes := p.Shapes()
	b := &box{pieces: len(p.Pieces), turns: !p.NoRotate, top: open.Row, left: open.Col, unitW: open.W, unitH: open.H}
	for _, shape := range shapes {
		b.unitW, b.unitH = gcd(b.unitW, shape.W), gcd(b.unitH, shape.H)
	}
	if b.turns {
		b.unitW = gcd(b.unitW, b.unitH)
		b.unitH = b.unitW
	}
	b.width, b.height = open.W/b.unitW, open.H/b.unitH
	b.lots = make([]lot, len(shapes))
	for i, shape := range shapes {
		b.lots[i] = lot{int16(shape.W / b.unitW), int16(shape.H / b.unitH), int16(i), int32(shape.Count)}
	}
	return b
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// transposed returns the box mirrored in its diagonal. Lots keep their indices.
func (b *box) transposed() *box {
	t := *b
	t.width, t.height = b.height, b.width
	if !b.turns {
		t.lots = slices.Clone(b.lots)
		for i, l := range b.lots {
			t.lots[i].w, t.lots[i].h = l.h, l.w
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
	for _, l := range b.lots {
		side = max(side, int(l.w), int(l.h))
	}
	return side
}

// ways returns the number of ways in which a piece of l may lie.
func (b *box) ways(l lot) int {
	if b.turns && l.w != l.h {
		return 2
	}
	return 1
}
