package outline

import (
	"testing"

	"github.com/packlab/packlab/bench/gen"
	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
)

// A beam that keeps every state is exhaustive. So any slip in the geometry, as
// where two cells touch only at a point, loses a tiling here or makes a false one.
func TestAWideBeamFindsEveryTinyTiling(t *testing.T) {
	for seed := range uint64(3000) {
		oracle := brute.Random(seed, 4+int(seed%4))
		p := oracle.Model()
		if len(p.Pieces) == 0 || len(p.Pieces) > 14 || reduce.Screen(p, nil) != "" {
			continue
		}
		result, err := New().Solve(t.Context(), p, puzzle.Options{Seed: seed})
		found := err == nil && puzzle.Verify(p, result.Solution) == nil
		if found != (oracle.Count(1) > 0) || found != (result.Status == puzzle.Solved) {
			t.Fatalf("%v (%s) and error %v on %+v", result.Status, result.Reason, err, oracle)
		}
	}
}

func TestLargePiecesAmongSolidCells(t *testing.T) {
	for _, spec := range []gen.Spec{{Size: 40, Pieces: 20}, {Size: 3000, Pieces: 12}, {Size: 60, Pieces: 150}} {
		spec.Family, spec.Count, spec.Seed = "holed", 3, 1
		for p, err := range gen.Generate(spec) {
			if err != nil {
				t.Fatal(err)
			}
			result, err := New().Solve(t.Context(), p, puzzle.Options{MaxWork: 500_000})
			if err != nil || puzzle.Verify(p, result.Solution) != nil {
				t.Errorf("%s: %v (%s) and error %v", p.Name, result.Status, result.Reason, err)
			}
		}
	}
}
