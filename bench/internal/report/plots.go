package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/packlab/packlab/bench/internal/chart"
	"github.com/packlab/packlab/bench/internal/study"
	"github.com/packlab/packlab/bench/internal/units"
)

// A plot is a chart with the words that go with it.
type plot struct {
	name, caption string
	*chart.Chart
}

func (r report) comparisonPlots() []plot {
	if r.lone() {
		return []plot{r.cactus()}
	}
	plots := []plot{r.cactus(), r.profile()}
	const mostScatters = 6
	pairs := r.Overall.KeyPairs()
	for _, pair := range slices.Concat(r.Overall.Changes, pairs[:min(len(pairs), mostScatters)]) {
		plots = append(plots, r.scatter(pair))
	}
	return plots
}

func (r report) scalingPlots() (plots []plot) {
	for _, sweep := range r.sweeps() {
		plots = append(plots, r.sweepPlots(sweep)...)
	}
	for _, grid := range r.Grids() {
		plots = append(plots, heatMap(grid))
	}
	return plots
}

// series returns one for each entrant, best first, each in a style that it keeps in every plot.
func (r report) series(points func(*study.Summary) []chart.Point) (series []chart.Series) {
	for _, s := range r.Overall.Summaries {
		series = append(series, chart.Series{Label: s.Label, Style: slices.Index(r.Entrants, s.Entrant), Points: points(s)})
	}
	return series
}

func timeAxis(label string, cutoff float64) chart.Axis {
	return chart.Axis{Label: label, Log: true, Max: cutoff, Edge: "cutoff " + units.Seconds(cutoff), Format: units.Seconds}
}

func (r report) longestCutoff() float64 {
	return slices.MaxFunc(r.Entrants, func(a, b *study.Entrant) int { return cmp.Compare(a.Cutoff, b.Cutoff) }).Cutoff
}

func clamp(seconds float64) float64 { return max(seconds, study.Resolution) }

func (r report) cactus() plot {
	points := func(s *study.Summary) (points []chart.Point) {
		for i, run := range slices.SortedFunc(slices.Values(s.Runs), byTime)[:s.Decided] {
			points = append(points, chart.Point{X: float64(i + 1), Y: clamp(run.Seconds)})
		}
		return points
	}
	series, best := r.series(points), r.Overall.VirtualBest
	if len(r.Overall.Pairs) > 0 {
		series = append(series, chart.Series{Label: best.Label, Style: chart.Reference, Points: points(best)})
	}
	x := chart.Axis{Label: "runs decided"}
	for _, s := range append(slices.Clone(r.Overall.Summaries), best) {
		x.Max = max(x.Max, float64(s.Total))
	}
	return plot{"cactus", "Cactus plot: each strategy's decided runs, from the quickest. Lower and further right is better.",
		chart.Steps(x, timeAxis("time", r.longestCutoff()), series)}
}

// profile is the performance profile of Dolan and Moré, with a board and a seed as a problem.
func (r report) profile() plot {
	type problem struct {
		board *study.Board
		seed  uint64
	}
	best := map[problem]float64{}
	for run := range r.runs() {
		key := problem{run.Board, run.Seed}
		if earlier, met := best[key]; !met || run.Time() < earlier {
			best[key] = clamp(run.Time())
		}
	}
	widest := 2.0
	series := r.series(func(s *study.Summary) []chart.Point {
		var ratios []float64
		for _, run := range s.Runs {
			if run.Status.Decided() {
				ratios = append(ratios, clamp(run.Seconds)/best[problem{run.Board, run.Seed}])
			}
		}
		slices.Sort(ratios)
		points := []chart.Point{{X: 1}}
		for i, ratio := range ratios {
			if ratio == points[len(points)-1].X {
				points = points[:len(points)-1]
			}
			points, widest = append(points, chart.Point{X: ratio, Y: 100 * float64(i+1) / float64(s.Total)}), max(widest, ratio)
		}
		return append(points, chart.Point{X: math.Inf(1), Y: points[len(points)-1].Y})
	})
	x := chart.Axis{Label: "time over the best", Log: true, Min: 1, Max: 1.2 * widest, Format: times}
	y := chart.Axis{Label: "share of runs", Max: 100, Format: func(y float64) string { return units.Number(y) + "%" }}
	return plot{"profile", "Performance profile: the share of runs within a factor of the quickest on the same board and seed. Higher is better.",
		chart.Steps(x, y, series)}
}

