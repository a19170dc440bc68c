package dive

import (
	"math/bits"
	"slices"

	"github.com/packlab/packlab/exact/bitboard"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/relax"
	"github.com/packlab/packlab/puzzle"
)

const (
	// rootSweeps is the least that the empty board is fitted.
	rootSweeps = 6
	// mendSweeps is how long a failed fit is watched, and the least that the
	// board is fitted after a repair.
	mendSweeps = 10
)

// mend dives without backtracking. At a dead end the culprit is seldom the latest
// move, least of all on a large board, so it asks the fit where the trouble is,
// lifts the pieces around those spots whenever they were placed, and dives on.
// After so many repairs it gives up, and leaves the board empty.
func (d *search) mend(repairs int) bitboard.Outcome {
	if outcome := d.endgame(); outcome != bitboard.Cut {
		return outcome
	}
	if !d.refit(rootSweeps) {
		return bitboard.Exhausted
	}
	d.saved = append(d.saved[:0], d.fit.Prices...)
	for repair, fitted := 1, true; repair <= repairs && d.meter.Err() == nil; {
		if fitted {
			d.advance()
		} else if !d.mends {
			break
		} else {
			// The reach is wider now and then, as the trouble may be.
			d.liftConflicts(2 + 2*bits.TrailingZeros(uint(repair)))
			d.fit.Restore(d.saved)
			repair++
		}
		outcome := d.endgame()
		if outcome == bitboard.Found {
			return bitboard.Found
		}
		sweeps := leastSweeps
		if !fitted {
			sweeps = mendSweeps
		}
		fitted = outcome == bitboard.Cut && d.refit(sweeps)
		if !fitted && len(d.placed) == 0 {
			return bitboard.Exhausted
		}
	}
	for _, p := range d.placed {
		d.free(p)
	}
	d.placed = d.placed[:0]
	d.fit.Restore(d.saved)
	return bitboard.Cut
}

// liftConflicts lifts the pieces within reach of the points where the fit fails.
func (d *search) liftConflicts(reach int) {
	height, width := d.open.H, d.open.W
	kept := grid.New(height, width)
	kept.Flip(puzzle.Rect{H: height, W: width})
	clearAround := func(row, col, reach int) {
		top, left := max(0, row-reach), max(0, col-reach)
		kept.Clear(puzzle.Rect{Row: top, Col: left, H: min(height, row+reach) - top, W: min(width, col+reach) - left})
		d.meter.Spend(20 + 4*reach)
	}
	if unplaced := d.fit.Load(d.open, d.shapes, nil); unplaced >= 0 {
		// A shape has run out of places: make room for it at some open cell.
		skip := d.noise.Uint64() % uint64(d.open.Count())
		for row, col := range d.open.All {
			if skip == 0 {
				clearAround(row, col, reach+max(d.shapes[unplaced].H, d.shapes[unplaced].W)/2)
				break
			}
			skip--
		}
	} else {
		for range mendSweeps {
			d.fit.Sweep()
		}
		for row, col := range d.fit.Diverging {
			clearAround(row, col, reach)
		}
	}
	d.meter.Spend(20 * len(d.placed))
	d.placed = slices.DeleteFunc(d.placed, func(p relax.Placement) bool {
		if kept.Holds(p.Rect) {
			return false
		}
		d.free(p)
		return true
	})
}
