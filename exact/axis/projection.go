package axis

import (
	"slices"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A projection is a puzzle as it looks along one axis. Its grid is turned so that
// the axis runs down the rows: a position is a row, and a piece is so many rows
// long and takes so many cells, its size, from each of them.
type projection struct {
	open       grid.Grid // unless the board is vast
	vast       bool
	solid      bool // some cell is
	transposed bool
	length     int
	breadth    int
	shapes     []puzzle.Shape
	pieces     int
	maxLines   int // along both axes together; see proof.go

	orientations []orientation // smallest size first
	capacity     []int         // the open cells at each position, and 0 at the end
	onOutline    []bool        // by position: the outline has a side there
	sides        []int         // those positions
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

// projectAll returns the puzzle along its longer axis, and along the other unless
// that looks the same. It returns nil if the meter stops.
func projectAll(p *puzzle.Puzzle, meter *work.Meter, memory int64) []*projection {
	height, width := p.Board.Height(), p.Board.Width()
	cells := height * width
	if p.Board.Vast() {
		cells = 0
	}
	if !meter.Afford(int64(cells+80*(height+width)+400*len(p.Pieces)), memory) ||
		!meter.Spend(2000+cells/16+30*(height+width+len(p.Pieces))) {
		return nil
	}
	shapes := p.Shapes()
	first := project(p.Board, shapes, width > height)
	turning := !slices.ContainsFunc(shapes, func(s puzzle.Shape) bool { return !s.Turns && s.H != s.W })
	if turning && height == width && (first.vast || slices.Equal(first.open.Words, first.open.Transposed().Words)) {
		return []*projection{first}
	}
	return []*projection{first, project(p.Board, shapes, width <= height)}
}

func project(board puzzle.Board, shapes []puzzle.Shape, transposed bool) *projection {
	p := &projection{length: board.Height(), breadth: board.Width(), transposed: transposed, shapes: shapes}
	if transposed {
		p.length, p.breadth = p.breadth, p.length
	}
	p.orient()
	corners := p.measure(board)
	p.solid = board.Solid() > 0
	for at, side := range p.onOutline {
		if side {
			p.sides = append(p.sides, at)
		}
	}
	p.maxLines = (4*p.pieces - corners) / 4
	return p
}

// orient lists the ways in which the shapes can lie.
func (p *projection) orient() {
	p.ofLength, p.upToLength = make([]uint64, p.length+1), make([]uint64, p.length+1)
	for i, shape := range p.shapes {
		p.pieces += shape.Count
		for _, sides := range shape.Orientations() {
			o := orientation{i, sides[0], sides[1]}
			if p.transposed {
				o.length, o.size = o.size, o.length
			}
			if o.length <= p.length && o.size <= p.breadth {
				p.orientations = append(p.orientations, o)
				p.ofLength[o.length] |= 1 << i
			}
		}
	}
	slices.SortStableFunc(p.orientations, func(a, b orientation) int { return a.size - b.size })
	for at := range p.length {
		p.upToLength[at+1] = p.upToLength[at] | p.ofLength[at+1]
	}
}

// measure reads the board's outline, and returns the number of its corners.
func (p *projection) measure(board puzzle.Board) (corners int) {
	p.capacity, p.onOutline = slices.Repeat([]int{p.breadth}, p.length+1), make([]bool, p.length+1)
	p.capacity[p.length], p.onOutline[0], p.onOutline[p.length] = 0, true, true
	p.vast, p.mirrored = board.Vast(), true
	if p.vast {
		return 4
	}
	p.open = grid.From(board)
	if p.transposed {
		p.open = p.open.Transposed()
	}
	for at := range p.length {
		row := p.open.Row(at)
		p.onOutline[at] = at == 0 || !slices.Equal(row, p.open.Row(at-1))
		p.mirrored = p.mirrored && slices.Equal(row, p.open.Row(p.length-1-at))
		p.capacity[at] = p.open.Rows(at, at+1).Count()
	}
	for c := range p.open.Corners {
		corners += max(c.Sign, -c.Sign)
	}
	return corners
}
