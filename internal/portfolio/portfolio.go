// Package portfolio shares time among searches that know nothing of each other
// (Gomes and Selman, "Algorithm portfolios", 2001). Each runs as a coroutine and is
// paused through its work meter. Turns are dealt by steps, never by the clock, so
// on one core a run is repeatable. On several, as many searches run at once.
package portfolio

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/packlab/packlab/internal/memo"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A Method is a solver's place in a portfolio.
type Method struct {
	Name   string
	Share  int64 // its part of the steps
	Lead   int64 // units of work that it gets first; if negative, it starts late
	Memory int64 // its part of the memory
	Fades  bool  // as a Member may

	Solver puzzle.Solver
	// A method whose share is more than one core's is run in several parts, if it
	// can be. Seeded says that another seed makes another search. Parts, in place of
	// Solver, returns solvers that share one search among them.
	Seeded bool
	Parts  func(n int) []puzzle.Solver

	favoured bool
}

// A Solver runs its methods until one decides the puzzle. The counters are the
// winner's, with the work of all and a flag, such as "by_dive", that names it.
type Solver []Method

// An outcome is how a method ended.
type outcome struct {
	puzzle.Result
	err    error
	method Method
	// outgrown says that it is the leader, and would have room with most of the memory.
	outgrown bool
}

func (o outcome) decisive() bool { return o.err != nil || o.Status != puzzle.Unknown }
func (o outcome) starved() bool  { return errors.Is(o.Stop, work.ErrMemory) }

// Solve implements puzzle.Solver.
func (s Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	ctx, pool := work.NewPool(ctx, options.MaxWork)
	last, starved := s.race(ctx, p, options)
	if last.outgrown {
		last, starved = s.favouring(last.method).race(ctx, p, options)
	}
	// What is short of memory beside the others may fit alone.
	for i := 0; i < len(starved) && len(s) > 1 && (last.starved() || last.Stop == nil) && !last.decisive(); i++ {
		options.Threads = 1
		if alone, _ := (Solver{starved[i]}).race(ctx, p, options); alone.decisive() || alone.Stop != nil {
			last = alone
		}
	}
	if stop := pool.Err(); stop != nil && last.err == nil {
		last.Result = puzzle.Stopped(stop, nil)
	}
	if !last.decisive() {
		last.Stats = puzzle.Stats{"work": pool.Work()}
		return last.Result, nil
	}
	last.Stats = last.Stats.Add(puzzle.Stats{"by_" + last.method.Name: 1})
	last.Stats["work"] = pool.Work()
	return last.Result, last.err
}

// leads reports whether m is the likeliest winner, and has yet to be favoured.
func (s Solver) leads(m Method) bool {
	return m.Lead > 0 && !m.favoured && !slices.ContainsFunc(s, func(other Method) bool { return other.Lead > m.Lead })
}

// favouring returns s with seven eighths of the memory for one method, which runs in one part.
func (s Solver) favouring(m Method) Solver {
	s = slices.Clone(s)
	others := int64(0)
	for _, other := range s {
		others += other.Memory
	}
	i := slices.IndexFunc(s, func(other Method) bool { return other.Name == m.Name })
	s[i].Memory, s[i].Seeded, s[i].favoured = 7*others, false, true
	return s
}

// race returns the outcome that ended it, or else the most telling, and the
// methods that ran out of memory.
func (s Solver) race(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (last outcome, starved []Method) {
	// A core is worth several times what methods spend on their copies of the puzzle.
	coreBytes := 4<<20 + 1000*int64(len(p.Pieces))
	if !p.Board.Vast() {
		coreBytes += 2 * int64(p.Board.Height()*p.Board.Width())
	}
	memory := work.Budget(options.Memory)
	cores := max(1, min(int64(cmp.Or(options.Threads, runtime.GOMAXPROCS(0))), memory/coreBytes))

	last.Reason = "gave up: no method that is switched on suits the puzzle"
	Race(ctx, s.members(p, options.Seed, cores, memory), int(cores), func(_ int, o outcome) bool {
		if o.starved() && !slices.ContainsFunc(starved, func(m Method) bool { return m.Name == o.method.Name }) {
			starved = append(starved, o.method)
		}
		if lack, ok := errors.AsType[work.MemoryError](o.Stop); ok && s.leads(o.method) {
			o.outgrown = lack.Need <= memory/8*7
		}
		if o.decisive() || o.Stop != nil {
			last = o
		}
		return o.decisive() || o.outgrown || o.Stop != nil && !o.starved()
	})
	return last, starved
}

// members splits the methods into parts, and the memory among those.
func (s Solver) members(p *puzzle.Puzzle, seed uint64, cores, memory int64) []Member[outcome] {
	var shares, weights int64
	for _, m := range s {
		shares += m.Share
	}
	partsOf := func(m Method) int64 {
		if !m.Seeded && m.Parts == nil {
			return 1
		}
		return (m.Share*cores + shares - 1) / shares
	}
	for _, m := range s {
		weights += m.Memory * partsOf(m)
	}
	members := make([]Member[outcome], 0, len(s))
	freed := new(atomic.Int64) // the memory of the members that have ended
	for _, m := range s {
		parts := partsOf(m)
		solvers := slices.Repeat([]puzzle.Solver{m.Solver}, int(parts))
		if m.Parts != nil {
			solvers = m.Parts(int(parts))
		}
		options := puzzle.Options{Threads: 1, Memory: max(1, memory/max(weights, 1)*m.Memory)}
		for i, solver := range solvers {
			options := options
			options.Seed = seed + memo.Mix(uint64(i)) - memo.Mix(0)
			members = append(members, Member[outcome]{
				Fades: m.Fades,
				Share: m.Share * cores / parts, Lead: m.Lead * work.Unit, Extra: i > 0,
				Run: func(ctx context.Context) outcome { return m.run(ctx, solver, p, options, freed) },
			})
		}
	}
	return members
}

// run runs one part of m. While that is short of memory and others have freed
// some, it starts again with more, unless other parts depend on it.
func (m Method) run(
	ctx context.Context, solver puzzle.Solver, p *puzzle.Puzzle, options puzzle.Options, freed *atomic.Int64,
) outcome {
	for {
		result, err := solver.Solve(ctx, p, options)
		o, more := outcome{Result: result, err: err, method: m}, int64(0)
		if o.starved() && m.Parts == nil {
			more = freed.Swap(0)
		}
		if more == 0 {
			freed.Add(options.Memory)
			return o
		}
		options.Memory += more
	}
}
