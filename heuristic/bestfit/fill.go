package bestfit

// This file makes one pass. The skyline is a list of segments, and rises from
// row 0. Solid cells join it as it reaches them.

import (
	"math"
	"slices"

	"github.com/packlab/packlab/internal/bin"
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
	// headroom has ever wider and lower rectangles from the gap's start that meet no
	// solid cell. It is empty if no solid cell is near.
	headroom []struct{ h, w int32 }
}

// holds reports whether an option that is no wider than g meets no solid cell.
func (g *gap) holds(o option) bool {
	for _, room := range g.headroom {
		if o.w <= room.w {
			return o.h <= room.h
		}
	}
	return true
}

// clipped returns a length as the pieces see it: all that are longer than any side are alike.
func clipped(length int) int32 { return int32(min(length, puzzle.MaxSide+1)) }

// A filler makes passes over one bin at a time.
type filler struct {
	stock
	h, w, spare, pieces int
	columns             bin.Solid // the solid cells, transposed
	match               matching
	meter               *work.Meter

	skyline []segment
	gap     gap
	rects   []puzzle.Rect
}

func newFiller(shapes []puzzle.Shape) *filler { return &filler{stock: newStock(shapes)} }

func (f *filler) enter(p bin.Problem, columns bin.Solid, match matching, meter *work.Meter) {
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
		f.steps, f.room = 0, clipped(f.h-level)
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
	left, right := min(f.skyline[i-1].level, f.h)-at.level, min(f.skyline[i+1].level, f.h)-at.level
	g.width, g.left, g.right, g.headroom = clipped(width), clipped(left), clipped(right), g.headroom[:0]
	spoilt, rise := width, min(left, right) // what to give up if nothing fits
	if b, near := f.blockAt(at); near {
		var depth int
		spoilt, depth = f.alike(at, b, width)
		if f.columns.Blocks.At(b.across, b.down) {
			f.raise(i, at.col, spoilt, depth)
			return 0
		}
		rise = min(rise, f.survey(at, b))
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

// A block is one of the bin's solid or open blocks, by its place in a row and in a column.
type block struct{ across, down int }

// blockAt returns the block at a segment's start, unless all from there on are open.
func (f *filler) blockAt(at segment) (_ block, near bool) {
	if f.columns.Area == 0 {
		return block{}, false
	}
	b := block{f.columns.Rows.Index(at.col), f.columns.Cols.Index(at.level)}
	return b, b.across < f.columns.Blocks.H && b.down < f.columns.Blocks.W
}

// alike returns how many columns from a segment's start on, up to most, are equally
// solid or open for the same number of rows, and that number.
func (f *filler) alike(at segment, b block, most int) (columns, rows int) {
	blocks, cols, levels := &f.columns.Blocks, f.columns.Rows, f.columns.Cols
	solid, limit := blocks.At(b.across, b.down), at.level+len(f.byHeight)
	if solid {
		limit = f.h
	} else {
		most = min(most, int(f.widths[len(f.widths)-1]))
	}
	beyond := levels.Index(limit-1) + 1
	stop, next := blocks.RunEnd(b.across, b.down, beyond), b.across+1
	for ; cols.Start(next)-at.col < most; next++ {
		if blocks.At(next, b.down) != solid || blocks.RunEnd(next, b.down, beyond) != stop {
			break
		}
	}
	f.steps += 15 + 12*(next-b.across)
	return min(most, cols.Start(next)-at.col), min(limit, levels.Start(stop)) - at.level
}

// survey fits the gap to the solid cells that a piece at its start could meet, and
// returns the least height that is clear.
func (f *filler) survey(at segment, b block) int {
	g, blocks, cols, levels := &f.gap, &f.columns.Blocks, f.columns.Rows, f.columns.Cols
	limit, wanted := at.level+len(f.byHeight), min(g.width, f.widths[len(f.widths)-1]+1)
	stop, room := levels.Index(limit-1)+1, struct{ h, w int32 }{}
	f.steps += 15
	for next := b.across; room.w < wanted && !blocks.At(next, b.down); next++ {
		stop = blocks.RunEnd(next, b.down, stop)
		height := int32(min(limit, levels.Start(stop)) - at.level)
		if height < room.h {
			g.headroom = append(g.headroom, room)
		}
		room.h, room.w = height, min(wanted, clipped(cols.Start(next+1)-at.col))
		f.steps += 12
	}
	g.headroom = append(g.headroom, room)
	if room.w < g.width || int(room.h) < len(f.byHeight) || g.width > puzzle.MaxSide {
		g.width, g.right = room.w, 0 // only the left end is known to be safe
	}
	return int(room.h)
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
