package study

import (
	"math"
	"strings"
	"testing"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

func threeSolvers() *Source {
	return folder(runs("a", repeat(6, .1)...), runs("b", repeat(6, .2)...), runs("b:x=1", repeat(6, .4)...),
		runs("c:y=1,z=2", repeat(6, .8)...))
}

func TestOnly(t *testing.T) {
	for want, options := range map[string]Options{
		"b b:x=1":         {Only: []string{"b"}},
		"b:x=1 c:y=1,z=2": {Only: []string{"c:z=2,y=1", "b:x=1.0"}},
		"a b":             {Only: []string{"a"}, Reference: "b"},
	} {
		s := steered(t, options, threeSolvers())
		expect(t, "rows", strings.Join(ranking(s.Overall), " "), want)
		expect(t, "the virtual best", s.Overall.VirtualBest.Median, s.Overall.Summaries[0].Median)
	}
}

func TestHiddenRunsAreEvidenceAndNothingElse(t *testing.T) {
	source := func() *Source {
		return folder(edit(runs("denier", 1, 1), func(r *record.Run) {
			r.Status = record.Infeasible
		}), runs("tiler", 1), runs("other", 1, 2))
	}
	s := steered(t, Options{Only: []string{"denier"}}, source())
	expect(t, "wrong runs, missing runs and shared boards", []int{len(s.Wrong), s.Missing, s.Overall.Shared},
		[]int{1, 0, 2})

	s = steered(t, Options{Only: []string{"tiler"}}, source())
	expect(t, "wrong runs, missing runs and boards", []int{len(s.Wrong), s.Missing, len(s.Boards)}, []int{0, 1, 1})
	warns(t, s, "denier, which this report leaves out, gave wrong answers")
}

func TestReference(t *testing.T) {
	g := steered(t, Options{Reference: "b"}, threeSolvers()).Overall
	var pairs []string
	var relative []float64
	for _, pair := range g.Pairs {
		pairs = append(pairs, pair.A+" "+pair.B)
	}
	for _, summary := range g.Summaries {
		relative = append(relative, summary.Relative)
	}
	expect(t, "pairs", pairs, []string{"b a", "b b:x=1", "b c:y=1,z=2"})
	expect(t, "relative times", relative, []float64{.5, 1, 2, 4})
	expect(t, "a lone variant", steered(t, Options{Reference: "c"}, threeSolvers()).Reference.Label, "c:y=1,z=2")
}

func TestNames(t *testing.T) {
	s := steered(t, Options{Names: map[string]string{"b": "Bee", "c:z=2,y=1": "Sea"}, Reference: "b"}, threeSolvers())
	expect(t, "labels", labels(s), []string{"a", "Bee", "Bee:x=1", "Sea"})
	expect(t, "verdict", s.Overall.Pairs[2].Verdict, "Bee beats Sea: it is 4× as fast (4 to 4).")
}

func TestBadOptionsAreRefused(t *testing.T) {
	negative := edit(runs("d:v=1", 1), func(r *record.Run) { r.Stats = puzzle.Stats{"score": -1} })
	for want, options := range map[string]Options{
		`no strategy called "x" has runs; there are "a", "b"`:                 {Only: []string{"a", "x"}},
		`the reference "x" is none of "a"`:                                    {Reference: "x"},
		`the reference "d" could be any of "d:v=1", "d:v=2"`:                  {Reference: "d"},
		`no strategy called "y"`:                                              {Names: map[string]string{"y": "Y"}},
		`the name for "a" is empty`:                                           {Names: map[string]string{"a": " "}},
		`"a" and "b" would both be called "b"`:                                {Names: map[string]string{"a": "b"}},
		`no run has a figure for "cpu"; the metrics here are "time", "score"`: {Metric: "cpu"},
		`"score" cannot be compared by ratios`:                                {Metric: "score"},
	} {
		_, err := New([]*Source{threeSolvers(), folder(negative, runs("d:v=2", 1))}, options)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func withNodes(list []record.Run, nodes int64) []record.Run {
	return edit(list, func(r *record.Run) { r.Stats = puzzle.Stats{"nodes": nodes, "cpu": 2 * nodes} })
}

func TestACounterAsTheMetric(t *testing.T) {
	source := func() *Source {
		// hasty has counted few nodes where it ran out of time, which must not speak for it.
		return folder(withNodes(runs("quick", repeat(8, .1)...), 900), withNodes(runs("frugal", repeat(8, 1)...), 300),
			withNodes(runs("hasty", append(repeat(7, 1), 2)...), 100), runs("mute", repeat(8, .01)...))
	}
	s := steered(t, Options{Metric: "nodes"}, source())
	g := s.Overall
	expect(t, "ranking", ranking(g), []string{"frugal", "quick", "hasty", "mute"})
	expect(t, "hasty's median and 95th percentile", []Figure{g.Summaries[2].Cost.Median, g.Summaries[2].Cost.P95},
		[]float64{100, math.Inf(1)})
	expect(t, "mute's median", g.Summaries[3].Cost.Median, math.NaN())
	expect(t, "the virtual best's mean", g.VirtualBest.Cost.Mean, (7*100+300)/8.0)
	expect(t, "verdicts", []string{g.Pairs[0].Verdict, g.Pairs[1].Verdict, g.Pairs[2].Verdict}, []string{
		"frugal beats quick: it is lower in nodes by a factor of 3 (3 to 3).",
		"hasty beats frugal: it is lower in nodes by a factor of 3 (3 to 3, on 7 of 8 boards).",
		"The data cannot tell frugal and mute apart: a test needs 6 boards, and both have a figure for nodes on 0."})
	warns(t, s, "No figure for nodes in 8 runs of mute.")
	expect(t, "a counter with a metric's name",
		steered(t, Options{Metric: "stats.cpu"}, source()).Overall.Summaries[0].Cost.Median, 600.0)
}

func TestLosses(t *testing.T) {
	liar := edit(runs("liar", repeat(5, .001)...), func(r *record.Run) {
		if r.Instance == "b0" {
			r.Status = record.Wrong
		}
	})
	s := steered(t, Options{Reference: "mine"},
		folder(runs("mine", .1, .2, .9, 2, .102), runs("x", .2, .1, .3, 1.9, .1), runs("y", 2, 2, .1, 2, 2), liar))
	var got []string
	var ratios []Figure
	for _, loss := range s.Losses(s.Reference, 10) {
		got, ratios = append(got, loss.Board.Label+" "+loss.Rival.Label), append(ratios, loss.Ratio)
	}
	expect(t, "boards and rivals", got, []string{"b3 x", "b2 y", "b1 x"})
	expect(t, "ratios", ratios, []float64{math.Inf(1), 9, 2})
}
