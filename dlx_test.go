package packlab

import (
	"fmt"
	"testing"

	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/puzzle"
)

func TestDLXSettingsAgreeWithBruteForce(t *testing.T) {
	for seed := range uint64(200) {
		oracle, want := brute.Random(seed, 4), puzzle.Infeasible
		if oracle.Count(1) > 0 {
			want = puzzle.Solved
		}
		for i := range 8 {
			spec := fmt.Sprintf("dlx:branch=%s,restarts=%s,pieces=%s",
				[]string{"fewest", "first"}[i&1], []string{"luby", "none"}[i>>1&1],
				[]string{"grouped", "distinct"}[i>>2])
			got, err := Solve(t.Context(), fromOracle(t, oracle), Options{Strategy: spec, Seed: seed})
			if err != nil || got.Status != want {
				t.Fatalf("%s on %+v: got %v, %v; want %v", spec, oracle, got.Status, err, want)
			}
		}
	}
}

func TestDLXTilesWith5000Pieces(t *testing.T) {
	result, err := Solve(t.Context(), filled(t, 100, 100, 1, 2), Options{Strategy: "dlx"})
	if err != nil || len(result.Solution) != 5000 {
		t.Errorf("got %v, %v", result.Status, err)
	}
}
