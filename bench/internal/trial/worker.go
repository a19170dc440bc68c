package trial

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"runtime/debug"
	"strings"
	"sync/atomic"
	"time"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/internal/process"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/task"
	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/certificate"
	"github.com/packlab/packlab/puzzle/setting"
)

const (
	// grace is how long past its timeout a solver may take to hand in its counters.
	grace = 250 * time.Millisecond
	// startUp is what a worker gets, off the clock, to start and read its puzzle.
	startUp = 10 * time.Second
	// replyMark sets a worker's reply apart from whatever its solver prints.
	replyMark = "\x00packlab reply\x00"
)

// An order is a worker's input. It has one of Puzzle and Cover.
type order struct {
	Trial
	Puzzle  *puzzle.Puzzle
	Cover   string // in Knuth's format
	Scratch string
}

// A reply is a worker's output.
type reply struct {
	Answer  task.Answer
	Failure string // of the harness, such as a full disk
}

// inWorker runs a Go solver, or a SAT solver with its encoding, in a copy of
// this program. The copy keeps the clock, so its start-up is not charged.
func (t Trial) inWorker(ctx context.Context, supervisor *process.Supervisor, question *task.Task) (Result, error) {
	input, err := t.order(supervisor.Scratch)
	if err != nil {
		return Result{}, err
	}
	// A worker stops itself, once for the warm-up and once for the run. The
	// supervisor's deadline is for one too wedged to do so.
	request := process.Request{Self: true, Stdin: input, Timeout: 2*t.timeout() + startUp, Memory: t.Limits.Memory}
	outcome, err := supervisor.Run(ctx, request)
	if err != nil {
		return Result{}, err
	}
	var r reply
	stdout, data, _ := bytes.Cut(outcome.Stdout, []byte(replyMark))
	if json.NewDecoder(bytes.NewReader(data)).Decode(&r) != nil {
		return unanswered(outcome), nil
	}
	if r.Failure != "" {
		return Result{}, errors.New(r.Failure)
	}
	run := question.Verify(ctx, t.Problem, r.Answer)
	run.PeakMemory = max(run.PeakMemory, outcome.PeakMemory)
	if t.Strategy.Input != "" { // only the supervisor has seen the SAT solver end
		run.CPUSeconds = outcome.CPU.Seconds()
	}
	return Result{Run: run, Printed: printed(stdout, outcome.StderrTail)}, nil
}

func (t Trial) order(scratch string) ([]byte, error) {
	o := order{Trial: t, Scratch: scratch}
	if t.Problem.Kind == record.Puzzle {
		o.Puzzle = t.blind()
		return json.Marshal(o)
	}
	var text strings.Builder
	if err := t.Problem.Cover.Write(&text); err != nil {
		return nil, err
	}
	o.Cover = text.String()
	return json.Marshal(o)
}

func (o order) problem() (record.Problem, error) {
	if o.Puzzle != nil {
		return record.Problem{Puzzle: o.Puzzle}, nil
	}
	problem, err := cover.Read(strings.NewReader(o.Cover), cover.ReadOptions{})
	return record.Problem{Instance: record.Instance{Kind: record.Cover}, Cover: problem}, err
}

// solver returns the solver with its settings made.
func (o order) solver(extra map[string]puzzle.Solver) (puzzle.Solver, error) {
	switch s := o.Strategy; {
	case s.Input != "":
		return newSATProgram(o)
	case s.Program != "":
		return setting.Apply(extra[s.Base], strings.TrimPrefix(s.Name, s.Base))
	default:
		return packlab.NewSolver(s.Name)
	}
}

// Work is the worker's side of a trial. The program must exit when Work returns,
// since a solver that ignores its context is still running.
func Work(in io.Reader, out io.Writer, extra map[string]puzzle.Solver) error {
	var o order
	if err := json.NewDecoder(in).Decode(&o); err != nil {
		return err
	}
	question, taskErr := task.Find(o.Task)
	problem, problemErr := o.problem()
	solver, solverErr := o.solver(extra)
	if err := errors.Join(taskErr, problemErr, solverErr); err != nil {
		return err
	}
	// The collector's threads count towards the limit too.
	runtime.GOMAXPROCS(o.Limits.Threads)
	debug.SetMemoryLimit(o.Limits.Memory / 8 * 7)
	options := task.Options{Below: o.Below, Options: packlab.Options{
		Solver: solver, Seed: o.Seed, Certify: o.Certify,
		Timeout: o.timeout(), Threads: o.Limits.Threads, MaxWork: o.Limits.MaxWork, Memory: o.Limits.Memory,
	}}
	r := o.askInTime(question, problem, options)
	r.Answer.Run.PeakMemory = process.PeakMemory()
	if len(r.Answer.Certificate) > certificate.MaxBytes {
		r.Answer.Certificate = nil
		r.Answer.Run.Uncertified = fmt.Sprintf("its certificate is past the limit of %d MiB", certificate.MaxBytes>>20)
	}
	data, err := json.Marshal(r)
	if err == nil {
		_, err = fmt.Fprintf(out, "%s%s\n", replyMark, data)
	}
	return err
}

// askInTime returns the solver's reply or, if it overruns its time, what it had to show until then.
func (o order) askInTime(question *task.Task, p record.Problem, options task.Options) reply {
	var soFar atomic.Pointer[task.Answer]
	soFar.Store(new(task.Answer))
	options.Progress = func(a task.Answer) { soFar.Store(&a) }

	replies := make(chan reply, 1)
	watchdog := time.NewTimer(options.Timeout + grace)
	start, cpu := time.Now(), process.CPUTime()
	go func() {
		if o.Strategy.Input == "" {
			warmUp(question, Sample(o.Task, p.Kind), options.Options)
		}
		watchdog.Reset(options.Timeout + grace)
		replies <- ask(question, p, options)
	}()
	select {
	case r := <-replies:
		return r
	case <-watchdog.C:
	}
	a := *soFar.Load()
	a.Run.Status, a.Run.CPUSeconds = record.Timeout, (process.CPUTime() - cpu).Seconds()
	if a.Bound == 0 || a.Bound != p.Puzzle.Value(a.Height, a.Width) { // or it has answered, and then hung
		a.Run.Seconds = time.Since(start).Seconds()
	}
	return reply{Answer: a}
}

func ask(question *task.Task, p record.Problem, options task.Options) reply {
	cpu, start := process.CPUTime(), time.Now()
	a, err := question.Ask(context.Background(), p, options)
	if err != nil {
		a = task.Answer{}
		a.Run.Status, a.Run.Reason, a.Run.Seconds = record.Crash, err.Error(), time.Since(start).Seconds()
	}
	a.Run.CPUSeconds = (process.CPUTime() - cpu).Seconds()
	a.Run.SearchSeconds = max(0, a.Run.Seconds-a.Run.EncodingSeconds)
	switch {
	case errors.Is(err, errHarness):
		return reply{Failure: err.Error()}
	case errors.Is(err, packlab.ErrWrong):
		a.Run.Status = record.Wrong
	case errors.Is(err, context.DeadlineExceeded):
		a.Run.Status = record.Timeout
	}
	return reply{Answer: a}
}
