package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/task"
	"github.com/packlab/packlab/bench/internal/trial"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
)

// A solver is what strategies are variants of: built in, the program's own, or outside.
type solver struct {
	plain    record.Strategy // what its variants share; its Command still has the settings' placeholders
	settings []setting.Setting
	external *external // nil for a Go solver
	resolved bool      // an outside solver is looked for only if it is to run
}

func (s *solver) builtIn() bool { return s.external == nil && s.plain.Program == "" }

// variant returns the strategy of that name, which is the solver's and then its settings.
func (s *solver) variant(name string) (record.Strategy, error) {
	strategy := s.plain
	given, err := setting.Parse(s.settings, strings.TrimPrefix(name, strategy.Base))
	if err != nil {
		return strategy, fmt.Errorf("strategy %s: %w", strategy.Base, err)
	}
	strategy.Name, strategy.Declared = name, describe(s.settings)
	if len(given) > 0 {
		strategy.Settings = given
	}
	var pairs []string
	for _, declared := range strategy.Declared {
		pairs = append(pairs, "{"+declared.Name+"}", cmp.Or(given[declared.Name], declared.Default))
	}
	fill := strings.NewReplacer(pairs...)
	strategy.Command = slices.Clone(strategy.Command)
	for i, arg := range strategy.Command {
		strategy.Command[i] = fill.Replace(arg)
	}
	return strategy, nil
}

// Strategy returns a variant of one of the experiment's solvers, or of a built-in one.
func (e *Experiment) Strategy(ctx context.Context, name string) (record.Strategy, error) {
	s := e.solverOf(name)
	if s == nil {
		return record.Strategy{}, fmt.Errorf("no strategy is called %q; there are %s", name, strings.Join(e.solverNames(), ", "))
	}
	if s.external != nil && !s.resolved {
		if err := e.resolveOutside(ctx, s); err != nil {
			return record.Strategy{}, fmt.Errorf("[[external]] %q: %w", s.external.Name, err)
		}
		s.resolved = true
	}
	return s.variant(name)
}

// solverOf returns the solver with the longest name that starts a strategy's, or nil.
// A solver's own name may have colons.
func (e *Experiment) solverOf(name string) (found *solver) {
	for _, s := range e.solvers {
		if base := s.plain.Base; strings.HasPrefix(name+":", base+":") && (found == nil || len(base) > len(found.plain.Base)) {
			found = s
		}
	}
	return found
}

func (e *Experiment) solverNames() (names []string) {
	for _, s := range e.solvers {
		names = append(names, s.plain.Base)
	}
	return names
}

func (e *Experiment) addSolvers(extra []Solver, outside []external) error {
	for _, strategy := range packlab.Strategies() {
		builtIn, err := packlab.NewSolver(strategy.Name)
		if err != nil {
			return err
		}
		e.solvers = append(e.solvers, e.goSolver(record.Strategy{Base: strategy.Name}, builtIn))
	}
	var others []*solver
	for _, own := range extra {
		if own.Solver == nil {
			return fmt.Errorf("strategy %q has no Solver", own.Name)
		}
		others = append(others, e.goSolver(record.Strategy{Base: own.Name, Program: filepath.Base(os.Args[0])}, own.Solver))
	}
	for i, x := range outside {
		if x.Name == "" {
			return fmt.Errorf("[[external]] %d has no name", i+1)
		}
		others = append(others, &solver{plain: record.Strategy{Base: x.Name}, external: &x})
	}
	for _, s := range others {
		name := s.plain.Base
		if err := checkName(name); err != nil {
			return fmt.Errorf("a solver of your own: %w", err)
		}
		if rival := e.solverOf(name); rival != nil && (rival.builtIn() || rival.plain.Base == name) {
			return fmt.Errorf("two strategies are called %q", rival.plain.Base)
		}
		e.solvers = append(e.solvers, s)
	}
	return nil
}

