package trial

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"time"

	"github.com/packlab/packlab/bench/internal/process"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/task"
	"github.com/packlab/packlab/encode"
	"github.com/packlab/packlab/puzzle"
)

// Grace returns how long past its timeout a strategy may run. A solver with its
// own clock gets time to start, and one that uses all its time gets a moment to
// print its best packing.
func Grace(question record.Task, s record.Strategy) time.Duration {
	switch {
	case s.OwnClock:
		return 2 * time.Second
	case question.Minimizes():
		return grace
	}
	return 0
}

// An input is a problem as an outside solver reads it.
type input struct {
	text     []byte
	encoding time.Duration                        // what turning a puzzle into an exact cover took
	tiling   func([]int) (puzzle.Solution, error) // the way back from that
	warning  string
}

// outside runs a solver that reads a problem and prints an answer. Its time runs
// from its start to its exit, unless the experiment trusts its own clock. The
// encoding of a puzzle is added to that.
func (t Trial) outside(ctx context.Context, supervisor *process.Supervisor, question task.Task) (Result, error) {
	in, err := t.input(ctx)
	if ctx.Err() != nil {
		return Result{}, context.Cause(ctx)
	} else if err != nil {
		return Result{Run: record.Run{Status: task.Stopped(err), Reason: err.Error(), Seconds: in.encoding.Seconds()}}, nil
	}
	file := t.inputFile(supervisor.Scratch)
	args, named := t.command(file)
	request := process.Request{Args: args, Dir: t.Dir, Timeout: t.timeout() + Grace(t.Task, t.Strategy) - in.encoding, Memory: t.Limits.Memory, Pattern: t.Strategy.Answer}
	if !named {
		request.Stdin = in.text
	} else if err := os.WriteFile(file, in.text, 0o666); err != nil {
		return Result{}, err
	}
	outcome, err := supervisor.Run(ctx, request)
	if err != nil {
		return Result{}, err
	}
	result := t.read(outcome, question, in)
	encoding := in.encoding.Seconds()
	result.Seconds += encoding
	result.CPUSeconds += encoding
	result.EncodingSeconds += encoding
	result.Warning = in.warning
	return result, nil
}

// read returns what an outside solver has made of its input.
func (t Trial) read(outcome process.Outcome, question task.Task, in input) Result {
	result := unanswered(outcome)
	a, ok := readAnswer(outcome, t.Strategy.Answer)
	if !ok {
		return result
	}
	stopped := outcome.Exceeded == process.TimeLimit
	if stopped { // it answered, and then hung
		result.Seconds = outcome.Answers[len(outcome.Answers)-1].After.Seconds()
	}
	a.fill(&result.Run, question, task.Answer{Width: t.Problem.Width, Cover: t.Strategy.Input == "dlx", Tiling: in.tiling})
	a.fillCosts(&result.Run, t.Strategy.OwnClock)
	// The time that a solver gets to start is not for searching.
	result.late = t.Strategy.OwnClock && result.Seconds > 1.1*t.Limits.Timeout+grace.Seconds()
	if stopped && result.Value > 0 && !result.Status.Decided() { // it was still looking for a better packing
		result.Seconds = max(result.Seconds, t.Limits.Timeout)
	}
	return result
}

// input fails if the problem cannot be put in the solver's format within the limits.
func (t Trial) input(ctx context.Context) (in input, err error) {
	if t.Strategy.Input == "json" {
		in.text, err = puzzleLine(t.blind())
		return in, err
	}
	problem := t.Problem.Cover
	if p := t.Problem.Puzzle; p != nil {
		ctx, cancel := context.WithTimeout(ctx, t.timeout())
		defer cancel()
		start := time.Now()
		encoded, err := encode.ToCover(ctx, p, encode.CoverOptions{Memory: t.Limits.Memory})
		in.encoding = time.Since(start)
		if err != nil {
			return in, err
		}
		problem = encoded.Problem
		in.tiling = func(options []int) (puzzle.Solution, error) {
			if err := problem.Verify(options); err != nil {
				return nil, err
			}
			return p.Assign(encoded.Tiling(options))
		}
	}
	if err := problem.CheckDLX3(); err != nil {
		in.warning = err.Error()
	}
	var text bytes.Buffer
	err = problem.Write(&text)
	in.text = text.Bytes()
	return in, err
}

// puzzleLine writes p in the one form that a solver must know: always with its
// board drawn, and with rotate.
func puzzleLine(p *puzzle.Puzzle) ([]byte, error) {
	data, err := json.Marshal(p)
	if err != nil {
		return nil, err
	}
	var object map[string]any
	if err := json.Unmarshal(data, &object); err != nil {
		return nil, err
	}
	object["rotate"] = !p.NoRotate
	if p.Board.Height() > 0 {
		object["board"] = p.Board.Rows()
		delete(object, "height")
		delete(object, "width")
	}
	data, err = json.Marshal(object)
	return append(data, '\n'), err
}
