package trial

import (
	"context"
	"sync"
	"time"

	"github.com/packlab/packlab/bench/internal/process"
	"github.com/packlab/packlab/bench/internal/record"
)

// A Pool makes trials, some number at once. It keeps its supervisors from one batch to
// the next, so that a search may make thousands of batches of one.
type Pool struct {
	selfArgs    []string
	supervisors []*process.Supervisor // one for each job; nil until it is needed
}

// NewPool returns a pool of so many jobs. selfArgs must lead a copy of this program to Serve.
func NewPool(jobs int, selfArgs []string) *Pool {
	return &Pool{selfArgs: selfArgs, supervisors: make([]*process.Supervisor, jobs)}
}

// Close waits until nothing that the pool started is left.
func (p *Pool) Close() {
	for _, supervisor := range p.supervisors {
		if supervisor != nil {
			supervisor.Close()
		}
	}
}

// Run starts the trials in their order, and calls done, never concurrently, as each
// ends. If ctx ends, those under way have no result. After an error, only Close is of use.
func (p *Pool) Run(ctx context.Context, trials []Trial, done func(i int, result Result) error) error {
	queue := make(chan int, len(trials))
	for i := range trials {
		queue <- i
	}
	close(queue)
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var jobs sync.WaitGroup
	var reporting sync.Mutex
	var failure error // of done, which is not called again
	for job := range min(len(p.supervisors), len(trials)) {
		jobs.Go(func() {
			for i := range queue {
				result, err := p.make(ctx, job, trials[i])
				if err == nil {
					reporting.Lock()
					if failure == nil {
						failure = done(i, result)
					}
					err = failure
					reporting.Unlock()
				}
				if err != nil {
					fail(err)
					return
				}
			}
		})
	}
	jobs.Wait()
	return context.Cause(ctx)
}

// Results is Run for a caller that waits for all the results.
func (p *Pool) Results(ctx context.Context, trials ...Trial) ([]Result, error) {
	results := make([]Result, len(trials))
	return results, p.Run(ctx, trials, func(i int, result Result) error {
		results[i] = result
		return nil
	})
}

func (p *Pool) make(ctx context.Context, job int, t Trial) (result Result, err error) {
	if p.supervisors[job] == nil {
		if p.supervisors[job], err = process.StartSupervisor(p.selfArgs); err != nil {
			return result, err
		}
	}
	result, err = t.Run(ctx, p.supervisors[job])
	if err != nil || result.Status == record.Crash || result.Status == record.Unknown && t.Strategy.Input != "" {
		// A scheduler or a shutdown signals every process, in no fixed order.
		// A run that died of that a moment before we hear of it did not fail.
		select {
		case <-ctx.Done():
			return result, context.Cause(ctx)
		case <-time.After(50 * time.Millisecond):
		}
	}
	return result, err
}
