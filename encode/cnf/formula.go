// Package cnf is a Boolean formula in conjunctive normal form, and the DIMACS
// text that SAT solvers read.
package cnf

import (
	"bufio"
	"fmt"
	"io"
	"strconv"
)

// A Lit is a literal as DIMACS writes it: variables count from 1, and the
// negation of v is -v. It is never 0.
type Lit int32

// Var returns the literal's variable.
func (l Lit) Var() Lit { return max(l, -l) }

// A Formula is true if each of its clauses has a true literal. The zero value
// has no clauses. It holds fewer than 2^31 literals.
type Formula struct {
	variables int
	lits      []Lit
	ends      []int32 // where each clause ends in lits
}

// A Footprint is the bytes that a program takes for each part of a formula.
type Footprint struct{ Variable, Clause, Literal int }

// Of returns the bytes for so many parts.
func (f Footprint) Of(variables, clauses, literals int) int64 {
	return int64(f.Variable*variables + f.Clause*clauses + f.Literal*literals)
}

// NewVar returns a variable that no clause has yet.
func (f *Formula) NewVar() Lit {
	f.variables++
	return Lit(f.variables)
}

// Grow makes room for so many more clauses, with so many literals in all. It
// copies the formula, so call it once.
func (f *Formula) Grow(clauses, literals int) {
	// slices.Grow would write to every new page, which nothing could cancel.
	f.ends = append(make([]int32, 0, len(f.ends)+clauses), f.ends...)
	f.lits = append(make([]Lit, 0, len(f.lits)+literals), f.lits...)
}

// Add appends a clause. An empty one makes the formula false. Add panics on a
// literal whose variable did not come from NewVar.
func (f *Formula) Add(clause ...Lit) {
	for _, lit := range clause {
		if v := int(lit.Var()); v < 1 || v > f.variables {
			panic(fmt.Sprintf("cnf: literal %d in a formula of %d variables", lit, f.variables))
		}
	}
	f.lits = append(f.lits, clause...)
	f.ends = append(f.ends, int32(len(f.lits)))
}

// Variables returns the number of variables.
func (f *Formula) Variables() int { return f.variables }

// Clauses returns the number of clauses.
func (f *Formula) Clauses() int { return len(f.ends) }

// Literals returns the total length of the clauses.
func (f *Formula) Literals() int { return len(f.lits) }

// Clause returns the i-th clause, from 0. It is not a copy: do not change it.
func (f *Formula) Clause(i int) []Lit {
	start := int32(0)
	if i > 0 {
		start = f.ends[i-1]
	}
	return f.lits[start:f.ends[i]:f.ends[i]]
}

// WriteDIMACS writes the formula in the format of the SAT competitions.
func (f *Formula) WriteDIMACS(w io.Writer) error {
	if _, err := fmt.Fprintf(w, "p cnf %d %d\n", f.variables, f.Clauses()); err != nil {
		return err
	}
	return f.WriteClauses(w, "")
}

// WriteClauses writes a line for each clause, which starts with prefix.
func (f *Formula) WriteClauses(w io.Writer, prefix string) error {
	out := bufio.NewWriterSize(w, 1<<16)
	for i := range f.Clauses() {
		if _, err := out.Write(AppendClause(append(out.AvailableBuffer(), prefix...), f.Clause(i))); err != nil {
			return err
		}
	}
	return out.Flush()
}

// AppendClause appends a clause as a line of DIMACS.
func AppendClause(line []byte, clause []Lit) []byte {
	for _, lit := range clause {
		line = append(strconv.AppendInt(line, int64(lit), 10), ' ')
	}
	return append(line, "0\n"...)
}
