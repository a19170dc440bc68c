package auto

import (
	"cmp"
	"context"
	"runtime"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/exact/dlx"
	"github.com/packlab/packlab/internal/portfolio"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// SolveCover implements cover.Solver. Most of the time goes to plain Dancing
// Links, which is best at proofs. Restarts get a fifth, against a heavy tail.
func (Solver) SolveCover(ctx context.Context, p *cover.Problem, options puzzle.Options) (cover.Result, error) {
	ctx, pool := work.NewPool(ctx, options.MaxWork)
	options.MaxWork, options.Memory = 0, max(work.Budget(options.Memory)/2, 1)
	member := func(s dlx.Solver, share, lead int64) portfolio.Member[cover.Result] {
		return portfolio.Member[cover.Result]{Share: share, Lead: lead, Run: func(ctx context.Context) cover.Result {
			result, _ := s.SolveCover(ctx, p, options) // it fails only by a budget, which is a result
			return result
		}}
	}
	members := []portfolio.Member[cover.Result]{member(dlx.Solver{}, 4, 1000*work.Unit), member(dlx.NewSolver(), 1, 0)}
	var first cover.Result
	portfolio.Race(ctx, members, cmp.Or(options.Threads, runtime.GOMAXPROCS(0)), func(_ int, result cover.Result) bool {
		first = result
		return true
	})
	if stop := pool.Err(); stop != nil {
		first = cover.Searched(nil, false, stop, first.Stats)
	}
	first.Stats["work"] = pool.Work()
	return first, nil
}

// ListCovers implements cover.Lister.
func (Solver) ListCovers(ctx context.Context, p *cover.Problem, options puzzle.Options, visit func([]int) bool) (puzzle.Stats, error) {
	return dlx.NewSolver().ListCovers(ctx, p, options, visit)
}
