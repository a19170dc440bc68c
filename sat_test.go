package packlab

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/puzzle"
)

func fromOracle(t testing.TB, oracle brute.Puzzle) *puzzle.Puzzle {
	t.Helper()
	text, err := json.Marshal(oracle)
	if err != nil {
		t.Fatal(err)
	}
	p := new(puzzle.Puzzle)
	if err := json.Unmarshal(text, p); err != nil {
		t.Fatal(err)
	}
	return p
}

// filled returns an open board with as many pieces of h x w as have its area.
func filled(t testing.TB, height, width, h, w int) *puzzle.Puzzle {
	t.Helper()
	board, err := puzzle.NewBoard(height, width, nil)
	if err != nil {
		t.Fatal(err)
	}
	p := &puzzle.Puzzle{Board: board}
	for range height * width / (h * w) {
		p.Pieces = append(p.Pieces, puzzle.Piece{H: h, W: w})
	}
	return p
}

func satVariants() (specs []string) {
	for _, encoding := range []string{"edge", "wall", "sequential", "pairwise"} {
		for _, counter := range []string{"totalizer", "sequential"} {
			for _, bound := range []string{"at-least", "exact"} {
				specs = append(specs, fmt.Sprintf("sat:encoding=%s,counter=%s,bound=%s", encoding, counter, bound))
			}
		}
	}
	return specs
}

// Equal counts show that an encoding neither loses a tiling nor invents one.
func TestSATEncodingsHaveEachTilingOnce(t *testing.T) {
	const most = 60
	for i, spec := range satVariants() {
		solver, err := NewSolver(spec)
		if err != nil {
			t.Fatal(err)
		}
		for seed := uint64(i * 50); seed < uint64(i*50+50); seed++ {
			oracle := brute.Random(seed, 5)
			p, got := fromOracle(t, oracle), 0
			lister := solver.(puzzle.Lister)
			_, err := lister.List(t.Context(), p, puzzle.Options{Seed: seed}, func(rects []puzzle.Rect) bool {
				solution, err := p.Assign(rects)
				if err = errors.Join(err, puzzle.Verify(p, solution)); err != nil {
					t.Fatalf("%s on %v: %v", spec, oracle, err)
				}
				got++
				return got < most
			})
			if want := oracle.Count(most); err != nil || got != want {
				t.Fatalf("%s on %v: %d tilings and error %v, want %d", spec, oracle, got, err, want)
			}
		}
	}
}

func TestSATReportsItsFormula(t *testing.T) {
	// Four placements; four cells, each with a clause and a pair; and a totalizer.
	result, err := Solve(t.Context(), filled(t, 2, 2, 1, 2), Options{Strategy: "sat:encoding=pairwise,bound=at-least"})
	variables, clauses := result.Stats["variables"], result.Stats["clauses"]
	if err != nil || variables != 4+6 || clauses != 8+3*3+1 || result.Encoding > result.Elapsed {
		t.Errorf("got %+v and error %v", result, err)
	}
}

func TestSATKeepsToBudgets(t *testing.T) {
	_, err := Solve(t.Context(), filled(t, 2, 2, 1, 2), Options{Strategy: "sat", MaxWork: 9})
	if err == nil || !strings.Contains(err.Error(), "cannot limit its work") {
		t.Errorf("a limit on work gave error %v", err)
	}
	for _, spec := range satVariants() {
		result, err := Solve(t.Context(), filled(t, 40, 40, 1, 2), Options{Strategy: spec, Memory: 1 << 20})
		if err != nil || !errors.Is(result.Stop, puzzle.ErrMemory) {
			t.Errorf("%s in 1 MiB: %+v and error %v", spec, result, err)
		}
		brief := Options{Strategy: spec, Timeout: 20 * time.Millisecond}
		result, err = Solve(t.Context(), filled(t, 200, 200, 1, 2), brief)
		if err != nil || result.Stop == nil {
			t.Errorf("%s in 20 ms: %v and error %v", spec, result.Status, err)
		}
	}
}
