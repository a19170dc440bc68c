// Package restart is the search of package bitboard with noise in its order of moves,
// started again on the Luby schedule. An early bad move costs a plain search its whole
// budget, and run times have a heavy tail; many short runs cut it off (Gomes, Selman and
// Kautz, "Boosting combinatorial search through randomization", 1998). The runs grow
// without bound, so one of them is at last a complete search.
//
// Between runs, the shapes that were left over gain priority, and older gains fade. That
// is Joslin and Clements's "'Squeaky wheel' optimization" (1999).
package restart

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/packlab/packlab/exact/bitboard"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
	"github.com/packlab/packlab/puzzle/work"
)

const (
	shortestRun = 20 // in dead ends
	learntLife  = 16 // the runs over which a shape's gain fades
)

// Solver is the restart strategy.
type Solver struct {
	search   bitboard.Solver
	learn    bool
	leftover int
}

// New returns the strategy with its default settings.
func New() Solver { return Solver{search: bitboard.New(), learn: true, leftover: 100} }

// Settings implements setting.Configurable.
func (s *Solver) Settings() []setting.Setting {
	learn := setting.Switch("learn", &s.learn, "favour the shapes that earlier runs were left with")
	leftover := setting.Weight("leftover", &s.leftover, 0, 400, "a shape's gain when a run leaves it unplaced")
	learning := setting.When("order=outline", learn, setting.When("learn=on", leftover)[0])
	return slices.Concat(s.search.Settings(), learning, s.search.Weights())
}

// Takes implements puzzle.Flexible.
func (Solver) Takes() puzzle.Rules { return puzzle.Rules{Upright: true} }

// Solve implements puzzle.Solver.
func (s Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	meter := work.NewMeter(ctx, options.MaxWork)
	engine, outcome, runs := s.Search(grid.From(p.Board), p.Shapes(), meter, options)
	return engine.Result(p, outcome, puzzle.Stats{"runs": runs})
}

// Search makes runs until one has decided whether shapes tile open, or the meter stops.
func (s Solver) Search(
	open grid.Grid, shapes []puzzle.Shape, meter *work.Meter, options puzzle.Options,
) (engine *bitboard.Engine, outcome bitboard.Outcome, runs int64) {
	engine = s.search.Engine(open, shapes, meter, options.Memory)
	noise := rand.NewPCG(options.Seed, 1)
	for runs = 1; ; runs++ {
		outcome = engine.Run(shortestRun*work.Luby(int(runs)), noise)
		if outcome != bitboard.Cut || meter.Err() != nil {
			return engine, outcome, runs
		}
		if s.learn {
			engine.Reweigh(func(weight, left, count int) int {
				return weight - weight/learntLife + s.leftover*left/count
			})
		}
	}
}
