package dlx

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/exact/internal/covertest"
	"github.com/packlab/packlab/puzzle/work"
)

// branchings returns each rule with each order.
func branchings() (all []Options) {
	for _, rule := range []Rule{Fewest, First, Weighted} {
		for _, order := range []Order{Given, Scarce, Likely} {
			all = append(all, Options{Branch: rule, Order: order})
		}
	}
	return all
}

// finders returns every combination of the options that steer Find.
func finders() (all []Options) {
	for _, o := range branchings() {
		for i := range 6 {
			o.Restarts, o.Learn, o.Activity = i%2 == 1, i >= 2, i >= 4
			all = append(all, o)
		}
	}
	return all
}

func start(t *testing.T, p *cover.Problem, options Options) *search {
	meter := work.NewMeter(t.Context(), 0)
	return newSearch(newIndex(p, meter, 0), options, meter)
}

// knotty returns a problem with few solutions or none, on which a search fails often.
// It has several words of options, multiplicities, ranges and colours.
func knotty(t *testing.T, seed uint64) *cover.Problem {
	const primary, secondary = 30, 8
	random := rand.New(rand.NewPCG(seed, 1))
	var text strings.Builder
	for item := range primary {
		bounds := [...]string{"2|", "3|", "1:2|", "0:1|", "0:2|", "2:3|", ""}
		fmt.Fprintf(&text, "%sp%d ", bounds[min(random.IntN(24), len(bounds)-1)], item)
	}
	text.WriteString("|")
	for item := range secondary {
		fmt.Fprintf(&text, " s%d", item)
	}
	for range 110 + random.IntN(60) {
		text.WriteString("/")
		for _, item := range random.Perm(primary)[:4+random.IntN(2)] {
			fmt.Fprintf(&text, "p%d ", item)
		}
		for _, item := range random.Perm(secondary)[:random.IntN(3)] {
			fmt.Fprintf(&text, "s%d%s ", item, [...]string{"", ":a", ":a", ":b"}[random.IntN(4)])
		}
	}
	return covertest.Parse(t, text.String())
}

func sortedSolutions(t *testing.T, p *cover.Problem, options Options) (all [][]int) {
	for solution, err := range New(p, options).Solutions(t.Context()) {
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, solution)
	}
	slices.SortFunc(all, slices.Compare)
	return all
}

func checkFind(t *testing.T, p *cover.Problem, options Options, solvable bool) Result {
	t.Helper()
	result, err := New(p, options).Find(t.Context())
	if err != nil || result.Found != solvable || result.Found && p.Verify(result.Solution) != nil {
		t.Fatalf("%+v: got %+v, %v; want found to be %v", options, result, err, solvable)
	}
	return result
}

func TestEverySettingAgreesWithBruteForce(t *testing.T) {
	for seed := range uint64(300) {
		p := covertest.Parse(t, covertest.Random(seed, 10))
		want := covertest.Brute(p)
		slices.SortFunc(want, slices.Compare)
		for _, options := range finders() {
			options.Seed = seed
			checkFind(t, p, options, want != nil)
		}
		for _, options := range branchings() {
			if got := sortedSolutions(t, p, options); !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d, %+v: listed %v; want %v", seed, options, got, want)
			}
			options.Threads = 3
			if count, err := New(p, options).Count(t.Context()); err != nil || count.Int64() != int64(len(want)) {
				t.Fatalf("seed %d, %+v: counted %v, %v; want %d", seed, options, count, err, len(want))
			}
		}
	}
}

func TestSettingsAgreeWhereTheyFailOften(t *testing.T) {
	solvable, restarts := 0, int64(0)
	const problems = 10
	for seed := range uint64(problems) {
		p := knotty(t, seed)
		want := sortedSolutions(t, p, Options{})
		solvable += min(len(want), 1)
		for _, options := range finders() {
			if options.Seed = seed; options.Branch == Weighted || options.Order == Given {
				restarts += checkFind(t, p, options, want != nil).Restarts
			}
		}
		shared := Options{Branch: Weighted, Order: Scarce, Threads: 2}
		if count, err := New(p, shared).Count(t.Context()); err != nil || count.Int64() != int64(len(want)) {
			t.Fatalf("seed %d: counted %v, %v; want %d", seed, count, err, len(want))
		}
	}
	if solvable < 2 || solvable > problems-2 || restarts < 100 {
		t.Errorf("the problems are too alike or too easy: %d are solvable, after %d restarts", solvable, restarts)
	}
}

