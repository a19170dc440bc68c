package report

// This file has the plots that compare the strategies on all boards. Each function returns its
// plot, or none if that would show nothing.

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

// A scale is an axis for a figure.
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

// scale returns a logarithmic axis for a metric. Memory is in MiB, so that its round values are round to a reader.
func (r report) scale(metric study.Metric, label string) scale {
	s := scale{chart.Axis{Label: label, Log: true, Format: metric.Format}, metric.Least(), 1}
	switch metric {
	case study.Memory:
		s.unit, s.Format = 1<<20, func(size float64) string { return document.Number(size) + " MiB" }
	case study.Time:
		s.Cutoff = r.cutoff()
	}
	return s
}

func percentAxis(label string, most float64) chart.Axis {
	return chart.Axis{Label: label, Shares: true, Max: most, Format: document.Percent}
}

// gapAxis keeps room for the small gaps, however large the worst.
func gapAxis(label string, most float64) chart.Axis {
	axis := percentAxis(label, most)
	axis.Knee = 0.01
	return axis
}

func (r report) gapLabel() string { return "gap to the best known " + string(r.Task.Name) }

func (r report) comparisonPlots() []plot {
	switch {
	case !r.Packs():
		return slices.Concat(r.cactus(), r.profile(), r.scatters())
	case r.Metric == study.Value:
		return slices.Concat(r.progress(), r.gaps())
	case r.Metric == study.Time: // which is the time to a proof, and so comes second to the packings
		return slices.Concat(r.progress(), r.gaps(), r.cactus(), r.scatters())
	}
	return slices.Concat(r.progress(), r.gaps(), r.cactus(), r.profile(), r.scatters())
}

// costsOf returns the costs of the runs that have earned one, from the least. It returns none
// if some lack their figure, which would make them look undecided.
func costsOf(s *study.Summary) (costs []float64) {
	if math.IsNaN(float64(s.Cost.Mean)) {
		return nil
	}
	for _, run := range s.Runs {
		if study.Figure(run.Cost).Finite() {
			costs = append(costs, run.Cost)
		}
	}
	slices.Sort(costs)
	return costs
}

func (r report) cactus() []plot {
	x, y := chart.Axis{Label: "runs decided"}, r.scale(r.Metric, r.noun())
	what := "decided runs"
	if r.Metric == study.PrimalIntegral {
		x.Label, what = "runs", "runs"
	} else if r.Packs() {
		x.Label, what = "runs proved", "proofs"
	}
	longest := 0
	draw := func(s *study.Summary) (series chart.Series) {
		for i, cost := range costsOf(s) {
			series.Points = append(series.Points, chart.Point{X: float64(i + 1), Y: y.at(cost)})
		}
		x.Max, longest = max(x.Max, float64(s.Total)), max(longest, len(series.Points))
		return series
	}
	series := r.series(draw)
	if longest < 2 {
		return nil
	}
	// Where one strategy is the best everywhere, the virtual best would only hide its line.
	best := draw(r.Overall.VirtualBest)
	if len(series) > 1 && hasRivals(r.Overall) && !slices.Equal(best.Points, series[0].Points) {
		best.Label, best.Style = r.Overall.VirtualBest.Label, chart.Guide()
		series = append(series, best)
	}
	caption := fmt.Sprintf("Cactus plot: each strategy's %s, in order of %s. Lower and further right is better.",
		what, r.noun())
	return []plot{{"cactus", caption, chart.Steps(x, y.Axis, series)}}
}

// profile is the performance profile of Dolan and Moré, with a board and a seed as a problem.
func (r report) profile() []plot {
	type problem struct {
		board *study.Board
		seed  uint64
	}
	least, best := r.Metric.Least(), map[problem]float64{}
	for run := range r.runs() {
		if key := (problem{run.Board, run.Seed}); study.Figure(run.Cost).Finite() {
			best[key] = min(cmp.Or(best[key], math.Inf(1)), max(run.Cost, least))
		}
	}
	widest := 1.0
	series := r.series(func(s *study.Summary) chart.Series {
		if !s.Cost.Mean.Finite() {
			return chart.Series{}
		}
		var ratios []float64
		for _, run := range s.Runs {
			if study.Figure(run.Cost).Finite() {
				ratios = append(ratios, max(run.Cost, least)/best[problem{run.Board, run.Seed}])
				widest = max(widest, ratios[len(ratios)-1])
			}
		}
		return distribution(1, ratios, s.Total)
	})
	if len(series) < 2 || r.Overall.Shared < 2 || widest == 1 {
		return nil
	}
	x := chart.Axis{Label: r.noun() + " over the best", Log: true, Min: 1, Max: 1.2 * max(widest, 2), Format: r.times}
	const caption = "Performance profile: the share of runs within a factor of the best on the same board and seed. " +
		"Higher is better."
	return []plot{{"profile", caption, chart.Steps(x, percentAxis("share of runs", 1), series)}}
}

