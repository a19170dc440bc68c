package study

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

const cutoff = 2

// runs makes a strategy's runs on the boards b0, b1 and so on, with seed 1. A
// time at the cutoff is a timeout.
func runs(strategy string, times ...float64) (list []record.Run) {
	for i, seconds := range times {
		run := record.Run{Key: record.Key{Instance: fmt.Sprint("b", i), Strategy: strategy, Seed: 1},
			Status: record.Solved, Seconds: seconds, Limits: record.Limits{Threads: 1, Timeout: cutoff}, Build: "new"}
		if seconds >= cutoff {
			run.Status = record.Timeout
		}
		list = append(list, run)
	}
	return list
}

func edit(list []record.Run, change func(*record.Run)) []record.Run {
	for i := range list {
		change(&list[i])
	}
	return list
}

func repeat(n int, seconds float64) []float64 { return slices.Repeat([]float64{seconds}, n) }

func folder(lists ...[]record.Run) *Source {
	return &Source{Folder: &record.Folder{Path: "dir", Runs: slices.Concat(lists...)}}
}

func study(t *testing.T, sources ...*Source) *Study {
	t.Helper()
	return steered(t, Options{}, sources...)
}

func steered(t *testing.T, options Options, sources ...*Source) *Study {
	t.Helper()
	s, err := New(sources, options)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// expect compares values as they print, with numbers rounded to nine figures.
func expect(t *testing.T, what string, got, want any) {
	t.Helper()
	format := "%.9v"
	switch want.(type) {
	case string, []string:
		format = "%v"
	}
	if fmt.Sprintf(format, got) != fmt.Sprintf(format, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func warns(t *testing.T, s *Study, phrase string) {
	t.Helper()
	if all := strings.Join(s.Warnings, "\n"); !strings.Contains(all, phrase) {
		t.Errorf("no warning says %q:\n%s", phrase, all)
	}
}

// ranking returns the labels of a group's rows.
func ranking(g *Group) (names []string) {
	for _, summary := range g.Summaries {
		names = append(names, summary.Label)
	}
	return names
}

func labels(s *Study) (names []string) {
	for _, competitor := range s.Competitors {
		names = append(names, competitor.Label)
	}
	return names
}

func TestFiguresWorkedByHand(t *testing.T) {
	g := study(t, folder(
		runs("slow", .03, .05, .2, .1, .9, 2, 2, 2),
		runs("fast", .01, .02, .04, .08, .16, .32, .64, 1.28))).Overall
	fast, slow, pair := g.Summaries[0], g.Summaries[1], g.Pairs[0]
	expect(t, "order", []string{fast.Label, slow.Label}, []string{"fast", "slow"})
	expect(t, "counts", []int{slow.Total, slow.Decided, slow.Timeouts}, []int{8, 5, 3})
	expect(t, "PAR-2", []float64{fast.PAR2, slow.PAR2}, []float64{2.55 / 8, (1.28 + 3*4) / 8})
	expect(t, "medians", []Figure{fast.Median, slow.Median}, []float64{0.12, 0.55})
	expect(t, "95th percentiles", []Figure{fast.P95, slow.P95}, []float64{1.28, math.Inf(1)})
	expect(t, "only", fast.Only, []string{"b5", "b6", "b7"})
	expect(t, "decided", []int{pair.Both, pair.OnlyA, pair.OnlyB}, []int{5, 3, 0})
	// The ratio and its p-value are SciPy's, as is Student's interval, 1.88 to 5.03, which ours must contain.
	expect(t, "ratio", pair.Ratio, 3.077526023963351)
	expect(t, "speed test", pair.Speed, Test{0.0009961318426155873, 2 * 0.0009961318426155873})
	expect(t, "McNemar's test", pair.Counts, Test{0.25, 0.25})
	if pair.Low > 1.88 || pair.High < 5.03 || pair.Low < 1.4 || pair.High > 6 {
		t.Errorf("the interval is %v to %v", pair.Low, pair.High)
	}
	expect(t, "winner", pair.Winner, "fast")
}

func TestVirtualBestTakesTheQuickestDecision(t *testing.T) {
	quitter := edit(runs("quitter", .001, .001, .001), func(r *record.Run) { r.Status = record.Unknown })
	best := study(t, folder(runs("a", 1, .2, 2), runs("b", .4, 2, 2), quitter)).Overall.VirtualBest
	expect(t, "counts", []int{best.Total, best.Decided, best.Timeouts}, []int{3, 2, 1})
	expect(t, "PAR-2", best.PAR2, (.4+.2+4)/3)
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		a, b []float64
		want string
	}{
		{repeat(6, .1), repeat(6, .2), "a beats b: it is 2× as fast (2 to 2)."},
		{repeat(5, .1), repeat(5, 1), "The data cannot tell a and b apart: a test needs 6 boards, and they share 5."},
		{repeat(50, .1), repeat(50, .103), "The data cannot tell a and b apart: the interval of 1.03 to 1.03 " +
			"favours a, *under 1.05 can come from where a program lies in memory."},
		{repeat(9, 2), repeat(9, 2), "The data cannot tell a and b apart: they decide too few boards for a test."},
		{repeat(9, 0), repeat(9, 1e-7), "The data cannot tell a and b apart: on 9 boards, the ratio*includes 1."},
		{repeat(9, 2), repeat(9, 1.99), "b beats a: it decides more boards (9 to 0)."},
		{repeat(9, .2), repeat(9, 2), "a beats b: it is 10× as fast (10 to 10) and decides more boards (9 to 0)."},
		{repeat(40, .1), append(repeat(30, .001), repeat(10, 2)...),
			"Neither wins: b is 15× as fast (*), but a decides more boards (40 to 30)."},
	} {
		got := study(t, folder(runs("a", c.a...), runs("b", c.b...))).Overall.Pairs[0].Verdict
		if start, end, _ := strings.Cut(c.want, "*"); !strings.HasPrefix(got, start) || !strings.HasSuffix(got, end) {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestAFailureIsNotPassedOffAsSlowness(t *testing.T) {
	quitter := edit(runs("b", repeat(9, .001)...), func(r *record.Run) { r.Status = record.Unknown })
	expect(t, "verdict", study(t, folder(runs("a", repeat(9, .2)...), quitter)).Overall.Pairs[0].Verdict,
		"a beats b: it is 10× as fast (10 to 10, with failures charged the cutoff) and decides more boards (9 to 0).")
}

// Boards differ in hardness by orders of magnitude, and the cutoff hides the hard ones.
func TestIntervalHoldsItsLevelUnderACutoff(t *testing.T) {
	const trials = 1000
	type times func(random *rand.Rand) (a, b float64)
	alike := func(hardness float64) times {
		return func(random *rand.Rand) (a, b float64) {
			board := cutoff * math.Exp(hardness+3*random.NormFloat64())
			return board * math.Exp(random.NormFloat64()/2), board * math.Exp(1+random.NormFloat64()/2)
		}
	}
	for name, draw := range map[string]times{
		"a quarter time out": alike(-2.5),
		"half time out":      alike(-0.5),
		"most time out":      alike(2),
		"only b times out": func(random *rand.Rand) (a, b float64) {
			return 0.002 * math.Exp(random.NormFloat64()/2), cutoff * math.Exp(3*random.NormFloat64()-1)
		},
	} {
		const population = 200_000
		random, truth := rand.New(rand.NewPCG(3, 4)), 0.0
		for range population {
			a, b := draw(random)
			truth += math.Log(max(min(b, cutoff), Resolution)/max(min(a, cutoff), Resolution)) / population
		}
		for _, boards := range []int{6, 10, 30} {
			given, missed := 0, 0
			for range trials {
				a, b := make([]float64, boards), make([]float64, boards)
				for i := range a {
					a[i], b[i] = draw(random)
				}
				pair := steered(t, Options{Reference: "a"}, folder(runs("a", a...), runs("b", b...))).Overall.Pairs[0]
				if pair.High == 0 {
					continue
				}
				given++
				if truth < math.Log(pair.Low) || truth > math.Log(pair.High) {
					missed++
				}
			}
			t.Logf("%s, %d boards: %d intervals, %d miss", name, boards, given, missed)
			if given < trials/4 || float64(missed) > level*float64(given) {
				t.Errorf("%s, %d boards: %d of %d intervals miss the true ratio", name, boards, missed, given)
			}
		}
	}
}

// noisy returns runs on 24 boards in 4 families, of very different hardness, with 3 seeds.
func noisy(random *rand.Rand, strategy string, slowdown float64) (list []record.Run) {
	for seed := range uint64(3) {
		for i, run := range runs(strategy, repeat(24, 0)...) {
			run.Seed, run.Family = seed, fmt.Sprint("family", i%4)
			run.Seconds = slowdown * math.Exp(float64(i)/3-12+0.3*random.NormFloat64())
			list = append(list, run)
		}
	}
	return list
}

func TestStrategyAgainstItselfHasNoWinner(t *testing.T) {
	const trials = 100
	random, overall, inSomeFamily, found := rand.New(rand.NewPCG(1, 2)), 0, 0, 0
	for range trials {
		s := study(t, folder(noisy(random, "a", 1), noisy(random, "twin", 1)))
		if s.Overall.Pairs[0].Winner != "" {
			overall++
		}
		if slices.ContainsFunc(s.Families, func(g *Group) bool { return g.Pairs[0].Winner != "" }) {
			inSomeFamily++
		}
		if study(t, folder(noisy(random, "a", 1), noisy(random, "slower", 1.3))).Overall.Pairs[0].Winner == "a" {
			found++
		}
	}
	if overall > trials*level || inSomeFamily > trials*level || found < trials*0.8 {
		t.Errorf("in %d trials: %d false winners overall, %d in some family, and a gap of 1.3 found %d times", trials,
			overall, inSomeFamily, found)
	}
}

func TestSeedsAreNotSamples(t *testing.T) {
	source := folder()
	for seed := range uint64(50) {
		source.Runs = append(source.Runs, edit(slices.Concat(runs("a", .1, .1), runs("b", .2, 2)),
			func(r *record.Run) { r.Seed = seed })...)
	}
	pair := study(t, source).Overall.Pairs[0]
	expect(t, "boards, and those of a alone", []int{pair.Boards, pair.OnlyA}, []int{2, 1})
	expect(t, "winner", pair.Winner, "")
}

func TestDenyingATilingIsWrong(t *testing.T) {
	denier := func() []record.Run {
		return edit(runs("denier", repeat(8, .001)...), func(r *record.Run) { r.Status = record.Infeasible })
	}
	s := study(t, folder(denier()), folder(runs("tiler", 1, 2, 2, 2, 2, 2, 2, 2)))
	expect(t, "wrong runs", len(s.Wrong), 1)
	expect(t, "reason", s.Wrong[0].Reason, "said infeasible, but tiler tiled the board")
	expect(t, "first in rank", s.Overall.Summaries[0].Label, "tiler")
	expect(t, "verdict", s.Overall.Pairs[0].Verdict, "No verdict on tiler and denier: denier gave wrong answers.")

	labelled := folder(denier())
	labelled.Manifest = &record.Manifest{Instances: []record.Instance{{Name: "b3", Expect: puzzle.Solved},
		{Name: "b4", Expect: puzzle.Infeasible}}}
	expect(t, "wrong runs, by the labels", len(study(t, labelled).Wrong), 1)
	warns(t, study(t, labelled, folder(runs("tiler", repeat(5, 1)...))), "Expected to have no tiling, yet tiled: b4.")
}

func TestRepeatsCountOnceAndHideNothing(t *testing.T) {
	s := study(t, folder(runs("a", .1, .1)), folder(edit(runs("a", 1),
		func(r *record.Run) { r.Status = record.Wrong })), folder(runs("a", 1, 1)))
	expect(t, "runs, and wrong ones", []int{s.Overall.Summaries[0].Total, len(s.Wrong)}, []int{2, 1})
	expect(t, "PAR-2", s.Overall.Summaries[0].PAR2, (4+.1)/2)
	warns(t, s, "Left out: 3 records")
}

func TestOtherConditionsAreKeptApart(t *testing.T) {
	for want, change := range map[string]func(*record.Run){
		"a (build old)":    func(r *record.Run) { r.Build = "old" },
		"a (2 threads)":    func(r *record.Run) { r.Threads = 2 },
		"a (timeout 3 s)":  func(r *record.Run) { r.Timeout = 3 },
		"a (memory 1 GiB)": func(r *record.Run) { r.Memory = 1 << 30 },
		"a (work limit 9)": func(r *record.Run) { r.MaxWork = 9 },
	} {
		s := study(t, folder(runs("a", 1), edit(runs("a", 1), change)))
		if got := labels(s); len(got) != 2 || !slices.Contains(got, want) {
			t.Errorf("got %q, want %s and another", got, want)
		}
		warns(t, s, "Runs differ in their conditions")
	}
	warns(t, study(t, folder(edit(runs("a", 1, 1), func(r *record.Run) { r.CPU = r.Instance }))),
		"different processors: b0, b1")
}

func TestNamesakesAreKeptApart(t *testing.T) {
	with := func(hash, digest string) *Source {
		source := folder(runs("a", 1))
		source.Manifest = &record.Manifest{Instances: []record.Instance{{Name: "b0", Hash: hash}},
			Strategies: []record.Strategy{{Name: "a", Digest: digest}}}
		return source
	}
	s := study(t, with("111", "x"), with("222", "y"))
	expect(t, "boards", []string{s.Boards[0].Label, s.Boards[1].Label}, []string{"b0 #111", "b0 #222"})
	expect(t, "competitors", labels(s), []string{"a", "a #2"})
	expect(t, "boards in common", s.Overall.Pairs[0].Boards, 0)
	warns(t, s, "one name to different boards")
	warns(t, s, "a is not the same program")
}

func TestCopiesCountOnce(t *testing.T) {
	source := folder(runs("a", repeat(12, .001)...), runs("b", repeat(12, 1)...))
	source.Manifest = &record.Manifest{}
	for i := range 12 {
		reordered := record.Instance{Name: fmt.Sprint("b", i), Hash: fmt.Sprint(i % 6), Identity: "one"}
		source.Manifest.Instances = append(source.Manifest.Instances, reordered)
	}
	s := study(t, source)
	pair := s.Overall.Pairs[0]
	expect(t, "boards and runs", []int{len(s.Boards), pair.Boards, s.Overall.Summaries[0].Total}, []int{1, 1, 1})
	expect(t, "the winner", pair.Winner, "")
	expect(t, "warnings", len(s.Warnings), 1)
	warns(t, s, "each board counts once: b1 (of b0)")

	source.Runs[7].Status = record.Infeasible
	expect(t, "a fault on a copy", study(t, source).Wrong[0].Instance, "b7")
}

func TestBaseline(t *testing.T) {
	old := folder(edit(slices.Concat(runs("a", repeat(8, .1)...), runs("b", repeat(8, .5)...)),
		func(r *record.Run) { r.Build = "old" }))
	old.Baseline = true
	s := study(t, folder(runs("a", repeat(8, .3)...), runs("b", repeat(8, .5)...)), old)
	expect(t, "a's verdict", s.Overall.Changes[0].Verdict, "a (baseline) beats a: it is 3× as fast (3 to 3).")
	expect(t, "b's winner", s.Overall.Changes[1].Winner, "")
	expect(t, "pairs", []int{len(s.Overall.Pairs), len(s.Overall.Changes)}, []int{1, 2})
	expect(t, "the virtual best's median", s.Overall.VirtualBest.Median, .3)
	if all := strings.Join(s.Warnings, "\n"); strings.Contains(all, "conditions") {
		t.Errorf("a baseline is meant to be of another build:\n%s", all)
	}
	warns(t, study(t, folder(runs("c", 1)), old), "no strategy in common")
}

func TestLongerTimeoutIsNoAdvantage(t *testing.T) {
	patient := edit(runs("patient", repeat(10, 5)...), func(r *record.Run) { r.Status, r.Timeout = record.Solved, 10 })
	pair := study(t, folder(patient, runs("hasty", repeat(10, 2)...))).Overall.Pairs[0]
	expect(t, "ratio, and boards decided", []float64{pair.Ratio, float64(pair.Both + pair.OnlyA + pair.OnlyB)},
		[]float64{1, 0})
}

func TestMissingRunsAreNamed(t *testing.T) {
	manifest := &record.Manifest{Seeds: []uint64{1},
		Instances:  []record.Instance{{Name: "b0"}, {Name: "b1"}, {Name: "b2"}},
		Strategies: []record.Strategy{{Name: "a"}, {Name: "b"}, {Name: "c", Skipped: "not installed"}}}
	first, second := folder(runs("a", 1, 1, 1)), folder(runs("b", 1))
	first.Manifest, first.Files = manifest, []string{record.RunsFile(1, 3)}
	second.Manifest, second.Files = manifest, []string{record.RunsFile(3, 3)}
	s := study(t, first, second)
	warns(t, s, "Missing: 2 of 6 runs (2 of b), such as b on b1 with seed 1.")
	warns(t, s, "shard 2/3.")
	warns(t, s, "Skipped c: not installed")
	expect(t, "boards in common", s.Overall.Pairs[0].Boards, 1)
	expect(t, "boards that only a decided", len(s.Overall.Summaries[0].Only), 0)
}

func TestBareRecordsSayWhatIsAssumed(t *testing.T) {
	s := study(t, folder(edit(slices.Concat(runs("a", 1, 5), runs("b", 1)),
		func(r *record.Run) { r.Timeout, r.Build = 0, "" })))
	warns(t, s, "has no manifest.json")
	warns(t, s, "assuming a cutoff of 5 s")
	warns(t, s, "Missing: 1 of 4 runs")
	expect(t, "a's PAR-2 on b1", s.Summaries(s.Boards[1])[0].PAR2, 10.0)
}

func TestSweepsAndGrids(t *testing.T) {
	source := folder(runs("a", .1, .2, .3, .4), runs("b", 1, 1, 1, .05))
	source.Manifest = &record.Manifest{}
	for i, run := range source.Runs[:4] {
		source.Manifest.Instances = append(source.Manifest.Instances, record.Instance{Name: run.Instance,
			Parameters: map[string]float64{"size": 9, "fill": float64(i % 2), "pieces": float64(i / 2),
				"side": float64(i / 2)}})
	}
	s := study(t, source)
	sweeps, grids := s.Sweeps(), s.Grids()
	expect(t, "sweeps, and grids without pieces by side", []int{len(sweeps), len(grids)}, []int{3, 2})
	byFill := sweeps[0].Summaries
	expect(t, "a's medians by fill", []Figure{byFill[0][0].Median, byFill[1][0].Median}, []float64{.2, .3})
	expect(t, "the best at most pieces", []Figure{grids[0].Cells[1][0].Median, grids[0].Cells[1][1].Median},
		[]float64{.3, .05})
	expect(t, "the hardest board", s.Hardest(1)[0].Label, "b2")
}

func TestRanksAndTotalsAreOnSharedBoards(t *testing.T) {
	// On the boards that both ran, partial is twice as slow.
	s := study(t, folder(runs("partial", .2, .2), runs("whole", .1, .1, 2, 2)))
	g := s.Overall
	expect(t, "ranking", ranking(g), []string{"whole", "partial"})
	expect(t, "whole's PAR-2, partial's relative time and the best's runs",
		[]float64{g.Summaries[0].PAR2, g.Summaries[1].Relative, float64(g.VirtualBest.Total)}, []float64{.1, 2, 2})
	warns(t, s, "only the shared ones: 2 of 4 boards")

	old := folder(runs("a", .1, .1, 1, 1))
	old.Baseline = true
	s = study(t, folder(runs("a", .1, .1)), old)
	expect(t, "the baseline's PAR-2", s.Overall.Summaries[1].PAR2, .1)
	warns(t, s, "only the shared ones: 2 of 4 boards")
}

func TestWithoutSharedBoardsThereIsNoRank(t *testing.T) {
	s := study(t, folder(runs("a", 1, 1, 1)[:2], runs("b", .1, .1, .1)[1:], runs("c", .01, .01, .01)[2:]))
	expect(t, "order", ranking(s.Overall), []string{"a", "b", "c"})
	expect(t, "b's relative time, and its ratio to a",
		[]float64{s.Overall.Summaries[1].Relative, s.Overall.Pairs[0].Ratio}, []float64{0, .1})
	warns(t, s, "the rows are not ranked")
}

func TestMoreSeedsOnEasyBoardsAreNoAdvantage(t *testing.T) {
	source := folder(runs("even", .1, 1), runs("lopsided", .11, 1.1))
	for seed := range uint64(9) {
		source.Runs = append(source.Runs, edit(runs("lopsided", .11), func(r *record.Run) { r.Seed = seed + 2 })...)
	}
	expect(t, "ranking", ranking(study(t, source).Overall), []string{"even", "lopsided"})
}

func TestRunsThatARerunKeptMeetTheNewOnes(t *testing.T) {
	source := folder(edit(runs("kept", 1), func(r *record.Run) { r.Build = "old" }), runs("redone", 1))
	source.Manifest = &record.Manifest{KeptBuilds: map[string]string{"old": "new"}}
	s := study(t, source)
	expect(t, "labels and warnings", append(labels(s), s.Warnings...), []string{"kept", "redone"})
}

func TestTheOrderOfSettingsMakesNoOtherStrategy(t *testing.T) {
	s := study(t, folder(runs("a:x=1,y=2", 1)), folder(runs("a:y=2.0,x=1", 1, 1)[1:]))
	expect(t, "labels", labels(s), []string{"a:x=1,y=2"})
	expect(t, "runs, and missing ones", []int{s.Overall.Summaries[0].Total, s.Missing}, []int{2, 0})
}

func TestSettingSweeps(t *testing.T) {
	source := folder(runs("m", .5), runs("m:noise=10", .3), runs("m:noise=2", .1), runs("m:noise=2,rule=b", .2),
		runs("m:noise=10,rule=b", .4),
		runs("n:rule=z", 1), runs("n:rule=y", 1), runs("n", 1), runs("switch", 1), runs("switch:x=off", 1))
	declared := []record.Setting{{Name: "noise", Default: "5"}, {Name: "rule", Default: "a"}}
	source.Manifest = &record.Manifest{}
	for _, run := range source.Runs {
		setup := record.Strategy{Name: run.Strategy}
		if run.Strategy[0] == 'm' {
			setup.Declared = declared
		}
		source.Manifest.Strategies = append(source.Manifest.Strategies, setup)
	}
	sweeps := study(t, source).SettingSweeps()
	if len(sweeps) != 2 {
		t.Fatalf("got %+v, want m's noise and n's rule", sweeps)
	}
	noise, rule := sweeps[0], sweeps[1]
	expect(t, "values of noise", noise.Numbers, []float64{2, 5, 10})
	expect(t, "lines", []string{noise.Lines[0].Label, noise.Lines[1].Label}, []string{"rule=a", "rule=b"})
	expect(t, "medians", []Figure{noise.Lines[0].Summaries["5"].Median, noise.Lines[1].Summaries["10"].Median},
		[]float64{.5, .4})
	expect(t, "values of rule", rule.Values, []string{"z", "y", "default"})
}
