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
	}
	return run, nil
}

// draftOf returns a puzzle with a tiling, if a referee finds one.
func (b Bench) draftOf(ctx context.Context, p record.Problem) (draft, error) {
	if p.Expect == puzzle.Infeasible {
		return newDraft(p.Puzzle, nil), nil
	}
	run, err := b.referee(ctx, record.Solve, p)
	return newDraft(p.Puzzle, run.Solution), err
}
