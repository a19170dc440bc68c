// Package memo remembers the states that a search has refuted, so that it does
// not search them again when another order of moves leads there.
package memo

import (
	"slices"
)

// A Set holds states, each some words, within a budget. It starts small and
// grows. When it is full it forgets all, which suits a depth-first search: what
// that met last is what it is most likely to meet again. States are stored whole,
// so a collision of hashes cannot lose a solution.
type Set struct {
	// slots is a hash table with linear probing, at most half full. A slot is 0, or
	// the high half of a hash above the state's place in words.
	slots  []uint64
	filter []uint64 // a bit for each state, by its hash. Most look-ups miss, and this stays in the cache
	words  []uint64 // for each state its length, and then itself
	states int
	room   int // for words and slots together
}

// New returns an empty set that allocates at most about so many bytes in all.
func New(bytes int64) Set {
	// Doubling leaves as much garbage as it keeps, and may keep twice what is needed.
	return Set{room: int(min(bytes/8/4, 1<<31-1))}
}

// Has reports whether the set holds state.
func (s *Set) Has(state []uint64) bool {
	return s.states > 0 && slices.Equal(s.Find(Hash(state)), state)
}

// Add adds a state that is not empty.
func (s *Set) Add(state []uint64) { s.Insert(Hash(state), state) }

// Find returns a state that may have been inserted with the given hash, or nil.
// It is for a search that keeps its own hash up to date from move to move.
func (s *Set) Find(hash uint64) []uint64 {
	if s.states == 0 {
		return nil
	}
	if word, bit := s.mark(hash); *word&bit == 0 {
		return nil
	}
	at := int(uint32(*s.slot(hash)))
	if at == 0 {
		return nil
	}
	return s.words[at : at+int(s.words[at-1])]
}

// Insert adds a state under the caller's hash, in place of any that Find returns for it.
func (s *Set) Insert(hash uint64, state []uint64) {
	const overhead = 3 // its length, and two slots
	if len(state)+overhead > s.room {
		return
	}
	if len(s.words)+2*s.states+len(state)+overhead > s.room {
		clear(s.slots)
		clear(s.filter)
		s.words, s.states = s.words[:0], 0
	}
	if 2*s.states >= len(s.slots) {
		old := s.slots
		s.slots = make([]uint64, max(2*len(old), 16))
		s.filter = make([]uint64, len(s.slots)/16)
		for _, slot := range old {
			if slot != 0 {
				s.put(slot)
			}
		}
	}
	if need := len(s.words) + 1 + len(state); need > cap(s.words) {
		s.words = append(make([]uint64, 0, min(2*need, s.room)), s.words...)
	}
	s.words = append(s.words, uint64(len(state)))
	s.put(hash>>32<<32 | uint64(len(s.words)))
	s.words = append(s.words, state...)
	s.states++
}

// slot returns the slot that has the high half of hash, or the free one for it.
func (s *Set) slot(hash uint64) *uint64 {
	for i := int(hash >> 32); ; i++ {
		if slot := &s.slots[i&(len(s.slots)-1)]; *slot == 0 || (*slot^hash)>>32 == 0 {
			return slot
		}
	}
}

func (s *Set) put(slot uint64) {
	*s.slot(slot) = slot
	word, bit := s.mark(slot)
	*word |= bit
}

// mark returns the place of a hash in the filter.
func (s *Set) mark(hash uint64) (word *uint64, bit uint64) {
	return &s.filter[int(hash>>38)&(len(s.filter)-1)], 1 << (hash >> 32 & 63)
}
