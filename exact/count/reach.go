package count

// Some questions ask only which states can be reached, and not in how many ways. A
// depth-first walk answers them with the states and the cuts of the count, in whatever
// memory it is given: a state that it has had to forget is merely searched again.

import (
	"context"
	"math"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/memo"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// Exists reports whether shapes tile open. That means nothing if the meter stops.
func Exists(open grid.Grid, shapes []puzzle.Shape, meter *work.Meter, memory int64) (tiled bool) {
	p, err := newModel(open, shapes, memory, meter)
	meter.Stop(err)
	if err == nil {
		p.walk(meter, memory, func(state []uint64) bool {
			tiled = tiled || len(state) == 0
			return !tiled
		})
	}
	return tiled
}

// Fillings calls visit at least once for each choice of pieces that tiles one hole,
// with the number that it takes of each shape, until the meter stops. The shapes have
// more area than the hole.
func Fillings(hole grid.Grid, shapes []puzzle.Shape, meter *work.Meter, memory int64, visit func(taken []int)) {
	p, err := newModel(hole, shapes, memory, meter)
	meter.Stop(err)
	if err != nil {
		return
	}
	// The pieces that are left over go to a second hole, which is never entered. So
	// the cuts are off that expect some piece in this one.
	h := p.holes[0]
	p.holes, p.single, h.scarce, h.areaAfter = append(p.holes, h), -1, nil, -h.area
	for i, s := range shapes {
		p.lastRow[i] = math.MaxInt
		h.areaAfter += s.Count * s.Area()
	}
	taken := make([]int, len(shapes))
	p.walk(meter, memory, func(state []uint64) bool {
		if p.holeField.get(state) == 0 {
			return true
		}
		for i, s := range shapes {
			taken[i] = s.Count - p.stock.fields[i].get(state)
		}
		visit(taken)
		return false
	})
}

// walk shows enter each state that it reaches, seldom twice, and goes on from those
// for which that returns true. The state of a tiling is empty.
func (p *model) walk(meter *work.Meter, memory int64, enter func(state []uint64) bool) {
	const maxSeenBytes = 128 << 20
	spare := max(memory-p.held, 0) / 2
	c, seen := &cursor{model: p, meter: meter, mergeMirror: true}, memo.New(min(spare, maxSeenBytes))
	var stack, state []uint64 // on the stack, each state is followed by its length
	push := func(child []uint64, _ uint64) {
		meter.Spend(100)
		if len(child) > 0 && seen.Has(child) {
			return
		}
		if len(child) > 0 {
			seen.Add(child)
		}
		stack = append(append(stack, child...), uint64(len(child)))
	}
	for push(c.root(), 1); len(stack) > 0 && meter.Afford(32*int64(len(stack)), spare+1); {
		end := len(stack) - 1
		first := end - int(stack[end])
		state, stack = append(state[:0], stack[first:end]...), stack[:first]
		if enter(state) {
			c.expand(state, push)
		}
	}
}

// Refuter is a solver that proves that there is no tiling, by a walk through all states.
// If there is one it gives up, as a walk that merges mirror images does not know which.
type Refuter struct{}

// Solve implements puzzle.Solver.
func (Refuter) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	meter := work.NewMeter(ctx, options.MaxWork)
	tiled := len(p.Pieces) == 0 || Exists(grid.From(p.Board), p.Shapes(), meter, work.Budget(options.Memory))
	stats := puzzle.Stats{"work": meter.Work()}
	switch {
	case meter.Err() != nil:
		return puzzle.Stopped(meter.Err(), stats), nil
	case tiled:
		return puzzle.Result{Reason: "gave up: there is a tiling", Stats: stats}, nil
	}
	return puzzle.Refuted("an exhaustive search, which filled the holes from one side, found no tiling", stats), nil
}
