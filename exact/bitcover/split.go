package bitcover

import (
	"math/bits"

	"github.com/packlab/packlab/exact/internal/tally"
)

// A splitter finds the part of a subproblem that an item belongs to: all that live options
// link it with. An item links its options only while one of them can hinder or help another.
// A solution of the whole is one of the part together with any one of the rest.
type splitter struct {
	part    []uint64 // a mask of a state's words
	met     []int    // for each column, the last search that met it
	search  int
	pending []int32
}

// partOf returns a mask of the goals, counters and options in the part that has a column, or
// nil if there is no rest.
func (s *searcher) partOf(column int) []uint64 {
	if s.part == nil {
		s.part, s.met = make([]uint64, len(s.words)), make([]int, len(s.columns))
	}
	part, words := s.part, s.words
	clear(part)
	s.search++
	s.meet(effect{role: counted, column: int32(column)})
	s.pending = append(s.pending[:0], int32(column))
	looks := 2 * len(words)
	for i := 0; i < len(s.pending); i++ {
		for _, span := range s.columns[s.pending[i]] {
			fresh := words[span.word] & span.mask &^ part[span.word]
			part[span.word] |= fresh
			for ; fresh != 0; fresh &= fresh - 1 {
				effects := s.effectsOf(s.optionAt(span.word, fresh))
				looks += 4 + 2*len(effects)
				for _, e := range effects {
					if s.met[e.column] != s.search && s.meet(e) {
						s.pending = append(s.pending, e.column)
					}
				}
			}
		}
	}
	s.meter.Spend(looks + 10*len(s.pending))
	for word := s.liveFrom; word < len(words); word++ {
		if words[word] != part[word] {
			return append([]uint64(nil), part...)
		}
	}
	return nil
}

// meet adds an item to the part, and reports whether it links its live options.
func (s *searcher) meet(e effect) (links bool) {
	s.met[e.column] = s.search
	switch column := int(e.column); {
	case column < s.goals:
		open := s.words[column>>6] & (1 << (column & 63))
		s.part[column>>6] |= open
		return open != 0
	case e.role == counted:
		c := &s.counters[column-s.goals]
		s.part[c.word] |= c.mask << c.shift
		return true
	case e.role == coloured:
		return s.columns[e.spared].size(s.words) < s.columns[column].size(s.words)
	}
	return true
}

// keep drops all of a subproblem but the part, or else the part.
func (s *state) keep(part []uint64, inside bool) {
	for word, mask := range part {
		if inside {
			s.clear(word, ^mask)
			continue
		}
		s.clear(word, mask)
		if word < s.goalWords && mask != 0 {
			s.horizon = max(s.horizon, int32(word<<6+bits.Len64(mask)))
		}
	}
	if inside {
		s.horizon = int32(s.goals)
	}
}

// multiply returns the count of a subproblem as that of a part times that of the rest.
func (s *searcher) multiply(part []uint64) tally.Number {
	depth, entry := len(s.path), s.mark()
	product := tally.Of(1)
	if !s.enter(branching{noColumn, 2}, 0, 2) {
		return product
	}
	for side := 0; side < 2 && !product.IsZero(); side++ {
		s.advance(depth, side)
		s.keep(part, side == 0)
		product = product.Times(s.count())
		s.undo(entry)
	}
	s.leave(depth)
	return product
}
