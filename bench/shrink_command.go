package bench

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/mutate"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/runner"
	"github.com/packlab/packlab/bench/internal/trial"
)

// ShrinkCommand returns "packlab shrink", as [Command] does "packlab bench".
func ShrinkCommand(extra ...Strategy) *cobra.Command {
	s := &shrinking{search: search{program: program{extra: extra, Options: runner.Options{Jobs: 1}}}}
	cmd := s.command(s.run, &cobra.Command{
		Use:   "shrink EXPERIMENT.toml --strategy NAME",
		Short: "Reduce a board on which a strategy fails to a minimal one",
		Long: `Find a board of the experiment on which a strategy is wrong or crashes, and cut pieces
and cells away for as long as it still fails in the same way. Print what is left as a
JSON object, or an exact-cover problem in Knuth's format.

The exit status is 2 if the strategy never fails. It is 3 if --runs or Ctrl-C ends the
search early, and the smallest board so far is still printed.`,
		Example: `  echo 'boards = [{family = "ragged", size = 6}]
  external = [{name = "liar", command = ["echo", "{\"status\": \"infeasible\"}"]}]' > liar.toml
  packlab shrink liar.toml --strategy liar`,
	})
	flags := cmd.Flags()
	flags.StringVar(&s.board, "board", "",
		"start from the board of this `name` (default the smallest that shows a fault)")
	flags.IntVar(&s.runs, "runs", 10_000, "the most runs to spend on shrinking")
	flags.StringVar(&s.Out, "out", "",
		"the `folder` of a bench, whose failures are tried first (default "+defaultOut+"/NAME)")
	cmd.MarkFlagDirname("out")
	return cmd
}

// A shrinking is one use of the command.
type shrinking struct {
	search
	board string
}

func (s *shrinking) run(cmd *cobra.Command, args []string) error {
	ctx := cmd.Context()
	e, err := s.open(ctx, args, 1)
	if err != nil {
		return err
	}
	if err := s.chooseFolder(e, ""); err != nil {
		return err
	}
	b := mutate.Bench{Experiment: e, Pool: trial.NewPool(1, s.SelfArgs)}
	defer b.Pool.Close()
	fault, err := b.FindFault(ctx, s.board, s.suspects(e.Manifest.Strategies[0].Name))
	switch {
	case ctx.Err() != nil:
		return unfinished("interrupted before any fault was found")
	case err != nil:
		return err
	case fault == nil:
		return fmt.Errorf("no run of %s is wrong or crashes, so there is nothing to shrink", s.strategy)
	}
	fmt.Fprintf(s.stderr, "%s, seed %d: %s\n", fault.Name, fault.Run.Seed, describeFault(*fault))
	smallest, err := b.Shrink(ctx, *fault, s.runs)
	fmt.Fprintf(s.stderr, "shrunk to %s\n", describeFault(smallest))
	switch printErr := s.print(smallest.Problem, fault.Name+"-shrunk"); {
	case printErr != nil:
		return printErr
	case ctx.Err() != nil:
		return unfinished("interrupted; a smaller board may fail too")
	case errors.Is(err, mutate.ErrOutOfRuns):
		return unfinished("out of --runs; a smaller board may fail too")
	}
	return err
}

// suspects returns the runs of a strategy that failed in the folder. They are only a
// hint, so a folder that is absent or cannot be read has none.
func (s *shrinking) suspects(strategy string) map[record.Key]bool {
	folder, err := record.Read(s.Out)
	if err != nil {
		return nil
	}
	keys := map[record.Key]bool{}
	for _, run := range folder.Runs {
		if run.Status.Failed() && record.Canonical(run.Strategy) == record.Canonical(strategy) {
			keys[record.Key{Instance: run.Instance, Strategy: strategy, Seed: run.Seed}] = true
		}
	}
	return keys
}

func describeFault(f mutate.Fault) string {
	size := fmt.Sprintf("%s on %d x %d", document.Count(f.Pieces, "piece"), f.Height, f.Width)
	switch {
	case f.Kind == record.Cover:
		size = document.Count(f.Items, "item") + " and " + document.Count(f.Options, "option")
	case f.Width == 0:
		size = document.Count(f.Pieces, "piece")
	case f.Height == 0:
		size = fmt.Sprintf("%s in a strip %d wide", document.Count(f.Pieces, "piece"), f.Width)
	}
	return fmt.Sprintf("%s: %s: %.200s", size, f.Run.Status, f.Run.Reason)
}
