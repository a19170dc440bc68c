package axis

import (
	"slices"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
)

// A projection is a puzzle as it looks along one axis. Its grid is turned so that
// the axis runs down the rows: a position is a row, and a piece is so many rows
// long and takes so many cells, its size, from each of them.
type projection struct {
	open       grid.Grid
	transposed bool
	length     int
	breadth    int
	shapes     []puzzle.Shape
	pieces     int
	maxLines   int // along both axes together; see proof.go

	orientations []orientation // smallest size first
	capacity     []int         // the open cells at each position, and 0 at the end
	onOutline    []bool        // by position: the outline has a side there
	mirrored     bool          // the board is the same from the other end

	// Sets of the first 64 shapes, by length. They only serve to cut, so leaving
	// the others out loses no tiling.
	ofLength   []uint64
	upToLength []uint64
}

// An orientation is one way in which a shape may lie.
type orientation struct{ shape, length, size int }

// A start is a piece that has its position, and is yet to be placed across.
type start struct {
	orientation
	at int
}

func project(open grid.Grid, shapes []puzzle.Shape, transposed bool) *projection {
	if transposed {
		open = open.Transposed()
	}
	p := &projection{
		open: open, transposed: transposed, length: open.H, breadth: open.W, shapes: shapes, mirrored: true,
		capacity: make([]int, open.H+1), onOutline: make([]bool, open.H+1),
		ofLength: make([]uint64, open.H+1), upToLength: make([]uint64, open.H+1),
	}
	for i, shape := range shapes {
		p.pieces += shape.Count
		for _, sides := range shape.Orientations() {
			o := orientation{i, sides[0], sides[1]}
			if transposed {
				o.length, o.size = o.size, o.length
			}
			if o.length <= open.H && o.size <= open.W {
				p.orientations = append(p.orientations, o)
				p.ofLength[o.length] |= 1 << i
			}
		}
	}
	slices.SortStableFunc(p.orientations, func(a, b orientation) int { return a.size - b.size })
	for at := range open.H {
		p.upToLength[at+1] = p.upToLength[at] | p.ofLength[at+1]
		p.onOutline[at] = at == 0 || !slices.Equal(open.Row(at), open.Row(at-1))
		p.mirrored = p.mirrored && slices.Equal(open.Row(at), open.Row(open.H-1-at))
		p.capacity[at] = open.Rows(at, at+1).Count()
	}
	p.onOutline[open.H] = true
	corners := 0
	for c := range open.Corners {
		corners += max(c.Sign, -c.Sign)
	}
	p.maxLines = (4*p.pieces - corners) / 4
	return p
}
