package bitboard

import (
	"math/bits"

	"github.com/packlab/packlab/puzzle"
)

// A corner is an open cell with closed cells on two adjacent sides. Whatever
// piece covers it has a corner there, and extends in the directions down and
// right, each +1 or -1: one placement for each orientation, at most.
type corner struct {
	fits                     uint64 // which of the 64 smallest orientations fit here
	row, col                 int16
	top, bottom, left, right int16 // the cells that fits depends on, inclusive
	down, across             int8
}

// corners is the set of all corners, with a trail to undo changes.
type corners struct {
	all   []corner
	trail []cornerUndo

	// Sets of the 64 smallest orientations. They only rank corners, so leaving
	// the larger ones out loses no tiling.
	ofHeight  []uint64
	upToWidth []uint64
}

type cornerUndo struct {
	index int
	was   corner
}

func (cs *corners) init(b *board, orientations []orientation, pieces int) {
	small := orientations[max(0, len(orientations)-64):]
	tallest, widest := 0, 0
	for _, o := range small {
		tallest, widest = max(tallest, o.h), max(widest, o.w)
	}
	cs.ofHeight, cs.upToWidth = make([]uint64, tallest+1), make([]uint64, widest+1)
	for _, o := range small {
		cs.ofHeight[o.h] |= o.bit
		cs.upToWidth[o.w] |= o.bit
	}
	for w := range widest {
		cs.upToWidth[w+1] |= cs.upToWidth[w]
	}
	cs.all, cs.trail = make([]corner, 0, 96), make([]cornerUndo, 0, 128)
	// The pieces cannot remove more corners than they have, so the set never
	// runs dry if the rest are left out.
	for row := 1; row < b.rows.H-1 && len(cs.all) <= 4*pieces; row++ {
		for col := 1; col < b.rows.W-1; col++ {
			if n := run(&b.rows, row, col, 1); n > 0 {
				for _, down := range [...]int{1, -1} {
					cs.addIf(b, row, col, down, 1)
					cs.addIf(b, row, col+n-1, down, -1)
				}
				col += n
			}
		}
	}
}

// addIf records a cell as a corner of the given kind if it is one.
func (cs *corners) addIf(b *board, row, col, down, across int) {
	if g := &b.rows; bit(g, row, col) == 1 && bit(g, row-down, col)|bit(g, row, col-across) == 0 {
		cs.all = append(cs.all, corner{row: int16(row), col: int16(col), down: int8(down), across: int8(across)})
		cs.measure(b, &cs.all[len(cs.all)-1])
	}
}

// measure finds what fits at c by walking down the staircase of open cells.
func (cs *corners) measure(b *board, c *corner) {
	row, col, down, across := int(c.row), int(c.col), int(c.down), int(c.across)
	width := min(run(&b.rows, row, col, across), len(cs.upToWidth)-1)
	height := min(run(&b.cols, col, row, down), len(cs.ofHeight)-1)
	lastRow, lastCol := c.row+int16((height-1)*down), c.col+int16((width-1)*across)
	c.top, c.bottom = min(c.row, lastRow), max(c.row, lastRow)
	c.left, c.right = min(c.col, lastCol), max(c.col, lastCol)
	fits := cs.ofHeight[1] & cs.upToWidth[width]
	for _, ofHeight := range cs.ofHeight[2 : height+1] {
		row += down
		if width > 1 {
			width = min(width, run(&b.rows, row, col, across))
		}
		fits |= ofHeight & cs.upToWidth[width]
	}
	c.fits = fits
}

// cover updates the set after r was covered on b, and returns the number of
// corners that it had to measure.
func (cs *corners) cover(b *board, r puzzle.Rect) (measured int) {
	top, bottom, left, right := int16(r.Row), int16(r.Row+r.H-1), int16(r.Col), int16(r.Col+r.W-1)
	for i := len(cs.all) - 1; i >= 0; i-- {
		c := &cs.all[i]
		if (c.bottom-top)|(bottom-c.top)|(c.right-left)|(right-c.left) < 0 {
			continue
		}
		cs.trail = append(cs.trail, cornerUndo{i, *c})
		if bit(&b.rows, int(c.row), int(c.col)) == 1 {
			cs.measure(b, c)
			measured++
			continue
		}
		last := len(cs.all) - 1
		cs.trail = append(cs.trail, cornerUndo{last, cs.all[last]})
		*c, cs.all = cs.all[last], cs.all[:last]
	}
	// A new corner has r on one side, and ends a run along that side.
	kept := len(cs.all)
	for _, side := range [...][2]int{{r.Row + r.H, 1}, {r.Row - 1, -1}} {
		for col := r.Col; col < r.Col+r.W; col++ {
			if n := run(&b.rows, side[0], col, 1); n > 0 {
				cs.addIf(b, side[0], col, side[1], 1)
				col += n
				if col <= r.Col+r.W {
					cs.addIf(b, side[0], col-1, side[1], -1)
				}
			}
		}
	}
	for _, side := range [...][2]int{{r.Col + r.W, 1}, {r.Col - 1, -1}} {
		for row := r.Row; row < r.Row+r.H; row++ {
			if n := run(&b.cols, side[0], row, 1); n > 0 {
				cs.addIf(b, row, side[0], 1, side[1])
				row += n
				if row <= r.Row+r.H {
					cs.addIf(b, row-1, side[0], -1, side[1])
				}
			}
		}
	}
	return measured + len(cs.all) - kept
}

// undo returns to the time when the set and its trail had the given lengths.
func (cs *corners) undo(size, trail int) {
	cs.all = cs.all[:size]
	for i := len(cs.trail) - 1; i >= trail; i-- {
		cs.all[cs.trail[i].index] = cs.trail[i].was
	}
	cs.trail = cs.trail[:trail]
}

// tightest returns the corner where the fewest live orientations fit, and their
// number. Of equals it takes the newest, which keeps the search in one place.
func (cs *corners) tightest(live uint64) (best corner, options int) {
	index, options := 0, 65
	for i := len(cs.all) - 1; i >= 0; i-- {
		if n := bits.OnesCount64(cs.all[i].fits & live); n < options {
			index, options = i, n
		}
	}
	return cs.all[index], options
}
