// Package bitcover counts the solutions of an exact-cover problem, with
// multiplicities and colours, without visiting them all.
//
// It branches as Knuth's Algorithm M does, but holds a subproblem as bit sets:
// the items that are still wanted, how often, and the options that are still
// live. Those words are also an exact key, under which the subproblem's count is
// remembered, within a memory budget. A planner first chooses the order of the
// items, the rule for branching, and whether to count independent parts apart.
// Small subproblems go to a kernel that works in registers or by tables, and idle
// cores are given untried branches. The same counts guide uniform samples.
//
// Time is exponential at worst. Where few distinct subproblems arise, as on a
// narrow board, it is in proportion to their number, however large the count.
package bitcover

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"runtime"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/exact/internal/tally"
	"github.com/packlab/packlab/puzzle/work"
)

// Options are the budget of a count. The zero value works.
type Options struct {
	Threads int   // the most goroutines to keep busy; 0 is all cores
	Memory  int64 // the most bytes to allocate; 0 is 2 GiB

	// Shards, if it is more than 1, splits the count and its work into so many shares,
	// of which only Shard, from 0, is counted. They add up whatever their budgets.
	Shard, Shards int

	// Progress, if not nil, is told now and then what share of the work is done, by one goroutine at a time.
	Progress func(fraction float64)
}

// Count returns the number of solutions of p, and never a part of it. It fails
// only with the context's cause or with puzzle.ErrMemory.
func Count(ctx context.Context, p *cover.Problem, options Options) (*big.Int, error) {
	return count(ctx, p, options, defaults)
}

// tuning has no effect on a count. Tests vary it to take small problems down every path.
type tuning struct {
	kernelNodes int   // the most nodes that the kernel spends on a subproblem
	offerEvery  int64 // the steps between a searcher's looks for an idle core
	planFor     func(*cover.Problem, *work.Meter) *plan
}

var defaults = tuning{kernelNodes: 4096, offerEvery: 200_000, planFor: newPlan}

const (
	// A level takes about 500 bytes of stack, and Go lets a stack double up to
	// 512 MiB. maxDepth leaves half of that for compilers with larger frames.
	maxDepth           = 500_000
	maxThreads         = 1024
	searchersPerThread = 16
)

var errTooDeep = fmt.Errorf("%w: a partial solution has over %d options; the dlx engine has no such limit",
	work.ErrMemory, maxDepth)

func count(ctx context.Context, p *cover.Problem, options Options, tuning tuning) (*big.Int, error) {
	var total tally.Number
	if err := search(ctx, p, options, tuning, func(s *searcher) { total = s.count() }); err != nil {
		return nil, err
	}
	return total.Big(), nil
}

// search gives run a searcher at the root of p. It returns the budget that ran out, if any.
func search(ctx context.Context, p *cover.Problem, options Options, tuning tuning, run func(*searcher)) error {
	modelBytes, searcherBytes := bytesFor(p)
	if err := work.Afford(modelBytes+searcherBytes+planningBytes(p), options.Memory); err != nil {
		return err
	}
	t := &pool{tuning: tuning, shard: options.Shard, shards: options.Shards}
	t.ctx, t.fail = context.WithCancelCause(ctx)
	defer t.fail(nil)
	meter := work.NewMeter(t.ctx, 0)
	if t.plan = tuning.planFor(p, meter); meter.Err() != nil {
		return meter.Err()
	}
	if t.sweep != nil {
		modelBytes, searcherBytes = modelBytes+t.sweep.bytes, searcherBytes+int64(t.sweep.stackBytes())
	}
	if err := work.Afford(modelBytes+searcherBytes, options.Memory); err != nil {
		return err
	}
	threads := int64(min(cmp.Or(max(options.Threads, 0), runtime.GOMAXPROCS(0)), maxThreads))
	spare := work.Budget(options.Memory) - modelBytes - searcherBytes
	searchers := min((threads-1)*searchersPerThread, spare/4/searcherBytes)
	t.cores.Store(threads - 1)
	t.searchers.Store(searchers)
	// Half of the rest is for the garbage collector, which lets the heap double.
	t.memo = tally.NewTable(t.keyWords(), (spare-searchers*searcherBytes)/2)
	if options.Progress != nil {
		t.progress = &progress{tell: options.Progress, left: map[*searcher]float64{}}
	}
	s := newSearcher(t, work.NewMeter(t.ctx, 0))
	run(s)
	return cmp.Or(context.Cause(t.ctx), s.meter.Err())
}
