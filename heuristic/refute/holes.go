package refute

import (
	"fmt"
	"math/bits"

	"github.com/packlab/packlab/internal/engine/depthfirst"
	"github.com/packlab/packlab/internal/primitive/grid"
	"github.com/packlab/packlab/internal/primitive/sums"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// holeDeadEnds bounds the search for a filling of one hole.
const holeDeadEnds = 200

// byHoles offers every hole the whole stock of pieces. A tiling of the board
// fills each hole with some of them, so one hole that none fill is a proof.
func (pr *prover) byHoles() *proof {
	var areas sums.Set
	unseen := pr.open.Clone()
	for row, col, more := unseen.Next(0); more && pr.meter.Err() == nil; row, col, more = unseen.Next(row) {
		const bytesPerRun = 128 // here, in a witness, and as garbage
		runs := unseen.TakeCluster(row, col, nil, int(work.Budget(pr.memory)/bytesPerRun), pr.meter)
		pr.meter.Stop(work.Afford(bytesPerRun*int64(len(runs)), pr.memory))
		hole := crop(runs)
		area := hole.Count()
		if areas == nil {
			if area == pr.open.Count() {
				return nil // one hole is the whole puzzle
			}
			areas = pr.areaSums()
		}
		switch {
		case pr.meter.Err() != nil:
		case !areas.Has(area):
			return holeProof(runs, fmt.Sprintf("the hole at row %d, column %d has an area of %d, and no pieces add up to that", row, col, area))
		case depthfirst.New(hole, pr.shapes, depthfirst.Config{NoShapes: true}, pr.meter, pr.memory).Run(holeDeadEnds, nil) == depthfirst.Exhausted:
			return holeProof(runs, fmt.Sprintf("no choice of the pieces fills the hole at row %d, column %d", row, col))
		}
	}
	return nil
}

// crop returns the smallest grid that shows runs.
func crop(runs []puzzle.Rect) grid.Grid {
	bounds := grid.Bounds(runs)
	hole := grid.New(bounds.H, bounds.W)
	for _, r := range runs {
		hole.Flip(puzzle.Rect{Row: r.Row - bounds.Row, Col: r.Col - bounds.Col, H: 1, W: r.W})
	}
	return hole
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

func holeProof(runs []puzzle.Rect, reason string) *proof {
	witness := make([]puzzle.Mark, len(runs))
	for i, run := range runs {
		witness[i] = puzzle.Mark{Rect: run, Weight: 1}
	}
	return &proof{reason, witness}
}
