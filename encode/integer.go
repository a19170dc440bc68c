package encode

// Whole numbers in the order encoding (Tamura, Taga, Kitagawa and Banbara, 2009): one
// variable for each value v but the least says "the number is at least v". Unit
// propagation then does what bounds propagation does in a constraint solver.

import (
	"slices"

	"github.com/packlab/packlab/encode/cnf"
)

// An integer is shift more than one of its values, which rise. lits[k] says that it
// is at least the k-th of them, so lits[0] is always.
type integer struct {
	values []int
	lits   []cnf.Lit
	shift  int
}

func constant(value int) integer { return integer{values: []int{value}, lits: []cnf.Lit{always}} }

// newInteger returns a number that is one of values, of which there is at least one.
func (b *builder) newInteger(values []int) integer {
	x := integer{values: values, lits: make([]cnf.Lit, len(values))}
	x.lits[0] = always
	for k := 1; k < len(values); k++ {
		x.lits[k] = b.newVar()
		b.add(-x.lits[k], x.lits[k-1])
	}
	return x
}

func (x integer) plus(n int) integer {
	x.shift += n
	return x
}

func (x integer) value(k int) int { return x.values[k] + x.shift }
func (x integer) least() int      { return x.value(0) }
func (x integer) most() int       { return x.value(len(x.values) - 1) }

// atLeast returns the literal that says x >= n, for any n.
func (x integer) atLeast(n int) cnf.Lit {
	if k, _ := slices.BinarySearch(x.values, n-x.shift); k < len(x.values) {
		return x.lits[k]
	}
	return never
}

// atMost returns the literal that says x <= n, for any n.
func (x integer) atMost(n int) cnf.Lit { return -x.atLeast(n + 1) }

// in returns the value of x in a model.
func (x integer) in(m model) int {
	k := 0
	for k+1 < len(x.lits) && m.holds(x.lits[k+1]) {
		k++
	}
	return x.value(k)
}

// notAbove says that x <= y if the condition holds.
func (b *builder) notAbove(condition cnf.Lit, x, y integer) {
	// A larger x that asks the same of y needs no clause of its own.
	asked := always
	for k := 0; k < len(x.lits) && asked != never; k++ {
		if needs := y.atLeast(x.value(k)); needs != asked {
			b.add(-condition, -x.lits[k], needs)
			asked = needs
		}
	}
}

// A model is the variables that are true, in rising order.
type model []cnf.Lit

// newModel takes them in any order, and passes over all other literals.
func newModel(lits []cnf.Lit) model {
	m := slices.DeleteFunc(slices.Clone(lits), func(lit cnf.Lit) bool { return lit < 1 })
	slices.Sort(m)
	return slices.Compact(m)
}

func (m model) holds(lit cnf.Lit) bool {
	_, isTrue := slices.BinarySearch(m, lit.Var())
	return (isTrue || lit.Var() == always) == (lit > 0)
}
