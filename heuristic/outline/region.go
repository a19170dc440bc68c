package outline

// This file is the geometry. A region is only the list of the points where its
// outline turns, each with its sign (see grid.Corner). To take a rectangle out is
// to subtract its four signs, so no step depends on the size of anything.

import (
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
)

// A vertex is row<<14 | col<<1, plus 1 if its sign is positive. So vertices in
// rising order are in reading order. A point whose sign is 2 or -2 stands twice.
type vertex int32

func vertexAt(row, col, sign int) vertex { return vertex(row<<14 | col<<1 | (sign+1)>>1) }

func (v vertex) row() int       { return int(v >> 14) }
func (v vertex) col() int       { return int(v >> 1 & (1<<13 - 1)) }
func (v vertex) positive() bool { return v&1 == 1 }

// A region is its vertices in rising order.
type region []vertex

// regionOf returns the open cells of g, or false if they have too many vertices.
func regionOf(g grid.Grid, most int) (r region, ok bool) {
	for c := range g.Corners {
		for range max(c.Sign, -c.Sign) {
			r = append(r, vertexAt(c.Row, c.Col, c.Sign/max(c.Sign, -c.Sign)))
		}
		if len(r) > most {
			return nil, false
		}
	}
	return r, true
}

// verticesOf returns the vertices of a rectangle in rising order.
func verticesOf(r puzzle.Rect) [4]vertex {
	top, left, bottom, right := r.Row, r.Col, r.Row+r.H, r.Col+r.W
	return [4]vertex{
		vertexAt(top, left, 1), vertexAt(top, right, -1),
		vertexAt(bottom, left, -1), vertexAt(bottom, right, 1),
	}
}

// appendWithout appends to dst what is left of r without a rectangle that it holds.
func (r region) appendWithout(dst region, rect puzzle.Rect) region {
	for _, v := range verticesOf(rect) {
		for len(r) > 0 && r[0]>>1 < v>>1 {
			dst, r = append(dst, r[0]), r[1:]
		}
		if len(r) > 0 && r[0] == v {
			r = r[1:]
		} else {
			dst = append(dst, v^1)
		}
	}
	return append(dst, r...)
}

// The two directions, as indices.
const down, across = 0, 1

// A corner is a vertex with what a search needs to know of it.
type corner struct {
	at     [2]int16
	step   [2]int16 // 1 or -1: the way in which each of its two edges leaves it
	edge   [2]int16 // their lengths
	other  [2]int16 // the indices of the corners at their far ends
	convex bool     // the region has a quarter of the cells around it, not three
}

// A wall is an edge, as a ray that crosses its line sees it.
type wall struct{ line, from, to int16 }

// A survey holds the corners and edges of one region.
type survey struct {
	corners []corner
	walls   [2][]wall // that a ray in each direction can hit
	hanging []int16   // by column: one more than the corner whose edge runs down it, or 0
}

// take surveys r. Along a row, the vertices pair off into edges, and down a column too.
func (s *survey) take(r region) {
	s.corners = append(s.corners[:0], make([]corner, len(r))...)
	s.walls[down], s.walls[across] = s.walls[down][:0], s.walls[across][:0]
	for i := 0; i < len(r); i += 2 {
		row, left, right := int16(r[i].row()), int16(r[i].col()), int16(r[i+1].col())
		a, b := &s.corners[i], &s.corners[i+1]
		a.at, a.step[across], a.edge[across], a.other[across] = [2]int16{row, left}, 1, right-left, int16(i+1)
		b.at, b.step[across], b.edge[across], b.other[across] = [2]int16{row, right}, -1, right-left, int16(i)
		s.walls[down] = append(s.walls[down], wall{row, left, right})
	}
	for i := 0; i < len(r); i++ {
		// Of two corners at one point, the one that is open to the top goes first.
		if i+1 < len(r) && r[i] == r[i+1] && !r[i].positive() {
			s.link(i+1, false)
			s.link(i, false)
			i++
		} else {
			s.link(i, r[i].positive())
		}
	}
}

// link makes the i-th corner the end of the edge that hangs above it, or else the start of one.
func (s *survey) link(i int, positive bool) {
	c := &s.corners[i]
	hanging := &s.hanging[c.at[across]]
	if *hanging == 0 {
		*hanging, c.step[down] = int16(i+1), 1
	} else {
		top := &s.corners[*hanging-1]
		length := c.at[down] - top.at[down]
		c.step[down], c.edge[down], c.other[down] = -1, length, *hanging-1
		top.edge[down], top.other[down], *hanging = length, int16(i), 0
		s.walls[across] = append(s.walls[across], wall{c.at[across], top.at[down], c.at[down]})
	}
	c.convex = positive == (c.step[down] == c.step[across])
}

// run returns the number of open cells in a line from a convex corner, along one of its edges.
func (s *survey) run(c *corner, direction int) int16 {
	if s.corners[c.other[direction]].convex {
		return c.edge[direction]
	}
	line, nearest := c.at[1-direction]+(c.step[1-direction]-1)/2, uint16(puzzle.MaxGrid)
	for _, w := range s.walls[direction] {
		if uint16(line-w.from) < uint16(w.to-w.from) {
			nearest = min(nearest, uint16((w.line-c.at[direction])*c.step[direction]-1))
		}
	}
	return int16(nearest + 1)
}

// A site is a convex corner, where the next piece goes.
type site struct{ at, step, run [2]int16 }

// place returns where a move lays its piece in the site.
func (s site) place(m move) placement {
	row := s.at[down] + min(0, s.step[down]*m.h)
	col := s.at[across] + min(0, s.step[across]*m.w)
	return placement{row, col, m.h, m.w}
}

// appendSeenFrom appends the vertices that a piece in the site could reach, moved
// and mirrored as if the site were the board's top-left corner.
func (r region) appendSeenFrom(dst region, s site) region {
	for _, v := range r {
		h, w := (int16(v.row())-s.at[down])*s.step[down], (int16(v.col())-s.at[across])*s.step[across]
		if h|w > 0 && h <= s.run[down] && w <= s.run[across] {
			sign := -1
			if v.positive() == (s.step[down] == s.step[across]) {
				sign = 1
			}
			dst = append(dst, vertexAt(int(h), int(w), sign))
		}
	}
	return dst
}

// change is for the vertices seen from a site, and a piece within its runs. That
// fits unless it has a vertex inside it. If so, the region gains so many vertices.
func (r region) change(h, w int16) (gained int, fits bool) {
	own := verticesOf(puzzle.Rect{H: int(h), W: int(w)})
	gained = 2
	for _, v := range r {
		if 0 < v.row() && v.row() < int(h) && 0 < v.col() && v.col() < int(w) {
			return 0, false
		}
		if v == own[1] || v == own[2] || v == own[3] {
			gained -= 2
		}
	}
	return gained, true
}
