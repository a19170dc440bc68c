// Package dlx solves exact-cover problems with multiplicities and colours by
// backtracking. With the zero Options it walks the tree of Knuth's Algorithm M (The Art
// of Computer Programming, section 7.2.2.1), the Dancing Links from which it has its name.
//
// It departs from the book in keeping the live options in a bit set, with a trail to undo
// by, and not in linked lists. An option then drops up to 64 others at a stroke, and a
// secondary item costs next to nothing. Its branches are two-way, so that it is free to turn
// to another item when an option has failed, and it makes all forced moves before it branches.
//
// Options add what makes constraint and SAT solvers fast at finding one solution: weights
// (choose.go), estimates of each option's odds (beliefs.go), restarts, and learnt clauses
// (learner.go). None of them loses a solution.
//
// Memory is linear in the size of the problem, but for learnt clauses, and depth has no
// limit. Time is exponential at worst, and at least linear in the number of solutions.
package dlx

import (
	"cmp"
	"context"
	"iter"
	"math"
	"math/big"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/puzzle/work"
)

// A Rule picks the item to branch on. The zero value stands for Fewest.
type Rule string

// The branching rules. Ties go to the item that is named first.
const (
	Fewest   Rule = "fewest"   // the item with the fewest branches
	First    Rule = "first"    // the first item that needs an option
	Weighted Rule = "weighted" // the item with the most failures for each branch
)

// An Order says which of that item's options is tried first. The zero value stands for Given.
type Order string

// The orders.
const (
	Given  Order = "given"  // the problem's own
	Scarce Order = "scarce" // the option whose items have the fewest others: the greatest sum of 1/branches
	Likely Order = "likely" // the option with the best odds of being in a solution, by belief propagation
)

// Options tune an Engine. The zero value works.
type Options struct {
	Branch   Rule
	Order    Order
	Restarts bool   // Find starts over, ever more rarely
	Learn    bool   // Find learns a clause from each failure
	Activity bool   // with Learn, it branches on the option with the most part in recent failures
	Seed     uint64 // the source of the noise that a restart adds to the order
	Threads  int    // for Count; 0 is all cores
	MaxWork  int64  // the limit on the work of each thread of a search; 0 is none
	Memory   int64  // the most bytes to allocate; 0 is 2 GiB
}

// An Engine searches one problem. Each search has a matrix of its own, so an
// engine may be used again, also after a search was cut short, and concurrently.
//
// A search fails only if a budget runs out: with the context's cause,
// puzzle.ErrWork or puzzle.ErrMemory.
type Engine struct {
	problem *cover.Problem
	options Options
	nodes   *atomic.Int64
}

// New returns an engine for p, which must not change during a search.
func New(p *cover.Problem, options Options) *Engine { return &Engine{p, options, new(atomic.Int64)} }

// Nodes returns the number of nodes in the trees of all the searches that have ended.
func (e *Engine) Nodes() int64 { return e.nodes.Load() }

// prepare returns the problem's index and the bytes that are left beside it and one
// search, or nil if the meter has stopped.
func (e *Engine) prepare(meter *work.Meter) (x *index, left int64) {
	if x = newIndex(e.problem, meter, e.options.Memory); x == nil {
		return nil, 0
	}
	need := x.bytes + e.searchBytes(x)
	if !meter.Afford(need, e.options.Memory) {
		return nil, 0
	}
	return x, work.Budget(e.options.Memory) - need
}

// searchBytes returns the memory that one search needs at its deepest.
func (e *Engine) searchBytes(x *index) int64 {
	const itemBytes, optionBytes, levelBytes = 32, 26, 64
	items, options := int64(x.primary), int64(e.problem.Options())
	bytes := items*itemBytes + options*optionBytes + x.deepest()*levelBytes
	bytes += blockBytes*int64(x.rivalsLimit()) + 4*int64(x.savedLimit())
	if e.options.Order == Likely {
		bytes += 12*items + 12*options + 4*int64(e.problem.Entries())
	}
	if e.options.Learn {
		bytes += learnerBytes * options
	}
	return bytes
}

