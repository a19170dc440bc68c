package study

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/record"
)

// A Metric is what a run costs, to a report and to the searches of tune and hunt. Less is
// better. Any name but those below is a counter's, with or without counterPrefix.
type Metric string

// The metrics that are no counters, and the counter that max_work limits.
const (
	Time           Metric = "time"
	CPU            Metric = "cpu"
	Memory         Metric = "memory"
	Value          Metric = "value" // the height or the area of a run's packing
	PrimalIntegral Metric = "primal_integral"
	Work           Metric = "work"
)

// counterPrefix reaches a counter that has the name of another metric.
const counterPrefix = "stats."

// OfPackings reports whether a run earns its figure by its packings, even if it proves nothing.
func (m Metric) OfPackings() bool { return m == Value || m == PrimalIntegral }

func (m Metric) inSeconds() bool { return m == Time || m == CPU || m == PrimalIntegral }

func (m Metric) counter() string { return strings.TrimPrefix(string(m), counterPrefix) }

// Noun is the metric's name as a sentence has it.
func (m Metric) Noun() string {
	switch m {
	case CPU:
		return "CPU time"
	case PrimalIntegral:
		return "primal integral"
	}
	return m.counter()
}

// Least is what ratios and logarithmic axes take any smaller figure for.
func (m Metric) Least() float64 {
	if m.inSeconds() {
		return Resolution
	}
	return 1
}

// Format writes a figure for people.
func (m Metric) Format(figure float64) string {
	switch {
	case m.inSeconds():
		return document.Seconds(figure)
	case m == Memory:
		return document.Bytes(figure)
	case m == Value: // whose means differ by less than 1
		return document.Decimal(figure, 2)
	}
	return document.Number(figure)
}

// FormatRatio writes the ratio of two figures. In a value, a tenth of a percent is a gain.
func (m Metric) FormatRatio(ratio float64) string {
	if m == Value {
		return fmt.Sprintf("%.4f", ratio)
	}
	return document.Number(ratio)
}

// measures reports whether the run has a figure on record.
func (m Metric) measures(run *record.Run) bool {
	switch m {
	case Time:
		return true
	case CPU:
		return run.CPUSeconds > 0
	case Memory:
		return run.PeakMemory > 0
	case Value:
		return run.Value > 0
	case PrimalIntegral:
		return len(run.Trace) > 0
	}
	_, counted := run.Stats[m.counter()]
	return counted
}

// spent returns a run's figure however it ended, or NaN for none. The primal
// integral needs the best value that is known of the board, and a cutoff.
func (m Metric) spent(run *record.Run, best int, cutoff float64) float64 {
	switch {
	case m == PrimalIntegral:
		return primalIntegral(run, best, cutoff)
	case m == Value:
		return float64(run.Value)
	case !m.measures(run):
		return math.NaN()
	case m == Time:
		return run.Seconds
	case m == CPU:
		return run.CPUSeconds
	case m == Memory:
		return float64(run.PeakMemory)
	}
	return float64(run.Stats[m.counter()])
}

// earned reports whether a run has got far enough for its figure to count.
func (m Metric) earned(run *record.Run, decided bool) bool {
	return decided || m == PrimalIntegral || m == Value && packed(run)
}

// findMetric returns the metric of that name, with an error unless some run has a figure for it.
func findMetric(name string, runs iter.Seq[*record.Run]) (Metric, error) {
	if name == "" {
		return Time, nil
	}
	candidates := []Metric{Metric(name)}
	if Metric(name) == Value { // in a task without packings, it is a counter like any other
		candidates = append(candidates, counterPrefix+Value)
	}
	for _, m := range candidates {
		if m.measuresAny(runs) {
			return m, nil
		}
	}
	others := quoteSome(metricsOf(runs))
	return Metric(name), fmt.Errorf("no run has a figure for %q; the metrics here are %s", name, others)
}

func (m Metric) measuresAny(runs iter.Seq[*record.Run]) bool {
	for run := range runs {
		if m.measures(run) {
			return true
		}
	}
	return false
}

func metricsOf(runs iter.Seq[*record.Run]) (names []string) {
	for _, m := range []Metric{Time, CPU, Memory, Value, PrimalIntegral} {
		if m.measuresAny(runs) {
			names = append(names, string(m))
		}
	}
	return append(names, countersOf(runs)...)
}

func countersOf(runs iter.Seq[*record.Run]) []string {
	counters := map[string]int64{}
	for run := range runs {
		maps.Copy(counters, run.Stats)
	}
	return slices.Sorted(maps.Keys(counters))
}

// records yields the record of every run.
func (s *Study) records(yield func(*record.Run) bool) {
	for _, competitor := range s.Competitors {
		for _, run := range competitor.Runs {
			if !yield(&run.Run) {
				return
			}
		}
	}
}

// measure gives every run its Gap and its Cost.
func (s *Study) measure() (err error) {
	if s.Metric, err = findMetric(s.options.Metric, s.records); err != nil {
		return err
	}
	var lacking []string
	for _, competitor := range s.Competitors {
		unmeasured := 0
		for _, run := range competitor.Runs {
			if s.Packs() {
				run.Gap = run.gapTo(run.Board.Best)
			}
			run.Cost = math.Inf(1)
			if s.Metric.earned(&run.Run, run.Decided()) {
				run.Cost = s.Metric.spent(&run.Run, run.Board.Best, competitor.Cutoff)
			}
			if run.Cost < 0 {
				return fmt.Errorf("%q cannot be compared by ratios: %q has %v on %q",
					s.Metric.Noun(), competitor.Label, run.Cost, run.Board.Label)
			}
			if math.IsNaN(run.Cost) {
				unmeasured++
			}
		}
		if unmeasured > 0 {
			lacking = append(lacking, document.Count(unmeasured, "run")+" of "+competitor.Label)
		}
	}
	if len(lacking) > 0 {
		s.warn("No figure for %s in %s.", s.Metric.Noun(), document.All(lacking, 8))
	}
	return nil
}

// compareRuns orders the runs on one board from the best.
func (s *Study) compareRuns(a, b *Run) int {
	if s.Metric == PrimalIntegral {
		return compareCosts(a.Cost, b.Cost)
	}
	return cmp.Or(cmp.Compare(a.Gap, b.Gap), compareCosts(a.Cost, b.Cost))
}

// compareCosts puts the runs that lack a figure after those with one, and the undecided last.
func compareCosts(a, b float64) int {
	key := func(cost float64) float64 {
		if math.IsNaN(cost) {
			return math.MaxFloat64
		}
		return cost
	}
	return cmp.Compare(key(a), key(b))
}
