package certify

// This file finds certificates of version 1. It tries the one-step proofs first, cheapest
// first, and then branch and bound, which is complete.

import (
	"context"
	"slices"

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

// hasCells reports whether p is a board that is small enough for the rules by the cell.
func hasCells(p *puzzle.Puzzle) bool {
	isLong := func(piece puzzle.Piece) bool { return max(piece.H, piece.W) > puzzle.MaxGrid }
	return p.Board.Height() > 0 && !p.Board.Vast() && !slices.ContainsFunc(p.Pieces, isLong)
}

// byCells refutes p, which has cells, and is not refuted plainly.
func byCells(ctx context.Context, p *puzzle.Puzzle, verdict puzzle.Result, options puzzle.Options) ([]byte, error) {
	const cellBytes = 64 // for weights, their text and the checker
	meter := work.NewMeter(ctx, 0)
	if !meter.Afford(cellBytes*int64(p.Board.Height()*p.Board.Width()), options.Memory) {
		return nil, meter.Err()
	}
	rest, _, _ := reduce.Rest(p)
	open, shapes := grid.From(rest.Board), padded(rest)
	holds := func(proof steps.Proof) bool { return certificate.Check(ctx, p, proof.Certificate()) == nil }
	if shown := fromWitness(verdict, open); shown != nil && holds(shown) {
		return shown.Certificate(), nil
	}
	if found := modular.Refute(open, shapes, meter, options.Memory); found != nil {
		if sums := steps.Sums(found.Colourings, open.W, found.Modulus); holds(sums) {
			return sums.Certificate(), nil
		}
	}
	half := work.Budget(options.Memory)/2 + 1
	search := branch.Certifying(int(min(certificate.MaxBytes, half/4+1))).Search(open, shapes, meter, half)
	switch outcome := search.Run(options.Seed); {
	case outcome == bitboard.Found:
		return nil, ErrTiled
	case meter.Err() != nil:
		return nil, meter.Err()
	}
	return search.Proof.Certificate(), nil
}

// plainly returns a proof of what the front door refutes by itself, or nil.
func plainly(p *puzzle.Puzzle) steps.Proof {
	if spare := p.Spare(); p.Board.Height() > 0 && (spare < 0 || spare > 0 && !p.Waste) {
		return steps.Area()
	}
	if !hasCells(p) {
		return nil
	}
	rest, _, _ := reduce.Rest(p)
	if rest == nil {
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
