// Package bitboard is a complete depth-first search on rows as machine words,
// with no randomness. It branches where the fewest moves are left, tries first
// those that smooth the outline, and remembers dead states. Its time is
// exponential at worst. docs/strategies.md has the details.
package bitboard

import (
	"context"
	"math"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/search"
	"github.com/packlab/packlab/internal/work"
	"github.com/packlab/packlab/puzzle"
)

// Solver is the bitboard strategy. The zero value has every idea on.
type Solver struct {
	FirstCell bool // branch on the first open cell, not on the tightest corner
	NoShapes  bool // never branch on a shape, nor count its placements
	NoOrder   bool // try placements as they come
	NoGaps    bool // do not check that gaps are sums of sides
	NoMemory  bool // do not remember dead states
}

// Solve implements puzzle.Solver.
func (s Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	meter := work.NewMeter(ctx, options.MaxWork)
	config := search.Config{FirstCell: s.FirstCell, NoShapes: s.NoShapes, NoOrder: s.NoOrder, NoGaps: s.NoGaps, NoMemory: s.NoMemory}
	engine := search.New(grid.From(p.Board), p.Shapes(), config, meter, options.Memory)
	outcome := engine.Run(math.MaxInt, nil)
	stats := puzzle.Stats{"work": meter.Work(), "nodes": engine.Nodes}
	switch outcome {
	case search.Found:
		return puzzle.Tiled(p, engine.Rects(), stats)
	case search.Exhausted:
		return puzzle.Result{Status: puzzle.Infeasible, Reason: engine.Reason(), Stats: stats}, nil
	}
	return puzzle.Stopped(meter.Err(), stats), nil
}
