package runner

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"time"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/task"
	"github.com/packlab/packlab/bench/internal/trial"
)

// Confirm gets second opinions on the doubted claims about some of the experiment's
// problems, and stores each as it comes. It is for after the runs, which settle many
// claims among themselves, and whose times it must not disturb. Each round of opinions
// is told to progress, if that is not nil.
func (s *Session) Confirm(ctx context.Context, problems []record.Problem, progress Progress) error {
	if progress == nil {
		progress = func(int, int) {}
	}
	for {
		trials, _ := s.plan.nextOpinions(problems)
		if trials == nil {
			return nil
		}
		done := 0
		progress(0, len(trials))
		err := s.pool.Run(ctx, trials, func(i int, result trial.Result) (err error) {
			instance := trials[i].Problem.Instance
			s.plan.opinions[instance.Hash], err = record.AddOpinion(s.plan.Out, instance, s.stamp(result.Run))
			if err != nil {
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
	return s.plan.opinions[instance.Hash]
}

// nextOpinions returns the one to get on each of some problems that has a doubted
// claim and a referee left, and a run with such a claim for each.
func (p *Plan) nextOpinions(problems []record.Problem) (trials []trial.Trial, claims []record.Key) {
	setups := map[string]*record.Strategy{}
	for i, s := range p.after.Strategies {
		setups[s.Name] = &p.after.Strategies[i]
		setups[s.Base] = cmp.Or(setups[s.Base], setups[s.Name])
	}
	byInstance := map[string][]*record.Run{}
	for i, run := range p.runs {
		byInstance[run.Instance] = append(byInstance[run.Instance], &p.runs[i])
	}
	asked := map[string]bool{}
	for _, problem := range problems {
		if asked[problem.Hash] || p.Task.MostOpinions(problem.Instance) == 0 {
			continue
		}
		var runs []*task.Witness
		for _, run := range byInstance[problem.Name] {
			if setups[run.Strategy] == nil { // a variant that tune has tried
				base, _ := record.SplitName(run.Strategy)
				setups[run.Strategy] = cmp.Or(setups[base], &record.Strategy{Base: base})
			}
			runs = append(runs, &task.Witness{Run: *run, By: setups[run.Strategy]})
		}
		runs = append(runs, task.Opinions(p.opinions[problem.Hash])...)
		p.Task.Judge(problem.Instance, runs...)
		doubted := task.Doubted(runs)
		if next, ok := p.NextOpinion(problem, runs, doubted); ok {
			trials, claims, asked[problem.Hash] = append(trials, next), append(claims, doubted[0].Key), true
		}
	}
	return trials, claims
}

// Unheard yields a run of each board that still waits for a second opinion, with the
// Index of its shard among count.
func (p *Plan) Unheard(count int) iter.Seq2[int, record.Key] {
	waiting := map[record.Key]bool{}
	_, claims := p.nextOpinions(p.Problems)
	for _, key := range claims {
		waiting[key] = true
	}
	return p.dealSome(count, func(key record.Key) bool { return waiting[key] })
}

// WorstOpinions returns the most time that second opinions on some runs can take.
func (p *Plan) WorstOpinions(runs []record.Key) time.Duration {
	ran, boards, rounds := map[string]bool{}, 0, 0
	for _, key := range runs {
		ran[key.Instance] = true
	}
	for _, instance := range p.Manifest.Instances {
		if most := p.Task.MostOpinions(instance); ran[instance.Name] && most > 0 {
			boards, rounds = boards+1, max(rounds, most)
		}
	}
	return duration(float64((boards+p.Jobs-1)/p.Jobs*rounds) * p.OpinionTimeout.Seconds())
}
