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

// Lend returns a context for a search inside m's own, on the same goroutine. Its meters
// pay into m, and stop soon after they have together spent maxWork units, unless that
// is 0. When the search has ended, settle pays the rest and returns the work that it took.
func (m *Meter) Lend(ctx context.Context, maxWork int64) (_ context.Context, settle func() int64) {
	paid := int64(0)
	pay := func(steps int64) error {
		paid += steps
		m.Spend(int(steps))
		return m.Err()
	}
	ctx, pool := NewPool(WithHooks(ctx, Hooks{Pause: pay}), maxWork)
	return ctx, func() int64 {
		m.Spend(int(max(pool.Work()*Unit-paid, 0)))
		return pool.Work()
	}
}
