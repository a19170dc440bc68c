package cumulative

// This file is the first stage's search. It does not try starts one by one, but
// splits a piece's range in two, so that large pieces have cores long before they
// have places (Simonis and O'Sullivan, "Search strategies for rectangle packing",
// 2008). The depth is then logarithmic in the scale.

import (
	"context"
	"fmt"
	"math"

	"github.com/packlab/packlab/internal/bin/loads"
	"github.com/packlab/packlab/puzzle/work"
)

// A search decides a model by fixing its pieces along its width first.
type search struct {
	*decider
	turned bool // it takes the transpose of the model
	weighs bool // it follows a linear program, by its weigher
	meter  *work.Meter
	state
	second  secondStage
	weigher *weigher
	saved   []node  // by depth
	places  []place // the packing, once there is one

	// suspect says that the last dead end was the second stage's. The choices to
	// blame for it may lie far up the tree.
	suspect bool

	done  float64 // the part of the tree that is closed, if all splits were even
	steps int64
	bytes int64 // its part of what the decider holds
}

// outpaces reports whether s has closed more of its tree for its steps than another search.
func (s *search) outpaces(other *search) bool {
	return s.done*float64(other.steps) > other.done*float64(s.steps)
}

// spend pays for what was done since the last call and so many steps more, and reports whether to go on.
func (s *search) spend(steps int) bool {
	steps, s.cost = steps+s.cost, 0
	s.steps += int64(steps)
	return s.meter.Spend(steps)
}

// afford takes bytes from the budget, and stops the meter if they are not there.
func (s *search) afford(bytes int) bool {
	s.held, s.bytes = s.held+int64(bytes), s.bytes+int64(bytes)
	if s.weighs { // it leaves half to the others
		return s.meter.Afford(2*s.held, s.memory)
	}
	return s.meter.Afford(s.held, s.memory)
}

func (s *search) stopped() bool { return s.meter.Err() != nil }

func (s *search) run(ctx context.Context) verdict {
	s.meter = work.NewMeter(ctx, 0)
	m := s.model
	if s.turned {
		m = s.transposed()
	}
	if s.layOut(m) && s.reset() && (m.solid.Area > 0 || s.breakSymmetry()) {
		if s.weighs {
			s.weigher = s.newWeigher()
		}
		s.explore(0, 1)
	}
	switch {
	case s.stopped():
		return verdict{stop: s.meter.Err()}
	case s.places == nil:
		const reason = "an exhaustive search, which fixed the pieces along one axis first, found no packing (nodes: %d)"
		return verdict{refuted: fmt.Sprintf(reason, s.nodes)}
	}
	return verdict{rects: s.restore(s.places)}
}

// breakSymmetry keeps a largest piece to the left half of an open bin. The mirror
// image of a packing is one too, and is just as near to the walls.
func (s *search) breakSymmetry() bool {
	largest := 0
	for i, o := range s.options {
		if l := &s.options[largest]; o.item != l.item && int(o.h)*int(o.w) > int(l.h)*int(l.w) {
			largest = i
		}
	}
	o := &s.options[largest]
	keepLeft := func(i int) bool {
		c := int32(0)
		for 2*s.cuts[c]+s.options[i].w <= s.cuts[len(s.free)] {
			c++
		}
		return s.narrow(i, 0, c-1)
	}
	if o.other >= 0 {
		return keepLeft(largest) && keepLeft(o.other)
	}
	return keepLeft(largest + (o.copies-1)/2) // equal pieces start in order, so that is half of them
}

// explore searches below the current state, which is a given part of the whole tree.
// It reports whether the search is over.
func (s *search) explore(depth int, part float64) bool {
	for alive := true; ; {
		s.nodes++
		alive = alive && s.propagate() && s.hasRoom() && s.weigh()
		if !s.spend(40) {
			return true
		}
		if !alive {
			break
		}
		i := s.choose()
		if i < 0 {
			if s.finish() {
				return true
			}
			break
		}
		b, packed := branch{Branch: loads.Branch{Kind: loads.Turn, Option: i}}, false
		if !s.undecided(&s.options[i]) {
			b.Kind, b.middle = loads.Split, s.split(i)
		}
		if s.weighs {
			b, packed = s.follow(b)
		}
		if packed {
			return true
		}
		s.save(depth)
		part /= 2
		if !s.take(b, b.Second) {
			s.done += part
		} else if s.explore(depth+1, part) {
			return true
		}
		s.backUp(depth)
		// Back up at once for as long as even the cores have no second stage.
		s.suspect = s.suspect && s.backjump && s.coresFail()
		if s.suspect {
			break
		}
		alive = s.take(b, !b.Second)
	}
	s.done += part
	return s.stopped()
}

func (s *search) save(depth int) {
	bytes := 4*len(s.free) + 16*len(s.spans)
	if depth == len(s.saved) {
		s.afford(bytes + 500) // with the frame on the stack; if it fails, the next step stops the search
		s.saved = append(s.saved, node{})
	}
	saved := &s.saved[depth]
	saved.free, saved.spans = append(saved.free[:0], s.free...), append(saved.spans[:0], s.spans...)
	s.cost += 10 + bytes/32
	if s.weighs {
		s.saveWeigher(depth)
	}
}

func (s *search) backUp(depth int) {
	s.node, s.saved[depth], s.lost = s.saved[depth], s.node, noLoss
	if s.weighs {
		w := s.weigher
		w.Node, w.saved[depth] = w.saved[depth], w.Node
	}
}

// A branch makes two cases of a piece. A split is at the column middle.
type branch struct {
	loads.Branch
	middle int32
}

// take narrows a piece to the first or the second case of a branch.
func (s *search) take(b branch, second bool) bool {
	other := s.options[b.Option].other
	first, last := int32(0), b.middle-1
	switch {
	case b.Kind == loads.Fold:
		s.weigher.Fold(b.Branch, second)
		return true
	case b.Kind == loads.Turn && second:
		return s.narrow(b.Option, 0, -1)
	case b.Kind == loads.Turn:
		return s.narrow(other, 0, -1)
	case second:
		first, last = b.middle, math.MaxInt32
	}
	return s.narrow(b.Option, first, last) && (other < 0 || s.narrow(other, first, last))
}

// choose returns the option to branch on, or -1 if all is decided. That is the
// largest, once its area is scaled by the square of the part that is not yet core.
func (s *search) choose() int {
	best, most := -1, 0.0
	for i, sp := range s.spans {
		if !sp.open {
			continue
		}
		o := &s.options[i]
		play := min(s.cuts[sp.last]-s.cuts[sp.first], o.w)
		if s.undecided(o) {
			play = o.w
		}
		if score := o.slenderness * float64(play) * float64(play); score > most {
			best, most = i, score
		}
	}
	s.cost += 3 * len(s.spans)
	return best
}

// split returns the first column of the second half of an option's range. It seeks
// even halves, and a border at which the piece's ends are in crowded columns: each
// half then settles on which side of the crowd the piece is.
func (s *search) split(i int) (middle int32) {
	o, sp := &s.options[i], s.spans[i]
	left, right, most := s.cuts[sp.first], s.cuts[sp.last], 0.0
	for c := sp.first + 1; c <= sp.last; c++ {
		score := float64(s.cuts[c]-left) * float64(right-s.cuts[c-1]) / float64(s.free[c-1]+s.free[o.at[c].end-1]+1)
		if score > most {
			middle, most = c, score
		}
	}
	s.cost += 3 * int(sp.last-sp.first)
	return middle
}
