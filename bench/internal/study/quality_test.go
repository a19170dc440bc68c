package study

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

// traced makes a heuristic's runs, which all have the same trace, of times and values. They end after a second.
func traced(strategy string, boards int, trace ...float64) []record.Run {
	return edit(runs(strategy, repeat(boards, 1)...), func(r *record.Run) {
		for point := range slices.Chunk(trace, 2) {
			r.Trace = r.Trace.Add(record.Point{Seconds: point[0], Value: int(point[1])})
			r.Packing = record.Packing{Height: int(point[1]), Width: 10, Value: int(point[1])}
		}
		r.Status = record.Unknown
	})
}

// ofStrips gives the runs a manifest, in which every strip has a bound of 80.
func ofStrips(lists ...[]record.Run) *Source {
	source := folder(lists...)
	source.Manifest = &record.Manifest{Task: record.Height}
	for i := range lists[0] {
		strip := record.Instance{Name: fmt.Sprint("b", i), Width: 10, Pieces: 5, Bound: 80}
		source.Manifest.Instances = append(source.Manifest.Instances, strip)
	}
	return source
}

// hareAndTortoise has a strategy that is good at once, and one that is better in the end.
func hareAndTortoise() *Source {
	return ofStrips(traced("hare", 8, .01, 125, .02, 104), traced("tortoise", 8, .5, 200, .9, 100))
}

func TestAnytimeFiguresWorkedByHand(t *testing.T) {
	g := steered(t, Options{Target: .05}, hareAndTortoise()).Overall
	tortoise, hare := g.Summaries[0], g.Summaries[1]
	expect(t, "gaps", []Figure{tortoise.MeanGap, hare.MeanGap}, []float64{0, .04})
	expect(t, "gaps to the bound", []Figure{tortoise.GapToBound, hare.GapToBound}, []float64{.25, .3})
	expect(t, "integrals", []Figure{tortoise.Integral, hare.Integral}, []float64{.5 + .4*.5, .01 + .01*.2 + 1.98*4/104})
	expect(t, "times to 5%", []Figure{tortoise.ToTarget, hare.ToTarget}, []float64{.9, .02})
	expect(t, "runs that gave up", hare.GaveUp, 0)
	expect(t, "progress", hare.Progress(), []Moment{{.01, .2}, {.02, 4.0 / 104}})
	expect(t, "time to the best", study(t, hareAndTortoise()).Overall.Summaries[1].ToTarget, math.Inf(1))
}

func TestARunWithoutAPackingHasAPrimalGapOfOne(t *testing.T) {
	early, late := traced("a", 3, .1, 150, .2, 120, .6, 100), traced("a", 3, .3, 110, .4, 100)
	summary := study(t, ofStrips([]record.Run{early[0], late[1], traced("a", 3)[2]})).Overall.Summaries[0]
	expect(t, "progress", summary.Progress(), []Moment{
		{.1, (1.0/3 + 2) / 3}, {.2, (1.0/6 + 2) / 3}, {.3, (1.0/6 + 1.0/11 + 1) / 3},
		{.4, (1.0/6 + 1) / 3}, {.6, 1.0 / 3},
	})
	expect(t, "runs that gave up", summary.GaveUp, 1)
	want := (.1 + .1/3 + .4/6) + (.3 + .1/11) + cutoff
	expect(t, "the integral", summary.Integral, want/3)
}

func TestTheMetricChoosesTheWinner(t *testing.T) {
	for metric, want := range map[string]string{
		"time": "tortoise beats hare: it packs better on more boards (8 to 0).",
		"value": "tortoise beats hare: it packs better on more boards (8 to 0) " +
			"and is lower in height by 3.85%",
		"primal_integral": "hare beats tortoise: it is lower in primal integral by a factor of 7.94",
	} {
		g := steered(t, Options{Metric: metric}, hareAndTortoise()).Overall
		if pair := g.Pairs[0]; !strings.HasPrefix(pair.Verdict, want) || pair.Winner != g.Summaries[0].Label {
			t.Errorf("by %s, %s is first, and %s", metric, g.Summaries[0].Label, pair.Verdict)
		}
	}
}

func TestProofsDecideOnlyBetweenEqualPackings(t *testing.T) {
	prover := edit(traced("prover", 8, .1, 80), func(r *record.Run) { r.Status, r.Bound = record.Solved, 80 })
	expect(t, "verdict", study(t, ofStrips(traced("heuristic", 8, .001, 80), prover)).Overall.Pairs[0].Verdict,
		"Their packings are equally good, and prover beats heuristic: it proves more boards (8 to 0).")
}

