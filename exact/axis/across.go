package axis

// This file is the second stage: every piece has its position along the axis, and
// needs one across it. The first open cell is the top-left corner of some piece,
// which must be one of the few that start in that row.

import (
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

type across struct {
	*projection
	meter    *work.Meter
	free     grid.Grid
	starts   []start
	used     []bool
	rects    []puzzle.Rect
	deadline int64 // in the meter's steps
	calls    int64
	visit    func([]puzzle.Rect) bool
}

// each passes to visit, until that returns false, the tilings in which the pieces
// start as given, in the order of their positions. It gives up after so many steps.
func (a *across) each(starts []start, steps int64, visit func([]puzzle.Rect) bool) {
	if a.used == nil {
		a.free, a.used = a.open.Clone(), make([]bool, a.pieces)
	}
	a.calls++
	a.starts, a.deadline, a.visit = starts, a.meter.Steps()+steps, visit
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

// extend places the pieces from the first-th on, of which it may have used some. It
// returns false to end the search.
func (a *across) extend(first int) bool {
	for first < len(a.starts) && a.used[first] {
		first++
	}
	if first == len(a.starts) {
		return a.visit(a.rects)
	}
	row, col, _ := a.free.Next(a.starts[first].at)
	for i := first; i < len(a.starts) && a.starts[i].at == row; i++ {
		s := a.starts[i]
		r := puzzle.Rect{Row: row, Col: col, H: s.length, W: s.size}
		twin := i > first && !a.used[i-1] && a.starts[i-1] == s
		if a.used[i] || twin || !a.free.Holds(r) {
			continue
		}
		if !a.meter.Spend(30+3*r.H*(1+r.W/64)) || a.meter.Steps() > a.deadline {
			return false
		}
		a.free.Flip(r)
		a.used[i], a.rects = true, append(a.rects, r)
		more := a.extend(first)
		a.free.Flip(r)
		a.used[i], a.rects = false, a.rects[:len(a.rects)-1]
		if !more {
			return false
		}
	}
	return true
}
