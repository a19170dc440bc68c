package dive

import (
	"math/rand/v2"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/relax"
	"github.com/packlab/packlab/internal/search"
	"github.com/packlab/packlab/internal/work"
)

// A diver is the state of the search. Its last three fields are stacks.
type diver struct {
	Solver
	style
	meter  *work.Meter
	noise  *rand.PCG
	spare  int64 // the budget for saved, and as much again for the endgame
	pieces int
	nodes  int64
	bars   []float32 // by shape; scratch, as is heavy
	heavy  []relax.Placement
	tiling []grid.Rect

	fit    *relax.Fit
	open   grid.Grid
	shapes []grid.Shape // Count is what is left

	placed []relax.Placement
	banned []grid.Rect // placements that no tiling below this level has
	saved  []int32     // each level's prices
}

func (d *diver) left() int { return d.pieces - len(d.placed) }

func (d *diver) place(p relax.Placement) {
	d.open.Flip(p.Rect)
	d.shapes[p.Shape].Count--
	d.placed = append(d.placed, p)
}

// free is the inverse of place, but for the list of what is placed.
func (d *diver) free(p relax.Placement) {
	d.open.Flip(p.Rect)
	d.shapes[p.Shape].Count++
}

// lift takes back the latest n placements.
func (d *diver) lift(n int) {
	kept := len(d.placed) - n
	for _, p := range d.placed[kept:] {
		d.free(p)
	}
	d.placed = d.placed[:kept]
}

// refit fits what is left, with at least so many sweeps, and returns false if
// that proves it has no tiling.
func (d *diver) refit(sweeps int) bool {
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
func (d *diver) endgame() search.Outcome {
	if d.left() > 0 {
		if d.NoEndgame || d.left() > d.endgamePieces {
			return search.Cut
		}
		engine := search.New(d.open, d.shapes, search.Config{NoShapes: true, NoLearn: true, NoMemory: true}, d.meter, d.spare)
		outcome := engine.Run(d.endgameDeadEnds, d.noise)
		if d.nodes += engine.Nodes; outcome != search.Found {
			return outcome
		}
		d.tiling = engine.Rects()
	}
	for _, p := range d.placed {
		d.tiling = append(d.tiling, p.Rect)
	}
	return search.Found
}
