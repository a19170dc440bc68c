package packlab

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"sync"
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

	count, err := countTilings(ctx, p, list, budget, options)
	switch {
	case err == nil:
		return CountResult{Count: count, Elapsed: time.Since(start)}, nil
	case ctx.Err() != nil || errors.Is(err, puzzle.ErrWork) || errors.Is(err, puzzle.ErrMemory):
		return CountResult{Stop: err, Elapsed: time.Since(start)}, nil
	}
	return CountResult{}, err
}

func countTilings(ctx context.Context, p *puzzle.Puzzle, list lister, budget puzzle.Options, options CountOptions) (count *big.Int, err error) {
	count = new(big.Int)
	if _, refuted := screen(p); refuted {
		return count, nil
	}
	// Symmetric tilings are few, so their part of the progress is small.
	part := 1.0
	if options.UpToSymmetry {
		part = 0.75
	}
	engine := func(from, to float64) layers.Options {
		return layers.Options{Threads: budget.Threads, Memory: work.Budget(budget.Memory), Progress: func(fraction float64) {
			if options.Progress != nil {
				options.Progress(from + fraction*(to-from))
			}
		}}
	}
	board, shapes := grid.From(p.Board), p.Shapes()
	r := prover{ctx: ctx, puzzle: p, options: options.Options, effort: firstEffort}
	_, own := list.(guidedLister)
	if !own {
		r.retire()
	}
	limited := limitWork(ctx, budget.MaxWork, r.turn)
	if own {
		count, err = tilings.Count(limited, board, shapes, engine(0, part))
		if errors.Is(err, puzzle.ErrMemory) {
			err = cmp.Or(r.try(lastEffort), err)
		}
		if err == errRefuted {
			return new(big.Int), nil
		}
	} else {
		one := big.NewInt(1)
		err = list.list(limited, p, budget, func([]puzzle.Rect) bool { count.Add(count, one); return true })
	}
	if err == nil && options.UpToSymmetry {
		r.retire()
		return tilings.Classes(limited, board, shapes, count, engine(part, 1))
	}
	return count, err
}

// A prover interrupts a count now and then to run Solve, whose proofs that
// there is no tiling can be far shorter than any search.
type prover struct {
	ctx     context.Context
	puzzle  *puzzle.Puzzle
	options Options

	mu     sync.Mutex
	effort int64 // of the next turn
}

// The units of work in a prover's turns, from milliseconds to about a second.
const firstEffort, effortGrowth, lastEffort = 1 << 12, 4, 1 << 20

var errRefuted = errors.New("there is no tiling")

// turn is called by each goroutine of a count that has spent so much work.
func (r *prover) turn(spent int64) error {
	if !r.mu.TryLock() {
		return nil
	}
	defer r.mu.Unlock()
	if spent < r.effort {
		return nil
	}
	return r.try(r.effort)
}

func (r *prover) try(effort int64) error {
	if r.effort > lastEffort {
		return nil
	}
	// The count has the other cores, and leaves an eighth of the memory.
	options := r.options
	options.Threads, options.Memory = 1, max(work.Budget(options.Memory)/16, 1)
	options.Timeout, options.MaxWork = 0, min(effort, cmp.Or(options.MaxWork, effort))
	r.effort = effort * effortGrowth
	result, err := Solve(r.ctx, r.puzzle, options)
	switch result.Status {
	case puzzle.Infeasible:
		return errRefuted
	case puzzle.Solved:
		r.retire()
	}
	return err
}

func (r *prover) retire() { r.effort = lastEffort + 1 }
