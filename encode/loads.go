package encode

// Loads: redundant clauses of the order encoding, which do what the constraint
// "cumulative" does in a constraint solver.
//
// A line is a row or a column, and its load is the number of its cells that pieces and
// blocks cover. That is at most the line's length, and falls short of it by at most the
// box's spare cells. Relations between two pieces imply both, but only by way of a proof
// like the pigeonhole principle's, which clause learning is slow to find.
//
// A load is added up in a balanced tree of integers, as in the generalized totalizer of
// Joshi, Martins and Manquinho (2015). That costs about the square of the line's length,
// so where all lines would be too many clauses, evenly spaced ones stand for them.

import (
	"slices"

	"github.com/packlab/packlab/encode/cnf"
)

// loadBytes is the room in a formula for the loads on one axis: some 500,000 clauses.
const loadBytes = 8 << 20

// loads bounds the loads of the lines at which something starts along an axis. Between
// two of those a load can only fall.
func (e *orderEncoder) loads(a axis) {
	lines := []int{0, e.most[a]}
	for _, b := range e.blocks {
		lines = append(lines, b.start[a])
	}
	slices.Sort(lines)
	lines = slices.Compact(lines)
	for i := 0; i < len(e.bodies) && e.meter.Spend(len(lines)); i++ {
		lines = union(lines, e.bodies[i].start[a].values, 0, e.most[a])
	}
	count := len(lines) - 1

	// The middle line is as costly as any. Writing it to no formula measures it.
	trial := *e
	trial.builder = &builder{meter: e.meter, room: loadBytes, footprint: formulaFootprint}
	trial.load(a, lines[count/2], lines[count/2+1])
	if !trial.alive() {
		return
	}
	taken := min(count, loadBytes/int(loadBytes-trial.room+1))
	for i := 0; i < taken && e.alive(); i++ {
		k := (2*i + 1) * count / (2 * taken)
		e.load(a, lines[k], lines[k+1])
	}
}

// load bounds the load of one line. Nothing starts between it and next.
func (e *orderEncoder) load(a axis, line, next int) {
	length := e.side[a.other()]
	var terms []integer
	for _, b := range e.bodies {
		terms = append(terms, e.share(b, a, line))
	}
	slices.SortStableFunc(terms, func(x, y integer) int { return y.most() - x.most() })
	fixed := 0
	for _, b := range e.blocks {
		if b.start[a] <= line && line < b.end[a] {
			fixed += b.length(a.other())
		}
	}
	floors := e.floors(a, line, next)
	load := e.total(terms, length.most()-fixed, len(floors) > 0).plus(fixed)
	e.notAbove(always, load, length)
	for _, f := range floors {
		e.add(-f.when, load.atLeast(f.load))
	}
}

// A floor is the least load of a line in a box that is small enough.
type floor struct {
	when cnf.Lit
	load int
}

// floors returns what the spare cells allow, for each value of each of the box's sides.
// The cells that a line leaves empty stay so in all lines before next, or more do.
func (e *orderEncoder) floors(a axis, line, next int) (floors []floor) {
	for _, varied := range axes {
		for _, side := range e.side[varied].values {
			box := e.most
			box[varied] = side
			if span := min(next, box[a]) - line; span > 0 {
				f := floor{e.side[varied].atMost(side), box[a.other()] - e.spare(box)/span}
				if f.load <= 0 {
					break // a larger box has more to spare
				}
				floors = append(floors, f)
			}
		}
	}
	e.meter.Spend(20 * len(floors))
	return slices.Compact(floors)
}

// share returns the number of a line's cells that a piece covers. A piece that turns
// is thin where it is long, and thick where it is short.
func (e *orderEncoder) share(b body, a axis, line int) integer {
	start, thin, thick := b.start[a], b.shortest(a.other()), b.longest(a.other())
	begun, near, far := start.atMost(line), start.atLeast(line+1-b.shortest(a)), start.atLeast(line+1-b.longest(a))
	if begun == -far {
		return constant(0) // no start is in reach of the line
	}
	crosses := e.newVar()
	e.add(-begun, -near, crosses)
	e.add(-crosses, begun)
	e.add(-crosses, far)
	if thin == thick {
		return integer{values: []int{0, thin}, lits: []cnf.Lit{always, crosses}}
	}
	long, broadside := b.liesLong(a), e.newVar()
	e.add(-begun, -far, -long, crosses)
	e.add(-crosses, near, long)
	e.add(-crosses, long, broadside)
	e.add(-broadside, crosses)
	e.add(-broadside, -long)
	return integer{values: []int{0, thin, thick}, lits: []cnf.Lit{always, crosses, broadside}}
}

// total returns a number that is at least the sum of terms, or just that if exact is
// set. It forbids a sum past limit. Each term can be 0, and none is shifted.
func (b *builder) total(terms []integer, limit int, exact bool) integer {
	switch len(terms) {
	case 0:
		return constant(0)
	case 1:
		return terms[0]
	}
	x, y := b.total(terms[:len(terms)/2], limit, exact), b.total(terms[len(terms)/2:], limit, exact)
	if len(y.values) == 1 || !b.alive() {
		return x
	}
	values := []int{0}
	for j := 0; j < len(y.values) && b.alive(); j++ {
		b.room -= int64(len(values)) // so that long lists end a trial early
		values = union(values, x.values, y.values[j], limit)
	}
	sum := b.newInteger(values)
	for j := 0; j < len(y.values) && b.alive(); j++ {
		b.notAbove(y.lits[j], x.plus(y.values[j]), sum)
		if exact {
			b.notAbove(y.atMost(y.values[j]), sum, x.plus(y.values[j]))
		}
	}
	return sum
}
