package record

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Strategy is one competitor: a solver with some of its settings made.
type Strategy struct {
	Name     string            `json:"name"`               // as runs have it, settings included
	Base     string            `json:"base,omitempty"`     // the solver's name, which all its variants share
	Settings map[string]string `json:"settings,omitempty"` // those that Name gives, with numbers in their shortest form
	Declared []Setting         `json:"declared,omitempty"` // all that the solver offers; the first release wrote none

	// An outside solver has an Input, "json", "cnf" or "dlx", and a Command in which
	// its settings are filled in, and the Placeholders not yet.
	Input   string   `json:"input,omitempty"`
	Command []string `json:"command,omitempty"`
	// Answer is a regular expression whose group is the count in the solver's output.
	Answer string `json:"answer,omitempty"`
	// Encoding is that of the CNF, and then any other settings of sat that are given,
	// as in "order,normal=off". It is empty if none is.
	Encoding string `json:"encoding,omitempty"`
	// Dir is where the Command starts, relative to the folder of results. A
	// report needs it to replay a command such as ./my-solver.
	Dir string `json:"dir,omitempty"`
	// OwnClock says that the solver's times are those in its answers, which leave out its start-up.
	OwnClock bool `json:"own_clock,omitempty"`
	// Program names the Go program that added this strategy as a Solver of its own.
	Program string `json:"program,omitempty"`
	// Wraps names the built-in strategy that a Go solver or an outside one is known to run.
	Wraps string `json:"wraps,omitempty"`
	// Digest identifies the files of an outside solver, to notice a change.
	Digest string `json:"digest,omitempty"`
	// Version is what an outside solver says of itself, if anything.
	Version string `json:"version,omitempty"`

	// Skipped says why the strategy has no runs, and how to install it.
	Skipped string `json:"skipped,omitempty"`
	// It is not run on instances with a feature that it Lacks, nor on the families that it Skips.
	Lacks []Feature `json:"lacks,omitempty"`
	Skips []string  `json:"skips,omitempty"`
}

// Takes reports whether the strategy is to run on an instance.
func (s Strategy) Takes(instance Instance) bool {
	lacks := func(feature Feature) bool { return slices.Contains(s.Lacks, feature) }
	skipped := s.Skipped != "" || slices.Contains(s.Skips, instance.Family)
	return !skipped && !slices.ContainsFunc(instance.Features(), lacks)
}

// Placeholders are what a Command may have in braces, beside its settings.
var Placeholders = []string{"file", "result", "seed", "timeout", "whole_timeout", "threads"}

// Mentions reports whether the Command has a placeholder.
func (s Strategy) Mentions(placeholder string) bool {
	return slices.ContainsFunc(s.Command, func(arg string) bool { return strings.Contains(arg, "{"+placeholder+"}") })
}

// CommandFor returns the Command of one run, with only its files still to be filled in.
func (s Strategy) CommandFor(seed uint64, threads int, timeout float64) (args []string) {
	fill := strings.NewReplacer(
		"{seed}", strconv.FormatUint(seed, 10),
		"{timeout}", strconv.FormatFloat(timeout, 'f', -1, 64),
		"{whole_timeout}", strconv.FormatFloat(math.Ceil(timeout), 'f', 0, 64),
		"{threads}", strconv.Itoa(threads))
	for _, arg := range s.Command {
		args = append(args, fill.Replace(arg))
	}
	return args
}

// A Setting is a choice that a solver offers: one of some Values, or a number in a Range.
type Setting struct {
	Name    string   `json:"name"`
	Default string   `json:"default"`
	Values  []string `json:"values,omitempty"`
	Range   *Range   `json:"range,omitempty"`
}

// A Range is the numbers from Min to Max.
type Range struct {
	Min   float64 `json:"min"`
	Max   float64 `json:"max"`
	Whole bool    `json:"whole,omitempty"`
}

// SplitName takes "mine:rule=a,noise=0.50" apart, and puts each number in its
// shortest form. The settings start at the first colon after which every part
// has an equals sign, since a user's solver may be called "mine:v2".
func SplitName(name string) (base string, settings map[string]string) {
	for i, r := range name {
		if r != ':' {
			continue
		}
		if settings := splitSettings(name[i+1:]); settings != nil {
			return name[:i], settings
		}
	}
	return name, nil
}

// splitSettings returns nil unless text is one or more settings.
func splitSettings(text string) (settings map[string]string) {
	for pair := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == ':' }) {
		name, value, isPair := strings.Cut(pair, "=")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		if _, twice := settings[name]; twice || !isPair {
			return nil
		}
		if number, err := strconv.ParseFloat(value, 64); err == nil {
			value = strconv.FormatFloat(number+0, 'f', -1, 64)
		}
		if settings == nil {
			settings = map[string]string{}
		}
		settings[name] = value
	}
	return settings
}

// JoinName returns the name of a solver with settings, which it sorts.
func JoinName(base string, settings map[string]string) string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		pairs = append(pairs, name+"="+settings[name])
	}
	if pairs == nil {
		return base
	}
	return base + ":" + strings.Join(pairs, ",")
}

// Canonical returns a strategy's identity: its name, whatever the order of its
// settings and the spelling of their numbers. Records keep the name as the user
// first wrote it. A setting that is given its default value still makes another strategy.
func Canonical(name string) string { return JoinName(SplitName(name)) }

// Matches reports whether an argument of --rerun or --only means the strategy of
// that name. The argument is a strategy with its settings, or a bare name for all its variants.
func Matches(argument, name string) bool {
	base, _ := SplitName(name)
	return argument == base || Canonical(argument) == Canonical(name)
}
