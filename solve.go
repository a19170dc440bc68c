// Package packlab tiles a board with holes exactly with given rectangles.
//
// [Solve] is the front door: it picks a strategy from [Strategies], keeps it
// inside its budget and verifies what it returns. Package puzzle has the model.
package packlab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/packlab/packlab/puzzle"
)

// Options choose a strategy and its budget. The zero value runs auto on all
// cores until it decides or the context ends.
type Options struct {
	// Strategy is a name from Strategies, optionally with settings, as in
	// "restart:order=none,branch=first". The default is "auto".
	Strategy string
	// Solver, if not nil, is run in place of Strategy.
	Solver puzzle.Solver

	Timeout time.Duration // includes encoding; 0 is none
	Seed    uint64        // the source of all random choices
	Threads int           // 0 is all cores
	MaxWork int64         // the limit on the strategy's "work" counter; 0 is none
	Memory  int64         // the strategy's budget in bytes; 0 is 2 GiB
}

// ErrWrong is wrapped by the error of a solver whose tiling fails puzzle.Verify.
var ErrWrong = errors.New("wrong answer")

// Solve looks for a tiling of p. A Solved result has passed puzzle.Verify, an
// Infeasible one is proved, and an Unknown one says which budget ran out. An
// error means a bad puzzle, bad options or a broken solver.
func Solve(ctx context.Context, p *puzzle.Puzzle, options Options) (puzzle.Result, error) {
	start := time.Now()
	solver, err := options.solver()
	if err != nil {
		return puzzle.Result{}, err
	}
	ctx, cancel, budget, err := options.begin(ctx, p)
	if err != nil {
		return puzzle.Result{}, err
	}
	defer cancel()

	result, refuted := screen(p)
	if !refuted {
		if result, err = solver.Solve(ctx, p, budget); err != nil {
			return puzzle.Result{}, err
		}
	}
	if result.Status == puzzle.Solved {
		if err := puzzle.Verify(p, result.Solution); err != nil {
			return puzzle.Result{}, fmt.Errorf("%w: %w", ErrWrong, err)
		}
	}
	result.Elapsed = time.Since(start)
	return result, nil
}

func (o Options) solver() (puzzle.Solver, error) {
	if o.Solver != nil {
		return o.Solver, nil
	}
	return NewSolver(cmp.Or(o.Strategy, "auto"))
}

// begin checks the puzzle and the budget, and starts the clock.
func (o Options) begin(ctx context.Context, p *puzzle.Puzzle) (context.Context, context.CancelFunc, puzzle.Options, error) {
	budget := puzzle.Options{Seed: o.Seed, Threads: cmp.Or(o.Threads, runtime.GOMAXPROCS(0)), MaxWork: o.MaxWork, Memory: o.Memory}
	if o.Timeout < 0 || o.Threads < 0 || o.MaxWork < 0 || o.Memory < 0 {
		return nil, nil, budget, errors.New("timeout, threads, work and memory cannot be negative")
	}
	if err := p.Validate(); err != nil {
		return nil, nil, budget, err
	}
	if o.Timeout == 0 {
		return ctx, func() {}, budget, nil
	}
	ctx, cancel := context.WithTimeoutCause(ctx, o.Timeout, timeoutError(o.Timeout))
	return ctx, cancel, budget, nil
}

// A timeoutError is context.DeadlineExceeded with the limit in its message.
type timeoutError time.Duration

func (e timeoutError) Error() string { return "timeout after " + time.Duration(e).String() }
func (e timeoutError) Unwrap() error { return context.DeadlineExceeded }
