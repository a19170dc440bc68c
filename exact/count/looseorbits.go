package count

// With a few pieces and much waste, the tilings that a symmetry leaves unchanged are counted by
// the positions of their orbits. Few orbits are possible: a piece without an equal must be its own image.

import (
	"slices"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
)

// An orbit is a rectangle and its images, with the shape of each.
type orbit struct {
	rects  [4]puzzle.Rect
	shapes [4]int
	size   int
}

// countLoose counts the ways to place all pieces in whole orbits. The shapes do not include waste.
func (o *orbits) countLoose(shapes []puzzle.Shape, memory int64) (total int64) {
	const orbitBytes = 2 * 168
	left := make([]int, len(shapes))
	for i, shape := range shapes {
		left[i] = shape.Count
	}
	// Each orbit is found from its first rectangle, and is kept under the first of its shapes.
	byShape, found := make([][]orbit, len(shapes)), int64(0)
	corners := grid.New(o.open.H, o.open.W)
	for _, l := range o.orientations {
		o.open.Anchors(corners, l.h, l.w)
		for row, col := range corners.All {
			if !o.meter.Spend(40) || !o.meter.Afford(found*orbitBytes, memory) {
				return 0
			}
			if b, ok := o.orbitOf(puzzle.Rect{Row: row, Col: col, H: l.h, W: l.w}); ok && b.fits(left, nil) {
				first := slices.Min(b.shapes[:b.size])
				byShape[first], found = append(byShape[first], b), found+1
			}
		}
	}
	var place func(shape int, untried []orbit, lying []puzzle.Rect)
	place = func(shape int, untried []orbit, lying []puzzle.Rect) {
		for ; left[shape] == 0; untried = byShape[shape] {
			if shape++; shape == len(shapes) {
				total++
				return
			}
		}
		for i := 0; i < len(untried) && o.meter.Spend(20); i++ {
			if b := &untried[i]; b.fits(left, lying) {
				b.take(left, 1)
				place(shape, untried[i+1:], append(lying, b.rects[:b.size]...))
				b.take(left, -1)
			}
		}
	}
	place(0, byShape[0], make([]puzzle.Rect, 0, 16))
	return total
}

// orbitOf reports false if an image comes before first, overlaps another or is no piece.
func (o *orbits) orbitOf(first puzzle.Rect) (b orbit, ok bool) {
	for r := first; b.size == 0 || r != first; r = o.symmetry.apply(r, o.open.H, o.open.W) {
		shape, exists := o.shapeOf[[2]int{r.H, r.W}]
		if !exists || inReadingOrder(r, first) < 0 || overlapsAny(r, b.rects[:b.size]) {
			return b, false
		}
		b.rects[b.size], b.shapes[b.size] = r, shape
		b.size++
	}
	return b, true
}

// fits reports whether the orbit's pieces are left, and overlap none that lie on the board.
func (b *orbit) fits(left []int, lying []puzzle.Rect) bool {
	b.take(left, 1)
	enough := slices.Min(left) >= 0
	b.take(left, -1)
	// What lies there is symmetric, so one rectangle speaks for all.
	return enough && !overlapsAny(b.rects[0], lying)
}

func (b *orbit) take(left []int, times int) {
	for _, shape := range b.shapes[:b.size] {
		left[shape] -= times
	}
}

func overlapsAny(r puzzle.Rect, others []puzzle.Rect) bool {
	return slices.ContainsFunc(others, func(o puzzle.Rect) bool {
		return r.Row < o.Row+o.H && o.Row < r.Row+r.H && r.Col < o.Col+o.W && o.Col < r.Col+r.W
	})
}
