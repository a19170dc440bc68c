package encode

// The order encoding of Soh, Inoue, Tamura, Banbara and Nabeshima ("A SAT-based method
// for solving the two-dimensional strip packing problem", 2010).
//
// Each piece has an integer for its row and one for its column. Of any two pieces, one
// lies above or to the left of the other, and a variable for each of those four relations
// implies an inequality. So n pieces with d positions on an axis cost about 2*n*n*d
// clauses, whatever their area. We add turning, blocks, and the loads of loads.go.
//
// The reductions together lose no last packing. Take any packing and one axis at a time,
// first the one along which equal pieces are ordered. Mirror it if the largest piece is in
// the far half, push all pieces towards 0, and number equal pieces in order. A push only
// lowers coordinates, so it keeps the largest piece in the near half, and on the second
// axis it keeps the order of pieces that start level on the first.

import (
	"context"
	"fmt"
	"io"

	"github.com/packlab/packlab/encode/cnf"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// Reductions make the order encoding smaller or its search shorter. With any of them, the
// formula has a model just if the puzzle has a packing.
type Reductions struct {
	Pairs    bool // two pieces that are too long together never lie end to end
	Equal    bool // equal pieces lie in order, so a packing has only one set of coordinates
	Quadrant bool // the largest piece starts in the top left quarter; this drops packings
	Normal   bool // pieces start only at normal patterns; this drops packings with waste
	Loads    bool // the pieces that cross a row or a column fit into it
}

// AllReductions are the default.
var AllReductions = Reductions{Pairs: true, Equal: true, Quadrant: true, Normal: true, Loads: true}

// ForListing returns r as it must be for each packing of p to have one set of coordinates.
func (r Reductions) ForListing(p *puzzle.Puzzle) Reductions {
	r.Equal, r.Quadrant, r.Normal = true, false, r.Normal && p.Spare() == 0
	return r
}

// A body is the variables of a loose piece.
type body struct {
	loose
	start, end [2]integer // the end of a piece that turns may be too large
	turned     cnf.Lit
}

// liesLong returns the literal that says that a piece that turns has its longer side along an axis.
func (b body) liesLong(a axis) cnf.Lit {
	if b.ways[0][a] == b.longest(a) {
		return -b.turned
	}
	return b.turned
}

type orderEncoder struct {
	*builder
	*layout
	Reductions
	starts [][2][]int // the positions of each piece
	sorted axis       // equal pieces lie in order along this axis, and then along the other

	side   [2]integer
	bodies []body
}

// toOrder encodes the pieces of p in a box with sides from least to most.
func toOrder(ctx context.Context, p *puzzle.Puzzle, least, most Box, options CNFOptions) (*CNF, error) {
	meter := work.NewMeter(ctx, 0)
	l, err := newLayout(p, least, most, meter)
	if err != nil {
		return nil, err
	}
	if spare := l.spare(l.most); l.hopeless || spare < 0 || spare > 0 && !p.Waste {
		contradiction := new(cnf.Formula)
		contradiction.Add()
		side := [2]integer{constant(least.H), constant(least.W)}
		return &CNF{Formula: contradiction, side: side, decoder: coordinates{}}, nil
	}
	e := &orderEncoder{layout: l, Reductions: options.Reductions, starts: make([][2][]int, len(l.pieces))}
	e.Quadrant = e.Quadrant && len(l.blocks) == 0 && len(l.pieces) > 0 // mirroring would move the blocks
	var sides [2][]int
	var starts pair
	for _, a := range axes {
		r := ruler{layout: l, axis: a, normal: e.Normal, meter: meter, memory: options.Memory}
		sides[a], starts[a] = r.sides(), e.findStarts(r)
	}
	if err := meter.Err(); err != nil {
		return nil, err
	}
	// Proofs tend to rest on the axis with fewer positions, so that is where the order helps.
	if starts[across] <= starts[down] {
		e.sorted = across
	}
	held := int64(starts[down]+starts[across]) * valueBytes
	formula, err := build(ctx, 0, held, options, func(b *builder) {
		e.builder = b
		e.side = [2]integer{b.newInteger(sides[down]), b.newInteger(sides[across])}
		e.write()
		options.finish(b, e.side)
	})
	if err != nil {
		return nil, err
	}
	return &CNF{Formula: formula, side: e.side, decoder: coordinates{e.bodies, l.placed}}, nil
}

// findStarts lists each piece's positions along the ruler's axis, and returns how many there are.
func (e *orderEncoder) findStarts(r ruler) (total int) {
	a := r.axis
	for i := 0; i < len(e.pieces) && r.meter.Err() == nil; i++ {
		if e.pieces[i].twin {
			e.starts[i][a] = e.starts[i-1][a]
		} else {
			e.starts[i][a] = r.positions(i, e.most[a]-e.pieces[i].shortest(a))
		}
		total += len(e.starts[i][a])
	}
	if e.Quadrant {
		all := e.starts[0][a]
		far := above(all, (e.most[a]-e.pieces[0].shortest(a))/2)
		e.starts[0][a] = all[:len(all)-len(far)]
	}
	return total
}

func (e *orderEncoder) write() {
	e.bodies = nil
	for i := 0; i < len(e.pieces) && e.alive(); i++ {
		e.bodies = append(e.bodies, e.newBody(i))
	}
	for _, b := range e.blocks {
		e.add(e.side[down].atLeast(b.end[down]))
		e.add(e.side[across].atLeast(b.end[across]))
	}
	for j, second := range e.bodies {
		equal := e.Equal
		for i := j - 1; i >= 0 && e.alive(); i-- {
			equal = equal && e.bodies[i+1].twin
			e.separate(e.bodies[i], second, equal)
		}
		if e.Equal && second.twin {
			e.notAbove(always, e.bodies[j-1].start[e.sorted], second.start[e.sorted])
		}
		for i := 0; i < len(e.blocks) && e.alive(); i++ {
			e.avoid(second, e.blocks[i])
		}
	}
	for _, a := range axes {
		if e.Quadrant && e.alive() {
			e.nearHalf(e.bodies[0], a)
		}
		if e.Loads && e.alive() {
			e.loads(a)
		}
	}
}

// newBody makes the variables of the i-th piece, and keeps it inside the box.
func (e *orderEncoder) newBody(i int) body {
	b := body{loose: e.pieces[i], turned: never}
	if len(b.ways) > 1 {
		b.turned = e.newVar()
	}
	for _, a := range axes {
		starts := e.starts[i][a]
		b.start[a] = e.newInteger(starts)
		b.end[a] = b.start[a].plus(b.shortest(a))
		if len(b.ways) > 1 {
			short := union(nil, starts, b.shortest(a), e.most[a])
			b.end[a] = e.newInteger(union(short, starts, b.longest(a), e.most[a]))
			e.notAbove(always, b.start[a].plus(b.shortest(a)), b.end[a])
			e.notAbove(b.liesLong(a), b.start[a].plus(b.longest(a)), b.end[a])
		}
		e.notAbove(always, b.end[a], e.side[a])
	}
	return b
}

// separate keeps two pieces apart. If they are equal, the first comes first.
func (e *orderEncoder) separate(first, second body, equal bool) {
	var ahead, behind [2]cnf.Lit
	for _, a := range axes {
		ahead[a], behind[a] = e.precedes(first, second, a), never
		if !equal || a != e.sorted {
			behind[a] = e.precedes(second, first, a)
		}
		e.add(-ahead[a], -behind[a])
	}
	e.add(ahead[down], behind[down], ahead[across], behind[across])
	if a := e.sorted; equal && behind[a.other()] != never {
		e.notAbove(behind[a.other()], first.start[a].plus(1), second.start[a])
	}
}

// precedes returns a literal that implies that one piece ends before another starts.
func (e *orderEncoder) precedes(first, second body, a axis) cnf.Lit {
	if e.Pairs && first.end[a].least() > second.start[a].most() {
		return never
	}
	relation := e.newVar()
	e.notAbove(relation, first.end[a], second.start[a])
	return relation
}

// avoid keeps a piece off a block. That takes one clause, as the block's sides are numbers.
func (e *orderEncoder) avoid(b body, fixed block) {
	e.add(b.end[down].atMost(fixed.start[down]), b.start[down].atLeast(fixed.end[down]),
		b.end[across].atMost(fixed.start[across]), b.start[across].atLeast(fixed.end[across]))
}

// nearHalf has a piece start no later than it would in the middle, whatever side the box has.
func (e *orderEncoder) nearHalf(b body, a axis) {
	for k := 1; k < len(b.start[a].lits); k++ {
		e.add(-b.start[a].lits[k], e.side[a].atLeast(2*b.start[a].value(k)+b.shortest(a)))
	}
}

// coordinates decode the order encoding.
type coordinates struct {
	bodies []body
	placed []puzzle.Rect
}

func (c coordinates) rects(m model) []puzzle.Rect {
	rects := append([]puzzle.Rect(nil), c.placed...)
	for _, b := range c.bodies {
		size := b.ways[0]
		if m.holds(b.turned) {
			size = b.ways[1]
		}
		row, col := b.start[down].in(m), b.start[across].in(m)
		rects = append(rects, puzzle.Rect{Row: row, Col: col, H: size[down], W: size[across]})
	}
	return rects
}

func (c coordinates) another(m model) (clause []cnf.Lit) {
	for _, b := range c.bodies {
		for _, start := range b.start {
			at := start.in(m)
			clause = append(clause, start.atMost(at-1), start.atLeast(at+1))
		}
		if m.holds(b.turned) {
			clause = append(clause, -b.turned)
		} else {
			clause = append(clause, b.turned)
		}
	}
	return clause
}

func (c coordinates) explain(w io.Writer) {
	fmt.Fprintln(w, "c coordinates: variable, piece, and what holds if it is true")
	fmt.Fprintln(w, "c a piece's row and column are the largest that hold, or 0; the variable 0 always holds")
	for _, b := range c.bodies {
		for k, size := range b.ways {
			// The second way overrules the first.
			variable := [...]cnf.Lit{0, b.turned}[k]
			fmt.Fprintf(w, "c %d piece %d size %d %d\n", variable, b.index+1, size[down], size[across])
		}
		for a, name := range [...]string{down: "row", across: "column"} {
			for k := 1; k < len(b.start[a].lits); k++ {
				fmt.Fprintf(w, "c %d piece %d %s %d\n", b.start[a].lits[k], b.index+1, name, b.start[a].value(k))
			}
		}
	}
}
