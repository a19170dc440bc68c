package main

import (
	"cmp"
	"errors"
	"iter"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// coverFlags are the flags of cover.
type coverFlags struct {
	batch
	options    packlab.CountOptions
	count, all bool
	sample     int64
	engine     string
	several    bool // files
}

// A coverAnswer is one line of cover --format json, without --count.
type coverAnswer struct {
	Name     string       `json:"name"`
	Status   string       `json:"status"`
	Solution []int        `json:"solution,omitzero"` // option numbers, from 0
	Options  []string     `json:"options,omitzero"`  // the same, as they were written
	Reason   string       `json:"reason,omitempty"`
	Strategy string       `json:"strategy,omitempty"`
	Seconds  float64      `json:"seconds"`
	Stats    puzzle.Stats `json:"stats,omitempty"`
}

func coverCommand() *cobra.Command {
	f := coverFlags{batch: batch{format: "text"}, engine: "auto"}
	cmd := &cobra.Command{
		Use:   "cover [FILE.dlx...]",
		Short: "Solve, count, list or sample any exact-cover problem",
		Long: `Solve exact-cover problems in the text format of Knuth's DLX programs.

The first line names the primary items, then after a lone | the secondary ones.
2|a wants a twice, and 1:3|a one to three times. Each later line is an option,
in which x:c gives the secondary item x the colour c.

A solution is printed as one line, with | between its options.`,
		Example: `  echo 'a b c/a b/c/a/b c' | tr / '\n' | packlab cover --all
  echo '2|a | x/a x:red/a x:red/a x:blue/a' | tr / '\n' | packlab cover --count --format json`,
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.BoolVar(&f.count, "count", false, "print the number of solutions")
	flags.BoolVar(&f.all, "all", false, "print every solution, not only the first")
	flags.Int64Var(&f.options.Limit, "limit", 0, "stop listing or counting at this many solutions")
	flags.Int64Var(&f.sample, "sample", 0, "draw this many solutions, uniformly and independently")
	addShardFlag(cmd, &f.options, "with --count, ")
	addChoiceFlag(cmd, &f.engine, "engine", "the strategy, where dlx makes no restarts", "auto", "dlx", "sat")
	addChoiceFlag(cmd, &f.format, "format", "how to write the answers", "text", "json")
	addSearchFlags(cmd, &f.options.Options)
	cmd.MarkFlagsMutuallyExclusive("count", "all", "sample")
	cmd.MarkFlagsMutuallyExclusive("limit", "sample", "shard")
	cmd.MarkFlagsMutuallyExclusive("engine", "strategy")
	return cmd
}

func (f *coverFlags) run(cmd *cobra.Command, files []string) error {
	if cmd.Flags().Changed("engine") {
		f.options.Strategy = strings.Replace(f.engine, "dlx", "dlx:restarts=none", 1)
	}
	if f.options.Limit < 0 {
		return errors.New("--limit cannot be negative")
	}
	if f.options.Shards > 0 && !f.count {
		return errors.New("--shard needs --count")
	}
	if err := cmp.Or(checkAtLeastOne(cmd, "sample"), checkSearchFlags(f.options.Options)); err != nil {
		return err
	}
	f.cmd, f.several = cmd, len(files) > 1
	for _, file := range orStdin(files) {
		if err := f.answer(file); err != nil {
			return err
		}
		if cmd.Context().Err() != nil {
			return f.status.worse(exitOutOfTime)
		}
	}
	return f.status
}

func (f *coverFlags) answer(path string) error {
	file, name, err := openInput(f.cmd, []string{path})
	if err != nil {
		return f.fail(name, err)
	}
	defer file.Close()
	problem, err := cover.Read(file, cover.ReadOptions{File: name, Warn: warner(f.cmd)})
	switch {
	case err != nil:
		return f.fail(name, err)
	case f.count:
		return f.writeCount(name, problem)
	case f.all || f.options.Limit > 0 || f.sample > 0:
		return f.writeAll(name, problem)
	}
	result, err := packlab.SolveCover(f.cmd.Context(), problem, f.options.Options)
	if err != nil {
		return f.fail(name, err)
	}
	return f.write(name, problem, result)
}

// shown returns the file's name if there are several, and text must say which it is about.
func (f *coverFlags) shown(name string) string {
	if !f.several {
		return ""
	}
	return name
}

func (f *coverFlags) label(name, text string) string { return labelled(f.shown(name), text) }

func (f *coverFlags) writeCount(name string, problem *cover.Problem) error {
	options := f.options
	var stop func()
	options.Progress, stop = showCountProgress(f.cmd.ErrOrStderr(), f.shown(name))
	result, err := packlab.CountCovers(f.cmd.Context(), problem, options)
	stop()
	if err != nil {
		return f.fail(name, err)
	}
	a := f.newCountAnswer(name, f.options, result)
	if result.Count == nil {
		f.remark(f.label(name, "unknown: "+a.Reason))
	}
	if f.format == "json" {
		return f.writeJSON(a)
	}
	return f.writeLine(f.label(name, cmp.Or(a.Count, a.Status)))
}

// samples shows the progress of their count until the first comes.
func (f *coverFlags) samples(name string, problem *cover.Problem) iter.Seq2[[]int, error] {
	return func(yield func([]int, error) bool) {
		progress, stop := showCountProgress(f.cmd.ErrOrStderr(), f.shown(name))
		stop = sync.OnceFunc(stop)
		defer stop()
		options := packlab.SampleOptions{Options: f.options.Options, Progress: progress}
		for solution, err := range packlab.SampleCovers(f.cmd.Context(), problem, options) {
			stop()
			if !yield(solution, err) {
				return
			}
		}
	}
}

// writeAll writes each solution as it is found, since the next may be hours away.
func (f *coverFlags) writeAll(name string, problem *cover.Problem) error {
	start, seen := time.Now(), int64(0)
	solutions := packlab.AllCovers(f.cmd.Context(), problem, f.options.Options)
	if f.sample > 0 {
		solutions = f.samples(name, problem)
	}
	for solution, err := range solutions {
		if err != nil && !work.RanOut(err) && f.cmd.Context().Err() == nil {
			return f.fail(name, err)
		}
		if err != nil && f.sample > 0 {
			err = cutShort(seen, err)
		}
		seen++
		result := cover.Searched(solution, err == nil, err, nil)
		result.Elapsed = time.Since(start)
		if err := f.write(name, problem, result); err != nil || seen == cmp.Or(f.sample, f.options.Limit) {
			return err
		}
	}
	if seen > 0 {
		return nil
	}
	result := cover.Searched(nil, false, nil, nil)
	result.Elapsed = time.Since(start)
	return f.write(name, problem, result)
}

func (f *coverFlags) write(name string, problem *cover.Problem, result cover.Result) error {
	a := coverAnswer{Name: name, Status: result.Status.String(), Reason: result.Reason,
		Strategy: f.options.Strategy, Seconds: result.Elapsed.Seconds(), Stats: result.Stats}
	f.note(exitFor(result.Status))
	switch result.Status {
	case puzzle.Solved:
		a.Solution, a.Options = append([]int{}, result.Solution...), make([]string, len(result.Solution))
		for i, option := range result.Solution {
			a.Options[i] = string(problem.AppendOption(nil, option))
		}
	case puzzle.Unknown:
		a.Reason = f.unlessInterrupted(a.Reason)
	}
	switch {
	case f.format == "json":
		return f.writeJSON(a)
	case result.Status == puzzle.Solved:
		return f.writeLine(f.label(name, strings.Join(a.Options, " | ")))
	case result.Status == puzzle.Infeasible:
		f.remark(f.label(name, a.Reason))
	default:
		f.remark(f.label(name, "unknown: "+a.Reason))
	}
	return nil
}
