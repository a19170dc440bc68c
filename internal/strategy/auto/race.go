package auto

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"github.com/packlab/packlab/internal/engine/portfolio"
	"github.com/packlab/packlab/internal/primitive/hash"
	"github.com/packlab/packlab/internal/primitive/pause"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// soloSteps is how long the first thread runs before other cores are woken.
const soloSteps = 1500 * work.Unit

// An outcome is how a method ended.
type outcome struct {
	puzzle.Result
	err error
}

// A standing is what the threads of one race have found so far.
type standing struct {
	end context.CancelCauseFunc

	mu     sync.Mutex
	winner string
	outcome
}

var errDecided = errors.New("another thread has decided")

// race runs the methods until one decides p. Each thread is a portfolio of its
// own. The first has all methods; the others start late, with the seeded ones.
func race(ctx context.Context, p *puzzle.Puzzle, methods []method, options puzzle.Options) (winner string, _ puzzle.Result, _ error) {
	s := standing{outcome: outcome{Result: puzzle.Result{Reason: "gave up: no method that is switched on suits the puzzle"}}}
	ctx, s.end = context.WithCancelCause(ctx)
	defer s.end(nil)

	// The first thread has half of the memory, and the others share the rest.
	memory := work.Budget(options.Memory)
	helpers := min(int64(cmp.Or(options.Threads, runtime.GOMAXPROCS(0))-1), memory/2/threadBytes(p))
	first := ctx
	var others sync.WaitGroup
	if helpers > 0 {
		memory /= 2
		first = after(ctx, soloSteps, func() {
			seeded := slices.DeleteFunc(slices.Clone(methods), func(m method) bool { return !m.seeded })
			for i := range uint64(helpers) {
				others.Go(func() { s.run(ctx, p, seeded, options.Seed+hash.Mix(i), memory/helpers) })
			}
		})
	}
	s.run(first, p, methods, options.Seed, memory)
	others.Wait()
	return s.winner, s.Result, s.err
}

// after returns a context whose meters call f once they have spent so many steps.
func after(ctx context.Context, steps int64, f func()) context.Context {
	outer := pause.From(ctx)
	return pause.With(ctx, pause.Hooks{Join: outer.Join, Pause: func(spent int64) error {
		if 0 < steps && steps <= spent {
			f()
		}
		steps -= spent
		return outer.Call(spent)
	}})
}

// threadBytes is the least memory that is worth a thread: several times what its
// methods spend on their copies of the puzzle before they ask for more.
func threadBytes(p *puzzle.Puzzle) int64 {
	return 4<<20 + 2*int64(p.Board.Height()*p.Board.Width()) + 1000*int64(len(p.Pieces))
}

// run lets methods take turns until the race ends or all have given up.
func (s *standing) run(ctx context.Context, p *puzzle.Puzzle, methods []method, seed uint64, memory int64) {
	parts := int64(0)
	for _, m := range methods {
		parts += m.memory
	}
	members := make([]portfolio.Member[outcome], len(methods))
	for i, m := range methods {
		options := puzzle.Options{Seed: seed, Threads: 1, Memory: max(1, memory/max(parts, 1)*m.memory)}
		members[i] = portfolio.Member[outcome]{Share: m.share, Lead: m.lead * work.Unit, Run: func(ctx context.Context) outcome {
			result, err := m.solver.Solve(ctx, p, options)
			return outcome{result, err}
		}}
	}
	for i, finished := range portfolio.Race(ctx, members) {
		s.report(methods[i].name, finished)
		if ctx.Err() != nil {
			return
		}
	}
}

// report records how a method ended, and ends the race if that settles it.
func (s *standing) report(name string, o outcome) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.winner != "":
	case o.err != nil || o.Status != puzzle.Unknown:
		s.winner, s.outcome = name, o
		s.end(errDecided)
	case errors.Is(o.Stop, work.ErrMemory):
		if s.Stop == nil {
			s.Result = puzzle.Stopped(fmt.Errorf("%w, as the part of the budget that %s gets", o.Stop, name), nil)
		}
	case o.Stop != nil:
		s.Result = puzzle.Stopped(o.Stop, nil)
		s.end(o.Stop)
	}
}
