package skyline

// sums is a set of lengths, one bit each: those that some pieces make when they
// are laid end to end.
type sums []uint64

func (s sums) has(length int16) bool { return s[length>>6]>>(length&63)&1 != 0 }

// gather sets s to the sums of the pieces' widths, of their heights, or, with
// both set, of either side of each. It returns the steps that it took.
func (s sums) gather(lots []lot, widths, heights bool) (steps int) {
	clear(s)
	s[0] = 1
	for _, l := range lots {
		a, b := uint(l.w), uint(l.h)
		if !widths {
			a = b
		} else if !heights {
			b = a
		}
		for range l.count {
			steps += 3 * len(s)
			if len(s) == 1 {
				s[0] |= s[0]<<a | s[0]<<b
				continue
			}
			for i := len(s) - 1; i >= 0; i-- {
				s[i] |= s.shifted(i, a) | s.shifted(i, b)
			}
		}
	}
	return steps + len(lots)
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
