package grid

// Anchors sets dst, a grid of g's size, to the top-left cells of all h x w
// rectangles that g holds. It doubles the rectangle's sides by shifts and ANDs,
// in log h + log w passes.
func (g Grid) Anchors(dst Grid, h, w int) {
	words := dst.Words
	copy(words, g.Words)
	for have := 1; have < h; {
		step := min(have, h-have)
		kept := max(0, len(words)-step*g.Stride)
		for i, below := range words[len(words)-kept:] {
			words[i] &= below
		}
		clear(words[kept:])
		have += step
	}
	for have := 1; have < w; {
		step := min(have, w-have, 63)
		if g.Stride == 1 {
			for i, word := range words {
				words[i] = word & (word >> (step & 63))
			}
		} else {
			for row := range g.H {
				line, next := dst.Row(row), uint64(0)
				for i := len(line) - 1; i >= 0; i-- {
					line[i], next = line[i]&(line[i]>>step|next<<(64-step)), line[i]
				}
			}
		}
		have += step
	}
}
