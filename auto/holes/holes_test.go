package holes_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/packlab/packlab/auto/holes"
	"github.com/packlab/packlab/exact/count"
	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/puzzle"
)

// sideBySide sets small puzzles in a row, with their pieces pooled. Some come twice.
func sideBySide(seed uint64) brute.Puzzle {
	rng := rand.New(rand.NewPCG(seed, 0))
	all := brute.Puzzle{Board: make([]string, 4), Rotate: rng.IntN(2) == 0}
	for range 2 + rng.IntN(2) {
		part := brute.Random(seed+rng.Uint64N(3), 4)
		if rng.IntN(2) == 0 {
			part = brute.NearMiss(seed+rng.Uint64N(2), 4)
		}
		for row := range all.Board {
			line := strings.Repeat(" ", len(part.Board[0]))
			if row < len(part.Board) {
				line = part.Board[row]
			}
			all.Board[row] += line + " "
		}
		all.Pieces = append(all.Pieces, part.Pieces...)
	}
	return all
}

// The patterns come from the walk of package count, so its refuter is tested here too.
func TestVerdictsEqualBruteForce(t *testing.T) {
	tally := map[puzzle.Status]int{}
	for seed := range uint64(1500) {
		tiny := sideBySide(seed)
		p, want := tiny.Model(), puzzle.Infeasible
		if tiny.Count(1) > 0 {
			want = puzzle.Solved
		}
		result, err := holes.Solver{}.Solve(t.Context(), p, puzzle.Options{})
		if result.Status == puzzle.Solved {
			err = puzzle.Verify(p, result.Solution)
		}
		if err != nil || result.Status != want && !strings.Contains(result.Reason, "only one hole") {
			t.Fatalf("%+v: %v (%s), error %v", tiny, result.Status, result.Reason, err)
		}
		tally[result.Status]++
		walked, _ := count.Refuter{}.Solve(t.Context(), p, puzzle.Options{})
		if (walked.Status == puzzle.Infeasible) != (want == puzzle.Infeasible) {
			t.Fatalf("%+v: the walk says %v (%s)", tiny, walked.Status, walked.Reason)
		}
	}
	if min(tally[puzzle.Solved], tally[puzzle.Infeasible]) < 300 {
		t.Errorf("the sample is lopsided: %v", tally)
	}
}
