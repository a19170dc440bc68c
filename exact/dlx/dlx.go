// Package dlx solves exact-cover problems with Dancing Links: Algorithm M of
// Knuth's The Art of Computer Programming, section 7.2.2.1, which handles
// multiplicities and colours.
//
// It departs from the book in three ways. Nodes have a right link, so options
// need no spacers and the inner loops no test for them. A coloured item counts
// its holders, so the inner loops need no test for colours either. And the
// search for an item to branch on ends at the first forced move.
//
// Memory is linear in the size of the problem, and depth has no limit. Time is
// exponential at worst, and at least linear in the number of solutions.
package dlx

import (
	"cmp"
	"context"
	"iter"
	"math"
	"math/big"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/puzzle/work"
)

// A Rule picks the item to branch on.
type Rule int

// The branching rules.
const (
	Fewest Rule = iota // the first of the items with the fewest branches
	First              // the first item that is left
)

// Options tune an Engine. The zero value works.
type Options struct {
	Branch   Rule
	Restarts bool   // Find starts over, ever more rarely, with the options in a new order
	Seed     uint64 // the source of those orders
	Threads  int    // for Count; 0 is all cores
	MaxWork  int64  // the limit on the work of each thread of a search; 0 is none
	Memory   int64  // the most bytes to allocate; 0 is 2 GiB
}

// An Engine searches one problem. Each search links a matrix of its own, so an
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

func (e *Engine) afford() error { return work.Afford(bytesFor(e.problem), e.options.Memory) }

// Solutions yields each solution once, as a new slice of option numbers in
// increasing order. An error comes last.
func (e *Engine) Solutions(ctx context.Context) iter.Seq2[[]int, error] {
	return func(yield func([]int, error) bool) {
		if err := e.afford(); err != nil {
			yield(nil, err)
			return
		}
		s := e.newSearch(ctx)
		defer func() { e.nodes.Add(s.visited) }()
		if s.link(e.problem, nil, s.meter) {
			s.run(math.MaxInt64, func() bool {
				// The meter sees neither the copying of a long solution nor the caller's time.
				if ctx.Err() != nil {
					s.meter.Stop(context.Cause(ctx))
					return false
				}
				return yield(s.solution(), nil)
			})
		}
		if err := s.meter.Err(); err != nil {
			yield(nil, err)
		}
	}
}

// Count returns the number of solutions, and never a part of it.
func (e *Engine) Count(ctx context.Context) (*big.Int, error) {
	if err := e.afford(); err != nil {
		return nil, err
	}
	threads := cmp.Or(max(e.options.Threads, 0), runtime.GOMAXPROCS(0))
	threads = int(min(int64(threads), maxThreads, work.Budget(e.options.Memory)/max(bytesFor(e.problem), 1)))
	counts, errs := make([]uint64, threads), make([]error, threads)
	var tickets atomic.Int64
	var group sync.WaitGroup
	for i := range threads {
		group.Go(func() { counts[i], errs[i] = e.countShare(ctx, threads, &tickets) })
	}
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
func (e *Engine) countShare(ctx context.Context, threads int, tickets *atomic.Int64) (count uint64, err error) {
	s := e.newSearch(ctx)
	defer func() { e.nodes.Add(s.visited) }()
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
	if s.link(e.problem, nil, s.meter) {
		s.run(math.MaxInt64, func() bool { count++; return true })
	}
	return count, s.meter.Err()
}

// A Result is the outcome of Find. Its counters are the same on every machine.
type Result struct {
	Found    bool
	Solution []int // option numbers, in increasing order
	Nodes    int64 // of the search tree
	Restarts int64
	Work     int64 // what Options.MaxWork limits
}

// Find looks for one solution. If it finds none and returns no error, there is
// none. The counters are set in any case.
func (e *Engine) Find(ctx context.Context) (Result, error) {
	if err := e.afford(); err != nil {
		return Result{}, err
	}
	s := e.newSearch(ctx)
	defer func() { e.nodes.Add(s.visited) }()
	random := rand.NewPCG(e.options.Seed, 0)
	var result Result
	var order []int32
	for ; s.link(e.problem, order, s.meter); result.Restarts++ {
		until := int64(math.MaxInt64)
		if e.options.Restarts {
			until = s.meter.Steps() + int64(work.Luby(int(result.Restarts)+1))*e.restartUnit()
		}
		exhausted := s.run(until, func() bool {
			result.Found, result.Solution = true, s.solution()
			return false
		})
		if exhausted || result.Found || s.meter.Err() != nil {
			break
		}
		order = jostle(e.problem.Options(), random, s.meter)
	}
	result.Nodes, result.Work = s.visited, s.meter.Work()
	return result, s.meter.Err()
}

// restartUnit is the length in steps of the shortest run: long enough to reach
// the bottom of the tree, and for linking to be a small part of it.
func (e *Engine) restartUnit() int64 {
	return 8 * stepsPerLink * int64(e.problem.Entries()+1000)
}

// jostle returns the numbers below n, each moved by a random distance. Some of
// their order is kept, since callers put promising options first.
func jostle(n int, random *rand.PCG, meter *work.Meter) []int32 {
	keys, order := make([]uint64, n), make([]int32, n)
	for i := range keys {
		keys[i] = (uint64(i)+random.Uint64()%uint64(n/2+2))<<32 | uint64(i)
	}
	slices.Sort(keys)
	for i, key := range keys {
		order[i] = int32(uint32(key))
	}
	meter.Spend(80 * n)
	return order
}