func (r report) scatter(pair *study.Pair) plot {
	const mostFamilies = 8 // that markers can tell apart
	byFamily := 1 < len(r.Families) && len(r.Families) <= mostFamilies
	series, index := make([]chart.Series, 1), map[string]int{}
	if byFamily {
		series = nil
		for i, g := range r.Families {
			series, index[g.Family] = append(series, chart.Series{Label: g.Family, Style: i}), i
		}
	}
	for _, point := range pair.Points() {
		s := &series[index[point.Board.Family]]
		s.Points = append(s.Points, chart.Point{X: point.A, Y: point.B})
	}
	caption := fmt.Sprintf("%s against %s, a point for each board. Above the diagonal %[1]s is faster; undecided boards lie at the cutoff.",
		pair.A, pair.B)
	x, y := timeAxis(pair.A, pair.Cutoff), timeAxis(pair.B, pair.Cutoff)
	return plot{"scatter " + pair.A + " vs " + pair.B, caption, chart.Scatter(x, y, series)}
}

func (r report) sweepPlots(sweep study.Sweep) []plot {
	follow := func(value func(*study.Summary) float64) []chart.Series {
		return r.series(func(overall *study.Summary) (points []chart.Point) {
			for i, s := range sweep.Series[overall.Entrant] {
				if s.Total > 0 && value(s) > 0 {
					points = append(points, chart.Point{X: sweep.Values[i], Y: value(s)})
				}
			}
			return points
		})
	}
	least, most := sweep.Values[0], sweep.Values[len(sweep.Values)-1]
	x := chart.Axis{Label: sweep.Parameter, Ticks: sweep.Values, Log: least > 0 && most >= 10*least}
	subject, name := "All boards, in bands", sweep.Family+" "+sweep.Parameter
	if sweep.Family != "" {
		subject = sweep.Family
	}
	time := follow(func(s *study.Summary) float64 { return clamp(min(float64(s.Median), s.Cutoff)) })
	y := timeAxis("median time", r.longestCutoff())
	plots := []plot{{"time " + name, fmt.Sprintf("%s: median time by %s. A point at the cutoff stands for a median beyond it.",
		subject, sweep.Parameter), chart.Lines(x, y, time)}}

	memory := follow(func(s *study.Summary) float64 { return s.MedianMemory / (1 << 20) })
	if slices.ContainsFunc(memory, func(s chart.Series) bool { return len(s.Points) > 0 }) {
		y := chart.Axis{Label: "median peak memory (MiB)", Log: true}
		plots = append(plots, plot{"memory " + name, fmt.Sprintf("%s: median peak memory by %s, undecided runs included.", subject, sweep.Parameter),
			chart.Lines(x, y, memory)})
	}
	return plots
}

func heatMap(grid study.Grid) plot {
	tiles := make([][]chart.Tile, len(grid.Cells))
	for i, row := range grid.Cells {
		for _, s := range row {
			var tile chart.Tile
			if s.Total > 0 {
				tile.Value = clamp(min(float64(s.Median), 2*s.Cutoff))
				tile.Text = units.Censored(float64(s.Median), s.Cutoff) + "\n" + fraction(s.Decided, s.Total)
			}
			tiles[i] = append(tiles[i], tile)
		}
	}
	return plot{fmt.Sprint("hardness ", grid.Family, " ", grid.X, " ", grid.Y), gridCaption(grid) + ", and its runs decided. Darker is harder.",
		chart.Heat(chart.Axis{Label: grid.X, Ticks: grid.Xs}, chart.Axis{Label: grid.Y, Ticks: grid.Ys}, tiles)}
}
