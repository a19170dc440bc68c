package bitcover

import (
	"math"
	"math/bits"
	"slices"

	"github.com/packlab/packlab/internal/memo"
	"github.com/packlab/packlab/puzzle/work"
)

// A branching splits the solutions of a subproblem by the first of a column's
// live options that they hold. Its branches are numbered from 0. A counter that
// has met its minimum has one more, for none of its options, which closes it.
type branching struct {
	column  int
	at, end int // the branches that are ours: the current one, and the first that is not
}

// A level is a branching on the path from the root.
type level struct {
	branching
	shares []chan tally // the counts of the branches that were given away
}

// A searcher counts one part of the tree, on one goroutine.
type searcher struct {
	state
	pool   *pool
	meter  *work.Meter
	kernel *kernel
	guide  []branching // the way from the root to this searcher's part
	path   []level

	nextOffer int64 // when to look again for an idle core, in steps
}

func newSearcher(t *pool, guide []branching) *searcher {
	return &searcher{
		state:     state{model: t.model, words: slices.Clone(t.model.initial)},
		pool:      t,
		meter:     work.NewMeter(t.ctx, 0),
		kernel:    newKernel(t.model, t.tuning),
		guide:     guide,
		nextOffer: t.offerEvery,
	}
}

// count returns the number of solutions of the current subproblem. The result
// means nothing once the pool has failed.
func (s *searcher) count() tally {
	if depth := len(s.path); depth < len(s.guide) {
		return s.branch(s.guide[depth])
	}
	b := s.choose()
	switch b.end {
	case solved:
		return tally{small: 1}
	case 0:
		return tally{}
	case 1:
		return s.branch(b)
	}
	key := s.words[:s.keyWords()]
	hash := memo.Hash(key)
	s.meter.Spend(4 * len(key))
	known, hit := s.pool.memo.get(key, hash)
	s.kernel.heed(hit)
	if hit {
		return known
	}
	var total tally
	if n, ok := s.kernel.try(s.words, s.meter); ok {
		total.small = n
	} else {
		total = s.branch(b)
	}
	s.pool.memo.put(key, hash, total)
	return total
}

// solved is the number of branches that choose gives if no item is left.
const solved = math.MaxInt

// choose returns the branching with the fewest branches, and none at a dead end.
func (s *searcher) choose() branching {
	words, columns := s.words, s.columns
	b, looks := s.scarcestGoal()
	looks += len(s.counters)
	for i := 0; i < len(s.counters) && b.end > 1; i++ {
		left := s.counters[i].left(words)
		need := left - s.counters[i].slack
		if left == 0 {
			continue
		}
		column := s.goals + i
		looks += len(columns[column])
		// The first of the options that it needs cannot be among the last need-1.
		n := max(columns[column].size(words)-max(need, 0)+1, 0)
		// A branch kills the options of the earlier ones. A plain key cannot say
		// so, and allows it only when they die in any case.
		if n < b.end && (!s.plain || n == 0 || n == 1 && need <= 0 || left == 1 && s.counters[i].capped) {
			b.column, b.end = column, n
		}
	}
	s.meter.Spend(20 + looks)
	return b
}

// scarcestGoal also returns the number of words that it looked at.
func (s *searcher) scarcestGoal() (b branching, looks int) {
	words, columns, near := s.words, s.columns, int(s.horizon+63)/64
	for int(s.done) < near && words[s.done] == 0 {
		s.done++
	}
	best, fewest := 0, solved
	for word := int(s.done); word < near; word++ {
		looks++
		for open := words[word]; open != 0; open &= open - 1 {
			goal := word<<6 + bits.TrailingZeros64(open)
			if goal >= int(s.horizon) {
				break
			}
			n := 0
			for _, span := range columns[goal] {
				n += bits.OnesCount64(words[span.word] & span.mask)
				if n >= fewest {
					break
				}
			}
			looks += 1 + len(columns[goal])
			if n < fewest {
				// A forced move adds no branch, so no other item is worth looking for.
				best, fewest = goal, n
				if n <= 1 {
					return branching{column: best, end: n}, looks
				}
			}
		}
	}
	if int(s.horizon) < s.goals {
		goal := int(s.scarcest[s.horizon])
		if n := columns[goal].size(words); n < fewest {
			best, fewest = goal, n
		}
	}
	return branching{column: best, end: fewest}, looks
}

// branch returns the sum of the counts of b's branches.
func (s *searcher) branch(b branching) (total tally) {
	depth, entry := len(s.path), s.mark()
	if depth == maxDepth {
		s.pool.fail(errTooDeep)
		return total
	}
	s.path = append(s.path, level{branching: b})
	s.approach(int32(b.column))
	next := 0
branches:
	for _, span := range s.columns[b.column] {
		for live := s.words[span.word] & span.mask; live != 0; live &= live - 1 {
			if next == s.path[depth].end || s.meter.Err() != nil {
				break branches
			}
			s.clear(span.word, live&-live)
			if next >= b.at {
				s.path[depth].at = next
				total = total.plus(s.descend(s.effectsAt(span.word, live)))
			}
			next++
		}
	}
	if next < s.path[depth].end && s.meter.Err() == nil {
		c := &s.counters[b.column-s.goals]
		s.clear(c.word, c.mask<<c.shift)
		s.path[depth].at = next
		total = total.plus(s.descend(nil))
	}
	s.undo(entry)
	for _, share := range s.path[depth].shares {
		total = total.plus(s.pool.await(share))
	}
	s.path = s.path[:depth]
	if err := s.meter.Err(); err != nil {
		s.pool.fail(err)
	}
	return total
}

// descend counts the solutions that hold the option with these effects.
func (s *searcher) descend(option []effect) tally {
	if s.meter.Steps() >= s.nextOffer {
		s.nextOffer = s.meter.Steps() + s.pool.offerEvery
		s.offer()
	}
	entry := s.mark()
	s.meter.Spend(2 * s.apply(option))
	total := s.count()
	s.undo(entry)
	return total
}

// offer gives an idle core half of the branches that are left nearest the root,
// where they are likely to be the largest.
func (s *searcher) offer() {
	if !s.pool.hasRoom() {
		return
	}
	depth := slices.IndexFunc(s.path, func(l level) bool { return l.at+1 < l.end })
	if depth < 0 || !s.pool.reserve() {
		return
	}
	guide := make([]branching, depth+1)
	for i, l := range s.path[:depth] {
		guide[i] = branching{l.column, l.at, l.at + 1}
	}
	l := &s.path[depth]
	middle := (l.at + 1 + l.end) / 2
	guide[depth] = branching{l.column, middle, l.end}
	l.end, l.shares = middle, append(l.shares, s.pool.start(guide))
}
