// Package certify finds a certificate for a puzzle that has no tiling, whichever
// strategy has said so. It tries the one-step proofs first, cheapest first, and then
// branch and bound, which is complete. Each certificate has passed its checker.
package certify

import (
	"context"
	"errors"
	"iter"

	"github.com/packlab/packlab/exact/bitboard"
	"github.com/packlab/packlab/exact/branch"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/modular"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/internal/steps"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/certificate"
	"github.com/packlab/packlab/puzzle/work"
)

// ErrTiled is the error for a puzzle that turns out to have a tiling.
var ErrTiled = errors.New("the search for a certificate found a tiling")

// Prove returns a certificate that p has no tiling, and the work that it took. The
// verdict's witness, if it has one, may spare a search. Any error but ErrTiled says
// why there is no certificate.
func Prove(ctx context.Context, p *puzzle.Puzzle, verdict puzzle.Result, options puzzle.Options) ([]byte, int64, error) {
	searching, pool := work.NewPool(ctx, options.MaxWork)
	var err error
	for proof, stop := range proofs(searching, p, verdict, options) {
		if stop != nil {
			return nil, pool.Work(), stop
		}
		text := proof.Certificate()
		err = certificate.Check(ctx, p, text)
		if err == nil {
			return text, pool.Work(), nil
		}
	}
	return nil, pool.Work(), err
}

// proofs yields what may be proofs, or at last the reason why the search has stopped.
func proofs(ctx context.Context, p *puzzle.Puzzle, verdict puzzle.Result, options puzzle.Options) iter.Seq2[steps.Proof, error] {
	return func(yield func(steps.Proof, error) bool) {
		rest, _, _ := reduce.Rest(p)
		if plain := plainly(p, rest); plain != nil {
			yield(plain, nil)
			return
		}
		if p.Board.Vast() {
			yield(nil, reduce.ErrVast)
			return
		}
		open, shapes, meter := grid.From(rest.Board), padded(rest), work.NewMeter(ctx, 0)
		const cellBytes = 64 // for weights, their text and the checker
		if !meter.Afford(cellBytes*int64(open.H*open.W), options.Memory) {
			yield(nil, meter.Err())
			return
		}
		if shown := fromWitness(verdict, open); shown != nil && !yield(shown, nil) {
			return
		}
		if found := modular.Refute(open, shapes, meter, options.Memory); found != nil && !yield(steps.Sums(found.Colourings, open.W, found.Modulus), nil) {
			return
		}
		half := work.Budget(options.Memory)/2 + 1
		search := branch.Certifying(int(min(certificate.MaxBytes, half/4+1))).Search(open, shapes, meter, half)
		switch search.Run(options.Seed) {
		case bitboard.Found:
			yield(nil, ErrTiled)
		case bitboard.Exhausted:
			yield(search.Proof, meter.Err())
		default:
			yield(nil, meter.Err())
		}
	}
}

// plainly returns a proof of what the front door refutes by itself, or nil. rest is p
// without its pieces placed in advance, or nil if those clash.
func plainly(p, rest *puzzle.Puzzle) steps.Proof {
	switch spare := p.Spare(); {
	case spare < 0 || spare > 0 && !p.Waste:
		return steps.Area()
	case rest == nil:
		return steps.Clash()
	}
	if i := reduce.FitsNowhere(rest); i >= 0 {
		return steps.Nowhere(rest.Pieces[i].H, rest.Pieces[i].W)
	}
	return nil
}

// padded returns the shapes of p, with a piece of 1 x 1 for each spare cell.
func padded(p *puzzle.Puzzle) []puzzle.Shape {
	shapes := p.Shapes()
	if p.Spare() == 0 {
		return shapes
	}
	if len(shapes) == 0 || shapes[len(shapes)-1].Area() > 1 {
		shapes = append(shapes, puzzle.Shape{H: 1, W: 1})
	}
	shapes[len(shapes)-1].Count += p.Spare()
	return shapes
}

// fromWitness returns the step that a witness stands for, or nil. A hole is a proof
// in one step only if its area is no sum, so it may well be rejected.
func fromWitness(verdict puzzle.Result, open grid.Grid) steps.Proof {
	if len(verdict.Witness) == 0 {
		return nil
	}
	weights := make([]int64, open.H*open.W)
	for _, m := range verdict.Witness {
		if verdict.Claim.Relation == puzzle.AtLeast {
			m.Weight = -m.Weight
		}
		for row := max(m.Row, 0); row < min(m.Row+m.H, open.H); row++ {
			for col := max(m.Col, 0); col < min(m.Col+m.W, open.W); col++ {
				weights[row*open.W+col] = m.Weight
			}
		}
	}
	switch verdict.Claim.Relation {
	case puzzle.Incongruent:
		return steps.Sums([][]int64{weights}, open.W, int(verdict.Claim.Modulus))
	case puzzle.Unfillable:
		return steps.Sums([][]int64{weights}, open.W, open.Count()+1)
	}
	return steps.Colouring(weights, open.W, nil)
}
