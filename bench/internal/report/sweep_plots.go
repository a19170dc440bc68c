package report

import (
	"fmt"
	"slices"

	"github.com/packlab/packlab/bench/internal/chart"
	"github.com/packlab/packlab/bench/internal/study"
)

func (r report) scalingPlots() (plots []plot) {
	for _, sweep := range r.sweeps() {
		plots = append(plots, r.sweepPlots(sweep)...)
	}
	for _, grid := range r.Grids() {
		plots = append(plots, r.heatMap(grid))
	}
	return plots
}

// sweptAxis has a tick at each of some ascending values.
func sweptAxis(label string, values []float64) chart.Axis {
	least, most := values[0], values[len(values)-1]
	// Evenly spaced values, such as 0.1 to 1, were not chosen by their logarithms.
	uneven := values[len(values)/2]-least < (most-least)/3
	return chart.Axis{Label: label, Ticks: values, Format: exactly, Log: least > 0 && most >= 10*least && uneven}
}

// addSpread adds a median to a series, with a bar for the middle half of the runs.
func addSpread(series *chart.Series, x float64, y scale, spread study.Spread) {
	series.Points = append(series.Points, chart.Point{X: x, Y: y.at(float64(spread.Median))})
	series.Bars = append(series.Bars, chart.Bar{X: x, Low: y.at(float64(spread.Lower)), High: y.at(float64(spread.Upper))})
}

// addCost is addSpread for a summary, which may be nil. A median that falls on
// an undecided run has a place only if that run took the whole of a time limit.
func (r report) addCost(series *chart.Series, x float64, y scale, s *study.Summary) {
	switch {
	case s == nil || s.Wrong > 0:
	case s.Cost.Median.Finite():
		addSpread(series, x, y, s.Cost.Spread)
	case r.outOfTime(s):
		y.Cutoff = s.Cutoff
		addSpread(series, x, y, s.Cost.Spread)
	}
}

func (r report) spreadLegend() string {
	if r.Metric.Wall() {
		return "Bars span the middle half of the runs, and end at the cutoff if those are undecided. A point there is a median beyond it; other failures have none."
	}
	return "Bars span the middle half of the runs, and reach the top if those are undecided. An undecided median has no point."
}

// medianLines leaves out a cutoff that is far above all of the series, which it would flatten.
func medianLines(x chart.Axis, y scale, series []chart.Series) *chart.Chart {
	highest := 0.0
	for _, s := range series {
		for _, point := range s.Points {
			highest = max(highest, point.Y)
		}
		for _, bar := range s.Bars {
			highest = max(highest, bar.High)
		}
	}
	if highest < y.Cutoff/10 {
		y.Cutoff = 0
	}
	return chart.Lines(x, y.Axis, series)
}

func (r report) sweepPlots(sweep study.Sweep) (plots []plot) {
	subject := sweep.Family
	if subject == "" {
		subject = "All boards, in bands"
	}
	add := func(name, noun, legend string, y scale, addPoint func(*chart.Series, float64, scale, *study.Summary)) {
		series := r.series(func(overall *study.Summary) (series chart.Series, shown bool) {
			for i, value := range sweep.Values {
				addPoint(&series, value, y, summaryOf(overall.Competitor, sweep.Summaries[i]))
			}
			return series, series.Points != nil
		})
		if len(series) > 0 {
			plots = append(plots, plot{sweepName(name, sweep), fmt.Sprintf("%s: median %s by %s. %s", subject, noun, sweep.Parameter, legend),
				medianLines(sweptAxis(sweep.Parameter, sweep.Values), y, series)})
		}
	}
	metric := r.Metric
	add(metric.Name, metric.Noun, r.spreadLegend(), r.scale("median "+metric.Noun), r.addCost)
	if r.memoryVaries(sweep) {
		add("memory", "peak memory", "Bars span the middle half of the runs, undecided ones included.", memoryScale("median peak memory"), addMemory)
	}
	return plots
}

func addMemory(series *chart.Series, x float64, y scale, s *study.Summary) {
	if s != nil && s.Memory.Median.Finite() {
		addSpread(series, x, y, s.Memory)
	}
}

func (r report) settingPlots() (plots []plot) {
	for _, sweep := range r.SettingSweeps() {
		if plot, drawn := r.settingPlot(sweep); drawn {
			plots = append(plots, plot)
		}
	}
	return plots
}

func (r report) settingPlot(sweep study.SettingSweep) (p plot, drawn bool) {
	x, y := chart.Categories(sweep.Setting, sweep.Values), r.scale(r.Metric.Noun)
	if sweep.Numbers != nil {
		x = sweptAxis(sweep.Setting, sweep.Numbers)
	}
	var series []chart.Series
	for i, line := range sweep.Lines {
		median := chart.Series{Label: lineLabel(sweep, line), Style: chart.Other(i)}
		for j, value := range sweep.Values {
			r.addCost(&median, x.Ticks[j], y, line.Summaries[value])
		}
		if median.Points != nil {
			series = append(series, median)
		}
	}
	// A median hides the timeouts that rank a setting, so PAR-2 joins it where there is room.
	if len(sweep.Lines) == 1 && r.Metric.Wall() {
		par2 := chart.Series{Label: "its PAR-2", Style: chart.Guide()}
		for j, value := range sweep.Values {
			par2.Points = append(par2.Points, chart.Point{X: x.Ticks[j], Y: y.at(sweep.Lines[0].Summaries[value].PAR2)})
		}
		series = append(series, par2)
	}
	return plot{settingName(sweep), r.settingCaption(sweep) + ". " + r.spreadLegend(), medianLines(x, y, fade(series))}, series != nil
}

func (r report) heatMap(grid study.Grid) plot {
	// An undecided cell is as dark as its PAR-2 would be or, in a metric without a cutoff, darker than the rest.
	darkest := r.Metric.Least
	for _, s := range slices.Concat(grid.Cells...) {
		if r.Metric.Wall() {
			darkest = max(darkest, 2*s.Cutoff)
		} else if s.Cost.Median.Finite() {
			darkest = max(darkest, 2*float64(s.Cost.Median))
		}
	}
	tiles := make([][]chart.Tile, len(grid.Cells))
	for i, row := range grid.Cells {
		for _, s := range row {
			var tile chart.Tile
			if s.Total > 0 && !unmeasured(s) {
				tile.Value = min(max(float64(s.Cost.Median), r.Metric.Least), darkest)
				tile.Text = r.cost(s, s.Cost.Median) + "\n" + fraction(s.Decided, s.Total)
			}
			tiles[i] = append(tiles[i], tile)
		}
	}
	axis := func(label string, values []float64) chart.Axis {
		var names []string
		for _, value := range values {
			names = append(names, exactly(value))
		}
		return chart.Categories(label, names)
	}
	return plot{gridName(grid), r.gridCaption(grid) + ", and its runs decided. Darker is harder.",
		chart.Heat(axis(grid.X, grid.Xs), axis(grid.Y, grid.Ys), tiles)}
}
