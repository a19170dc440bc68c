package count

import (
	"math/bits"

	"github.com/packlab/packlab/puzzle"
)

// A stock says where the first words of a state keep the number of pieces that
// are left of each shape.
type stock struct {
	fields []field
	words  int
}

// A field is some bits of one word of a state.
type field struct {
	word, shift int
	mask        uint64
}

func (f field) get(state []uint64) int    { return int(state[f.word] >> (f.shift & 63) & f.mask) }
func (f field) add(state []uint64, n int) { state[f.word] += uint64(n) << (f.shift & 63) }

func newStock(shapes []puzzle.Shape) stock {
	var s stock
	for _, shape := range shapes {
		s.addField(shape.Count)
	}
	return s
}

// addField makes room for a number from 0 to most.
func (s *stock) addField(most int) field {
	size, shift := bits.Len(uint(most)), 64
	if n := len(s.fields); n > 0 {
		shift = s.fields[n-1].shift + bits.Len64(s.fields[n-1].mask)
	}
	if shift+max(size, 1) > 64 {
		s.words, shift = s.words+1, 0
	}
	f := field{word: s.words - 1, shift: shift, mask: 1<<size - 1}
	s.fields = append(s.fields, f)
	return f
}

// full returns the words that say that no piece is placed.
func (s stock) full(shapes []puzzle.Shape) []uint64 {
	state := make([]uint64, s.words)
	for i, shape := range shapes {
		s.fields[i].add(state, shape.Count)
	}
	return state
}
