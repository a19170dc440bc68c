package oneaxis

// This file is the second stage: every piece has its position along the axis, and
// needs one across it. The first open cell is the top-left corner of some piece,
// which must be one of the few that start in that row.

import (
	"slices"

	"github.com/packlab/packlab/internal/primitive/grid"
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
}

// place returns a tiling of the board in which the pieces start as given, in the
// order of their positions. It returns nil if it finds none in so many steps.
func (a *across) place(starts []start, steps int64) []puzzle.Rect {
	if a.used == nil {
		a.free, a.used, a.rects = a.open.Clone(), make([]bool, a.pieces), make([]puzzle.Rect, 0, a.pieces)
	}
	a.calls++
	a.starts, a.rects, a.deadline = starts, a.rects[:0], a.meter.Steps()+steps
	if !a.extend(0) {
		return nil
	}
	for i, r := range a.rects {
		if a.transposed {
			a.rects[i] = grid.Transposed(r)
		}
	}
	return a.rects
}

// extend places the pieces from the first-th on, of which it may have used some.
func (a *across) extend(first int) bool {
	for first < len(a.starts) && a.used[first] {
		first++
	}
	if first == len(a.starts) {
		return true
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
		if a.extend(first) {
			return true
		}
		a.free.Flip(r)
		a.used[i], a.rects = false, slices.Delete(a.rects, len(a.rects)-1, len(a.rects))
	}
	return false
}
