// Package trial makes one run: it puts a task to a strategy in a process of its
// own, and judges what comes back.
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
	Certify  bool   // a Go solver's "infeasible" is to get a certificate, on its clock
}

// Key returns the key of the trial's run.
func (t Trial) Key() record.Key {
	return record.Key{Instance: t.Problem.Name, Strategy: t.Strategy.Name, Seed: t.Seed}
}

// A Result is a run, with what its record does not hold.
type Result struct {
	record.Run
	Unconfirmed  bool   // its claim rests on the solver's word
	Contradicted bool   // it is wrong by what is known, and not by its own evidence
	Printed      []byte // the end of what the solver wrote
	Warning      string // about the input that it was given

	late bool // its packing came too long after the timeout to count
}

// Run makes the run and records its status, costs and verified solution. Whatever
// the solver does is a status; an error means that the run was cut short or the
// harness failed, so that it should be made again.
func (t Trial) Run(ctx context.Context, supervisor *process.Supervisor) (Result, error) {
	question, err := task.Find(t.Task)
	if err != nil {
		return Result{}, err
	}
	var result Result
	if input := t.Strategy.Input; input == "" || input == "cnf" {
		result, err = t.inWorker(ctx, supervisor)
	} else {
		result, err = t.outside(ctx, supervisor, question)
	}
	if err == nil {
		err = t.certify(ctx, &result.Run)
	}
	if err != nil {
		return Result{}, err
	}
	result.Key, result.Family, result.Limits = t.Key(), t.Problem.Family, t.Limits
	t.judge(question, &result)
	return result, nil
}

// judge holds a claim against the problem and the limits. A false claim is wrong
// however late it came, and a true one counts only inside the limits.
func (t Trial) judge(question task.Task, r *Result) {
	confirmed, fault := t.check(question, r)
	overspent := r.PeakMemory > t.Limits.Memory
	overworked := t.Limits.MaxWork > 0 && r.Stats["work"] > t.Limits.MaxWork
	switch limits := t.Limits; {
	case fault != nil:
		r.Status, r.Reason = record.Wrong, fault.Error()
	case r.Status == record.Wrong:
	case overspent:
		r.Status, r.Reason = record.Memout, fmt.Sprintf("past the memory limit of %g MiB", float64(limits.Memory)/(1<<20))
	case r.Seconds >= limits.Timeout && r.Status != record.Crash:
		r.Status, r.Reason = record.Timeout, fmt.Sprint("timeout after ", t.timeout())
	case r.Claims() && overworked:
		r.Status, r.Reason = record.Unknown, fmt.Sprint("past the work limit of ", limits.MaxWork)
	}
	if r.Status != record.Wrong && r.Value > 0 && (overspent || overworked || r.late) {
		r.Packing, r.Reason = record.Packing{}, r.Reason+"; its packing was not found within the limits"
	}
	r.Unconfirmed = r.Claims() && !confirmed
	r.Certified = r.Certified && r.Status == record.Infeasible
	if r.Status != record.Solved && r.Value == 0 {
		r.Solution, r.Options = nil, nil
	}
	if r.Status != record.Counted && r.Status != record.Wrong {
		r.Count = ""
	}
}

// check holds a run's claim, if it has one, against its evidence and then against what is known.
func (t Trial) check(question task.Task, r *Result) (confirmed bool, fault error) {
	if !r.Claims() {
		return false, nil
	}
	if fault := question.Verify(t.Problem, r.Run); fault != nil {
		r.Packing = record.Packing{} // a record has only verified ones
		return false, fault
	}
	confirmed, fault = question.Judge(t.Problem.Instance, r.Run)
	r.Contradicted = fault != nil
	return confirmed, fault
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
	run := record.Run{Status: record.Crash, Reason: noAnswer(outcome.Exit, outcome.Stderr),
		Seconds: outcome.Wall.Seconds(), CPUSeconds: outcome.CPU.Seconds(), PeakMemory: outcome.PeakMemory}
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
