package packlab

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/packlab/packlab/internal/portfolio"
	"github.com/packlab/packlab/internal/work"
	"github.com/packlab/packlab/puzzle"
)

const (
	// soloSteps is how long the first lane runs before other cores are woken.
	soloSteps = 1500 * work.Unit
	// explainWork is the least work that may go into finding a readable proof
	// for a puzzle that a search has refuted.
	explainWork = 5000
)

// auto races the methods that suit the puzzle. A lane is one goroutine whose
// time they share. Puzzles that outlast soloSteps get a lane on every core, each
// with its own seed.
type auto struct {
	methods chosen
}

// A race is one call of auto.Solve.
type race struct {
	puzzle  *puzzle.Puzzle
	options puzzle.Options
	steps   atomic.Int64 // of all lanes
	end     context.CancelCauseFunc

	mu     sync.Mutex
	result puzzle.Result
	err    error
	winner string
}

var errDecided = errors.New("another lane has decided")

// Solve implements puzzle.Solver.
func (a auto) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	if options.Threads == 0 {
		options.Threads = runtime.GOMAXPROCS(0)
	}
	methods := a.plan(p)
	r := &race{puzzle: p, options: options, result: puzzle.Result{Reason: "gave up: no method that is switched on suits the puzzle"}}
	raceCtx, end := context.WithCancelCause(ctx)
	defer end(nil)
	r.end = end

	// The first lane has half of the memory, and the others share the rest.
	var others sync.WaitGroup
	memory := work.Budget(options.Memory)
	helpers := min(int64(options.Threads-1), memory/2/laneBytes(p))
	if helpers > 0 {
		memory /= 2
	}
	r.lane(raceCtx, methods, options.Seed, memory, sync.OnceFunc(func() {
		for lane := range uint64(helpers) {
			seed := options.Seed + (lane+1)*0x9e3779b97f4a7c15
			others.Go(func() { r.lane(raceCtx, seeded(methods), seed, memory/helpers, func() {}) })
		}
	}))
	others.Wait()

	if r.err != nil {
		return puzzle.Result{}, r.err
	}
	if r.result.Status == puzzle.Unknown && raceCtx.Err() != nil {
		r.result = puzzle.Stopped(context.Cause(raceCtx), nil)
	}
	if r.result.Status == puzzle.Infeasible && r.winner != "refute" && !a.methods.off("refute") {
		r.explain(ctx)
	}
	r.result.Stats = r.stats()
	return r.result, nil
}

// laneBytes is the least memory that is worth a lane of its own: several times
// what its methods spend on their copies of the puzzle before they ask for more.
func laneBytes(p *puzzle.Puzzle) int64 {
	return 4<<20 + 2*int64(p.Board.Height()*p.Board.Width()) + 1000*int64(len(p.Pieces))
}

// lane runs methods in turn until the race ends or all have given up. It calls
// long after every turn once the race has outlasted soloSteps.
func (r *race) lane(ctx context.Context, methods []method, seed uint64, memory int64, long func()) {
	type outcome struct {
		puzzle.Result
		err error
	}
	parts := int64(0)
	for _, m := range methods {
		parts += m.memory
	}
	members, counted := make([]portfolio.Member[outcome], len(methods)), make([]int64, len(methods))
	for i, m := range methods {
		options := puzzle.Options{Seed: seed, Threads: 1, Memory: max(1, memory/max(parts, 1)*m.memory)}
		members[i] = portfolio.Member[outcome]{Share: m.share, Lead: m.lead * work.Unit, Run: func(ctx context.Context) outcome {
			result, err := m.solver.Solve(ctx, r.puzzle, options)
			return outcome{result, err}
		}}
	}
	spent := func(member int, steps int64) error {
		counted[member] += steps
		total := r.steps.Add(steps)
		if limit := r.options.MaxWork; limit > 0 && total/work.Unit >= limit {
			r.end(fmt.Errorf("%w: %d units", puzzle.ErrWork, limit))
		}
		if total >= soloSteps {
			long()
		}
		return ctx.Err()
	}
	for i, finished := range portfolio.Race(ctx, members, spent) {
		// The meter reports in strides, so a method's last steps are still to count.
		if spent(i, finished.Stats["work"]*work.Unit-counted[i]) != nil {
			return
		}
		r.report(methods[i].name, finished.Result, finished.err)
	}
}

// report records how a method ended, and ends the race if that settles it.
func (r *race) report(name string, result puzzle.Result, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.winner != "":
	case err != nil || result.Status != puzzle.Unknown:
		r.winner, r.result, r.err = name, result, err
		r.end(errDecided)
	case result.Stop != nil: // memory, as the other budgets end the race
		r.result = puzzle.Stopped(fmt.Errorf("%w, as the part of the budget that %s gets", result.Stop, name), nil)
	}
}

// explain replaces "a search found nothing" with a hole or a colouring, if one
// can be had for about as much work again.
func (r *race) explain(ctx context.Context) {
	done := r.steps.Load() / work.Unit
	budget := puzzle.Options{MaxWork: max(done/2, explainWork), Memory: r.options.Memory}
	if limit := r.options.MaxWork; limit > 0 {
		budget.MaxWork = max(1, min(budget.MaxWork, limit-done))
	}
	proof, err := refuter.Solve(ctx, r.puzzle, budget)
	r.steps.Add(proof.Stats["work"] * work.Unit)
	if err == nil && proof.Status == puzzle.Infeasible {
		r.result.Reason, r.result.Witness = proof.Reason, proof.Witness
	}
}

// stats are the winner's counters, with the work of all and a flag that names it.
func (r *race) stats() puzzle.Stats {
	stats := r.result.Stats
	if r.winner == "" {
		stats = puzzle.Stats{}
	} else {
		stats["by_"+r.winner] = 1
	}
	stats["work"] = (r.steps.Load() + work.Unit - 1) / work.Unit
	if r.options.MaxWork > 0 {
		stats["work"] = min(stats["work"], r.options.MaxWork)
	}
	return stats
}
