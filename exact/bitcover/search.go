package bitcover

import (
	"slices"

	"github.com/packlab/packlab/exact/internal/tally"
	"github.com/packlab/packlab/internal/memo"
	"github.com/packlab/packlab/puzzle/work"
)

// A level is a branching on the path from the root, or the two parts of a product.
type level struct {
	branching
	at, end int                 // the branches that are ours: the current one, and the first that is not
	entry   mark                // the subproblem that it splits
	shares  []chan tally.Number // the counts of the branches that were given away
	effort
}

// noColumn is the column of a product.
const noColumn = -1

// A searcher counts one part of the tree, on one goroutine.
type searcher struct {
	state
	splitter
	forecast
	climb
	pool   *pool
	meter  *work.Meter
	kernel *kernel
	path   []level

	nextOffer int64 // when to look again for an idle core, in steps
}

// newSearcher returns a searcher at the root.
func newSearcher(t *pool, meter *work.Meter) *searcher {
	return &searcher{
		state:     state{model: t.model, words: slices.Clone(t.initial), front: front{ways: 1, shared: t.shards > 1}},
		pool:      t,
		meter:     meter,
		kernel:    newKernel(t.plan, t.tuning),
		nextOffer: t.offerEvery,
	}
}

// count returns the number of solutions of the current subproblem. The result
// means nothing once the pool has failed.
func (s *searcher) count() tally.Number {
	b := s.choose()
	if s.shared {
		// A subproblem far enough from the root, or a solution, falls to one shard.
		const subproblemsPerShard = 256
		if b.branches != solved && int(s.ways) < subproblemsPerShard*s.pool.shards {
			return s.branch(b, 0, b.branches)
		}
		if memo.Hash(s.words)%uint64(s.pool.shards) != uint64(s.pool.shard) {
			return tally.Number{}
		}
		s.shared, s.ways = false, 1
	}
	switch b.branches {
	case solved:
		return tally.Of(1)
	case 0:
		return tally.Number{}
	case 1:
		return s.branch(b, 0, 1)
	}
	key := s.words[:s.keyWords()]
	hash := memo.Hash(key)
	s.meter.Spend(4 * len(key))
	total, hit := s.pool.memo.Get(key, hash)
	s.kernel.heed(hit)
	if hit {
		return total
	}
	if part := s.split(b); part != nil {
		total = s.multiply(part)
	} else if n, ok := s.kernel.try(s.words, s.meter); ok {
		total = tally.Of(n)
	} else {
		total = s.branch(b, 0, b.branches)
	}
	s.pool.memo.Put(key, hash, total)
	return total
}

// split returns the independent part that b branches in, or nil if that is all. To look
// costs as much as many nodes, so unless the plan expects parts it looks only near the root.
func (s *searcher) split(b branching) (part []uint64) {
	const nearRoot = 16
	if !s.pool.apart && s.ways > nearRoot {
		return nil
	}
	return s.partOf(b.column)
}

// branch returns the sum of the counts of b's branches from first up to end.
func (s *searcher) branch(b branching, first, end int) (total tally.Number) {
	depth := len(s.path)
	if !s.enter(b, first, end) {
		return total
	}
	s.fork(b)
	for i := 0; i < s.path[depth].end && s.meter.Err() == nil; i++ {
		option := s.pop(b.column)
		if i < first {
			continue
		}
		s.advance(depth, i)
		total = total.Plus(s.countWith(option))
	}
	for _, share := range s.leave(depth) {
		total = total.Plus(s.pool.await(share))
	}
	return total
}

// countWith counts the solutions that hold an option.
func (s *searcher) countWith(option int) tally.Number {
	before := s.mark()
	s.meter.Spend(2 * s.apply(option))
	total := s.count()
	s.undo(before)
	return total
}

// isRunning reports whether counts still mean something. It tells the pool if the meter has stopped.
func (s *searcher) isRunning() bool {
	if err := s.meter.Err(); err != nil {
		s.pool.fail(err)
	}
	return s.pool.ctx.Err() == nil
}

// enter adds a level to the path, unless that is too deep.
func (s *searcher) enter(b branching, first, end int) bool {
	if len(s.path) == maxDepth {
		s.meter.Stop(errTooDeep)
		return false
	}
	s.path = append(s.path, level{branching: b, at: first, end: end, entry: s.mark()})
	return true
}

// advance notes that a level goes on to its i-th branch.
func (s *searcher) advance(depth, i int) {
	s.path[depth].at = i
	s.path[depth].next(s.meter.Steps())
	if s.meter.Steps() >= s.nextOffer {
		s.nextOffer = s.meter.Steps() + s.pool.offerEvery*int64(1+depth/1000) // both go along the path
		s.offer()
		s.report()
	}
}

// leave goes back to the subproblem of the last level, and returns its shares.
func (s *searcher) leave(depth int) []chan tally.Number {
	l := &s.path[depth]
	s.undo(l.entry)
	s.learn(&l.effort, s.meter.Steps())
	if s.pool.inOrder && l.column != noColumn && l.branches > 1 {
		s.pass(len(s.rank)-int(s.rank[l.column]), &l.effort, s.meter.Steps())
	}
	s.path = s.path[:depth]
	if err := s.meter.Err(); err != nil {
		s.pool.fail(err)
	}
	return l.shares
}

// offer gives an idle core half of the branches that are left nearest the root,
// where they are likely to be the largest.
func (s *searcher) offer() {
	if !s.pool.hasRoom() {
		return
	}
	depth := slices.IndexFunc(s.path, func(l level) bool { return l.column != noColumn && l.at+1 < l.end })
	if depth < 0 || !s.pool.reserve() {
		return
	}
	l, helper := &s.path[depth], newSearcher(s.pool, work.NewMeter(s.pool.ctx, 0))
	copy(helper.words, s.words)
	helper.trail = slices.Clone(s.trail[l.entry.changes:])
	helper.undo(mark{front: l.entry.front})
	middle := (l.at + 1 + l.end) / 2
	l.shares = append(l.shares, s.pool.start(helper, l.branching, middle, l.end))
	l.end = middle
}
