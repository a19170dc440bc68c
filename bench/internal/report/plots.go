package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/packlab/packlab/bench/internal/chart"
	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/study"
)

// A plot is a chart with the words that go with it.
type plot struct {
	name, caption string
	*chart.Chart
}

// A scale is a logarithmic axis for a metric.
type scale struct {
	chart.Axis
	least, unit float64
}

// at returns the place of a value on the axis. +Inf is at the cutoff, or else at the end.
func (s scale) at(value float64) float64 {
	if math.IsInf(value, 1) && s.Cutoff != 0 {
		return s.Cutoff
	}
	return max(value, s.least) / s.unit
}

// memoryScale is in MiB, so that its round values are round to a reader.
func memoryScale(label string) scale {
	return scale{chart.Axis{Label: label, Log: true, Format: func(size float64) string { return document.Number(size) + " MiB" }}, 1, 1 << 20}
}

func (r report) scale(label string) scale {
	metric := r.Metric
	if metric.Name == "memory" {
		return memoryScale(label)
	}
	s := scale{chart.Axis{Label: label, Log: true, Format: metric.Format}, metric.Least, 1}
	if metric.Wall() {
		s.Cutoff = slices.MaxFunc(r.Competitors, func(a, b *study.Competitor) int { return cmp.Compare(a.Cutoff, b.Cutoff) }).Cutoff
	}
	return s
}

func (r report) comparisonPlots() []plot {
	plots := []plot{r.cactus()}
	if slices.ContainsFunc(r.Overall.Summaries, func(s *study.Summary) bool { return s.Gaps.Worst > 0 }) {
		plots = []plot{r.gaps(), r.cactus()}
	}
	if r.lone() {
		return plots
	}
	if r.Overall.Shared > 0 {
		plots = append(plots, r.profile())
	}
	const mostScatters = 6
	pairs := r.KeyPairs()
	for _, pair := range slices.Concat(r.Overall.Changes, pairs[:min(len(pairs), mostScatters)]) {
		if pair.Measured > 0 && pair.Both > 0 { // or all points would lie on the edges
			plots = append(plots, r.scatter(pair))
		}
	}
	return plots
}

// unmeasured reports whether some decided run has no figure. To plot the others would make it look undecided.
func unmeasured(s *study.Summary) bool { return math.IsNaN(float64(s.Cost.Mean)) }

func (r report) cactus() plot {
	x, y := chart.Axis{Label: "runs decided"}, r.scale(r.Metric.Noun)
	draw := func(s *study.Summary) (series chart.Series, shown bool) {
		x.Max = max(x.Max, float64(s.Total))
		if unmeasured(s) {
			return series, false
		}
		for i, run := range slices.SortedFunc(slices.Values(s.Runs), study.ByCost)[:s.Decided] {
			series.Points = append(series.Points, chart.Point{X: float64(i + 1), Y: y.at(run.Cost)})
		}
		return series, true
	}
	series := r.series(draw)
	if best, shown := draw(r.Overall.VirtualBest); shown && hasRivals(r.Overall) {
		series = append(series, chart.Series{Label: r.Overall.VirtualBest.Label, Style: chart.Guide(), Points: best.Points})
	}
	return plot{"cactus", fmt.Sprintf("Cactus plot: each strategy's decided runs, in order of %s. Lower and further right is better.", r.Metric.Noun),
		chart.Steps(x, y.Axis, series)}
}

// profile is the performance profile of Dolan and Moré, with a board and a seed as a problem.
func (r report) profile() plot {
	type problem struct {
		board *study.Board
		seed  uint64
	}
	metric, best := r.Metric, map[problem]float64{}
	for run := range r.runs() {
		key := problem{run.Board, run.Seed}
		if study.Figure(run.Cost).Finite() {
			best[key] = min(cmp.Or(best[key], math.Inf(1)), max(run.Cost, metric.Least))
		}
	}
	widest := 2.0
	series := r.series(func(s *study.Summary) (chart.Series, bool) {
		if unmeasured(s) {
			return chart.Series{}, false
		}
		var ratios []float64
		for _, run := range s.Runs {
			if run.Decided() {
				ratios = append(ratios, max(run.Cost, metric.Least)/best[problem{run.Board, run.Seed}])
			}
		}
		widest = slices.Max(append(ratios, widest))
		return distribution(1, ratios, s.Total), true
	})
	x := chart.Axis{Label: metric.Noun + " over the best", Log: true, Min: 1, Max: 1.2 * widest, Format: times}
	return plot{"profile", "Performance profile: the share of runs within a factor of the best on the same board and seed. Higher is better.",
		chart.Steps(x, shareOfRuns, series)}
}

func (r report) gaps() plot {
	widest := 0.0
	series := r.series(func(s *study.Summary) (chart.Series, bool) {
		var gaps []float64
		for _, run := range s.Runs {
			if study.Figure(run.Gap).Finite() {
				gaps, widest = append(gaps, run.Gap), max(widest, run.Gap)
			}
		}
		return distribution(0, gaps, s.Total), true
	})
	x := chart.Axis{Label: fmt.Sprintf("gap to the best known %s", r.Task.Name), Shares: true, Max: 1.1 * widest, Format: document.Percent}
	return plot{"gaps", "The share of runs whose packing is within a gap of the best that is known. Higher is better.", chart.Steps(x, shareOfRuns, series)}
}

var shareOfRuns = chart.Axis{Label: "share of runs", Shares: true, Max: 1, Format: document.Percent}

// distribution returns the share of so many runs whose value is at most x, for each x from least on.
func distribution(least float64, values []float64, runs int) chart.Series {
	points := []chart.Point{{X: least}}
	for i, value := range slices.Sorted(slices.Values(values)) {
		if value == points[len(points)-1].X {
			points = points[:len(points)-1]
		}
		points = append(points, chart.Point{X: value, Y: float64(i+1) / float64(runs)})
	}
	return chart.Series{Points: append(points, chart.Point{X: math.Inf(1), Y: points[len(points)-1].Y})}
}

func (r report) scatter(pair *study.Pair) plot {
	const mostFamilies = 8 // that markers can tell apart
	series, index := []chart.Series{{Style: chart.Other(0)}}, map[string]int{}
	if 1 < len(r.Families) && len(r.Families) <= mostFamilies {
		series = nil
		for i, g := range r.Families {
			series, index[g.Family] = append(series, chart.Series{Label: g.Family, Style: chart.Other(i)}), i
		}
	}
	x, y := r.scale(pair.A), r.scale(pair.B)
	for _, point := range pair.Points() {
		s := &series[index[point.Board.Family]]
		s.Points = append(s.Points, chart.Point{X: x.at(point.A), Y: y.at(point.B)})
	}
	caption := fmt.Sprintf("%s against %s, a point for each board that both decided. Above the diagonal %[1]s is lower in %[3]s.", pair.A, pair.B, r.Metric.Noun)
	if r.Metric.Wall() {
		x.Cutoff, y.Cutoff = pair.Cutoff, pair.Cutoff
		caption = fmt.Sprintf("%s against %s, a point for each board. Above the diagonal %[1]s is faster; undecided boards lie at the cutoff.", pair.A, pair.B)
	}
	return plot{"scatter " + pair.A + " vs " + pair.B, caption, chart.Scatter(x.Axis, y.Axis, series)}
}
