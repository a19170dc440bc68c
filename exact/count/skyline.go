package count

import (
	"slices"

	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A segment is some adjacent columns whose first uncovered cells are all in one
// row, its level. Everything above is covered or solid. A column that is done
// has the height of the frame as its level.
type segment struct{ level, width int }

// A skyline is a hole's segments from left to right. Neighbours differ in
// level, so that equal regions have equal skylines.
type skyline []segment

func (s skyline) with(level, width int) skyline {
	if last := len(s) - 1; last >= 0 && s[last].level == level {
		s[last].width += width
	} else if width > 0 {
		s = append(s, segment{level, width})
	}
	return s
}

// withCovered appends columns of h that are covered down to row.
func (s skyline) withCovered(h *hole, row, col, width int) skyline {
	if h.below == nil {
		return s.with(row, width)
	}
	for i := range width {
		s = s.with(h.firstOpen(row, col+i), 1)
	}
	return s
}

// isValley reports whether the i-th segment, which starts at col, has no
// uncovered cell at either end. Its first cell is then the top-left cell of some
// piece in every tiling, and that piece is no wider than the segment.
func (s skyline) isValley(h *hole, i, col int) bool {
	level := s[i].level
	return level < h.height &&
		(i == 0 || s[i-1].level > level || h.depth(level, col-1) <= 0) &&
		(i == len(s)-1 || s[i+1].level > level || h.depth(level, col+s[i].width) <= 0)
}

// A cursor is one goroutine's place in the search.
type cursor struct {
	*model
	meter *work.Meter

	// The state that was entered last.
	state   []uint64
	hole    *hole
	skyline skyline
	supply  supply
	valley  int // the segment to branch on
	col     int // where it starts

	rows, columns demand
	moves         []orientation
	next          skyline
	child         []uint64
	mergeMirror   bool

	played   orientation // the last move
	mirrored bool        // its child is the mirror image of what it left
}

// root returns the first state.
func (c *cursor) root() []uint64 {
	return c.pack(c.stock.full(c.shapes), skyline(nil).withCovered(c.holes[0], 0, 0, c.holes[0].width))
}

func (c *cursor) pack(state []uint64, s skyline) []uint64 {
	word, shift := uint64(0), 0
	for _, seg := range s {
		if shift+c.segmentBits > 64 {
			state, word, shift = append(state, word), 0, 0
		}
		word |= uint64(seg.level<<(c.widthBits&63)|seg.width) << (shift & 63)
		shift += c.segmentBits
	}
	return append(state, word)
}

// enter makes state the current one. It reports false if that has no tiling.
func (c *cursor) enter(state []uint64) bool {
	c.state, c.hole = state, c.holes[c.holeField.get(state)]
	s, top := c.skyline[:0], c.hole.height
	widthBits, segmentBits := c.widthBits&63, c.segmentBits&63
	for _, word := range state[c.stock.words:] {
		for ; word != 0; word >>= segmentBits {
			packed := int(word & (1<<segmentBits - 1))
			s = append(s, segment{level: packed >> widthBits, width: packed & (1<<widthBits - 1)})
			top = min(top, packed>>widthBits)
		}
	}
	c.skyline = s
	if !c.meter.Spend(30+10*len(c.shapes)+10*len(s)) || !c.takeStock(top) || !c.linesAreSums(s) || !c.hasRoom(s) {
		return false
	}
	c.chooseValley()
	return true
}

// chooseValley picks the narrowest valley, as few pieces fit it. Valleys that
// every piece fits count as equal, and of equals it picks the highest: sweeping
// the hole row by row keeps the skylines few.
func (c *cursor) chooseValley() {
	best, col := segment{width: c.longest + 1}, 0
	for i, seg := range c.skyline {
		seg.width = min(seg.width, c.longest)
		better := seg.width < best.width || seg.width == best.width && seg.level < best.level
		if better && c.skyline.isValley(c.hole, i, col) {
			best, c.valley, c.col = seg, i, col
		}
		col += c.skyline[i].width
	}
}

// fitting returns the pieces that fit the corner of the valley, and leave gaps
// beside and below them that others might fill.
func (c *cursor) fitting() []orientation {
	valley, moves := c.skyline[c.valley], c.moves[:0]
	line := c.hole.depth(valley.level, c.col)
	depth, measured := line, 1
	for _, l := range c.orientationsIn(c.hole) {
		if l.w > valley.width {
			break
		}
		for ; c.hole.below != nil && measured < l.w; measured++ {
			depth = min(depth, c.hole.depth(valley.level, c.col+measured))
		}
		if l.h > depth || c.stock.fields[l.shape].get(c.state) == 0 {
			continue
		}
		if c.supply.across.Has(valley.width-l.w) && c.supply.down.Has(line-l.h) {
			moves = append(moves, l)
		}
	}
	c.moves = moves
	return moves
}

// rect returns where a move puts its piece, in the hole's frame.
func (c *cursor) rect(l orientation) puzzle.Rect {
	return puzzle.Rect{Row: c.skyline[c.valley].level, Col: c.col, H: l.h, W: l.w}
}

// play returns the state after a move, which is empty if the board is tiled and
// holds until the next call. It reports false if that state has no tiling.
func (c *cursor) play(l orientation) (child []uint64, ok bool) {
	c.meter.Spend(10 + 6*len(c.skyline))
	c.played, c.mirrored = l, false
	h, valley := c.hole, c.skyline[c.valley]
	next := append(c.next[:0], c.skyline[:c.valley]...).
		withCovered(h, valley.level+l.h, c.col, l.w).with(valley.level, valley.width-l.w)
	if rest := c.skyline[c.valley+1:]; len(rest) > 0 {
		next = append(next.with(rest[0].level, rest[0].width), rest[1:]...)
	}
	c.next = next
	filled := len(next) == 1 && next[0].level == h.height
	if filled && h.areaAfter == 0 {
		return nil, true
	}
	if !filled && !c.viable(next, l.shape) {
		return nil, false
	}
	child = append(c.child[:0], c.state[:c.stock.words]...)
	c.stock.fields[l.shape].add(child, -1)
	if filled {
		c.holeField.add(child, 1)
		h = c.holes[c.holeField.get(child)]
		next = next[:0].withCovered(h, 0, 0, h.width)
	} else if c.mergeMirror && slices.Contains(h.group, flipCols) {
		c.mirrored = next.orient()
	}
	c.child = c.pack(child, next)
	return c.child, true
}

// orient mirrors s or not, with the same outcome for s and for its mirror image, and reports which.
func (s skyline) orient() (mirrored bool) {
	for i, j := 0, len(s)-1; i < j; i, j = i+1, j-1 {
		if s[i] != s[j] {
			mirrored = s[i].level < s[j].level || s[i].level == s[j].level && s[i].width < s[j].width
			break
		}
	}
	if mirrored {
		slices.Reverse(s)
	}
	return mirrored
}
