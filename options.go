package packlab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// Options choose a strategy and its budget. The zero value runs auto on all
// cores until it decides or the context ends.
type Options struct {
	// Strategy is a name from Strategies, optionally with settings, as in
	// "restart:order=none,branch=first". The default is "auto".
	Strategy string
	// Solver, if not nil, is run in place of Strategy. To list, to count or to take
	// exact covers, it must also implement the interface for that.
	Solver puzzle.Solver

	Timeout time.Duration // includes encoding; 0 is none
	Seed    uint64        // the source of all random choices
	Threads int           // 0 is all cores
	MaxWork int64         // the limit on the strategy's "work" counter; 0 is none
	Memory  int64         // the strategy's budget in bytes; 0 is 2 GiB

	// Certify has Solve look for a certificate of an Infeasible result, and Minimize for
	// one of its bound, within the same budget. Nothing else takes notice of it.
	Certify bool
}

// A call is one use of the front door, with its clock running.
type call struct {
	ctx    context.Context
	end    context.CancelFunc
	start  time.Time
	solver puzzle.Solver
	budget puzzle.Options
}

// begin checks the options and starts the clock. The caller must end the call.
func (o Options) begin(ctx context.Context) (c call, err error) {
	c = call{ctx: ctx, end: func() {}, solver: o.Solver}
	if c.solver == nil {
		if c.solver, err = NewSolver(cmp.Or(o.Strategy, "auto")); err != nil {
			return c, err
		}
	}
	if o.Timeout < 0 || o.Threads < 0 || o.MaxWork < 0 || o.Memory < 0 {
		return c, errors.New("timeout, threads, work and memory cannot be negative")
	}
	threads := cmp.Or(o.Threads, runtime.GOMAXPROCS(0))
	c.budget = puzzle.Options{Seed: o.Seed, Threads: threads, MaxWork: o.MaxWork, Memory: o.Memory}
	c.start = time.Now() // reading the settings is no part of a search
	if o.Timeout > 0 {
		c.ctx, c.end = context.WithTimeoutCause(ctx, o.Timeout, timeoutError(o.Timeout))
	}
	return c, nil
}

// solverAs returns the call's solver as a T, or says which strategies can do the task.
func solverAs[T any](c call, task string) (T, error) {
	solver, ok := c.solver.(T)
	if !ok {
		return solver, fmt.Errorf("this strategy cannot %s; those that can are %s", task, namesOf[T]())
	}
	return solver, nil
}

// A timeoutError is context.DeadlineExceeded with the limit in its message.
type timeoutError time.Duration

func (e timeoutError) Error() string { return "timeout after " + time.Duration(e).String() }
func (e timeoutError) Unwrap() error { return context.DeadlineExceeded }

// A stopError is a budget that ran out. Unlike other errors, it is text in JSON.
type stopError struct{ error }

func (e stopError) Unwrap() error                { return e.error }
func (e stopError) MarshalText() ([]byte, error) { return []byte(e.Error()), nil }

// stop returns the budget that ran out, if one did, as the caller is to see it.
func (c call) stop(cause error) error {
	if cause == nil {
		return nil
	}
	return stopError{work.Restate(cause, c.budget.Memory)}
}

// finish completes a result for the caller.
func (c call) finish(result *puzzle.Result) {
	if errors.Is(result.Stop, work.ErrMemory) {
		result.Reason = c.stop(result.Stop).Error()
	}
	result.Stop, result.Elapsed = c.stop(result.Stop), time.Since(c.start)
}
