package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/study"
)

// few is the most items in a list that could be as long as the experiment.
const few = 20

// document lays the report out: first what could void it, then what it found.
func (r report) document(pictures gallery) document.Document {
	sections := []document.Section{r.wrong(), r.disputes(), {Title: "Warnings", Items: r.Warnings}, r.crashes(), r.overall(), r.changes()}
	if r.options.Brief {
		sections = append(sections, r.familiesInBrief(), r.headToHeadInBrief(), r.losses())
	} else {
		sections = append(sections, r.headToHead(), document.Section{Title: "Plots", Figures: pictures.plots}, r.settings(pictures.settings),
			r.families(), r.scaling(pictures.scaling), r.losses(), r.phases(), r.only(), r.hardest(pictures.boards), r.replays(), r.provenance())
	}
	sections = slices.DeleteFunc(append(sections, r.list()), func(s document.Section) bool {
		return len(s.Items)+len(s.Tables)+len(s.Commands)+len(s.Figures) == 0
	})
	return document.Document{Title: r.title(), Lead: r.lead(), Sections: sections}
}

// lone reports whether there is only one competitor, and so nothing to compare.
func (r report) lone() bool { return len(r.Competitors) == 1 }

// fromManifests returns the different, non-empty values of a field outside the baseline.
func (r report) fromManifests(field func(*record.Manifest) string) (values []string) {
	for _, source := range r.Sources {
		if m := source.Manifest; m != nil && !source.Baseline && field(m) != "" && !slices.Contains(values, field(m)) {
			values = append(values, field(m))
		}
	}
	return values
}

func (r report) title() string {
	return cmp.Or(strings.Join(r.fromManifests(func(m *record.Manifest) string { return m.Name }), " + "), "packlab report")
}

func (r report) lead() []string {
	runs := 0
	for _, competitor := range r.Competitors {
		runs += len(competitor.Runs)
	}
	lead := append(r.fromManifests(func(m *record.Manifest) string { return m.Question }),
		fmt.Sprintf("%s on %s, each with %s.", document.Count(runs, "run"), document.Count(len(r.Boards), "board"), r.limits()))
	var choices []string
	if r.Task.Name != record.Solve {
		choices = append(choices, fmt.Sprintf("The task is %s.", r.Task.Name))
	}
	if !r.Metric.Wall() {
		choices = append(choices, fmt.Sprintf("The metric is %s.", r.Metric.Noun))
	}
	if r.Reference != nil {
		choices = append(choices, fmt.Sprintf("The reference is %s.", r.Reference.Label))
	}
	if len(r.Competitors) < len(r.Roster) {
		choices = append(choices, fmt.Sprintf("This report shows %d of %d strategies.", len(r.Competitors), len(r.Roster)))
	}
	if choices != nil {
		lead = append(lead, strings.Join(choices, " "))
	}
	return lead
}

// limits says what the runs could spend.
func (r report) limits() string {
	var limits []string
	for _, competitor := range r.Competitors {
		if text := describeLimits(competitor); !slices.Contains(limits, text) {
			limits = append(limits, text)
		}
	}
	return strings.Join(limits, "; or ")
}

func describeLimits(e *study.Competitor) string {
	parts := []string{document.Seconds(e.Cutoff)}
	if e.Memory > 0 {
		parts = append(parts, document.Bytes(float64(e.Memory)))
	}
	if e.MaxWork > 0 {
		parts = append(parts, fmt.Sprint(e.MaxWork, " units of work"))
	}
	if e.Threads > 0 {
		return strings.Join(parts, ", ") + " and " + document.Count(e.Threads, "thread")
	}
	return strings.Join(parts, ", ")
}

func (r report) provenance() document.Section {
	section := document.Section{Title: "Provenance"}
	say := func(format string, args ...any) {
		if item := fmt.Sprintf(format, args...); !slices.Contains(section.Items, item) {
			section.Items = append(section.Items, item)
		}
	}
	for _, source := range r.Sources {
		m := source.Manifest
		if m == nil {
			continue
		}
		side, revision := "Build", ""
		if source.Baseline {
			side = "Baseline build"
		}
		if m.Build.Revision != "" {
			revision = fmt.Sprintf(" of revision %.12s", m.Build.Revision)
			if m.Build.Modified {
				revision += " with changes"
			}
		}
		say("%s %s%s, by %s.", side, m.Build.ID, revision, m.Build.Go)
		for _, earlier := range slices.Sorted(maps.Keys(m.KeptBuilds)) {
			say("Runs of build %s, which --rerun kept, stand for build %s.", earlier, m.KeptBuilds[earlier])
		}
		say("%s, %s, %s/%s.", m.Machine.CPU, document.Count(m.Machine.Cores, "core"), m.Machine.OS, m.Machine.Arch)
		say("Seeds: %s.", strings.Trim(fmt.Sprint(m.Seeds), "[]"))
	}
	for _, competitor := range r.Competitors {
		if setup := competitor.Setup; len(setup.Command) > 0 {
			say("%s is an outside solver that reads %s: %s", competitor.Label, setup.Input, strings.Join(setup.Command, " "))
		}
		if competitor.Setup.OwnClock {
			say("%s is timed by its own clock, which leaves its start-up out.", competitor.Label)
		}
	}
	return section
}

// list is the section that Options.List asks for.
func (r report) list() (section document.Section) {
	switch r.options.List {
	case "pairs":
		section.Title, section.Text = "All pairs", []string{r.pairLegend()}
		section.Tables = unlessEmpty(r.pairTable("pairs", r.groups(), func(g *study.Group) []*study.Pair { return g.Pairs }))
	case "instances":
		section.Title, section.Tables = "Instances", r.instanceTables()
	case "runs":
		section.Title, section.Text = "Runs", []string{r.whereToReplay()}
		section.Commands = r.commands(slices.Collect(r.runs())...)
	}
	return section
}
