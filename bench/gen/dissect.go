package gen

import (
	"slices"

	"github.com/packlab/packlab/internal/grid"
)

// guillotine cuts the board into the goal's number of pieces, each cut running
// right across what it divides. It returns nil at a dead end.
func guillotine(rng *random, g goal) []rect {
	type choice struct {
		view view
		rows int
	}
	var rects []rect
	var choices []choice
	var divide func(r rect, pieces int) bool
	divide = func(r rect, pieces int) bool {
		if pieces == 1 {
			rects = append(rects, r)
			return max(r.H, r.W) <= g.maxSide
		}
		choices = choices[:0]
		for _, v := range []view{0, 4} {
			for rows := g.minSide; rows <= v.to(r).H-g.minSide; rows++ {
				if least, most := g.share(v.to(r), rows, pieces); least <= most {
					choices = append(choices, choice{v, rows})
				}
			}
		}
		if len(choices) == 0 {
			return false
		}
		c := pick(rng, choices)
		r = c.view.to(r)
		least, most := g.share(r, c.rows, pieces)
		above := min(max((pieces*c.rows+rng.below(r.H))/r.H, least), most)
		top, bottom := cut(r, c.rows)
		return divide(c.view.from(top), above) && divide(c.view.from(bottom), pieces-above)
	}
	if !divide(g.whole(), g.pieces) {
		return nil
	}
	return rects
}

// capacity returns the fewest and the most pieces that r can be cut into. The
// first is the larger if a side of r is no sum of allowed sides.
func (g goal) capacity(r rect) (least, most int) {
	rows, cols := ceilDiv(r.H, g.maxSide), ceilDiv(r.W, g.maxSide)
	if rows > r.H/g.minSide || cols > r.W/g.minSide {
		return 1, 0
	}
	return rows * cols, (r.H / g.minSide) * (r.W / g.minSide)
}

// share returns how many of pieces may lie above a cut of r.
func (g goal) share(r rect, rows, pieces int) (least, most int) {
	top, bottom := cut(r, rows)
	topLeast, topMost := g.capacity(top)
	bottomLeast, bottomMost := g.capacity(bottom)
	return max(topLeast, pieces-bottomMost), min(topMost, pieces-bottomLeast)
}

// stirRounds is the number of moves tried for each piece.
const stirRounds = 100

// stir walks at random among the tilings of one region that have equally many
// pieces. Two pieces that meet at a corner of both form an L or a rectangle, and
// a move cuts that in two another way. Unlike cuts, such moves make pinwheels.
func stir(rng *random, g goal, rects []rect) {
	// Only the corner cells of each piece are up to date.
	owner := make([]int32, g.height*g.width)
	enter := func(i int) {
		r := rects[i]
		for _, row := range [2]int{r.Row, r.Row + r.H - 1} {
			owner[row*g.width+r.Col], owner[row*g.width+r.Col+r.W-1] = int32(i), int32(i)
		}
	}
	for i := range rects {
		enter(i)
	}
	for range stirRounds * len(rects) {
		i, v := rng.below(len(rects)), view(rng.below(views))
		a := v.to(rects[i])
		below := v.from(rect{Row: a.Row + a.H, Col: a.Col, H: 1, W: 1})
		if min(below.Row, below.Col) < 0 || below.Row >= g.height || below.Col >= g.width {
			continue
		}
		j := int(owner[below.Row*g.width+below.Col])
		b := v.to(rects[j])
		if b.Row != a.Row+a.H || b.Col != a.Col {
			continue
		}
		a, b = recut(rng, a, b)
		a, b = v.from(a), v.from(b)
		if g.allows(a) && g.allows(b) {
			rects[i], rects[j] = a, b
			enter(i)
			enter(j)
		}
	}
}

// recut divides anew the union of a and b, which lies below it and starts in the same column.
func recut(rng *random, a, b rect) (rect, rect) {
	both := rect{Row: a.Row, Col: a.Col, H: a.H + b.H, W: min(a.W, b.W)}
	if a.W != b.W {
		if a.W < b.W {
			a = b
		}
		return both, rect{Row: a.Row, Col: a.Col + both.W, H: a.H, W: a.W - both.W}
	}
	line := rng.between(1, both.H+both.W-2)
	if line < both.H {
		return cut(both, line)
	}
	left, right := cut(grid.Transposed(both), line-both.H+1)
	return grid.Transposed(left), grid.Transposed(right)
}

// hasStraightCut reports whether some line across the board crosses no piece.
func hasStraightCut(size int, rects []rect) bool {
	rows, cols := make([]bool, size), make([]bool, size) // is the line before it crossed?
	for _, r := range rects {
		for i := 1; i < r.H; i++ {
			rows[r.Row+i] = true
		}
		for i := 1; i < r.W; i++ {
			cols[r.Col+i] = true
		}
	}
	return slices.Contains(rows[1:], false) || slices.Contains(cols[1:], false)
}

// split cuts random pieces in two until there are as many as the goal wants, or
// none seems large enough.
func split(rng *random, g goal, rects []rect) []rect {
	for try := 0; len(rects) > 0 && len(rects) < g.pieces && try < 100*g.pieces; try++ {
		i, v := rng.below(len(rects)), view(rng.below(views))
		r := v.to(rects[i])
		if top, bottom := cut(r, rng.below(r.H)); g.allows(top) && g.allows(bottom) {
			rects[i] = v.from(top)
			rects = append(rects, v.from(bottom))
		}
	}
	return rects
}

// carve dissects the whole board and makes some of the pieces solid.
func carve(rng *random, g goal) []rect {
	all := g
	least, most := g.capacity(g.whole())
	// More than twenty spare pieces for each that is kept would only cost time.
	all.pieces = min(max(min(ceilDiv(g.pieces*1000, g.fill), 20*g.pieces), least), most)
	if all.pieces < g.pieces {
		return nil
	}
	rects := guillotine(rng, all)
	stir(rng, all, rects)
	return keep(rng, g, rects)
}
