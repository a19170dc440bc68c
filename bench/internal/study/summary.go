package study

import (
	"cmp"
	"encoding/json"
	"fmt"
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
	Mean Figure `json:"mean"` // PAR-2 for the wall time, and otherwise of the decided runs
	Spread
}

// A Summary describes some runs. It counts runs, not boards, so that a seed
// that stalls is not hidden by two that do not.
type Summary struct {
	Label      string      `json:"strategy"`
	Competitor *Competitor `json:"-"` // nil for the virtual best
	Runs       []*Run      `json:"-"`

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
	Gaps     Gaps    `json:"-"`
	Memory   Spread  `json:"-"` // of all runs, decided or not
	Relative float64 `json:"-"` // the ratio to its group's Anchor; 0 if there is none

	study *Study
}

// MarshalJSON adds the task's columns to the fields, and a metric other than the wall time.
func (s *Summary) MarshalJSON() ([]byte, error) {
	type fields Summary // without this method
	fixed := struct {
		*fields
		Metric *Cost `json:"metric,omitempty"`
	}{fields: (*fields)(s)}
	if !s.study.Metric.Wall() {
		fixed.Metric = &s.Cost
	}
	object, err := json.Marshal(fixed)
	if err != nil {
		return nil, err
	}
	for _, column := range s.study.Task.Columns {
		if column.Key != "" {
			value, _ := Figure(column.Value(s)).MarshalJSON() // every Figure has a form
			object = fmt.Appendf(object[:len(object)-1], ",%q:%s}", column.Key, value)
		}
	}
	return object, nil
}

// Failure returns the commonest way in which the undecided runs ended: a status, or "unconfirmed".
func (s *Summary) Failure() record.Status {
	type share struct {
		status record.Status
		runs   int
	}
	shares := []share{{record.Wrong, s.Wrong}, {"unconfirmed", s.Unconfirmed}, {record.Crash, s.Crashes}, {record.Memout, s.Memouts}, {record.Unknown, s.Unknown}, {record.Timeout, s.Timeouts}}
	return slices.MaxFunc(shares, func(a, b share) int { return cmp.Compare(a.runs, b.runs) }).status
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

// virtualBest summarises the best packing, or else the cheapest run, for each board and seed, outside the baseline.
func (s *Study) virtualBest(boards []*Board) *Summary {
	var best []*Run
	competitors := s.side(false)
	for _, board := range boards {
		var runs []*Run
		for _, competitor := range competitors {
			runs = append(runs, board.results[competitor]...)
		}
		// Among runs that decided nothing, the one that tried longest speaks for all.
		slices.SortStableFunc(runs, func(a, b *Run) int {
			return cmp.Or(cmp.Compare(a.Seed, b.Seed), cmp.Compare(a.Gap, b.Gap), ByCost(a, b), cmp.Compare(b.Seconds, a.Seconds))
		})
		best = append(best, slices.CompactFunc(runs, func(a, b *Run) bool { return a.Seed == b.Seed })...)
	}
	summary := s.summarise(best)
	summary.Label = "virtual best"
	return summary
}

func (s *Study) summarise(runs []*Run) *Summary {
	m, count := &Summary{Runs: runs, Total: len(runs), Gaps: gapsOf(runs), study: s}, map[record.Status]int{}
	var decided []*Run
	for _, run := range runs {
		count[run.Status]++
		m.Cutoff, m.PeakMemory = max(m.Cutoff, run.Competitor.Cutoff), max(m.PeakMemory, run.PeakMemory)
		if run.Decided() {
			decided = append(decided, run)
		} else if run.Unconfirmed {
			m.Unconfirmed++
		}
	}
	m.Boards, m.Decided = len(distinct(runs, func(r *Run) *Board { return r.Board })), len(decided)
	m.Solved, m.Infeasible, m.Unknown = count[record.Solved], count[record.Infeasible], count[record.Unknown]
	m.Timeouts, m.Memouts, m.Crashes, m.Wrong = count[record.Timeout], count[record.Memout], count[record.Crash], count[record.Wrong]

	median := func(value func(*Run) float64) float64 { return stats.Median(valuesOf(decided, value)) }
	m.Encoding = median(func(r *Run) float64 { return r.EncodingSeconds })
	m.Search = median(func(r *Run) float64 { return r.SearchSeconds })
	m.CPU = median(func(r *Run) float64 { return r.CPUSeconds })
	m.Work = median(func(r *Run) float64 { return float64(r.Stats["work"]) })
	m.Memory = spreadOf(runs, (*Run).memory)
	if m.Memory.Median.Finite() {
		m.MedianMemory = float64(m.Memory.Median)
	}

	time := spreadOf(runs, (*Run).Time)
	m.PAR2, m.Median, m.P95 = meanByBoard(runs, (*Run).penalisedTime), time.Median, time.P95
	m.Cost = Cost{Figure(m.PAR2), time}
	if !s.Metric.Wall() {
		cost := func(r *Run) float64 { return r.Cost }
		m.Cost = Cost{Figure(meanByBoard(decided, cost)), spreadOf(runs, cost)}
		if len(decided) == 0 {
			m.Cost.Mean = Figure(math.Inf(1))
		}
	}
	return m
}

// meanByBoard gives each board the same weight, so that one strategy does not
// gain on another by having run more seeds on the easy ones.
func meanByBoard(runs []*Run, value func(*Run) float64) float64 {
	seeds := map[*Board]float64{}
	for _, run := range runs {
		seeds[run.Board]++
	}
	sum := 0.0
	for _, run := range runs {
		sum += value(run) / seeds[run.Board]
	}
	return sum / float64(max(len(seeds), 1))
}

func (r *Run) penalisedTime() float64 {
	if !r.Decided() {
		return 2 * r.Competitor.Cutoff
	}
	return r.Seconds
}

func (r *Run) memory() float64 {
	if r.PeakMemory <= 0 {
		return math.NaN()
	}
	return float64(r.PeakMemory)
}
