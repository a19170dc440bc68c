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
	batch
	input   puzzleInput
	options packlab.CountOptions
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
func (b *batch) newCountAnswer(name string, options packlab.CountOptions, r packlab.CountResult) countAnswer {
	a := countAnswer{Name: name, Status: puzzle.Unknown.String(), Limited: r.Limited,
		Strategy: options.Strategy, Seconds: r.Elapsed.Seconds(), Stats: r.Stats}
	if r.Count != nil {
		a.Status, a.Count = "counted", r.Count.String()
	} else {
		a.Reason = b.unlessInterrupted(r.Stop.Error())
		b.note(exitOutOfTime)
	}
	if options.Shards > 1 {
		a.Shard = fmt.Sprint(options.Shard, "/", options.Shards)
	}
	if a.Limited {
		warner(b.cmd)(labelled(name, "the count stopped at --limit, and there may be more"))
	}
	return a
}

func countCommand() *cobra.Command {
	f := countFlags{batch: batch{format: "text"}}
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
	addShardFlag(cmd, &f.options, "")
	flags.Int64Var(&f.options.Limit, "limit", 0, "stop at this many tilings; 2 tells whether a tiling is unique")
	flags.BoolVar(&f.options.UpToSymmetry, "up-to-symmetry", false,
		"count as one the tilings that the board's rotations and reflections map to each other")
	cmd.MarkFlagsMutuallyExclusive("shard", "limit", "up-to-symmetry")
	return cmd
}

func addShardFlag(cmd *cobra.Command, options *packlab.CountOptions, when string) {
	usage := when + "count only share `I/N`, with I from 1; the N shares add up to the count"
	cmd.Flags().Func("shard", usage, func(text string) (err error) {
		options.Shard, options.Shards, err = quantity.Shard(text)
		return err
	})
}

// cutShort words the budget that ended a sample after so many draws.
func cutShort(draws int64, stop error) error {
	if draws > 0 {
		return fmt.Errorf("the sample is incomplete: %w", stop)
	}
	return fmt.Errorf("there is no sample, as uniform draws need the exact count: %w", stop)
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
	if err := cmp.Or(checkAtLeastOne(cmd, "limit"), checkSearchFlags(f.options.Options)); err != nil {
		return err
	}
	f.cmd = cmd
	if err := f.eachPuzzle(f.input.puzzles(cmd, files), f.count); err != nil {
		return err
	}
	return f.status
}

func (f *countFlags) count(p *puzzle.Puzzle) error {
	// A count can use all that it is given, so the program's own size comes off.
	options := f.options
	options.Memory = max(options.Memory-programBytes, options.Memory/4, 1)
	var stop func()
	options.Progress, stop = showCountProgress(f.cmd.ErrOrStderr(), p.Name)
	result, err := packlab.Count(f.cmd.Context(), p, options)
	stop()
	if err != nil {
		return f.fail(p.Name, err)
	}
	result.Stop = work.Restate(result.Stop, f.options.Memory)
	if n := result.Count; n != nil && (result.Limited || options.Shards > 1 || options.UpToSymmetry && n.Sign() > 0) {
		checkExpected(f.cmd, p, n, nil)
	} else if n != nil {
		checkExpected(f.cmd, p, n, n)
	}
	a := f.newCountAnswer(p.Name, options, result)
	if f.format == "json" {
		return f.writeJSON(a)
	}
	return f.writeLine(labelled(p.Name, cmp.Or(a.Count, "unknown: "+a.Reason)))
}
