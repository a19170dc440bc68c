// Package slurm submits an experiment's shards as a job array.
package slurm

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/packlab/packlab/bench/internal/experiment"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/runner"
)

const (
	// folder holds, inside the experiment's folder, the jobs' state, program and logs.
	folder    = "slurm"
	stateFile = "jobs.json"

	// By default a task takes this long at worst, and an array stays within
	// Slurm's default MaxArraySize.
	taskLength = 10 * time.Minute
	maxTasks   = 1000
)

// Options say how to submit.
type Options struct {
	runner.Options
	File   string   // the experiment's, or "" for the default one
	Quick  bool     // its small version
	Tasks  int      // 0 chooses
	Sbatch []string // the user's options, which override ours
	DryRun bool     // change and submit nothing
}

// A Submission says what Submit found and did.
type Submission struct {
	Missing int      // runs that have no record
	Tasks   int      // the number of shards
	Queued  []int    // tasks that Slurm already had
	New     []int    // tasks that were submitted now
	Job     string   // their job
	Command []string // what submitted them
}

// state is what one submission leaves for the next.
type state struct {
	Tasks int      `json:"tasks"`
	Jobs  []string `json:"jobs"` // as sbatch --parsable prints them: ID or ID;CLUSTER
}

// Submit submits a task for each shard that lacks runs and is not in the queue.
func Submit(ctx context.Context, e *experiment.Experiment, options Options) (s Submission, err error) {
	if i := slices.IndexFunc(options.Sbatch, reserved.MatchString); i >= 0 {
		return s, fmt.Errorf("bench sets the array and the script itself, so %s cannot go to sbatch; --tasks sets the array's size", options.Sbatch[i])
	}
	if options.Out, err = filepath.Abs(options.Out); err != nil {
		return s, err
	}
	if !options.DryRun {
		if _, err := exec.LookPath("sbatch"); err != nil {
			return s, fmt.Errorf("--slurm needs Slurm's commands: %w", err)
		}
		lock, err := options.Locks().Queue(ctx, "slurm", nil)
		if err != nil {
			return s, err
		}
		defer lock.Release()
	}
	// The queue is read before the records, or a task that ends between the two
	// would seem lost.
	last, err := readState(options.Out)
	if err == nil {
		s.Queued, err = last.dropEnded(ctx)
	}
	if err != nil {
		return s, err
	}
	if len(s.Queued) > 0 && len(options.Rerun) > 0 {
		return s, errors.New("tasks are still queued; wait for them or cancel them before --rerun")
	}
	var plan *runner.Plan
	err = options.prepare(ctx, e, func(p *runner.Plan) (int, error) {
		pending := p.Pending()
		plan, s.Missing = p, len(pending)
		switch s.Tasks = options.Tasks; {
		case len(s.Queued) > 0 && s.Tasks != 0 && s.Tasks != last.Tasks:
			return 0, fmt.Errorf("tasks of an array of %d are still queued, so --tasks cannot change yet", last.Tasks)
		case len(s.Queued) > 0:
			s.Tasks = last.Tasks
		case s.Tasks == 0:
			s.Tasks = max(last.Tasks, min(int(plan.WorstCase(pending)/taskLength)+1, s.Missing, maxTasks))
		}
		return s.Tasks, nil
	})
	if err != nil {
		return s, err
	}
	missing := map[int][]record.Key{}
	for task, key := range plan.Missing(s.Tasks) {
		missing[task] = append(missing[task], key)
	}
	var longest []record.Key
	for task, runs := range missing {
		if !slices.Contains(s.Queued, task) {
			s.New = append(s.New, task)
			if plan.WorstCase(runs) > plan.WorstCase(longest) {
				longest = runs
			}
		}
	}
	if slices.Sort(s.New); len(s.New) == 0 {
		return s, nil
	}
	s.Command = slices.Concat([]string{"sbatch"}, requests(plan, s.New, longest), options.Sbatch)
	if options.DryRun {
		return s, nil
	}
	script, err := options.script(s.Tasks)
	if err != nil {
		return s, err
	}
	output, err := call(ctx, script, s.Command...)
	if s.Job = jobID.FindString(output); s.Job != "" { // under --wait, even with an error
		last.Tasks, last.Jobs = s.Tasks, append(last.Jobs, s.Job)
		err = errors.Join(err, last.write(options.Out))
	}
	return s, err
}

var (
	reserved = regexp.MustCompile(`^(-a|--array|--wrap)`)
	jobID    = regexp.MustCompile(`(?m)^\d+(;\S+)?$`)
)

func (o Options) prepare(ctx context.Context, e *experiment.Experiment, choose func(*runner.Plan) (int, error)) error {
	if !o.DryRun {
		return runner.Prepare(ctx, e, o.Options, choose)
	}
	plan, err := runner.NewPlan(e, o.Options)
	if err == nil {
		_, err = choose(plan)
	}
	return err
}

// dropEnded forgets the jobs that Slurm has done with, and returns the tasks of the others.
func (s *state) dropEnded(ctx context.Context) (tasks []int, err error) {
	var alive []string
	for _, job := range s.Jobs {
		// Asking by ID would be an error for a job that Slurm has forgotten.
		id, cluster, _ := strings.Cut(job, ";")
		command := []string{"squeue", "--me", "--all", "--noheader", "--array", "--format=%F %K"}
		if cluster != "" {
			command = append(command, "--clusters="+cluster)
		}
		queue, err := call(ctx, "", command...)
		if err != nil {
			return nil, err
		}
		before := len(tasks)
		for line := range strings.Lines(queue) {
			if rest, ours := strings.CutPrefix(strings.TrimSpace(line), id+" "); ours {
				task, err := strconv.Atoi(rest)
				if err != nil {
					return nil, fmt.Errorf("squeue: %q is no task of job %s", rest, id)
				}
				tasks = append(tasks, task)
			}
		}
		if len(tasks) > before {
			alive = append(alive, job)
		}
	}
	s.Jobs = alive
	slices.Sort(tasks)
	return tasks, nil
}

func readState(out string) (s state, err error) {
	path := filepath.Join(out, folder, stateFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	} else if err != nil {
		return s, err
	}
	if err := json.Unmarshal(data, &s); err != nil {
		return s, fmt.Errorf("%s: %w; remove it once no task is queued", path, err)
	}
	return s, nil
}

// write saves the state. Losing it costs little: of two tasks for one shard, the
// second finds the shard locked or done.
func (s state) write(out string) error {
	data, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(out, folder, stateFile), append(data, '\n'), 0o666)
}

func call(ctx context.Context, input string, command ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &stderr
	// A user's defaults for squeue would hide tasks from us.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "SQUEUE_") })
	output, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w: %s", command[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return string(output), err
}
