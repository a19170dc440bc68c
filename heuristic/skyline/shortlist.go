package skyline

import "math"

// A candidate is a state that a beam may keep: one step on from a parent.
type candidate[T any] struct {
	cost   float32
	parent int32
	step   T
}

// A link is a step that a beam kept, and the index of the link before it or -1.
type link[T any] struct {
	step   T
	parent int32
}

// A shortlist keeps the cheapest of the candidates that it is offered, each
// state once. It lets twice as many gather before it drops the worse half, so
// an offer takes constant time on average.
type shortlist[T any] struct {
	kept  []candidate[T]
	width int
	bar   float32 // a candidate must cost less to stand a chance
	seen  []uint32
}

func (s *shortlist[T]) reset(width int) {
	s.kept, s.width, s.bar = s.kept[:0], width, math.MaxFloat32
	s.seen = resized(s.seen, 8*width)
	clear(s.seen)
}

// isNew reports whether a state's hash is met for the first time. It may forget
// one, and very rarely confuses two: neither harms a search that proves nothing.
func (s *shortlist[T]) isNew(hash uint64) bool {
	slot := &s.seen[hash>>32*uint64(len(s.seen))>>32]
	if *slot == uint32(hash) {
		return false
	}
	*slot = uint32(hash)
	return true
}

func (s *shortlist[T]) offer(c candidate[T]) {
	if s.kept = append(s.kept, c); len(s.kept) == 2*s.width {
		s.trim()
	}
}

// trim keeps the cheapest candidates, by Hoare's selection.
func (s *shortlist[T]) trim() []candidate[T] {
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
	s.kept, s.bar = kept[:s.width], kept[last].cost
	return s.kept
}

// resized returns a slice of n elements of any value, in s's memory if it can.
func resized[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/2)
	}
	return s[:n]
}

// mix scrambles x, so that sums of its results make good hashes.
func mix(x uint64) uint64 {
	x = (x + 1) * 0x9e3779b97f4a7c15
	x = (x ^ x>>32) * 0xd6e8feb86659fd93
	return x ^ x>>32
}
