// Package bestfit is the heuristic for puzzles with waste.
//
// One pass is the best-fit method of Burke, Kendall and Whitwell ("A new placement
// heuristic for the orthogonal stock-cutting problem", 2004): fill the lowest gap
// of the skyline with the piece that matches it best, or else give the gap up as
// waste. Among equally good pieces, a pass takes the first in some order. Around
// the passes runs a local search that swaps two places in that order (Leung, Zhang
// and Sim, "A two-stage intelligent search algorithm for the two-dimensional strip
// packing problem", 2011). Ours keeps a swap unless it makes more or earlier waste,
// and starts again from a sorted order on the Luby schedule.
//
// Memory is linear in the pieces, and nothing is stored for an open cell.
package bestfit

import (
	"context"

	"github.com/packlab/packlab/internal/bin"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
	"github.com/packlab/packlab/puzzle/work"
)

// Solver is the bestfit strategy.
type Solver struct {
	match bool
	swaps int
}

// New returns the strategy with its default settings.
func New() Solver { return Solver{match: true, swaps: 20} }

// Settings implements setting.Configurable.
func (s *Solver) Settings() []setting.Setting {
	return []setting.Setting{
		setting.Switch("match", &s.match, "prefer a piece as wide as the gap, or level with its neighbour"),
		setting.Number("swaps", &s.swaps, 1, 200, "the swaps for each piece in the shortest run"),
	}
}

// Takes implements puzzle.Flexible.
func (Solver) Takes() puzzle.Rules { return puzzle.Rules{Waste: true, Upright: true, Vast: true} }

// Solve implements puzzle.Solver, on one thread. It runs until it has a packing or is stopped.
func (s Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	return bin.Solve(p, options.Memory, func(b bin.Problem) ([]puzzle.Rect, puzzle.Result) {
		meter, search := work.NewMeter(ctx, options.MaxWork), s.Search(options.Seed)
		meter.Afford(Bytes(b), options.Memory)
		rects, packed := search.Pack(b, meter)
		stats := puzzle.Stats{"work": meter.Work(), "passes": search.Passes}
		if !packed {
			return nil, puzzle.Stopped(meter.Err(), stats)
		}
		return rects, puzzle.Result{Status: puzzle.Solved, Stats: stats}
	})
}
