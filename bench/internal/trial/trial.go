// Package trial makes one run: it puts a task to a strategy in a process of its
// own, and checks what comes back.
package trial

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/packlab/packlab/bench/internal/process"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/task"
	"github.com/packlab/packlab/puzzle"
)

// A Trial is a run that is still to be made.
type Trial struct {
	Task     record.Task
	Problem  record.Problem `json:"-"` // a worker is told less of it
	Strategy record.Strategy
	Seed     uint64
	Limits   record.Limits
	Dir      string // where an outside solver is started

	// For a second opinion:
	Certify bool // its proof is to get a certificate
	Below   int  // as in task.Options
}

// Key returns the key of the trial's run.
func (t Trial) Key() record.Key {
	key := record.Key{Instance: t.Problem.Name, Strategy: t.Strategy.Name, Seed: t.Seed}
	key.Strategy = task.Referee{Strategy: key.Strategy, Certify: t.Certify}.Name()
	return key
}

// A Result is a run, with what its record does not hold.
type Result struct {
	record.Run
	Unproved     bool   // its claim rests on the solver's word
	Contradicted bool   // it is wrong by what is known, and not by its own evidence
	Printed      []byte // the end of what the solver wrote
	Warning      string // about the input that it was given
}

// Run makes the run and records its status, costs and verified solution. Whatever
// the solver does is a status; an error means that the run was cut short or the
// harness failed, so that it should be made again.
func (t Trial) Run(ctx context.Context, supervisor *process.Supervisor) (result Result, err error) {
	question, err := task.Find(t.Task)
	if err != nil {
		return Result{}, err
	}
	if input := t.Strategy.Input; input == "" || input == "cnf" {
		result, err = t.inWorker(ctx, supervisor, question)
	} else {
		result, err = t.outside(ctx, supervisor, question)
	}
	if ctx.Err() != nil {
		return Result{}, context.Cause(ctx)
	} else if err != nil {
		return Result{}, err
	}
	return t.complete(question, result), nil
}

// complete holds a verified run against what is known, and then against the limits. A false
// claim is thus wrong however late it came, and a true one counts only inside the limits.
func (t Trial) complete(question *task.Task, r Result) Result {
	judged := task.Witness{Run: r.Run, By: &t.Strategy, Label: "it"}
	question.Judge(t.Problem.Instance, &judged)
	r.Contradicted = judged.Status != r.Status
	r.Run = judged.Run
	if r.Status != record.Wrong {
		t.enforceLimits(&r.Run)
	}
	r.Unproved = r.Claims() && !judged.Backed
	r.Key, r.Family, r.Limits, r.Below = t.Key(), t.Problem.Family, t.Limits, t.Below
	return r
}

// enforceLimits takes from a run what it has not earned. An anytime search is meant
// to use up its time, and keeps its packing and its bound then.
func (t Trial) enforceLimits(run *record.Run) {
	overspent, overworked := run.PeakMemory > t.Limits.Memory, run.Claims() && t.overworked(run.Stats)
	switch {
	case overspent:
		run.Status = record.Memout
		run.Reason = fmt.Sprintf("past the memory limit of %g MiB", float64(t.Limits.Memory)/(1<<20))
	case run.Seconds >= t.Limits.Timeout && run.Status != record.Crash:
		run.Status, run.Reason = record.Timeout, fmt.Sprint("timeout after ", t.timeout())
	case overworked:
		run.Status, run.Reason = record.Unknown, fmt.Sprint("past the work limit of ", t.Limits.MaxWork)
	default:
		return
	}
	if (overspent || overworked) && run.Packing != (record.Packing{}) {
		run.Packing, run.Trace = record.Packing{}, nil
		run.Reason += "; its packing was not found within the limits"
	}
	run.Count, run.Options, run.Certified = "", nil, run.Certified && run.Bound > 0
	if run.Value == 0 {
		run.Solution = nil
	}
}

func (t Trial) overworked(stats puzzle.Stats) bool {
	return t.Limits.MaxWork > 0 && stats["work"] > t.Limits.MaxWork
}

// blind returns the puzzle as a solver may see it: with nothing that is known
// about it, and under a name that tells neither its family nor its verdict.
func (t Trial) blind() *puzzle.Puzzle {
	p := *t.Problem.Puzzle
	p.Name, p.Expect, p.Tilings, p.Optimum = t.Problem.Hash, puzzle.Unknown, nil, 0
	return &p
}

// unanswered returns the result of a program that gave no well-formed answer.
func unanswered(outcome process.Outcome) Result {
	run := record.Run{
		Status: record.Crash, Reason: noAnswer(outcome.Exit, outcome.Stderr),
		Seconds: outcome.Wall.Seconds(), CPUSeconds: outcome.CPU.Seconds(), PeakMemory: outcome.PeakMemory,
	}
	if outcome.Exceeded == process.TimeLimit {
		run.Status = record.Timeout
	}
	return Result{Run: run, Printed: printed(outcome.Stdout, outcome.StderrTail)}
}

func noAnswer(exit, stderr string) string {
	return strings.TrimSuffix(fmt.Sprintf("no answer (%s): %s", exit, stderr), ": ")
}

// printed joins the ends of a program's two streams. It is nil if both are blank.
func printed(stdout, stderr []byte) (text []byte) {
	const kept = 256 << 10
	for i, stream := range [][]byte{stdout, stderr} {
		if len(bytes.TrimSpace(stream)) == 0 {
			continue
		}
		title := [...]string{"standard output", "standard error"}[i]
		if len(stream) >= kept {
			title, stream = "the end of "+title, stream[len(stream)-kept:]
		}
		text = fmt.Appendf(text, "== %s\n%s\n", title, bytes.TrimSuffix(stream, []byte("\n")))
	}
	return text
}

func (t Trial) timeout() time.Duration { return duration(t.Limits.Timeout) }

func duration(seconds float64) time.Duration { return time.Duration(seconds*1e9 + 0.5) }

// command fills in an outside solver's command. The second result says whether
// it names the file: if not, it must be given the content as standard input.
func (t Trial) command(file string) (args []string, named bool) {
	files := []string{"{file}", file}
	if t.Strategy.Input == "cnf" {
		files = append(files, "{result}", resultFile(file))
	}
	fill := strings.NewReplacer(files...)
	for _, arg := range t.Strategy.CommandFor(t.Seed, t.Limits.Threads, t.Limits.Timeout) {
		args = append(args, fill.Replace(arg))
	}
	return args, t.Strategy.Mentions("file")
}

func resultFile(inputFile string) string { return inputFile + ".result" }

func (t Trial) inputFile(scratch string) string {
	return filepath.Join(scratch, "puzzle."+t.Strategy.Input)
}
