package encode

// Constraints on how many of some literals are true.
//
// The totalizer (Bailleux and Boufkhad, 2003) counts in unary up a balanced
// tree, and the sequential counter (Sinz, 2005) is the same circuit on a tree
// that is a path. Both are cut off at the bound k, so n literals cost O(nk)
// clauses, and each direction gets clauses only if it has a bound.

import (
	"math"
	"slices"

	"github.com/packlab/packlab/encode/cnf"
)

// few is the most literals whose pairs are no more than the clauses of another encoding.
const few = 6

// some is the most literals for which Auto takes pairs. They search best, as in sudokus and
// Latin squares, until their number swamps the solver.
const some = 40

// atMostOne forbids that two of lits are true.
func (b *builder) atMostOne(lits []cnf.Lit, encoding Encoding) {
	automatic := encoding == "" || encoding == Auto
	switch {
	case encoding == Sequential:
		b.between(lits, 0, 1, SequentialCounter)
	case encoding == Pairwise || len(lits) <= few || automatic && len(lits) <= some:
		for i := 0; i < len(lits) && b.alive(); i++ {
			for _, earlier := range lits[:i] {
				b.add(-earlier, -lits[i])
			}
		}
	case encoding == Commander:
		b.commander(lits)
	case encoding == Product:
		b.product(lits)
	default:
		b.between(lits, 0, 1, Totalizer)
	}
}

// commander allows one literal in each group of three, and one of the new variables that
// say which groups have one (Klieber and Kwon, 2007). That is about 3.5n clauses.
func (b *builder) commander(lits []cnf.Lit) {
	var commanders []cnf.Lit
	for group := range slices.Chunk(lits, 3) {
		commander := b.newVar()
		b.atMostOne(group, Pairwise)
		for _, lit := range group {
			b.add(-lit, commander)
		}
		b.add(append([]cnf.Lit{-commander}, group...)...)
		commanders = append(commanders, commander)
	}
	b.atMostOne(commanders, Commander)
}

// product sets the literals out in a square table, and allows one row and one column of
// it (Chen, 2010). That is about 2n clauses, and twice the root of n variables.
func (b *builder) product(lits []cnf.Lit) {
	width := int(math.Ceil(math.Sqrt(float64(len(lits)))))
	var rows, columns []cnf.Lit
	for range width {
		columns = append(columns, b.newVar())
	}
	for members := range slices.Chunk(lits, width) {
		row := b.newVar()
		for i, lit := range members {
			b.add(-lit, row)
			b.add(-lit, columns[i])
		}
		rows = append(rows, row)
	}
	b.atMostOne(rows, Product)
	b.atMostOne(columns, Product)
}

// between wants from least to most of lits to be true, where most is at least 1.
func (b *builder) between(lits []cnf.Lit, least, most int, kind Counter) {
	if least > len(lits) {
		b.add()
		return
	}
	c := counter{builder: b, least: least, most: most}
	if least == 1 {
		b.add(lits...)
		c.least = 0
	}
	if most >= len(lits) {
		c.most = 0
	}
	if c.least == 0 && c.most == 0 {
		return
	}
	var total unary
	if kind == SequentialCounter {
		total = c.path(lits)
	} else {
		total = c.tree(lits)
	}
	b.add(total.atLeast(c.least))
}

// A unary is a count: its i-th literal, from 0, says that the count exceeds i.
type unary []cnf.Lit

func (u unary) atLeast(n int) cnf.Lit {
	switch {
	case n == 0:
		return always
	case n > len(u):
		return never
	}
	return u[n-1]
}

// A counter adds up literals for the bounds least and most; 0 is no bound.
type counter struct {
	*builder
	least, most int
}

func (c counter) tree(lits []cnf.Lit) unary {
	if len(lits) == 1 || !c.alive() {
		return lits[:1]
	}
	half := len(lits) / 2
	return c.sum(c.tree(lits[:half]), c.tree(lits[half:]))
}

func (c counter) path(lits []cnf.Lit) unary {
	total := unary(lits[:1])
	for i := 1; i < len(lits) && c.alive(); i++ {
		total = c.sum(total, lits[i:i+1])
	}
	return total
}

func (c counter) sum(x, y unary) unary {
	total := make(unary, min(len(x)+len(y), max(c.least, c.most)))
	for i := range total {
		total[i] = c.newVar()
	}
	for i := 0; i <= len(x) && c.alive(); i++ {
		for j := 0; j <= len(y) && i+j <= len(total)+1; j++ {
			if i+j < min(c.least, len(total)) {
				c.add(x.atLeast(i+1), y.atLeast(j+1), -total.atLeast(i+j+1))
			}
			// A sum of most+1 is past the end of total, and so is forbidden.
			if c.most > 0 {
				c.add(-x.atLeast(i), -y.atLeast(j), total.atLeast(i+j))
			}
		}
	}
	return total
}
