package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab/encode"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
	"github.com/packlab/packlab/puzzle/work"
)

// encodeFlags are the flags of encode. Those of a formula are the settings of cnf.
type encodeFlags struct {
	input         puzzleInput
	to, objective string
	memory        int64
	cnf           encode.CNFOptions
}

func encodeCommand() *cobra.Command {
	f := encodeFlags{memory: work.DefaultMemory}
	f.cnf = encode.CNFOptions{Encoding: encode.Edge, Reductions: encode.AllReductions}
	cmd := &cobra.Command{
		Use:   "encode [FILE] --to dlx|cnf|wcnf|lp|mzn",
		Short: "Write a puzzle for an exact-cover, SAT, MaxSAT, MIP or constraint solver",
		Long: `Write one puzzle for another tool. A missing FILE or - is standard input.

  dlx   an exact cover with multiplicities, for Knuth's DLX3 and "packlab cover"
  cnf   a DIMACS formula, for CaDiCaL and other SAT solvers
  wcnf  weighted MaxSAT, for clasp and other MaxSAT solvers
  lp    CPLEX's LP format, for CBC, GLPK and other MIP solvers
  mzn   a MiniZinc model, for Gecode and other constraint solvers

For a board, the result has a solution just if the puzzle has a tiling. For a
strip or a box, the optimum of wcnf, lp or mzn is the least height or area.`,
		Example: `packlab gen --size 6 | packlab encode --to dlx | packlab cover --count
packlab gen --size 8 | packlab encode --to cnf --encoding order > puzzle.cnf
packlab gen --size 8 | packlab encode --to lp > puzzle.lp
packlab gen --family strip --pieces 8 | packlab encode --objective height --to wcnf > strip.wcnf`,
		Args: cobra.MaximumNArgs(1),
		RunE: f.run,
	}
	f.input.addFlags(cmd)
	addChoiceFlag(cmd, &f.to, "to", "the format to write", "dlx", "cnf", "wcnf", "lp", "mzn")
	addChoiceFlag(cmd, &f.objective, "objective", "for wcnf, lp and mzn, what to minimize", "height", "area")
	for _, s := range setting.Of(f.cnf) {
		usage, value := "for cnf and wcnf, "+s.Summary, s.Values[0]
		if s.Name == "encoding" {
			const format = "the `name` of an encoding: %s (default edge for cnf, order for wcnf)"
			usage, value = fmt.Sprintf(format, strings.Join(s.Values, ", ")), ""
		} else if slices.Contains(s.Needs, "encoding=order") {
			usage = "for the order encoding, " + s.Summary
		}
		addChoiceFlag(cmd, &value, s.Name, usage, s.Values...)
	}
	cmd.Flags().Var((*byteSize)(&f.memory), "memory", "memory for the encoding, such as 512MiB")
	return cmd
}

func (f *encodeFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.check(cmd); err != nil {
		return err
	}
	p, err := f.read(cmd, args)
	if err != nil {
		return err
	}
	ctx := cmd.Context()
	err = f.write(ctx, p, stoppableWriter{ctx, cmd.OutOrStdout()}, warner(cmd))
	switch {
	case err != nil && ctx.Err() != nil:
		return errInterrupted
	case errors.Is(err, reduce.ErrVast):
		return fmt.Errorf("%w; --to cnf --encoding order and --to mzn take larger ones", err)
	}
	return err
}

// check refuses flags that would have no effect, and makes the formula's settings.
func (f *encodeFlags) check(cmd *cobra.Command) (err error) {
	if f.to == "" {
		return errors.New("name a format: --to dlx, cnf, wcnf, lp or mzn")
	}
	if f.objective != "" && !f.minimizes() {
		return fmt.Errorf("--to %s has no objective; wcnf, lp and mzn have one", f.to)
	}
	var given []string
	for _, s := range setting.Of(f.cnf) {
		if flag := cmd.Flags().Lookup(s.Name); flag.Changed {
			if f.to != "cnf" && f.to != "wcnf" {
				return fmt.Errorf("--%s is only for --to cnf and --to wcnf", s.Name)
			}
			given = append(given, s.Name+"="+flag.Value.String())
		}
	}
	if f.cnf.Memory = f.memory; f.to == "wcnf" {
		f.cnf.Encoding = encode.Order
	}
	f.cnf, err = setting.Apply(f.cnf, strings.Join(given, ","))
	return err
}

// minimizes reports whether the format can have an objective.
func (f *encodeFlags) minimizes() bool { return f.to != "dlx" && f.to != "cnf" }

// read returns the only puzzle of the input. It has no board if it is to be minimized.
func (f *encodeFlags) read(cmd *cobra.Command, args []string) (only *puzzle.Puzzle, _ error) {
	f.input.unsized = true
	for p, err := range f.input.puzzles(cmd, args) {
		if err != nil {
			return nil, err
		}
		if only != nil {
			return nil, errors.New("the input has several puzzles, and an encoding holds one")
		}
		only = p
	}
	switch {
	case only == nil:
		return nil, errors.New("the input has no puzzle")
	case only.Board.Height() == 0 && !f.minimizes():
		return nil, fmt.Errorf("the puzzle has no board, which --to %s needs: give it one with --board HxW, "+
			"or write it with an objective, as wcnf, lp or mzn", f.to)
	case only.Board.Height() == 0 || f.objective != "":
		return only.Unsized(puzzle.Objective(f.objective))
	case f.to == "wcnf":
		return nil, errors.New("a board has nothing to minimize: give --objective height or area, or use --to cnf")
	}
	return only, nil
}

func (f *encodeFlags) write(ctx context.Context, p *puzzle.Puzzle, out io.Writer, warn func(string)) error {
	switch {
	case f.to == "wcnf":
		return encode.WriteWCNF(ctx, out, p, f.cnf)
	case f.to == "mzn":
		return encode.WriteMiniZinc(ctx, out, p)
	case f.to == "lp" && p.Board.Height() == 0:
		return encode.WriteStripLP(ctx, out, p, f.memory)
	case f.to == "cnf":
		encoded, err := encode.ToCNF(ctx, p, f.cnf)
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
