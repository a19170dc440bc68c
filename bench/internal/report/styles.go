package report

import (
	"fmt"
	"slices"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/internal/chart"
	"github.com/packlab/packlab/bench/internal/study"
)

// styles gives each entrant the style that it has in every plot. A built-in
// strategy has its own in every report. The others take what is free, in the
// experiment's order, so that neither rank nor any option changes them.
func (r report) styles() map[*study.Entrant]chart.Style {
	builtIn := packlab.Strategies()
	styles, taken := map[*study.Entrant]chart.Style{}, map[int]bool{}
	var ours, baseline []*study.Entrant
	for _, entrant := range r.Roster {
		row := slices.IndexFunc(builtIn, func(s packlab.Strategy) bool { return s.Name == entrant.Strategy })
		switch {
		case entrant.Baseline:
			baseline = append(baseline, entrant)
		case row < 0 || taken[row]:
			ours = append(ours, entrant)
		default:
			styles[entrant], taken[row] = chart.Strategy(row), true
		}
	}
	free := 0
	for _, entrant := range slices.Concat(ours, baseline) {
		for taken[free] {
			free++
		}
		styles[entrant], taken[free] = chart.Strategy(free), true
	}
	return styles
}

// mostSeries is as many as a reader can tell apart.
const mostSeries = 12

// series returns one for each entrant that is shown, best first after the reference.
func (r report) series(draw func(*study.Summary) (series chart.Series, shown bool)) (series []chart.Series) {
	styles := r.styles()
	for _, s := range r.Overall.Summaries {
		one, shown := draw(s)
		one.Label, one.Style = s.Label, styles[s.Entrant]
		switch {
		case !shown:
		case s.Entrant == r.Reference:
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
