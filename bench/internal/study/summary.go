package study

import (
	"cmp"
	"encoding/json"
	"iter"
	"math"
	"slices"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/bench/internal/stats"
)

// A Figure is a number, or +Inf if it falls on an undecided run, or NaN if it was not measured.
type Figure float64

// Finite reports whether f is a number.
func (f Figure) Finite() bool { return !math.IsInf(float64(f), 0) && !math.IsNaN(float64(f)) }

// MarshalJSON writes null for all but a number.
func (f Figure) MarshalJSON() ([]byte, error) {
	if !f.Finite() {
		return []byte("null"), nil
	}
	return json.Marshal(float64(f))
}

// A Spread describes the values of some runs. It is all NaN if any of them is:
// the runs that lack a figure are no fair sample, and so neither are the others.
type Spread struct {
	Lower  Figure `json:"p25"`
	Median Figure `json:"median"`
	Upper  Figure `json:"p75"`
	P95    Figure `json:"p95"`
}

func spreadOf(runs []*Run, value func(*Run) float64) Spread {
	values := valuesOf(runs, value)
	if slices.ContainsFunc(values, math.IsNaN) {
		none := Figure(math.NaN())
		return Spread{none, none, none, none}
	}
	percentile := func(percent int) Figure { return Figure(stats.Percentile(values, percent)) }
	return Spread{percentile(25), Figure(stats.Median(values)), percentile(75), percentile(95)}
}

func valuesOf(runs []*Run, value func(*Run) float64) []float64 {
	values := make([]float64, len(runs))
	for i, run := range runs {
		values[i] = value(run)
	}
	slices.Sort(values)
	return values
}

// A Cost describes some runs in the study's metric.
type Cost struct {
	Mean Figure `json:"mean"` // PAR-2 for the wall time, and otherwise of the runs that have earned a figure
	Spread

	earned int
}

// Counts are what the task count adds to a summary.
type Counts struct {
	Counted  int `json:"counted"`
	Disputed int `json:"disputed"`
}

// A Summary describes some runs. It counts runs, not boards, so that a seed
// that stalls is not hidden by two that do not.
type Summary struct {
	Label      string      `json:"strategy"`
	Competitor *Competitor `json:"-"` // nil for the virtual best
	Runs       []*Run      `json:"-"` // those on one board are together

	Boards     int `json:"boards"`
	Total      int `json:"runs"`
	Decided    int `json:"decided"`
	Solved     int `json:"solved"`
	Infeasible int `json:"infeasible"`
	Unknown    int `json:"unknown"`
	Timeouts   int `json:"timeouts"`
	Memouts    int `json:"memouts"`
	Crashes    int `json:"crashes"`
	Wrong      int `json:"wrong"`
	// Unconfirmed runs are among the Solved or the Infeasible, by their status, but not among the Decided.
	Unconfirmed int `json:"unconfirmed"`
	// GaveUp are those of the Unknown that have no packing to show.
	GaveUp int `json:"gave_up"`

	Cutoff       float64 `json:"cutoff_seconds"`
	PAR2         float64 `json:"par2_seconds"`
	Median       Figure  `json:"median_seconds"`
	P95          Figure  `json:"p95_seconds"`
	MedianMemory float64 `json:"median_memory_bytes,omitempty"`
	PeakMemory   int64   `json:"peak_memory_bytes,omitempty"`

	// Medians over the decided runs.
	Encoding float64 `json:"median_encoding_seconds,omitempty"`
	Search   float64 `json:"median_search_seconds,omitempty"`
	CPU      float64 `json:"median_cpu_seconds,omitempty"`
	Work     float64 `json:"median_work,omitempty"`

	Only []string `json:"only_decided,omitempty"` // the boards that no rival decided with any seed

	Cost     Cost    `json:"-"`
	Metric   *Cost   `json:"metric,omitempty"` // the Cost again, unless that is the wall time
	Memory   Spread  `json:"-"`                // of all runs, decided or not
	Relative float64 `json:"-"`                // the ratio to its group's Anchor; 0 if there is none

	// Each of these is nil but in its own tasks.
	*Counts
	*Quality
}

// Failure returns the commonest way in which the undecided runs ended, in a word or two.
func (m *Summary) Failure() string {
	type share struct {
		ending string
		runs   int
	}
	shares := []share{
		{"wrong", m.Wrong}, {"unconfirmed", m.Unconfirmed}, {"crash", m.Crashes}, {"memout", m.Memouts},
		{"gave up", m.GaveUp}, {"no proof", m.Unknown - m.GaveUp}, {"timeout", m.Timeouts},
	}
	return slices.MaxFunc(shares, func(a, b share) int { return cmp.Compare(a.runs, b.runs) }).ending
}

// Summaries describes the runs on some boards, for each competitor that has any.
func (s *Study) Summaries(boards ...*Board) []*Summary {
	var summaries []*Summary
	for _, competitor := range s.Competitors {
		var runs []*Run
		for _, board := range boards {
			runs = append(runs, board.results[competitor]...)
		}
		if runs != nil {
			summary := s.summarise(runs)
			summary.Label, summary.Competitor = competitor.Label, competitor
			summaries = append(summaries, summary)
		}
	}
	return summaries
}

