// Package slurm submits an experiment's shards as job arrays.
package slurm

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/packlab/packlab/bench/internal/experiment"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/runner"
)

const (
	// folder holds, inside the experiment's folder, the jobs' state, program and logs.
	folder = "slurm"

	// By default a task takes this long at worst, and an array stays within
	// Slurm's default MaxArraySize.
	taskLength = 10 * time.Minute
	maxTasks   = 1000
)

// Options say how to submit.
type Options struct {
	runner.Options
	File     string   // the experiment's, or "" for the default one
	Quick    bool     // its small version
	Tasks    int      // 0 chooses
	Throttle int      // the most tasks to run at once; 0 is any number
	Sbatch   []string // the user's options, which override ours
	DryRun   bool     // change and submit nothing
}

// Submit submits a task for each shard that lacks runs and is not in the queue.
// The Submission is true even after an error.
func Submit(ctx context.Context, e *experiment.Experiment, options Options) (s Submission, err error) {
	j, err := newJob(options)
	if err != nil {
		return s, err
	}
	if !j.DryRun {
		lock, err := j.Locks().Queue(ctx, "slurm", nil)
		if err != nil {
			return s, err
		}
		defer lock.Release()
	}
	// The queue is read before the records, or a task that ends between the two
	// would seem lost.
	if j.state, err = readState(j.Out); err != nil {
		return s, err
	}
	queue, err := j.state.readQueue(ctx)
	if err != nil {
		return s, err
	}
	plan, err := j.prepare(ctx, e, len(queue) > 0)
	if err != nil {
		return s, err
	}
	s = Submission{Missing: len(plan.Pending()), out: options.Out, tasks: j.state.Tasks, queued: queue, pending: queue}
	lacking := map[int][]record.Key{}
	for task, key := range plan.Missing(s.tasks) {
		lacking[task] = append(lacking[task], key)
	}
	for task, key := range plan.Unheard(s.tasks) {
		lacking[task], s.Unheard = append(lacking[task], key), s.Unheard+1
	}
	for _, e := range queue {
		delete(lacking, e.task)
	}
	if len(lacking) == 0 {
		return s, nil
	}
	j.needs = needsOf(plan, lacking, s.tasks)
	tasks := slices.Sorted(maps.Keys(lacking))
	if j.DryRun {
		s.wouldRun = j.command(array{tasks: tasks})
		if !options.DryRun { // so it is sbatch that is asked
			err = j.sbatch(ctx, array{tasks: tasks}, "#!/bin/sh\n", j.Warn)
		}
		return s, err
	}
	if s.submitted, s.Left, err = j.submitAll(ctx, tasks); err != nil {
		return s, err
	}
	// Slurm takes a job that can never start, and says so only in the queue.
	if s.pending, err = j.state.readQueue(ctx); err != nil {
		j.Warn(err.Error())
	}
	return s, nil
}

func newJob(options Options) (j *job, err error) {
	j = &job{Options: options}
	if j.extras, err = parseExtras(options.Sbatch); err != nil {
		return nil, err
	}
	if j.Out, err = filepath.Abs(j.Out); err != nil {
		return nil, err
	}
	if strings.Contains(filepath.ToSlash(j.Out), `\`) && !j.extras.has("output") {
		const advice = "use another --out, or -- --output"
		return nil, fmt.Errorf("%s has a backslash, which Slurm misreads in the path of a log; %s", j.Out, advice)
	}
	if _, err := exec.LookPath("sbatch"); err != nil && !j.DryRun {
		return nil, fmt.Errorf("--slurm needs Slurm's commands: %w", err)
	}
	j.DryRun = j.DryRun || j.onlyAsks()
	return j, nil
}

// onlyAsks reports whether the user's options keep sbatch from submitting.
func (j *job) onlyAsks() bool { return j.extras.has("test-only", "help", "usage", "version") }

// prepare settles the number of tasks, and sets the folder up for them.
func (j *job) prepare(ctx context.Context, e *experiment.Experiment, queued bool) (plan *runner.Plan, err error) {
	switch {
	case queued && len(j.Rerun) > 0:
		return nil, errors.New("tasks are still queued; wait for them or cancel them before --rerun")
	case queued && j.Tasks != 0 && j.Tasks != j.state.Tasks:
		return nil, fmt.Errorf("tasks of an array of %d are still queued, so --tasks cannot change yet", j.state.Tasks)
	}
	choose := func(plan *runner.Plan) int {
		if j.Tasks != 0 {
			j.state.Tasks = j.Tasks
		} else if !queued {
			pending := plan.Pending()
			needed := int(plan.WorstCase(pending)/taskLength) + 1
			j.state.Tasks = max(j.state.Tasks, min(needed, len(pending), maxTasks), 1)
		}
		return j.state.Tasks
	}
	if !j.DryRun {
		return runner.Prepare(ctx, e, j.Options.Options, choose)
	}
	if plan, err = runner.NewPlan(e, j.Options.Options); err == nil {
		choose(plan)
	}
	return plan, err
}
