// Package sat decides formulas with gini, a CDCL solver in pure Go. It is the
// only package that imports gini, and keeps its callers from gini's traps.
package sat

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"
	"runtime/metrics"
	"time"

	"github.com/irifrance/gini"
	"github.com/irifrance/gini/z"

	"github.com/packlab/packlab/encode/cnf"
	"github.com/packlab/packlab/puzzle/work"
)

// Options tune a Solver. The zero value works.
type Options struct {
	// Seed shuffles the clauses, as gini has no random choices of its own.
	Seed uint64
	// Memory is the most bytes for the solver; 0 is 2 GiB. gini
	// does not show how much it has learnt, so a search is judged by the growth of
	// the whole program's heap since New.
	Memory int64
}

// A Solver holds a formula to which clauses may be added between searches. It
// is for one goroutine at a time.
type Solver struct {
	// gini is nil once the formula is refuted: given more clauses after that, it
	// can end the process.
	gini      *gini.Gini
	variables int

	need, memory int64
	heapBefore   int64
}

// footprint is gini's copy of a formula, with its watch lists as they grow, and some
// room for learnt clauses.
var footprint = cnf.Footprint{Variable: 320, Clause: 68, Literal: 12}

// New loads a formula. It fails with the context's cause once that ends, and
// with an error that matches puzzle.ErrMemory before it outgrows the budget.
func New(ctx context.Context, f *cnf.Formula, options Options) (*Solver, error) {
	s := &Solver{variables: f.Variables(), memory: options.Memory, heapBefore: heapBytes()}
	s.need = footprint.Of(f.Variables(), f.Clauses(), f.Literals())
	if err := work.Afford(s.need, s.memory); err != nil {
		return nil, err
	}
	// Making room for millions of variables takes long and cannot be stopped.
	made := make(chan *gini.Gini, 1)
	go func() {
		const wordsInClause = 5 // what gini reserves for each
		made <- gini.NewVc(f.Variables()+1, (f.Literals()+2*f.Clauses())*5/4/wordsInClause)
	}()
	select {
	case s.gini = <-made:
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}

	meter := work.NewMeter(ctx, 0)
	for v := 0; v < f.Variables() && meter.Spend(20); v++ {
		s.gini.Lit()
	}
	// This is Fisher and Yates's shuffle, which can stop at any point.
	order, rng := make([]int32, f.Clauses()), rand.New(rand.NewPCG(options.Seed, 0))
	for i := 0; i < len(order) && meter.Spend(20); i++ {
		j := rng.IntN(i + 1)
		order[i] = order[j]
		order[j] = int32(i)
	}
	for _, i := range order {
		clause := f.Clause(int(i))
		if !meter.Spend(100 + 10*len(clause)) {
			return nil, meter.Err()
		}
		s.load(clause)
	}
	return s, nil
}

func (s *Solver) load(clause []cnf.Lit) {
	for _, lit := range clause {
		s.gini.Add(z.Dimacs2Lit(int(lit)))
	}
	s.gini.Add(z.LitNull)
}

// Add adds a clause over the formula's variables, if the budget allows.
func (s *Solver) Add(clause ...cnf.Lit) error {
	if err := s.check(clause); err != nil || s.gini == nil {
		return err
	}
	s.need += footprint.Of(0, 1, len(clause))
	if err := work.Afford(s.need, s.memory); err != nil {
		return err
	}
	s.load(clause)
	return nil
}

func (s *Solver) check(lits []cnf.Lit) error {
	for _, lit := range lits {
		if v := int(lit.Var()); v < 1 || v > s.variables {
			return fmt.Errorf("there is no literal %d in a formula of %d variables", lit, s.variables)
		}
	}
	return nil
}

// Solve looks for a model in which the assumed literals hold, and returns the variables
// that are true in it, in rising order. If found is false and err is nil, it has proved
// that there is none. Assumptions last for one call. It fails as New does.
func (s *Solver) Solve(ctx context.Context, assume ...cnf.Lit) (model []cnf.Lit, found bool, err error) {
	if err := s.check(assume); err != nil || s.gini == nil {
		return nil, false, err
	}
	if err := context.Cause(ctx); err != nil {
		return nil, false, err
	}
	for _, lit := range assume {
		s.gini.Assume(z.Dimacs2Lit(int(lit)))
	}
	const satisfiable, refuted = 1, -1
	verdict, err := s.search(ctx)
	switch verdict {
	case satisfiable:
		for v := 1; v <= s.variables; v++ {
			if s.gini.Value(z.Var(v).Pos()) {
				model = append(model, cnf.Lit(v))
			}
		}
		return model, true, nil
	case refuted:
		s.deny(assume)
		return nil, false, nil
	}
	return nil, false, err
}

// deny records that the assumptions cannot all hold. The clause that says so also
// clears gini's last conflict. If that rests on no assumption, the formula is refuted.
func (s *Solver) deny(assumed []cnf.Lit) {
	if len(assumed) == 0 || len(s.gini.Why(nil)) == 0 {
		s.gini = nil
		return
	}
	clause := make([]cnf.Lit, len(assumed))
	for i, lit := range assumed {
		clause[i] = -lit
	}
	s.load(clause)
}

// search returns gini's verdict, or 0 and the budget that ran out first. It has
// to poll: a search that is being waited for cannot be stopped.
func (s *Solver) search(ctx context.Context) (verdict int, err error) {
	running, start := s.gini.GoSolve(), time.Now()
	for err == nil {
		if verdict, done := running.Test(); done {
			return verdict, nil
		}
		// A sleep lasts a millisecond or so, which is longer than many searches.
		if time.Since(start) < time.Millisecond {
			runtime.Gosched()
			continue
		}
		time.Sleep(time.Millisecond)
		err = cmp.Or(context.Cause(ctx), s.checkHeap())
	}
	return running.Stop(), err
}

// checkHeap fails if what gini has learnt is about to break the budget. gini
// doubles its store of clauses when that is full, so half must stay free.
func (s *Solver) checkHeap() error {
	budget := work.Budget(s.memory)
	if heapBytes()-s.heapBefore < budget/2 {
		return nil
	}
	return work.MemoryError{Budget: budget}
}

// heapBytes returns the size of the objects that were live at the last collection.
func heapBytes() int64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
