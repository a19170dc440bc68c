package encode

import (
	"context"
	"fmt"
	"math"

	"github.com/packlab/packlab/encode/cnf"
	"github.com/packlab/packlab/puzzle/work"
)

// Constants that may stand in a builder's clauses, and never reach a formula.
const (
	always cnf.Lit = math.MaxInt32
	never          = -always
)

// maxFormula is the limit on a formula's variables, clauses and literals, all
// counted together. It lets solvers address them with 32 bits.
const maxFormula = math.MaxInt32 / 4

// A builder takes the clauses of an encoding. On a first pass it only counts
// them, so that a formula past the budget is refused before it is allocated.
type builder struct {
	formula *cnf.Formula // nil on the first pass
	meter   *work.Meter
	clause  []cnf.Lit

	variables, clauses, literals int
	footprint                    cnf.Footprint
	room                         int64 // bytes of the budget that are left
}

// formulaFootprint is that of a formula and its making.
var formulaFootprint = cnf.Footprint{Variable: 8, Clause: 4, Literal: 4}

// footprint is that of a formula and its solver.
func (o CNFOptions) footprint() cnf.Footprint {
	f, s := formulaFootprint, o.Solver
	return cnf.Footprint{Variable: f.Variable + s.Variable, Clause: f.Clause + s.Clause, Literal: f.Literal + s.Literal}
}

// build runs write twice: to measure the formula, and to make it. Both times
// the variables from 1 to reserved exist already. The caller holds held bytes
// of the memory budget.
func build(ctx context.Context, reserved int, held int64, o CNFOptions, write func(*builder)) (*cnf.Formula, error) {
	meter, formula := work.NewMeter(ctx, 0), new(cnf.Formula)
	budget := work.Budget(o.Memory)
	for _, target := range []*cnf.Formula{nil, formula} {
		b := builder{formula: target, meter: meter, footprint: o.footprint(), room: budget - held}
		for range reserved {
			b.newVar()
		}
		write(&b)
		switch {
		case meter.Err() != nil:
			return nil, meter.Err()
		case b.room < 0:
			return nil, work.MemoryError{Budget: budget}
		case !b.alive():
			return nil, fmt.Errorf("%w: the CNF has over %d clauses and literals", work.ErrMemory, maxFormula)
		case target == nil:
			formula.Grow(b.clauses, b.literals)
		}
	}
	return formula, nil
}

// alive reports whether it is worth going on. Long loops ask.
func (b *builder) alive() bool {
	return b.room >= 0 && b.variables+b.clauses+b.literals <= maxFormula && b.meter.Spend(1)
}

func (b *builder) newVar() cnf.Lit {
	b.variables++
	b.room -= b.footprint.Of(1, 0, 0)
	if b.formula != nil {
		b.formula.NewVar()
	}
	return cnf.Lit(b.variables)
}

// add appends a clause, less its constants.
func (b *builder) add(lits ...cnf.Lit) {
	b.meter.Spend(8 + 2*len(lits))
	clause := b.clause[:0]
	for _, lit := range lits {
		if lit == always {
			return
		}
		if lit != never {
			clause = append(clause, lit)
		}
	}
	b.clause = clause
	b.clauses++
	b.literals += len(clause)
	b.room -= b.footprint.Of(0, 1, len(clause))
	if b.formula != nil {
		b.formula.Add(clause...)
	}
}
