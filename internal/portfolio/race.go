package portfolio

import (
	"context"
	"errors"
	"iter"
	"sync"

	"github.com/packlab/packlab/puzzle/work"
)

const (
	// soloSteps is how long one core runs before the others are woken.
	soloSteps = 1500 * work.Unit
	// sharedTurn is the least that a turn lasts then, as a search that moves to
	// another core leaves its cache behind.
	sharedTurn = 2000 * work.Unit
	// fadeSteps is how long a member that fades takes to lose half of its share.
	fadeSteps = 200_000 * work.Unit
)

// A Member is one search. Its meters must come from the context that Run is
// given, and be spent on the goroutine that calls Run.
type Member[R any] struct {
	Run   func(context.Context) R
	Share int64 // its part of the steps, relative to the others'; at least 1
	Lead  int64 // the steps that it gets on top of its share, at the start
	Extra bool  // it waits until the other cores are woken
	Fades bool  // its share falls to a quarter as it runs. That suits a search that soon has little to add

	// Reshare, unless it is nil, gives the share anew before every turn. It may look at how far
	// the searches have come only in a race on one core.
	Reshare func() int64
}

// A runner is a member's coroutine.
type runner[R any] struct {
	Member[R]
	resume        func() (steps int64, paused bool)
	stop          func()
	result        R
	steps         int64
	running, done bool
}

// A race deals out the turns. Its mutex is held at all times but during a turn.
type race[R any] struct {
	sync.Mutex
	ctx      context.Context
	runners  []runner[R]
	finished func(member int, result R) (over bool)

	asleep  int // cores
	woken   sync.WaitGroup
	sharing bool
	steps   int64
	over    bool
}

// Race runs members on so many cores, and tells finished the result of each as it
// ends, until that returns true. The members that are left are then stopped, and
// their results dropped. A member costs nothing until its first turn, and its
// meters still answer to any pool or portfolio that ctx is part of.
func Race[R any](ctx context.Context, members []Member[R], cores int, finished func(member int, result R) (over bool)) {
	r := &race[R]{ctx: ctx, runners: make([]runner[R], len(members)), asleep: min(cores, len(members)) - 1}
	for i, member := range members {
		r.runners[i].Member = member
	}
	cancel := func() {}
	if r.asleep > 0 { // to cut short the turns on other cores
		r.ctx, cancel = context.WithCancel(ctx)
	}
	r.finished = func(member int, result R) bool {
		over := finished(member, result)
		if over {
			cancel()
		}
		return over
	}
	r.deal()
	r.woken.Wait()
	cancel()
	for _, runner := range r.runners {
		if runner.stop != nil {
			runner.stop()
		}
	}
}

// deal gives one core's turns to whoever is furthest behind, until no one wants it.
func (r *race[R]) deal() {
	r.Lock()
	defer r.Unlock()
	for !r.over {
		next := r.furthestBehind()
		if r.asleep > 0 && (next < 0 || r.steps >= soloSteps) {
			r.wake()
			continue
		}
		if next < 0 {
			return
		}
		runner, least := &r.runners[next], int64(0)
		if r.sharing {
			least = sharedTurn
		}
		runner.running = true
		r.Unlock()
		steps, done := runner.turn(r.ctx, least)
		r.Lock()
		runner.running, runner.done = false, done
		runner.steps += steps
		r.steps += steps
		if done && !r.over {
			r.over = r.finished(next, runner.result)
		}
	}
}

func (r *race[R]) furthestBehind() int {
	next, least := -1, int64(0)
	for i := range r.runners {
		runner := &r.runners[i]
		if runner.Reshare != nil {
			runner.Share = runner.Reshare()
		}
		due := (runner.charged() - runner.Lead) / runner.Share
		if !runner.running && !runner.done && (r.sharing || !runner.Extra) && (next < 0 || due < least) {
			next, least = i, due
		}
	}
	return next
}

func (r *race[R]) wake() {
	for r.sharing = true; r.asleep > 0; r.asleep-- {
		r.woken.Go(r.deal)
	}
}

// charged returns the steps that count against the member's share.
func (r *runner[R]) charged() int64 {
	if !r.Fades {
		return r.steps
	}
	return r.steps + r.steps/1024*min(3*1024, r.steps/(fadeSteps/1024))
}

var errCalledOff = errors.New("the portfolio has ended")

// turn runs the member up to its next pause, and on until it has spent so many steps.
func (r *runner[R]) turn(ctx context.Context, least int64) (spent int64, done bool) {
	if r.resume == nil {
		outer := work.HooksOf(ctx)
		r.resume, r.stop = iter.Pull(func(endTurn func(int64) bool) {
			r.result = r.Run(work.WithHooks(ctx, work.Hooks{Join: outer.Join, Pause: func(steps int64) error {
				if !endTurn(steps) {
					return errCalledOff
				}
				return outer.Call(steps)
			}}))
		})
	}
	for {
		steps, paused := r.resume()
		spent += steps
		if !paused || spent >= least {
			return spent, !paused
		}
	}
}
