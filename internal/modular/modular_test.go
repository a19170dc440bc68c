package modular

import (
	"testing"

	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/steps"
	"github.com/packlab/packlab/puzzle/certificate"
	"github.com/packlab/packlab/puzzle/work"
)

func TestEveryProofIsTrueAndPassesTheChecker(t *testing.T) {
	single, several, powers := 0, 0, 0
	for seed := range uint64(1500) {
		tiny := brute.NearMiss(seed, 5+int(seed%3))
		p := tiny.Model()
		found := Refute(grid.From(p.Board), p.Shapes(), work.NewMeter(t.Context(), 0), 0)
		if found == nil {
			continue
		}
		proof := steps.Sums(found.Colourings, p.Board.Width(), found.Modulus)
		err := certificate.Check(t.Context(), p, proof.Certificate())
		if err != nil || tiny.Count(1) > 0 {
			t.Fatalf("%+v is refuted modulo %d; the checker says %v", tiny, found.Modulus, err)
		}
		if len(found.Colourings) == 1 {
			single++
		} else {
			several++
		}
		if found.Modulus%4 == 0 || found.Modulus%9 == 0 {
			powers++
		}
	}
	if min(single, several, powers) < 10 {
		t.Errorf("%d proofs have one colouring, %d several, and %d a power of a prime", single, several, powers)
	}
}
