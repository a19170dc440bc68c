package report

// This file has the sections on what happens as a setting, a parameter of the boards or another column varies.

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/study"
	"github.com/packlab/packlab/puzzle"
)

// caption says what a table of costCells shows of a subject, and by what.
func (r report) caption(subject, by string) string {
	noun := r.cellNoun()
	return fmt.Sprintf("%s: %s by %s", subject, strings.ToLower(noun[:1])+noun[1:], by)
}

func (r report) settings(figures []document.Figure) document.Section {
	section := document.Section{Title: "Settings", Figures: figures}
	for _, sweep := range r.SettingSweeps() {
		table := r.captioned(settingName(sweep), r.caption(sweep.Solver, sweep.Setting), sweep.Setting)
		for _, line := range sweep.Lines {
			table.Columns = append(table.Columns, headings("#"+cmp.Or(line.Label, sweep.Solver))...)
		}
		for _, value := range sweep.Values {
			row := []string{value}
			for _, line := range sweep.Lines {
				row = append(row, r.costCell(line.Summaries[value]))
			}
			table.Rows = append(table.Rows, row)
		}
		section.Tables = append(section.Tables, table)
	}
	return section
}

func settingName(sweep study.SettingSweep) string {
	return "setting " + sweep.Solver + " " + sweep.Setting
}

// inAGrid reports whether a sweep is of a lone competitor, and a grid shows it in more detail.
func (r report) inAGrid(sweep study.Sweep) bool {
	return r.lone() && slices.ContainsFunc(r.grids, func(grid study.Grid) bool {
		return grid.Family == sweep.Family && (grid.X == sweep.Parameter || grid.Y == sweep.Parameter)
	})
}

func (r report) scaling(figures []document.Figure) document.Section {
	section := document.Section{Title: "Scaling", Figures: figures}
	for _, sweep := range r.sweeps {
		if sweep.Family != "" { // or nobody asked for it, and its plot is enough
			section.Tables = append(section.Tables, r.sweepTables(sweep)...)
		}
	}
	for _, grid := range r.grids {
		section.Tables = append(section.Tables, r.gridTable(grid))
	}
	return section
}

func (r report) sweepTables(sweep study.Sweep) (tables []document.Table) {
	if r.tilingsVary(sweep) {
		tables = append(tables, tilingsTable(sweep))
	}
	if r.inAGrid(sweep) || r.listsPackings() && sweep.Parameter == "pieces" {
		return tables
	}
	var rows []matrixRow
	for i, value := range sweep.Values {
		rows = append(rows, matrixRow{study.Exactly(value), sweep.Summaries[i]})
	}
	name, caption := sweepName(string(r.Metric), sweep), r.caption(sweep.Family, sweep.Parameter)
	return append(tables, r.matrix(name, caption, sweep.Parameter, rows))
}

// listsPackings reports whether the table by family and number of pieces is shown, and has the metric in it.
func (r report) listsPackings() bool {
	listed := r.options.List == "families" || r.options.List == "instances"
	return listed && r.Packs() && (r.Metric == study.Time || r.Metric == study.Value)
}

func sweepName(subject string, sweep study.Sweep) string {
	return subject + " " + sweep.Family + " " + sweep.Parameter
}

// memoryVaries reports whether a sweep's memory is worth showing beside the
// metric. Most runs take little more than the program that makes them.
func (r report) memoryVaries(sweep study.Sweep) bool {
	const telling = 3 // as a factor within one competitor's medians
	medians := map[*study.Competitor][]float64{}
	for _, s := range slices.Concat(sweep.Summaries...) {
		if s.MedianMemory > 0 {
			medians[s.Competitor] = append(medians[s.Competitor], s.MedianMemory)
		}
	}
	for _, values := range medians {
		if slices.Max(values) >= telling*slices.Min(values) {
			return r.Metric != study.Memory && !r.Metric.OfPackings()
		}
	}
	return false
}

