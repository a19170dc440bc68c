package trial

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"time"

	"github.com/packlab/packlab/bench/internal/process"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/task"
	"github.com/packlab/packlab/encode"
	"github.com/packlab/packlab/internal/reduce"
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
	kind     record.Kind                          // of the text, which may encode a puzzle as an exact cover
	encoding time.Duration                        // what that took
	tiling   func([]int) (puzzle.Solution, error) // the way back from that
	warning  string
}

// decode turns a solution of an encoded puzzle into its tiling.
func (in input) decode(a task.Answer) task.Answer {
	if in.tiling == nil || a.Status != string(record.Solved) {
		return a
	}
	var fault error
	if a.Solution, fault = in.tiling(a.Options); fault != nil {
		return task.Answer{Run: record.Run{Status: record.Wrong, Reason: fault.Error()}}
	}
	return a
}

// outside runs a solver that reads a problem and prints answers. The encoding of a puzzle is added to its time.
func (t Trial) outside(ctx context.Context, supervisor *process.Supervisor, question *task.Task) (Result, error) {
	in, err := t.input(ctx)
	encoding := in.encoding.Seconds()
	if err != nil {
		return Result{Run: record.Run{Status: task.Stopped(err), Reason: err.Error(), Seconds: encoding}}, nil
	}
	file := t.inputFile(supervisor.Scratch)
	args, named := t.command(file)
	request := process.Request{
		Args: args, Dir: t.Dir, Pattern: t.Strategy.Answer,
		Timeout: t.timeout() + Grace(t.Task, t.Strategy) - in.encoding, Memory: t.Limits.Memory,
	}
	if !named {
		request.Stdin = in.text
	} else if err := os.WriteFile(file, in.text, 0o666); err != nil {
		return Result{}, err
	}
	outcome, err := supervisor.Run(ctx, request)
	if err != nil {
		return Result{}, err
	}
	result := t.read(ctx, question, in, outcome)
	result.Seconds += encoding
	result.CPUSeconds += encoding
	result.EncodingSeconds += encoding
	result.Warning = in.warning
	return result, nil
}

// input fails if the problem cannot be put in the solver's format within the limits.
func (t Trial) input(ctx context.Context) (in input, err error) {
	if t.Strategy.Input == "json" {
		in.text, err = puzzleLine(t.blind())
		return in, err
	}
	problem := t.Problem.Cover
	in.kind = record.Cover
	if p := t.Problem.Puzzle; p != nil {
		if p.Board.Vast() {
			return in, fmt.Errorf("no exact cover can be made of the board: %w", reduce.ErrVast)
		}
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

// puzzleLine writes p in the one form that a solver must know: with rotate, and with its board
// drawn. Only an open rectangle that is too large for that has a height and a width instead.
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
	if p.Board.Height() > 0 && !p.Board.Vast() {
		object["board"] = p.Board.Rows()
		delete(object, "height")
		delete(object, "width")
	}
	data, err = json.Marshal(object)
	return append(data, '\n'), err
}
