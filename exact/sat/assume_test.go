package sat

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/packlab/packlab/encode/cnf"
)

// One solver answers a series of questions as fresh solvers do, on formulas near the
// threshold, of which some have no model at all.
func TestAssumptionsLastForOneCall(t *testing.T) {
	const variables, clauses = 50, 205
	verdicts := map[bool]int{}
	for seed := range uint64(60) {
		f, rng := new(cnf.Formula), rand.New(rand.NewPCG(seed, 0))
		for range variables {
			f.NewVar()
		}
		lit := func() cnf.Lit { return cnf.Lit((1 + rng.IntN(variables)) * (1 - 2*rng.IntN(2))) }
		for range clauses {
			f.Add(lit(), lit(), lit())
		}
		kept := load(t, f, Options{})
		for range 12 {
			assume := []cnf.Lit{lit(), lit(), lit()}[:rng.IntN(4)]
			fresh := load(t, f, Options{})
			for _, unit := range assume {
				if err := fresh.Add(unit); err != nil {
					t.Fatal(err)
				}
			}
			_, want, _ := fresh.Solve(t.Context())
			model, got, err := kept.Solve(t.Context(), assume...)
			broken := func(l cnf.Lit) bool { return slices.Contains(model, l.Var()) != (l > 0) }
			if got != want || err != nil || got && slices.ContainsFunc(assume, broken) {
				t.Fatalf("seed %d, assuming %v: found %v, want %v; model %v, error %v",
					seed, assume, got, want, model, err)
			}
			verdicts[got]++
		}
	}
	if min(verdicts[true], verdicts[false]) < 100 {
		t.Errorf("the verdicts are one-sided: %v", verdicts)
	}
}
