package branch

import (
	"context"
	"fmt"
	"slices"

	"github.com/packlab/packlab/exact/bitboard"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
	"github.com/packlab/packlab/puzzle/work"
)

// Solver is the branch strategy.
type Solver struct {
	Tolerance float32 // the imbalance at which a fit is good enough
	Sweeps    int     // the most for trying a case out
	Probes    int     // the most splits that are tried out at a node; with 0 it guesses at a single placement
	Periods   int     // the longest period that always gets classes; below 2 there are no classes
	Single    float32 // what a split on one placement is worth beside one on a class
	Restart   int     // the dead ends of the shortest run; 0 is one run to the end
	Endgame   int     // the pieces left from which a plain search is tried
	Certify   int     // the bytes in which the proof is written down; 0 if it is not
}

// New returns the strategy with its default settings, which suit a proof that there is no tiling.
func New() Solver { return Solver{Tolerance: 0.025, Sweeps: 20, Probes: 20, Periods: 3, Endgame: 12} }

// Finding returns the solver that is set up to find a tiling where there are few.
func Finding() Solver {
	return Solver{Tolerance: 0.04, Sweeps: 12, Probes: 12, Periods: 3, Endgame: 20, Single: 1.3, Restart: 8}
}

// Guessing returns the solver that tries no split out, for where there are many.
func Guessing() Solver { return Solver{Tolerance: 0.1, Endgame: 20} }

// Certifying returns the solver whose Search writes its proof down, in at most so many bytes.
func Certifying(bytes int) Solver {
	s := New()
	s.Endgame, s.Certify = 0, bytes // the plain search has no proof to give
	return s
}

// Settings implements setting.Configurable.
func (s *Solver) Settings() []setting.Setting {
	always := []setting.Setting{
		setting.Number("probes", &s.Probes, 0, 64, "the most splits that are tried out at a node"),
		setting.Number("tolerance", &s.Tolerance, 0.01, 0.3, "the imbalance at which a fit is good enough"),
		setting.Number("restart", &s.Restart, 0, 100, "the dead ends of the shortest run; 0 is one run to the end"),
		setting.Number("endgame_pieces", &s.Endgame, 0, 40, "the pieces left from which a plain search is tried"),
	}
	probing := []setting.Setting{
		setting.Number("sweeps", &s.Sweeps, 4, 60, "the most sweeps for trying a case out"),
		setting.Number("periods", &s.Periods, 1, 12, "the longest period that always gets classes; 1 makes none"),
	}
	withClasses := setting.When("periods!=1",
		setting.Number("single", &s.Single, 0, 4, "what a split on one placement is worth beside one on a class"))
	return append(always, setting.When("probes!=0", slices.Concat(probing, withClasses)...)...)
}

// Takes implements puzzle.Flexible.
func (Solver) Takes() puzzle.Rules { return puzzle.Rules{Upright: true} }

// Solve implements puzzle.Solver.
func (s Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	meter := work.NewMeter(ctx, options.MaxWork)
	search := s.Search(grid.From(p.Board), p.Shapes(), meter, options.Memory)
	outcome := search.Run(options.Seed)
	stats := puzzle.Stats{"work": meter.Work(), "nodes": search.Nodes, "runs": search.Runs, "sweeps": search.sweeps()}
	switch outcome {
	case bitboard.Found:
		return puzzle.Tiled(p, search.Tiling, stats)
	case bitboard.Exhausted:
		const reason = "a complete search, cut wherever not even fractions of the pieces could cover the rest, " +
			"found no tiling (nodes: %d)"
		return puzzle.Refuted(fmt.Sprintf(reason, search.Nodes), stats), nil
	}
	return puzzle.Stopped(meter.Err(), stats), nil
}
