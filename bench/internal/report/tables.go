package report

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/study"
)

// This file has what all tables are made of.

// absent fills a cell that has no value.
const absent = "-"

// columns makes a column of each name. A leading # marks one of numbers.
func columns(names ...string) (list []document.Column) {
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

// dropIdle removes those of the named columns that hold nothing but zeros and blanks.
func dropIdle(table document.Table, names ...string) document.Table {
	for i := len(table.Columns) - 1; i >= 0; i-- {
		busy := func(row []string) bool { return row[i] != "0" && row[i] != "" && row[i] != absent }
		if slices.Contains(names, table.Columns[i].Name) && !slices.ContainsFunc(table.Rows, busy) {
			table.Columns = slices.Delete(table.Columns, i, i+1)
			for j, row := range table.Rows {
				table.Rows[j] = slices.Delete(row, i, i+1)
			}
		}
	}
	return table
}

func ifKnown(value float64, format func(float64) string) string {
	if value == 0 {
		return absent
	}
	return format(value)
}

func fraction(part, whole int) string { return fmt.Sprintf("%d/%d", part, whole) }
func times(ratio float64) string      { return document.Number(ratio) + "×" }

// outOfTime reports whether a summary's cost, where it falls on an undecided run, is more than the cutoff.
func (r report) outOfTime(s *study.Summary) bool {
	return r.Metric.Wall() && s.Failure() == record.Timeout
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
	case s.Failure() == record.Unknown:
		return "gave up"
	}
	return string(s.Failure())
}

// costCell gives the median, the runs decided unless they are all or none, and the
// mean gap if there is one. The summary may be nil.
func (r report) costCell(s *study.Summary) string {
	switch {
	case s == nil || s.Total == 0:
		return absent
	case s.Wrong > 0:
		return "wrong"
	}
	text := r.cost(s, s.Cost.Median)
	if 0 < s.Decided && s.Decided < s.Total {
		text += " (" + fraction(s.Decided, s.Total) + ")"
	}
	if s.Gaps.Mean > 0 {
		text += ", gap " + document.Percent(s.Gaps.Mean)
	}
	switch unpacked := s.Total - s.Gaps.Packed; {
	case unpacked == s.Total:
		text += ", no packing"
	case unpacked > 0:
		text += fmt.Sprint(", no packing in ", unpacked)
	}
	return text
}

func memoryCell(s *study.Summary) string { return ifKnown(s.MedianMemory, document.Bytes) }

// summaryOf returns the competitor's summary among some, or nil.
func summaryOf(competitor *study.Competitor, summaries []*study.Summary) *study.Summary {
	if i := slices.IndexFunc(summaries, func(s *study.Summary) bool { return s.Competitor == competitor }); i >= 0 {
		return summaries[i]
	}
	return nil
}

// captioned returns an empty table of medians.
func captioned(name, caption string) document.Table {
	return document.Table{Name: name, Caption: caption, Summary: caption + ". A fraction is the runs that decided, where only some did."}
}

type matrixRow struct {
	name      string
	summaries []*study.Summary
}

// matrix fills an empty table with a column for each competitor, best first.
func (r report) matrix(empty document.Table, corner string, rows []matrixRow, cell func(*study.Summary) string) []document.Table {
	if len(rows) == 0 {
		return nil
	}
	var names, headings []string
	var cells [][]string
	place := map[*study.Competitor]int{}
	for i, ranked := range r.Overall.Summaries {
		place[ranked.Competitor], headings, cells = i, append(headings, ranked.Label), append(cells, slices.Repeat([]string{absent}, len(rows)))
	}
	for i, row := range rows {
		names = append(names, row.name)
		for _, s := range row.summaries {
			cells[place[s.Competitor]][i] = cell(s)
		}
	}
	return fitted(empty, corner, names, headings, cells)
}

// fitted fills an empty table with named rows and with cells, given by column. It
// cuts the table into several if one would not fit a terminal or a page.
func fitted(empty document.Table, corner string, names, headings []string, cells [][]string) (tables []document.Table) {
	const padding = 2 // around a cell; the frame takes as much
	width := 0
	for i, heading := range headings {
		need := widest(heading, cells[i]) + padding
		if len(tables) == 0 || width+need > document.Width {
			table := empty
			table.Rows = make([][]string, len(names))
			addColumn(&table, document.Column{Name: corner}, names)
			tables, width = append(tables, table), widest(corner, names)+2*padding
			empty = document.Table{Continues: true}
		}
		addColumn(&tables[len(tables)-1], document.Column{Name: heading, Numeric: true}, cells[i])
		width += need
	}
	return tables
}

func widest(header string, cells []string) int {
	width := utf8.RuneCountInString(header)
	for _, cell := range cells {
		width = max(width, utf8.RuneCountInString(cell))
	}
	return width
}

func addColumn(table *document.Table, column document.Column, cells []string) {
	table.Columns = append(table.Columns, column)
	for i, cell := range cells {
		table.Rows[i] = append(table.Rows[i], cell)
	}
}
