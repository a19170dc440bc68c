package bestfit

// This file makes one pass. The skyline is a list of segments, and rises from
// row 0. Solid cells join it as it reaches them.

import (
	"math"
	"slices"

	"github.com/packlab/packlab/internal/bin"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A segment is the columns from col to the next segment's, filled up to level.
// Neighbours differ in level. The first and the last segment are the bin's walls.
type segment struct{ col, level int }

// A gap is the open stretch at the start of a lowest segment.
type gap struct {
	width       int32
	left, right int32 // how much higher its neighbours are
	// clear[w-1] is the height that the first w columns have before a solid cell.
	// It is empty if no solid cell is near.
	clear []int32
}

// holds reports whether an option that is no wider than g meets no solid cell.
func (g *gap) holds(o option) bool { return len(g.clear) == 0 || o.h <= g.clear[o.w-1] }

// A filler makes passes over one bin at a time.
type filler struct {
	stock
	h, w, spare, pieces int
	columns             grid.Grid // the solid cells, transposed
	match               matching
	meter               *work.Meter

	skyline []segment
	gap     gap
	rects   []puzzle.Rect
}

func newFiller(shapes []puzzle.Shape) *filler { return &filler{stock: newStock(shapes)} }

func (f *filler) enter(p bin.Problem, columns grid.Grid, match matching, meter *work.Meter) {
	f.h, f.w, f.spare, f.pieces = p.H, p.W, p.Spare(), p.Pieces()
	f.columns, f.match, f.meter = columns, match, meter
}

// pass fills the bin. Its cost is the waste, of which a cell in the first row counts
// twice as much as one in the last. It stops early once it can neither place all
// pieces nor keep within the given cost.
func (f *filler) pass(most int) (cost int, packed bool) {
	f.refill()
	f.skyline = append(f.skyline[:0], segment{-1, math.MaxInt}, segment{0, 0}, segment{f.w, math.MaxInt})
	f.rects = f.rects[:0]
	for i, level, waste := 1, 0, 0; len(f.rects) < f.pieces; {
		i = f.lowest(i, level)
		level = f.skyline[i].level
		if level >= f.h || waste > f.spare && cost > most {
			return cost, false
		}
		if !f.meter.Spend(50 + f.steps) {
			return math.MaxInt, false
		}
		f.steps, f.room = 0, int32(f.h-level)
		wasted := f.fill(i)
		if wasted > 0 {
			waste, cost = waste+wasted, cost+wasted*(256+256*(f.h-level)/f.h)
		}
	}
	return cost, true
}

// lowest returns the first of the lowest segments. None is below the given level,
// and none before the i-th is at it.
func (f *filler) lowest(i, level int) int {
	from := i
	for ; i < len(f.skyline); i++ {
		if f.skyline[i].level == level {
			f.steps += i - from
			return i
		}
	}
	f.steps += 2 * len(f.skyline)
	i, level = 0, math.MaxInt
	for j, s := range f.skyline {
		if s.level < level {
			i, level = j, s.level
		}
	}
	return i
}

// fill raises a part of the i-th segment, and returns the cells that this wastes.
func (f *filler) fill(i int) (wasted int) {
	g, at, width := &f.gap, f.skyline[i], f.skyline[i+1].col-f.skyline[i].col
	g.width, g.clear = int32(width), g.clear[:0]
	g.left, g.right = int32(min(f.skyline[i-1].level, f.h)-at.level), int32(min(f.skyline[i+1].level, f.h)-at.level)
	spoilt, rise := width, int(min(g.left, g.right)) // what to give up if nothing fits
	if at.col < f.columns.H && at.level < f.columns.W {
		var depth int
		spoilt, depth = f.alike(at, width)
		if f.columns.At(at.col, at.level) {
			f.raise(i, at.col, spoilt, depth)
			return 0
		}
		rise = min(rise, f.survey(at))
	}
	place := f.choose(g, f.match)
	if place == end {
		f.raise(i, at.col, spoilt, rise)
		return spoilt * rise
	}
	o := f.order[place]
	r := puzzle.Rect{Row: at.level, Col: at.col, H: int(o.h), W: int(o.w)}
	if g.right > g.left {
		r.Col += width - r.W // beside the higher neighbour, which keeps the skyline smooth
	}
	f.left[o.batch]--
	f.rects = append(f.rects, r)
	f.raise(i, r.Col, r.W, r.H)
	return 0
}

// alike returns how many columns from a segment's start on, up to most, are equally
// solid or open for the same number of rows, and that number.
func (f *filler) alike(at segment, most int) (columns, rows int) {
	solid, limit := f.columns.At(at.col, at.level), at.level+len(f.byHeight)
	if solid {
		limit = f.h
	} else {
		most = min(most, int(f.widths[len(f.widths)-1]))
	}
	stop := f.columns.RunEnd(at.col, at.level, limit)
	for columns = 1; columns < most; columns++ {
		if f.columns.At(at.col+columns, at.level) != solid || f.columns.RunEnd(at.col+columns, at.level, limit) != stop {
			break
		}
	}
	f.steps += 15 + 12*columns
	return columns, stop - at.level
}

// survey fits the gap to the solid cells that a piece at its start could meet, and
// returns the least height that is clear.
func (f *filler) survey(at segment) int {
	g, stop := &f.gap, at.level+len(f.byHeight)
	for col := at.col; len(g.clear) < int(min(g.width, f.widths[len(f.widths)-1]+1)) && !f.columns.At(col, at.level); col++ {
		stop = f.columns.RunEnd(col, at.level, stop)
		g.clear = append(g.clear, int32(stop-at.level))
	}
	f.steps += 15 + 12*len(g.clear)
	if len(g.clear) < int(g.width) || stop < at.level+len(f.byHeight) {
		g.width, g.right = int32(len(g.clear)), 0 // only the left end is known to be safe
	}
	return stop - at.level
}

// raise lifts some columns at one end of the i-th segment.
func (f *filler) raise(i, col, width, by int) {
	s, old := f.skyline, f.skyline[i]
	switch {
	case col > old.col:
		i++
		s = slices.Insert(s, i, segment{col, old.level})
	case col+width < s[i+1].col:
		s = slices.Insert(s, i+1, segment{col + width, old.level})
	}
	s[i].level += by
	if s[i+1].level == s[i].level {
		s = slices.Delete(s, i+1, i+2)
	}
	if s[i-1].level == s[i].level {
		s = slices.Delete(s, i, i+1)
	}
	f.skyline = s
	f.steps += len(s) / 4
}
