package runner

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"sync"
	"time"

	"github.com/packlab/packlab/bench/internal/experiment"
	"github.com/packlab/packlab/bench/internal/process"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/trial"
)

// Progress is told how many runs are done and how many there are to make, first
// before any is done. It is never called concurrently.
type Progress func(done, total int)

// Run makes the missing runs, and appends each to the folder as it ends. If ctx
// ends, runs that are under way leave no record.
func Run(ctx context.Context, e *experiment.Experiment, options Options, progress Progress) error {
	plan, lock, err := setUp(ctx, e, options, true)
	if err != nil {
		return err
	}
	defer lock.Unlock()
	if plan.HoldsMore() {
		options.Warn(options.Out + " also holds runs that the experiment does not ask for now; they stay in its report")
	}
	log, err := record.OpenLog(filepath.Join(options.Out, options.Shard.file()))
	if err != nil {
		return err
	}
	trials := plan.trials()
	book := newBook(plan, log, func(done int) { progress(done, len(trials)) })
	progress(0, len(trials))

	queue := make(chan trial.Trial, len(trials))
	for _, t := range trials {
		queue <- t
	}
	close(queue)
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	var jobs sync.WaitGroup
	for range min(options.Jobs, len(trials)) {
		jobs.Go(func() {
			if err := work(ctx, options.SelfArgs, queue, book); err != nil {
				fail(err)
			}
		})
	}
	jobs.Wait()
	return errors.Join(context.Cause(ctx), log.Close())
}

// trials returns the pending runs shuffled, so that a slow spell of the machine
// falls on all strategies alike.
func (p *Plan) trials() []trial.Trial {
	boards, strategies := map[string]int{}, map[string]record.Strategy{}
	for i, board := range p.Boards {
		boards[board.Name] = i
	}
	for _, strategy := range p.Manifest.Strategies {
		strategies[strategy.Name] = strategy
	}
	var trials []trial.Trial
	for _, key := range p.Pending() {
		trials = append(trials, trial.Trial{Puzzle: p.Boards[boards[key.Instance]], Strategy: strategies[key.Strategy],
			Seed: key.Seed, Limits: p.Manifest.Limits, Dir: p.Dir})
	}
	rand.Shuffle(len(trials), func(i, j int) { trials[i], trials[j] = trials[j], trials[i] })
	return trials
}

// work is one job: it makes runs one after another.
func work(ctx context.Context, selfArgs []string, queue <-chan trial.Trial, book *book) error {
	warden, err := process.StartWarden(selfArgs)
	if err != nil {
		return err
	}
	defer warden.Close()
	for t := range queue {
		run, err := t.Run(ctx, warden)
		if err != nil || run.Status == record.Crash || run.Status == record.Unknown && t.Strategy.Input != "" {
			// A scheduler or a shutdown signals every process, in no fixed order.
			// A run that died of that a moment before we hear of it did not fail.
			select {
			case <-ctx.Done():
				return nil
			case <-time.After(50 * time.Millisecond):
			}
		}
		if err != nil {
			return err
		}
		if err := book.add(run); err != nil {
			return fmt.Errorf("cannot record a run: %w", err)
		}
	}
	return nil
}

// A book completes records and appends them, for all jobs.
type book struct {
	build, cpu string
	families   map[string]string

	mutex    sync.Mutex
	log      *record.Log
	err      error           // once a write has failed, another would bury a torn line
	tiled    map[string]bool // the boards that have a tiling on record
	done     int
	progress func(done int)
}

func newBook(plan *Plan, log *record.Log, progress func(done int)) *book {
	b := &book{build: plan.Build.ID, cpu: cpuModel(), families: map[string]string{}, log: log, tiled: map[string]bool{}, progress: progress}
	for _, instance := range plan.Manifest.Instances {
		b.families[instance.Name] = instance.Family
	}
	for _, run := range plan.runs {
		if run.Status == record.Solved {
			b.tiled[run.Instance] = true
		}
	}
	return b
}

func (b *book) add(run record.Run) error {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.err != nil {
		return b.err
	}
	run.Family, run.Build, run.CPU = b.families[run.Instance], b.build, b.cpu
	switch {
	case !b.tiled[run.Instance]:
		b.tiled[run.Instance] = run.Status == record.Solved
	case run.Status == record.Infeasible: // the report catches those that came before the tiling
		run.Status, run.Reason = record.Wrong, "infeasible, but another run has tiled the board"
	default:
		run.Solution = nil
	}
	if b.err = b.log.Append(run); b.err == nil {
		b.done++
		b.progress(b.done)
	}
	return b.err
}
