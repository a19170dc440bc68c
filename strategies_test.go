package packlab_test

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/gen"
	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/puzzle"
)

// This file is the suite that every strategy passes, with each of its settings.

// eachStrategy runs test for every row of the table.
func eachStrategy(t *testing.T, test func(*testing.T, packlab.Strategy)) {
	for _, strategy := range packlab.Strategies() {
		t.Run(strategy.Name, func(t *testing.T) {
			t.Parallel()
			test(t, strategy)
		})
	}
}

// otherValues returns a setting's values but the default. A member's are tested with the member.
func otherValues(s packlab.Setting) []string {
	if s.Member() != "" {
		return nil
	}
	return s.Values[1:]
}

// A variant is a strategy with its settings made, which for auto takes longer than a tiny puzzle does.
type variant struct {
	packlab.Options
	// part is its share of a sample, as 1 in so many. Most variants of a strategy that
	// has many differ only in a weight.
	part int
}

// variants returns the strategy as it is, and with each other value of each setting.
func variants(t *testing.T, s packlab.Strategy) (all []variant) {
	specs := []string{s.Name}
	for _, setting := range s.Settings {
		for _, value := range otherValues(setting) {
			spec := s.Name + ":" + setting.Name + "=" + value
			if _, err := packlab.NewSolver(spec); err != nil {
				spec += "," + strings.Join(setting.Needs, ",")
			}
			specs = append(specs, spec)
		}
	}
	for _, spec := range specs {
		solver, err := packlab.NewSolver(spec)
		if err != nil {
			t.Fatal(err)
		}
		options := bounded(s, packlab.Options{Strategy: spec, Solver: solver, Threads: 1})
		all = append(all, variant{options, max(3, len(specs)/2)})
	}
	all[0].part = 1
	return all
}

// bounded keeps a strategy that may never end from doing so.
func bounded(s packlab.Strategy, options packlab.Options) packlab.Options {
	if !s.Complete {
		options.MaxWork = 1000
	}
	return options
}

func tinyPuzzle(t testing.TB, tiny brute.Puzzle) *puzzle.Puzzle {
	t.Helper()
	data, err := json.Marshal(tiny)
	p := new(puzzle.Puzzle)
	if err := errors.Join(err, json.Unmarshal(data, p)); err != nil {
		t.Fatal(err)
	}
	return p
}

func generated(t testing.TB, spec gen.Spec) []*puzzle.Puzzle {
	t.Helper()
	var puzzles []*puzzle.Puzzle
	for p, err := range gen.Generate(spec) {
		if err != nil {
			t.Fatal(err)
		}
		puzzles = append(puzzles, p)
	}
	return puzzles
}

func solved(t testing.TB, p *puzzle.Puzzle, options packlab.Options) puzzle.Result {
	t.Helper()
	result, err := packlab.Solve(context.Background(), p, options)
	if err != nil {
		t.Fatalf("%s on %s: %v", options.Strategy, asJSON(p), err)
	}
	if (result.Reason == "") != (result.Status == puzzle.Solved) {
		t.Errorf("%s on %s: %v with the reason %q", options.Strategy, asJSON(p), result.Status, result.Reason)
	}
	return result
}

func asJSON(p *puzzle.Puzzle) []byte {
	data, _ := json.Marshal(p)
	return data
}

// disguised returns p transposed, with its pieces shuffled, and moved to the
// given column so that its rows may straddle machine words.
func disguised(p *puzzle.Puzzle, seed uint64, margin int) *puzzle.Puzzle {
	q := &puzzle.Puzzle{NoRotate: p.NoRotate}
	q.Board, _ = puzzle.NewBoard(p.Board.Width(), margin+p.Board.Height(), func(row, col int) bool {
		return p.Board.Open(col-margin, row)
	})
	for _, i := range rand.New(rand.NewPCG(seed, 0)).Perm(len(p.Pieces)) {
		q.Pieces = append(q.Pieces, puzzle.Piece{H: p.Pieces[i].W, W: p.Pieces[i].H})
	}
	return q
}

func TestVerdictsEqualBruteForce(t *testing.T) {
	type known struct {
		p    *puzzle.Puzzle
		want puzzle.Status
	}
	var cases []known
	tally := map[puzzle.Status]int{}
	for seed := range uint64(700) {
		tiny := brute.Random(seed, 4+int(seed%3))
		want := puzzle.Infeasible
		if tiny.Count(1) > 0 {
			want = puzzle.Solved
		}
		p := tinyPuzzle(t, tiny)
		cases = append(cases, known{p, want}, known{disguised(p, seed, 58+int(seed%7)), want})
		tally[want]++
	}
	if min(tally[puzzle.Solved], tally[puzzle.Infeasible]) < 100 {
		t.Fatalf("the sample is lopsided: %v", tally)
	}
	eachStrategy(t, func(t *testing.T, s packlab.Strategy) {
		for _, v := range variants(t, s) {
			searched := 0
			for i, c := range cases[:len(cases)/v.part] {
				v.Seed = uint64(i)
				result := solved(t, c.p, v.Options)
				if result.Status != c.want && (s.Complete || result.Status != puzzle.Unknown) {
					t.Fatalf("%s: %v (%s), want %v, on %s",
						v.Strategy, result.Status, result.Reason, c.want, asJSON(c.p))
				}
				if result.Status != puzzle.Unknown && len(result.Stats) > 0 {
					searched++
				}
			}
			if searched == 0 {
				t.Errorf("%s decided nothing by itself", v.Strategy)
			}
		}
	})
}