func (r report) gaps() []plot {
	widest := 0.0
	series := r.series(func(s *study.Summary) chart.Series {
		var gaps []float64
		for _, run := range s.Runs {
			if study.Figure(run.Gap).Finite() {
				gaps, widest = append(gaps, run.Gap), max(widest, run.Gap)
			}
		}
		return distribution(0, gaps, s.Total)
	})
	if widest == 0 {
		return nil
	}
	const caption = "The share of runs whose packing is within a gap of the best that is known. Higher is better."
	x, y := gapAxis(r.gapLabel(), 1.1*widest), percentAxis("share of runs", 1)
	return []plot{{"gaps", caption, chart.Steps(x, y, series)}}
}

// distribution returns the share of so many runs whose value is at most x, for each x from least on.
func distribution(least float64, values []float64, runs int) chart.Series {
	if len(values) == 0 {
		return chart.Series{}
	}
	points := []chart.Point{{X: least}}
	for i, value := range slices.Sorted(slices.Values(values)) {
		if value == points[len(points)-1].X {
			points = points[:len(points)-1]
		}
		points = append(points, chart.Point{X: value, Y: float64(i+1) / float64(runs)})
	}
	return chart.Series{Points: append(points, chart.Point{X: math.Inf(1), Y: points[len(points)-1].Y})}
}

// progress draws the mean primal gap against time.
func (r report) progress() []plot {
	x := r.scale(study.Time, "time")
	series := r.series(func(s *study.Summary) (series chart.Series) {
		moments := s.Progress()
		if moments == nil {
			return series
		}
		first, last := moments[0], moments[len(moments)-1]
		moments = slices.Insert(moments, 0, study.Moment{Seconds: first.Seconds, Gap: 1})
		for _, moment := range append(moments, study.Moment{Seconds: s.Cutoff, Gap: last.Gap}) {
			series.Points = append(series.Points, chart.Point{X: x.at(moment.Seconds), Y: moment.Gap})
		}
		return series
	})
	if len(series) == 0 {
		return nil
	}
	caption := fmt.Sprintf("The gap against time: a packing's excess over the best known %s, as a share of its own. "+
		"A run without one counts as 100%%. Lower and further left is better.", r.Task.Name)
	return []plot{{"progress", caption, chart.Steps(x.Axis, gapAxis("mean primal gap", 1), series)}}
}

// scatters has the pairs that were asked for, by a baseline or a reference, and else the first key pair. Any
// other must have boards on both sides of the diagonal, or its verdict has said it all.
func (r report) scatters() (plots []plot) {
	const mostScatters, cloud = 6, 6
	pairs := r.KeyPairs()
	for i, pair := range slices.Concat(r.Overall.Changes, pairs[:min(len(pairs), mostScatters)]) {
		points := pair.Points()
		asked := r.Reference != nil || i <= len(r.Overall.Changes)
		mixed := slices.ContainsFunc(points, func(p study.Point) bool { return 2*p.A < p.B }) &&
			slices.ContainsFunc(points, func(p study.Point) bool { return 2*p.B < p.A })
		inside := len(points) // and not at a cutoff
		if r.Metric == study.Time {
			inside = pair.Both
		}
		if asked && inside > 1 || mixed && inside >= cloud {
			plots = append(plots, r.scatter(pair, points))
		}
	}
	return plots
}

func (r report) scatter(pair *study.Pair, points []study.Point) plot {
	series, index := []chart.Series{{Style: chart.Other(0)}}, map[string]int{}
	if 1 < len(r.Families) && len(r.Families) <= chart.Others {
		series = nil
		for i, g := range r.Families {
			series, index[g.Family] = append(series, chart.Series{Label: g.Family, Style: chart.Other(i)}), i
		}
	}
	x, y := r.scale(r.Metric, pair.A), r.scale(r.Metric, pair.B)
	for _, point := range points {
		s := &series[index[point.Board.Family]]
		s.Points = append(s.Points, chart.Point{X: x.at(point.A), Y: y.at(point.B)})
	}
	caption := fmt.Sprintf("%s against %s, a point for each board on which both have a figure. "+
		"Above the diagonal %[1]s is lower in %[3]s.", pair.A, pair.B, r.noun())
	if r.Metric == study.Time {
		x.Cutoff, y.Cutoff = pair.Cutoff, pair.Cutoff
		caption = fmt.Sprintf("%s against %s, a point for each board. "+
			"Above the diagonal %[1]s decides it sooner; undecided boards lie at the cutoff.", pair.A, pair.B)
	}
	return plot{"scatter " + pair.A + " vs " + pair.B, caption, chart.Scatter(x.Axis, y.Axis, series)}
}
