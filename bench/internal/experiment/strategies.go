package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/internal/record"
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
	// The settings of auto's members would swamp the manifest.
	idle := func(d setting.Setting) bool { return d.Member() != "" && given[d.Name] == "" }
	strategy.Name, strategy.Declared = name, describe(slices.DeleteFunc(slices.Clone(s.settings), idle))
	if len(given) > 0 {
		strategy.Settings = given
	}
	if strategy.Input == "cnf" {
		strategy.Encoding = s.external.encoding(given)
		if _, err := trial.Encoder(strategy.Encoding); err != nil {
			return strategy, fmt.Errorf("strategy %s: %w", strategy.Base, err)
		}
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
	strategy.Wraps = cmp.Or(strategy.Wraps, wrappedBy(strategy.Command))
	return strategy, nil
}

// Effective returns a name that a sweep or a search has put together, without the settings that the others make idle.
func (e *Experiment) Effective(name string) string {
	s := e.solverOf(name)
	if s == nil {
		return name
	}
	text := strings.TrimPrefix(name, s.plain.Base)
	effective, err := setting.Effective(s.settings, text)
	if _, idle := setting.Parse(s.settings, text); err != nil || idle == nil {
		return name
	}
	return record.JoinName(s.plain.Base, effective)
}

// Settings returns all that one of the experiment's strategies offers, those of its members too.
func (e *Experiment) Settings(s record.Strategy) []record.Setting {
	return describe(e.solverOf(s.Name).settings)
}

// Strategy returns a variant of one of the experiment's solvers, or of a built-in one.
func (e *Experiment) Strategy(ctx context.Context, name string) (record.Strategy, error) {
	s := e.solverOf(name)
	if s == nil {
		known := strings.Join(e.solverNames(), ", ")
		return record.Strategy{}, fmt.Errorf("no strategy is called %q; there are %s", name, known)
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
		base := s.plain.Base
		if strings.HasPrefix(name+":", base+":") && (found == nil || len(base) > len(found.plain.Base)) {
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
	ours := map[reflect.Type]string{}
	for _, strategy := range packlab.Strategies() {
		builtIn, err := packlab.NewSolver(strategy.Name)
		if err != nil {
			return err
		}
		e.solvers = append(e.solvers, e.goSolver(record.Strategy{Base: strategy.Name}, builtIn))
		ours[structOf(builtIn)] = strategy.Name
	}
	var others []*solver
	for _, own := range extra {
		if own.Solver == nil {
			return fmt.Errorf("strategy %q has no Solver", own.Name)
		}
		plain := record.Strategy{Base: own.Name, Program: filepath.Base(os.Args[0]), Wraps: ours[structOf(own.Solver)]}
		others = append(others, e.goSolver(plain, own.Solver))
	}
	for i, x := range outside {
		if x.Name == "" {
			return fmt.Errorf("[[external]] %d has no name", i+1)
		}
		settings, _ := x.settings() // for sweeps; resolveOutside reports a fault
		others = append(others, &solver{plain: record.Strategy{Base: x.Name}, settings: settings, external: &x})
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
	if plain.Base != "auto" { // whose first step the screening is; another would be credited without being called
		plain.Lacks = append(plain.Lacks, record.Screened)
	}
	return &solver{plain: plain, settings: setting.Of(s)}
}

// structOf returns a solver's type, or the one that it points to.
func structOf(s puzzle.Solver) reflect.Type {
	t := reflect.TypeOf(s)
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

// listed returns a strategy of the experiment's file. One with a setting that has gone is an
// error, unless the folder already has it. It is then skipped, and its runs stay.
func (e *Experiment) listed(ctx context.Context, name string, options Options) (record.Strategy, error) {
	strategy, err := e.Strategy(ctx, name)
	if s := e.solverOf(name); err == nil || s == nil || !s.builtIn() || options.Stored == nil {
		return strategy, err
	}
	for _, old := range options.Stored(e.Manifest.Name) {
		if record.Canonical(old.Name) == record.Canonical(name) {
			old.Skipped = fmt.Sprintf("%s gets no more runs (%v)", name, err)
			return old, nil
		}
	}
	return strategy, err
}

func (e *Experiment) addStrategies(ctx context.Context, f file, options Options) error {
	if err := e.addSolvers(options.Extra, f.External); err != nil {
		return err
	}
	names, err := e.spellOut(f.Strategies)
	if err != nil {
		return err
	}
	first, warned := map[string]string{}, map[string]bool{}
	for _, name := range names {
		strategy, err := e.listed(ctx, name, options)
		if err != nil {
			return err
		}
		if earlier, again := first[record.Canonical(name)]; again {
			options.Warn(fmt.Sprintf("%q is the same strategy as %q, and runs once", name, earlier))
			continue
		}
		if strategy.Skipped != "" && !warned[strategy.Base] {
			options.Warn(fmt.Sprintf("skipping %q: %s", strategy.Base, strategy.Skipped))
		}
		first[record.Canonical(name)], warned[strategy.Base] = name, strategy.Skipped != ""
		e.Manifest.Strategies = append(e.Manifest.Strategies, strategy)
	}
	for _, s := range e.solvers {
		if s.external != nil && !s.resolved && !options.Quick && options.Strategy == "" {
			options.Warn(fmt.Sprintf("[[external]] %q is not among the strategies, and will not run", s.external.Name))
		}
	}
	present := func(s record.Strategy) bool { return s.Skipped == "" || s.Command == nil }
	if !slices.ContainsFunc(e.Manifest.Strategies, present) {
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
		met := map[string]bool{}
		for _, one := range expanded {
			effective := one
			if len(expanded) > 1 {
				effective = e.Effective(one)
			}
			if identity := record.Canonical(effective); effective == one || !met[identity] {
				names, met[identity] = append(names, effective), true
			}
		}
		if len(names) > maxStrategies {
			return nil, errTooManyStrategies
		}
	}
	return names, nil
}
