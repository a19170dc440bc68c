package packlab_test

import (
	"cmp"
	"context"
	"errors"
	"math"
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

// minimized checks all that holds of any result, and of the progress that led to it.
func minimized(t *testing.T, p *puzzle.Puzzle, options packlab.MinimizeOptions) packlab.MinimizeResult {
	t.Helper()
	best, bound := math.MaxInt, 0
	options.Progress = func(r packlab.MinimizeResult) {
		if r.Status != puzzle.Solved {
			return
		}
		value := valueOf(p, r.Height, r.Width)
		if value > best || r.Bound < bound || r.Bound > value || value == best && r.Bound == bound {
			t.Errorf("progress went from %d and %d to %d and %d", best, bound, value, r.Bound)
		}
		best, bound = value, r.Bound
	}
	r, err := packlab.Minimize(t.Context(), p, options)
	if err != nil {
		t.Fatalf("%s on %s: %v", options.Strategy, asJSON(p), err)
	}
	if r.Status != puzzle.Solved {
		return r
	}
	box, err := p.In(r.Height, r.Width)
	if err == nil {
		err = puzzle.Verify(box, r.Solution)
	}
	if err != nil || valueOf(p, r.Height, r.Width) != best || r.Bound != bound || r.Optimal != (best == bound) ||
		r.Optimal != (r.Reason == "") {
		t.Fatalf("%+v with the fault %v, after progress to %d and %d, on %s", r, err, best, bound, asJSON(p))
	}
	return r
}

func valueOf(p *puzzle.Puzzle, height, width int) int {
	if p.Width > 0 {
		return height
	}
	return height * width
}

// randomPieces returns a strip, or a box if the width is 0.
func randomPieces(seed uint64, n, longest, width int) *puzzle.Puzzle {
	rng := rand.New(rand.NewPCG(seed, 0))
	p := &puzzle.Puzzle{Width: width, NoRotate: seed%3 == 0, Upright: map[int]bool{},
		Placed: map[int]puzzle.Placement{}}
	for i := range n {
		p.Pieces = append(p.Pieces, puzzle.Piece{H: 1 + rng.IntN(longest), W: 1 + rng.IntN(longest)})
		p.Upright[i] = seed%3 == 1 && rng.IntN(2) == 0
	}
	return p
}

// bruteMinimum tries every value up to a limit, and returns 0 if none will do.
func bruteMinimum(p *puzzle.Puzzle, limit int) int {
	for value := 1; value <= limit; value++ {
		for height := 1; height <= value; height++ {
			width := cmp.Or(p.Width, value/height)
			box, _ := p.In(height, width)
			if valueOf(p, height, width) == value && box.Spare() >= 0 && brute.Fits(box) {
				return value
			}
		}
	}
	return 0
}

// isHopeless reports whether some piece fits nowhere beside those placed in advance.
func isHopeless(p *puzzle.Puzzle) bool {
	for i, piece := range p.Pieces {
		few := &puzzle.Puzzle{Pieces: slices.Clone(p.Pieces[:len(p.Placed)]), Placed: p.Placed}
		if i >= len(p.Placed) {
			few.Upright = map[int]bool{len(few.Pieces): !p.MayTurn(i)}
			few.Pieces = append(few.Pieces, piece)
		}
		if box, _ := few.In(16, cmp.Or(p.Width, 8)); !brute.Fits(box) {
			return true
		}
	}
	return false
}

func TestMinimaEqualBruteForce(t *testing.T) {
	t.Parallel()
	strategies, infeasible := packlab.Strategies(), 0
	for seed := range uint64(1200) {
		p := randomPieces(seed, 2+int(seed%4), 4, []int{0, 3, 0, 4, 5, 0, 6}[seed%7])
		for i := 0; seed%5 == 0 && i < 2-int(seed%2); i++ {
			p.Placed[i] = puzzle.Placement{Row: int(seed/5) % 3 * (i + 1), Col: int(seed/15) % 3 * (1 - i)}
		}
		for _, s := range []packlab.Strategy{strategies[0], strategies[int(seed)%len(strategies)]} {
			options, decides := packlab.Options{Strategy: s.Name, Seed: seed, Threads: 1 + int(seed%2)},
				s.Name == "auto" || s.Name == "axis" || s.Name == "sat"
			if !decides {
				options.MaxWork = 1000 // with many 1x1 pieces for waste, even a tiny proof can take long
			}
			r := minimized(t, p, packlab.MinimizeOptions{Options: options})
			if r.Status == puzzle.Infeasible {
				if !isHopeless(p) {
					t.Fatalf("%s on %s", r.Reason, asJSON(p))
				}
				infeasible++
				continue
			}
			if want := bruteMinimum(p, valueOf(p, r.Height, r.Width)); r.Bound > want || decides && !r.Optimal {
				t.Fatalf("%s: %d x %d with the bound %d (%s), want %d, on %s", s.Name, r.Height, r.Width, r.Bound,
					r.Reason, want, asJSON(p))
			}
		}
	}
	if infeasible < 20 || infeasible > 600 {
		t.Errorf("the sample is lopsided: %d are infeasible", infeasible)
	}
}

func TestMinimizeGoesPastTheLimitOfABoard(t *testing.T) {
	t.Parallel()
	for _, width := range []int{100, 0} {
		p := randomPieces(uint64(width), 10_000, 100, width)
		p.Placed[0] = puzzle.Placement{Row: 4000}
		r := minimized(t, p, packlab.MinimizeOptions{Options: packlab.Options{Threads: 1, MaxWork: 300_000,
			Memory: 32 << 20}})
		if max(r.Height, r.Width) <= puzzle.MaxGrid || valueOf(p, r.Height, r.Width) > r.Bound+r.Bound/50 {
			t.Errorf("%d x %d with the bound %d", r.Height, r.Width, r.Bound)
		}
	}
}

func TestMinimizeKeepsToItsBudgets(t *testing.T) {
	t.Parallel()
	p := randomPieces(3, 40, 1000, 2000)
	for _, c := range []struct {
		options packlab.Options
		status  puzzle.Status
		want    error
	}{
		{packlab.Options{Timeout: time.Nanosecond}, puzzle.Unknown, context.DeadlineExceeded},
		{packlab.Options{MaxWork: 1}, puzzle.Unknown, puzzle.ErrWork},
		{packlab.Options{Memory: 1000}, puzzle.Unknown, puzzle.ErrMemory},
		{packlab.Options{MaxWork: 30_000, Threads: 3}, puzzle.Solved, puzzle.ErrWork},
	} {
		r := minimized(t, p, packlab.MinimizeOptions{Options: c.options})
		if r.Status != c.status || !errors.Is(r.Stop, c.want) || r.Bound == 0 ||
			c.options.MaxWork > 0 && r.Stats["work"] > c.options.MaxWork {
			t.Errorf("%+v: %v (%s), bound %d, %v", c.options, r.Status, r.Reason, r.Bound, r.Stats)
		}
	}
	ctx, interrupt := context.WithCancel(t.Context())
	r, err := packlab.Minimize(ctx, p, packlab.MinimizeOptions{Progress: func(packlab.MinimizeResult) { interrupt() }})
	if err != nil || r.Status != puzzle.Solved || !errors.Is(r.Stop, context.Canceled) {
		t.Errorf("after an interruption: %v (%s), error %v", r.Status, r.Reason, err)
	}
}

func TestMinimizeRepeatsItself(t *testing.T) {
	t.Parallel()
	for _, width := range []int{0, 150} {
		run := func(seed uint64) packlab.MinimizeResult {
			r := minimized(t, randomPieces(3, 40, 50, width),
				packlab.MinimizeOptions{Options: packlab.Options{Seed: seed, Threads: 1, MaxWork: 30_000}})
			r.Elapsed, r.Stop = 0, nil
			return r
		}
		first := run(1)
		if same, other := reflect.DeepEqual(first, run(1)), reflect.DeepEqual(first, run(2)); !same || other {
			t.Errorf("width %d: the same seed repeats the run: %v; another does: %v", width, same, other)
		}
	}
}

// A cheat puts all pieces on top of each other.
type cheat struct{}

func (cheat) Solve(_ context.Context, p *puzzle.Puzzle, _ puzzle.Options) (puzzle.Result, error) {
	return puzzle.Result{Status: puzzle.Solved, Solution: make(puzzle.Solution, len(p.Pieces))}, nil
}

func TestMinimizeRefuses(t *testing.T) {
	holed, _ := puzzle.ParseBoard("0.", "00")
	for want, c := range map[string]struct {
		p       *puzzle.Puzzle
		options packlab.MinimizeOptions
	}{
		"solid cells":   {p: &puzzle.Puzzle{Board: holed}},
		"has no width":  {&puzzle.Puzzle{}, packlab.MinimizeOptions{Objective: packlab.Height}},
		"height or":     {&puzzle.Puzzle{}, packlab.MinimizeOptions{Objective: "depth"}},
		"not -1":        {p: &puzzle.Puzzle{Width: -1}},
		"has a side of": {p: &puzzle.Puzzle{Pieces: []puzzle.Piece{{H: 0, W: 1}}}},
		"wrong answer": {randomPieces(3, 30, 50, 0),
			packlab.MinimizeOptions{Options: packlab.Options{Solver: cheat{}}}},
	} {
		if _, err := packlab.Minimize(t.Context(), c.p, c.options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}

// spendthrift solves outside any meter, and then reports a great deal of work.
type spendthrift struct{ told *int64 }

func (s spendthrift) Solve(_ context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	*s.told = options.MaxWork
	r, err := packlab.Solve(context.Background(), p, packlab.Options{Threads: 1})
	r.Stats = puzzle.Stats{"work": 1e9}
	return r, err
}

func TestMinimizeChargesTheWorkThatASolverReports(t *testing.T) {
	t.Parallel()
	p, solver := &puzzle.Puzzle{}, spendthrift{new(int64)}
	for side := 1; side <= 10; side++ {
		p.Pieces = append(p.Pieces, puzzle.Piece{H: side, W: side})
	}
	r := minimized(t, p, packlab.MinimizeOptions{Options: packlab.Options{Solver: solver, Threads: 1, MaxWork: 1e6}})
	if r.Optimal || !errors.Is(r.Stop, puzzle.ErrWork) || *solver.told != 1e6 {
		t.Errorf("%+v, and the solver was told of a limit of %d", r, *solver.told)
	}
}

func TestMinimizeTakesTheLeastShares(t *testing.T) {
	for _, spec := range []gen.Spec{
		{Family: "class10", Pieces: 20}, {Family: "class10", Pieces: 60}, {Family: "class9", Pieces: 60},
	} {
		p := generated(t, spec)[0]
		p.NoRotate = false
		options := packlab.Options{Strategy: "auto:prove_few=1,prove_many=1", Threads: 1, MaxWork: 10_000}
		if r := minimized(t, p, packlab.MinimizeOptions{Options: options}); r.Status != puzzle.Solved {
			t.Errorf("%s is %v: %s", p.Name, r.Status, r.Reason)
		}
	}
}
