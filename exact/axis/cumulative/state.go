package cumulative

// This file is the state of the first stage, and what follows from a change to it.
// Each piece has a range of columns at which it may still start. The columns that it
// covers from all of those are its core, or compulsory part, and its height is taken
// from them at once. That in turn narrows the ranges of other pieces: the time-table
// rule of constraint programming.

import "math"

// A span is the first and the last column at which an option may still start.
type span struct {
	first, last int32
	// The core is the columns from last up to coreEnd. It is empty, with coreEnd at
	// last, unless the piece must lie this way.
	coreEnd int32
	// open says that the option is possible, and not yet certain at one start. If it
	// is impossible, the span is zero.
	open bool
}

// A node is what the search must put back when it backs up.
type node struct {
	free  []int32 // the height that the cores leave in each column
	spans []span
}

type state struct {
	axis
	node
	lost   loss
	usable []int // scratch for hasRoom
	cost   int   // steps that are not yet on the meter
}

// A loss says which columns have lost height since the last propagation, and the
// least that any of them has left.
type loss struct{ from, to, least int32 }

var noLoss = loss{from: math.MaxInt32, least: math.MaxInt32}

// reset allows every start of the axis. Like all that change the state, it reports
// false at a dead end.
func (s *state) reset() bool {
	columns := int32(len(s.cuts) - 1)
	s.free, s.spans, s.usable = make([]int32, columns), make([]span, len(s.options)), make([]int, len(s.options)+1)
	for c := range s.free {
		s.free[c] = s.height
		for i := 0; s.solid != nil && i < len(s.solid[c]); i++ {
			s.free[c] -= s.solid[c][i].bottom - s.solid[c][i].top
		}
	}
	for i, o := range s.options {
		last := o.at[columns-1].previous
		s.spans[i] = span{last: last, coreEnd: last, open: true}
	}
	s.lost = loss{to: columns}
	for i := range s.spans {
		if sp := s.spans[i]; sp.open && !s.settle(i, sp.first, sp.last) {
			return false
		}
	}
	return true
}

// undecided reports whether the piece of an open option may still lie the other way.
func (s *state) undecided(o *option) bool { return o.other >= 0 && s.spans[o.other].open }

// narrow lets an option start only from one column to another, if it is still possible.
func (s *state) narrow(i int, first, last int32) bool {
	switch sp := s.spans[i]; {
	case !sp.open:
		return sp.coreEnd == 0 || first <= sp.first && sp.first <= last
	case first <= sp.first && sp.last <= last:
		return true
	default:
		return s.settle(i, max(first, sp.first), min(last, sp.last))
	}
}

// settle gives an open option the starts from one column to another, less those at either end
// from which its piece has no room. Its core then grows on both sides, where it takes its height:
//
//	             first    last
//	old starts   |-----------|
//	new starts      |-----|
//	first start     [====================)
//	last start            [====================)
//	core                  +++[=========)++          the old core, and what is new
func (s *state) settle(i int, first, last int32) bool {
	o, old := &s.options[i], s.spans[i]
	s.cost += 40
	first = s.firstWithRoom(o, first, last, o.at[old.first].end)
	last = s.lastWithRoom(o, first, last, old.last)
	if first > last {
		return s.dismiss(i)
	}
	if s.undecided(o) { // it has no core while it may lie the other way
		s.spans[i] = span{first, last, last, true}
		return true
	}
	end := max(last, o.at[first].end)
	s.spans[i] = span{first, last, end, first < last}
	if hadCore := old.coreEnd > old.last; hadCore {
		s.occupy(last, old.last, o.h)
		s.occupy(old.coreEnd, end, o.h)
	} else {
		s.occupy(last, end, o.h)
	}
	return s.lost.least >= 0 && s.keepOrder(o, first, last)
}

// firstWithRoom returns the first start in a range from which o covers no column that is too low,
// or one past the range. The columns before checked are known to have room, or to be in its core.
func (s *state) firstWithRoom(o *option, first, last, checked int32) int32 {
	for first <= last {
		if first = o.at[first].next; first > last {
			break
		}
		end := o.at[first].end
		low := s.lastLow(max(first, checked), end, o.h)
		if low < 0 {
			break
		}
		first, checked = low+1, end
	}
	return first
}

