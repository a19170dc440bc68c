// Package trial makes one run: it puts a strategy to a puzzle in a process of
// its own, and judges what comes back.
package trial

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/packlab/packlab/bench/internal/process"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

// A Trial is a run that is still to be made.
type Trial struct {
	Puzzle   *puzzle.Puzzle
	Strategy record.Strategy
	Seed     uint64
	Limits   record.Limits
	Dir      string // where an outside solver is started
}

// Run makes the run and records its status, costs and verified tiling. Whatever
// the solver does is a status; an error means that the run was cut short or the
// harness failed, so that it should be made again.
func (t Trial) Run(ctx context.Context, warden *process.Warden) (record.Run, error) {
	start := t.inWorker
	if t.Strategy.Input == "json" {
		start = t.outside
	}
	run, err := start(ctx, warden)
	if err != nil {
		return run, err
	}
	run.Key, run.Limits = record.Key{Instance: t.Puzzle.Name, Strategy: t.Strategy.Name, Seed: t.Seed}, t.Limits
	t.judge(&run)
	return run, nil
}

// judge holds a claim against the puzzle and the limits. A false claim is wrong
// however late it came, and a true one counts only inside the limits.
func (t Trial) judge(run *record.Run) {
	if run.Status == record.Solved {
		if err := puzzle.Verify(t.Puzzle, run.Solution); err != nil {
			run.Status, run.Reason = record.Wrong, err.Error()
		}
	}
	p := t.Puzzle
	switch {
	case run.Status == record.Wrong:
	case run.Status == record.Infeasible && (p.Expect == puzzle.Solved || p.Tilings != nil && p.Tilings.Sign() > 0):
		run.Status, run.Reason = record.Wrong, "infeasible, but the board is known to have a tiling"
	case run.PeakMemory > t.Limits.Memory:
		run.Status, run.Reason = record.Memout, fmt.Sprintf("past the memory limit of %g MiB", float64(t.Limits.Memory)/(1<<20))
	case run.Seconds >= t.Limits.Timeout && run.Status != record.Crash:
		run.Status, run.Reason = record.Timeout, fmt.Sprint("timeout after ", t.timeout())
	}
	if run.Status != record.Solved {
		run.Solution = nil
	}
}

// unanswered returns the run of a program that gave no well-formed answer.
func unanswered(outcome process.Outcome) record.Run {
	run := record.Run{Status: record.Crash, Reason: noAnswer(outcome.Exit, outcome.Stderr),
		Seconds: outcome.Wall.Seconds(), CPUSeconds: outcome.CPU.Seconds(), PeakMemory: outcome.PeakMemory}
	if outcome.Exceeded == process.TimeLimit {
		run.Status = record.Timeout
	}
	return run
}

func noAnswer(exit, stderr string) string {
	return strings.TrimSuffix(fmt.Sprintf("no answer (%s): %s", exit, stderr), ": ")
}

func (t Trial) timeout() time.Duration {
	return time.Duration(t.Limits.Timeout*1e9 + 0.5)
}

// command fills in an outside solver's command. The second result says whether
// it names the file: if not, it must be given the content as standard input.
func (t Trial) command(file string) (args []string, named bool) {
	fill := strings.NewReplacer(
		"{file}", file,
		"{seed}", strconv.FormatUint(t.Seed, 10),
		"{timeout}", strconv.FormatFloat(t.Limits.Timeout, 'f', -1, 64),
		"{threads}", strconv.Itoa(t.Limits.Threads))
	for _, arg := range t.Strategy.Command {
		args = append(args, fill.Replace(arg))
	}
	return args, slices.ContainsFunc(t.Strategy.Command, func(arg string) bool { return strings.Contains(arg, "{file}") })
}

func (t Trial) inputFile(scratch string) string {
	return filepath.Join(scratch, "puzzle."+t.Strategy.Input)
}
