// Package restart is the search of package bitboard with noise in its order of
// moves, started again on the Luby schedule. An early bad move costs a plain
// search its whole budget, and run times have a heavy tail; many short runs cut
// it off (Gomes, Selman and Kautz, 1998). Between runs, the shapes that were
// left over gain priority. docs/strategies.md has the details.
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
	NoMemory  bool // do not remember dead states
}

// Solve implements puzzle.Solver.
func (s Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	meter := work.NewMeter(ctx, options.MaxWork)
	engine := search.New(grid.From(p.Board), p.Shapes(), search.Config(s), meter, options.Memory)
	outcome, runs := engine.Restart(options.Seed)
	stats := puzzle.Stats{"work": meter.Work(), "nodes": engine.Nodes, "runs": int64(runs)}
	switch outcome {
	case search.Found:
		return puzzle.Tiled(p, engine.Rects(), stats)
	case search.Exhausted:
		return puzzle.Result{Status: puzzle.Infeasible, Reason: engine.Reason(), Stats: stats}, nil
	}
	return puzzle.Stopped(meter.Err(), stats), nil
}
