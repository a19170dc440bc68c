package refute

import (
	"fmt"
	"math/big"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/search"
	"github.com/packlab/packlab/internal/work"
	"github.com/packlab/packlab/puzzle"
)

// holeDeadEnds bounds the search for a filling of one hole.
const holeDeadEnds = 200

// byHoles offers every hole the whole stock of pieces. A tiling of the board
// fills each hole with some of them, so one hole that none fill is a proof.
func (pr *prover) byHoles() *proof {
	var sums *big.Int
	unseen := pr.open.Clone()
	for row, col, more := unseen.Next(0); more && pr.meter.Err() == nil; row, col, more = unseen.Next(row) {
		const bytesPerRun = 128 // here, in a witness, and as garbage
		runs := unseen.TakeCluster(row, col, nil, int(work.Budget(pr.memory)/bytesPerRun), pr.meter)
		pr.meter.Stop(work.Afford(bytesPerRun*int64(len(runs)), pr.memory))
		hole := crop(runs)
		area := hole.Count()
		if sums == nil {
			if area == pr.open.Count() {
				return nil // one hole is the whole puzzle
			}
			sums = pr.areaSums()
		}
		switch {
		case pr.meter.Err() != nil:
		case sums.Bit(area) == 0:
			return holeProof(runs, fmt.Sprintf("the hole at row %d, column %d has an area of %d, and no pieces add up to that", row, col, area))
		case search.New(hole, pr.shapes, search.Config{NoShapes: true}, pr.meter, pr.memory).Run(holeDeadEnds, nil) == search.Exhausted:
			return holeProof(runs, fmt.Sprintf("no choice of the pieces fills the hole at row %d, column %d", row, col))
		}
	}
	return nil
}

// crop returns the smallest grid that shows runs.
func crop(runs []grid.Rect) grid.Grid {
	bounds := grid.Bounds(runs)
	hole := grid.New(bounds.H, bounds.W)
	for _, r := range runs {
		hole.Flip(grid.Rect{Row: r.Row - bounds.Row, Col: r.Col - bounds.Col, H: 1, W: r.W})
	}
	return hole
}

// areaSums returns the set of the total areas of all choices of pieces.
func (pr *prover) areaSums() *big.Int {
	sums, shifted := big.NewInt(1), new(big.Int)
	for _, s := range pr.shapes {
		// Bundles of 1, 2, 4, ... pieces and the rest make up every count.
		for left, bundle := s.Count, 1; left > 0 && pr.meter.Spend(30+sums.BitLen()/32); left, bundle = left-bundle, 2*bundle {
			sums.Or(sums, shifted.Lsh(sums, uint(min(bundle, left)*s.Area())))
		}
	}
	return sums
}

func holeProof(runs []grid.Rect, reason string) *proof {
	witness := make([]puzzle.Mark, len(runs))
	for i, run := range runs {
		witness[i] = puzzle.Mark{Rect: run, Weight: 1}
	}
	return &proof{reason, witness}
}
