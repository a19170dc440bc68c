package packlab

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"time"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/layers"
	"github.com/packlab/packlab/internal/tilings"
	"github.com/packlab/packlab/internal/work"
	"github.com/packlab/packlab/puzzle"
)

// CountOptions say what to count, and within what budget. The zero value counts
// all tilings on all cores.
type CountOptions struct {
	// Options are as for Solve. The strategies dlx and sat count by listing, which
	// is a check on the default and far slower.
	Options

	// UpToSymmetry counts as one the tilings that a rotation or reflection of the
	// open cells maps to each other. Where pieces may not turn, a symmetry applies
	// only if it maps the pieces to the same pieces.
	UpToSymmetry bool

	// Progress, if not nil, is called now and then with an estimate, from 0 to 1,
	// of how much of the search is done. It may fall as well as rise.
	Progress func(fraction float64)
}

// A CountResult is the outcome of Count.
type CountResult struct {
	Count   *big.Int // nil if a budget ran out: never a part of the count
	Stop    error    // that budget, to be matched as puzzle.Result's Stop is
	Elapsed time.Duration
}

// Count returns the exact number of tilings of p. Tilings that differ only by
// swapping equal pieces are one. An error means a bad puzzle or bad options.
func Count(ctx context.Context, p *puzzle.Puzzle, options CountOptions) (CountResult, error) {
	start := time.Now()
	list, err := options.lister()
	if err != nil {
		return CountResult{}, err
	}
	ctx, cancel, budget, err := options.begin(ctx, p)
	if err != nil {
		return CountResult{}, err
	}
	defer cancel()

	engine := layers.Options{Threads: budget.Threads, Memory: work.Budget(budget.Memory), Progress: options.Progress}
	count := new(big.Int)
	if _, refuted := screen(p); refuted {
		return CountResult{Count: count, Elapsed: time.Since(start)}, nil
	}
	limited := limitWork(ctx, budget.MaxWork)
	if _, own := list.(skylineLister); own {
		count, err = countOrRefute(ctx, limited, p, options.Options, engine)
	} else {
		one := big.NewInt(1)
		err = list.list(limited, p, budget, func([]puzzle.Rect) bool { count.Add(count, one); return true })
	}
	if err == nil && options.UpToSymmetry {
		engine.Progress = nil
		count, err = tilings.Classes(limited, grid.From(p.Board), p.Shapes(), count, engine)
	}
	switch {
	case err == nil:
		return CountResult{Count: count, Elapsed: time.Since(start)}, nil
	case ctx.Err() != nil || errors.Is(err, puzzle.ErrWork) || errors.Is(err, puzzle.ErrMemory):
		return CountResult{Stop: err, Elapsed: time.Since(start)}, nil
	}
	return CountResult{}, err
}

// countOrRefute counts under the context limited. A count that is not over
// quickly first gives auto a chance, whose proofs that there is no tiling are
// often far shorter than a search.
func countOrRefute(ctx, limited context.Context, p *puzzle.Puzzle, options Options, engine layers.Options) (*big.Int, error) {
	const quickCount, briefProof = 1 << 16, 1 << 20 // units of work
	board, shapes := grid.From(p.Board), p.Shapes()
	if options.MaxWork == 0 {
		count, err := tilings.Count(limitWork(ctx, quickCount), board, shapes, engine)
		if err == nil {
			return count, nil
		}
	}
	result, err := probe(ctx, p, options, min(briefProof, cmp.Or(options.MaxWork, briefProof)))
	if err != nil || result.Status == puzzle.Infeasible {
		return new(big.Int), err
	}
	return tilings.Count(limited, board, shapes, engine)
}
