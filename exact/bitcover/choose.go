package bitcover

import (
	"math"
	"math/bits"
)

// A branching splits the solutions of a subproblem by the first of a column's
// live options that they hold. Its branches are numbered from 0. A counter that
// has met its minimum has one more, for none of its options, which closes it.
type branching struct {
	column   int
	branches int
}

// solved is the number of branches that choose gives if no item is left.
const solved = math.MaxInt

// choose returns a dead end or a forced move if it sees one. Otherwise it returns, as the
// plan says, the branching of the first item or the one with the fewest branches.
func (s *searcher) choose() branching {
	words, columns, inOrder := s.words, s.columns, s.pool.inOrder
	b, looks := s.chooseGoal()
	looks += len(s.counters)
	for i := 0; i < len(s.counters) && b.branches > 1; i++ {
		left := s.counters[i].left(words)
		need := left - s.counters[i].slack
		if left == 0 {
			continue
		}
		column := s.goals + i
		looks += len(columns[column])
		// The first of the options that it needs cannot be among the last need-1.
		n := max(columns[column].size(words)-max(need, 0)+1, 0)
		better := n < b.branches
		if inOrder && n > 1 && b.branches != solved {
			better = s.rank[column] < s.rank[b.column]
		}
		// A branch kills the options of the earlier ones. A plain key cannot say
		// so, and allows it only when they die in any case.
		if better && (!s.plain || n == 0 || n == 1 && need <= 0 || left == 1 && s.counters[i].capped) {
			b = branching{column, n}
		}
	}
	s.meter.Spend(20 + looks)
	return b
}

// chooseGoal also returns the number of words that it looked at.
func (s *searcher) chooseGoal() (b branching, looks int) {
	words, columns, near := s.words, s.columns, int(s.horizon+63)/64
	for int(s.done) < near && words[s.done] == 0 {
		s.done++
	}
	b.branches = solved
	bar := solved // a goal with fewer options than this is better
	for word := int(s.done); word < near; word++ {
		looks++
		for open := words[word]; open != 0; open &= open - 1 {
			goal := word<<6 + bits.TrailingZeros64(open)
			if goal >= int(s.horizon) {
				break
			}
			n := 0
			for _, span := range columns[goal] {
				looks++
				n += bits.OnesCount64(words[span.word] & span.mask)
				if n >= bar {
					break
				}
			}
			looks += 2
			if n >= bar {
				continue
			}
			b, bar = branching{goal, n}, n
			if n <= 1 {
				return b, looks // a forced move adds no branch, so no other item is worth looking for
			}
			if s.pool.inOrder {
				bar = 2
			}
		}
	}
	if int(s.horizon) < s.goals {
		goal := int(s.scarcest[s.horizon])
		n := columns[goal].size(words)
		if s.pool.inOrder && n > 1 {
			goal = int(s.horizon)
			n = columns[goal].size(words)
		}
		if n < bar {
			b = branching{goal, n}
		}
	}
	return b, looks
}
