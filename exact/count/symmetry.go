package count

import (
	"cmp"
	"iter"
	"slices"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A symmetry is one of the eight of a square, as three steps that are taken or
// not, in this order. 0 is the identity.
type symmetry int

const (
	transpose symmetry = 1 << iota
	flipRows
	flipCols

	allSymmetries = 8
)

// apply returns the image of r in a frame of height x width, which must be
// square if s transposes.
func (s symmetry) apply(r puzzle.Rect, height, width int) puzzle.Rect {
	if s&transpose != 0 {
		r = grid.Transposed(r)
	}
	if s&flipRows != 0 {
		r.Row = height - r.Row - r.H
	}
	if s&flipCols != 0 {
		r.Col = width - r.Col - r.W
	}
	return r
}

// keeps reports whether s maps a set of rectangles onto itself.
func (s symmetry) keeps(rects []puzzle.Rect, height, width int) bool {
	set := make(map[puzzle.Rect]bool, len(rects))
	for _, r := range rects {
		set[r] = true
	}
	return !slices.ContainsFunc(rects, func(r puzzle.Rect) bool { return !set[s.apply(r, height, width)] })
}

// Images yields the rotations and reflections of a tiling that are tilings of p, whose board is an open
// rectangle. The tiling may be of the transposed board. Each image has its rectangles in reading order.
func Images(p *puzzle.Puzzle, tiling []puzzle.Rect) iter.Seq[[]puzzle.Rect] {
	return func(yield func([]puzzle.Rect) bool) {
		board := puzzle.Rect{H: p.Board.Height(), W: p.Board.Width()}
		for s := range symmetry(allSymmetries) {
			var image []puzzle.Rect
			for _, r := range tiling {
				image = append(image, s.apply(r, board.H, board.W))
			}
			slices.SortFunc(image, inReadingOrder)
			if _, err := p.Assign(image); err == nil && grid.Bounds(image) == board && !yield(image) {
				return
			}
		}
	}
}

func inReadingOrder(a, b puzzle.Rect) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) }

// symmetries returns those that map the set cells of g onto themselves. They
// form a group. A grid without words stands for one whose cells are all set.
func symmetries(g grid.Grid, mayTranspose bool, meter *work.Meter) (group []symmetry) {
	full := g.Words == nil || g.Count() == g.H*g.W
	for s := range symmetry(allSymmetries) {
		keeps := s&transpose == 0 || mayTranspose && g.H == g.W
		for row := 0; keeps && !full && s != 0 && row < g.H && meter.Spend(5*g.W); row++ {
			for col := 0; keeps && col < g.W; col++ {
				image := s.apply(puzzle.Rect{Row: row, Col: col, H: 1, W: 1}, g.H, g.W)
				keeps = g.At(row, col) == g.At(image.Row, image.Col)
			}
		}
		if keeps {
			group = append(group, s)
		}
	}
	return group
}