func TestRecordsWithoutTracesHaveNoIntegral(t *testing.T) {
	old := func() []record.Run { return edit(traced("old", 8, .1, 100), func(r *record.Run) { r.Trace = nil }) }
	summary := steered(t, Options{Metric: "value"}, ofStrips(old())).Overall.Summaries[0]
	expect(t, "figures", []Figure{summary.Cost.Mean, summary.Integral}, []float64{100, math.NaN()})
	expect(t, "moments", len(summary.Progress()), 0)
	if _, err := New([]*Source{ofStrips(old())}, Options{Metric: "primal_integral"}); err == nil {
		t.Error("an integral was made up")
	}
	s := steered(t, Options{Metric: "primal_integral"}, ofStrips(old(), traced("new", 8, 1, 150)))
	expect(t, "ranking", ranking(s.Overall), []string{"new", "old"})
	warns(t, s, "No figure for primal integral in 8 runs of old.")
}

func TestSearchesSteerByPackingsToo(t *testing.T) {
	sample := slices.Concat(traced("a", 1, .5, 100), traced("b", 1, .1, 200), traced("c", 1))
	for name, want := range map[string][]float64{"value": {100, 200, 400},
		"primal_integral": {.5, .1 + 1.9/2, cutoff}} {
		metric, err := ChooseMetric(name, sample)
		if err != nil {
			t.Fatal(err)
		}
		for i, log := range metric.Logs(sample) {
			expect(t, name, math.Exp(log), want[i])
		}
	}
}

func TestAnIntervalThatNamesNoWinnerIsExplained(t *testing.T) {
	lists := [][]record.Run{runs("a", repeat(6, .001)...), runs("b", .003, .005, .01, .01, .02, .04)}
	for i := range 8 {
		lists = append(lists, runs(fmt.Sprint("twin", i), repeat(6, 2)...))
		lists[2+i][0].Seconds, lists[2+i][0].Status = 1, record.Solved
	}
	pair := study(t, folder(lists...)).Overall.Pairs[0]
	if !pair.Surprising() || !strings.Contains(pair.Verdict, "favours a, but") ||
		!strings.HasSuffix(pair.Verdict, "all 90.") {
		t.Error(pair.Verdict)
	}
}

func TestWinsAgainstAFactor(t *testing.T) {
	// small is the quicker on up to three pieces, and nothing decides the last board.
	source := folder(runs("small", .1, .1, .1, 1, 1, 2), runs("large:x=7", .5, .5, .5, .5, .5, 2))
	source.Manifest = &record.Manifest{}
	for i := range 6 {
		board := record.Instance{Name: fmt.Sprint("b", i), Pieces: 2 + i/2, Height: 4, Width: 5, Cells: 15,
			PieceArea: 15}
		source.Manifest.Instances = append(source.Manifest.Instances, board)
		source.Runs[i].Stats = puzzle.Stats{"nodes": int64(i / 3)}
	}
	s := study(t, source)
	for name, want := range map[string]string{
		"pieces":      "2: 2 0, 3: 1 1, 4: 0 1",
		"fill":        "0.75: 3 2",
		"nodes":       "0: 3 0, 1: 0 0",
		"stats.nodes": "0: 3 0, 1: 0 0",
		"setting.x":   "7: 0 2",
	} {
		wins, err := s.Wins(name)
		var got []string
		for _, band := range wins.Bands {
			got = append(got, fmt.Sprintf("%s: %d %d", band.Values, band.Won["small"], band.Won["large:x=7"]))
		}
		expect(t, fmt.Sprint(name, " ", err), strings.Join(got, ", "), want)
	}
	if _, err := s.Wins("holes"); err == nil || !strings.Contains(err.Error(), `"pieces"`) {
		t.Errorf("a column without values gave %v", err)
	}
}

func TestBandsLieAtSizesThatBoardsHave(t *testing.T) {
	var boards []*Board
	for i := range 24 {
		boards = append(boards, &Board{Instance: record.Instance{Cells: 10 * (i + 1)}})
	}
	cells := func(b *Board) int { return b.Cells }
	bands := bandsOfSize(boards, cells)
	for size, band := range bands {
		if !slices.ContainsFunc(band, func(b *Board) bool { return float64(b.Cells) == size }) {
			t.Errorf("no board has %v cells", size)
		}
	}
	expect(t, "bands of 24 boards, and of 10", []int{len(bands), len(bandsOfSize(boards[:10], cells))}, []int{6, 0})
}
