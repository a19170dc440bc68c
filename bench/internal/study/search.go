package study

// This file has what the searches of tune and hunt need of a metric. They compare a few
// runs at a time, so the best packing of a board is the best among those.

import (
	"cmp"
	"math"
	"slices"

	"github.com/packlab/packlab/bench/internal/record"
)

// ChooseMetric returns the metric of that name, unless a sample of runs shows that it has no
// figures. Without a name it prefers work on one thread, which a busy machine does not change.
func ChooseMetric(name string, sample []record.Run) (Metric, error) {
	runs := func(yield func(*record.Run) bool) {
		for i := range sample {
			if !yield(&sample[i]) {
				return
			}
		}
	}
	if name == "" && Work.measuresAny(runs) && sample[0].Threads == 1 {
		return Work, nil
	}
	m, err := findMetric(name, runs)
	if !slices.ContainsFunc(sample, func(run record.Run) bool { return run.Status.Decided() }) {
		return m, nil // a solver that is killed reports no counters
	}
	return m, err
}

// Spent returns the geometric mean of what some runs spent, whether or not they decided.
func (m Metric) Spent(runs []record.Run) float64 {
	sum := 0.0
	for _, figure := range m.figures(runs) {
		if math.IsNaN(figure) {
			figure = 0
		}
		sum += m.log(figure)
	}
	return math.Exp(sum / float64(len(runs)))
}

// Logs returns the logarithm of each run's cost. As in PAR-2, one that has decided
// nothing, or has no figure, is charged twice the limit: giving up must not be cheap.
// Where there is no limit, the most that any of the runs spent stands in for it.
func (m Metric) Logs(runs []record.Run) []float64 {
	figures, most := m.figures(runs), 1.0
	for _, figure := range figures {
		if figure > most {
			most = figure
		}
	}
	logs := make([]float64, len(runs))
	for i, figure := range figures {
		if run := &runs[i]; math.IsNaN(figure) || !m.earned(run, run.Status.Decided()) {
			figure = 2 * cmp.Or(m.limit(run), most)
		}
		logs[i] = m.log(figure)
	}
	return logs
}

func (m Metric) figures(runs []record.Run) []float64 {
	best := map[string]int{}
	for _, run := range runs {
		best[run.Instance] = record.Least(best[run.Instance], run.Value)
	}
	figures := make([]float64, len(runs))
	for i, run := range runs {
		figures[i] = m.spent(&run, best[run.Instance], run.Timeout)
	}
	return figures
}

// limit returns the most that the run was allowed, or 0.
func (m Metric) limit(run *record.Run) float64 {
	switch m {
	case Time, PrimalIntegral:
		return run.Timeout
	case CPU:
		return run.Timeout * float64(run.Threads)
	case Memory:
		return float64(run.Memory)
	case Work, counterPrefix + Work:
		return float64(run.MaxWork)
	}
	return 0
}

func (m Metric) log(figure float64) float64 { return math.Log(max(figure, m.Least())) }
