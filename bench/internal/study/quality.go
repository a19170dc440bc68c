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

// Integral returns the run's primal integral.
func (r *Run) Integral() float64 { return primalIntegral(&r.Run, r.Board.Best, r.Competitor.Cutoff) }

// primalIntegral is that of Berthold ("Measuring the impact of primal heuristics", 2013), in
// seconds: the area under (value - best) / value up to the cutoff, with 1 before the first packing.
func primalIntegral(run *record.Run, best int, cutoff float64) float64 {
	switch {
	case run.Status == record.Infeasible:
		return min(run.Seconds, cutoff)
	case !packed(run):
		return cutoff
	case len(run.Trace) == 0:
		return math.NaN()
	}
	area, since, gap := 0.0, 0.0, 1.0
	for seconds, value := range improvements(run) {
		seconds = min(seconds, cutoff)
		area += gap * (seconds - since)
		since, gap = seconds, float64(value-best)/float64(value)
	}
	return area + gap*(cutoff-since)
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

// A Moment is the mean gap of some runs from a time on.
type Moment struct{ Seconds, Gap float64 }

// Progress returns how the MeanGap fell, from the time at which the last of its runs found
// a first packing. It is nil if the runs have no packings, or some have no trace.
func (m *Summary) Progress() (moments []Moment) {
	if !m.Integral.Finite() {
		return nil
	}
	var steps []Moment // each with what it took off the mean
	start, answered := 0.0, filter(m.Runs, func(run *Run) bool { return !math.IsInf(run.Gap, 1) })
	boards := slices.Collect(byBoard(answered))
	for _, runs := range boards {
		weight := 1 / float64(len(boards)*len(runs))
		for _, run := range filter(runs, (*Run).Packed) {
			last := 0
			for seconds, value := range improvements(&run.Run) {
				if last == 0 {
					start, last = max(start, seconds), value
				}
				steps = append(steps, Moment{seconds, weight * float64(last-value) / float64(run.Board.Best)})
				last = value
			}
		}
	}
	// Going back from the end leaves the rounding errors where the gap is large.
	slices.SortStableFunc(steps, func(a, b Moment) int { return cmp.Compare(b.Seconds, a.Seconds) })
	gap := float64(m.MeanGap)
	for i, step := range steps {
		if step.Seconds >= start && (i == 0 || step.Seconds < steps[i-1].Seconds) {
			moments = append(moments, Moment{step.Seconds, gap})
		}
		gap += step.Gap
	}
	slices.Reverse(moments)
	return moments
}
