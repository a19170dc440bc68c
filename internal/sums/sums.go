// Package sums solves the subset-sum problem with one bit for each total (the
// dynamic program of Bellman, in machine words). In a tiling, pieces cross every
// line of open cells end to end, so its length must be a sum of their sides.
//
// A piece that may turn adds one of two sides, so each takes two numbers.
package sums

import (
	"iter"
	"math"
	"math/bits"
	"slices"
)

// A Short is the set of the totals below 64. Every larger total counts as
// possible, which is seldom untrue and never loses a tiling.
type Short uint64

// Zero has only the empty sum.
const Zero Short = 1

// Has reports whether total may be a sum.
func (s Short) Has(total int) bool { return ^s>>uint(total)&1 == 0 }

// With returns the totals with count more pieces, each of which adds a, b or nothing.
func (s Short) With(count, a, b int) Short {
	for ; count > 0; count-- {
		more := s | s<<uint(a) | s<<uint(b)
		if more == s {
			break
		}
		s = more
	}
	return s
}

// A Set is the set of all totals up to some limit.
type Set []uint64

// Words returns the length of a Set that reaches limit.
func Words(limit int) int { return limit>>6 + 1 }

// New returns a set that reaches limit, and has only the empty sum.
func New(limit int) Set {
	s := make(Set, Words(limit))
	s[0] = 1
	return s
}

// Has reports whether total, which is within the limit, is a sum.
func (s Set) Has(total int) bool { return s[total>>6]>>(total&63)&1 != 0 }

// Add brings in count pieces, each of which adds a, b or nothing.
func (s Set) Add(count, a, b int) {
	if len(s) == 1 {
		s[0] = uint64(Short(s[0]).With(count, a, b))
		return
	}
	// Where there is no choice, bundles of 1, 2, 4, ... pieces make up every count.
	for bundle := 1; count > 0; {
		n := min(bundle, count)
		for i := len(s) - 1; i >= 0; i-- {
			s[i] |= s.shifted(i, n*a) | s.shifted(i, n*b)
		}
		count -= n
		if a == b {
			bundle *= 2
		}
	}
}

// shifted returns word i of s with every total increased by side.
func (s Set) shifted(i, side int) (word uint64) {
	i -= side >> 6
	if i >= 0 {
		word = s[i] << (side & 63)
	}
	if i > 0 {
		word |= s[i-1] >> 1 >> (^side & 63)
	}
	return word
}

// All returns a set that has every total up to limit.
func All(limit int) Set { return slices.Repeat(Set{math.MaxUint64}, Words(limit)) }

// Between yields the sums from least to most, which is within the limit, in rising order.
func (s Set) Between(least, most int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for total := s.Ceiling(least); total <= most; total = s.Ceiling(total + 1) {
			if !yield(total) {
				return
			}
		}
	}
}

// Floor returns the largest sum that is at most total.
func (s Set) Floor(total int) int {
	i := total >> 6
	if word := s[i] << (^total & 63); word != 0 {
		return total - bits.LeadingZeros64(word)
	}
	for i--; s[i] == 0; i-- {
	}
	return i<<6 + bits.Len64(s[i]) - 1
}

// GCD returns the greatest common divisor of two sides, which divides all their sums.
func GCD(a, b int) int {
	for a != 1 && b != 0 {
		a, b = b, a%b
	}
	return a
}

// Put makes total, which is within the limit, a sum.
func (s Set) Put(total int) { s[total>>6] |= 1 << (total & 63) }

// Ceiling returns the least sum that is at least total, or a number past the limit.
func (s Set) Ceiling(total int) int {
	for ; total>>6 < len(s); total = total | 63 + 1 {
		if word := s[total>>6] >> (total & 63); word != 0 {
			return total + bits.TrailingZeros64(word)
		}
	}
	return total
}
