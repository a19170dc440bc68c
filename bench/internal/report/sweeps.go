package report

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/study"
)

// This file has the sections on what happens as a setting or a parameter of the boards varies.

func (r report) settings(figures []document.Figure) document.Section {
	section := document.Section{Title: "Settings", Figures: figures}
	for _, sweep := range r.SettingSweeps() {
		cells := make([][]string, len(sweep.Lines))
		headings := make([]string, len(sweep.Lines))
		for i, line := range sweep.Lines {
			headings[i] = lineLabel(sweep, line)
			for _, value := range sweep.Values {
				cells[i] = append(cells[i], r.costCell(line.Summaries[value]))
			}
		}
		table := captioned(settingName(sweep), r.settingCaption(sweep))
		section.Tables = append(section.Tables, fitted(table, sweep.Setting, sweep.Values, headings, cells)...)
	}
	return section
}

func settingName(sweep study.SettingSweep) string {
	return "setting " + sweep.Solver + " " + sweep.Setting
}

func (r report) settingCaption(sweep study.SettingSweep) string {
	return fmt.Sprintf("%s: median %s by %s", sweep.Solver, r.Metric.Noun, sweep.Setting)
}

func lineLabel(sweep study.SettingSweep, line study.Line) string {
	if line.Label == "" {
		return sweep.Solver
	}
	return line.Label
}

// sweeps leaves out those of a lone competitor that a grid shows in more detail.
func (r report) sweeps() []study.Sweep {
	grids := r.Grids()
	return slices.DeleteFunc(r.Sweeps(), func(sweep study.Sweep) bool {
		return r.lone() && slices.ContainsFunc(grids, func(grid study.Grid) bool {
			return grid.Family == sweep.Family && (grid.X == sweep.Parameter || grid.Y == sweep.Parameter)
		})
	})
}

func (r report) scaling(figures []document.Figure) document.Section {
	section := document.Section{Title: "Scaling", Figures: figures}
	for _, sweep := range r.sweeps() {
		if sweep.Family == "" {
			continue // nobody asked for it, so its plot is enough
		}
		var rows []matrixRow
		for i, value := range sweep.Values {
			rows = append(rows, matrixRow{exactly(value), sweep.Summaries[i]})
		}
		add := func(name, noun string, cell func(*study.Summary) string) {
			table := captioned(sweepName(name, sweep), fmt.Sprintf("%s: median %s by %s", sweep.Family, noun, sweep.Parameter))
			section.Tables = append(section.Tables, r.matrix(table, sweep.Parameter, rows, cell)...)
		}
		add(r.Metric.Name, r.Metric.Noun, r.costCell)
		if r.memoryVaries(sweep) {
			add("memory", "peak memory", memoryCell)
		}
	}
	for _, grid := range r.Grids() {
		section.Tables = append(section.Tables, r.gridTable(grid))
	}
	return section
}

func sweepName(metric string, sweep study.Sweep) string {
	return metric + " " + sweep.Family + " " + sweep.Parameter
}

// memoryVaries reports whether a sweep's memory is worth showing beside the
// metric. Most runs take little more than the program that makes them.
func (r report) memoryVaries(sweep study.Sweep) bool {
	const telling = 1.5 // as a factor within one competitor's medians
	medians := map[*study.Competitor][]float64{}
	for _, s := range slices.Concat(sweep.Summaries...) {
		if s.MedianMemory > 0 {
			medians[s.Competitor] = append(medians[s.Competitor], s.MedianMemory)
		}
	}
	for _, values := range medians {
		if slices.Max(values) >= telling*slices.Min(values) {
			return r.Metric.Name != "memory"
		}
	}
	return false
}

// exactly writes a value that the user chose, which must not be rounded.
func exactly(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }

func gridName(grid study.Grid) string { return "hardness " + grid.Family + " " + grid.X + " " + grid.Y }

func (r report) gridCaption(grid study.Grid) string {
	return fmt.Sprintf("%s: the virtual best's median %s by %s and %s", grid.Family, r.Metric.Noun, grid.X, grid.Y)
}

func (r report) gridTable(grid study.Grid) document.Table {
	table := captioned(gridName(grid), r.gridCaption(grid))
	table.Columns = []document.Column{{Name: grid.Y}}
	for _, x := range grid.Xs {
		table.Columns = append(table.Columns, document.Column{Name: grid.X + " " + exactly(x), Numeric: true})
	}
	for i, y := range grid.Ys {
		row := []string{exactly(y)}
		for _, s := range grid.Cells[i] {
			row = append(row, r.costCell(s))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}
