package dive

import (
	"math/rand/v2"

	"github.com/packlab/packlab/exact/bitboard"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/relax"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A fit takes from leastSweeps to mostSweeps.
const leastSweeps, mostSweeps = 2, 20

// A search is the state of all dives on one puzzle.
type search struct {
	Solver
	meter      *work.Meter
	noise      *rand.PCG
	spare      int64 // the budget for the endgame
	pieces     int
	nodes      int64
	thresholds []float32 // by shape; scratch, as is heavy
	heavy      []relax.Placement
	tiling     []puzzle.Rect

	fit    *relax.Fit
	open   grid.Grid
	shapes []puzzle.Shape // Count is what is left

	placed   []relax.Placement
	saved    []int32 // the prices of the empty board
	searched bool    // the endgame has refuted the empty board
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

// refit fits what is left, with at least so many sweeps, and returns false if
// that proves it has no tiling.
func (d *search) refit(sweeps int) bool {
	d.nodes++
	if unplaced := d.fit.Load(d.open, d.shapes, nil); unplaced >= 0 {
		return false
	}
	for i := 0; i < sweeps || i < mostSweeps && d.fit.Imbalance > d.tolerance; i++ {
		if !d.fit.Sweep() {
			return false
		}
	}
	return true
}

// endgame gives a plain search a short try, if few pieces are left. Every tiling
// that a dive finds is recorded here.
func (d *search) endgame() bitboard.Outcome {
	if d.left() > 0 {
		if !d.finishes || d.left() > d.endgamePieces {
			return bitboard.Cut
		}
		rest, outcome := bitboard.Finish(d.open, d.shapes, d.endgameDeadEnds, d.noise, d.meter, d.spare)
		if outcome != bitboard.Found {
			d.searched = outcome == bitboard.Exhausted && len(d.placed) == 0
			return outcome
		}
		d.tiling = rest
	}
	for _, p := range d.placed {
		d.tiling = append(d.tiling, p.Rect)
	}
	return bitboard.Found
}