// virtualBest summarises the best run for each board and seed, outside the baseline.
func (s *Study) virtualBest(boards []*Board) *Summary {
	var best []*Run
	for contest := range s.contests(boards) {
		// Among runs that decided nothing, the one that tried longest speaks for all.
		best = append(best, slices.MinFunc(contest, func(a, b *Run) int {
			return cmp.Or(s.compareRuns(a, b), cmp.Compare(a.Time(), b.Time()), cmp.Compare(b.Seconds, a.Seconds))
		}))
	}
	summary := s.summarise(best)
	summary.Label = "virtual best"
	if s.Packs() && s.Metric != PrimalIntegral { // the runs were not chosen for how they started
		summary.Integral, summary.ToTarget = Figure(math.NaN()), Figure(math.NaN())
	}
	return summary
}

// contests yields the runs on each board with each seed, outside the baseline. Each is valid until the next.
func (s *Study) contests(boards []*Board) iter.Seq[[]*Run] {
	return func(yield func([]*Run) bool) {
		var runs []*Run
		competitors := s.side(false)
		for _, board := range boards {
			runs = runs[:0]
			for _, competitor := range competitors {
				runs = append(runs, board.results[competitor]...)
			}
			slices.SortStableFunc(runs, func(a, b *Run) int { return cmp.Compare(a.Seed, b.Seed) })
			for contest := range stretches(runs, func(run *Run) uint64 { return run.Seed }) {
				if !yield(contest) {
					return
				}
			}
		}
	}
}

func (s *Study) summarise(runs []*Run) *Summary {
	m := &Summary{Runs: runs, Total: len(runs)}
	for range byBoard(runs) {
		m.Boards++
	}
	for _, run := range runs {
		m.tally(run)
	}
	decided := filter(runs, (*Run).Decided)
	median := func(value func(*Run) float64) float64 { return stats.Median(valuesOf(decided, value)) }
	m.Decided = len(decided)
	m.Encoding = median(func(r *Run) float64 { return r.EncodingSeconds })
	m.Search = median(func(r *Run) float64 { return r.SearchSeconds })
	m.CPU = median(func(r *Run) float64 { return r.CPUSeconds })
	m.Work = median(func(r *Run) float64 { return float64(r.Stats["work"]) })
	m.Memory = spreadOf(runs, func(r *Run) float64 { return Memory.spent(&r.Run, 0, 0) })
	if m.Memory.Median.Finite() {
		m.MedianMemory = float64(m.Memory.Median)
	}

	time := spreadOf(runs, (*Run).Time)
	m.Median, m.P95 = time.Median, time.P95
	if len(runs) > 0 {
		m.PAR2 = float64(meanByBoard(runs, (*Run).penalisedTime))
	}
	m.Cost = Cost{Mean: Figure(m.PAR2), Spread: time}
	if s.Metric != Time {
		m.Cost, m.Metric = costOf(runs), &m.Cost
	}
	switch {
	case s.Packs():
		m.Quality = s.qualityOf(runs)
	case s.Task.Name == record.Count:
		m.Counts = &Counts{Counted: m.Decided, Disputed: count(runs, func(r *Run) bool { return r.Disputed })}
	}
	return m
}

func (m *Summary) tally(run *Run) {
	m.Cutoff, m.PeakMemory = max(m.Cutoff, run.Competitor.Cutoff), max(m.PeakMemory, run.PeakMemory)
	if run.Unconfirmed {
		m.Unconfirmed++
	}
	switch run.Status {
	case record.Solved:
		m.Solved++
	case record.Infeasible:
		m.Infeasible++
	case record.Timeout:
		m.Timeouts++
	case record.Memout:
		m.Memouts++
	case record.Crash:
		m.Crashes++
	case record.Wrong:
		m.Wrong++
	case record.Unknown:
		m.Unknown++
		if !run.Packed() {
			m.GaveUp++
		}
	}
}

func costOf(runs []*Run) Cost {
	earned := filter(runs, func(run *Run) bool { return !math.IsInf(run.Cost, 1) })
	cost := Cost{meanByBoard(earned, (*Run).cost), spreadOf(runs, (*Run).cost), len(earned)}
	if len(earned) == 0 {
		cost.Mean = Figure(math.Inf(1))
	}
	return cost
}

// meanByBoard gives each board the same weight, so that one strategy does not
// gain on another by having run more seeds on the easy ones. It is NaN for no runs.
func meanByBoard(runs []*Run, value func(*Run) float64) Figure {
	sum, boards := 0.0, 0.0
	for seeds := range byBoard(runs) {
		for _, run := range seeds {
			sum += value(run) / float64(len(seeds))
		}
		boards++
	}
	return Figure(sum / boards)
}

func byBoard(runs []*Run) iter.Seq[[]*Run] {
	return stretches(runs, func(run *Run) *Board { return run.Board })
}

func (r *Run) cost() float64 { return r.Cost }

func (r *Run) penalisedTime() float64 {
	if !r.Decided() {
		return 2 * r.Competitor.Cutoff
	}
	return r.Seconds
}
