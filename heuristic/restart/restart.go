// Package restart is a randomised depth-first search that starts again often.
package restart

import (
	"context"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/search"
	"github.com/packlab/packlab/internal/work"
	"github.com/packlab/packlab/puzzle"
)

// Solver is the restart strategy. The zero value has every idea on.
type Solver struct {
	FirstCell bool // branch on the first open cell, not on the tightest corner
	NoShapes  bool // never branch on a shape, nor count its placements
	NoOrder   bool // try placements at random
	NoGaps    bool // do not check that gaps are sums of sides
	NoLearn   bool // do not favour the shapes that earlier runs were left with
}

// Solve implements puzzle.Solver.
func (s Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	meter := work.NewMeter(ctx, options.MaxWork)
	engine := search.New(grid.From(p.Board), p.Shapes(), search.Config(s), meter)
	outcome, runs := engine.Restart(options.Seed)
	stats := puzzle.Stats{"work": meter.Work(), "nodes": engine.Nodes, "runs": int64(runs)}
	switch outcome {
	case search.Found:
		return puzzle.Tiled(p, engine.Rects(), stats)
	case search.Exhausted:
		return puzzle.Result{Status: puzzle.Infeasible, Reason: "an exhaustive search found no tiling", Stats: stats}, nil
	}
	return puzzle.Stopped(meter.Err(), stats), nil
}
