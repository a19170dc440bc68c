package refute

import (
	"fmt"
	"slices"

	"github.com/packlab/packlab/internal/relax"
	"github.com/packlab/packlab/internal/work"
)

const (
	// maxPeriod is the longest period of the patterns that are tried.
	maxPeriod = 12
	// fitSweeps is how long the relaxation may take to diverge.
	fitSweeps = 1 << 12
	// bytesPerCell covers weights, their sums, copies of the prices and the witness.
	bytesPerCell = 96
)

// A colourist proposes colourings. The relaxation's fast test weeds them out,
// and only prover.check makes one a proof.
type colourist struct {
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
	c := colourist{pr, fit, make([]int32, cells), make([]int32, len(fit.Prices))}
	var found *proof
	if patterns {
		found = c.byPattern()
	}
	if found == nil && fitted {
		found = c.byFit()
	}
	return found
}

// try tests the colouring that weight gives the open cells.
func (c *colourist) try(name string, weight func(row, col int) int32) *proof {
	if !c.meter.Spend(6 * len(c.weights)) {
		return nil
	}
	for row := range c.open.H {
		for col := range c.open.W {
			if c.open.At(row, col) {
				c.weights[row*c.open.W+col] = weight(row, col)
			}
		}
	}
	if !c.fit.RefutedBy(c.weights, c.scratch) {
		return nil
	}
	return c.check(name, c.weights)
}

// byPattern tries the classics: every k-th diagonal, row or column, where k
// divides a side of most pieces, so that these cover a known number of them.
func (c *colourist) byPattern() *proof {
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
		if 4*regular < 3*c.open.Count() {
			continue
		}
		for _, pattern := range patterns {
			name := fmt.Sprintf("a colouring of one in %d %s", period, pattern.name)
			if period == 2 && pattern.name == "diagonals" {
				name = "the chessboard colouring"
			}
			for phase := range period {
				if found := c.try(name, func(row, col int) int32 {
					if (row*pattern.down+col*pattern.across+phase)%period == 0 {
						return 1
					}
					return 0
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
// sweeps is tested whenever their number doubles.
func (c *colourist) byFit() *proof {
	drift := make([]int32, len(c.fit.Prices))
	refuted := false
	for sweeps := int64(16); sweeps <= fitSweeps && c.meter.Err() == nil; sweeps *= 2 {
		copy(drift, c.fit.Prices)
		for c.fit.Sweeps < sweeps && c.meter.Err() == nil {
			refuted = !c.fit.Sweep() || refuted
		}
		for i, price := range c.fit.Prices {
			drift[i] = (price - drift[i]) / 2
		}
		for _, prices := range [...][]int32{drift, c.fit.Prices} {
			if c.fit.Refutes(prices) {
				if found := c.simplest(c.fit.Weights(prices)); found != nil {
					return found
				}
			}
		}
	}
	if refuted {
		return &proof{reason: "not even fractions of the pieces can cover the holes evenly"}
	}
	return nil
}

// simplest rounds a colouring to the smallest whole numbers that still prove.
func (c *colourist) simplest(exact []int32) *proof {
	// As the areas are equal, the same amount may be taken from every cell.
	var sorted []int32
	for cell, weight := range exact {
		if c.open.At(cell/c.open.W, cell%c.open.W) {
			sorted = append(sorted, weight)
		}
	}
	c.meter.Spend(100 * len(sorted))
	slices.Sort(sorted)
	median := int64(sorted[len(sorted)/2])
	spread := max(median-int64(sorted[0]), int64(sorted[len(sorted)-1])-median, 1)
	for levels := int64(1); levels <= 1<<12; levels += 1 + levels/3 {
		if found := c.try("a colouring", func(row, col int) int32 {
			scaled := (int64(exact[row*c.open.W+col]) - median) * levels
			return int32((scaled+levels*spread+spread/2)/spread - levels)
		}); found != nil {
			return found
		}
	}
	return nil
}
