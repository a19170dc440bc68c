package bin

import (
	"math/rand/v2"
	"testing"

	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

func TestFunctionsAreDualFeasible(t *testing.T) {
	for c := 1; c <= 40; c++ {
		sides := make([]int, c)
		for i := range sides {
			sides[i] = i + 1
		}
		for n, f := range DualFeasible(sides, c) {
			most := make([]int, c+1) // that sides which add up to at most so much are worth
			for total := 1; total <= c; total++ {
				for side := 1; side <= total; side++ {
					most[total] = max(most[total], most[total-side]+f(side))
				}
			}
			if most[c] > f(c) {
				t.Errorf("function %d for a row of %d: %d, past %d", n, c, most[c], f(c))
			}
		}
	}
}

func TestNoPackingIsBelowTheBound(t *testing.T) {
	refuted := 0
	for seed := range uint64(4000) {
		p := brute.Crowded(seed, 4+int(seed%5))
		b, _ := From(p, 0)
		items, _ := b.Items()
		if Height(items, b.W, 0, work.NewMeter(t.Context(), 0)) <= b.H {
			continue
		}
		refuted++
		if brute.Fits(p) {
			t.Fatalf("seed %d: the bound is past the height of a packing", seed)
		}
	}
	if refuted < 200 {
		t.Errorf("only %d are refuted", refuted)
	}
}

// The functions' weights are among those that the program chooses from.
func TestTheProgramBeatsTheFunctions(t *testing.T) {
	better := 0
	for seed := range uint64(200) {
		rng, width := rand.New(rand.NewPCG(seed, 0)), 100
		var items []Item
		for range 12 {
			items = append(items, Item{1 + rng.IntN(2), []puzzle.Piece{{H: 1 + rng.IntN(100), W: 15 + rng.IntN(60)}}})
		}
		meter := work.NewMeter(t.Context(), 0)
		alone, _ := rowBound(items, width, 0, meter)
		functions, _ := functionBound(items, width, meter)
		if alone < functions {
			t.Errorf("seed %d: the program gives %d, and the functions %d", seed, alone, functions)
		}
		if alone > functions {
			better++
		}
	}
	if better < 50 {
		t.Errorf("it is better only %d times", better)
	}
}
