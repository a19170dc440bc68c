package encode

// The edge and wall encodings.
//
// Each border between two open cells has a variable that says "wall". A
// placement implies walls on its outline and none inside. If two different
// rectangles overlap, the outline of one passes through the other, so no
// at-most-one constraint is needed. Two more kinds of clause hold in every
// tiling and let the solver reason about walls alone: walls meet only in T's and
// crosses, and each top-left corner has a placement anchored in it. The last does
// not hold with waste, where an empty cell has walls all round.
//
// A placement of h x w costs about 2hw clauses in the edge encoding, and h+w+4
// in the wall encoding, where placements share variables for runs of borders.

import (
	"math/bits"

	"github.com/packlab/packlab/encode/cnf"
	"github.com/packlab/packlab/puzzle"
)

// A side names one of a cell's borders.
type side int8

const (
	top side = iota
	left
)

// A run says of length cells in a line that the same side of each is a wall, or
// that none is. Walls run along the side, and gaps across it.
type run struct {
	row, col, length int32
	side             side
	wall             bool
}

// from returns the part of the run that starts at its i-th cell.
func (r run) from(i, length int32) run {
	if (r.side == top) == r.wall {
		r.col += i
	} else {
		r.row += i
	}
	r.length = length
	return r
}

type borderEncoder struct {
	*builder
	board   puzzle.Board
	stride  int
	walls   [2][]cnf.Lit // by side and row*stride+col, with a row and a column to spare
	runs    map[run]cnf.Lit
	anchors [][]cnf.Lit // the placements, by their top-left cell
}

func (b *builder) borders(p *puzzle.Puzzle, rects []puzzle.Rect, encoding Encoding) {
	board := p.Board
	const pointBytes, anchorBytes = 32, 8
	e := borderEncoder{builder: b, board: board, stride: board.Width() + 1, runs: map[run]cnf.Lit{}}
	points := (board.Height() + 1) * e.stride
	b.room -= int64(points)*pointBytes + int64(len(rects))*anchorBytes
	if !b.alive() {
		return
	}
	e.walls = [2][]cnf.Lit{make([]cnf.Lit, points), make([]cnf.Lit, points)}
	e.anchors = make([][]cnf.Lit, points)
	for point := 0; point < points && b.alive(); point++ {
		row, col := point/e.stride, point%e.stride
		e.walls[top][point], e.walls[left][point] = e.border(row, col, row-1, col), e.border(row, col, row, col-1)
	}
	for i := 0; i < len(rects) && b.alive(); i++ {
		e.place(cnf.Lit(i+1), rects[i], encoding)
	}
	for point := 0; point < points && b.alive(); point++ {
		e.junction(point)
		if !p.Waste && board.Open(point/e.stride, point%e.stride) {
			b.add(append(e.anchors[point], -e.walls[top][point], -e.walls[left][point])...)
		}
	}
}

// border returns a new border. Beside a solid cell there is always a wall.
func (e *borderEncoder) border(row1, col1, row2, col2 int) cnf.Lit {
	e.meter.Spend(8)
	if e.board.Open(row1, col1) && e.board.Open(row2, col2) {
		return e.newVar()
	}
	return always
}

func (e *borderEncoder) place(placement cnf.Lit, rect puzzle.Rect, encoding Encoding) {
	point := rect.Row*e.stride + rect.Col
	e.anchors[point] = append(e.anchors[point], placement)
	imply := func(r run) {
		if encoding == Wall {
			e.add(-placement, e.literal(r))
			return
		}
		for i := range r.length {
			e.add(-placement, e.literal(r.from(i, 1)))
		}
	}
	row, col, h, w := int32(rect.Row), int32(rect.Col), int32(rect.H), int32(rect.W)
	imply(run{row, col, w, top, true})
	imply(run{row + h, col, w, top, true})
	imply(run{row, col, h, left, true})
	imply(run{row, col + w, h, left, true})
	for i := int32(0); i < h && e.alive(); i++ {
		imply(run{row + i, col + 1, w - 1, left, false})
	}
	for i := int32(0); i < w && e.alive(); i++ {
		imply(run{row + 1, col + i, h - 1, top, false})
	}
}

// literal returns one that implies the run. A long run is two shorter ones
// whose length is a power of two, so that all lengths share their parts.
func (e *borderEncoder) literal(r run) cnf.Lit {
	if r.length == 0 {
		return always
	}
	if r.length == 1 {
		wall := e.walls[r.side][int(r.row)*e.stride+int(r.col)]
		if r.wall {
			return wall
		}
		return -wall
	}
	const runBytes = 64
	e.meter.Spend(30)
	lit, known := e.runs[r]
	if !known {
		part := int32(1) << (bits.Len32(uint32(r.length-1)) - 1)
		first, last := e.literal(r.from(0, part)), e.literal(r.from(r.length-part, part))
		lit = always
		if first != always || last != always {
			lit = e.newVar()
			e.add(-lit, first)
			e.add(-lit, last)
		}
		e.runs[r] = lit
		e.room -= runBytes
	}
	return lit
}

// junction forbids a wall to end or to bend at a grid point: if two adjacent
// arms are no walls, one piece has three of the four cells, and so has all.
func (e *borderEncoder) junction(point int) {
	if point < e.stride || point%e.stride == 0 {
		return
	}
	arms := [4]cnf.Lit{e.walls[left][point-e.stride], e.walls[top][point], e.walls[left][point], e.walls[top][point-1]}
	for i := range arms {
		e.add(arms[i], arms[(i+1)%4], -arms[(i+2)%4])
		e.add(arms[i], arms[(i+1)%4], -arms[(i+3)%4])
	}
}
