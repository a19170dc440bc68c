package dive

import (
	"math/rand/v2"

	"github.com/packlab/packlab/internal/engine/depthfirst"
	"github.com/packlab/packlab/internal/engine/relax"
	"github.com/packlab/packlab/internal/primitive/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A search is the state of the search. Its last three fields are stacks.
type search struct {
	Solver
	parameters
	meter      *work.Meter
	noise      *rand.PCG
	spare      int64 // the budget for saved, and as much again for the endgame
	pieces     int
	nodes      int64
	thresholds []float32 // by shape; scratch, as is heavy
	heavy      []relax.Placement
	tiling     []puzzle.Rect

	fit    *relax.Fit
	open   grid.Grid
	shapes []puzzle.Shape // Count is what is left

	placed []relax.Placement
	banned []relax.Placement // placements that no tiling below this level has
	saved  []int32           // each level's prices
}

func (d *search) left() int { return d.pieces - len(d.placed) }

func (d *search) place(p relax.Placement) {
	d.open.Flip(p.Rect)
	d.shapes[p.Shape].Count--
	d.placed = append(d.placed, p)
}

// free is the inverse of place, but for the list of what is placed.
func (d *search) free(p relax.Placement) {
	d.open.Flip(p.Rect)
	d.shapes[p.Shape].Count++
}

// lift takes back the latest n placements.
func (d *search) lift(n int) {
	kept := len(d.placed) - n
	for _, p := range d.placed[kept:] {
		d.free(p)
	}
	d.placed = d.placed[:kept]
}

// refit fits what is left, with at least so many sweeps, and returns false if
// that proves it has no tiling.
func (d *search) refit(sweeps int) bool {
	d.nodes++
	if crowded := d.fit.Load(d.open, d.shapes, d.banned); crowded >= 0 {
		return false
	}
	for i := 0; i < sweeps || i < d.maxSweeps && d.fit.Imbalance > d.tolerance; i++ {
		if !d.fit.Sweep() {
			return false
		}
	}
	return true
}

// endgame gives a plain search a short try, if few pieces are left. Every tiling
// that a dive finds is recorded here.
func (d *search) endgame() depthfirst.Outcome {
	if d.left() > 0 {
		if d.NoEndgame || d.left() > d.endgamePieces {
			return depthfirst.Cut
		}
		engine := depthfirst.New(d.open, d.shapes, depthfirst.Config{NoShapes: true, NoLearn: true, NoMemory: true}, d.meter, d.spare)
		outcome := engine.Run(d.endgameDeadEnds, d.noise)
		d.nodes += engine.Nodes
		if outcome != depthfirst.Found {
			return outcome
		}
		d.tiling = engine.Rects()
	}
	for _, p := range d.placed {
		d.tiling = append(d.tiling, p.Rect)
	}
	return depthfirst.Found
}
