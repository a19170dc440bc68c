package study

import (
	"math"
	"testing"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

func TestGivingUpIsNeverCheap(t *testing.T) {
	for limit, want := range map[int64][]float64{0: {50, 100, 100}, 400: {50, 800, 800}} {
		limits := record.Limits{MaxWork: limit}
		logs := Work.Logs([]record.Run{
			{Status: record.Solved, Stats: puzzle.Stats{"work": 50}, Limits: limits},
			{Status: record.Unknown, Stats: puzzle.Stats{"work": 1}, Limits: limits},
			{Status: record.Solved, Limits: limits},
		})
		for i, log := range logs {
			if math.Round(math.Exp(log)) != want[i] {
				t.Errorf("with a limit of %d, run %d costs %g", limit, i, math.Exp(log))
			}
		}
	}
}

func TestChooseMetricMetric(t *testing.T) {
	for _, c := range []struct {
		name, counter string
		threads       int
		want          Metric
	}{
		{"", "work", 1, Work}, {"", "work", 2, Time}, {"", "nodes", 1, Time},
		{"time", "work", 1, Time}, {"nodes", "nodes", 2, "nodes"}, {"stats.nodes", "nodes", 1, "stats.nodes"},
		{"time", "work", 1, Time}, {"value", "value", 1, "stats.value"}, {"work", "nodes", 1, ""},
		{"memory", "work", 1, ""},
	} {
		got, err := ChooseMetric(c.name, []record.Run{{Status: record.Solved, Stats: puzzle.Stats{c.counter: 0},
			Limits: record.Limits{Threads: c.threads}}})
		if err == nil && got != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%+v gave %q, %v", c, got, err)
		}
	}
	if got, err := ChooseMetric("nodes", []record.Run{{Status: record.Timeout}}); got != "nodes" {
		t.Errorf("a timeout alone gave %q, %v", got, err)
	}
}
