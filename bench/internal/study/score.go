package study

import (
	"math"
	"slices"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/stats"
)

// A score is one competitor's runs on one board, as a comparison sees them. Seeds
// are not samples of boards, so they are reduced to one cost and one verdict.
type score struct {
	ran         bool
	decided     bool // by most seeds, within the cutoff
	failed      bool // undecided, and not only for lack of time
	unconfirmed bool // some seed made a claim that does not count

	// logCost is the logarithm of the median over seeds. A wall time stops at the
	// cutoff. In another metric it is NaN unless the median run has a figure.
	logCost float64
	gap     float64 // the median over seeds
}

// scores returns the competitor's score on each board of the study. All its pairs
// share them, so that a pair costs a subtraction for each board.
func (s *Study) scores(e *Competitor, cutoff float64) []score {
	if e.scores[cutoff] == nil {
		scores := make([]score, len(s.Boards))
		for i, board := range s.Boards {
			if runs := board.results[e]; runs != nil {
				scores[i] = s.score(runs, cutoff)
			}
		}
		e.scores[cutoff] = scores
	}
	return e.scores[cutoff]
}

func (s *Study) score(runs result, cutoff float64) score {
	inTime := 0
	for _, run := range runs {
		// A run may end just past its own limit and still count.
		if run.Decided() && (run.Seconds <= cutoff || run.Competitor.Cutoff == cutoff) {
			inTime++
		}
	}
	decided, cost := 2*inTime > len(runs), math.NaN()
	if s.Metric == Time {
		cost = runs.timeUpTo(cutoff)
	} else if median := runs.cost(); Figure(median).Finite() && (decided || s.Metric.OfPackings()) {
		cost = max(median, s.Metric.Least())
	}
	failure := func(run *Run) bool { return !run.Status.Decided() && run.Status != record.Timeout }
	return score{
		ran:         true,
		decided:     decided,
		failed:      !decided && slices.ContainsFunc(runs, failure),
		unconfirmed: slices.ContainsFunc(runs, func(run *Run) bool { return run.Unconfirmed }),
		logCost:     math.Log(cost),
		gap:         runs.gap(),
	}
}

// timeUpTo returns the median time, with none beyond the cutoff.
func (r result) timeUpTo(cutoff float64) float64 {
	return stats.Median(valuesOf(r, func(run *Run) float64 { return max(min(run.Time(), cutoff), Resolution) }))
}

// cost returns the median Cost, which may be +Inf or NaN as a run's is.
func (r result) cost() float64 { return float64(spreadOf(r, (*Run).cost).Median) }

func (r result) gap() float64 { return stats.Median(valuesOf(r, (*Run).gap)) }
