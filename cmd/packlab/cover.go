package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/big"
	"time"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/exact/bitcover"
	"github.com/packlab/packlab/exact/dlx"
	"github.com/packlab/packlab/exact/sat"
	"github.com/packlab/packlab/internal/work"
)

// coverFlags are the flags of packlab cover.
type coverFlags struct {
	count, all bool
	limit      int64
	engine     string
	timeout    time.Duration
	threads    int
	memory     int64
}

func coverCommand() *cobra.Command {
	f := coverFlags{engine: "auto"}
	cmd := &cobra.Command{
		Use:   "cover [FILE.dlx]",
		Short: "Solve, count or list any exact-cover problem",
		Long: `Solve an exact-cover problem in the text format of Knuth's DLX programs.

The first line names the primary items, then after a lone | the secondary ones.
2|a wants a twice, and 1:3|a one to three times. Each later line is an option,
in which x:c gives the secondary item x the colour c.

A solution is printed as one line, with | between its options.`,
		Example: `  echo 'a b c/a b/c/a/b c' | tr / '\n' | packlab cover --all
  echo '2|a | x/a x:red/a x:red/a x:blue/a' | tr / '\n' | packlab cover --count`,
		Args: cobra.MaximumNArgs(1),
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.BoolVar(&f.count, "count", false, "print the number of solutions")
	flags.BoolVar(&f.all, "all", false, "print every solution, not only the first")
	flags.Int64Var(&f.limit, "limit", 0, "stop listing or counting at this many solutions")
	addChoiceFlag(cmd, &f.engine, "engine", "auto counts with bit sets and a memory of subproblems, and lists as dlx does", "auto", "dlx", "sat")
	addBudgetFlags(cmd, &f.timeout, &f.threads, &f.memory)
	cmd.MarkFlagsMutuallyExclusive("count", "all")
	return cmd
}

func (f *coverFlags) run(cmd *cobra.Command, args []string) error {
	if f.limit < 0 || f.timeout < 0 || f.threads < 0 {
		return errors.New("--limit, --timeout and --threads cannot be negative")
	}
	file, name, err := openInput(cmd, args)
	if err != nil {
		return err
	}
	defer file.Close()
	problem, err := cover.Read(file, cover.ReadOptions{File: name, Warn: warner(cmd)})
	if err != nil {
		return err
	}
	ctx := cmd.Context()
	if f.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, f.timeout, fmt.Errorf("timeout after %v", f.timeout))
		defer cancel()
	}
	if f.count {
		err = f.printCount(ctx, problem, cmd.OutOrStdout(), warner(cmd))
	} else {
		err = f.printSolutions(ctx, problem, cmd.OutOrStdout())
	}
	if err != nil && (errors.Is(err, context.Cause(ctx)) || errors.Is(err, work.ErrMemory)) {
		if f.count {
			fmt.Fprintln(cmd.OutOrStdout(), "unknown")
		}
		fmt.Fprintln(cmd.ErrOrStderr(), "packlab: unknown:", err)
		return exitOutOfTime
	}
	if errors.Is(err, errNoSolution) {
		fmt.Fprintln(cmd.ErrOrStderr(), "packlab:", err)
		return exitNo
	}
	return err
}

func (f *coverFlags) dlx(problem *cover.Problem) *dlx.Engine {
	return dlx.New(problem, dlx.Options{Threads: f.threads, Memory: f.memory})
}

func (f *coverFlags) solutions(ctx context.Context, problem *cover.Problem) iter.Seq2[[]int, error] {
	if f.engine == "sat" {
		return sat.Covers(ctx, problem, sat.Options{Memory: f.memory})
	}
	return f.dlx(problem).Solutions(ctx)
}

func (f *coverFlags) printCount(ctx context.Context, problem *cover.Problem, out io.Writer, warn func(string)) (err error) {
	var count *big.Int
	switch {
	case f.limit > 0 || f.engine == "sat":
		var seen int64
		seen, err = takeSolutions(f.solutions(ctx, problem), f.limit, problem.Verify)
		if count = big.NewInt(seen); f.limit > 0 && seen == f.limit {
			warn("the count stopped at --limit, and there may be more solutions")
		}
	case f.engine == "dlx":
		count, err = f.dlx(problem).Count(ctx)
	default:
		count, err = bitcover.Count(ctx, problem, bitcover.Options{Threads: f.threads, Memory: f.memory})
	}
	if err == nil {
		_, err = fmt.Fprintln(out, count)
	}
	return err
}

var errNoSolution = errors.New("there is no solution")

func (f *coverFlags) printSolutions(ctx context.Context, problem *cover.Problem, w io.Writer) error {
	limit := f.limit
	if limit == 0 && !f.all {
		limit = 1
	}
	// Each solution is written as it is found, since the next may be hours away.
	var line []byte
	seen, err := takeSolutions(f.solutions(ctx, problem), limit, func(solution []int) error {
		if err := problem.Verify(solution); err != nil {
			return fmt.Errorf("wrong answer: %w", err)
		}
		line = line[:0]
		for i, option := range solution {
			if i > 0 {
				line = append(line, " | "...)
			}
			line = problem.AppendOption(line, option)
		}
		line = append(line, '\n')
		_, err := w.Write(line)
		return err
	})
	if err == nil && seen == 0 {
		return errNoSolution
	}
	return err
}

// takeSolutions visits up to limit solutions, or all for 0, and counts them.
func takeSolutions(solutions iter.Seq2[[]int, error], limit int64, visit func([]int) error) (seen int64, err error) {
	for solution, err := range solutions {
		if err == nil {
			err = visit(solution)
		}
		if err != nil {
			return seen, err
		}
		if seen++; seen == limit {
			break
		}
	}
	return seen, nil
}
