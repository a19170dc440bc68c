package refute

// A tiling fills each hole with some of the pieces. So a hole that no choice from
// the whole stock fills is a proof, and the easiest to see.

import (
	"fmt"
	"math/bits"

	"github.com/packlab/packlab/exact/bitboard"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/sums"
	"github.com/packlab/packlab/puzzle"
)

// A hole is searched, for so many dead ends, if it has room for at most so many pieces
// of the mean area. One that is larger has too many fillings.
const holeDeadEnds, holePieces = 200, 32

func (pr *prover) byHoles() *puzzle.Result {
	var areas sums.Set
	total := pr.open.Count()
	for hole := range pr.open.Holes(pr.meter, pr.memory) {
		area, at := hole.Cells.Count(), hole.Runs[0]
		if area == total {
			return nil // one hole is the whole puzzle
		}
		if areas == nil {
			areas = pr.areaSums()
		}
		switch {
		case pr.meter.Err() != nil:
		case !areas.Has(area):
			const reason = "the hole at row %d, column %d has an area of %d, and no pieces add up to that"
			return holeProof(hole, fmt.Sprintf(reason, at.Row, at.Col, area))
		case area > holePieces*total/len(pr.puzzle.Pieces):
		case pr.cannotFill(hole.Cells):
			const reason = "no choice of the pieces fills the hole at row %d, column %d"
			return holeProof(hole, fmt.Sprintf(reason, at.Row, at.Col))
		}
	}
	return nil
}

// areaSums returns the set of the total areas of all choices of pieces.
func (pr *prover) areaSums() sums.Set {
	areas := sums.New(pr.open.Count())
	for i := 0; i < len(pr.shapes) && pr.meter.Spend(30+2*len(areas)*bits.Len(uint(pr.shapes[i].Count))); i++ {
		s := pr.shapes[i]
		areas.Add(s.Count, s.Area(), s.Area())
	}
	return areas
}

func holeProof(hole grid.Hole, reason string) *puzzle.Result {
	claim := puzzle.Claim{Relation: puzzle.Unfillable, Holes: int64(hole.Cells.Count())}
	proof := &puzzle.Result{Reason: reason, Claim: claim}
	for _, run := range hole.Runs {
		proof.Witness = append(proof.Witness, puzzle.Mark{Rect: run, Weight: 1})
	}
	return proof
}

// cannotFill reports whether a short search shows that no choice of the pieces fills a hole.
func (pr *prover) cannotFill(hole grid.Grid) bool {
	search := bitboard.New()
	search.Shapes = false // so that it need not use every piece
	return search.Engine(hole, pr.shapes, pr.meter, pr.memory).Run(holeDeadEnds, nil) == bitboard.Exhausted
}
