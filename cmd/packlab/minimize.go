package main

import (
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/puzzle"
)

// minimizeFlags are the flags of minimize.
type minimizeFlags struct {
	input             puzzleInput
	options           packlab.Options
	objective, format string
}

// A box is what minimize adds to an answer.
type box struct {
	Height  int  `json:"height"`
	Width   int  `json:"width"`
	Bound   int  `json:"bound"`
	Optimal bool `json:"optimal"`
}

func (b box) String() string {
	if b.Optimal {
		return fmt.Sprintf("%d x %d, optimal", b.Height, b.Width)
	}
	return fmt.Sprintf("%d x %d, bound %d", b.Height, b.Width, b.Bound)
}

func minimizeCommand() *cobra.Command {
	f := minimizeFlags{input: puzzleInput{unsized: true}, format: "text"}
	f.options.Timeout = 10 * time.Second
	cmd := &cobra.Command{
		Use:   "minimize [FILE...]",
		Short: "Find the lowest strip or the smallest box that holds the pieces",
		Long: `Find the lowest strip of a given width, or the box of least area, that holds all
the pieces. Cells may stay empty. A missing FILE or - is standard input. Of a
puzzle that has both sides, height keeps the width, and area keeps neither.

A long search shows its best packing and its bound on standard error. Nothing
below the bound exists, so a packing that meets it is optimal. If a budget runs
out first, or at Ctrl-C, the best packing so far is the answer. With --certify,
the last quarter of the budget is kept for a proof of the bound.

The exit status is 2 if some input was bad, or else 3 if some packing is not
proved optimal, or else 1 if some piece is wider than its strip, or else 0.`,
		Example: `echo '{"width": 5, "pieces": [[2,3], [3,3], [1,4], [2,2]]}' | packlab minimize --objective height
echo 'pieces: 1x1 2x2 3x3 4x4 5x5 6x6' | packlab minimize --objective area --format svg > box.svg`,
		RunE: func(cmd *cobra.Command, files []string) error {
			return answerPuzzles(cmd, f.input.puzzles(cmd, files), f.format, f.options, f.minimize)
		},
	}
	f.input.addFlags(cmd)
	addSearchFlags(cmd, &f.options)
	cmd.Flags().BoolVar(&f.options.Certify, "certify", false, "add a proof of the bound that verify can check")
	addChoiceFlag(cmd, &f.objective, "objective",
		"what to make small (default height, or area for a puzzle without a width)",
		string(packlab.Height), string(packlab.Area))
	addChoiceFlag(cmd, &f.format, "format", "how to write the answers", "text", "json", "svg")
	return cmd
}

func (f *minimizeFlags) minimize(p *puzzle.Puzzle, out *answerWriter) error {
	cmd := out.cmd
	options := packlab.MinimizeOptions{Options: f.options, Objective: packlab.Objective(f.objective)}
	if options.Objective == packlab.Area && p.Width > 0 {
		warner(cmd)(labelled(p.Name, fmt.Sprintf("the box need not have the strip's width of %d", p.Width)))
		p.Width = 0
	}
	strip := options.Objective != packlab.Area && p.Width+p.Board.Width() > 0
	var latest atomic.Pointer[packlab.MinimizeResult]
	options.Progress = func(r packlab.MinimizeResult) { latest.Store(&r) }
	describe := func(spent time.Duration) string { return describeBest(latest.Load(), strip, spent) }
	stop := showProgress(cmd.ErrOrStderr(), p.Name, describe)
	result, err := packlab.Minimize(cmd.Context(), p, options)
	stop()
	if err != nil {
		return out.fail(p.Name, errors.New(labelled(p.Name, err.Error())))
	}
	out.box = nil
	if result.Status == puzzle.Solved {
		out.box = &box{result.Height, result.Width, result.Bound, result.Optimal}
	}
	if result.Status == puzzle.Solved && !result.Optimal {
		result.Reason = out.unlessInterrupted(result.Reason)
		out.note(exitOutOfTime)
		if f.format != "json" {
			fmt.Fprintln(cmd.ErrOrStderr(), labelled(p.Name, "not proved optimal: "+result.Reason))
		}
	}
	// Without a packing, the picture is one empty row.
	p, err = p.In(max(result.Height, 1), max(result.Width, 1))
	if err != nil {
		return err
	}
	return out.write(p, result.Result, 0)
}

func describeBest(r *packlab.MinimizeResult, strip bool, spent time.Duration) string {
	text := fmt.Sprintf("after %v, ", spent.Round(time.Second))
	if r == nil || r.Status != puzzle.Solved {
		return text + "no packing yet"
	}
	value, best := r.Height, fmt.Sprint("height ", r.Height)
	if !strip {
		value = r.Height * r.Width
		best = fmt.Sprintf("area %d (%d x %d)", value, r.Height, r.Width)
	}
	return text + fmt.Sprintf("%s, bound %d, gap %.2g%%", best, r.Bound, 100*float64(value-r.Bound)/float64(r.Bound))
}
