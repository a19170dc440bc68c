// Package cost says what a run has cost, for the searches that steer by it.
package cost

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/record"
)

// A Metric is "time", "cpu", "memory", "value" or the name of a counter.
type Metric string

// The metrics that are no counters, and the counter that max_work limits.
const (
	Time   Metric = "time"
	CPU    Metric = "cpu"
	Memory Metric = "memory"
	Value  Metric = "value" // of a run's packing; in a task without those, a counter like any other
	Work   Metric = "work"
)

// Choose returns the metric of that name, unless a sample of runs shows that it has no figures.
// Without a name it prefers work on one thread, which a busy machine does not change.
func Choose(name string, sample []record.Run) (Metric, error) {
	counters := map[string]int64{}
	for _, run := range sample {
		maps.Copy(counters, run.Stats)
	}
	_, works := counters[string(Work)]
	switch m := Metric(name); {
	case name == "" && works && sample[0].Threads == 1:
		return Work, nil
	case name == "" || name == "wall":
		return Time, nil
	case slices.ContainsFunc(sample, m.measures):
		return m, nil
	case !slices.ContainsFunc(sample, func(run record.Run) bool { return run.Status.Decided() }):
		return m, nil // a solver that is killed reports no counters
	}
	known := append([]string{string(Time), string(CPU), string(Memory)}, slices.Sorted(maps.Keys(counters))...)
	return "", fmt.Errorf("no run has a figure for %q; the metrics are %s", name, strings.Join(known, ", "))
}

// read returns a run's figure and its limit, either of which may be 0 for none.
func (m Metric) read(run record.Run) (value, limit float64) {
	if m.packing(run) {
		return float64(run.Value), 0
	}
	switch m {
	case Time:
		return run.Seconds, run.Timeout
	case CPU:
		return run.CPUSeconds, run.Timeout * float64(run.Threads)
	case Memory:
		return float64(run.PeakMemory), float64(run.Memory)
	case Work:
		limit = float64(run.MaxWork)
	}
	return float64(run.Stats[string(m)]), limit
}

// packing reports whether the run's figure is that of its packing, which it has earned even if it is undecided.
func (m Metric) packing(run record.Run) bool { return m == Value && run.Value > 0 }

func (m Metric) measures(run record.Run) bool {
	value, _ := m.read(run)
	_, counted := run.Stats[string(m)]
	return counted || value > 0 || m == Time
}

// log takes what is too small to measure for a microsecond, or for a count of one.
func (m Metric) log(value float64) float64 {
	if m == Time || m == CPU {
		return math.Log(max(value, 1e-6))
	}
	return math.Log(max(value, 1))
}

// Spent returns the geometric mean of what some runs spent, whether or not they decided.
func (m Metric) Spent(runs []record.Run) float64 {
	sum := 0.0
	for _, run := range runs {
		value, _ := m.read(run)
		sum += m.log(value)
	}
	return math.Exp(sum / float64(len(runs)))
}

// Logs returns the logarithm of each run's cost. As in PAR-2, one that has decided
// nothing, or has no figure, is charged twice the limit: giving up must not be cheap.
// Where there is no limit, the most that any of the runs spent stands in for it.
func (m Metric) Logs(runs []record.Run) []float64 {
	most := 1.0
	for _, run := range runs {
		value, _ := m.read(run)
		most = max(most, value)
	}
	logs := make([]float64, len(runs))
	for i, run := range runs {
		value, limit := m.read(run)
		if !run.Status.Decided() && !m.packing(run) || !m.measures(run) {
			value = 2 * cmp.Or(limit, most)
		}
		logs[i] = m.log(value)
	}
	return logs
}

// Format writes a figure of the metric for people.
func (m Metric) Format(value float64) string {
	switch m {
	case Time, CPU:
		return document.Seconds(value)
	case Memory:
		return document.Bytes(value)
	case Value: // whose means differ by less than 1
		return humanize.CommafWithDigits(math.Round(100*value)/100, 2)
	}
	return humanize.Comma(int64(math.Round(value)))
}
