package packlab

import (
	"fmt"
	"slices"
	"strings"

	"github.com/packlab/packlab/puzzle"
)

// A Strategy is a named way of solving.
type Strategy struct {
	Name     string
	Summary  string
	Complete bool // given time and memory, it decides every puzzle
	Settings []Setting

	build func(chosen) puzzle.Solver
}

// A Setting switches one idea of a strategy.
type Setting struct {
	Name    string
	Values  []string // the first is the default
	Summary string
}

// chosen holds a value for each of a strategy's settings.
type chosen map[string]string

// toggle returns a setting that is on unless it is set to off.
func toggle(name, summary string) Setting { return Setting{name, []string{"on", "off"}, summary} }

func (c chosen) off(name string) bool { return c[name] == "off" }

// Strategies lists the built-in strategies.
func Strategies() []Strategy {
	list := slices.Clone(strategies)
	for i := range list {
		list[i].Settings = slices.Clone(list[i].Settings)
		for j := range list[i].Settings {
			list[i].Settings[j].Values = slices.Clone(list[i].Settings[j].Values)
		}
	}
	return list
}

// NewSolver returns the solver that spec names: a strategy, then optionally a
// colon and settings, as in "restart:order=none,branch=first". Run it through
// Solve, which verifies its answers.
func NewSolver(spec string) (puzzle.Solver, error) {
	name, settings, _ := strings.Cut(spec, ":")
	var names []string
	for _, strategy := range strategies {
		if strategy.Name == name {
			values, err := strategy.choose(settings)
			if err != nil {
				return nil, fmt.Errorf("strategy %s: %w", name, err)
			}
			return strategy.build(values), nil
		}
		names = append(names, strategy.Name)
	}
	return nil, fmt.Errorf("no strategy is called %q; there are %s", name, strings.Join(names, ", "))
}

// choose reads "name=value,name=value" and fills in the defaults.
func (s Strategy) choose(settings string) (chosen, error) {
	values := chosen{}
	for _, pair := range strings.FieldsFunc(settings, func(r rune) bool { return r == ',' || r == ':' }) {
		name, value, _ := strings.Cut(pair, "=")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		i := slices.IndexFunc(s.Settings, func(setting Setting) bool { return setting.Name == name })
		switch {
		case i < 0:
			return nil, fmt.Errorf("no setting is called %q; it has %s", name, s.settingNames())
		case values[name] != "":
			return nil, fmt.Errorf("%s is set twice", name)
		case !slices.Contains(s.Settings[i].Values, value):
			return nil, fmt.Errorf("%s cannot be %q; it is one of %s", name, value, strings.Join(s.Settings[i].Values, ", "))
		}
		values[name] = value
	}
	for _, setting := range s.Settings {
		if values[setting.Name] == "" {
			values[setting.Name] = setting.Values[0]
		}
	}
	return values, nil
}

func (s Strategy) settingNames() string {
	if len(s.Settings) == 0 {
		return "none"
	}
	var names []string
	for _, setting := range s.Settings {
		names = append(names, setting.Name)
	}
	return strings.Join(names, ", ")
}
