package packlab

import (
	"context"
	"errors"
	"time"

	"github.com/packlab/packlab/encode"
	"github.com/packlab/packlab/exact/dlx"
	"github.com/packlab/packlab/internal/work"
	"github.com/packlab/packlab/puzzle"
)

// A dlxSolver joins the exact-cover encoding to the engine, which knows nothing
// of rectangles.
type dlxSolver struct {
	branch             dlx.Rule
	restarts, distinct bool
}

func newDLXSolver(settings chosen) puzzle.Solver {
	s := dlxSolver{restarts: settings["restarts"] == "luby", distinct: settings["pieces"] == "distinct"}
	if settings["branch"] == "first" {
		s.branch = dlx.First
	}
	return s
}

func (s dlxSolver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	start, stats := time.Now(), puzzle.Stats{"work": 0}
	encoded, engine, err := s.load(ctx, p, options)
	encoding := time.Since(start)
	var outcome dlx.Result
	if err == nil {
		outcome, err = engine.Find(ctx)
		stats = puzzle.Stats{
			"work": outcome.Work, "nodes": outcome.Nodes, "restarts": outcome.Restarts,
			"items": int64(encoded.Problem.Items()), "options": int64(encoded.Problem.Options()),
		}
	}
	result := puzzle.Result{Status: puzzle.Infeasible, Reason: "an exhaustive search found no tiling", Stats: stats}
	if err != nil {
		result, err = puzzle.Stopped(err, stats), nil
	} else if outcome.Found {
		result, err = puzzle.Tiled(p, encoded.Tiling(outcome.Solution), stats)
	}
	result.Encoding = encoding
	return result, err
}

// load encodes p for the engine. Every error is a budget's.
func (s dlxSolver) load(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (*encode.Cover, *dlx.Engine, error) {
	// An entry takes three times as many bytes in the matrix as in the problem.
	quarter := max(work.Budget(options.Memory)/4, 1)
	encoded, err := encode.ToCover(ctx, p, encode.CoverOptions{Distinct: s.distinct, Memory: quarter})
	if err != nil {
		return nil, nil, err
	}
	return encoded, dlx.New(encoded.Problem, dlx.Options{
		Branch: s.branch, Restarts: s.restarts, Seed: options.Seed, MaxWork: options.MaxWork, Memory: 3 * quarter,
	}), nil
}

// list passes each tiling to visit until that returns false.
func (s dlxSolver) list(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options, visit func([]puzzle.Rect) bool) error {
	if s.distinct {
		return errors.New("dlx:pieces=distinct cannot list or count, as it finds a tiling once for each way of swapping equal pieces")
	}
	encoded, engine, err := s.load(ctx, p, options)
	if err != nil {
		return err
	}
	for solution, err := range engine.Solutions(ctx) {
		if err != nil || !visit(encoded.Tiling(solution)) {
			return err
		}
	}
	return nil
}
