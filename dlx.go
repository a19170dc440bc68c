package packlab

import (
	"context"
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
	start := time.Now()
	// An entry takes three times as many bytes in the matrix as in the problem.
	budget := work.Budget(options.Memory)
	forProblem := max(budget/4, 1)
	encoded, err := encode.ToCover(ctx, p, encode.CoverOptions{Distinct: s.distinct, Memory: forProblem})
	encoding := time.Since(start)
	var result puzzle.Result
	if err != nil {
		result, err = puzzle.Stopped(err, puzzle.Stats{"work": 0}), nil
	} else {
		result, err = tileByDLX(ctx, p, encoded, dlx.Options{
			Branch: s.branch, Restarts: s.restarts, Seed: options.Seed, MaxWork: options.MaxWork, Memory: max(budget-forProblem, 1),
		})
	}
	result.Encoding = encoding
	return result, err
}

func tileByDLX(ctx context.Context, p *puzzle.Puzzle, encoded *encode.Cover, options dlx.Options) (puzzle.Result, error) {
	outcome, err := dlx.New(encoded.Problem, options).Find(ctx)
	stats := puzzle.Stats{
		"work": outcome.Work, "nodes": outcome.Nodes, "restarts": outcome.Restarts,
		"items": int64(encoded.Problem.Items()), "options": int64(encoded.Problem.Options()),
	}
	switch {
	case err != nil:
		return puzzle.Stopped(err, stats), nil
	case !outcome.Found:
		return puzzle.Result{Status: puzzle.Infeasible, Reason: "an exhaustive search found no tiling", Stats: stats}, nil
	}
	return puzzle.Tiled(p, encoded.Tiling(outcome.Solution), stats)
}
