package trial

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"time"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/internal/reduce"

	"github.com/packlab/packlab/bench/internal/process"
	"github.com/packlab/packlab/encode"
	"github.com/packlab/packlab/encode/cnf"
	"github.com/packlab/packlab/puzzle"
)

// errHarness is wrapped by a failure that is not the solver's.
var errHarness = errors.New("cannot hand the solver its input")

// A satProgram is an outside SAT solver as a Go solver, so that encoding,
// writing and decoding are charged and limited like the search itself.
type satProgram struct{ order }

// Takes says that the encoder knows every rule.
func (satProgram) Takes() puzzle.Rules { return puzzle.Rules{Waste: true, Upright: true} }

func (s satProgram) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	var placements encode.Cover
	r, err := s.decide(ctx, func() (*cnf.Formula, int, error) {
		encoded, err := encode.ToCNF(ctx, p, encode.CNFOptions{Encoding: encode.Encoding(s.Strategy.Encoding), Memory: options.Memory})
		if err != nil {
			return nil, 0, err
		}
		placements.Rects = encoded.Rects
		return encoded.Formula, len(encoded.Rects), nil
	})
	result := puzzle.Result{Status: r.Status, Reason: r.Reason, Stop: r.Stop, Stats: r.Stats, Encoding: r.Encoding}
	if r.Status == puzzle.Solved {
		result.Solution, err = p.Assign(placements.Tiling(r.Solution))
		err = reduce.Wrong(err)
	}
	return result, err
}

func (s satProgram) SolveCover(ctx context.Context, p *cover.Problem, options puzzle.Options) (cover.Result, error) {
	return s.decide(ctx, func() (*cnf.Formula, int, error) {
		formula, err := encode.CoverToCNF(ctx, p, options.Memory)
		return formula, p.Options(), err
	})
}

// decide gives the solver the formula that build returns. Its first so many
// variables stand for options, and the solution is those that are true.
func (s satProgram) decide(ctx context.Context, build func() (formula *cnf.Formula, options int, err error)) (cover.Result, error) {
	start := time.Now()
	formula, options, err := build()
	if ctx.Err() != nil || errors.Is(err, puzzle.ErrMemory) {
		return cover.Result{Stop: errors.Join(err, ctx.Err()), Reason: fmt.Sprint(err), Encoding: time.Since(start)}, nil
	} else if err != nil {
		return cover.Result{}, err
	}
	file, err := os.Create(s.inputFile(s.Scratch))
	if err == nil {
		defer file.Close()
		err = formula.WriteDIMACS(file)
	}
	if err == nil {
		_, err = file.Seek(0, io.SeekStart)
	}
	if err != nil {
		return cover.Result{}, fmt.Errorf("%w: %w", errHarness, err)
	}
	stats := puzzle.Stats{"variables": int64(formula.Variables()), "clauses": int64(formula.Clauses())}
	debug.FreeOSMemory() // or our copy of the formula would count against the solver's limit
	result := cover.Result{Encoding: time.Since(start), Stats: stats}

	status, model, err := s.ask(ctx, file, options)
	result.Status = status
	switch {
	case status == puzzle.Solved:
		for _, variable := range model {
			result.Solution = append(result.Solution, int(variable-1))
		}
		slices.Sort(result.Solution)
		result.Solution = slices.Compact(result.Solution)
	case status == puzzle.Infeasible:
		result.Reason = "the formula is unsatisfiable"
	case ctx.Err() != nil:
		result.Stop, err = ctx.Err(), nil
	default:
		result.Reason = "the solver gave up"
	}
	return result, err
}

// ask starts the solver and returns as soon as its answer is complete. The supervisor
// kills whatever is still running then, and keeps the output that is passed on to ours.
func (s satProgram) ask(ctx context.Context, file *os.File, options int) (puzzle.Status, []cnf.Lit, error) {
	args, named := s.command(file.Name())
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	output, writer := io.Pipe()
	var stderr process.Excerpt
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = s.Dir, writer, io.MultiWriter(&stderr, os.Stderr), time.Second
	if !named {
		cmd.Stdin = file
	}
	if err := cmd.Start(); err != nil {
		return puzzle.Unknown, nil, err
	}
	go func() {
		cmd.Wait() // cmd.ProcessState says how it ended
		writer.Close()
	}()
	v := verdict{variables: options}
	if err := v.read(io.TeeReader(output, os.Stdout)); err != nil || v.final() {
		return v.status(err), v.model, err
	}
	err := v.finish(resultFile(file.Name()), cmd.ProcessState.ExitCode())
	if errors.Is(err, errNoVerdict) {
		err = errors.New(noAnswer(cmd.ProcessState.String(), stderr.String()))
	} else if err != nil {
		err = fmt.Errorf("%w (%v)", err, cmd.ProcessState)
	}
	return v.status(err), v.model, err
}
