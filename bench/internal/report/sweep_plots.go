package report

// This file has the plots against a setting, a parameter of the boards or another column.

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/packlab/packlab/bench/internal/chart"
	"github.com/packlab/packlab/bench/internal/study"
)

// A measure is what a sweep plots of each summary.
type measure struct {
	name, legend string
	y            scale
	// spread returns a Median that is not finite for a summary that has no point.
	spread func(*study.Summary) study.Spread
}

// measureOf returns what tells the summaries apart: their gaps if they have any, and else their costs.
func (r report) measureOf(summaries []*study.Summary) measure {
	hasGap := func(s *study.Summary) bool { return s.MeanGap > 0 }
	m := measure{name: string(r.Metric), y: r.scale(r.Metric, "median "+r.noun())}
	switch {
	case r.Metric == study.PrimalIntegral:
		m.y.Label = "mean " + r.noun()
		m.spread = func(s *study.Summary) study.Spread { return withoutBar(s.Cost.Mean) }
	case r.Metric == study.Value || r.byPackings() && slices.ContainsFunc(summaries, hasGap):
		m.name, m.y = string(study.Value), scale{Axis: gapAxis("mean gap", 0), unit: 1}
		m.legend = " That is the " + r.gapLabel() + "."
		m.spread = func(s *study.Summary) study.Spread { return withoutBar(s.MeanGap) }
	case r.Metric == study.Time:
		m.legend = " Bars span the middle half of the runs, and end at the cutoff if those are undecided. " +
			"A point there is a median beyond it; other failures have none."
		m.spread = func(s *study.Summary) study.Spread {
			spread, cutoff := s.Cost.Spread, study.Figure(s.Cutoff)
			if !spread.Median.Finite() && r.outOfTime(s) {
				return study.Spread{Lower: min(spread.Lower, cutoff), Median: cutoff, Upper: cutoff}
			}
			return spread
		}
	default:
		m.legend = " Bars span the middle half of the runs, and reach the top if those are undecided. " +
			"An undecided median has no point."
		m.spread = func(s *study.Summary) study.Spread { return s.Cost.Spread }
	}
	return m
}

func withoutBar(mean study.Figure) study.Spread {
	return study.Spread{Lower: mean, Median: mean, Upper: mean}
}

func (r report) memoryMeasure() measure {
	return measure{
		name:   "memory",
		legend: " Bars span the middle half of the runs, undecided ones included.",
		y:      r.scale(study.Memory, "median peak memory"),
		spread: func(s *study.Summary) study.Spread { return s.Memory },
	}
}

// add gives a series the point of a summary, which may be nil.
func (m measure) add(series *chart.Series, x float64, s *study.Summary) {
	if s == nil || s.Wrong > 0 {
		return
	}
	spread := m.spread(s)
	if !spread.Median.Finite() {
		return
	}
	series.Points = append(series.Points, chart.Point{X: x, Y: m.y.at(float64(spread.Median))})
	if low, high := m.y.at(float64(spread.Lower)), m.y.at(float64(spread.Upper)); low < high {
		series.Bars = append(series.Bars, chart.Bar{X: x, Low: low, High: high})
	}
}

// plot draws the series, unless none has two points or all points are level.
func (m measure) plot(name, subject string, x chart.Axis, series []chart.Series) []plot {
	lowest, highest, top, longest := math.Inf(1), 0.0, 0.0, 0
	for _, s := range series {
		longest = max(longest, len(s.Points))
		for _, point := range s.Points {
			lowest, highest = min(lowest, point.Y), max(highest, point.Y)
		}
		for _, bar := range s.Bars {
			top = max(top, bar.High)
		}
	}
	if longest < 2 || lowest == highest {
		return nil
	}
	if max(highest, top) < m.y.Cutoff/10 { // which would flatten the lines
		m.y.Cutoff = 0
	}
	caption := fmt.Sprintf("%s: %s by %s.%s", subject, m.y.Label, x.Label, m.legend)
	return []plot{{name, caption, chart.Lines(x, m.y.Axis, series)}}
}

// sweptAxis has a tick at each of some ascending values.
func sweptAxis(label string, values []float64) chart.Axis {
	least, most := values[0], values[len(values)-1]
	// Evenly spaced values, such as 0.1 to 1, were not chosen by their logarithms.
	uneven := values[len(values)/2]-least < (most-least)/3
	return chart.Axis{Label: label, Ticks: values, Format: study.Exactly, Log: least > 0 && most >= 10*least && uneven}
}

func (r report) scalingPlots() (plots []plot) {
	for _, sweep := range r.sweeps {
		if r.tilingsVary(sweep) {
			plots = append(plots, tilingsPlot(sweep))
		}
		if r.inAGrid(sweep) {
			continue
		}
		plots = append(plots, r.sweepPlot(sweep, r.measureOf(slices.Concat(sweep.Summaries...)))...)
		if sweep.Family != "" && r.memoryVaries(sweep) {
			plots = append(plots, r.sweepPlot(sweep, r.memoryMeasure())...)
		}
	}
	for _, grid := range r.grids {
		plots = append(plots, r.heatMap(grid)...)
	}
	return plots
}

func (r report) sweepPlot(sweep study.Sweep, m measure) []plot {
	series := r.series(func(overall *study.Summary) (series chart.Series) {
		for i, value := range sweep.Values {
			m.add(&series, value, summaryOf(overall.Competitor, sweep.Summaries[i]))
		}
		return series
	})
	subject := cmp.Or(sweep.Family, "All boards, in bands")
	return m.plot(sweepName(m.name, sweep), subject, sweptAxis(sweep.Parameter, sweep.Values), series)
}