// lastWithRoom is firstWithRoom from the other end, where the columns from checked on are known.
func (s *state) lastWithRoom(o *option, first, last, checked int32) int32 {
	for first <= last {
		last = o.at[last].previous
		low := s.firstLow(last, min(o.at[last].end, checked), o.h)
		if low < 0 {
			break
		}
		last, checked = o.at[low].clear, last
	}
	return last
}

// keepOrder passes o's range on to its equals. They can swap places, so those that lie the same
// way may be made to start in order.
func (s *state) keepOrder(o *option, first, last int32) bool {
	if o.after >= 0 && !s.narrow(o.after, first, math.MaxInt32) {
		return false
	}
	return o.before < 0 || s.narrow(o.before, 0, last)
}

// dismiss deals with an option that has no start left: the piece lies the other way.
func (s *state) dismiss(i int) bool {
	o := &s.options[i]
	if !s.undecided(o) {
		return false
	}
	s.spans[i] = span{}
	// Of equal pieces, those that lie in their first option may come first.
	next, other := o.after, s.spans[o.other]
	if o.other < i {
		next = o.before
	}
	return s.settle(o.other, other.first, other.last) && (next < 0 || s.narrow(next, 0, -1))
}

// occupy takes a height from some columns.
func (s *state) occupy(from, to, height int32) {
	if from >= to {
		return
	}
	free, least := s.free[from:to], s.lost.least
	for c := range free {
		free[c] -= height
		least = min(least, free[c])
	}
	s.lost = loss{min(s.lost.from, from), max(s.lost.to, to), least}
	s.cost += 5 + len(free)
}

// propagate settles each option whose first or last start has lost its room, until
// no core grows.
func (s *state) propagate() bool {
	for s.lost.from < s.lost.to {
		lost := s.lost
		s.lost = noLoss
		for i := range s.higher(int(lost.least)) {
			sp := s.spans[i]
			if !sp.open {
				continue
			}
			o := &s.options[i]
			// The columns of its own core have its height taken already.
			first, last := sp.first, sp.last
			if c := s.lastLow(max(first, lost.from), min(o.at[first].end, last, lost.to), o.h); c >= 0 {
				first = c + 1
			}
			if c := s.firstLow(max(sp.coreEnd, lost.from), min(o.at[last].end, lost.to), o.h); c >= 0 {
				last = o.at[c].clear
			}
			if (first > sp.first || last < sp.last) && !s.settle(i, first, last) {
				return false
			}
		}
	}
	return true
}

// firstLow returns the first column from one up to another that has less than a height left, or -1.
func (s *state) firstLow(from, to, height int32) int32 {
	s.cost += 5 + int(max(to-from, 0))
	for c := from; c < to; c++ {
		if s.free[c] < height {
			return c
		}
	}
	return -1
}

// lastLow is firstLow from the other end.
func (s *state) lastLow(from, to, height int32) int32 {
	s.cost += 5 + int(max(to-from, 0))
	for c := to - 1; c >= from; c-- {
		if s.free[c] < height {
			return c
		}
	}
	return -1
}

// hasRoom is the bound by wasted space (Korf, 2003). A piece can use only columns
// with at least its height left. So for each k, those that suit one of the k highest
// options must have room for all of their area that is not yet in a core.
func (s *state) hasRoom() bool {
	usable, cuts := s.usable, s.cuts[:len(s.free)+1]
	clear(usable)
	for c, free := range s.free {
		usable[s.higher(int(free))] += int(free) * int(cuts[c+1]-cuts[c])
	}
	s.cost += 2*len(s.free) + 3*len(s.spans)
	room := 0
	for i, sp := range s.spans {
		room += usable[i]
		if !sp.open {
			continue
		}
		switch o := &s.options[i]; {
		case !s.undecided(o):
			room -= int(o.h) * int(max(o.length-(cuts[sp.coreEnd]-cuts[sp.last]), 0))
		case o.other < i: // the piece is now sure to be among the k
			room -= min(o.area(), s.options[o.other].area())
		}
		if room < 0 {
			return false
		}
	}
	return true
}
