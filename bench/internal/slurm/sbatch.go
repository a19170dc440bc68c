package slurm

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"time"
)

// An array is some tasks that are submitted as one job.
type array struct {
	tasks  []int // sorted
	offset int   // a task's index in the array is less by this
	job    string
}

// room is how large an array may be.
type room struct{ index, tasks int }

// first returns the array that takes the most from the start of tasks. Indices are the
// tasks' own numbers where those fit, so that squeue and the logs agree with bench.
func (r room) first(tasks []int) (a array) {
	tasks = tasks[:min(len(tasks), r.tasks)]
	if tasks[0] > r.index {
		a.offset = tasks[0] - 1
	}
	fitting, _ := slices.BinarySearch(tasks, a.offset+r.index+1)
	a.tasks = tasks[:fitting]
	return a
}

func (a array) indices() (indices []int) {
	for _, task := range a.tasks {
		indices = append(indices, task-a.offset)
	}
	return indices
}

// What sbatch says of a cluster's limits.
var (
	pastArraySize  = regexp.MustCompile(`Invalid job array specification`)
	pastSubmitJobs = regexp.MustCompile(`(Max|Grp)Submit`)
	pastJobCount   = regexp.MustCompile(`Resource temporarily unavailable|job queue full|Unable to create job record`)
)

// submitAll submits tasks in as few arrays as it can, and returns those that the
// cluster has no room for yet. Limits differ by cluster, account and QOS, and change
// with what else is queued, so it finds them by halving what sbatch refuses.
func (j *job) submitAll(ctx context.Context, tasks []int) (submitted []array, left []int, err error) {
	for r := (room{tasks[len(tasks)-1], len(tasks)}); len(tasks) > 0; {
		a := r.first(tasks)
		a.job, err = j.submit(ctx, a)
		if a.job != "" { // under --wait, even with an error
			submitted, tasks = append(submitted, a), tasks[len(a.tasks):]
		}
		switch {
		case err == nil:
		case a.job != "":
			return submitted, nil, err
		case pastArraySize.MatchString(err.Error()):
			r.index = slices.Max(a.indices()) / 2
			if r.index == 0 {
				const cause = "this cluster's MaxArraySize allows no job arrays"
				return submitted, nil, fmt.Errorf("%w; %s, so start bench --shard I/N in jobs of your own", err, cause)
			}
		case pastSubmitJobs.MatchString(err.Error()):
			r.tasks = len(a.tasks) / 2
			if r.tasks == 0 && len(j.state.Jobs) == 0 {
				return nil, nil, fmt.Errorf("%w; your other jobs leave no room under MaxSubmitJobs", err)
			} else if r.tasks == 0 {
				return submitted, tasks, nil
			}
		case pastJobCount.MatchString(err.Error()): // halving would cost minutes of sbatch's own retries each time
			const cause = "the cluster may be at its MaxJobCount"
			return submitted, nil, fmt.Errorf("%w; %s, so try later, or with fewer --tasks", err, cause)
		default:
			return submitted, nil, err
		}
	}
	return submitted, nil, nil
}

// submit submits one array, and returns its job. That is saved as soon as sbatch
// names it, since under --wait sbatch may outlast us.
func (j *job) submit(ctx context.Context, a array) (id string, err error) {
	script, err := j.script(a.offset)
	if err != nil {
		return "", err
	}
	var saveErr error
	err = j.sbatch(ctx, a, script, func(line string) {
		if id != "" {
			return
		}
		id = parseJob(line)
		if id != "" {
			j.state.Jobs, j.state.Offsets[id] = append(j.state.Jobs, id), a.offset
			saveErr = j.state.write(j.Out)
		}
	})
	if id == "" && err == nil {
		err = errors.New("sbatch succeeded but named no job; see squeue before you submit again")
	}
	return id, errors.Join(err, saveErr)
}

// A site's wrapper may lose --parsable.
var jobLine = regexp.MustCompile(`^(?:(\d+)(?:;(\S+))?|Submitted batch job (\d+)(?: on cluster (\S+))?)$`)

// parseJob returns the job that a line of sbatch's names, as ID or ID;CLUSTER, or "".
func parseJob(line string) string {
	m := jobLine.FindStringSubmatch(strings.TrimSpace(line))
	if m == nil {
		return ""
	}
	return strings.TrimSuffix(cmp.Or(m[1], m[3])+";"+cmp.Or(m[2], m[4]), ";")
}

// sbatch runs sbatch, and hands over each line that it prints. What it has to say on
// standard error becomes the error, or else warnings.
func (j *job) sbatch(ctx context.Context, a array, script string, printed func(line string)) error {
	command := j.command(a)
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	stderr := remarks{warn: j.Warn}
	cmd.Stdin, cmd.Stderr, cmd.WaitDelay = strings.NewReader(script), &stderr, time.Second
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return err
	}
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		printed(lines.Text())
	}
	io.Copy(io.Discard, stdout) // after a line too long to be of interest
	if err := cmd.Wait(); err != nil {
		return fmt.Errorf("sbatch: %w: %s", err, bytes.TrimSpace(stderr.text))
	}
	for line := range strings.Lines(string(stderr.text)) {
		j.Warn(strings.TrimSpace(line))
	}
	return nil
}

// remarks collects sbatch's standard error, but passes on at once why it is taking long.
type remarks struct {
	text []byte
	warn func(string)
}

func (r *remarks) Write(p []byte) (int, error) {
	if bytes.HasSuffix(p, []byte("retrying\n")) {
		r.warn(string(bytes.TrimSpace(p)))
	} else {
		r.text = append(r.text, p...)
	}
	return len(p), nil
}
