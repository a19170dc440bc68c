// Package packlab packs rectangles, exactly or with waste, and solves exact covers.
//
// It is the front door: [Solve], [Minimize], [All], [Count] and [Sample] pick a strategy
// from [Strategies], keep it inside its budget and verify what it returns.
// [SolveCover], [AllCovers] and [CountCovers] do the same for any exact-cover
// problem. Package puzzle has the model.
package packlab

import (
	"cmp"
	"context"

	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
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
	c.finish(&result)
	return result, nil
}