// A false clause could lose a solution and yet leave another to be found, so each is checked.
func TestLearntClausesHoldInEverySolution(t *testing.T) {
	checked := 0
	for seed := range uint64(40) {
		p := knotty(t, seed)
		solutions := sortedSolutions(t, p, Options{})
		l := newLearner(start(t, p, Options{Branch: Weighted}), seed%2 == 0, 0)
		l.clauses.limit = 10 // so that it forgets too
		found := false
		for l.run(l.failures+20, func() bool { found = true; return false }) {
		}
		if found != (solutions != nil) {
			t.Fatalf("seed %d: found is %v, with %d solutions", seed, found, len(solutions))
		}
		for _, solution := range solutions {
			holds := func(lit literal) bool { return slices.Contains(solution, int(lit.option())) == lit.isIn() }
			for i := range l.clauses.list {
				if checked++; !slices.ContainsFunc(l.clauses.literalsOf(firstClause-reason(i)), holds) {
					t.Fatalf("seed %d: clause %d rules out the solution %v", seed, i, solution)
				}
			}
		}
	}
	if checked < 1000 {
		t.Errorf("only %d checks", checked)
	}
}

// Half of these have little room, so they undo by both copying and counting, and often forget rivals.
func TestUndoRestoresTheMatrix(t *testing.T) {
	for seed := range uint64(20) {
		p := knotty(t, seed)
		s, fresh := start(t, p, Options{}), start(t, p, Options{})
		if seed%2 == 0 {
			s.warmUp()
			s.undos, s.saved, s.rivals.blocks = warmUndos, s.saved[:0:100], s.rivals.blocks[:0:10]
		}
		before, count := s.mark(), 0
		s.run(math.MaxInt64, func() bool { count++; return true })
		s.undo(before)
		if !slices.Equal(s.live, fresh.live) || !slices.Equal(s.needy, fresh.needy) ||
			!slices.Equal(s.spare, fresh.spare) || !slices.Equal(s.quotas, fresh.quotas) {
			t.Fatalf("seed %d: the matrix is not as it was", seed)
		}
		if want := len(sortedSolutions(t, p, Options{})); count != want {
			t.Fatalf("seed %d: %d solutions; want %d", seed, count, want)
		}
	}
}

func TestEverySettingRepeatsAndKeepsToItsWork(t *testing.T) {
	p := covertest.Parse(t, covertest.Pigeons(20, 19))
	for _, options := range finders() {
		options.MaxWork = 500
		first, err := New(p, options).Find(t.Context())
		again, _ := New(p, options).Find(t.Context())
		if !errors.Is(err, work.ErrWork) || first.Work != 500 || !reflect.DeepEqual(first, again) {
			t.Errorf("%+v: got %+v, %v; then %+v", options, first, err, again)
		}
	}
}

// Wherever the work runs out, in the index, a chain of forced moves or an analysis, that is no proof.
func TestAStopIsNeverARefutation(t *testing.T) {
	p := covertest.Parse(t, covertest.Dominoes(6, 30))
	for _, options := range finders() {
		for options.MaxWork = 1; options.MaxWork < 100; options.MaxWork += 7 {
			if result, err := New(p, options).Find(t.Context()); !result.Found && !errors.Is(err, work.ErrWork) {
				t.Fatalf("%+v: got %+v, %v", options, result, err)
			}
		}
	}
}

func TestClausesKeepToTheMemory(t *testing.T) {
	p := covertest.Parse(t, covertest.Pigeons(20, 19))
	result, err := New(p, Options{Learn: true, Memory: 400 << 10, MaxWork: 1e6}).Find(t.Context())
	if !errors.Is(err, work.ErrMemory) || result.Failures == 0 {
		t.Errorf("got %+v, %v; want it to run out of memory after some failures", result, err)
	}
}

// On a tree of items, belief propagation is exact but for the part that it leaves in the sum.
func TestBeliefsFavourTheOptionOfMoreSolutions(t *testing.T) {
	p := covertest.Parse(t, "a b/a b/a/b/b/b") // the option "a" is in three solutions of four
	s := start(t, p, Options{Order: Likely})
	s.beliefs.refresh(0)
	if ratio := s.beliefs.odds[1] / s.beliefs.odds[0]; ratio < 4 || ratio > 9 {
		t.Errorf("the odds are %v; want 3 to 1 against 1 to 3", s.beliefs.odds)
	}
}
