package runner

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"github.com/packlab/packlab/bench/internal/experiment"
	"github.com/packlab/packlab/bench/internal/lock"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/trial"
)

// Progress is told how many runs are done and how many there are to make, first
// before any is done. It is never called concurrently.
type Progress func(done, total int)

// Run makes the missing runs, and appends each to the folder as it ends. It then gets
// the missing second opinions, and tells those to opinions unless that is nil. If ctx
// ends, runs that are under way leave no record.
func Run(ctx context.Context, e *experiment.Experiment, options Options, progress, opinions Progress) error {
	s, err := Open(ctx, e, options)
	if err != nil {
		return err
	}
	if s.plan.HoldsMore() {
		options.Warn(options.Out + " also holds runs that the experiment does not ask for now; they stay in its report")
	}
	trials, done := s.plan.trials(), 0
	progress(0, len(trials))
	_, err = s.Make(ctx, trials, func() {
		done++
		progress(done, len(trials))
	})
	if err == nil {
		err = s.Confirm(ctx, s.plan.ownProblems(), opinions)
	}
	return errors.Join(err, s.Close())
}

// ownProblems returns those on which this plan's shard has runs to make.
func (p *Plan) ownProblems() []record.Problem {
	own := p.part().Instances
	return slices.DeleteFunc(slices.Clone(p.Problems), func(q record.Problem) bool { return !own[q.Name] })
}

// trials returns the pending runs.
func (p *Plan) trials() (trials []trial.Trial) {
	problems, strategies := map[string]record.Problem{}, map[string]record.Strategy{}
	for _, problem := range p.Problems {
		problems[problem.Name] = problem
	}
	for _, strategy := range p.Manifest.Strategies {
		strategies[strategy.Name] = strategy
	}
	for _, key := range p.Pending() {
		trials = append(trials, p.Trial(problems[key.Instance], strategies[key.Strategy], key.Seed))
	}
	return trials
}

// A Session holds a folder, or one shard of it, and adds runs to it.
type Session struct {
	plan *Plan // whose runs and opinions it keeps up to date
	lock *lock.Lock
	log  *record.Log
	pool *trial.Pool

	index  map[record.Key]int // in the plan's runs
	shown  map[string]bool    // the instances that have a solution on record
	warned map[string]bool    // by family, as its other instances would say much the same
}

// Open writes the experiment into its folder, and takes the lock of options.Shard.
func Open(ctx context.Context, e *experiment.Experiment, options Options) (*Session, error) {
	plan, own, err := enter(ctx, e, options)
	if err != nil {
		return nil, err
	}
	if err := own.Renew(); err != nil { // opening may shorten the file
		return nil, errors.Join(err, own.Release())
	}
	log, err := record.OpenLog(filepath.Join(options.Out, options.Shard.file()))
	if err != nil {
		return nil, errors.Join(err, own.Release())
	}
	s := &Session{
		plan: plan, lock: own, log: log, pool: trial.NewPool(options.Jobs, options.SelfArgs),
		index: map[record.Key]int{}, shown: map[string]bool{}, warned: map[string]bool{},
	}
	for i := range plan.runs {
		s.note(i)
	}
	return s, nil
}

// Close gives the folder up.
func (s *Session) Close() error {
	s.pool.Close()
	return errors.Join(s.log.Close(), s.lock.Release())
}

// Make returns the run of each trial. It makes those that have no record, and calls
// made after each. Their order is random, so that a slow spell of the machine falls
// on all strategies alike.
func (s *Session) Make(ctx context.Context, trials []trial.Trial, made func()) ([]record.Run, error) {
	var missing []trial.Trial
	queued := map[record.Key]bool{}
	for _, t := range trials {
		if _, recorded := s.index[t.Key()]; !recorded && !queued[t.Key()] {
			missing, queued[t.Key()] = append(missing, t), true
		}
	}
	rand.Shuffle(len(missing), func(i, j int) { missing[i], missing[j] = missing[j], missing[i] })
	err := s.pool.Run(ctx, missing, func(_ int, result trial.Result) error {
		if err := s.record(result); err != nil {
			return fmt.Errorf("cannot record a run: %w", err)
		}
		made()
		return nil
	})
	if err != nil {
		return nil, err
	}
	runs := make([]record.Run, len(trials))
	for i, t := range trials {
		runs[i] = s.plan.runs[s.index[t.Key()]]
	}
	return runs, nil
}

// record appends a run to the folder, with what it printed if that may be wanted as evidence.
func (s *Session) record(result trial.Result) (err error) {
	if err := s.lock.Renew(); err != nil {
		return err
	}
	run := s.stamp(result.Run)
	if result.Warning != "" && !s.warned[run.Family] {
		s.warned[run.Family] = true
		s.plan.Warn(fmt.Sprintf("%s: %s", run.Instance, result.Warning))
	}
	if s.shown[run.Instance] && run.Value == 0 {
		run.Solution, run.Options = nil, nil
	}
	if result.Printed != nil && (result.Unproved || run.Status.Failed()) {
		if run.Output, err = record.WriteOutput(s.plan.Out, run.Key, result.Printed); err != nil {
			return err
		}
	}
	s.plan.runs = append(s.plan.runs, run)
	s.note(len(s.plan.runs) - 1)
	return s.log.Append(run)
}

func (s *Session) note(i int) {
	run := &s.plan.runs[i]
	s.index[run.Key] = i
	if run.Solution != nil || run.Options != nil {
		s.shown[run.Instance] = true
	}
}

// stamp says where a run was made.
func (s *Session) stamp(run record.Run) record.Run {
	run.Build, run.CPU = s.plan.Build.ID, cpuModel()
	return run
}
