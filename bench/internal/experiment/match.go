package experiment

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/task"
	"github.com/packlab/packlab/bench/internal/trial"
)

// match sees which strategies can take which instances. One that can take none is
// an error if the user listed it, and is otherwise dropped.
func (e *Experiment) match(ctx context.Context, listed bool, warn func(string)) error {
	var kept []record.Strategy
	seen := map[string]bool{}
	for _, s := range e.Manifest.Strategies {
		taken, lacked := e.share(s)
		switch {
		case s.Skipped != "":
		case len(taken) == 0 && !listed && s.Input == "":
			continue
		case len(taken) == 0 && len(lacked) == 0:
			return fmt.Errorf("%s skips every family", s.Base)
		case len(taken) == 0 && (len(lacked) > 1 || lacked[0] != record.Screened):
			return fmt.Errorf("%s cannot %s", s.Base, e.inability(s, lacked))
		case len(lacked) > 0 && !seen[s.Base]:
			share := map[bool]string{true: "none", false: "only some"}[len(taken) == 0]
			warn(fmt.Sprintf("%s is run on %s of the boards, as it cannot %s", s.Base, share, e.inability(s, lacked)))
		}
		for _, family := range s.Skips {
			member := func(p record.Problem) bool { return p.Family == family }
			if !seen[s.Base] && !slices.ContainsFunc(e.Problems, member) {
				warn(fmt.Sprintf("%s skips the family %q, which the experiment does not have", s.Base, family))
			}
		}
		if err := e.rehearse(ctx, s, taken); err != nil {
			return err
		}
		kept, seen[s.Base] = append(kept, s), true
	}
	e.Manifest.Strategies = kept
	for range e.Manifest.EachKey {
		return nil
	}
	if slices.ContainsFunc(kept, func(s record.Strategy) bool { return s.Skipped != "" }) {
		return nil // its runs are in the folder
	}
	return errors.New("none of the strategies can be run on any of the boards")
}

// share returns the kinds of the instances that s takes, and the features that keep it from others.
func (e *Experiment) share(s record.Strategy) (taken []record.Kind, lacked []record.Feature) {
	for _, instance := range e.Manifest.Instances {
		if s.Takes(instance) && !slices.Contains(taken, instance.Kind) {
			taken = append(taken, instance.Kind)
		}
		if slices.Contains(s.Skips, instance.Family) {
			continue
		}
		for _, feature := range instance.Features() {
			if slices.Contains(s.Lacks, feature) && !slices.Contains(lacked, feature) {
				lacked = append(lacked, feature)
			}
		}
	}
	return taken, lacked
}

// inability completes "it cannot".
func (e *Experiment) inability(s record.Strategy, lacked []record.Feature) string {
	switch feature := lacked[0]; {
	case feature == record.Screened:
		return "be asked about one whose areas differ, or where a piece fits nowhere: packlab refutes that first"
	case feature == record.Covers && s.Input != "":
		return `read exact-cover problems without input = "dlx"`
	case feature == record.Covers:
		return fmt.Sprintf("do the task %s on exact-cover problems", e.Manifest.Task)
	case feature == record.Puzzles:
		return fmt.Sprintf("do the task %s on puzzles", e.Manifest.Task)
	case s.Input == "":
		return fmt.Sprintf("do the task %s on puzzles with %s", e.Manifest.Task, feature)
	default:
		return fmt.Sprintf("be given the rule %q until its table has takes = [%q]", feature, feature)
	}
}

// rehearse gives a built-in strategy a moment on a small problem, to meet any
// refusal of its options now, and not once for each board.
func (e *Experiment) rehearse(ctx context.Context, s record.Strategy, kinds []record.Kind) error {
	if !e.solverOf(s.Name).builtIn() {
		return nil
	}
	for _, kind := range kinds {
		options := packlab.Options{Strategy: s.Name, Threads: 1, MaxWork: e.Manifest.MaxWork, Timeout: time.Millisecond}
		sample := trial.Sample(e.Manifest.Task, kind)
		if _, err := e.Task.Ask(ctx, sample, task.Options{Options: options}); err != nil {
			return err
		}
	}
	return nil
}
