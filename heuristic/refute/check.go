package refute

import (
	"fmt"
	"math"

	"github.com/packlab/packlab/internal/primitive/grid"
	"github.com/packlab/packlab/puzzle"
)

// check returns the proof that a colouring gives, if it gives one. In a tiling
// the pieces weigh what the holes do, so there is none if they fall short even
// when each lies where it weighs most. It works in 64-bit integers, and shares no
// arithmetic with whatever proposed the weights. Every shape fits somewhere.
func (pr *prover) check(name string, weights []int32) *proof {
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
	reason := fmt.Sprintf("%s rules it out: with cell weights from %d to %d the holes weigh %d, but the pieces, each laid where it weighs most, only %d",
		name, low, high, holes, pieces)
	shown := func(weight int32) int32 { return weight }
	switch area := int64(pr.open.Count()); {
	case low != 0 || high != 1:
	case 3*holes > 2*area: // the few unmarked cells tell the story better
		reason = fmt.Sprintf("%s rules it out: it marks %d open cells, and the pieces cannot help covering %d of them", name, area-holes, area-pieces)
		shown = func(weight int32) int32 { return 1 - weight }
	default:
		reason = fmt.Sprintf("%s rules it out: it marks %d open cells, and the pieces can cover at most %d of them", name, holes, pieces)
	}
	var witness []puzzle.Mark
	for row, col := range pr.open.All {
		witness = append(witness, puzzle.Mark{Rect: puzzle.Rect{Row: row, Col: col, H: 1, W: 1}, Weight: int64(shown(weights[row*width+col]))})
	}
	return &proof{reason, witness}
}
