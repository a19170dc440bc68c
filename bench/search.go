package bench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/spf13/cobra"

	"github.com/packlab/packlab/bench/gen"
	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/experiment"
	"github.com/packlab/packlab/bench/internal/record"
)

// A search is what tune, shrink and hunt have in common: each runs one strategy of an
// experiment again and again, within a budget of runs.
type search struct {
	program
	strategy string
	families []string
	runs     int
	metric   string
	seed     uint64
}

// mostRuns is the limit on an experiment, too.
const mostRuns = 10_000_000

func (s *search) command(run func(*cobra.Command, []string) error, cmd *cobra.Command) *cobra.Command {
	flags := cmd.Flags()
	flags.StringVar(&s.strategy, "strategy", "",
		"the strategy's `name`, with any settings; it need not be among the experiment's")
	flags.StringArrayVar(&s.families, "family", nil, "take only the boards of this `family`, or label; may be repeated")
	return s.program.command(run, cmd)
}

// addBudgetFlags adds the flags of a search that steers by costs.
func (s *search) addBudgetFlags(cmd *cobra.Command) {
	s.addJobsFlag(cmd)
	flags := cmd.Flags()
	flags.IntVar(&s.runs, "runs", 0, "the most runs to make")
	flags.StringVar(&s.metric, "metric", "", "the `cost` of a run: time, cpu, memory, the value of its packing, "+
		"or any counter (default work if it is counted on one thread, else time)")
	flags.Uint64Var(&s.seed, "seed", 1, "source of the search's own random choices")
}

// open returns the experiment with just the one strategy.
func (s *search) open(ctx context.Context, args []string, fewestRuns int) (*experiment.Experiment, error) {
	switch err := s.setFile(args); {
	case err != nil:
		return nil, err
	case s.file == "":
		return nil, errors.New("name an experiment file, for its boards and its limits")
	case s.strategy == "":
		return nil, errors.New("name a strategy with --strategy")
	case s.runs < fewestRuns || s.runs > mostRuns:
		return nil, fmt.Errorf("--runs must be from %d to %d", fewestRuns, mostRuns)
	}
	e, err := s.load(ctx, s.strategy)
	if err != nil {
		return nil, err
	}
	if n := len(e.Manifest.Strategies); n > 1 {
		return nil, fmt.Errorf("--strategy takes one strategy, and the braces make %d", n)
	}
	return s.narrow(e)
}

// narrow keeps the boards that the strategy takes, of the families that were asked for.
func (s *search) narrow(e *experiment.Experiment) (*experiment.Experiment, error) {
	strategy, present := e.Manifest.Strategies[0], map[string]bool{}
	var problems []record.Problem
	for _, p := range e.Problems {
		if !strategy.Takes(p.Instance) {
			continue
		}
		present[p.Family] = true
		if s.families == nil || slices.Contains(s.families, p.Family) {
			problems = append(problems, p)
		}
	}
	for _, family := range s.families {
		if !present[family] {
			known := document.All(slices.Sorted(maps.Keys(present)), 20)
			return nil, fmt.Errorf("%s runs on no family called %q; there are %s", strategy.Name, family, known)
		}
	}
	return e.Only(problems, strategy), nil
}

// showProgress shows how much of the budget is spent. Call made after each run, and
// done before printing anything else.
func (s *search) showProgress(title string) (made, done func()) {
	bars := &progressBars{w: s.stderr}
	progress, count := bars.titled(title), 0
	return func() {
		if count == 0 { // not before, so that a refusal stands alone
			progress(0, s.runs)
		}
		count++
		progress(count, s.runs)
	}, bars.end
}

// print writes a problem with what is known of it, in a form that an experiment reads.
func (s *search) print(p record.Problem, name string) error {
	count, _ := new(big.Int).SetString(p.Count, 10) // nil if there is none
	if p.Kind == record.Cover {
		return gen.Cover{Name: name, Problem: p.Cover, Count: count}.Write(s.stdout)
	}
	known := *p.Puzzle
	known.Name, known.Expect, known.Tilings = name, p.Expect, count
	if p.Best > 0 && p.Best == p.Bound {
		known.Optimum = p.Best
	}
	return json.NewEncoder(s.stdout).Encode(known)
}
