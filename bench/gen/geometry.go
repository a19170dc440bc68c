package gen

import (
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
)

type rect = puzzle.Rect

// cut divides r after its first rows rows.
func cut(r rect, rows int) (top, bottom rect) {
	return rect{Row: r.Row, Col: r.Col, H: rows, W: r.W}, rect{Row: r.Row + rows, Col: r.Col, H: r.H - rows, W: r.W}
}

// A view mirrors the plane top to bottom, left to right and in its diagonal, as
// its three bits say. It lets one rule for "below" serve all four directions.
type view int

const views = 8

func (v view) to(r rect) rect {
	if v&4 != 0 {
		r = grid.Transposed(r)
	}
	return v.mirror(r)
}

func (v view) from(r rect) rect {
	r = v.mirror(r)
	if v&4 != 0 {
		r = grid.Transposed(r)
	}
	return r
}

func (v view) mirror(r rect) rect {
	if v&1 != 0 {
		r.Row = -r.Row - r.H
	}
	if v&2 != 0 {
		r.Col = -r.Col - r.W
	}
	return r
}

// paint returns a grid in which the cells of the disjoint rects are set.
func paint(height, width int, rects []rect) grid.Grid {
	g := grid.New(height, width)
	for _, r := range rects {
		g.Flip(r)
	}
	return g
}

func totalArea(rects []rect) int {
	area := 0
	for _, r := range rects {
		area += r.H * r.W
	}
	return area
}

func abs(n int) int        { return max(n, -n) }
func ceilDiv(a, b int) int { return (a + b - 1) / b }

// squareRoot rounds down.
func squareRoot(n int) int {
	root := 0
	for (root+1)*(root+1) <= n {
		root++
	}
	return root
}
