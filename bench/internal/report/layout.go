package report

import (
	"cmp"
	"fmt"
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
	sections := append(r.faults(), r.overall(), r.changes())
	if r.options.Brief {
		sections = append(sections, r.families(), r.headToHeadInBrief(), r.losses(), r.whoWins(pictures.wins))
		sections = append(sections, r.list()...)
	} else {
		// What was asked for comes before what every report has.
		sections = append(sections, r.headToHead(), document.Section{Title: "Plots", Figures: pictures.plots})
		sections = append(sections, r.list()...)
		sections = append(sections, r.whoWins(pictures.wins), r.settings(pictures.settings), r.families(),
			r.scaling(pictures.scaling), r.losses(), r.phases(), r.hardest(pictures.boards))
		sections = append(sections, r.replays(), r.provenance())
	}
	return document.Document{Title: r.title(), Lead: r.lead(), Sections: withContent(sections)}
}

func (r report) faults() []document.Section {
	return []document.Section{r.wrong(), r.disputes(), {Title: "Warnings", Items: r.Warnings}, r.crashes()}
}

// withContent drops the sections that have nothing for their text to explain.
func withContent(sections []document.Section) []document.Section {
	return slices.DeleteFunc(sections, func(s document.Section) bool {
		return len(s.Items)+len(s.Tables)+len(s.Commands)+len(s.Figures) == 0
	})
}

// lone reports whether there is only one competitor, and so nothing to compare.
func (r report) lone() bool { return len(r.Competitors) == 1 }

// fromManifests returns the different, non-empty values of a field outside the baseline.
func (r report) fromManifests(field func(*record.Manifest) string) (values []string) {
	for _, source := range r.Sources {
		if source.Manifest == nil || source.Baseline {
			continue
		}
		if value := field(source.Manifest); value != "" && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}

func (r report) title() string {
	names := r.fromManifests(func(m *record.Manifest) string { return m.Name })
	return cmp.Or(strings.Join(names, " + "), "packlab report")
}

// extent says how much was run.
func (r report) extent() string {
	runs := 0
	for _, competitor := range r.Competitors {
		runs += len(competitor.Runs)
	}
	boards := document.Count(len(r.Boards), "board")
	return fmt.Sprintf("%s on %s, each with %s.", document.Count(runs, "run"), boards, r.limits())
}

func (r report) lead() []string {
	lead := append(r.fromManifests(func(m *record.Manifest) string { return m.Question }), r.extent())
	var choices []string
	if r.Task.Name != record.Solve {
		choices = append(choices, fmt.Sprintf("The task is %s.", r.Task.Name))
	}
	if r.Metric != study.Time {
		choices = append(choices, fmt.Sprintf("The metric is %s.", r.Metric.Noun()))
	}
	if r.Reference != nil {
		choices = append(choices, fmt.Sprintf("The reference is %s.", r.Reference.Label))
	}
	if len(r.Competitors) < len(r.Roster) {
		shown := fmt.Sprintf("This report shows %d of %d strategies.", len(r.Competitors), len(r.Roster))
		choices = append(choices, shown)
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
