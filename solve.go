// Package packlab tiles a board with holes exactly with given rectangles.
//
// It is the front door: [Solve], [All] and [Count] pick a strategy from
// [Strategies], keep it inside its budget and verify what it returns.
// [SolveCover], [AllCovers] and [CountCovers] do the same for any exact-cover
// problem. Package puzzle has the model.
package packlab

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/packlab/packlab/certify"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/certificate"
)

// ErrWrong is wrapped by the error of a solver whose answer fails verification.
var ErrWrong = reduce.ErrWrong

// Solve looks for a tiling of p. A Solved result has passed puzzle.Verify, an
// Infeasible one is proved, and an Unknown one says which budget ran out. An
// error means a bad puzzle, bad options or a broken solver. With Options.Certify,
// an Infeasible result has a Certificate that has passed certificate.Check, or
// says in Uncertified why it has none.
func Solve(ctx context.Context, p *puzzle.Puzzle, options Options) (puzzle.Result, error) {
	c, err := options.begin(ctx)
	defer c.end()
	if err := cmp.Or(err, p.Validate()); err != nil {
		return puzzle.Result{}, err
	}
	result, err := reduce.Solve(c.ctx, c.solver, p, c.budget)
	if err == nil && result.Status == puzzle.Solved {
		err = reduce.Wrong(puzzle.Verify(p, result.Solution))
	}
	if err == nil && result.Status == puzzle.Infeasible && options.Certify {
		err = c.certify(p, &result)
	}
	if err != nil {
		return puzzle.Result{}, err
	}
	result.Stop, result.Elapsed = stop(result.Stop), time.Since(c.start)
	return result, nil
}

// certify adds a certificate to an Infeasible result, or the reason why there is none.
// It fails only if it finds that the solver was wrong.
func (c call) certify(p *puzzle.Puzzle, result *puzzle.Result) error {
	if result.Certificate != nil && certificate.Check(c.ctx, p, result.Certificate) == nil {
		return nil
	}
	text, spent, err := certify.Prove(c.ctx, p, *result, reduce.Remaining(c.budget, result.Stats))
	if errors.Is(err, certify.ErrTiled) {
		return reduce.Wrong(err)
	}
	result.Certificate, result.Stats = text, result.Stats.Add(puzzle.Stats{"certify_work": spent})
	if err != nil {
		result.Uncertified = err.Error()
	}
	return nil
}
