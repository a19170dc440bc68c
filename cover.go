package packlab

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math/big"
	"time"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/internal/memo"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
)

// SolveCover is Solve for an exact-cover problem. The solver must be a
// cover.Solver, and a Solved result has passed the problem's Verify.
func SolveCover(ctx context.Context, p *cover.Problem, options Options) (cover.Result, error) {
	c, err := options.begin(ctx)
	defer c.end()
	if err != nil {
		return cover.Result{}, err
	}
	solver, err := solverAs[cover.Solver](c, "take exact-cover problems")
	if err != nil {
		return cover.Result{}, err
	}
	result, err := solver.SolveCover(c.ctx, p, c.budget)
	if err == nil && result.Status == puzzle.Solved {
		err = reduce.Wrong(p.Verify(result.Solution))
	}
	if err != nil {
		return cover.Result{}, err
	}
	result.Stop, result.Elapsed = c.stop(result.Stop), time.Since(c.start)
	return result, nil
}

// AllCovers is All for an exact-cover problem. It yields each solution as its
// option numbers. The solver must be a cover.Lister.
func AllCovers(ctx context.Context, p *cover.Problem, options Options) iter.Seq2[[]int, error] {
	return listing(ctx, options, func(c call, visit func([]int) bool) (puzzle.Stats, error) {
		return c.listCovers(p, visit)
	})
}

// CountCovers is Count for an exact-cover problem, which cannot be counted up to symmetry.
func CountCovers(ctx context.Context, p *cover.Problem, options CountOptions) (CountResult, error) {
	return counting(ctx, options, func(c call) (*big.Int, puzzle.Stats, error) {
		if options.UpToSymmetry {
			return nil, nil, errors.New("only tilings can be counted up to symmetry")
		}
		if counter, ok := counterFor[cover.Counter](c, options); ok {
			return counter.CountCovers(c.ctx, p, c.counting(options.Progress))
		}
		hash := func(option int) uint64 { return memo.Mix(uint64(option)) }
		return countByListing(options.Limit, func(visit func([]int) bool) (puzzle.Stats, error) {
			return c.listCovers(p, func(solution []int) bool {
				return !inShard(options, solution, hash) || visit(solution)
			})
		})
	})
}

// listCovers visits the solutions that the call's solver lists, once they are verified.
func (c call) listCovers(p *cover.Problem, visit func([]int) bool) (puzzle.Stats, error) {
	lister, err := solverAs[cover.Lister](c, "list or count exact covers")
	if err != nil {
		return nil, err
	}
	var fault error
	stats, err := lister.ListCovers(c.ctx, p, c.budget, c.verifyingCovers(p, &fault, visit))
	return stats, cmp.Or(fault, err)
}

// verifyingCovers returns a visitor that passes on true solutions of p, and stops with the first fault.
func (c call) verifyingCovers(p *cover.Problem, fault *error, visit func([]int) bool) func([]int) bool {
	return func(solution []int) bool {
		*fault = cmp.Or(context.Cause(c.ctx), reduce.Wrong(p.Verify(solution)))
		return *fault == nil && visit(solution)
	}
}
