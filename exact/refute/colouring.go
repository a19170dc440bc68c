package refute

// Give each cell a weight. In a tiling the pieces weigh what the holes do, so there is
// none if they fall short even when each lies where it weighs most. The mutilated
// chessboard is the classic (Golomb, "Checker boards and polyominoes", 1954). Such
// weights exist just if the linear relaxation has no solution, by Farkas's lemma. To
// test a colouring costs one pass over the placements.

import (
	"fmt"
	"slices"

	"github.com/packlab/packlab/internal/modular"
	"github.com/packlab/packlab/internal/relax"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

const (
	// maxPeriod is the longest period of the patterns that are tried.
	maxPeriod = 12
	// The relaxation may take fitSweeps to diverge, and has a solution if its
	// imbalance falls below settled.
	fitSweeps, settled = 1000, 0.002
	// cleaningSweeps is how long it is watched after that, for a simpler colouring.
	cleaningSweeps = 64
	// maxLevels bounds the weights of a colouring that is rounded.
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

func (pr *prover) byColouring(patterns, fitted bool) *puzzle.Result {
	cells := pr.open.H * pr.open.W
	pr.meter.Stop(work.Afford(relax.Bytes(pr.open, pr.shapes)+bytesPerCell*int64(cells), pr.memory))
	fit, err := relax.New(pr.open, pr.shapes, pr.meter, pr.memory)
	if pr.meter.Stop(err); err != nil {
		return nil
	}
	if unplaced := fit.Load(pr.open, pr.shapes, nil); unplaced >= 0 {
		s := pr.shapes[unplaced]
		return &puzzle.Result{Reason: fmt.Sprintf("a piece of %dx%d fits nowhere", s.H, s.W)}
	}
	c := colourer{pr, fit, make([]int32, cells), make([]int32, len(fit.Prices))}
	var found *puzzle.Result
	if patterns {
		found = c.byPattern()
	}
	if found == nil && fitted {
		found = c.byFit()
	}
	return found
}

// try tests the colouring that marks some of the open cells.
func (c *colourer) try(name string, marked func(row, col int) bool) *puzzle.Result {
	return c.weigh(name, func(row, col int) int32 {
		if marked(row, col) {
			return 1
		}
		return 0
	})
}

// weigh tests the colouring that weight gives the open cells.
func (c *colourer) weigh(name string, weight func(row, col int) int32) *puzzle.Result {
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
func (c *colourer) byPattern() *puzzle.Result {
	patterns := [...]struct {
		name         string
		down, across int
	}{{"diagonals", 1, 1}, {"diagonals", 1, -1}, {"rows", 1, 0}, {"columns", 0, 1}}
	for period := 2; period <= maxPeriod; period++ {
		if period > 3 && 4*modular.Regular(c.shapes, period) < 3*c.open.Count() {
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

// byFit runs the relaxation. If that has no solution the prices run away, and the
// direction in which they do is a colouring. It gets cleaner with time, so once the
// prices prove, their drift is rounded again whenever the number of sweeps doubles.
func (c *colourer) byFit() *puzzle.Result {
	if c.fit.Converge(1, fitSweeps, settled) {
		return nil
	}
	exact, drift := c.fit.Weights(c.fit.Prices), make([]int32, len(c.fit.Prices))
	best, levels := c.simplest(exact, maxLevels)
	if best == nil {
		best, levels = c.check("a colouring", exact), maxLevels
	}
	for sweeps := 16; sweeps <= cleaningSweeps && levels > 0 && c.meter.Err() == nil; sweeps *= 2 {
		copy(drift, c.fit.Prices)
		for range sweeps {
			c.fit.Sweep()
		}
		for i, price := range c.fit.Prices {
			drift[i] = (price - drift[i]) / 2
		}
		if !c.fit.Refutes(drift) {
			continue
		}
		if found, used := c.simplest(c.fit.Weights(drift), levels); found != nil {
			best, levels = found, used
		}
	}
	return best
}

// simplest rounds a colouring to the smallest whole numbers, below limit either
// way, that still prove. It returns their bound, or 0 if two colours are enough.
func (c *colourer) simplest(exact []int32, limit int64) (*puzzle.Result, int64) {
	var sorted []int32
	for row, col := range c.open.All {
		sorted = append(sorted, exact[row*c.open.W+col])
	}
	c.meter.Spend(100 * len(sorted))
	slices.Sort(sorted)
	low, high := int64(sorted[0]), int64(sorted[len(sorted)-1])
	for eighths := range int64(7) {
		cut := low + (high-low)*(eighths+1)/8
		heavy := func(row, col int) bool { return int64(exact[row*c.open.W+col]) > cut }
		if found := c.try("a colouring", heavy); found != nil {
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
