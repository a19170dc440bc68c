package dlx

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/packlab/packlab/puzzle/work"
)

// A search walks the tree of one matrix with a stack of its own. Each node has two
// branches: one takes an option, and the other drops it.
type search struct {
	matrix
	rule    Rule
	order   Order
	weights weights
	rates   []failureRate // for each primary item
	beliefs *beliefs      // for the order Likely
	random  *rand.PCG

	levels                    []level
	nodes, failures, restarts int64

	// Searches that share a tree all walk the part whose width is less than cut.
	// For each subtree and solution that hangs from it, claim says if it is ours.
	cut   int
	claim func() bool
}

// A level is a node whose first branch is being searched.
type level struct {
	before       mark
	item, option int32
	width        int // the product of the items' branches down to here, up to search.cut
}

func newSearch(x *index, options Options, meter *work.Meter) *search {
	s := &search{
		matrix:  newMatrix(x, meter),
		rule:    options.Branch,
		order:   cmp.Or(options.Order, Given),
		weights: newWeights(x.primary, 1),
		rates:   slices.Repeat([]failureRate{untried}, int(x.primary)),
		random:  rand.NewPCG(options.Seed, 0),
	}
	if s.order == Likely {
		s.beliefs = newBeliefs(&s.matrix)
	}
	return s
}

// run calls found at each solution, and returns false when that does, when the meter
// stops or when it has seen the whole tree. If the failures reach until before that,
// it goes back to the root and returns true. What it dropped at the root stays dropped.
func (s *search) run(until int64, found func() bool) (again bool) {
	if !s.pay() || s.failed != none || !s.propagate() {
		return false
	}
	for at := (level{item: none, width: 1}); s.pay(); {
		if s.failures >= until {
			s.backTo(0)
			return true
		}
		s.nodes++
		ours := s.plan(&at)
		if ours && at.option != none {
			at.before = s.mark()
			s.levels = append(s.levels, at)
			ok := s.settle(s.take(at.option, chosen))
			if s.rule == Weighted && at.item != none {
				s.rates[at.item].note(ok)
			}
			if ok {
				at.item = none
				continue
			}
		} else if ours && !found() {
			return false
		}
		if !s.backtrack(&at) {
			return false
		}
	}
	return false
}

// plan chooses the option of the next node, or none at a solution, and reports
// whether the node is ours. at holds the parent's width, and its item if that is to be
// kept. Without weights, an item is kept until it has a new option, as in Algorithm M.
func (s *search) plan(at *level) (ours bool) {
	rule, shared := s.rule, at.width < s.cut
	if shared && rule == Weighted {
		rule = Fewest // each thread has weights of its own
	}
	branches := 1
	if at.item == none || !s.isNeedy(at.item) || rule == Weighted {
		at.item, branches = s.chooseItem(rule), 2
		if at.item != none {
			branches = int(s.spare[at.item]) + 1
		}
	}
	switch {
	case at.item == none:
		at.option = s.anyOption()
	case shared:
		at.option = s.firstOption(at.item)
	default:
		at.option = s.chooseOption(at.item)
	}
	if !shared {
		return true
	}
	at.width *= branches
	return at.option != none && at.width < s.cut || s.claim()
}

// anyOption returns a live option, or none. Once no item is needy, a solution may
// have it or not.
func (s *search) anyOption() int32 {
	s.steps += len(s.live)
	for option := range members(s.live) {
		return option
	}
	return none
}

// settle makes the moves that a change forces, if that went well, and notes a failure.
func (s *search) settle(ok bool) bool {
	if ok && s.propagate() {
		return true
	}
	if s.failed != none {
		s.failures++
		s.weights.blame(s.failed)
	}
	return false
}

// backtrack goes to the deepest second branch that does not fail at once, and sets
// at to its parent. It reports whether there is one.
func (s *search) backtrack(at *level) bool {
	for depth := len(s.levels) - 1; depth >= 0 && s.pay(); depth-- {
		*at = s.levels[depth]
		s.backTo(depth)
		if s.settle(s.drop(at.option, chosen)) {
			return true
		}
	}
	return false
}

// backTo keeps only so many levels.
func (s *search) backTo(depth int) {
	if depth < len(s.levels) {
		s.undo(s.levels[depth].before)
		s.levels = s.levels[:depth]
	}
}
