package slurm

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/packlab/packlab/bench/internal/process"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/runner"
	"github.com/packlab/packlab/bench/internal/shell"
)

// A job is what the arrays of one submission have in common.
type job struct {
	Options
	extras extras
	state  state
	needs  needs
}

// needs are what each task asks for.
type needs struct {
	name               string
	cores              int
	mebibytes, minutes float64
}

// needsOf returns enough for any of some tasks, which lack these runs, among so many in all.
func needsOf(plan *runner.Plan, lacking map[int][]record.Key, tasks int) needs {
	const (
		secondsPerRun  = 0.5 // to start it, and to stop it
		secondsPerTask = 120 // to make the boards, and to outwait the lock of a task that died

		bytesPerTask  = 128 << 20 // for slurmstepd, which Slurm may charge to the job, and for bench itself
		bytesPerJob   = 256 << 20 // for a supervisor, with room for a run to be caught past its limit
		bytesPerBoard = 6 << 10   // beside its cells and pieces
		bytesPerRun   = 4 << 10   // for its record
	)
	seconds := 0.0
	for _, runs := range lacking {
		worst := plan.WorstCase(runs).Seconds() + plan.WorstOpinions(runs).Seconds()
		seconds = max(seconds, 1.05*worst+float64(len(runs))*secondsPerRun)
	}
	m := plan.Manifest
	memory := bytesPerTask + float64(plan.Jobs)*(float64(m.Memory)+bytesPerJob)
	memory += float64(len(m.Instances)*len(m.Strategies)*len(m.Seeds)) / float64(tasks) * bytesPerRun
	for _, instance := range m.Instances {
		memory += float64(bytesPerBoard + instance.Height*instance.Width + 64*instance.Pieces)
	}
	for _, problem := range plan.Problems {
		if problem.Cover != nil {
			memory += float64(64*problem.Items + 32*problem.Cover.Entries())
		}
	}
	mebibytes, minutes := math.Ceil(memory/(1<<20)), math.Ceil((seconds+secondsPerTask)/60)
	return needs{m.Name, plan.Jobs * m.Threads, mebibytes, minutes}
}

// command returns what submits an array.
func (j *job) command(a array) []string {
	indices := ranges(a.indices())
	if j.Throttle > 0 {
		indices += fmt.Sprint("%", j.Throttle)
	}
	name := "packlab-" + j.needs.name
	command := []string{"sbatch", "--parsable", "--job-name=" + name, "--array=" + indices, "--ntasks=1"}
	// These do not yield to the user's other ways of saying the same.
	if !j.extras.has("cpus-per-gpu") {
		command = append(command, fmt.Sprint("--cpus-per-task=", j.needs.cores))
	}
	if !j.extras.has("mem-per-cpu", "mem-per-gpu") {
		command = append(command, fmt.Sprintf("--mem=%.0fM", j.needs.mebibytes))
	}
	logs := strings.ReplaceAll(filepath.Join(j.Out, folder), "%", "%%")
	command = append(command, fmt.Sprintf("--time=%.0f", j.needs.minutes), "--output="+filepath.Join(logs, "%A_%a.log"))
	return slices.Concat(command, j.extras.args, j.dependency())
}

// dependency makes an array wait for those before it if there is a throttle, which
// Slurm applies to each array alone.
func (j *job) dependency() []string {
	if j.Throttle == 0 || len(j.state.Jobs) == 0 {
		return nil
	}
	after := "afterany"
	for _, earlier := range j.state.Jobs {
		after += ":" + jobNumber(earlier)
	}
	// Slurm cannot join ours to the user's "any of these". The earlier arrays wait for that too.
	if own, found := j.extras.find("dependency"); found && own.value != "" && !strings.Contains(own.value, "?") {
		after = own.value + "," + after
	}
	return []string{"--dependency=" + after}
}

// script returns what the tasks of an array run.
func (j *job) script(offset int) (string, error) {
	program, err := j.keepProgram()
	if err != nil {
		return "", err
	}
	command := slices.Concat([]string{program}, j.SelfArgs, []string{"--out", j.Out, "--jobs", strconv.Itoa(j.Jobs)})
	if j.MixBuilds {
		command = append(command, "--mix-builds")
	}
	if j.Quick {
		command = append(command, "--quick")
	}
	if j.File != "" {
		file, err := filepath.Abs(j.File)
		if err != nil {
			return "", err
		}
		command = append(command, file)
	}
	task := "$SLURM_ARRAY_TASK_ID"
	if offset > 0 {
		task = fmt.Sprintf("$((SLURM_ARRAY_TASK_ID + %d))", offset)
	}
	return fmt.Sprintf("#!/bin/sh\nexec %s --shard \"%s/%d\"\n", shell.Quote(command...), task, j.state.Tasks), nil
}

// keepProgram copies this program into the folder, where the nodes can see it
// and where neither a rebuild nor the end of "go run" takes it away.
func (o Options) keepProgram() (string, error) {
	path := filepath.Join(o.Out, folder, o.Build.ID, filepath.Base(os.Args[0]))
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	self, err := process.Executable()
	if err != nil {
		return "", err
	}
	data, err := os.ReadFile(self)
	if err != nil {
		return "", err
	}
	return path, record.Replace(path, data, 0o755)
}