func tilingsPlot(sweep study.Sweep) plot {
	series := chart.Series{Style: chart.Other(0)}
	caption := sweep.Family + ": the share of boards found to have a tiling, by " + sweep.Parameter + "."
	for i, x := range sweep.Values {
		least, most := tiledShare(sweep.Boards[i])
		series.Points = append(series.Points, chart.Point{X: x, Y: least})
		if least < most {
			series.Bars = append(series.Bars, chart.Bar{X: x, Low: least, High: most})
		}
	}
	if series.Bars != nil {
		caption += " A bar adds the boards that nothing decided."
	}
	x, y := sweptAxis(sweep.Parameter, sweep.Values), percentAxis("boards with a tiling", 1)
	return plot{sweepName("tilings", sweep), caption, chart.Lines(x, y, []chart.Series{series})}
}

func (r report) settingPlots() (plots []plot) {
	for _, sweep := range r.SettingSweeps() {
		plots = append(plots, r.settingPlot(sweep)...)
	}
	return plots
}

func (r report) settingPlot(sweep study.SettingSweep) []plot {
	x := chart.Categories(sweep.Setting, sweep.Values)
	if sweep.Numbers != nil {
		x = sweptAxis(sweep.Setting, sweep.Numbers)
	}
	var summaries []*study.Summary
	for _, line := range sweep.Lines {
		for _, summary := range line.Summaries {
			summaries = append(summaries, summary)
		}
	}
	m := r.measureOf(summaries)
	var series []chart.Series
	for i, line := range sweep.Lines {
		one := chart.Series{Label: cmp.Or(line.Label, sweep.Solver), Style: chart.Strategy(i)}
		for j, value := range sweep.Values {
			m.add(&one, x.Ticks[j], line.Summaries[value])
		}
		if one.Points != nil {
			series = append(series, one)
		}
	}
	// A median hides the timeouts that rank a setting, so PAR-2 joins it where there is room.
	if len(sweep.Lines) == 1 && m.name == string(study.Time) {
		par2 := chart.Series{Label: "its PAR-2", Style: chart.Other(1)}
		for j, value := range sweep.Values {
			y := m.y.at(sweep.Lines[0].Summaries[value].PAR2)
			par2.Points = append(par2.Points, chart.Point{X: x.Ticks[j], Y: y})
		}
		series = append(series, par2)
	}
	return m.plot(settingName(sweep), sweep.Solver, x, fade(series))
}

func (r report) winsPlots() (plots []plot) {
	for _, wins := range r.wins {
		var names []string
		var middles []float64
		for _, band := range wins.Bands {
			names, middles = append(names, band.Values), append(middles, band.Middle)
		}
		if len(names) < 2 {
			continue
		}
		x := chart.Categories(wins.Factor, names)
		if wins.Numeric {
			x = sweptAxis(wins.Factor, middles)
			x.Format = func(middle float64) string { return names[slices.Index(middles, middle)] }
		}
		series := r.series(func(s *study.Summary) (series chart.Series) {
			for i, band := range wins.Bands {
				if runs := float64(band.Runs[s.Label]); runs > 0 {
					share := float64(band.Won[s.Label]) / runs
					series.Points = append(series.Points, chart.Point{X: x.Ticks[i], Y: share})
				}
			}
			return series
		})
		caption := fmt.Sprintf("The share of its runs that each strategy wins, by %s.", wins.Factor)
		plots = append(plots, plot{"wins " + wins.Factor, caption, chart.Lines(x, percentAxis("runs won", 1), series)})
	}
	return plots
}

// heatMap shades each cell of a grid by its median cost, unless none has one.
func (r report) heatMap(grid study.Grid) []plot {
	cells, least := slices.Concat(grid.Cells...), r.Metric.Least()
	hasMedian := func(s *study.Summary) bool { return s.Total > 0 && s.Cost.Median.Finite() }
	if r.Metric == study.Value || !slices.ContainsFunc(cells, hasMedian) {
		return nil
	}
	// An undecided cell is as dark as its PAR-2 would be or, in a metric without a cutoff, darker than the rest.
	darkest := least
	for _, s := range cells {
		if r.Metric == study.Time {
			darkest = max(darkest, 2*s.Cutoff)
		} else if hasMedian(s) {
			darkest = max(darkest, 2*float64(s.Cost.Median))
		}
	}
	tiles := make([][]chart.Tile, len(grid.Cells))
	for i, row := range grid.Cells {
		for _, s := range row {
			var tile chart.Tile
			if s.Total > 0 && !math.IsNaN(float64(s.Cost.Mean)) {
				tile.Value = min(max(float64(s.Cost.Median), least), darkest)
				tile.Text = r.cost(s, s.Cost.Median) + "\n" + decidedCell(s)
			}
			tiles[i] = append(tiles[i], tile)
		}
	}
	axis := func(label string, values []float64) chart.Axis {
		var names []string
		for _, value := range values {
			names = append(names, study.Exactly(value))
		}
		return chart.Categories(label, names)
	}
	caption := fmt.Sprintf("%s: the virtual best's median %s by %s and %s, and its runs decided. Darker is harder.",
		grid.Family, r.noun(), grid.X, grid.Y)
	return []plot{{gridName(grid), caption, chart.Heat(axis(grid.X, grid.Xs), axis(grid.Y, grid.Ys), tiles)}}
}
