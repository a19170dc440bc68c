package refute

import (
	"fmt"
	"slices"

	"github.com/packlab/packlab/internal/engine/relax"
	"github.com/packlab/packlab/puzzle/work"
)

const (
	// maxPeriod is the longest period of the patterns that are tried.
	maxPeriod = 12
	// fitSweeps is how long the relaxation may take to diverge.
	fitSweeps = 1 << 12
	// maxLevels bounds the weights of a colouring.
	maxLevels = 1 << 12
	// bytesPerCell covers weights, their sums, copies of the prices and the witness.
	bytesPerCell = 96
)

// A colourer proposes colourings. The relaxation's fast test weeds them out,
// and only prover.check makes one a proof.
type colourer struct {
	*prover
	fit     *relax.Fit
	weights []int32 // the proposal, by cell in reading order; 0 on solid cells
	scratch []int32
}

func (pr *prover) byColouring(patterns, fitted bool) *proof {
	cells := pr.open.H * pr.open.W
	pr.meter.Stop(work.Afford(relax.Bytes(pr.open, pr.shapes)+bytesPerCell*int64(cells), pr.memory))
	fit, err := relax.New(pr.open, pr.shapes, pr.meter, pr.memory)
	if pr.meter.Stop(err); err != nil {
		return nil
	}
	if crowded := fit.Load(pr.open, pr.shapes, nil); crowded >= 0 {
		s := pr.shapes[crowded]
		return &proof{reason: fmt.Sprintf("the pieces of %dx%d, of which there are %d, have fewer places than that", s.H, s.W, s.Count)}
	}
	c := colourer{pr, fit, make([]int32, cells), make([]int32, len(fit.Prices))}
	var found *proof
	if patterns {
		found = c.byPattern()
	}
	if found == nil && fitted {
		found = c.byFit()
	}
	return found
}

// try tests the colouring that marks some of the open cells.
func (c *colourer) try(name string, marked func(row, col int) bool) *proof {
	return c.weigh(name, func(row, col int) int32 {
		if marked(row, col) {
			return 1
		}
		return 0
	})
}

// weigh tests the colouring that weight gives the open cells.
func (c *colourer) weigh(name string, weight func(row, col int) int32) *proof {
	if !c.meter.Spend(6 * len(c.weights)) {
		return nil
	}
	for row, col := range c.open.All {
		c.weights[row*c.open.W+col] = weight(row, col)
	}
	if !c.fit.RefutedBy(c.weights, c.scratch) {
		return nil
	}
	return c.check(name, c.weights)
}

// byPattern tries the classics: every k-th diagonal, row or column, where k is small or
// divides a side of most pieces, so that these cover a known number of them.
func (c *colourer) byPattern() *proof {
	patterns := [...]struct {
		name         string
		down, across int
	}{{"diagonals", 1, 1}, {"diagonals", 1, -1}, {"rows", 1, 0}, {"columns", 0, 1}}
	for period := 2; period <= maxPeriod; period++ {
		regular := 0
		for _, s := range c.shapes {
			if s.H%period == 0 || s.W%period == 0 {
				regular += s.Count * s.Area()
			}
		}
		if period > 3 && 4*regular < 3*c.open.Count() {
			continue
		}
		for _, pattern := range patterns {
			name := fmt.Sprintf("a colouring of one in %d %s", period, pattern.name)
			if period == 2 && pattern.name == "diagonals" {
				name = "the chessboard colouring"
			}
			for phase := range period {
				if found := c.try(name, func(row, col int) bool {
					return (row*pattern.down+col*pattern.across+phase)%period == 0
				}); found != nil {
					return found
				}
			}
		}
	}
	return nil
}

// byFit runs the relaxation. If that has no solution the prices run away, and
// the direction in which they do is a colouring (Farkas's lemma). It shows long
// before the prices themselves are one, so the drift over the latter half of the
// sweeps is tested whenever their number doubles. The drift gets cleaner with
// time, so the first proof is not always the last word.
func (c *colourer) byFit() (best *proof) {
	drift := make([]int32, len(c.fit.Prices))
	levels, last := int64(maxLevels), int64(fitSweeps)
	for sweeps := int64(16); sweeps <= last && levels > 0 && c.meter.Err() == nil; sweeps *= 2 {
		copy(drift, c.fit.Prices)
		for c.fit.Sweeps < sweeps && c.meter.Err() == nil {
			if !c.fit.Sweep() && best == nil {
				best = &proof{reason: "not even fractions of the pieces can cover the holes evenly"}
			}
		}
		for i, price := range c.fit.Prices {
			drift[i] = (price - drift[i]) / 2
		}
		for _, prices := range [...][]int32{drift, c.fit.Prices} {
			if levels == 0 || !c.fit.Refutes(prices) {
				continue
			}
			if found, used := c.simplest(c.fit.Weights(prices), levels); found != nil {
				best, levels, last = found, used, min(last, 8*sweeps)
			}
		}
	}
	return best
}

// simplest rounds a colouring to the smallest whole numbers, below limit either
// way, that still prove. It returns their bound, or 0 if two colours are enough.
func (c *colourer) simplest(exact []int32, limit int64) (*proof, int64) {
	var sorted []int32
	for row, col := range c.open.All {
		sorted = append(sorted, exact[row*c.open.W+col])
	}
	c.meter.Spend(100 * len(sorted))
	slices.Sort(sorted)
	low, high := int64(sorted[0]), int64(sorted[len(sorted)-1])
	for eighths := range int64(7) {
		cut := low + (high-low)*(eighths+1)/8
		if found := c.try("a colouring", func(row, col int) bool { return int64(exact[row*c.open.W+col]) > cut }); found != nil {
			return found, 0
		}
	}
	// As the areas are equal, the same amount may be taken from every cell.
	median := int64(sorted[len(sorted)/2])
	spread := max(median-low, high-median, 1)
	for levels := int64(1); levels < limit; levels += 1 + levels/3 {
		if found := c.weigh("a colouring", func(row, col int) int32 {
			scaled := (int64(exact[row*c.open.W+col]) - median) * levels
			return int32((scaled+levels*spread+spread/2)/spread - levels)
		}); found != nil {
			return found, levels
		}
	}
	return nil, 0
}
