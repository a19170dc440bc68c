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

// requests returns the sbatch options for tasks, of which the longest has these runs.
func requests(plan *runner.Plan, tasks []int, runs []record.Key) []string {
	const (
		perRun  = 0.5       // seconds to start a run, and to stop it
		perTask = 120       // seconds to make the boards
		harness = 256 << 20 // bytes, with room for a run to be caught past its limit
	)
	limits := plan.Manifest.Limits
	seconds := plan.WorstCase(runs).Seconds()*1.05 + float64(len(runs))*perRun + perTask
	memory := float64(plan.Jobs) * (float64(limits.Memory) + harness)
	for _, instance := range plan.Manifest.Instances {
		memory += float64(2048 + instance.Height*instance.Width + 64*instance.Pieces)
	}
	for _, problem := range plan.Problems {
		if problem.Cover != nil {
			memory += float64(64*problem.Items + 32*problem.Cover.Entries())
		}
	}
	logs := strings.ReplaceAll(filepath.Join(plan.Out, folder), "%", "%%")
	return []string{
		"--parsable",
		"--job-name=packlab-" + plan.Manifest.Name,
		"--array=" + Ranges(tasks),
		"--ntasks=1",
		fmt.Sprint("--cpus-per-task=", plan.Jobs*limits.Threads),
		fmt.Sprintf("--mem=%.0fM", math.Ceil(memory/(1<<20))),
		fmt.Sprintf("--time=%.0f", math.Ceil(seconds/60)),
		"--output=" + filepath.Join(logs, "%A_%a.log"),
	}
}

// Ranges writes sorted numbers as Slurm does: 1-3,7.
func Ranges(numbers []int) string {
	var ranges []string
	for len(numbers) > 0 {
		n := 1
		for n < len(numbers) && numbers[n] == numbers[0]+n {
			n++
		}
		text := strconv.Itoa(numbers[0])
		if n > 1 {
			text += "-" + strconv.Itoa(numbers[n-1])
		}
		ranges, numbers = append(ranges, text), numbers[n:]
	}
	return strings.Join(ranges, ",")
}

// script returns what each of so many tasks runs.
func (o Options) script(tasks int) (string, error) {
	program, err := o.keepProgram()
	if err != nil {
		return "", err
	}
	command := slices.Concat([]string{program}, o.SelfArgs, []string{"--out", o.Out, "--jobs", strconv.Itoa(o.Jobs)})
	if o.MixBuilds {
		command = append(command, "--mix-builds")
	}
	if o.Quick {
		command = append(command, "--quick")
	}
	if o.File != "" {
		file, err := filepath.Abs(o.File)
		if err != nil {
			return "", err
		}
		command = append(command, file)
	}
	return fmt.Sprintf("#!/bin/sh\nexec %s --shard \"$SLURM_ARRAY_TASK_ID/%d\"\n", shell.Quote(command...), tasks), nil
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
	if err == nil {
		err = os.MkdirAll(filepath.Dir(path), 0o777)
	}
	if err == nil {
		err = os.WriteFile(path+".partial", data, 0o777)
	}
	if err != nil {
		return "", err
	}
	return path, os.Rename(path+".partial", path)
}
