package mutate

import (
	"context"

	"github.com/packlab/packlab/bench/internal/experiment"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/trial"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A Bench runs an experiment's one strategy, which takes all its problems, on those and on others.
type Bench struct {
	*experiment.Experiment
	Pool *trial.Pool
}

func (b Bench) strategy() record.Strategy { return b.Manifest.Strategies[0] }

// referee puts a task to the built-in strategies, other than the one under test, until
// one decides. They run apart like any other, since they may share its fault.
func (b Bench) referee(ctx context.Context, task record.Task, p record.Problem) (run record.Run, err error) {
	const leastSeconds = 2 // however little the strategy under test needs
	for _, name := range []string{"auto", "dlx"} {
		if name == b.strategy().Base {
			continue
		}
		strategy, err := b.Strategy(ctx, name)
		if err != nil {
			return run, err
		}
		t := b.Trial(p, strategy, 1)
		t.Task, t.Limits = task, record.Limits{Threads: 1, Timeout: max(t.Limits.Timeout, leastSeconds), Memory: max(t.Limits.Memory, work.DefaultMemory)}
		results, err := b.Pool.Results(ctx, t)
		if err != nil || results[0].Status.Decided() {
			return results[0].Run, err
		}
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
