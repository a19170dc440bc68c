package study

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/packlab/packlab/bench/internal/document"
)

// A Metric is what competitors are ranked and compared by. Less is better.
type Metric struct {
	Name   string  // as an option gives it
	Noun   string  // as a sentence has it
	Least  float64 // what ratios and logarithmic axes take any smaller value for
	Format func(float64) string

	read func(*Run) (value float64, measured bool)
}

// Wall reports whether m is the wall time. That alone has a cutoff to stand in
// for an undecided run, so the others are compared only where runs decided.
func (m Metric) Wall() bool { return m.Name == Metrics[0].Name }

// Metrics are all but the counters, the default first.
var Metrics = []Metric{
	{"time", "time", Resolution, document.Seconds, func(r *Run) (float64, bool) { return r.Seconds, true }},
	{"cpu", "CPU time", Resolution, document.Seconds, func(r *Run) (float64, bool) { return r.CPUSeconds, r.CPUSeconds > 0 }},
	{"memory", "memory", 1, document.Bytes, func(r *Run) (float64, bool) { return float64(r.PeakMemory), r.PeakMemory > 0 }},
}

// counterPrefix reaches a counter that has the name of another metric.
const counterPrefix = "stats."

func metricCalled(name string) Metric {
	if name == "" || name == "wall" {
		return Metrics[0]
	}
	if i := slices.IndexFunc(Metrics, func(m Metric) bool { return m.Name == name }); i >= 0 {
		return Metrics[i]
	}
	counter := strings.TrimPrefix(name, counterPrefix)
	return Metric{name, counter, 1, document.Number, func(r *Run) (float64, bool) {
		value, counted := r.Stats[counter]
		return float64(value), counted
	}}
}

// measure gives every run its Cost.
func (s *Study) measure() error {
	s.Metric = metricCalled(s.options.Metric)
	var lacking []string
	found := false
	for _, competitor := range s.Competitors {
		gaps := 0
		for _, run := range competitor.Runs {
			value, measured := s.Metric.read(run)
			found = found || measured
			switch {
			case !run.Decided():
				run.Cost = math.Inf(1)
			case !measured:
				run.Cost, gaps = math.NaN(), gaps+1
			case value < 0:
				return fmt.Errorf("%q cannot be compared by ratios: %q has %v on %q", s.Metric.Noun, competitor.Label, value, run.Board.Label)
			default:
				run.Cost = value
			}
		}
		if gaps > 0 {
			lacking = append(lacking, fmt.Sprintf("%s of %s", document.Count(gaps, "decided run"), competitor.Label))
		}
	}
	if !found {
		return fmt.Errorf("no run has a figure for %q; the metrics here are %s", s.Metric.Name, quoteSome(s.metricsOnRecord()))
	}
	if len(lacking) > 0 {
		s.warn("No figure for %s in %s.", s.Metric.Noun, document.All(lacking, 8))
	}
	return nil
}

func (s *Study) metricsOnRecord() (names []string) {
	var runs []*Run
	for _, competitor := range s.Competitors {
		runs = append(runs, competitor.Runs...)
	}
	for _, m := range Metrics {
		if slices.ContainsFunc(runs, func(run *Run) bool { _, measured := m.read(run); return measured }) {
			names = append(names, m.Name)
		}
	}
	counters := map[string]int64{}
	for _, run := range runs {
		maps.Copy(counters, run.Stats)
	}
	return append(names, slices.Sorted(maps.Keys(counters))...)
}

// ByCost orders runs from the cheapest: decided ones without a figure come after
// those with one, and the undecided last.
func ByCost(a, b *Run) int { return compareCosts(a.Cost, b.Cost) }

func compareCosts(a, b float64) int {
	key := func(cost float64) float64 {
		if math.IsNaN(cost) {
			return math.MaxFloat64
		}
		return cost
	}
	return cmp.Compare(key(a), key(b))
}
