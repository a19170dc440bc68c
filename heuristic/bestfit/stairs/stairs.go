// Package stairs sets aside the widest pieces of an open bin, with all that could lie beside them
// (Martello, Monaci and Vigo, "An exact approach to the strip-packing problem", 2003).
//
// Pieces that are wider than half the bin lie one above the other. In the order of their widths
// they make stairs, and only narrow pieces can share their rows:
//
//	│▓▓▓▓▓▓▓▓▓1│
//	│▓▓▓▓▓▓▓▓·1│
//	│▓▓▓▓▓▓▓222│
//
// If all those fit beside the stairs, then nothing else has a use for these rows. So the other
// pieces fit the rest of the bin just if all pieces fit the whole. Often few are left.
package stairs

import (
	"cmp"
	"slices"

	"github.com/packlab/packlab/heuristic/bestfit"
	"github.com/packlab/packlab/internal/bin"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// Stairs are some pieces that fill the first rows of a bin as well as any could.
type Stairs struct {
	Rects  []puzzle.Rect
	Height int
	Rest   []puzzle.Shape // that are left
}

// A step is a shape, as it would lie in the stairs.
type step struct {
	puzzle.Shape
	whole puzzle.Shape // as it is given
	wide  bool
	// The steps rise by this. A narrow one can share a row only with the wide ones after it.
	rank int
}

// stepsOf returns the shapes of p in order, or nil if there can be no stairs.
func stepsOf(p bin.Problem) (steps []step) {
	items, _ := p.Items()
	for i, item := range items {
		lowest, narrowest := item.Sizes[0], item.Sizes[len(item.Sizes)-1]
		s := step{Shape: p.Shapes[i], whole: p.Shapes[i], wide: 2*narrowest.W > p.W, rank: 2 * narrowest.W}
		switch {
		case s.wide:
			s.Shape, s.rank = puzzle.Shape{H: lowest.H, W: lowest.W, Count: s.Count}, 2*(p.W-narrowest.W)+1
		case 2*lowest.W > p.W:
			s.Shape = puzzle.Shape{H: narrowest.H, W: narrowest.W, Count: s.Count}
		}
		steps = append(steps, s)
	}
	if !slices.ContainsFunc(steps, func(s step) bool { return s.wide }) {
		return nil
	}
	slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(a.rank, b.rank) })
	return steps
}

// Build returns the highest stairs that it finds for an open bin. They may be higher than the
// bin. If the meter stops, or memory is short, they are lower than they could be. If they have
// no height, Rest means nothing.
func Build(p bin.Problem, meter *work.Meter, memory int64) (s Stairs) {
	steps := stepsOf(p)
	if steps == nil || work.Afford(bestfit.Bytes(p), memory) != nil {
		return s
	}
	meter.Spend(200 * len(steps))
	// The stairs grow by flights, each of which holds its narrow pieces by itself.
	flight, over := bin.Problem{W: p.W}, 0 // over is the area for which it plainly has no room
	patience := int64(2000 * work.Unit)    // for the flights that fail
	for _, next := range steps {
		flight.Shapes, s.Rest = append(flight.Shapes, next.Shape), append(s.Rest, next.whole)
		if !next.wide {
			over += next.Count * next.Area()
			continue
		}
		flight.H += next.Count * next.H
		over = max(0, over-next.Count*next.H*(p.W-next.W))
		if over > 0 || patience < 0 || meter.Err() != nil {
			continue
		}
		before := meter.Steps()
		rects := bestfit.WidestFirst(flight, meter)
		if rects == nil {
			patience -= meter.Steps() - before
			continue
		}
		s.Rects, s.Height = s.Above(rects), s.Height+flight.H
		flight, s.Rest = bin.Problem{W: p.W}, nil
	}
	return s
}

// Above returns the pieces of the stairs, with some others moved to the rows after them. It may
// use the spare capacity of Rects.
func (s Stairs) Above(rects []puzzle.Rect) []puzzle.Rect {
	all := s.Rects
	for _, r := range rects {
		r.Row += s.Height
		all = append(all, r)
	}
	return all
}
