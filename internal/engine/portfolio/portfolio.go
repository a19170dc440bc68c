// Package portfolio shares one goroutine's time among searches that know nothing
// of each other (Gomes and Selman, "Algorithm portfolios", 2001). Each runs as a
// coroutine and is paused through its work meter, so turns are dealt by steps,
// never by the clock, and a run is repeatable.
package portfolio

import (
	"context"
	"errors"
	"iter"

	"github.com/packlab/packlab/internal/primitive/pause"
)

// A Member is one search. Its meters must come from the context that Run is
// given, and be spent on the goroutine that calls Run.
type Member[R any] struct {
	Run   func(context.Context) R
	Share int64 // its part of the steps, relative to the others'; at least 1
	Lead  int64 // the steps that it gets on top of its share, at the start
}

var errCalledOff = errors.New("the portfolio has ended")

// A runner is a member's coroutine.
type runner[R any] struct {
	resume   func() (steps int64, paused bool)
	steps    int64
	result   R
	finished bool
}

// Race yields the index and result of each member as it finishes. A member costs
// nothing until its first turn. Those that have not finished when the caller
// leaves the loop are stopped, and their results dropped. The members' meters
// still answer to any pool or portfolio that ctx is part of.
func Race[R any](ctx context.Context, members []Member[R]) iter.Seq2[int, R] {
	return func(yield func(int, R) bool) {
		runners := make([]runner[R], len(members))
		for {
			// The turn goes to whoever is furthest behind.
			next, least := -1, int64(0)
			for i, member := range members {
				due := (runners[i].steps - member.Lead) / member.Share
				if !runners[i].finished && (next < 0 || due < least) {
					next, least = i, due
				}
			}
			if next < 0 {
				return
			}
			r := &runners[next]
			if r.resume == nil {
				defer r.start(ctx, members[next].Run)()
			}
			steps, paused := r.resume()
			r.steps, r.finished = r.steps+steps, !paused
			if r.finished && !yield(next, r.result) {
				return
			}
		}
	}
}

func (r *runner[R]) start(ctx context.Context, run func(context.Context) R) (stop func()) {
	outer := pause.From(ctx)
	r.resume, stop = iter.Pull(func(endTurn func(int64) bool) {
		r.result = run(pause.With(ctx, pause.Hooks{Join: outer.Join, Pause: func(steps int64) error {
			if !endTurn(steps) {
				return errCalledOff
			}
			return outer.Call(steps)
		}}))
	})
	return stop
}
