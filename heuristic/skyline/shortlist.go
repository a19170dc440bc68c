package skyline

import (
	"math"
	"slices"
)

// A candidate is a state that the beam may keep: its parent with one more piece,
// of the parent's stock[inStock], lying w wide and h high.
type candidate struct {
	cost            float32
	parent, inStock int32
	w, h            int16
}

// A shortlist keeps the cheapest of the candidates that it is offered, each
// state once. It lets twice as many gather before it drops the worse half, so
// an offer takes constant time on average.
type shortlist struct {
	kept      []candidate
	width     int
	threshold float32 // a candidate must cost less to stand a chance
	seen      []uint32
}

func (s *shortlist) reset(width int) {
	s.kept, s.width, s.threshold = s.kept[:0], width, math.MaxFloat32
	s.seen = slices.Grow(s.seen[:0], 8*width)[:8*width]
	clear(s.seen)
}

// isNew reports whether a state's hash is met for the first time. It may forget
// one, and very rarely confuses two: neither harms a search that proves nothing.
func (s *shortlist) isNew(hash uint64) bool {
	slot := &s.seen[hash>>32*uint64(len(s.seen))>>32]
	if *slot == uint32(hash) {
		return false
	}
	*slot = uint32(hash)
	return true
}

func (s *shortlist) offer(c candidate) {
	s.kept = append(s.kept, c)
	if len(s.kept) == 2*s.width {
		s.trim()
	}
}

// trim keeps the cheapest candidates, by Hoare's selection.
func (s *shortlist) trim() []candidate {
	kept, last := s.kept, s.width-1
	if len(kept) <= s.width {
		return kept
	}
	for low, high := 0, len(kept)-1; low < high; {
		pivot, i, j := kept[last].cost, low, high
		for i <= j {
			for kept[i].cost < pivot {
				i++
			}
			for kept[j].cost > pivot {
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
	s.kept, s.threshold = kept[:s.width], kept[last].cost
	return s.kept
}
