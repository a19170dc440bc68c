package report

import (
	"fmt"
	"slices"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/internal/chart"
	"github.com/packlab/packlab/bench/internal/study"
)

// styles gives each competitor the style that it has in every plot. A built-in
// strategy has its own in every report. The others take what is free, in the
// experiment's order, so that neither rank nor any option changes them.
func (r report) styles() map[*study.Competitor]chart.Style {
	builtIn := packlab.Strategies()
	styles, taken := map[*study.Competitor]chart.Style{}, map[int]bool{}
	var ours, baseline []*study.Competitor
	for _, competitor := range r.Roster {
		row := slices.IndexFunc(builtIn, func(s packlab.Strategy) bool { return s.Name == competitor.Strategy })
		switch {
		case competitor.Baseline:
			baseline = append(baseline, competitor)
		case row < 0 || taken[row]:
			ours = append(ours, competitor)
		default:
			styles[competitor], taken[row] = chart.Strategy(row), true
		}
	}
	free := 0
	for _, competitor := range slices.Concat(ours, baseline) {
		for taken[free] {
			free++
		}
		styles[competitor], taken[free] = chart.Strategy(free), true
	}
	return styles
}

// mostSeries is as many as a reader can tell apart.
const mostSeries = 12

// series returns one for each competitor that is shown, best first after the reference.
func (r report) series(draw func(*study.Summary) (series chart.Series, shown bool)) (series []chart.Series) {
	styles := r.styles()
	for _, s := range r.Overall.Summaries {
		one, shown := draw(s)
		one.Label, one.Style = s.Label, styles[s.Competitor]
		switch {
		case !shown:
		case s.Competitor == r.Reference:
			series = slices.Insert(series, 0, one)
		default:
			series = append(series, one)
		}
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
