package skyline

import "math/bits"

// sums is a set of lengths, one bit each: those that some pieces make when they
// are laid end to end.
type sums []uint64

func (s sums) has(length int16) bool { return s[length>>6]>>(length&63)&1 != 0 }

// reset leaves only the empty sum.
func (s sums) reset() {
	clear(s)
	s[0] = 1
}

// add brings in count pieces, each of which may add a or b to a sum.
func (s sums) add(a, b int16, count int32) {
	for range count {
		if len(s) == 1 {
			s[0] |= s[0]<<uint16(a) | s[0]<<uint16(b)
			continue
		}
		for i := len(s) - 1; i >= 0; i-- {
			s[i] |= s.shifted(i, uint(a)) | s.shifted(i, uint(b))
		}
	}
}

// shortfall returns how far the longest sum that fits in length is from filling it.
func (s sums) shortfall(length int16) int32 {
	i := int(length >> 6)
	if word := s[i] << (^length & 63); word != 0 {
		return int32(bits.LeadingZeros64(word))
	}
	for i--; s[i] == 0; i-- {
	}
	return int32(int(length) + 1 - i<<6 - bits.Len64(s[i]))
}

// shifted returns word i of s with every length increased by side.
func (s sums) shifted(i int, side uint) (word uint64) {
	if i -= int(side >> 6); i >= 0 {
		word = s[i] << (side & 63)
	}
	if i > 0 {
		word |= s[i-1] >> 1 >> (^side & 63)
	}
	return word
}

// gaps is the set of the lengths below 64 that no pieces make end to end.
type gaps uint64

func (g gaps) has(length int16) bool { return g>>uint16(length)&1 != 0 }

// shortGaps is the beam's cheaper form of sums: longer lengths are seldom
// missing. It starts from the smallest pieces, which soon close all gaps.
func shortGaps(stock []lot, turns bool) (widths, heights gaps) {
	widths, heights = 1, 1
	for i := len(stock) - 1; i >= 0 && ^(widths&heights) != 0; i-- {
		w, h := uint16(stock[i].w), uint16(stock[i].h)
		for range stock[i].count {
			wider, higher := widths|widths<<w, heights|heights<<h
			if turns {
				wider |= higher
				higher = wider
			}
			if wider == widths && higher == heights {
				break
			}
			widths, heights = wider, higher
		}
	}
	return ^widths, ^heights
}
