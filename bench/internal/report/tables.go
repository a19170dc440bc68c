package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/study"
	"github.com/packlab/packlab/bench/internal/units"
)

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
func times(ratio float64) string      { return units.Number(ratio) + "×" }

func summaryTable(g *study.Group) document.Table {
	relative := map[string]float64{}
	for _, pair := range g.Leaders() {
		relative[pair.A], relative[pair.B] = 1, pair.Ratio
	}
	summaries := g.Summaries
	if len(g.Pairs) > 0 {
		summaries = append(slices.Clone(summaries), g.VirtualBest)
	}
	var rows [][]string
	for _, s := range summaries {
		rows = append(rows, summaryRow(s.Label, s, relative[s.Label]))
	}
	return tableOfSummaries("strategy", rows)
}

// familyTable has a row for each family of a lone entrant.
func familyTable(families []*study.Group) document.Table {
	var rows [][]string
	for _, g := range families {
		for _, s := range g.Summaries {
			rows = append(rows, summaryRow(g.Family, s, 0))
		}
	}
	return tableOfSummaries("family", rows)
}

func summaryRow(name string, s *study.Summary, relative float64) []string {
	row := []string{name, fraction(s.Decided, s.Total)}
	for _, count := range []int{s.Timeouts, s.Unknown, s.Memouts, s.Crashes, s.Wrong} {
		row = append(row, strconv.Itoa(count))
	}
	only := absent
	if s.Entrant != nil {
		only = strconv.Itoa(len(s.Only))
	}
	return append(row, units.Seconds(s.PAR2), units.Censored(float64(s.Median), s.Cutoff), units.Censored(float64(s.P95), s.Cutoff),
		ifKnown(relative, times), ifKnown(float64(s.PeakMemory), units.Bytes), only)
}

func tableOfSummaries(corner string, rows [][]string) document.Table {
	table := document.Table{Rows: rows, Columns: columns(corner, "#decided", "#timeouts", "#gave up", "#memouts", "#crashes", "#wrong",
		"#PAR-2", "#median", "#95th", "#relative", "#memory", "#only")}
	return dropIdle(table, "gave up", "memouts", "crashes", "wrong", "relative", "memory", "only")
}

func pairTable(groups []*study.Group, pairs func(*study.Group) []*study.Pair) document.Table {
	table := document.Table{Columns: columns("family", "A", "B", "#ratio", "#interval", "#p (speed)", "#decided", "#p (decided)", "winner")}
	for _, g := range groups {
		family := g.Family
		if len(groups) > 1 {
			family = cmp.Or(family, "(all)")
		}
		for _, p := range pairs(g) {
			interval, speed, winner := absent, absent, absent
			if p.Boards >= study.FewestBoards {
				interval, speed = units.Number(p.Low)+" to "+units.Number(p.High), probability(p.Speed.Holm)
			}
			switch p.Winner {
			case p.A:
				winner = "A"
			case p.B:
				winner = "B"
			}
			decided := fmt.Sprintf("%d : %d of %d", p.Both+p.OnlyA, p.Both+p.OnlyB, p.Boards)
			table.Rows = append(table.Rows, []string{family, p.A, p.B, ifKnown(p.Ratio, times), interval, speed, decided, probability(p.Counts.Holm), winner})
		}
	}
	return dropIdle(table, "family")
}

func probability(p float64) string {
	if p < 0.001 {
		return "< 0.001"
	}
	return strconv.FormatFloat(p, 'f', 3, 64)
}

// timeCell gives the median, and the runs decided unless they are all or none.
func timeCell(s *study.Summary) string {
	text := units.Censored(float64(s.Median), s.Cutoff)
	switch {
	case s.Total == 0:
		return absent
	case s.Wrong > 0:
		return "wrong"
	case 0 < s.Decided && s.Decided < s.Total:
		return text + " (" + fraction(s.Decided, s.Total) + ")"
	case s.Unknown == s.Total:
		return "gave up"
	case s.Crashes == s.Total:
		return "crash"
	case s.Memouts == s.Total:
		return "memout"
	}
	return text
}

func memoryCell(s *study.Summary) string { return ifKnown(s.MedianMemory, units.Bytes) }

type matrixRow struct {
	name      string
	summaries []*study.Summary
}

// matrix returns a table with a column for each entrant, best first, cut into
// several if one would not fit a terminal or a page.
func (r report) matrix(caption, corner string, rows []matrixRow, cell func(*study.Summary) string) []document.Table {
	if len(rows) == 0 {
		return nil
	}
	const padding = 2 // around a cell; the frame takes as much
	var tables []document.Table
	var width int
	names := make([]string, len(rows))
	for i, row := range rows {
		names[i] = row.name
	}
	for _, ranked := range r.Overall.Summaries {
		cells := make([]string, len(rows))
		for i, row := range rows {
			cells[i] = absent
			if j := slices.IndexFunc(row.summaries, func(s *study.Summary) bool { return s.Entrant == ranked.Entrant }); j >= 0 {
				cells[i] = cell(row.summaries[j])
			}
		}
		need := widest(ranked.Label, cells) + padding
		if width += need; len(tables) == 0 || width > document.Width {
			tables = append(tables, document.Table{Caption: caption, Rows: make([][]string, len(rows))})
			addColumn(&tables[len(tables)-1], document.Column{Name: corner}, names)
			width, caption = widest(corner, names)+2*padding+need, ""
		}
		addColumn(&tables[len(tables)-1], document.Column{Name: ranked.Label, Numeric: true}, cells)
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

func gridCaption(grid study.Grid) string {
	return fmt.Sprintf("%s: the virtual best's median time by %s and %s", grid.Family, grid.X, grid.Y)
}

func gridTable(grid study.Grid) document.Table {
	table := document.Table{Caption: gridCaption(grid), Columns: []document.Column{{Name: grid.Y}}}
	for _, x := range grid.Xs {
		table.Columns = append(table.Columns, document.Column{Name: fmt.Sprint(grid.X, " ", x), Numeric: true})
	}
	for i, y := range grid.Ys {
		row := []string{fmt.Sprint(y)}
		for _, s := range grid.Cells[i] {
			row = append(row, timeCell(s))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// instanceTables say what each board is, and how each entrant did on it.
func (r report) instanceTables() []document.Table {
	facts := document.Table{Columns: columns("board", "family", "#size", "#cells", "#pieces", "verdict", "hash")}
	var rows []matrixRow
	for _, board := range r.Boards {
		size := absent
		if board.Height > 0 {
			size = fmt.Sprint(board.Height, " × ", board.Width)
		}
		facts.Rows = append(facts.Rows, []string{board.Label, board.Family, size,
			strconv.Itoa(board.Cells), strconv.Itoa(board.Pieces), board.Verdict().String(), board.Hash})
		rows = append(rows, matrixRow{board.Label, r.Summaries(board)})
	}
	facts = dropIdle(facts, "size", "cells", "pieces", "hash")
	if !r.lone() {
		return append([]document.Table{facts}, r.matrix("Median time", "board", rows, timeCell)...)
	}
	cells := make([]string, len(rows))
	for i, row := range rows {
		if cells[i] = absent; len(row.summaries) > 0 {
			cells[i] = timeCell(row.summaries[0])
		}
	}
	addColumn(&facts, document.Column{Name: "median time", Numeric: true}, cells)
	return []document.Table{facts}
}
