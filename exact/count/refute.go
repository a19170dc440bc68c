package count

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A refuter interrupts a count now and then to run a solver, whose proof that
// there is no tiling can be far shorter than any search.
type refuter struct {
	ctx     context.Context
	puzzle  *puzzle.Puzzle
	solver  puzzle.Solver
	options puzzle.Options

	mu     sync.Mutex
	steps  int64 // of the count
	effort int64 // of the next turn; past lastEffort there is none
}

// The units of work in a refuter's turns, from milliseconds to about a second.
const firstEffort, effortGrowth, lastEffort = 1 << 12, 4, 1 << 20

var errRefuted = errors.New("there is no tiling")

func newRefuter(ctx context.Context, p *puzzle.Puzzle, solver puzzle.Solver, options puzzle.Options) *refuter {
	return &refuter{ctx: ctx, puzzle: p, solver: solver, options: options, effort: firstEffort}
}

// watch returns a context whose meters give the refuter its turns, and stop with errRefuted.
func (r *refuter) watch(ctx context.Context) context.Context {
	outer := work.HooksOf(ctx)
	pause := func(steps int64) error { return cmp.Or(r.pause(steps), outer.Call(steps)) }
	return work.WithHooks(ctx, work.Hooks{Join: outer.Join, Pause: pause})
}

// giveUp ends the turns, once it is known that there is a tiling.
func (r *refuter) giveUp() { r.effort = lastEffort + 1 }

// lastTry is for a count that has failed. One that was refused at once is not kept waiting.
func (r *refuter) lastTry(failure error) error {
	if failure == errOutOfReach {
		return r.try(firstEffort)
	}
	return r.try(lastEffort)
}

// pause is called by each goroutine of the count as it works.
func (r *refuter) pause(steps int64) error {
	if !r.mu.TryLock() {
		return nil
	}
	defer r.mu.Unlock()
	r.steps += steps
	if r.steps/work.Unit < r.effort {
		return nil
	}
	return r.try(r.effort)
}

func (r *refuter) try(effort int64) error {
	if r.effort > lastEffort {
		return nil
	}
	r.effort = effort * effortGrowth
	// The count has the other cores, and leaves an eighth of the memory.
	memory := max(work.Budget(r.options.Memory)/16, 1)
	options := puzzle.Options{Seed: r.options.Seed, Threads: 1, MaxWork: effort, Memory: memory}
	if r.options.MaxWork > 0 {
		options.MaxWork = min(effort, r.options.MaxWork)
	}
	result, err := reduce.Solve(work.WithHooks(r.ctx, work.Hooks{}), r.solver, r.puzzle, options)
	switch result.Status {
	case puzzle.Infeasible:
		return errRefuted
	case puzzle.Solved:
		r.giveUp()
	}
	return err
}
