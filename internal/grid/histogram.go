package grid

import "iter"

// Maximal yields the height and the width of each rectangle under a histogram
// that can grow in neither direction. A bar below 0 counts as 0. It is the usual
// scan with a stack of rising bars, in linear time.
func Maximal(bars []int16) iter.Seq2[int, int] {
	return func(yield func(height, width int) bool) {
		type step struct{ start, height int }
		rising := make([]step, 0, 32)
		for col := 0; col <= len(bars); col++ {
			next := step{start: col}
			if col < len(bars) {
				next.height = max(int(bars[col]), 0)
			}
			for last := len(rising) - 1; last >= 0 && rising[last].height >= next.height; last-- {
				if rising[last].height > next.height && !yield(rising[last].height, col-rising[last].start) {
					return
				}
				next.start, rising = rising[last].start, rising[:last]
			}
			rising = append(rising, next)
		}
	}
}
