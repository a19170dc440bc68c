package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/internal/quantity"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// countFlags are the flags of count.
type countFlags struct {
	input   puzzleInput
	options packlab.CountOptions
	format  string
}

// A countAnswer is one line of count --format json. The count is a string, as
// many readers of JSON round a number past 2^53.
type countAnswer struct {
	Name     string       `json:"name"`
	Status   string       `json:"status"`
	Count    string       `json:"count,omitempty"`
	Reason   string       `json:"reason,omitempty"`
	Seconds  float64      `json:"seconds"`
	Limited  bool         `json:"limited,omitempty"` // it stopped at --limit
	Shard    string       `json:"shard,omitempty"`   // "I/N", if it is only that share
	Strategy string       `json:"strategy,omitempty"`
	Stats    puzzle.Stats `json:"stats,omitempty"`
}

// newCountAnswer words a result, and warns if it is only a lower bound.
func newCountAnswer(cmd *cobra.Command, name string, options packlab.CountOptions, r packlab.CountResult) countAnswer {
	a := countAnswer{Name: name, Status: puzzle.Unknown.String(), Limited: r.Limited,
		Strategy: options.Strategy, Seconds: r.Elapsed.Seconds(), Stats: r.Stats}
	switch {
	case r.Count != nil:
		a.Status, a.Count = "counted", r.Count.String()
	case cmd.Context().Err() != nil:
		a.Reason = errInterrupted.Error()
	default:
		a.Reason = r.Stop.Error()
	}
	if options.Shards > 1 {
		a.Shard = fmt.Sprint(options.Shard, "/", options.Shards)
	}
	if a.Limited {
		warner(cmd)(labelled(name, "the count stopped at --limit, and there may be more"))
	}
	return a
}

func countCommand() *cobra.Command {
	f := countFlags{format: "text"}
	cmd := &cobra.Command{
		Use:   "count [FILE...]",
		Short: "Count the tilings exactly",
		Long: `Count the tilings of each puzzle exactly. Tilings that differ only by swapping
equal pieces are one. A missing FILE or - is standard input.

A long count shows an estimate of its progress on standard error. If a budget
runs out, the answer is unknown and the exit status 3. A count of 0 exits with 0.`,
		Example: `echo '{"height": 2, "width": 3, "pieces": [[1,2], [1,2], [1,2]]}' | packlab count
echo '{"height": 2, "width": 3, "pieces": [[1,2], [1,2], [1,2]]}' | packlab count --up-to-symmetry
packlab gen --size 6 --count 3 | packlab count --timeout 1m --format json`,
		RunE: f.run,
	}
	f.input.addFlags(cmd)
	addSearchFlags(cmd, &f.options.Options)
	addChoiceFlag(cmd, &f.format, "format", "how to write the answers", "text", "json")
	flags := cmd.Flags()
	flags.String("shard", "", shardUsage)
	flags.Int64Var(&f.options.Limit, "limit", 0, "stop at this many tilings; 2 tells whether a tiling is unique")
	flags.BoolVar(&f.options.UpToSymmetry, "up-to-symmetry", false,
		"count as one the tilings that the board's rotations and reflections map to each other")
	cmd.MarkFlagsMutuallyExclusive("shard", "limit", "up-to-symmetry")
	return cmd
}

const shardUsage = "count only share `I/N`, with I from 1; the N shares add up to the count"

// cutShort words the budget that ended a sample after so many draws.
func cutShort(draws int64, stop error) error {
	if draws > 0 {
		return fmt.Errorf("the sample is incomplete: %w", stop)
	}
	return fmt.Errorf("there is no sample, as uniform draws need the exact count: %w", stop)
}

// readShard sets the shard of options from the flag, if that is given.
func readShard(cmd *cobra.Command, options *packlab.CountOptions) (err error) {
	if flag := cmd.Flags().Lookup("shard"); flag.Changed {
		options.Shard, options.Shards, err = quantity.Shard(flag.Value.String())
	}
	return err
}

// checkAtLeastOne checks those of some flags of type int64 that are given.
func checkAtLeastOne(cmd *cobra.Command, flags ...string) error {
	for _, flag := range flags {
		if n, _ := cmd.Flags().GetInt64(flag); n < 1 && cmd.Flags().Changed(flag) {
			return fmt.Errorf("--%s must be at least 1", flag)
		}
	}
	return nil
}

func (f *countFlags) run(cmd *cobra.Command, files []string) error {
	if err := cmp.Or(checkAtLeastOne(cmd, "limit"), readShard(cmd, &f.options)); err != nil {
		return err
	}
	if err := checkSearchFlags(f.options.Options); err != nil {
		return err
	}
	status := exitDone
	for p, err := range f.input.puzzles(cmd, files) {
		a := countAnswer{Name: nameIn(err)}
		if err == errInterrupted {
			fmt.Fprintln(cmd.ErrOrStderr(), "packlab:", err)
			return status.worse(exitOutOfTime)
		}
		if err == nil {
			a, err = f.count(cmd, p)
		}
		if err != nil {
			fmt.Fprintln(cmd.ErrOrStderr(), "packlab:", err)
			a.Status, a.Reason, status = "error", err.Error(), exitBadInput
		} else if a.Count == "" {
			status = status.worse(exitOutOfTime)
		}
		if err := f.write(cmd, a); err != nil {
			return err
		}
	}
	return status
}

func (f *countFlags) count(cmd *cobra.Command, p *puzzle.Puzzle) (countAnswer, error) {
	// A count can use all that it is given, so the program's own size comes off.
	options := f.options
	options.Memory = max(options.Memory-programBytes, options.Memory/4, 1)
	var stop func()
	options.Progress, stop = showCountProgress(cmd.ErrOrStderr(), p.Name)
	result, err := packlab.Count(cmd.Context(), p, options)
	stop()
	if err != nil {
		return countAnswer{Name: p.Name}, err
	}
	result.Stop = work.Restate(result.Stop, f.options.Memory)
	if n := result.Count; n != nil && (result.Limited || options.Shards > 1 || options.UpToSymmetry && n.Sign() > 0) {
		checkExpected(cmd, p, n, nil)
	} else if n != nil {
		checkExpected(cmd, p, n, n)
	}
	return newCountAnswer(cmd, p.Name, options, result), nil
}

func (f *countFlags) write(cmd *cobra.Command, a countAnswer) (err error) {
	switch {
	case f.format == "json":
		err = writeJSON(cmd, a)
	case a.Count != "":
		_, err = fmt.Fprintln(cmd.OutOrStdout(), labelled(a.Name, a.Count))
	case a.Status != "error":
		_, err = fmt.Fprintln(cmd.OutOrStdout(), labelled(a.Name, a.Status+": "+a.Reason))
	}
	return err
}