// Solutions yields each solution once, as a new slice of option numbers in
// increasing order. An error comes last.
func (e *Engine) Solutions(ctx context.Context) iter.Seq2[[]int, error] {
	return func(yield func([]int, error) bool) {
		meter := work.NewMeter(ctx, e.options.MaxWork)
		if x, _ := e.prepare(meter); x != nil {
			s := newSearch(x, e.options, meter)
			defer func() { e.nodes.Add(s.nodes) }()
			s.run(math.MaxInt64, func() bool {
				// The meter sees neither the copying of a long solution nor the caller's time.
				meter.Stop(context.Cause(ctx))
				return meter.Err() == nil && yield(s.solution(), nil)
			})
		}
		if err := meter.Err(); err != nil {
			yield(nil, err)
		}
	}
}

// Count returns the number of solutions, and never a part of it.
func (e *Engine) Count(ctx context.Context) (*big.Int, error) {
	meter := work.NewMeter(ctx, e.options.MaxWork)
	x, left := e.prepare(meter)
	if x == nil {
		return nil, meter.Err()
	}
	threads := cmp.Or(max(e.options.Threads, 0), runtime.GOMAXPROCS(0))
	threads = int(min(int64(threads), maxThreads, 1+left/max(e.searchBytes(x), 1)))
	counts, errs := make([]uint64, threads), make([]error, threads)
	var tickets atomic.Int64
	var group sync.WaitGroup
	for i := 1; i < threads; i++ {
		own := work.NewMeter(ctx, e.options.MaxWork)
		group.Go(func() { counts[i], errs[i] = e.countShare(x, own, threads, &tickets) })
	}
	counts[0], errs[0] = e.countShare(x, meter, threads, &tickets)
	group.Wait()
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	total := new(big.Int)
	for _, count := range counts {
		total.Add(total, new(big.Int).SetUint64(count))
	}
	return total, nil
}

const (
	maxThreads        = 1024
	subtreesPerThread = 512 // enough that the threads end together
)

// countShare counts the solutions in the subtrees whose tickets it draws. One
// by one, they would take centuries to overflow 64 bits.
func (e *Engine) countShare(x *index, meter *work.Meter, threads int, tickets *atomic.Int64) (uint64, error) {
	s, count := newSearch(x, e.options, meter), uint64(0)
	if threads > 1 {
		var subtree, ticket int64
		s.cut = threads * subtreesPerThread
		s.claim = func() bool {
			subtree++
			if ticket < subtree {
				ticket = tickets.Add(1)
			}
			return ticket == subtree
		}
	}
	s.run(math.MaxInt64, func() bool { count++; return true })
	e.nodes.Add(s.nodes)
	return count, meter.Err()
}

// A Result is the outcome of Find. Its counters are the same on every machine.
type Result struct {
	Found    bool
	Solution []int // option numbers, in increasing order
	Nodes    int64 // of the search tree
	Failures int64
	Restarts int64
	Work     int64 // what Options.MaxWork limits
}

// Find looks for one solution. If it finds none and returns no error, there is
// none. The counters are set in any case.
func (e *Engine) Find(ctx context.Context) (result Result, err error) {
	meter := work.NewMeter(ctx, e.options.MaxWork)
	x, left := e.prepare(meter)
	if x == nil {
		return Result{Work: meter.Work()}, meter.Err()
	}
	s := newSearch(x, e.options, meter)
	run := s.run
	if e.options.Learn {
		run = newLearner(s, e.options.Activity, max(left, 1)).run
	}
	found := func() bool {
		result.Found, result.Solution = true, s.solution()
		return false
	}
	for run(e.nextRestart(s), found) {
		s.restarts++
	}
	e.nodes.Add(s.nodes)
	result.Nodes, result.Failures, result.Restarts, result.Work = s.nodes, s.failures, s.restarts, meter.Work()
	return result, meter.Err()
}

// nextRestart returns the number of failures at which the next run ends. Runs grow without
// limit, so one of them sees the whole tree. After a quick first try, the shortest lasts about as
// long as it takes to get to the bottom of that, and longer if it is to learn clauses.
func (e *Engine) nextRestart(s *search) int64 {
	if !e.options.Restarts {
		return math.MaxInt64
	}
	const plain, learning, entriesPerFailure = 100, 400, 200
	shortest := plain
	if s.restarts > 0 {
		shortest = max(shortest, e.problem.Entries()/entriesPerFailure)
	}
	if e.options.Learn {
		shortest = max(shortest, learning)
	}
	return s.failures + int64(shortest)*int64(work.Luby(int(s.restarts)+1))
}
