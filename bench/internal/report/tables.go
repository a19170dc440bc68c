package report

// This file has what all tables are made of.

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/study"
)

// absent fills a cell that has no value.
const absent = "-"

// headings makes a column of each name. A leading # marks one of numbers.
func headings(names ...string) (list []document.Column) {
	for _, name := range names {
		name, numeric := strings.CutPrefix(name, "#")
		list = append(list, document.Column{Name: name, Numeric: numeric})
	}
	return list
}

func unlessEmpty(table document.Table) []document.Table {
	if len(table.Rows) == 0 {
		return nil
	}
	return []document.Table{table}
}

func idle(cell string) bool { return cell == "0" || cell == "" || cell == absent }

// dropIdle removes those of the named columns that hold nothing but zeros and blanks.
func dropIdle(table document.Table, names ...string) document.Table {
	for i := len(table.Columns) - 1; i >= 0; i-- {
		busy := func(row []string) bool { return !idle(row[i]) }
		if slices.Contains(names, table.Columns[i].Name) && !slices.ContainsFunc(table.Rows, busy) {
			table.Columns = slices.Delete(table.Columns, i, i+1)
			for j, row := range table.Rows {
				table.Rows[j] = slices.Delete(row, i, i+1)
			}
		}
	}
	return table
}

// ifKnown formats a value for which 0 means none.
func ifKnown(value float64, format func(float64) string) string {
	if value == 0 {
		return absent
	}
	return format(value)
}

func orAbsent(figure study.Figure, format func(float64) string) string {
	if !figure.Finite() {
		return absent
	}
	return format(float64(figure))
}

func meanValue(value study.Figure) string { return orAbsent(value, study.Value.Format) }

func fraction(part, whole int) string { return fmt.Sprintf("%d/%d", part, whole) }

func (r report) times(ratio float64) string { return r.Metric.FormatRatio(ratio) + "×" }

// noun is the metric's name, with a value called what it is in this task.
func (r report) noun() string {
	if r.Metric == study.Value {
		return string(r.Task.Name)
	}
	return r.Metric.Noun()
}

// outOfTime reports whether a summary's cost, where it falls on an undecided run, is more than the cutoff.
func (r report) outOfTime(s *study.Summary) bool {
	return r.Metric == study.Time && s.Failure() == "timeout"
}

// cost writes one of a summary's costs or, if it falls on an undecided run, how those ended.
func (r report) cost(s *study.Summary, cost study.Figure) string {
	switch {
	case cost.Finite():
		return r.Metric.Format(float64(cost))
	case math.IsNaN(float64(cost)):
		return absent
	case r.outOfTime(s):
		return "> " + document.Seconds(s.Cutoff)
	}
	return s.Failure()
}

// cellNoun starts a caption for a table of costCells.
func (r report) cellNoun() string {
	switch {
	case r.Metric == study.Value:
		return "Mean " + r.noun() + " and gap"
	case r.Metric == study.PrimalIntegral:
		return "Mean primal integral"
	case r.Packs():
		return "Mean gap, and median " + r.noun() + " to a proof,"
	}
	return "Median " + r.noun()
}

// costCell sums up some runs in one cell. The summary may be nil.
func (r report) costCell(s *study.Summary) string {
	switch {
	case s == nil || s.Total == 0:
		return absent
	case s.Wrong > 0:
		return "wrong"
	case r.Metric == study.PrimalIntegral:
		return r.cost(s, s.Cost.Mean)
	case r.Packs():
		return r.packingCell(s)
	}
	return r.medianCell(s)
}

// medianCell gives the median, and the runs decided unless they are all or none.
func (r report) medianCell(s *study.Summary) string {
	text := r.cost(s, s.Cost.Median)
	if 0 < s.Decided && s.Decided < s.Total {
		text += " (" + decidedCell(s) + ")"
	}
	return text
}

func (r report) packingCell(s *study.Summary) string {
	if s.NoPacking == s.Total {
		return "no packing"
	}
	text := orAbsent(s.MeanGap, document.Percent)
	switch {
	case r.Metric == study.Value:
		text = meanValue(s.MeanValue) + " (" + text + ")"
	case s.Cost.Median.Finite():
		text += ", " + r.medianCell(s)
	case s.Decided > 0:
		text += " (" + decidedCell(s) + ")"
	}
	if s.NoPacking > 0 {
		text += fmt.Sprint(", no packing in ", s.NoPacking)
	}
	return text
}

// summaryOf returns the competitor's summary among some, or nil.
func summaryOf(competitor *study.Competitor, summaries []*study.Summary) *study.Summary {
	if i := slices.IndexFunc(summaries, func(s *study.Summary) bool { return s.Competitor == competitor }); i >= 0 {
		return summaries[i]
	}
	return nil
}

// captioned returns an empty table of costCells, whose first column names the rows.
func (r report) captioned(name, caption, corner string) document.Table {
	table := document.Table{Name: name, Caption: caption, Summary: caption + ".", Columns: headings(corner), Keys: 1}
	if !r.Metric.OfPackings() {
		table.Summary += " A fraction is the runs that decided, where only some did."
	}
	return table
}

type matrixRow struct {
	name      string
	summaries []*study.Summary
}

// matrix returns a table of costCells, with a column for each competitor, best first.
func (r report) matrix(name, caption, corner string, rows []matrixRow) document.Table {
	table, place := r.captioned(name, caption, corner), map[*study.Competitor]int{}
	for _, ranked := range r.Overall.Summaries {
		place[ranked.Competitor] = len(table.Columns)
		table.Columns = append(table.Columns, document.Column{Name: ranked.Label, Numeric: true})
	}
	for _, row := range rows {
		cells := slices.Repeat([]string{absent}, len(table.Columns))
		cells[0] = row.name
		for _, s := range row.summaries {
			if i, ranked := place[s.Competitor]; ranked {
				cells[i] = r.costCell(s)
			}
		}
		table.Rows = append(table.Rows, cells)
	}
	return table
}
