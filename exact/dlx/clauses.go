package dlx

import (
	"cmp"
	"slices"
)

// A literal says that an option is in the solution (2*option) or out of it (2*option + 1).
type literal int32

func in(option int32) literal   { return literal(2 * option) }
func out(option int32) literal  { return literal(2*option + 1) }
func (l literal) option() int32 { return int32(l >> 1) }
func (l literal) isIn() bool    { return l&1 == 0 }
func (l literal) not() literal  { return l ^ 1 }

// A clause is some literals of which one holds in every solution. Its first two are
// watched: it can force nothing until one of them is false.
type clause struct {
	span       // in clauses.literals
	glue int32 // the number of levels that its literals had when it was learnt
	used int64 // the last failure in which it had a part
}

// A watch leads from a literal to a clause that watches it.
type watch struct {
	clause  reason
	blocker literal // another of its literals; while that holds, the clause need not be read
}

// clauses are what a learner has learnt.
type clauses struct {
	list     []clause
	literals []literal
	watches  [][]watch // for each literal
	limit    int       // at so many, it is time to forget
}

// The limit grows each time, so that in the end a search remembers enough to finish.
const firstLimit, limitGrowth = 2000, 300

func (c *clauses) at(why reason) *clause { return &c.list[firstClause-why] }

func (c *clauses) literalsOf(why reason) []literal {
	at := c.at(why)
	return c.literals[at.start:at.end]
}

// add stores a clause of at least two literals.
func (c *clauses) add(literals []literal, glue int32, used int64) reason {
	why, start := firstClause-reason(len(c.list)), int32(len(c.literals))
	c.literals = append(c.literals, literals...)
	c.list = append(c.list, clause{span{start, int32(len(c.literals))}, glue, used})
	c.watches[literals[0]] = append(c.watches[literals[0]], watch{why, literals[1]})
	c.watches[literals[1]] = append(c.watches[literals[1]], watch{why, literals[0]})
	return why
}

// bytes returns their size, with room for the slices to grow and for forget's copy.
func (c *clauses) bytes() int64 { return 12*int64(len(c.literals)) + 128*int64(len(c.list)) }

// forget keeps the better half: those of little glue (Audemard and Simon, "Predicting
// learnt clauses quality in modern SAT solvers", 2009), and then those last used. It
// renumbers them, so the search must be at the root, where no reason is asked for.
func (c *clauses) forget(holds []bool) {
	const muchGlue = 4
	slices.SortStableFunc(c.list, func(a, b clause) int {
		return cmp.Or(cmp.Compare(min(a.glue, muchGlue), min(b.glue, muchGlue)), cmp.Compare(b.used, a.used))
	})
	kept, old := c.list[:len(c.list)/2], c.literals
	c.list, c.literals, c.limit = c.list[:0], make([]literal, 0, len(old)), c.limit+limitGrowth
	for i := range c.watches {
		c.watches[i] = c.watches[i][:0]
	}
	for _, k := range kept {
		literals := old[k.start:k.end]
		if !slices.ContainsFunc(literals, func(l literal) bool { return holds[l] }) {
			c.add(literals, k.glue, k.used)
		}
	}
}

// rewatch looks at the clauses that watch a literal that has become false. It gives each
// another literal to watch, or else calls force with the one that is left, until that
// returns false. It returns the steps that it took.
func (c *clauses) rewatch(lost literal, holds []bool, force func(literal, reason) bool) (steps int, ok bool) {
	watches, kept := c.watches[lost], 0
	steps, ok = 4*len(watches), true
	for _, w := range watches {
		if ok && !holds[w.blocker] {
			literals := c.literalsOf(w.clause)
			w.blocker = literals[0] ^ literals[1] ^ lost
			steps += 16
			if !holds[w.blocker] {
				next := 2
				for next < len(literals) && holds[literals[next].not()] {
					next++
				}
				if steps += 16 + next; next < len(literals) {
					literals[0], literals[1], literals[next] = w.blocker, literals[next], lost
					c.watches[literals[1]] = append(c.watches[literals[1]], w)
					continue
				}
				ok = force(w.blocker, w.clause)
			}
		}
		watches[kept] = w
		kept++
	}
	c.watches[lost] = watches[:kept]
	return steps, ok
}