//go:embed testdata/packing/example.json
var statement string

func fromJSON(t testing.TB, text string) *puzzle.Puzzle {
	t.Helper()
	p := new(puzzle.Puzzle)
	if err := json.Unmarshal([]byte(text), p); err != nil {
		t.Fatal(err)
	}
	return p
}

func TestCompleteStrategiesSolveTheEdgeCases(t *testing.T) {
	eachStrategy(t, func(t *testing.T, s packlab.Strategy) {
		for _, text := range []string{
			statement,
			`{"board": ["  "], "pieces": []}`,
			`{"height": 1, "width": 1, "pieces": [[1,1]]}`,
			`{"height": 1, "width": 200, "pieces": [[130,1],[1,64],[6,1]]}`,
			`{"height": 130, "width": 2, "pieces": [[65,2],[1,65],[65,1]]}`,
			`{"height": 2, "width": 3, "pieces": [[2,1],[1,2],[1,2]], "rotate": false}`,
		} {
			result := solved(t, fromJSON(t, text), bounded(s, packlab.Options{Strategy: s.Name}))
			if result.Status == puzzle.Infeasible || s.Complete && result.Status != puzzle.Solved {
				t.Errorf("%v (%s) on %s", result.Status, result.Reason, text)
			}
		}
	})
}

func TestOneThreadRepeatsItself(t *testing.T) {
	puzzles := slices.Concat(generated(t, gen.Spec{Family: "ragged", Size: 10, Count: 3, Seed: 1}),
		generated(t, gen.Spec{Family: "full", Size: 7, Count: 2, Seed: 1}))
	eachStrategy(t, func(t *testing.T, s packlab.Strategy) {
		for _, p := range puzzles {
			options := bounded(s, packlab.Options{Strategy: s.Name, Seed: 7, Threads: 1})
			first, second := solved(t, p, options), solved(t, p, options)
			if !reflect.DeepEqual(first.Solution, second.Solution) || !maps.Equal(first.Stats, second.Stats) ||
				len(first.Stats) == 0 {
				t.Errorf("%s: %v with %v, then %v with %v", p.Name, first.Solution, first.Stats, second.Solution,
					second.Stats)
			}
		}
	})
}

// TestBudgetsEndTheSearch uses a puzzle that no strategy can decide soon: a
// partridge puzzle of 120 squares. It would hang if a budget were ignored.
func TestBudgetsEndTheSearch(t *testing.T) {
	p := generated(t, gen.Spec{Family: "partridge", Size: 15, Count: 1})[0]
	cancelled, cancel := context.WithCancel(context.Background())
	cancel()
	eachStrategy(t, func(t *testing.T, s packlab.Strategy) {
		for _, c := range []struct {
			ctx     context.Context
			options packlab.Options
			want    error
		}{
			{cancelled, packlab.Options{}, context.Canceled},
			{t.Context(), packlab.Options{Timeout: time.Nanosecond}, context.DeadlineExceeded},
			{t.Context(), packlab.Options{Timeout: 20 * time.Millisecond}, context.DeadlineExceeded},
			{t.Context(), packlab.Options{MaxWork: 1}, puzzle.ErrWork},
			{t.Context(), packlab.Options{Memory: 1000, Timeout: 10 * time.Second}, puzzle.ErrMemory},
		} {
			c.options.Strategy = s.Name
			result, err := packlab.Solve(c.ctx, p, c.options)
			gaveUp := !s.Complete && strings.HasPrefix(result.Reason, "gave up")
			switch {
			case s.Name == "sat" && c.options.MaxWork > 0:
				if err == nil {
					t.Error("sat has no work counter, yet took a limit on it")
				}
			case err != nil || result.Status != puzzle.Unknown || !errors.Is(result.Stop, c.want) && !gaveUp:
				t.Errorf("%+v: %v (%s), error %v; want a stop for %q", c.options, result.Status, result.Reason, err,
					c.want)
			case c.options.MaxWork > 0 && result.Stats["work"] > c.options.MaxWork:
				t.Errorf("did %d units of work", result.Stats["work"])
			}
		}
	})
}
