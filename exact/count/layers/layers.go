// Package layers counts the paths from one state to the goal of an acyclic
// search, exactly, inside a memory budget and on several cores.
//
// It goes breadth first. A layer holds the distinct states after so many moves,
// each with the number of paths that reach it, so a subproblem is solved once
// however often it arises. Only two layers are alive at a time, which is far
// less than a depth-first search has to remember for the same gain.
//
// When a layer outgrows its share of the budget, the part that is there is
// counted to the end before the rest is made. Equal states in different parts
// are then solved twice: less memory costs time, and never changes the count.
package layers

import (
	"context"
	"math/big"
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/packlab/packlab/puzzle/work"
)

// An Expander passes to emit each state that is one move on from state, with
// the number of paths that the move stands for. Those numbers add up to at most
// 256 for any one child. An empty child is the goal. Neither side keeps a slice
// of the other's.
type Expander func(state []uint64, emit func(child []uint64, times uint64))

// A Search is a graph whose states are equal if their words are.
type Search struct {
	Root     []uint64
	MaxWords int // in a state
	MaxMoves int // on a path
	// NewExpander is called once for each goroutine. Its result may stop halfway
	// once the meter does.
	NewExpander func(*work.Meter) Expander
}

// Options are a count's budget.
type Options struct {
	Threads int   // at least 1
	Memory  int64 // in bytes
	Share   Share
	// Progress, if not nil, is called between layers with an estimate of the
	// fraction of the work that is done.
	Progress func(float64)
}

// A counter is one run of Count.
type counter struct {
	pool       *pool
	shards     []shard
	workers    []*worker
	share      Share
	shareDepth int         // -1 if all paths count
	stopped    atomic.Bool // some worker's meter has
}

// Count returns the number of paths, or else the budget that ran out.
func Count(ctx context.Context, search Search, options Options) (*big.Int, error) {
	c := newCounter(ctx, search, options)
	c.share, c.shareDepth = options.Share, -1
	if c.share.Count > 1 {
		c.shareDepth = c.share.depthOf(search, c.workers[0].meter)
	}
	root := c.pool.get(len(search.Root) + 2)
	if root == nil {
		return nil, c.pool.err()
	}
	root = append(append(append(root, uint64(len(search.Root))), search.Root...), 1)
	stack := []*layer{{pages: [][]uint64{root}, limbs: 1, bits: 1, states: 1, estimate: estimate{span: 1}}}
	for len(stack) > 0 {
		parent := stack[len(stack)-1]
		// Once a layer is split, any later one may be, and each needs its share.
		// Until then it pays to risk most of the memory on no split at all.
		used := c.pool.used.Load()
		limit := used + (c.pool.budget-used)/int64(max(search.MaxMoves-parent.moves, 3))
		if len(stack) == 1 {
			limit = max(limit, c.pool.budget/5*3)
		}
		before := parent.taken
		next, err := c.advance(parent, limit)
		if err != nil {
			return nil, err
		}
		if len(parent.pages) == 0 {
			stack = stack[:len(stack)-1]
		}
		if next.states > 0 {
			stack = append(stack, next)
		}
		next.estimate = parent.estimate.after(before, parent.taken, parent.states)
		if options.Progress != nil {
			options.Progress(next.estimate.fraction(next.statesLeft(ctx, search)))
		}
	}
	total := new(big.Int)
	for _, w := range c.workers {
		total.Add(total, &w.total)
	}
	return total, nil
}

func newCounter(ctx context.Context, search Search, options Options) *counter {
	// An eighth is left for the lists of pages and for the runtime.
	budget := min(options.Memory-options.Memory/8, 1<<40)
	c := &counter{pool: &pool{budget: budget, pageWords: max(512, 2*search.MaxWords)}}
	// Each worker has a page for each shard, and so has each layer that is split.
	threads, pages := 1, c.pool.budget/int64(8*c.pool.pageWords)
	for threads < options.Threads && int64(16*(threads+1)*(threads+1+min(search.MaxMoves, 1000))) < pages {
		threads++
	}
	const shardBytes = 4 << 30 // keeps a record's place within 32 bits
	c.shards = make([]shard, max(2*threads-1, 1+int(c.pool.budget/shardBytes)))
	for range threads {
		meter := work.NewMeter(ctx, 0)
		w := &worker{counter: c, meter: meter, expand: search.NewExpander(meter)}
		w.pending = make([][]uint64, len(c.shards))
		c.workers = append(c.workers, w)
	}
	return c
}

// advance expands states of parent, at least one, until none is left or the pool
// has limit bytes in use.
func (c *counter) advance(parent *layer, limit int64) (*layer, error) {
	// No child has more paths than all parents together, times 256.
	next := &layer{moves: parent.moves + 1, limbs: (parent.bits+bits.Len(uint(parent.states))+8)/64 + 1}
	for i := range c.shards {
		c.shards[i].begin(next, c.pool, (parent.states-parent.taken)/len(c.shards))
	}
	const statesForWorker = 256 // fewer do not pay for waking a core
	var running sync.WaitGroup
	for _, w := range c.workers[1:min(len(c.workers), 1+parent.states/statesForWorker)] {
		running.Go(func() { w.run(parent, next, limit) })
	}
	c.workers[0].run(parent, next, limit)
	running.Wait()

	for _, w := range c.workers {
		if err := w.meter.Err(); err != nil {
			return nil, err
		}
		next.children, w.children = next.children+w.children, 0
	}
	if err := c.pool.err(); err != nil {
		return nil, err
	}
	for i := range c.shards {
		c.shards[i].end()
	}
	return next, nil
}
