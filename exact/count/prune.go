package count

import (
	"math/bits"

	"github.com/packlab/packlab/internal/sums"
)

// A supply sums up the pieces that are left, as they lie in the current frame.
type supply struct {
	across, down sums.Short // of widths and of heights
	// narrow[k] is the area of the pieces that can lie at most k wide, and flat[k]
	// of those that can lie at most k high, for k below model.thick.
	narrow, flat [64]int
}

// extents returns the least height and width that a shape can have in the frame.
func (c *cursor) extents(shape int) (h, w int) {
	switch s := &c.shapes[shape]; {
	case s.Turns:
		return s.H, s.H
	case c.hole.transposed:
		return s.W, s.H
	default:
		return s.H, s.W
	}
}

// takeStock sets the supply, when no cell above row top is uncovered. It reports
// false if a piece that is left fits only further up, or if no choice of pieces
// has the area that is left of this hole.
func (c *cursor) takeStock(top int) bool {
	s := &c.supply
	clear(s.narrow[:c.thick])
	clear(s.flat[:c.thick])
	across, down, areas, area := sums.Zero, sums.Zero, sums.Zero, 0
	for i := range c.shapes {
		count, shape := c.stock.fields[i].get(c.state), &c.shapes[i]
		if count == 0 {
			continue
		}
		if c.lastRow[i] < c.hole.firstRow+top {
			return false
		}
		h, w := c.extents(i)
		if c.turning {
			across = across.With(count, shape.H, shape.W)
			down = across
		} else if shape.Turns {
			across, down = across.With(count, shape.H, shape.W), down.With(count, shape.H, shape.W)
		} else {
			across, down = across.With(count, w, w), down.With(count, h, h)
		}
		if c.hole.areaAfter > 0 {
			areas = areas.With(count, shape.Area(), shape.Area())
		}
		area += count * shape.Area()
		s.flat[min(h, 63)] += count * shape.Area()
		s.narrow[min(w, 63)] += count * shape.Area()
	}
	for k := 1; k < c.thick; k++ {
		s.narrow[k] += s.narrow[k-1]
		s.flat[k] += s.flat[k-1]
	}
	s.across, s.down = across, down
	return c.hole.areaAfter == 0 || areas.Has(area-c.hole.areaAfter)
}

// viable reports false if the supply, less one piece of the shape spent, cannot
// fill what is below s.
func (c *cursor) viable(s skyline, spent int) bool {
	if c.hole.below == nil {
		return c.viableInRectangle(s, spent)
	}
	return c.linesAreSums(s)
}

// linesAreSums looks across each valley and down from each segment. A line of
// uncovered cells between two ends is exactly the sides of some pieces, so its
// length must be a sum of sides.
func (c *cursor) linesAreSums(s skyline) bool {
	col := 0
	for i, seg := range s {
		if seg.level < c.hole.height && !c.supply.down.Has(c.hole.depth(seg.level, col)) ||
			!c.supply.across.Has(seg.width) && s.isValley(c.hole, i, col) {
			return false
		}
		col += seg.width
	}
	return true
}

// viableInRectangle looks at all lines, which a rectangle makes cheap. Besides,
// the cells in lines of length k or less can only be covered by pieces that are
// no longer, which must have that much area (Martello and Toth's bound for bin
// packing, as Korf uses it for rectangles).
func (c *cursor) viableInRectangle(s skyline, spent int) bool {
	// Rows from a well's level down have a line that takes in its columns.
	type well struct{ level, col int }
	var room [16]well
	wells, col := room[:0], 0
	c.rows.lengths, c.columns.lengths = 0, 0
	for i := 0; i <= len(s); i++ {
		seg := segment{level: c.hole.height}
		if i < len(s) {
			seg = s[i]
		}
		depth := c.hole.height - seg.level
		if !c.supply.down.Has(depth) {
			return false
		}
		if depth < c.thick {
			c.columns.add(depth, depth*seg.width)
		}
		start := col
		for last := len(wells) - 1; last >= 0 && wells[last].level <= seg.level; last-- {
			top, bottom := wells[last], seg.level
			if last > 0 {
				bottom = min(bottom, wells[last-1].level)
			}
			if width := col - top.col; bottom > top.level {
				if !c.supply.across.Has(width) {
					return false
				}
				if width < c.thick {
					c.rows.add(width, width*(bottom-top.level))
				}
			}
			start, wells = top.col, wells[:last]
		}
		wells, col = append(wells, well{seg.level, start}), col+seg.width
	}
	h, w := c.extents(spent)
	area := c.shapes[spent].Area()
	return c.rows.metBy(&c.supply.narrow, w, area) && c.columns.metBy(&c.supply.flat, h, area)
}

// A demand is the number of cells in lines of each length.
type demand struct {
	lengths uint64 // those for which cells is set
	cells   [64]int
}

func (d *demand) add(length, cells int) {
	length &= 63
	if d.lengths>>length&1 != 0 {
		cells += d.cells[length]
	}
	d.cells[length] = cells
	d.lengths |= 1 << length
}

// metBy reports whether, for each k, the lines up to length k have at most
// supply[k] cells, once a piece of the given side and area is taken from that.
func (d *demand) metBy(supply *[64]int, side, area int) bool {
	cells := 0
	for lengths := d.lengths; lengths != 0; lengths &= lengths - 1 {
		k := bits.TrailingZeros64(lengths) & 63
		if k >= side {
			cells, area = cells+area, 0
		}
		if cells += d.cells[k]; cells > supply[k] {
			return false
		}
	}
	return true
}
