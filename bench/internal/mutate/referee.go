package mutate

import (
	"context"

	"github.com/packlab/packlab/bench/internal/experiment"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/trial"
	"github.com/packlab/packlab/puzzle"
)

// A Bench runs an experiment's one strategy, which takes all its problems, on those and on others.
type Bench struct {
	*experiment.Experiment
	Pool *trial.Pool
}

func (b Bench) strategy() record.Strategy { return b.Manifest.Strategies[0] }

// pose returns a subject as the task asks it. It returns false for a strip that some
// piece no longer fits, since that is refuted before most solvers see it.
func (b Bench) pose(s subject, name string) (record.Problem, bool) {
	p, err := b.Task.Pose(s.problem(name))
	return p, err == nil && p.Expect != puzzle.Infeasible
}

// referee gets second opinions on a task until one decides. It returns the last, if there is any.
func (b Bench) referee(ctx context.Context, task record.Task, p record.Problem) (run record.Run, err error) {
	var given []record.Run
	for !run.Status.Decided() {
		t, ok := b.NextOpinion(p, b.strategy().Base, given)
		if !ok {
			break
		}
		t.Task = task
		results, err := b.Pool.Results(ctx, t)
		if err != nil {
			return record.Run{}, err
		}
		run, given = results[0].Run, append(given, results[0].Run)
		if t.Certify && run.Status == record.Infeasible && !run.Certified {
			run = record.Run{} // it is only the strategy's own word again
		}
	}
	return run, nil
}

// draftOf returns a puzzle with a tiling, if a referee finds one.
func (b Bench) draftOf(ctx context.Context, p record.Problem) (draft, error) {
	if p.Expect == puzzle.Infeasible || b.Manifest.Task.Minimizes() {
		return newDraft(p.Puzzle, nil), nil
	}
	run, err := b.referee(ctx, record.Solve, p)
	return newDraft(p.Puzzle, run.Solution), err
}
