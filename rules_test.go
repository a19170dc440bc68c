package packlab_test

import (
	"context"
	"fmt"
	"maps"
	"sync"
	"testing"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/gen"
	"github.com/packlab/packlab/encode"
	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/puzzle"
)

// This file holds every strategy to a brute force on puzzles with waste, with
// pieces that may not turn, and with pieces placed in advance.

type ruled struct {
	*puzzle.Puzzle
	packings map[string]bool
}

func (r ruled) want() puzzle.Status {
	if len(r.packings) == 0 {
		return puzzle.Infeasible
	}
	return puzzle.Solved
}

func (r ruled) String() string {
	return fmt.Sprintf("%q %v, waste %v, no turning %v %v, placed %v", r.Board.Rows(), r.Pieces, r.Waste, r.NoRotate,
		r.Upright, r.Placed)
}

var ruledPuzzles = sync.OnceValue(func() (cases []ruled) {
	for seed := range uint64(900) {
		p := brute.WithRules(seed, 3+int(seed%3))
		if packings, ok := brute.Packings(p, 10_000); ok && len(packings) < 200 {
			cases = append(cases, ruled{p, packings})
		}
	}
	return cases
})

func TestTheRuledSampleHasEveryKind(t *testing.T) {
	kinds := map[string]int{}
	for _, c := range ruledPuzzles() {
		waste := c.Waste && c.Spare() > 0
		rules := map[string]bool{"waste": waste, "upright": len(c.Upright) > 0, "placed": len(c.Placed) > 0}
		for kind, is := range rules {
			if is {
				kinds[fmt.Sprint(kind, " ", c.want())]++
			}
		}
	}
	for kind, n := range kinds {
		if n < 15 || len(kinds) != 6 {
			t.Errorf("%d of the kind %q, among %v", n, kind, kinds)
		}
	}
}

func TestVerdictsWithRulesEqualBruteForce(t *testing.T) {
	eachStrategy(t, func(t *testing.T, s packlab.Strategy) {
		for first, v := range variants(t, s) {
			for i := first; i < len(ruledPuzzles()); i += v.part {
				c := ruledPuzzles()[i]
				v.Seed = uint64(i)
				result := solved(t, c.Puzzle, v.Options)
				if result.Status != c.want() && (s.Complete || result.Status != puzzle.Unknown) {
					t.Fatalf("%s: %v (%s), want %v, on %v", v.Strategy, result.Status, result.Reason, c.want(), c)
				}
			}
		}
	})
}

func TestListsAndCountsWithRulesEqualBruteForce(t *testing.T) {
	eachStrategy(t, func(t *testing.T, s packlab.Strategy) {
		all := variants(t, s)
		for i := 0; s.Lists && i < len(ruledPuzzles()); i++ {
			c, options := ruledPuzzles()[i], packlab.Options{Strategy: s.Name, Threads: 1}
			if s.Name == "sat" {
				options = all[i%len(all)].Options
			}
			listed, n := map[string]bool{}, 0
			for solution, err := range packlab.All(t.Context(), c.Puzzle, options) {
				if err != nil {
					t.Fatalf("%v: %v", c, err)
				}
				listed[brute.Key(c.Rects(solution))] = true
				n++
			}
			count, err := packlab.Count(t.Context(), c.Puzzle, packlab.CountOptions{Options: options})
			if err != nil || !maps.Equal(listed, c.packings) || n != len(listed) || count.Count.Int64() != int64(n) {
				t.Fatalf("%s on %v: %d listed, %v counted and error %v, want %d", options.Strategy, c, n, count.Count,
					err, len(c.packings))
			}
		}
	})
}

func TestAnExactCoverHasEachPackingOnce(t *testing.T) {
	for _, c := range ruledPuzzles() {
		encoded, err := encode.ToCover(t.Context(), c.Puzzle, encode.CoverOptions{})
		if err != nil {
			t.Fatal(err)
		}
		listed, n := map[string]bool{}, 0
		for solution := range packlab.AllCovers(t.Context(), encoded.Problem, packlab.Options{}) {
			listed[brute.Key(encoded.Tiling(solution))] = true
			n++
		}
		if !maps.Equal(listed, c.packings) || n != len(listed) {
			t.Fatalf("%v: %d solutions, want %d", c, n, len(c.packings))
		}
	}
}

func TestClassesWithRules(t *testing.T) {
	for _, c := range []struct {
		p    *puzzle.Puzzle
		want string
	}{
		// A corner, an edge or the centre.
		{&puzzle.Puzzle{Board: openBoard(3, 3), Pieces: []puzzle.Piece{{H: 1, W: 1}}, Waste: true}, "3"},
		// Along an edge or towards the centre; lying flat, there is no quarter turn to make more of them equal.
		{&puzzle.Puzzle{Board: openBoard(3, 3), Pieces: []puzzle.Piece{{H: 1, W: 2}}, Waste: true}, "2"},
		{&puzzle.Puzzle{Board: openBoard(3, 3), Pieces: []puzzle.Piece{{H: 1, W: 2}}, Waste: true,
			Upright: map[int]bool{0: true}}, "2"},
		// Three flat, or one flat above or below two that stand.
		{&puzzle.Puzzle{Board: openBoard(3, 2), Pieces: []puzzle.Piece{{H: 1, W: 2}, {H: 1, W: 2}, {H: 1, W: 2}},
			Upright: map[int]bool{1: true}}, "2"},
	} {
		result, err := packlab.Count(t.Context(), c.p, packlab.CountOptions{UpToSymmetry: true})
		if err != nil || result.Count.String() != c.want {
			t.Errorf("%v: %v classes and error %v, want %s", ruled{Puzzle: c.p}, result.Count, err, c.want)
		}
	}
}

func openBoard(height, width int) puzzle.Board {
	board, _ := puzzle.NewBoard(height, width, nil)
	return board
}

// A released solver knows none of the rules.
type released struct{ t *testing.T }

func (r released) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	if p.Waste || len(p.Upright)+len(p.Placed) > 0 || p.Spare() != 0 {
		r.t.Errorf("it was handed %v", ruled{Puzzle: p})
	}
	return packlab.Solve(ctx, p, packlab.Options{Strategy: "bitboard"})
}

func TestASolverIsHandedOnlyWhatItKnows(t *testing.T) {
	for _, c := range ruledPuzzles() {
		if result := solved(t, c.Puzzle, packlab.Options{Solver: released{t}}); result.Status != c.want() {
			t.Fatalf("%v (%s), want %v, on %v", result.Status, result.Reason, c.want(), c)
		}
	}
}

func TestLooseBoardsAreListedAtOnce(t *testing.T) {
	for _, spec := range []gen.Spec{
		{Family: "crowded", Size: 4096, Pieces: 3, Fill: 0.2}, {Family: "crowded", Size: 1000, Pieces: 5000, Fill: 0.9},
		{Family: "gappy", Size: 200, Fill: 0.7},
	} {
		options := packlab.CountOptions{Limit: 3,
			Options: packlab.Options{Threads: 1, MaxWork: 200_000, Memory: 64 << 20}}
		if result, err := packlab.Count(t.Context(), generated(t, spec)[0], options); err != nil || !result.Limited {
			t.Errorf("%+v: %v, stopped by %v, with error %v", spec, result.Count, result.Stop, err)
		}
	}
}
