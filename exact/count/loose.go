package count

// This file lists the packings of a board with too many spare cells to treat each as
// a piece. It places the pieces in the reading order of their top-left cells, which
// reaches each packing once, and passes over the empty cells between them.
//
// It enters a state only with a witness, which is a way to place the rest. So it meets
// no dead end. The witness's own first move needs no new one; for any other move,
// a solver finds one or proves that there is none.

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

type looseLister struct {
	ctx     context.Context
	solver  puzzle.Solver
	options puzzle.Options
	meter   *work.Meter
	visit   func([]puzzle.Rect) bool

	shapeOf map[[2]int]puzzle.Shape // by the sides of each orientation
	open    grid.Grid
	rects   []puzzle.Rect
}

func listLoose(ctx context.Context, p *puzzle.Puzzle, solver puzzle.Solver, options puzzle.Options,
	visit func([]puzzle.Rect) bool,
) (puzzle.Stats, error) {
	ctx, pool := work.NewPool(ctx, options.MaxWork)
	options.MaxWork = 0
	l := looseLister{ctx: ctx, solver: solver, options: options, meter: work.NewMeter(ctx, 0), visit: visit,
		shapeOf: map[[2]int]puzzle.Shape{}, open: grid.From(p.Board)}
	shapes := p.Shapes()
	for _, s := range shapes {
		s.Count = 0
		for _, sides := range s.Orientations() {
			l.shapeOf[sides] = s
		}
	}
	const pieceBytes = 600 // mostly the stack
	if l.meter.Afford(int64(pieceBytes*len(p.Pieces)+32*len(l.open.Words)), options.Memory) {
		if witness, ok := l.complete(shapes, puzzle.Rect{}); ok {
			l.extend(witness, puzzle.Rect{})
		}
	}
	return puzzle.Stats{"work": pool.Work()}, l.meter.Err()
}

// extend lists the ways to place the witness's pieces after the last one that is
// placed. It reports whether the list goes on.
func (l *looseLister) extend(witness []puzzle.Rect, last puzzle.Rect) bool {
	if len(witness) == 0 {
		return l.meter.Spend(l.open.H*l.open.W+100*len(l.rects)) && l.visit(l.rects)
	}
	if !l.play(witness[0], func() bool { return l.extend(witness[1:], witness[0]) }) {
		return false
	}
	shapes := l.shapesOf(witness)
	for row, col := range l.open.Rows(last.Row, l.open.H).All {
		if row == 0 && col < last.Col {
			continue
		}
		for i, s := range shapes {
			for _, sides := range s.Orientations() {
				r := puzzle.Rect{Row: last.Row + row, Col: col, H: sides[0], W: sides[1]}
				if !l.meter.Spend(20 + r.H/4) {
					return false
				}
				if r != witness[0] && l.open.Holds(r) && !l.try(r, shapes, i) {
					return false
				}
			}
		}
	}
	return true
}

// try lists the packings in which a piece of the i-th shape comes next, on r.
func (l *looseLister) try(r puzzle.Rect, shapes []puzzle.Shape, i int) bool {
	shapes = slices.Clone(shapes)
	shapes[i].Count--
	return l.play(r, func() bool {
		witness, ok := l.complete(shapes, r)
		return !ok || l.extend(witness, r)
	})
}

// play calls then with a piece on r, and reports whether the list goes on.
func (l *looseLister) play(r puzzle.Rect, then func() bool) bool {
	l.open.Flip(r)
	l.rects = append(l.rects, r)
	more := l.meter.Spend(50+r.H*(1+r.W/64)) && then()
	l.open.Flip(r)
	l.rects = l.rects[:len(l.rects)-1]
	return more && l.meter.Err() == nil
}

func (l *looseLister) shapesOf(rects []puzzle.Rect) (shapes []puzzle.Shape) {
	index := map[puzzle.Shape]int{}
	for _, r := range rects {
		s := l.shapeOf[[2]int{r.H, r.W}]
		if _, seen := index[s]; !seen {
			index[s], shapes = len(shapes), append(shapes, s)
		}
		shapes[index[s]].Count++
	}
	return shapes
}

// complete asks the solver for a witness, in reading order, whose pieces all come
// after the last one. It stops the meter if the solver cannot tell.
func (l *looseLister) complete(shapes []puzzle.Shape, last puzzle.Rect) (witness []puzzle.Rect, ok bool) {
	if !slices.ContainsFunc(shapes, func(s puzzle.Shape) bool { return s.Count > 0 }) {
		return nil, true
	}
	after := l.open.Rows(last.Row, l.open.H).Clone()
	after.Clear(puzzle.Rect{H: 1, W: last.Col + last.W})
	rest := reduce.FromShapes(after.Board(), shapes, true)
	l.meter.Spend(4 * after.H * after.W)
	result, err := reduce.Solve(l.ctx, l.solver, rest, l.options)
	if result.Status == puzzle.Unknown {
		l.meter.Stop(cmp.Or(err, result.Stop, errors.New(result.Reason)))
	}
	witness = rest.Rects(result.Solution)
	for i := range witness {
		witness[i].Row += last.Row
	}
	slices.SortFunc(witness, inReadingOrder)
	return witness, result.Status == puzzle.Solved
}
