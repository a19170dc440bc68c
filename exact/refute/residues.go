package refute

// A colouring modulo m shows what no inequality can: that the pieces' weight is wrong
// in its last digit (de Bruijn, "Filling boxes with bricks", 1969, argues so with roots
// of unity). Package modular proposes one, and package certificate makes it a proof.

import (
	"context"
	"fmt"

	"github.com/packlab/packlab/internal/modular"
	"github.com/packlab/packlab/internal/steps"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/certificate"
)

func (pr *prover) byResidues() *puzzle.Result {
	found := modular.Refute(pr.open, pr.shapes, pr.meter, pr.memory)
	if found == nil || !pr.meter.Spend(80*len(pr.shapes)*pr.open.H*pr.open.W) {
		return nil
	}
	// The board is small, so this takes too short a time to interrupt.
	proof := steps.Sums(found.Colourings, pr.open.W, found.Modulus)
	if certificate.Check(context.Background(), pr.puzzle, proof.Certificate()) != nil {
		return nil
	}
	if n := len(found.Colourings); n > 1 {
		const reason = "%d colourings modulo %d rule it out: " +
			"wherever the pieces lie, they differ from the holes in one of them"
		return &puzzle.Result{Reason: fmt.Sprintf(reason, n, found.Modulus)}
	}
	weights, claim := found.Colourings[0], puzzle.Claim{Relation: puzzle.Incongruent, Modulus: int64(found.Modulus)}
	for _, weight := range weights {
		claim.Holes += weight
	}
	const reason = "a colouring modulo %d rules it out: " +
		"the weight of the holes leaves a remainder of %d, and wherever the pieces lie, theirs does not"
	return &puzzle.Result{
		Reason:  fmt.Sprintf(reason, claim.Modulus, claim.Holes%claim.Modulus),
		Witness: pr.marks(func(cell int) int64 { return weights[cell] }), Claim: claim,
	}
}
