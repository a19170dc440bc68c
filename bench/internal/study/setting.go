package study

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/packlab/packlab/bench/internal/record"
)

// A SettingSweep follows a solver as one of its settings varies, over the boards of Study.Overall.
type SettingSweep struct {
	Solver, Setting string
	Values          []string  // by size if all are numbers, and else in the experiment's order
	Numbers         []float64 // the same; nil unless all are numbers
	Lines           []Line    // that with the best competitor first
}

// A Line is the variants of a solver that differ in the swept setting alone.
type Line struct {
	Label     string              // their other settings, of those that some line changes; may be empty
	Summaries map[string]*Summary // by the swept setting's value
}

// unstated stands for the default of a solver that declares none, as in a folder of the first release.
const unstated = "default"

// SettingSweeps returns a sweep for each setting to which an experiment gave
// several values, other things being equal. Turning one switch off is no sweep.
func (s *Study) SettingSweeps() (sweeps []SettingSweep) {
	if s.Overall.Shared == 0 {
		return nil
	}
	variants := map[string][]*Summary{}
	for _, summary := range s.Overall.Summaries {
		if e := summary.Competitor; !e.Baseline {
			variants[e.Setup.Base] = append(variants[e.Setup.Base], summary)
		}
	}
	for _, base := range distinct(s.side(false), func(e *Competitor) string { return e.Setup.Base }) {
		settings := map[string]string{}
		for _, summary := range variants[base] {
			maps.Copy(settings, summary.Competitor.Setup.Settings)
		}
		for _, setting := range slices.Sorted(maps.Keys(settings)) {
			if lines := linesOf(variants[base], setting); len(lines) > 0 {
				sweeps = append(sweeps, s.settingSweep(s.solverName(variants[base][0].Competitor), setting, lines))
			}
		}
	}
	return sweeps
}

// linesOf sorts the variants of one solver into the lines on which the setting is given several values.
func linesOf(variants []*Summary, setting string) (lines []Line) {
	members := map[string][]*Summary{}
	key := func(m *Summary) string { return record.JoinName(m.Competitor.tags, m.Competitor.changedBut(setting)) }
	for _, summary := range variants {
		members[key(summary)] = append(members[key(summary)], summary)
	}
	var samples []*Competitor // one of each line
	changed := map[string]string{}
	for _, k := range distinct(variants, key) {
		if line, given := lineOf(members[k], setting); given > 1 {
			sample := members[k][0].Competitor
			lines, samples = append(lines, line), append(samples, sample)
			maps.Copy(changed, sample.changedBut(setting))
		}
	}
	for i, sample := range samples {
		var pairs []string
		for _, name := range slices.Sorted(maps.Keys(changed)) {
			pairs = append(pairs, name+"="+cmp.Or(sample.Setup.Settings[name], sample.defaultOf(name)))
		}
		lines[i].Label = strings.TrimSpace(strings.Join(pairs, ",") + sample.tags)
	}
	return lines
}

// lineOf also returns the number of values that the variants give the setting.
func lineOf(variants []*Summary, setting string) (Line, int) {
	line, given := Line{Summaries: map[string]*Summary{}}, map[string]bool{}
	for _, summary := range variants {
		// The plain form stands in for the default value, unless that was run too.
		if value, stated := summary.Competitor.Setup.Settings[setting]; stated {
			line.Summaries[value], given[value] = summary, true
		} else if value := summary.Competitor.defaultOf(setting); !given[value] {
			line.Summaries[value] = summary
		}
	}
	return line, len(given)
}

func (e *Competitor) defaultOf(setting string) string {
	for _, declared := range e.Setup.Declared {
		if declared.Name == setting {
			return declared.Default
		}
	}
	return unstated
}

// changedBut returns the settings but one that are not at their defaults.
func (e *Competitor) changedBut(setting string) map[string]string {
	changed := maps.Clone(e.Setup.Settings)
	maps.DeleteFunc(changed, func(name, value string) bool { return name == setting || value == e.defaultOf(name) })
	return changed
}

func (s *Study) settingSweep(solver, setting string, lines []Line) SettingSweep {
	values := map[*Competitor]string{}
	for _, line := range lines {
		for value, summary := range line.Summaries {
			values[summary.Competitor] = value
		}
	}
	variants := filter(s.Competitors, func(e *Competitor) bool { _, on := values[e]; return on })
	sweep := SettingSweep{Solver: solver, Setting: setting, Lines: lines}
	sweep.Values = distinct(variants, func(e *Competitor) string { return values[e] })
	if slices.ContainsFunc(sweep.Values, func(value string) bool { return !Figure(number(value)).Finite() }) {
		return sweep
	}
	slices.SortStableFunc(sweep.Values, func(a, b string) int { return cmp.Compare(number(a), number(b)) })
	for _, value := range sweep.Values {
		sweep.Numbers = append(sweep.Numbers, number(value))
	}
	return sweep
}
