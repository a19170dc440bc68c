package bench

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab/bench/internal/mutate"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/study"
	"github.com/packlab/packlab/bench/internal/trial"
)

// HuntCommand returns "packlab hunt", as [Command] does "packlab bench".
func HuntCommand(extra ...Strategy) *cobra.Command {
	h := &hunting{search: search{program: program{extra: extra}}}
	cmd := h.command(h.run, &cobra.Command{
		Use:   "hunt EXPERIMENT.toml --strategy NAME --runs N",
		Short: "Breed boards that are hard for a strategy",
		Long: `Take the boards of an experiment that cost a strategy most, and change them step by
step toward costing more. Each keeps a tiling, and the limits of its family. Print
them, the hardest first, one JSON object a line.

A board on which the strategy is wrong or crashes is printed last. The exit status is 1
after a wrong answer. It is 3 after Ctrl-C, which prints the hardest boards so far.`,
		Example: `  echo 'boards = [{family = "ragged", size = 10, count = 5}]' > small.toml
  packlab hunt small.toml --strategy dlx --runs 40 > hard.jsonl`,
	})
	h.addBudgetFlags(cmd)
	cmd.Flags().IntVar(&h.count, "count", 3, "the most boards to breed; they share the runs")
	return cmd
}

// A hunting is one use of the command.
type hunting struct {
	search
	count int
}

func (h *hunting) run(cmd *cobra.Command, args []string) error {
	if h.count < 1 {
		return errors.New("--count is 1 or more")
	}
	ctx := cmd.Context()
	e, err := h.open(ctx, args, 1)
	if err != nil {
		return err
	}
	b := mutate.Bench{Experiment: e, Pool: trial.NewPool(h.Jobs, h.SelfArgs)}
	defer b.Pool.Close()
	made, done := h.showProgress("runs to make, at most")
	options := mutate.HuntOptions{Runs: h.runs, Count: h.count, Metric: h.metric, Seed: h.seed, Made: made}
	catch, err := b.Hunt(ctx, options)
	done()
	if ctx.Err() != nil {
		err = unfinished("interrupted; the hardest boards so far are printed")
	}
	for _, climb := range catch.Climbs {
		fmt.Fprintln(h.stderr, describeClimb(climb, catch.Metric))
		if err := h.print(climb.Problem, climb.Name); err != nil {
			return err
		}
	}
	for _, fault := range catch.Faults {
		name := fmt.Sprintf("%s-%s", fault.Name, fault.Run.Status)
		h.Warn(fmt.Sprintf("%s, seed %d: %s", name, fault.Run.Seed, describeFault(fault)))
		if err := h.print(fault.Problem, name); err != nil {
			return err
		}
		if err == nil && fault.Run.Status == record.Wrong {
			err = ErrWrongRun
		}
	}
	return err
}

func describeClimb(c *mutate.Climb, metric study.Metric) string {
	describe := func(h mutate.Hardness) string {
		if h.Undecided > 0 {
			return fmt.Sprintf("%s (%d of %d undecided)", metric.Format(h.Spent), h.Undecided, h.Runs)
		}
		return metric.Format(h.Spent)
	}
	text := fmt.Sprintf("%s: %s from %s to %s", c.Name, metric, describe(c.Start), describe(c.End))
	if c.Start.Undecided == c.Start.Runs {
		return c.Name + ": unchanged, as it is undecided already; raise the experiment's limits to climb from it"
	}
	if c.Fresh.Runs > 0 {
		text += ", and with fresh seeds " + describe(c.Fresh)
	}
	return text
}
