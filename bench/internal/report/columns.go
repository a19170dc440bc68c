package report

// This file has the columns of a table of summaries.

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/study"
)

// A column is one figure of a summary.
type column struct {
	heading string
	cell    func(*study.Summary) string
	legend  string // a sentence under a table that shows it
}

// tally returns a column that counts runs.
func tally(heading string, runs func(*study.Summary) int, legend string) column {
	return column{heading, func(s *study.Summary) string { return strconv.Itoa(runs(s)) }, legend}
}

// summaryColumns returns the columns in which some of the summaries have something to say.
func (r report) summaryColumns(summaries []*study.Summary) []column {
	var columns []column
	switch {
	case !r.Packs():
		columns = slices.Concat(r.outcomeColumns(summaries), failureColumns, r.costColumns(), r.lastColumns())
	case r.byPackings():
		columns = slices.Concat(r.packingColumns(), failureColumns, r.anytimeColumns(), r.lastColumns()[:1])
	default:
		columns = slices.Concat(r.packingColumns(), failureColumns, r.costColumns(), r.lastColumns()[:1])
	}
	return slices.DeleteFunc(columns, func(c column) bool {
		switch {
		case c.heading == "timeouts" || c.heading == "solved": // of which none is news too
			return false
		case c.heading == "relative" && summaries[len(summaries)-1].Competitor != nil: // no virtual best, so no rivals
			return true
		}
		return !slices.ContainsFunc(summaries, func(s *study.Summary) bool { return !idle(c.cell(s)) })
	})
}

// byPackings reports whether packings are all that the report is asked to compare, with their times.
func (r report) byPackings() bool {
	return r.Packs() && (r.Metric == study.Time || r.Metric.OfPackings())
}

func (r report) outcomeColumns(summaries []*study.Summary) []column {
	columns := []column{{heading: "decided", cell: decidedCell}}
	switch {
	case summaries[0].Counts != nil:
		columns = append(columns, tally("disputed", func(s *study.Summary) int { return s.Disputed },
			"Disputed runs are among the decided ones, though some of them must be wrong."))
	case slices.ContainsFunc(summaries, func(s *study.Summary) bool { return s.Decided > s.Solved }):
		columns = append(columns, tally("solved", func(s *study.Summary) int { return s.Solved }, ""),
			tally("refuted", func(s *study.Summary) int { return s.Decided - s.Solved },
				"A run is solved if it gave a solution, and refuted if it showed that there is none."))
	}
	return append(columns,
		tally("unconfirmed", func(s *study.Summary) int { return s.Unconfirmed },
			"An unconfirmed run made a claim that nothing shows to be true. It counts as undecided."),
		tally("timeouts", func(s *study.Summary) int { return s.Timeouts }, ""),
		tally("gave up", func(s *study.Summary) int { return s.GaveUp }, ""))
}

func decidedCell(s *study.Summary) string { return fraction(s.Decided, s.Total) }

var failureColumns = []column{
	tally("memouts", func(s *study.Summary) int { return s.Memouts }, ""),
	tally("crashes", func(s *study.Summary) int { return s.Crashes }, ""),
	tally("wrong", func(s *study.Summary) int { return s.Wrong }, ""),
}

func (r report) packingColumns() (columns []column) {
	value := string(r.Task.Name)
	if r.Metric == study.Value {
		columns = append(columns, column{value, func(s *study.Summary) string { return meanValue(s.MeanValue) },
			fmt.Sprintf("The %s is the mean over the runs that have a packing.", value)})
	}
	return append(columns,
		column{"gap", func(s *study.Summary) string { return orAbsent(s.MeanGap, document.Percent) },
			fmt.Sprintf("The gap is a packing's mean excess over the best %s that is known or was found,", value) +
				" and \"to bound\" its excess over the best bound that is confirmed."},
		column{"to bound", func(s *study.Summary) string { return orAbsent(s.GapToBound, document.Percent) }, ""},
		column{"at best", func(s *study.Summary) string { return fraction(s.AtBest, s.Total) }, ""},
		column{"proved", decidedCell, ""},
		tally("unconfirmed", func(s *study.Summary) int { return s.Unconfirmed },
			"An unconfirmed run called its packing optimal, and nothing shows whether that is so."),
		tally("no packing", func(s *study.Summary) int { return s.NoPacking }, ""))
}

func (r report) anytimeColumns() []column {
	heading, target := "to best", "the best"
	if r.options.Target > 0 {
		heading = "to " + document.Percent(r.options.Target)
		target = "within " + document.Percent(r.options.Target) + " of the best"
	}
	toTarget := func(s *study.Summary) string {
		if math.IsInf(float64(s.ToTarget), 1) {
			return "never"
		}
		return orAbsent(s.ToTarget, document.Seconds)
	}
	return []column{
		{"integral", func(s *study.Summary) string { return orAbsent(s.Integral, document.Seconds) },
			"The primal integral sums the gap over the time up to the cutoff, so less is better."},
		{heading, toTarget, fmt.Sprintf("The column %q has the median time to get to %s.", heading, target)},
		{"time", func(s *study.Summary) string { return orAbsent(s.MeanTime, document.Seconds) },
			"The time is the mean until a run ended."},
	}
}

func (r report) costColumns() []column {
	anchor, noun := "the first row", r.Metric.Noun()
	if r.Reference != nil {
		anchor = r.Reference.Label
	}
	mean := column{"PAR-2", func(s *study.Summary) string { return r.cost(s, s.Cost.Mean) },
		"PAR-2 is the mean time, with a run that decides nothing charged twice the cutoff."}
	relative := column{"relative", func(s *study.Summary) string { return ifKnown(s.Relative, r.times) },
		"Relative time is against " + anchor + ", as a geometric mean over boards, with such a run at the cutoff."}
	if r.Metric != study.Time {
		mean.heading = "mean " + noun
		mean.legend = "The mean is over the decided runs, and ranks strategies that decided equally many. " +
			"The median and the 95th percentile take an undecided run for the costliest."
		relative.legend = fmt.Sprintf("Relative %s is against %s, ", noun, anchor) +
			"as a geometric mean over the boards that both decided."
	}
	return []column{
		mean,
		{"median", func(s *study.Summary) string { return r.cost(s, s.Cost.Median) }, ""},
		{"95th", func(s *study.Summary) string { return r.cost(s, s.Cost.P95) }, ""},
		relative,
	}
}

func (r report) lastColumns() []column {
	memory := column{"memory", func(s *study.Summary) string { return ifKnown(float64(s.PeakMemory), document.Bytes) },
		"Memory is the highest peak."}
	if r.options.Brief {
		memory.legend = ""
	}
	only := func(s *study.Summary) string {
		if s.Competitor == nil {
			return absent
		}
		return strconv.Itoa(len(s.Only))
	}
	return []column{memory, {"only", only, "The last column counts the boards that no other strategy decided."}}
}

// summaryTable has a row for each summary, under the name that it is given. Its Summary is the legend.
func summaryTable(corner string, names []string, summaries []*study.Summary, columns []column) document.Table {
	table := document.Table{Columns: []document.Column{{Name: corner}}}
	var legend []string
	for _, c := range columns {
		table.Columns = append(table.Columns, document.Column{Name: c.heading, Numeric: true})
		if c.legend != "" {
			legend = append(legend, c.legend)
		}
	}
	for i, s := range summaries {
		row := []string{names[i]}
		for _, c := range columns {
			row = append(row, c.cell(s))
		}
		table.Rows = append(table.Rows, row)
	}
	table.Summary = strings.Join(legend, " ")
	return table
}
