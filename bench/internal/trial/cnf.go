package trial

// An outside SAT solver runs as the strategy sat with another engine. So encoding, writing
// and decoding are charged and limited like the search itself, and it minimizes as gini does.

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"time"

	"github.com/packlab/packlab/bench/internal/process"
	"github.com/packlab/packlab/encode"
	"github.com/packlab/packlab/encode/cnf"
	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/exact/sat"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
	"github.com/packlab/packlab/puzzle/work"
)

// errHarness is wrapped by a failure that is not the solver's.
var errHarness = errors.New("cannot hand the solver its input")

var errGaveUp = errors.New("the solver gave up")

// Encoder returns the strategy sat with the settings in a record.Strategy's Encoding.
func Encoder(encoding string) (sat.Strategy, error) {
	return setting.Apply(sat.NewStrategy(), "encoding="+cmp.Or(encoding, string(encode.Auto)))
}

// A satProgram is an outside SAT solver as a Go solver.
type satProgram struct{ sat.Strategy }

func newSATProgram(o order) (satProgram, error) {
	s, err := Encoder(o.Strategy.Encoding)
	s.Engine = func(f *cnf.Formula) (sat.Decider, error) { return writeFormula(o, f) }
	return satProgram{s}, err
}

// blame tells a budget that ran out from a solver that gave up, and from a fault.
func blame(stop, err error) (budget, fault error) {
	switch {
	case err != nil || stop == nil || errors.Is(stop, errGaveUp):
		return nil, err
	case work.RanOut(stop):
		return stop, nil
	}
	return nil, stop
}

func (s satProgram) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	options.MaxWork = 0
	result, err := s.Strategy.Solve(ctx, p, options)
	result.Stop, err = blame(result.Stop, err)
	return result, err
}

func (s satProgram) SolveCover(ctx context.Context, p *cover.Problem, options puzzle.Options) (cover.Result, error) {
	if s.CNF.Encoding.OnlyPacks() { // it is meant for the experiment's puzzles
		s.CNF.Encoding = encode.Auto
	}
	options.MaxWork = 0
	result, err := s.Strategy.SolveCover(ctx, p, options)
	result.Stop, err = blame(result.Stop, err)
	return result, err
}

func (s satProgram) Minimize(
	ctx context.Context, p *puzzle.Puzzle, options puzzle.Options, report func(puzzle.Improvement) bool,
) (puzzle.Stats, error) {
	options.MaxWork = 0
	stats, err := s.Strategy.Minimize(ctx, p, options, report)
	if errors.Is(err, errGaveUp) {
		err = nil
	}
	return stats, err
}

// A formulaFile is a sat.Decider that starts the solver afresh for each question. It keeps
// the formula on disk, where it does not count against the solver's memory.
type formulaFile struct {
	order
	variables, clauses int
	added              [][]cnf.Lit
}

func (s *formulaFile) formulaPath() string { return s.inputFile(s.Scratch) + ".formula" }

func writeFormula(o order, f *cnf.Formula) (*formulaFile, error) {
	s := &formulaFile{order: o, variables: f.Variables(), clauses: f.Clauses()}
	file, err := os.Create(s.formulaPath())
	if err == nil {
		err = errors.Join(f.WriteClauses(file, ""), file.Close())
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errHarness, err)
	}
	return s, nil
}

func (s *formulaFile) Add(clause ...cnf.Lit) error {
	s.added = append(s.added, slices.Clone(clause))
	return nil
}

func (s *formulaFile) Solve(ctx context.Context, assume ...cnf.Lit) (model []cnf.Lit, found bool, err error) {
	file, err := s.writeQuestion(slices.AppendSeq(slices.Clip(s.added), slices.Chunk(assume, 1)))
	if err != nil {
		return nil, false, fmt.Errorf("%w: %w", errHarness, err)
	}
	defer file.Close()
	debug.FreeOSMemory()
	status, model, err := s.ask(ctx, file)
	switch {
	case status != puzzle.Unknown:
		slices.Sort(model)
		return slices.Compact(model), status == puzzle.Solved, nil
	case ctx.Err() != nil:
		return nil, false, ctx.Err()
	}
	return nil, false, cmp.Or(err, errGaveUp)
}

// writeQuestion returns the solver's input: the formula with more clauses, open at its start.
func (s *formulaFile) writeQuestion(more [][]cnf.Lit) (*os.File, error) {
	path := s.inputFile(s.Scratch)
	if err := os.RemoveAll(resultFile(path)); err != nil { // or it might pass for the next answer
		return nil, err
	}
	formula, err := os.Open(s.formulaPath())
	if err != nil {
		return nil, err
	}
	defer formula.Close()
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	out := bufio.NewWriter(file)
	fmt.Fprintf(out, "p cnf %d %d\n", s.variables, s.clauses+len(more))
	_, err = out.ReadFrom(formula)
	for _, clause := range more {
		out.Write(cnf.AppendClause(nil, clause))
	}
	if err := errors.Join(err, out.Flush(), file.Close()); err != nil {
		return nil, err
	}
	return os.Open(path)
}

// ask starts the solver, and ends it as soon as its answer is complete. The
// supervisor keeps the output that is passed on to ours.
func (s *formulaFile) ask(ctx context.Context, file *os.File) (puzzle.Status, []cnf.Lit, error) {
	ctx, kill := context.WithCancel(ctx)
	defer kill()
	args, named := s.command(file.Name())
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	output, writer := io.Pipe()
	defer output.Close()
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
	v := verdict{variables: s.variables}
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
