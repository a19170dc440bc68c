// Package beam has what the beam searches share.
package beam

import (
	"math"
	"slices"
)

// A Candidate is a state that the beam may keep: a parent, and a move that is made in it.
type Candidate struct {
	Cost         float32
	Parent, Move int32
}

// A List keeps the cheapest of the candidates that it is offered. It lets twice
// as many gather before it drops the worse half, so an offer takes constant time
// on average.
type List struct {
	Threshold float32 // a candidate must cost less to stand a chance

	kept  []Candidate
	width int
	seen  []uint32
}

// Reset empties the list, which is to keep so many candidates.
func (s *List) Reset(width int) {
	s.kept, s.width, s.Threshold = s.kept[:0], width, math.MaxFloat32
	s.seen = slices.Grow(s.seen[:0], 8*width)[:8*width]
	clear(s.seen)
}

// IsNew reports whether a state's hash is met for the first time. It may forget
// one, and very rarely confuses two: neither harms a search that proves nothing.
func (s *List) IsNew(hash uint64) bool {
	slot := &s.seen[hash>>32*uint64(len(s.seen))>>32]
	if *slot == uint32(hash) {
		return false
	}
	*slot = uint32(hash)
	return true
}

// Offer adds a candidate that is below the threshold.
func (s *List) Offer(c Candidate) {
	s.kept = append(s.kept, c)
	if len(s.kept) == 2*s.width {
		s.Trim()
	}
}

// Overflowed reports whether a candidate has been dropped since Reset.
func (s *List) Overflowed() bool { return s.Threshold < math.MaxFloat32 }

// Trim returns the cheapest candidates, by Hoare's selection.
func (s *List) Trim() []Candidate {
	kept, last := s.kept, s.width-1
	if len(kept) <= s.width {
		return kept
	}
	for low, high := 0, len(kept)-1; low < high; {
		pivot, i, j := kept[last].Cost, low, high
		for i <= j {
			for kept[i].Cost < pivot {
				i++
			}
			for kept[j].Cost > pivot {
				j--
			}
			if i <= j {
				kept[i], kept[j] = kept[j], kept[i]
				i, j = i+1, j-1
			}
		}
		if j < last {
			low = i
		}
		if last < i {
			high = j
		}
	}
	s.kept, s.Threshold = kept[:s.width], kept[last].Cost
	return s.kept
}
