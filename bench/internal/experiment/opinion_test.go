package experiment

import (
	"testing"
	"time"

	"github.com/packlab/packlab/bench/internal/record"
)

func TestWhoGivesTheNextOpinion(t *testing.T) {
	e := &Experiment{OpinionTimeout: 5 * time.Second}
	e.Manifest.Task = record.Solve
	opinion := func(strategy string, status record.Status, timeout float64) record.Run {
		return record.Run{Key: record.Key{Strategy: strategy}, Status: status, Limits: record.Limits{Timeout: timeout}}
	}
	for name, c := range map[string]struct {
		solver string
		given  []record.Run
		want   string
	}{
		"the first":             {"mine", nil, "auto"},
		"its own certificate":   {"auto", nil, "auto"},
		"not its own word":      {"auto", []record.Run{opinion("auto", record.Infeasible, 5)}, "dlx"},
		"no time to certify":    {"auto", []record.Run{opinion("auto", record.Timeout, 5)}, "dlx"},
		"after a crash":         {"mine", []record.Run{opinion("auto", record.Crash, 5)}, "dlx"},
		"nobody is left":        {"dlx", []record.Run{opinion("auto", record.Crash, 5)}, ""},
		"nobody after the time": {"mine", []record.Run{opinion("auto", record.Timeout, 5)}, ""},
		"again with more time":  {"mine", []record.Run{opinion("auto", record.Timeout, 2)}, "auto"},
	} {
		if next, ok := e.NextOpinion(record.Problem{}, c.solver, c.given); next.Strategy.Name != c.want || ok != (c.want != "") || next.Certify != (c.want == c.solver) {
			t.Errorf("%s: got %q, %v, want %q", name, next.Strategy.Name, ok, c.want)
		}
	}
}

func TestAutoIsNotAskedAboutItselfWhereNoCertificateExists(t *testing.T) {
	for task, kind := range map[record.Task]record.Kind{record.Solve: record.Cover, record.Height: record.Puzzle} {
		e := &Experiment{OpinionTimeout: 5 * time.Second}
		e.Manifest.Task = task
		if next, _ := e.NextOpinion(record.Problem{Instance: record.Instance{Kind: kind}}, "auto", nil); next.Strategy.Name != "dlx" || next.Certify {
			t.Errorf("%s: got %q, and Certify is %v", task, next.Strategy.Name, next.Certify)
		}
	}
}
