package axis

// This file is the second stage: every piece has its rows, and needs its column. It goes from
// left to right. The leftmost open cell, and of those the topmost, is the corner of some piece,
// which must be one of the few that start in that row. Each row is filled from the left without
// a gap, so what is covered depends only on which pieces are used, and not on their order.

import (
	"slices"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/memo"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

type across struct {
	*projection
	meter *work.Meter
	calls int64

	// For the call at hand.
	starts   []start
	bands    []band // and one more, for the far side
	ends     []int  // by piece: the band after its last
	used     []bool
	rects    []puzzle.Rect
	deadline int64 // in the meter's steps
	visit    func([]puzzle.Rect) bool
	visits   int64
	dead     []deadSet // by a hash of the set; a later one takes the place of an earlier
}

// A band is the rows from one event to the next, which are all alike.
type band struct {
	at    int
	first int // the first piece that starts in it or after it
	front int // its first open column that no piece covers, or else the breadth
}

// A deadSet is a set of pieces after which some call found no tiling. Only up to 64 make a set.
type deadSet struct {
	used uint64
	call int64
}

const (
	deadSets = 1024
	// deadSteps is the least that a dead set must have cost to be stored.
	deadSteps = 200
)

// each passes to visit, until that returns false, the tilings in which the pieces
// start as given, in the order of their positions. It gives up after so many steps.
func (a *across) each(starts []start, steps int64, visit func([]puzzle.Rect) bool) {
	if a.used == nil {
		a.used, a.ends = make([]bool, a.pieces), make([]int, a.pieces)
	}
	a.calls++
	a.starts, a.deadline, a.visit = starts, a.meter.Steps()+steps, visit
	a.divide()
	a.extend(0)
}

// place returns the first such tiling as it lies on the board, or nil.
func (a *across) place(starts []start, steps int64) (tiling []puzzle.Rect) {
	a.each(starts, steps, func(rects []puzzle.Rect) bool {
		tiling = append([]puzzle.Rect{}, rects...)
		return false
	})
	for i := 0; a.transposed && i < len(tiling); i++ {
		tiling[i] = grid.Transposed(tiling[i])
	}
	return tiling
}

// divide lists the bands. Where a piece ends, another starts or the outline has a side.
func (a *across) divide() {
	a.bands = a.bands[:0]
	for piece, sides := 0, a.sides; len(sides) > 0; {
		at := sides[0]
		if piece < len(a.starts) && a.starts[piece].at < at {
			at = a.starts[piece].at
		} else {
			sides = sides[1:]
		}
		a.bands = append(a.bands, band{at: at, first: piece, front: a.nextOpen(at, 0)})
		for piece < len(a.starts) && a.starts[piece].at == at {
			piece++
		}
	}
	for i, s := range a.starts {
		a.ends[i], _ = slices.BinarySearchFunc(a.bands, s.at+s.length, func(b band, end int) int { return b.at - end })
	}
	a.meter.Spend(20 * (len(a.starts) + len(a.bands)))
}

// nextOpen returns the first open column of a row from some column on, or else the breadth.
func (a *across) nextOpen(row, col int) int {
	if row == a.length {
		return a.breadth
	}
	for a.capacity[row] < a.breadth && col < a.breadth && !a.open.At(row, col) {
		a.meter.Spend(2)
		col++
	}
	return col
}

// extend places the pieces that are not yet used. It returns false to end the search.
func (a *across) extend(used uint64) (more bool) {
	if len(a.rects) == len(a.starts) {
		a.visits++
		return a.visit(a.rects)
	}
	slot, set := memo.Mix(used)%deadSets, deadSet{used, a.calls}
	if a.dead != nil && a.dead[slot] == set {
		return true
	}
	visits, steps := a.visits, a.meter.Steps()
	more = a.meter.Spend(20+len(a.bands)) && steps <= a.deadline && a.cover(used)
	if more && a.visits == visits && a.pieces <= 64 && a.meter.Steps()-steps >= deadSteps {
		if a.dead == nil {
			a.dead = make([]deadSet, deadSets)
		}
		a.dead[slot] = set
	}
	return more
}

// cover tries each piece on the leftmost open cell.
func (a *across) cover(used uint64) (more bool) {
	top := 0
	for i, b := range a.bands {
		if b.front < a.bands[top].front {
			top = i
		}
	}
	bottom, col, first := top+1, a.bands[top].front, a.bands[top].first
	for a.bands[bottom].front == col {
		bottom++
	}
	for i := first; i < a.bands[top+1].first; i++ {
		s := a.starts[i]
		r := puzzle.Rect{Row: s.at, Col: col, H: s.length, W: s.size}
		twin := i > first && !a.used[i-1] && a.starts[i-1] == s
		a.meter.Spend(3)
		if a.used[i] || twin || a.ends[i] > bottom || !a.isOpen(r) {
			continue
		}
		covered := a.bands[top:a.ends[i]]
		for k := range covered {
			covered[k].front = a.nextOpen(covered[k].at, col+s.size)
		}
		a.used[i], a.rects = true, append(a.rects, r)
		more = a.meter.Spend(15+4*len(covered)) && a.extend(used|1<<i)
		a.used[i], a.rects = false, a.rects[:len(a.rects)-1]
		for k := range covered {
			covered[k].front = col
		}
		if !more {
			return false
		}
	}
	return true
}

// isOpen reports whether r covers no solid cell. As the sizes in each row add up to its open
// cells, no piece can reach past the side of an open rectangle.
func (a *across) isOpen(r puzzle.Rect) bool {
	return !a.solid || a.meter.Spend(r.H*(1+r.W/64)) && a.open.Holds(r)
}
