// Package dive lets the linear relaxation choose the moves. It fits a fractional
// tiling of maximum entropy, fixes the placements with the largest shares, and
// fits again from the same prices, until so few pieces are left that a short
// plain search can finish. When the prices prove, in integers, that what is left
// has no tiling, it lifts the pieces around the trouble, or backtracks. A dive
// takes a dozen fits of a few sweeps each, and a sweep is linear in the number
// of placements. docs/strategies.md has the details.
package dive

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/relax"
	"github.com/packlab/packlab/internal/search"
	"github.com/packlab/packlab/internal/work"
	"github.com/packlab/packlab/puzzle"
)

// Solver is the dive strategy. The zero value has every idea on.
type Solver struct {
	Backtrack bool // search completely, by branch and bound, in place of mending
	NoBatch   bool // fix one placement after each fit, as Backtrack always does
	NoEndgame bool // fit down to the last piece
	NoMend    bool // at a dead end, start again from the empty board
}

// Solve implements puzzle.Solver.
func (s Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	d := &diver{
		Solver: s, meter: work.NewMeter(ctx, options.MaxWork), noise: rand.NewPCG(options.Seed, 2),
		open: grid.From(p.Board), shapes: p.Shapes(), pieces: len(p.Pieces),
	}
	fit, err := relax.New(d.open, d.shapes, d.meter, options.Memory)
	if err != nil {
		return puzzle.Stopped(err, puzzle.Stats{"work": d.meter.Work()}), nil
	}
	d.fit, d.bars = fit, make([]float32, len(d.shapes))
	d.spare = max(1, (work.Budget(options.Memory)-relax.Bytes(d.open, d.shapes))/4)

	outcome, dives := search.Cut, 0
	for outcome == search.Cut && d.meter.Err() == nil {
		if dives++; s.Backtrack {
			d.style = proving
			outcome = d.backtrack()
		} else {
			d.style = styleOf(dives)
			outcome = d.mend((10 + d.pieces/8) * work.Luby(dives))
		}
	}
	stats := puzzle.Stats{"work": d.meter.Work(), "nodes": d.nodes, "sweeps": fit.Sweeps, "runs": int64(dives)}
	switch outcome {
	case search.Found:
		return puzzle.Tiled(p, d.tiling, stats)
	case search.Exhausted:
		reason := fmt.Sprintf("a complete search, cut wherever not even fractions of the pieces could cover the rest, found no tiling (nodes: %d)", d.nodes)
		return puzzle.Result{Status: puzzle.Infeasible, Reason: reason, Stats: stats}, nil
	}
	return puzzle.Stopped(d.meter.Err(), stats), nil
}