// verdictsOn counts the boards by what they were found to be.
func verdictsOn(boards []*study.Board) map[puzzle.Status]int {
	verdicts := map[puzzle.Status]int{}
	for _, board := range boards {
		verdicts[board.Verdict]++
	}
	return verdicts
}

// tilingsVary reports whether a sweep of a parameter has boards with a solution and boards without.
func (r report) tilingsVary(sweep study.Sweep) bool {
	verdicts := verdictsOn(slices.Concat(sweep.Boards...))
	return !r.Packs() && sweep.Family != "" && verdicts[puzzle.Solved] > 0 && verdicts[puzzle.Infeasible] > 0
}

func tilingsTable(sweep study.Sweep) document.Table {
	table := document.Table{Name: sweepName("tilings", sweep)}
	table.Caption = fmt.Sprintf("%s: boards with a tiling by %s", sweep.Family, sweep.Parameter)
	table.Summary = table.Caption + "."
	table.Columns = headings(sweep.Parameter, "#boards", "#with a tiling", "#without", "#undecided", "#share")
	for i, boards := range sweep.Boards {
		verdicts := verdictsOn(boards)
		least, most := tiledShare(boards)
		table.Rows = append(table.Rows, []string{
			study.Exactly(sweep.Values[i]), strconv.Itoa(len(boards)), strconv.Itoa(verdicts[puzzle.Solved]),
			strconv.Itoa(verdicts[puzzle.Infeasible]), strconv.Itoa(verdicts[puzzle.Unknown]),
			strings.Join(slices.Compact([]string{document.Percent(least), document.Percent(most)}), " to "),
		})
	}
	return dropIdle(table, "undecided")
}

// tiledShare returns the share of boards that have a tiling, without the undecided ones and with them.
func tiledShare(boards []*study.Board) (least, most float64) {
	verdicts, all := verdictsOn(boards), float64(len(boards))
	return float64(verdicts[puzzle.Solved]) / all, float64(len(boards)-verdicts[puzzle.Infeasible]) / all
}

func gridName(grid study.Grid) string { return "hardness " + grid.Family + " " + grid.X + " " + grid.Y }

func (r report) gridTable(grid study.Grid) document.Table {
	table := r.captioned(gridName(grid), r.caption(grid.Family+", the virtual best", grid.X+" and "+grid.Y), grid.Y)
	for _, x := range grid.Xs {
		table.Columns = append(table.Columns, document.Column{Name: grid.X + " " + study.Exactly(x), Numeric: true})
	}
	for i, y := range grid.Ys {
		row := []string{study.Exactly(y)}
		for _, s := range grid.Cells[i] {
			row = append(row, r.costCell(s))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

const winsLegend = "A run wins if it is the best on its board and seed. Runs that are level all win."

func (r report) whoWins(figures []document.Figure) document.Section {
	section := document.Section{Title: "Who wins", Figures: figures, Text: []string{winsLegend}}
	for _, wins := range r.wins {
		table := document.Table{Name: "wins " + wins.Factor, Columns: headings(wins.Factor), Keys: 1}
		table.Caption = "Runs won by " + wins.Factor
		table.Summary = table.Caption + ". " + winsLegend
		rivals := slices.DeleteFunc(labels(r.Overall.Summaries), func(label string) bool {
			return !slices.ContainsFunc(wins.Bands, func(band study.Band) bool { return band.Runs[label] > 0 })
		})
		for _, label := range rivals {
			table.Columns = append(table.Columns, document.Column{Name: label, Numeric: true})
		}
		for _, band := range wins.Bands {
			row := []string{band.Values}
			for _, label := range rivals {
				row = append(row, absent)
				if band.Runs[label] > 0 {
					row[len(row)-1] = fraction(band.Won[label], band.Runs[label])
				}
			}
			table.Rows = append(table.Rows, row)
		}
		section.Tables = append(section.Tables, table)
	}
	return section
}
