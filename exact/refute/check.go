package refute

import (
	"fmt"
	"math"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
)

// check returns the proof that a colouring gives, if it gives one. In a tiling
// the pieces weigh what the holes do, so there is none if they fall short even
// when each lies where it weighs most. It works in 64-bit integers, and shares no
// arithmetic with whatever proposed the weights. Every shape fits somewhere.
func (pr *prover) check(name string, weights []int32) *puzzle.Result {
	height, width := pr.open.H, pr.open.W
	stride := width + 1
	sums := make([]int64, (height+1)*stride) // of the open cells above and to the left
	low, high := int32(math.MaxInt32), int32(math.MinInt32)
	for cell, weight := range weights {
		row, col := cell/width, cell%width
		at := row*stride + col
		sums[at+stride+1] = sums[at+stride] + sums[at+1] - sums[at]
		if pr.open.At(row, col) {
			sums[at+stride+1] += int64(weight)
			low, high = min(low, weight), max(high, weight)
		}
	}
	holes, pieces, anchors := sums[len(sums)-1], int64(0), grid.New(height, width)
	for _, shape := range pr.shapes {
		best := int64(math.MinInt64)
		for _, sides := range shape.Orientations() {
			if !pr.meter.Spend(2 * len(weights)) {
				return nil
			}
			pr.open.Anchors(anchors, sides[0], sides[1])
			down, right := sides[0]*stride, sides[1]
			for row, col := range anchors.All {
				at := row*stride + col
				best = max(best, sums[at+down+right]-sums[at+down]-sums[at+right]+sums[at])
			}
		}
		pieces += best * int64(shape.Count)
	}
	if pieces >= holes {
		return nil
	}
	return pr.explain(name, weights, low, high, puzzle.Claim{Relation: puzzle.AtMost, Holes: holes, Pieces: pieces})
}

// explain words the proof by a colouring whose weights run from low to high.
func (pr *prover) explain(name string, weights []int32, low, high int32, claim puzzle.Claim) *puzzle.Result {
	const (
		weighed = "with cell weights from %d to %d the holes weigh %d, " +
			"but the pieces, each laid where it weighs most, only %d"
		atLeast = "it marks %d open cells, and the pieces cannot help covering %d of them"
		atMost  = "it marks %d open cells, and the pieces can cover at most %d of them"
	)
	shown := func(cell int) int64 { return int64(weights[cell]) }
	why := fmt.Sprintf(atMost, claim.Holes, claim.Pieces)
	switch area := int64(pr.open.Count()); {
	case low != 0 || high != 1:
		why = fmt.Sprintf(weighed, low, high, claim.Holes, claim.Pieces)
	case 3*claim.Holes > 2*area: // the few unmarked cells tell the story better, with the inequality turned round
		claim = puzzle.Claim{Relation: puzzle.AtLeast, Holes: area - claim.Holes, Pieces: area - claim.Pieces}
		why = fmt.Sprintf(atLeast, claim.Holes, claim.Pieces)
		shown = func(cell int) int64 { return 1 - int64(weights[cell]) }
	}
	return &puzzle.Result{Reason: name + " rules it out: " + why, Claim: claim, Witness: pr.marks(shown)}
}

// marks returns a mark for each open cell, given the weights in reading order.
func (pr *prover) marks(weight func(cell int) int64) (witness []puzzle.Mark) {
	for row, col := range pr.open.All {
		cell := puzzle.Rect{Row: row, Col: col, H: 1, W: 1}
		witness = append(witness, puzzle.Mark{Rect: cell, Weight: weight(row*pr.open.W + col)})
	}
	return witness
}
