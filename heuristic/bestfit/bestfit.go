// Package bestfit is the heuristic for puzzles with waste. It fills the board from
// one side with the pieces that match each gap best, and searches for the order of
// preference that leaves no piece out. It takes boards with holes, and its memory is
// linear in the pieces. docs/waste.md has the details.
package bestfit

import (
	"cmp"
	"context"

	engine "github.com/packlab/packlab/internal/engine/bestfit"
	"github.com/packlab/packlab/internal/engine/bin"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
	"github.com/packlab/packlab/puzzle/work"
)

// Solver is the bestfit strategy.
type Solver struct{ config engine.Config }

// Settings implements setting.Configurable.
func (s *Solver) Settings() []setting.Setting {
	s.config.Swaps = cmp.Or(s.config.Swaps, engine.DefaultSwaps)
	return []setting.Setting{
		setting.Bool("match", &s.config.NoMatch, "on", "off", "prefer a piece as wide as the gap, or level with its neighbour"),
		setting.Number("swaps", &s.config.Swaps, 1, 200, "the swaps for each piece in the shortest run"),
	}
}

// Takes implements puzzle.Flexible.
func (Solver) Takes() puzzle.Rules { return puzzle.Rules{Waste: true, Upright: true, Vast: true} }

// Solve implements puzzle.Solver, on one thread. It runs until it has a packing or is stopped.
func (s Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	return bin.Solve(p, func(b bin.Problem) ([]puzzle.Rect, puzzle.Result) {
		meter, search := work.NewMeter(ctx, options.MaxWork), engine.New(s.config, options.Seed)
		meter.Afford(engine.Bytes(b), options.Memory)
		rects, packed := search.Pack(b, meter)
		stats := puzzle.Stats{"work": meter.Work(), "passes": search.Passes}
		if !packed {
			return nil, puzzle.Stopped(meter.Err(), stats)
		}
		return rects, puzzle.Result{Status: puzzle.Solved, Stats: stats}
	})
}
