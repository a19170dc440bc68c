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
	"time"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/internal/process"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

const (
	// grace is how long past its timeout a solver may take to hand in its counters.
	grace = 250 * time.Millisecond
	// startUp is what a worker gets, off the clock, to start and read its puzzle.
	startUp = 10 * time.Second
	// replyMark sets a worker's reply apart from whatever its solver prints.
	replyMark = "\x00packlab reply\x00"
)

// An order is a worker's input.
type order struct {
	Trial
	Scratch string
}

// A reply is a worker's output.
type reply struct {
	Run     record.Run
	Failure string // of the harness, such as a full disk
}

// inWorker runs a Go solver, or a SAT solver with its encoding, in a copy of
// this program. The copy keeps the clock, so its start-up is not charged.
func (t Trial) inWorker(ctx context.Context, warden *process.Warden) (record.Run, error) {
	input, err := json.Marshal(order{t, warden.Scratch})
	if err != nil {
		return record.Run{}, err
	}
	// A worker stops itself, once for the warm-up and once for the run. The
	// warden's deadline is for one too wedged to do so.
	outcome, err := warden.Run(ctx, process.Request{Self: true, Stdin: input, Timeout: 2*t.timeout() + startUp, Memory: t.Limits.Memory})
	if err != nil {
		return record.Run{}, err
	}
	var r reply
	_, data, _ := bytes.Cut(outcome.Stdout, []byte(replyMark))
	if json.NewDecoder(bytes.NewReader(data)).Decode(&r) != nil {
		return unanswered(outcome), nil
	}
	if r.Failure != "" {
		return record.Run{}, errors.New(r.Failure)
	}
	r.Run.PeakMemory = max(r.Run.PeakMemory, outcome.PeakMemory)
	if t.Strategy.Input != "" { // only the warden has seen the SAT solver end
		r.Run.CPUSeconds = outcome.CPU.Seconds()
	}
	return r.Run, nil
}

// Work is the worker's side of a trial. The program must exit when Work returns,
// since a solver that ignores its context is still running.
func Work(in io.Reader, out io.Writer, extra map[string]puzzle.Solver) error {
	var o order
	if err := json.NewDecoder(in).Decode(&o); err != nil {
		return err
	}
	// The collector's threads count towards the limit too.
	runtime.GOMAXPROCS(o.Limits.Threads)
	debug.SetMemoryLimit(o.Limits.Memory / 8 * 7)
	options := packlab.Options{Strategy: o.Strategy.Name, Solver: extra[o.Strategy.Name], Seed: o.Seed,
		Timeout: o.timeout(), Threads: o.Limits.Threads, MaxWork: o.Limits.MaxWork, Memory: o.Limits.Memory}

	replies := make(chan reply, 1)
	watchdog := time.NewTimer(options.Timeout + grace)
	start, cpu := time.Now(), process.CPUTime()
	go func() {
		if o.Strategy.Input == "" {
			warmUp(options)
		} else {
			options.Solver = satProgram{o}
		}
		watchdog.Reset(options.Timeout + grace)
		replies <- solve(o.Puzzle, options)
	}()
	var r reply
	select {
	case r = <-replies:
	case <-watchdog.C:
		r.Run = record.Run{Status: record.Timeout, Seconds: time.Since(start).Seconds(), CPUSeconds: (process.CPUTime() - cpu).Seconds()}
	}
	r.Run.PeakMemory = process.PeakMemory()
	data, err := json.Marshal(r)
	if err == nil {
		_, err = fmt.Fprintf(out, "%s%s\n", replyMark, data)
	}
	return err
}

func solve(p *puzzle.Puzzle, options packlab.Options) reply {
	cpu, start := process.CPUTime(), time.Now()
	result, err := packlab.Solve(context.Background(), p, options)
	if err != nil {
		result.Elapsed, result.Reason = time.Since(start), err.Error()
	}
	cpu = process.CPUTime() - cpu
	run := record.Run{Reason: result.Reason, Solution: result.Solution, Stats: result.Stats,
		Seconds: result.Elapsed.Seconds(), CPUSeconds: cpu.Seconds(),
		EncodingSeconds: result.Encoding.Seconds(), SearchSeconds: max(0, result.Elapsed-result.Encoding).Seconds()}
	switch {
	case errors.Is(err, errHarness):
		return reply{Failure: err.Error()}
	case errors.Is(err, packlab.ErrWrong):
		run.Status = record.Wrong
	case errors.Is(err, context.DeadlineExceeded), errors.Is(result.Stop, context.DeadlineExceeded):
		run.Status = record.Timeout
	case err != nil:
		run.Status = record.Crash
	case result.Status == puzzle.Solved:
		run.Status = record.Solved
	case result.Status == puzzle.Infeasible:
		run.Status = record.Infeasible
	case errors.Is(result.Stop, puzzle.ErrMemory):
		run.Status = record.Memout
	default:
		run.Status = record.Unknown
	}
	return reply{Run: run}
}
