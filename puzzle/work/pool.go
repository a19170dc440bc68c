package work

import (
	"context"
	"sync"
	"sync/atomic"
)

// A Pool is one limit on work that several meters share, on any goroutines.
type Pool struct {
	limit  int64        // in steps
	polled atomic.Int64 // the steps that the meters have reported

	mu     sync.Mutex
	meters []*int64
}

// NewPool returns a context whose meters all stop soon after they have together
// spent maxWork units. A maxWork of 0 is no limit.
func NewPool(ctx context.Context, maxWork int64) (context.Context, *Pool) {
	p, outer := &Pool{limit: stepsIn(maxWork)}, HooksOf(ctx)
	return WithHooks(ctx, Hooks{
		Pause: func(steps int64) error {
			if p.polled.Add(steps) >= p.limit {
				return limitReached(p.limit)
			}
			return outer.Call(steps)
		},
		Join: func(steps *int64) {
			p.mu.Lock()
			defer p.mu.Unlock()
			p.meters = append(p.meters, steps)
			if outer.Join != nil {
				outer.Join(steps)
			}
		},
	}), p
}

// Work is Meter.Work for all the meters together. Call it once they are at rest.
func (p *Pool) Work() int64 { return unitsIn(min(p.steps(), p.limit)) }

// Err reports whether the meters, now at rest, went past the limit. They look at
// it only now and then, so a search can finish before it notices.
func (p *Pool) Err() error {
	if p.steps() > p.limit {
		return limitReached(p.limit)
	}
	return nil
}

func (p *Pool) steps() (total int64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, steps := range p.meters {
		total += *steps
	}
	return total
}
