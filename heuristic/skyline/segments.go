package skyline

import (
	"math"

	"github.com/packlab/packlab/puzzle"
)

// A segment is a run of columns that all have the same room left above them.
type segment struct{ width, room int32 }

// A skyline is the outline of a partly filled box, from left to right.
// Neighbours differ in room. The first and last segments are the walls: they
// have no room, and start with no width. A full box is a single segment.
type skyline []segment

// A valley is a segment with more room than both its neighbours. In every
// tiling some piece stands in its left corner, within its width, so to try all
// such pieces in any one valley loses nothing.
type valley struct {
	segment
	index       int
	x           int32
	left, right int32 // the room of its neighbours
}

func emptySkyline(width, height int) skyline {
	return skyline{{}, {int32(width), int32(height)}, {}}
}

// tightest returns the valley with the least width or room, which has the
// fewest ways to be filled.
func (o skyline) tightest() valley {
	var v valley
	least, x := int32(math.MaxInt32), o[0].width
	for i := 1; i < len(o)-1; i++ {
		if s := o[i]; min(s.width, s.room) < least && o.isValley(i) {
			least, v = min(s.width, s.room), valley{s, i, x, o[i-1].room, o[i+1].room}
		}
		x += o[i].width
	}
	return v
}

func (o skyline) isValley(i int) bool { return o[i].room > max(o[i-1].room, o[i+1].room) }

// rect returns where a piece lies in the left corner of v. The box fills from its last row up.
func (v *valley) rect(w, h int32) puzzle.Rect {
	return puzzle.Rect{Row: int(v.room - h), Col: int(v.x), H: int(h), W: int(w)}
}

// appendFilled appends to dst what o becomes when a piece is laid in v.
func (o skyline) appendFilled(dst skyline, v *valley, w, h int32) skyline {
	dst = append(dst, o[:v.index]...).extend(segment{w, v.room - h})
	if w < v.width {
		dst = append(dst, segment{v.width - w, v.room})
	}
	return append(dst.extend(o[v.index+1]), o[v.index+2:]...)
}

func (o skyline) extend(s segment) skyline {
	if last := &o[len(o)-1]; last.room == s.room {
		last.width += s.width
		return o
	}
	return append(o, s)
}

// holds reports whether a rectangle fits anywhere above the skyline.
func (o skyline) holds(w, h int32) bool {
	var run int32
	for _, s := range o {
		run += s.width
		if s.room < h {
			run = 0
		}
		if run >= w {
			return true
		}
	}
	return false
}
