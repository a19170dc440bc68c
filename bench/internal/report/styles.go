package report

import (
	"fmt"
	"slices"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/internal/chart"
	"github.com/packlab/packlab/bench/internal/study"
)

// styles numbers the style that each competitor has in every plot. A built-in
// strategy has its own in every report. The others take what is free, in the
// experiment's order, so that neither rank nor any option changes them.
func (r report) styles() map[*study.Competitor]int {
	builtIn := packlab.Strategies()
	styles, taken := map[*study.Competitor]int{}, map[int]bool{}
	var ours, baseline []*study.Competitor
	for _, competitor := range r.Roster {
		row := slices.IndexFunc(builtIn, func(s packlab.Strategy) bool { return s.Name == competitor.Strategy })
		switch {
		case competitor.Baseline:
			baseline = append(baseline, competitor)
		case row < 0 || taken[row]:
			ours = append(ours, competitor)
		default:
			styles[competitor], taken[row] = row, true
		}
	}
	for _, competitor := range slices.Concat(ours, baseline) {
		styles[competitor] = takeFirstFree(taken)
	}
	return styles
}

func takeFirstFree(taken map[int]bool) (n int) {
	for taken[n] {
		n++
	}
	taken[n] = true
	return n
}

// mostSeries is as many as a reader can tell apart. It is at most chart.Strategies.
const mostSeries = 12

// series returns those that have points, best first after the reference. No two have one colour.
func (r report) series(draw func(*study.Summary) chart.Series) (series []chart.Series) {
	styles := r.styles()
	var numbers []int
	for _, s := range r.Overall.Summaries {
		one, at := draw(s), len(series)
		if s.Competitor == r.Reference {
			at = 0
		}
		if one.Label = s.Label; one.Points != nil {
			series, numbers = slices.Insert(series, at, one), slices.Insert(numbers, at, styles[s.Competitor])
		}
	}
	// Of more competitors than there are colours, the later ones borrow those that this plot leaves free.
	numbers = numbers[:min(len(numbers), mostSeries)]
	taken := map[int]bool{}
	for _, n := range numbers {
		taken[n] = true
	}
	for i, n := range numbers {
		if n >= chart.Strategies {
			n = takeFirstFree(taken)
		}
		series[i].Style = chart.Strategy(n)
	}
	return fade(series)
}

// fade turns all but the first few series into faint lines, with one entry in the legend.
func fade(series []chart.Series) []chart.Series {
	if len(series) <= mostSeries {
		return series
	}
	rest := series[mostSeries-1:]
	for i, s := range rest {
		rest[i] = chart.Series{Style: chart.Faint(), Points: s.Points}
	}
	rest[0].Label = fmt.Sprint(len(rest), " others")
	return series
}
