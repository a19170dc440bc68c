package dlx

import (
	"context"
	"math"
	"slices"

	"github.com/packlab/packlab/puzzle/work"
)

// A level is one branching of the search, on one item. Its branches are the
// options that could be the first in the item's list to be chosen, and then, if
// the item is covered often enough already, the choice of none.
type level struct {
	item   int32
	at     int32 // the node being tried; the item itself for none, or unstarted
	tweaks int   // the length of search.tweaked on entry
	width  int   // the product of the numbers of branches down to here, up to search.cut
}

const unstarted = -1

// A search walks the tree of one matrix with a stack of its own.
type search struct {
	links
	rule    Rule
	meter   *work.Meter
	levels  []level
	tweaked []int32
	visited int64

	// Searches that share a tree all walk the part whose width is less than cut.
	// For each subtree and solution that hangs from it, claim says if it is ours.
	cut   int
	claim func() bool
}

func (e *Engine) newSearch(ctx context.Context) *search {
	return &search{links: newLinks(e.problem), rule: e.options.Branch, meter: work.NewMeter(ctx, e.options.MaxWork)}
}

// run calls found at each solution until that returns false, the meter stops
// or it shows the given number of steps. It reports whether it saw the whole tree.
// The matrix must be freshly linked.
func (s *search) run(until int64, found func() bool) (exhausted bool) {
	s.levels, s.tweaked = s.levels[:0], s.tweaked[:0]
	for width := 1; ; {
		s.visited++
		i, branches, looks := s.choose()
		steps := stepsPerNode + looks*stepsPerItem + s.updates*stepsPerUpdate
		s.updates = 0
		if !s.meter.Spend(steps) || s.meter.Steps() > until {
			return false
		}
		if branches > 0 {
			solved, shared := i == s.root(), width < s.cut
			if shared && !solved {
				width *= int(branches)
			}
			switch {
			case shared && (solved || width >= s.cut) && !s.claim():
			case !solved:
				s.enter(i, width)
			case !found():
				return false
			}
		}
		for len(s.levels) > 0 && !s.advance(&s.levels[len(s.levels)-1]) {
			s.leave()
		}
		if len(s.levels) == 0 {
			return true
		}
		width = s.levels[len(s.levels)-1].width
	}
}

// choose returns the item to branch on, or the root if none is left, and its
// number of branches. An item that needs k more options cannot start with any
// of the last k-1 in its list.
func (s *search) choose() (best, fewest int32, looks int) {
	items, nodes, root := s.items, s.nodes, s.root()
	best, fewest = root, math.MaxInt32
	for i := items[root].next; i != root; i = items[i].next {
		looks++
		it := &items[i]
		if branches := nodes[i].item + 1 - max(it.room-it.slack, 0); branches < fewest {
			best, fewest = i, branches
			// A forced move adds no branch, so no other item is worth looking for.
			if branches <= 1 || s.rule == First {
				break
			}
		}
	}
	return best, fewest, looks
}

func (s *search) enter(i int32, width int) {
	s.levels = append(s.levels, level{item: i, at: unstarted, tweaks: len(s.tweaked), width: width})
	s.items[i].room--
	if s.items[i].room == 0 {
		s.cover(i)
	}
}

// advance moves the deepest level to its next branch, if it has one.
func (s *search) advance(l *level) bool {
	i := l.item
	it := &s.items[i]
	x := s.nodes[i].down
	switch l.at {
	case unstarted:
	case i:
		if it.room > 0 {
			s.reactivate(i)
		}
		return false
	default:
		s.uncommit(l.at)
		x = s.nodes[l.at].down
	}
	need := it.room + 1 - it.slack
	if s.length(i) < need || x == i && need > 0 {
		return false
	}
	l.at = x
	if x == i {
		if it.room > 0 {
			s.deactivate(i)
		}
		return true
	}
	// An item with room stays active. The option then stays out of the later
	// branches, or they would find the same sets in other orders.
	if it.room > 0 {
		s.tweak(x)
		s.tweaked = append(s.tweaked, x)
	}
	s.commit(x)
	return true
}

func (s *search) leave() {
	l := s.levels[len(s.levels)-1]
	s.levels = s.levels[:len(s.levels)-1]
	for k := len(s.tweaked) - 1; k >= l.tweaks; k-- {
		s.untweak(s.tweaked[k])
	}
	s.tweaked = s.tweaked[:l.tweaks]
	s.items[l.item].room++
	if s.items[l.item].room == 1 {
		s.uncover(l.item)
	}
}

// solution returns the options now chosen.
func (s *search) solution() []int {
	options := make([]int, 0, len(s.levels))
	for _, l := range s.levels {
		if l.at != l.item {
			options = append(options, int(s.option[l.at]))
		}
	}
	slices.Sort(options)
	return options
}
