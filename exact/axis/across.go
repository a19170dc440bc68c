package axis

// This file is the second stage: every piece has its position along the axis, and
// needs one across it. The first open cell is the top-left corner of some piece,
// which must be one of the few that start in that row.

import (
	"slices"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

type across struct {
	*projection
	meter    *work.Meter
	free     space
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
		a.free, a.used = a.emptySpace(), make([]bool, a.pieces)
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
		if !a.meter.Spend(30+a.free.steps(r)) || a.meter.Steps() > a.deadline {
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

// A space is the open cells that no piece covers yet. Flip lays a piece, or lifts the last one.
type space interface {
	Next(fromRow int) (row, col int, ok bool)
	Holds(puzzle.Rect) bool
	Flip(puzzle.Rect)
	steps(puzzle.Rect) int // for all of those with one piece
}

func (p *projection) emptySpace() space {
	if p.vast {
		return &vastSpace{}
	}
	return &gridSpace{p.open.Clone()}
}

type gridSpace struct{ grid.Grid }

func (*gridSpace) steps(r puzzle.Rect) int { return 3 * r.H * (1 + r.W/64) }

// A vastSpace is an open rectangle that is too large for a grid. As the sizes in each row add up
// to its breadth, and no gap is left between pieces, none of them can reach past its side.
type vastSpace struct{ laid []puzzle.Rect }

func (v *vastSpace) Next(row int) (_, col int, ok bool) {
	for {
		i := v.firstOver(puzzle.Rect{Row: row, Col: col, H: 1, W: 1})
		if i < 0 {
			return row, col, true
		}
		col = v.laid[i].Col + v.laid[i].W
	}
}

func (v *vastSpace) Holds(r puzzle.Rect) bool { return v.firstOver(r) < 0 }

func (v *vastSpace) firstOver(r puzzle.Rect) int {
	return slices.IndexFunc(v.laid, func(l puzzle.Rect) bool {
		return l.Row < r.Row+r.H && r.Row < l.Row+l.H && l.Col < r.Col+r.W && r.Col < l.Col+l.W
	})
}

func (v *vastSpace) Flip(r puzzle.Rect) {
	if last := len(v.laid) - 1; last >= 0 && v.laid[last] == r {
		v.laid = v.laid[:last]
	} else {
		v.laid = append(v.laid, r)
	}
}

func (v *vastSpace) steps(puzzle.Rect) int { return 10 * len(v.laid) }
