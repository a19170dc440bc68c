package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab/encode"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// encodeFlags are the flags of encode.
type encodeFlags struct {
	input                        puzzleInput
	to, encoding, counter, bound string
	memory                       int64
}

func encodeCommand() *cobra.Command {
	f := encodeFlags{encoding: string(encode.Edge), counter: string(encode.Totalizer), bound: "at-least", memory: work.DefaultMemory}
	cmd := &cobra.Command{
		Use:   "encode [FILE] --to dlx|cnf|lp",
		Short: "Write a puzzle for an exact-cover, SAT or MIP solver",
		Long: `Write one puzzle for another tool. A missing FILE or - is standard input.

  dlx  an exact cover with multiplicities, for Knuth's DLX3 and "packlab cover"
  cnf  a DIMACS formula, for CaDiCaL and other SAT solvers
  lp   a 0-1 program in CPLEX's LP format, for CBC, GLPK and other MIP solvers

The result has a solution just if the puzzle has a tiling.`,
		Example: `echo '{"height": 2, "width": 3, "pieces": [[1,2], [2,2]]}' | packlab encode --to dlx | packlab cover --count
packlab gen --size 8 | packlab encode --to cnf --encoding wall > puzzle.cnf
packlab gen --size 8 | packlab encode --to lp > puzzle.lp`,
		Args: cobra.MaximumNArgs(1),
		RunE: f.run,
	}
	f.input.addFlags(cmd)
	addChoiceFlag(cmd, &f.to, "to", "the format to write", "dlx", "cnf", "lp")
	addChoiceFlag(cmd, &f.encoding, "encoding", "for cnf, the clauses that keep placements apart", "edge", "order", "wall", "sequential", "pairwise")
	addChoiceFlag(cmd, &f.counter, "counter", "for cnf, the circuit that counts a shape's placements", "totalizer", "sequential")
	addChoiceFlag(cmd, &f.bound, "bound", "for cnf, whether that count is bounded from below only", "at-least", "exact")
	cmd.Flags().Var((*byteSize)(&f.memory), "memory", "memory for the encoding, such as 512MiB")
	return cmd
}

func (f *encodeFlags) run(cmd *cobra.Command, args []string) error {
	if f.to == "" {
		return errors.New("name a format: --to dlx, --to cnf or --to lp")
	}
	for _, name := range []string{"encoding", "counter", "bound"} {
		if f.to != "cnf" && cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s is only for --to cnf", name)
		}
	}
	var only *puzzle.Puzzle
	for p, err := range f.input.puzzles(cmd, args) {
		if err != nil {
			return err
		}
		if only != nil {
			return errors.New("the input has several puzzles, and an encoding holds one")
		}
		only = p
	}
	if only == nil {
		return errors.New("the input has no puzzle")
	}
	ctx := cmd.Context()
	err := f.write(ctx, only, stoppableWriter{ctx, cmd.OutOrStdout()}, warner(cmd))
	switch {
	case err != nil && ctx.Err() != nil:
		return errInterrupted
	case errors.Is(err, puzzle.ErrMemory):
		fmt.Fprintln(cmd.ErrOrStderr(), "packlab:", err)
		return exitOutOfTime
	}
	return err
}

func (f *encodeFlags) write(ctx context.Context, p *puzzle.Puzzle, out io.Writer, warn func(string)) error {
	if f.to == "cnf" {
		encoded, err := encode.ToCNF(ctx, p, encode.CNFOptions{
			Encoding: encode.Encoding(f.encoding), Counter: encode.Counter(f.counter), Bound: encode.Bound(f.bound),
			Reductions: encode.AllReductions, Memory: f.memory,
		})
		if err != nil {
			return err
		}
		return encoded.WriteDIMACS(out)
	}
	encoded, err := encode.ToCover(ctx, p, encode.CoverOptions{Memory: f.memory})
	switch {
	case err != nil:
		return err
	case f.to == "lp":
		return encoded.WriteLP(ctx, out, f.memory)
	case encoded.Problem.Primary() == 0:
		// The format wants an item, and this one keeps the number of solutions.
		_, err = io.WriteString(out, "empty\nempty\n")
		return err
	}
	if err := encoded.Problem.CheckDLX3(); err != nil {
		warn(err.Error())
	}
	return encoded.Problem.Write(out)
}

// A stoppableWriter fails once its context ends.
type stoppableWriter struct {
	ctx context.Context
	io.Writer
}

func (w stoppableWriter) Write(data []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	return w.Writer.Write(data)
}
