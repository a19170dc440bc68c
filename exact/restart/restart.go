// Package restart is the search of package bitboard with noise in its order of
// moves, started again on the Luby schedule. An early bad move costs a plain
// search its whole budget, and run times have a heavy tail; many short runs cut
// it off (Gomes, Selman and Kautz, "Boosting combinatorial search through
// randomization", 1998). Between runs, the shapes that were
// left over gain priority. docs/strategies.md has the details.
package restart

import (
	"context"

	"github.com/packlab/packlab/exact/bitboard"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
	"github.com/packlab/packlab/puzzle/work"
)

// Solver is the restart strategy. The zero value has every idea on.
type Solver struct {
	FirstCell bool // branch on the first open cell, not on the tightest corner
	NoShapes  bool // never branch on a shape, nor count its placements
	NoOrder   bool // try placements at random
	NoGaps    bool // do not check that gaps are sums of sides
	NoLearn   bool // do not favour the shapes that earlier runs were left with
	NoMemory  bool // do not remember dead states

	scores *bitboard.Scores
}

// Settings implements setting.Configurable.
func (s *Solver) Settings() []setting.Setting {
	settings := append(bitboard.Switches(&s.FirstCell, &s.NoOrder, &s.NoShapes, &s.NoGaps, &s.NoMemory),
		setting.Bool("learn", &s.NoLearn, "on", "off", "favour the shapes that earlier runs were left with"))
	return append(settings, bitboard.Tune(&s.scores)...)
}

// Takes implements puzzle.Flexible.
func (Solver) Takes() puzzle.Rules { return puzzle.Rules{Upright: true} }

// Solve implements puzzle.Solver.
func (s Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	config := bitboard.Config{
		FirstCell: s.FirstCell, NoOrder: s.NoOrder, NoShapes: s.NoShapes, NoGaps: s.NoGaps, NoMemory: s.NoMemory,
		NoLearn: s.NoLearn, Scores: s.scores,
	}
	engine := bitboard.New(grid.From(p.Board), p.Shapes(), config, work.NewMeter(ctx, options.MaxWork), options.Memory)
	outcome, runs := engine.Restart(options.Seed)
	return engine.Result(p, outcome, puzzle.Stats{"runs": int64(runs)})
}
