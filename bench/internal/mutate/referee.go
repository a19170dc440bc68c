package mutate

import (
	"cmp"
	"context"

	"github.com/packlab/packlab/bench/internal/experiment"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/task"
	"github.com/packlab/packlab/bench/internal/trial"
	"github.com/packlab/packlab/puzzle"
)

// A Bench runs an experiment's one strategy, which takes all its problems, on those and on others.
type Bench struct {
	*experiment.Experiment
	Pool *trial.Pool
}

func (b Bench) strategy() record.Strategy { return b.Manifest.Strategies[0] }

// pose returns a subject as the task asks it. It returns false for one that the strategy
// would not be given, and for a strip that some piece no longer fits.
func (b Bench) pose(s subject, name string) (record.Problem, bool) {
	p, err := b.Task.Pose(s.problem(name))
	return p, err == nil && p.Expect != puzzle.Infeasible && b.strategy().Takes(p.Instance)
}

// confirm gets second opinions on a claim until it is backed or wrong, or nobody is left. It
// returns the judged run, and adds to p what the opinions have found.
func (b Bench) confirm(ctx context.Context, p *record.Problem, run record.Run) (*task.Witness, error) {
	claim := &task.Witness{Run: run, By: new(b.strategy()), Label: run.Strategy}
	runs := []*task.Witness{claim}
	for !claim.Backed && claim.Status != record.Wrong {
		claim.Unconfirmed = true // so that every referee is asked, even about a bound that decides nothing
		next, ok := b.NextOpinion(*p, runs, runs[:1])
		if !ok {
			break
		}
		results, err := b.Pool.Results(ctx, next)
		if err != nil {
			return nil, err
		}
		runs = append(runs, new(task.Opinion(results[0].Run)))
		b.Task.Judge(p.Instance, runs...)
	}
	found := b.Task.Judge(p.Instance, runs[1:]...)
	if p.Best, p.Bound = found.Best, task.HighestBound(runs[1:]); found.Best == 0 {
		p.Expect, p.Count = cmp.Or(found.Verdict, p.Expect), cmp.Or(found.Answer, p.Count)
	}
	return claim, nil
}

// draftOf returns a puzzle with a tiling, if a referee finds one.
func (b Bench) draftOf(ctx context.Context, p record.Problem) (draft, error) {
	if p.Expect == puzzle.Infeasible || b.Manifest.Task.Minimizes() {
		return newDraft(p.Puzzle, nil), nil
	}
	referee := task.Referee{Strategy: "auto"}
	if b.strategy().Base == referee.Strategy { // whose fault is being looked for
		referee.Strategy = "dlx"
	}
	opinion := b.Opinion(p, referee)
	opinion.Task = record.Solve
	results, err := b.Pool.Results(ctx, opinion)
	return newDraft(p.Puzzle, results[0].Solution), err
}
