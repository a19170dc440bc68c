package skyline

import "github.com/packlab/packlab/puzzle"

// A segment is a run of columns that all have the same room left above them.
type segment struct{ width, room int16 }

// An outline is the skyline of a partly filled box, from left to right.
// Neighbours differ in room. The first and last segments are the walls: they
// have no room, and start with no width. A full box is a single segment.
type outline []segment

// A move lays a piece w wide and h high in a corner of a valley.
type move struct{ x, room, w, h int16 }

func (m move) rect() puzzle.Rect {
	return puzzle.Rect{Row: int(m.room - m.h), Col: int(m.x), H: int(m.h), W: int(m.w)}
}

// A valley is a segment with more room than both its neighbours. In every
// tiling, some piece stands on its floor in each of its two corners, so to try
// all pieces in one corner of one valley loses nothing.
type valley struct {
	segment
	index     int
	x         int16
	near, far int16 // the room of the neighbours at the corner to fill and at the other
	fromRight bool  // the corner to fill is the right one
}

func emptyOutline(width, height int) outline {
	return outline{{}, {int16(width), int16(height)}, {}}
}

// narrowest returns the narrowest valley, which has the fewest ways to be
// filled. The corner to fill is the one under the taller neighbour.
func (o outline) narrowest() valley {
	v, x := valley{segment: segment{width: puzzle.MaxSide + 1}}, o[0].width
	for i := 1; i < len(o)-1; i++ {
		if s := o[i]; s.width < v.width && o.isValley(i) {
			v.segment, v.index, v.x = s, i, x
		}
		x += o[i].width
	}
	left, right := o[v.index-1].room, o[v.index+1].room
	v.near, v.far, v.fromRight = min(left, right), max(left, right), right < left
	return v
}

func (o outline) isValley(i int) bool { return o[i].room > max(o[i-1].room, o[i+1].room) }

func (v *valley) move(w, h int16) move {
	if v.fromRight {
		return move{v.x + v.width - w, v.room, w, h}
	}
	return move{v.x, v.room, w, h}
}

// appendFilled appends to dst what o becomes when a piece is laid in v.
func (o outline) appendFilled(dst outline, v *valley, w, h int16) outline {
	first, second := segment{w, v.room - h}, segment{v.width - w, v.room}
	if v.fromRight {
		first, second = second, first
	}
	dst = append(dst, o[:v.index]...)
	if first.width > 0 {
		dst = dst.extend(first)
	}
	if second.width > 0 {
		dst = dst.extend(second)
	}
	return append(dst.extend(o[v.index+1]), o[v.index+2:]...)
}

func (o outline) extend(s segment) outline {
	if last := &o[len(o)-1]; last.room == s.room {
		last.width += s.width
		return o
	}
	return append(o, s)
}

// holds reports whether a rectangle fits anywhere above the outline.
func (o outline) holds(w, h int16) bool {
	var run int16
	for _, s := range o {
		if run += s.width; s.room < h {
			run = 0
		}
		if run >= w {
			return true
		}
	}
	return false
}