func (e *Experiment) goSolver(plain record.Strategy, s puzzle.Solver) *solver {
	plain.Lacks = e.Task.Lacks(s)
	return &solver{plain: plain, settings: setting.Of(s)}
}

func (e *Experiment) addStrategies(ctx context.Context, f file, options Options) error {
	if err := e.addSolvers(options.Extra, f.External); err != nil {
		return err
	}
	names, err := e.spellOut(f.Strategies)
	if err != nil {
		return err
	}
	listed, warned := map[string]string{}, map[string]bool{}
	for _, name := range names {
		strategy, err := e.Strategy(ctx, name)
		if err != nil {
			return err
		}
		if first, again := listed[record.Canonical(name)]; again {
			options.Warn(fmt.Sprintf("%q is the same strategy as %q, and runs once", name, first))
			continue
		}
		if strategy.Skipped != "" && !warned[strategy.Base] {
			options.Warn(fmt.Sprintf("skipping %q: %s", strategy.Base, strategy.Skipped))
		}
		listed[record.Canonical(name)], warned[strategy.Base] = name, true
		e.Manifest.Strategies = append(e.Manifest.Strategies, strategy)
	}
	for _, s := range e.solvers {
		if s.external != nil && !s.resolved && !options.Quick && options.Strategy == "" {
			options.Warn(fmt.Sprintf("[[external]] %q is not among the strategies, and will not run", s.external.Name))
		}
	}
	if !slices.ContainsFunc(e.Manifest.Strategies, func(s record.Strategy) bool { return s.Skipped == "" }) {
		return errors.New("none of the strategies is installed")
	}
	return nil
}

// spellOut expands the braces in a list of strategies. Without a list, every solver runs.
func (e *Experiment) spellOut(written []string) (names []string, err error) {
	known := e.solverNames()
	if written == nil {
		return known, nil
	}
	for _, name := range written {
		expanded := []string{name}
		if !slices.Contains(known, name) { // or its braces are just part of its name
			if expanded, err = expand(name); err != nil {
				return nil, err
			}
		}
		names = append(names, expanded...)
		if len(names) > maxStrategies {
			return nil, errTooManyStrategies
		}
	}
	return names, nil
}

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
		case len(taken) == 0:
			return fmt.Errorf("%s cannot %s", s.Base, e.inability(s, lacked))
		case len(lacked) > 0 && !seen[s.Base]:
			warn(fmt.Sprintf("%s is run on only some of the boards, as it cannot %s", s.Base, e.inability(s, lacked)))
		}
		for _, family := range s.Skips {
			if !seen[s.Base] && !slices.ContainsFunc(e.Problems, func(p record.Problem) bool { return p.Family == family }) {
				warn(fmt.Sprintf("%s skips the family %q, which the experiment does not have", s.Base, family))
			}
		}
		if err := e.rehearse(ctx, s, taken); err != nil {
			return err
		}
		kept, seen[s.Base] = append(kept, s), true
	}
	e.Manifest.Strategies = kept
	return nil
}

// share returns the kinds of the instances that s takes, and the features that keep it from others.
func (e *Experiment) share(s record.Strategy) (taken []record.Kind, lacked []record.Feature) {
	for _, instance := range e.Manifest.Instances {
		if s.Takes(instance) && !slices.Contains(taken, instance.Kind) {
			taken = append(taken, instance.Kind)
		}
		for _, feature := range instance.Features() {
			if slices.Contains(s.Lacks, feature) && !slices.Contains(lacked, feature) && !slices.Contains(s.Skips, instance.Family) {
				lacked = append(lacked, feature)
			}
		}
	}
	return taken, lacked
}

// inability completes "it cannot".
func (e *Experiment) inability(s record.Strategy, lacked []record.Feature) string {
	switch feature := lacked[0]; {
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
		if _, err := e.Task.Ask(ctx, trial.Sample(e.Manifest.Task, kind), task.Options{Options: options}); err != nil {
			return err
		}
	}
	return nil
}
