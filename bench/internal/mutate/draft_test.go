package mutate

import (
	"math/rand/v2"
	"testing"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/gen"
	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle"
)

// eachDraft tests a board of each seeded family, with its tiling if it has one.
func eachDraft(t *testing.T, size int, test func(t *testing.T, spec gen.Spec, d draft)) {
	for _, family := range gen.Families() {
		spec := gen.Spec{Family: family.Name, Size: size}
		for p, err := range gen.Generate(spec) {
			if err != nil {
				t.Fatal(err)
			}
			if !spec.Admits(p) {
				continue
			}
			result, err := packlab.Solve(t.Context(), p, packlab.Options{Threads: 1})
			if err != nil {
				t.Fatal(err)
			}
			t.Run(family.Name, func(t *testing.T) { test(t, spec, newDraft(p, result.Solution)) })
		}
	}
}

func size(p record.Problem) int { return p.Height + p.Width + p.Cells + p.Pieces }

func TestEveryCutIsSmallerAndKeepsWhatItClaims(t *testing.T) {
	eachDraft(t, 8, func(t *testing.T, _ gen.Spec, d draft) {
		if d.tiled {
			d.parts[0].placed, d.parts[1].upright = true, !d.parts[1].turned
		}
		before, made := d.problem(""), 0
		if !d.tiled && before.Hash != record.Hash(d.origin) {
			t.Error("a draft is not its puzzle")
		}
		for _, kind := range d.cuts() {
			for _, cut := range kind() {
				smaller, ok := cut().(draft)
				if !ok {
					continue
				}
				made++
				p := smaller.problem("")
				kept := p.Puzzle.Spare() == 0 && smaller.tiled == (p.Expect == puzzle.Solved)
				if err := p.Puzzle.Validate(); err != nil || size(p) >= size(before) || !kept {
					t.Fatalf("%v from %+v to %+v", err, before.Puzzle, p.Puzzle)
				}
			}
		}
		if made == 0 || d.problem("").Hash != before.Hash {
			t.Errorf("%d cuts were made, or one changed the original", made)
		}
	})
}

func TestEveryFamilyHasMutantsAndAllHaveATiling(t *testing.T) {
	eachDraft(t, 16, func(t *testing.T, spec gen.Spec, d draft) {
		if !d.tiled {
			t.Skip("the board has no tiling")
		}
		random, admitted := rand.New(rand.NewPCG(1, 1)), 0
		for range 500 {
			mutant, ok := d.mutant(random)
			if !ok {
				continue
			}
			p := mutant.problem("")
			if p.Expect != puzzle.Solved {
				t.Fatalf("%+v is not tiled", p.Puzzle)
			}
			if spec.Admits(p.Puzzle) && p.Identity != d.problem("").Identity {
				d, admitted = mutant, admitted+1
			}
		}
		if admitted < 5 {
			t.Errorf("only %d of 500 moves keep to the family", admitted)
		}
	})
}
