// Package portfolio shares one goroutine's time among searches that know nothing
// of each other. Each runs as a coroutine and is paused through its work meter,
// so turns are dealt by steps, never by the clock, and a run is repeatable.
package portfolio

import (
	"context"
	"errors"
	"iter"

	"github.com/packlab/packlab/internal/work"
)

// A Member is one search. Its meters must come from the context that Run is given.
type Member[R any] struct {
	Run   func(context.Context) R
	Share int64 // its part of the steps, relative to the others'; at least 1
	Lead  int64 // the steps that it gets on top of its share, at the start
}

var errCalledOff = errors.New("the portfolio has ended")

// Race yields the index and result of each member as it finishes. Between turns
// it tells spent how many steps the last one took; if spent returns an error,
// the race ends. A member costs nothing until its first turn, and members that
// have not finished when the race ends are stopped, their results dropped.
func Race[R any](ctx context.Context, members []Member[R], spent func(member int, steps int64) error) iter.Seq2[int, R] {
	type runner struct {
		resume   func() (int64, bool)
		steps    int64
		result   R
		finished bool
	}
	return func(yield func(int, R) bool) {
		runners := make([]runner, len(members))
		for {
			// The turn goes to whoever is furthest behind.
			next, least := -1, int64(0)
			for i, member := range members {
				if due := (runners[i].steps - member.Lead) / member.Share; !runners[i].finished && (next < 0 || due < least) {
					next, least = i, due
				}
			}
			if next < 0 {
				return
			}
			r := &runners[next]
			if r.resume == nil {
				var stop func()
				r.resume, stop = iter.Pull(func(pause func(int64) bool) {
					r.result = members[next].Run(work.WithPause(ctx, func(steps int64) error {
						if !pause(steps) {
							return errCalledOff
						}
						return nil
					}))
				})
				defer stop()
			}
			steps, paused := r.resume()
			r.steps, r.finished = r.steps+steps, !paused
			if r.finished && !yield(next, r.result) || paused && spent(next, steps) != nil {
				return
			}
		}
	}
}
