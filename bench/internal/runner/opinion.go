package runner

import (
	"context"
	"fmt"
	"iter"
	"time"

	"github.com/packlab/packlab/bench/internal/experiment"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/trial"
)

// Confirm gets second opinions on the unconfirmed claims about some of the
// experiment's problems, and stores each as it comes. It is for after the runs, which
// settle many claims among themselves, and whose times it must not disturb. Each
// round of opinions is told to progress, if that is not nil.
func (s *Session) Confirm(ctx context.Context, problems []record.Problem, progress Progress) error {
	if progress == nil {
		progress = func(int, int) {}
	}
	for {
		var trials []trial.Trial
		for _, q := range s.book.queries(problems) {
			trials = append(trials, q.Trial)
		}
		if trials == nil {
			return nil
		}
		done := 0
		progress(0, len(trials))
		err := s.pool.Run(ctx, trials, func(i int, result trial.Result) error {
			if err := s.book.addOpinion(trials[i].Problem.Instance, result.Run); err != nil {
				return fmt.Errorf("cannot record a second opinion: %w", err)
			}
			done++
			progress(done, len(trials))
			return nil
		})
		if err != nil {
			return err
		}
	}
}

// Opinions returns the second opinions that the folder has on an instance.
func (s *Session) Opinions(instance record.Instance) []record.Run {
	return s.book.opinions[instance.Hash]
}

// Unheard yields a run of each board that still waits for a second opinion, with the
// Index of its shard among count.
func (p *Plan) Unheard(count int) iter.Seq2[int, record.Key] {
	waiting := map[record.Key]bool{}
	for _, q := range p.evidence().queries(p.Problems) {
		waiting[q.claim] = true
	}
	return func(yield func(int, record.Key) bool) {
		for index, key := range p.deal(count) {
			if waiting[key] && !yield(index, key) {
				return
			}
		}
	}
}

// WorstOpinions returns the most time that second opinions on some runs can take.
func (p *Plan) WorstOpinions(runs []record.Key) time.Duration {
	ran, boards := map[string]bool{}, 0
	for _, key := range runs {
		ran[key.Instance] = true
	}
	for _, instance := range p.Manifest.Instances {
		if ran[instance.Name] && p.Task.Doubts(instance) {
			boards++
		}
	}
	rounds := (boards + p.Jobs - 1) / p.Jobs * len(experiment.Referees)
	return duration(float64(rounds) * p.OpinionTimeout.Seconds())
}
