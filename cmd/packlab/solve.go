package main

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"time"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// solveFlags are the flags of solve.
type solveFlags struct {
	input   puzzleInput
	options packlab.Options
	format  string
	all     bool
	limit   int64
	sample  int64
}

func solveCommand() *cobra.Command {
	f := solveFlags{format: "text", options: packlab.Options{Timeout: 10 * time.Second}}
	cmd := &cobra.Command{
		Use:   "solve [FILE...]",
		Short: "Find a tiling, or prove that there is none",
		Long: `Find a tiling of each puzzle, or prove that there is none. A missing FILE or -
is standard input. A puzzle is JSON, rows typed under "board:", the kata's
JavaScript or Python, or a table of numbers from the literature.

The exit status is 2 if some input was bad, or else 3 if some budget ran out, or
else 1 if some puzzle has no tiling, or else 0.`,
		Example: `echo '{"board": [".00.", ".000"], "pieces": [[1,2], [1,2], [1,1]]}' | packlab solve
packlab gen --family holed --size 12 --count 3 | packlab solve --format json
packlab gen --size 12 | packlab solve --format svg > tiling.svg
echo '{"height": 2, "width": 2, "pieces": [[1,2], [1,2]]}' | packlab solve --all`,
		RunE: f.run,
	}
	f.input.addFlags(cmd)
	addSearchFlags(cmd, &f.options)
	addChoiceFlag(cmd, &f.format, "format", "how to write the answers", "text", "json", "svg")
	flags := cmd.Flags()
	flags.BoolVar(&f.options.Certify, "certify", false, "add to an infeasible answer a proof that verify can check")
	flags.BoolVar(&f.all, "all", false, "list every tiling")
	flags.Int64Var(&f.limit, "limit", 0, "list at most this many tilings of each puzzle; implies --all")
	flags.Int64Var(&f.sample, "sample", 0, "draw this many tilings of each puzzle, uniformly and independently")
	cmd.MarkFlagsMutuallyExclusive("sample", "all")
	cmd.MarkFlagsMutuallyExclusive("sample", "limit")
	return cmd
}

func (f *solveFlags) run(cmd *cobra.Command, files []string) error {
	if err := checkAtLeastOne(cmd, "limit", "sample"); err != nil {
		return err
	}
	solve := f.solveOne
	if f.all || f.limit > 0 || f.sample > 0 {
		solve = f.listAll
	}
	return answerPuzzles(cmd, f.input.puzzles(cmd, files), f.format, f.options, solve)
}

func (f *solveFlags) solveOne(p *puzzle.Puzzle, out *answerWriter) error {
	result, err := packlab.Solve(out.cmd.Context(), p, f.options)
	if err != nil {
		return out.fail(p.Name, err)
	}
	switch result.Status {
	case puzzle.Solved:
		checkExpected(out.cmd, p, big.NewInt(1), nil)
	case puzzle.Infeasible:
		checkExpected(out.cmd, p, new(big.Int), new(big.Int))
	}
	return out.write(p, result, 0)
}

func (f *solveFlags) listAll(p *puzzle.Puzzle, out *answerWriter) error {
	ctx, start, count := out.cmd.Context(), time.Now(), int64(0)
	tilings := packlab.All(ctx, p, f.options)
	if f.sample > 0 {
		tilings = packlab.Sample(ctx, p, packlab.SampleOptions{Options: f.options})
	}
	for solution, err := range tilings {
		if err != nil && ctx.Err() == nil && !work.RanOut(err) {
			return out.fail(p.Name, err)
		}
		result := puzzle.Result{Status: puzzle.Solved, Solution: solution}
		switch {
		case err == nil:
			count++
		case f.sample > 0:
			result = puzzle.Stopped(cutShort(count, err), nil)
		default:
			result = puzzle.Stopped(fmt.Errorf("the list is incomplete: %w", err), nil)
		}
		result.Elapsed = time.Since(start)
		if err := out.write(p, result, count); err != nil {
			return err
		}
		if err != nil || count == cmp.Or(f.sample, f.limit) {
			if f.sample > 0 {
				count = min(count, 1) // they may all be the same
			}
			checkExpected(out.cmd, p, big.NewInt(count), nil)
			return nil
		}
	}
	checkExpected(out.cmd, p, big.NewInt(count), big.NewInt(count))
	if count > 0 {
		return nil
	}
	// The empty list is the proof. A short search often has a more telling reason.
	const brief = 50_000
	result, err := packlab.Solve(ctx, p, packlab.Options{Threads: 1, MaxWork: brief, Memory: f.options.Memory})
	if err != nil || result.Status != puzzle.Infeasible {
		result = puzzle.Result{Status: puzzle.Infeasible, Reason: "an exhaustive search listed no tiling"}
	}
	if options := f.options; options.Certify {
		options.Solver = decided(result)
		if options.Timeout > 0 {
			options.Timeout = max(options.Timeout-time.Since(start), 1)
		}
		result, err = packlab.Solve(ctx, p, options)
		if err != nil {
			return out.fail(p.Name, err)
		}
	}
	result.Elapsed, result.Stats = time.Since(start), nil
	return out.write(p, result, 0)
}

// decided is a solver that repeats a result, so that Solve has only to certify it.
type decided puzzle.Result

func (decided) Takes() puzzle.Rules { return puzzle.Rules{Waste: true, Upright: true} }

func (d decided) Solve(context.Context, *puzzle.Puzzle, puzzle.Options) (puzzle.Result, error) {
	return puzzle.Result(d), nil
}
