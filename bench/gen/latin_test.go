package gen

import (
	"fmt"
	"testing"

	"github.com/packlab/packlab/exact/bitcover"
	"github.com/packlab/packlab/exact/dlx"
)

// With every cell empty, the solutions are all the squares, whose numbers are well known.
func TestEmptySquaresHaveEverySolution(t *testing.T) {
	for spec, want := range map[Spec]int64{
		{Family: "latin", Size: 1}: 1, {Family: "latin", Size: 3}: 12, {Family: "latin", Size: 4}: 576,
		{Family: "sudoku", Size: 4}: 288,
	} {
		spec.Fill = 1
		c, err := GenerateCover(spec)
		if err != nil {
			t.Fatal(err)
		}
		count, err := bitcover.Count(t.Context(), c.Problem, bitcover.Options{})
		if err != nil || count.Int64() != want {
			t.Errorf("%s has %v solutions, %v; want %d", c.Name, count, err, want)
		}
	}
}

func TestCompletionsDifferAndHaveASolution(t *testing.T) {
	seen := map[string]bool{}
	for _, spec := range []Spec{{Family: "latin", Size: 13}, {Family: "sudoku"}, {Family: "sudoku", Size: 16}} {
		for spec.Count = 3; spec.Seed < 2; spec.Seed++ {
			for c, err := range GenerateCovers(spec) {
				if err != nil {
					t.Fatal(err)
				}
				result, err := dlx.New(c.Problem, dlx.Options{}).Find(t.Context())
				if err != nil || !result.Found {
					t.Errorf("%s: got %+v, %v", c.Name, result, err)
				}
				seen[c.Name], seen[fmt.Sprint(result.Solution)] = true, true
			}
		}
	}
	if len(seen) != 2*18 {
		t.Errorf("18 problems have only %d names and solutions", len(seen))
	}
}
