package slurm

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/packlab/packlab/bench/internal/record"
)

// state is what one submission leaves for the next. Losing it costs little: of two
// tasks for one shard, the second finds the shard locked or done.
type state struct {
	Tasks   int            `json:"tasks"`
	Jobs    []string       `json:"jobs"`              // as sbatch --parsable prints them: ID or ID;CLUSTER
	Offsets map[string]int `json:"offsets,omitempty"` // by job, what to add to an index in its array to get the task
}

func statePath(out string) string { return filepath.Join(out, folder, "jobs.json") }

func readState(out string) (s state, err error) {
	s.Offsets = map[string]int{}
	data, err := os.ReadFile(statePath(out))
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	} else if err != nil {
		return s, err
	}
	if err := json.Unmarshal(data, &s); err != nil || s.Offsets == nil || s.Tasks < 1 {
		return s, fmt.Errorf("%s is damaged; remove it once no task is queued", statePath(out))
	}
	return s, nil
}

func (s state) write(out string) error {
	data, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return record.Replace(statePath(out), append(data, '\n'), 0o644)
}

// An entry is one of our tasks in the queue.
type entry struct {
	job       string
	task      int
	timeLimit string
	reason    string // why it is pending, or "" if it is not or Slurm has yet to say
}

// readQueue returns our tasks in the queue, and forgets the jobs that have none.
func (s *state) readQueue(ctx context.Context) (entries []entry, err error) {
	tables := map[string]string{} // by cluster
	var alive []string
	for _, job := range s.Jobs {
		_, cluster, _ := strings.Cut(job, ";")
		if _, known := tables[cluster]; !known {
			if tables[cluster], err = squeue(ctx, cluster); err != nil {
				return nil, err
			}
		}
		found, err := parseQueue(tables[cluster], job, s.Offsets[job])
		if err != nil {
			return nil, err
		}
		if len(found) > 0 {
			entries, alive = append(entries, found...), append(alive, job)
		}
	}
	s.Jobs = alive
	maps.DeleteFunc(s.Offsets, func(job string, _ int) bool { return !slices.Contains(alive, job) })
	slices.SortFunc(entries, func(a, b entry) int { return a.task - b.task })
	return entries, nil
}

// squeue lists all the user's jobs, as asking by ID is an error for one that Slurm has forgotten.
func squeue(ctx context.Context, cluster string) (string, error) {
	user := fmt.Sprint("--user=", os.Getuid()) // old versions lack --me
	cmd := exec.CommandContext(ctx, "squeue", user, "--all", "--noheader", "--array", "--format=%F %K %T %l %r")
	if cluster != "" {
		cmd.Args = append(cmd.Args, "--clusters="+cluster)
	}
	// A user's defaults for squeue would hide tasks from us.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "SQUEUE_") })
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	table, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("squeue: %w: %s", err, bytes.TrimSpace(stderr.Bytes()))
	}
	return string(table), nil
}

func parseQueue(table, job string, offset int) (entries []entry, err error) {
	for line := range strings.Lines(table) {
		fields := strings.Fields(line)
		if len(fields) < 2 || fields[0] != jobNumber(job) {
			continue
		}
		index, err := strconv.Atoi(fields[1])
		if err != nil {
			return nil, fmt.Errorf("squeue: %q is no task of job %s", fields[1], job)
		}
		e := entry{job: job, task: offset + index}
		if len(fields) > 4 && fields[2] == "PENDING" && fields[4] != "None" {
			e.timeLimit, e.reason = fields[3], strings.Join(fields[4:], " ")
		}
		entries = append(entries, e)
	}
	return entries, nil
}

func jobNumber(job string) string {
	number, _, _ := strings.Cut(job, ";")
	return number
}

// explain says why a task is pending, and what to do if waiting will not help.
// The reasons are those of squeue(1).
func (e entry) explain() string {
	cancel := "scancel " + jobNumber(e.job) + " and submit again with "
	switch reason := e.reason; {
	case strings.HasSuffix(reason, "TimeLimit") || strings.Contains(reason, "MaxWallDuration"):
		advice := cancel + "more --tasks, or with -- --time or --partition"
		return fmt.Sprintf("%s: a time of %s is over the limit; %s", reason, e.timeLimit, advice)
	case slices.Contains([]string{"PartitionConfig", "PartitionNodeLimit", "BadConstraints", "MaxMemPerLimit"}, reason):
		const cause = "the partition does not allow the cores, the memory or the time"
		return fmt.Sprintf("%s: %s (%s); %sless, or with -- --partition", reason, cause, e.timeLimit, cancel)
	case reason == "DependencyNeverSatisfied" || reason == "InvalidAccount" || reason == "InvalidQOS":
		return fmt.Sprintf("%s: it cannot start; %sother options", reason, cancel)
	case reason == "JobHeldUser" || strings.Contains(reason, "requeued held"):
		return fmt.Sprintf("%s: scontrol release %s lets it start", reason, jobNumber(e.job))
	case reason == "JobArrayTaskLimit":
		return reason + ": as many are running as --throttle allows"
	}
	return e.reason
}
