package study

// This file says how good the packings of a strip or a box are, and how soon they came.

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/packlab/packlab/bench/internal/record"
)

// Packs reports whether the runs look for the lowest strip or the smallest box.
func (s *Study) Packs() bool { return s.Task.Name.Minimizes() }

// Quality describes the packings of some runs. Its gaps and its value are of those that
// have a packing, and NaN if none has.
type Quality struct {
	Proved     int    `json:"proved"`
	NoPacking  int    `json:"no_packing"`
	AtBest     int    `json:"at_best"`
	MeanGap    Figure `json:"mean_gap"`
	WorstGap   Figure `json:"worst_gap"`
	GapToBound Figure `json:"mean_gap_to_bound"`
	MeanValue  Figure `json:"mean_value"`
	MeanTime   Figure `json:"mean_seconds"` // until a run ended, in whatever way

	// These two are NaN if some run has a packing but no trace.
	Integral Figure `json:"primal_integral"`
	ToTarget Figure `json:"median_seconds_to_target"` // +Inf if the median run never got there
}

func (s *Study) qualityOf(runs []*Run) *Quality {
	answered := filter(runs, func(run *Run) bool { return !math.IsInf(run.Gap, 1) })
	q := &Quality{
		Proved:     count(runs, (*Run).Decided),
		NoPacking:  len(runs) - len(answered),
		AtBest:     count(runs, func(run *Run) bool { return run.Gap == 0 }),
		MeanGap:    meanByBoard(answered, (*Run).gap),
		WorstGap:   Figure(math.NaN()),
		GapToBound: meanByBoard(answered, func(run *Run) float64 { return run.gapTo(run.Board.BestBound()) }),
		MeanValue:  meanByBoard(filter(runs, (*Run).Packed), func(run *Run) float64 { return float64(run.Value) }),
		MeanTime:   meanByBoard(runs, func(run *Run) float64 { return run.Seconds }),
		Integral:   meanByBoard(runs, (*Run).Integral),
		ToTarget:   spreadOf(runs, s.TimeToTarget).Median,
	}
	if len(answered) > 0 {
		q.WorstGap = Figure(slices.MaxFunc(answered, func(a, b *Run) int { return cmp.Compare(a.Gap, b.Gap) }).Gap)
	}
	return q
}

// byGaps orders two summaries of the same boards. A low mean over fewer runs is no lead.
func byGaps(a, b *Summary) int {
	if a.Quality == nil {
		return 0
	}
	unpacked := func(s *Summary) float64 { return float64(s.NoPacking) / float64(s.Total) }
	return cmp.Or(cmp.Compare(unpacked(a), unpacked(b)), cmp.Compare(a.MeanGap, b.MeanGap))
}

// BestBound returns the highest bound on the board's value that is confirmed, or 0.
func (b *Board) BestBound() int {
	if b.Optimal {
		return b.Best
	}
	return min(b.Bound, b.Best)
}

// Packed reports whether the run has a packing, and is not wrong.
func (r *Run) Packed() bool { return packed(&r.Run) }

func packed(run *record.Run) bool { return run.Value > 0 && run.Status != record.Wrong }

func (r *Run) gap() float64 { return r.Gap }

// gapTo returns the excess of the run's packing over a value, as a share of that. It is +Inf
// without a packing, unless the run has shown that there is none, and NaN without a value.
func (r *Run) gapTo(value int) float64 {
	switch {
	case r.Packed():
		return excess(r.Value, value)
	case r.Decided():
		return 0
	}
	return math.Inf(1)
}

func excess(value, over int) float64 {
	if over == 0 {
		return math.NaN()
	}
	return float64(value-over) / float64(over)
}

// improvements yields the time and the value of each of a run's better packings.
func improvements(run *record.Run) iter.Seq2[float64, int] {
	return func(yield func(float64, int) bool) {
		least := math.MaxInt
		for _, point := range run.Trace {
			// Only the run's own packing is on record, so no point counts as better than that.
			if value := max(point.Value, run.Value); point.Value > 0 && value < least {
				if least = value; !yield(point.Seconds, value) {
					return
				}
			}
		}
		if run.Value < least {
			yield(run.Seconds, run.Value)
		}
	}
}

// A Moment is a gap that holds from a time on.
type Moment struct{ Seconds, Gap float64 }

// primalGaps yields each fall of a run's primal gap up to the cutoff. That gap is 1 before the first
// packing, and then (value - best) / value, after Berthold ("Measuring the impact of primal heuristics", 2013).
func primalGaps(run *record.Run, best int, cutoff float64) iter.Seq[Moment] {
	return func(yield func(Moment) bool) {
		if run.Status == record.Infeasible {
			yield(Moment{min(run.Seconds, cutoff), 0})
		}
		if !packed(run) {
			return
		}
		for seconds, value := range improvements(run) {
			if !yield(Moment{min(seconds, cutoff), float64(value-best) / float64(value)}) {
				return
			}
		}
	}
}

// Integral returns the run's primal integral.
func (r *Run) Integral() float64 { return primalIntegral(&r.Run, r.Board.Best, r.Competitor.Cutoff) }

// primalIntegral returns the area under the primal gap, in seconds, or NaN for a packing without a trace.
func primalIntegral(run *record.Run, best int, cutoff float64) float64 {
	if packed(run) && len(run.Trace) == 0 {
		return math.NaN()
	}
	area, last := 0.0, Moment{Gap: 1}
	for moment := range primalGaps(run, best, cutoff) {
		area += last.Gap * (moment.Seconds - last.Seconds)
		last = moment
	}
	return area + last.Gap*(cutoff-last.Seconds)
}

// TimeToTarget returns the seconds after which a run was within Options.Target of the best
// known value: +Inf if it never was, and NaN if it was but has no trace.
func (s *Study) TimeToTarget(run *Run) float64 {
	switch {
	case run.Gap > s.options.Target:
		return math.Inf(1)
	case run.Packed() && len(run.Trace) == 0:
		return math.NaN()
	}
	for seconds, value := range improvements(&run.Run) {
		if excess(value, run.Board.Best) <= s.options.Target {
			return seconds
		}
	}
	return run.Seconds // to show that there is no packing
}

// Progress returns each fall of the runs' mean primal gap, whose area is their Integral.
// It is nil if they have no packings, or some have no trace.
func (m *Summary) Progress() (moments []Moment) {
	if !m.Integral.Finite() {
		return nil
	}
	var falls []Moment // each with what it takes off the mean
	for runs := range byBoard(m.Runs) {
		weight := 1 / float64(m.Boards*len(runs))
		for _, run := range runs {
			last := 1.0
			for moment := range primalGaps(&run.Run, run.Board.Best, run.Competitor.Cutoff) {
				falls, last = append(falls, Moment{moment.Seconds, weight * (last - moment.Gap)}), moment.Gap
			}
		}
	}
	slices.SortFunc(falls, func(a, b Moment) int {
		return cmp.Or(cmp.Compare(a.Seconds, b.Seconds), cmp.Compare(a.Gap, b.Gap))
	})
	gap := 1.0
	for together := range stretches(falls, func(fall Moment) float64 { return fall.Seconds }) {
		for _, fall := range together {
			gap -= fall.Gap
		}
		moments = append(moments, Moment{together[0].Seconds, max(gap, 0)})
	}
	return moments
}
