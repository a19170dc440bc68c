package skyline

import (
	"math"

	"github.com/packlab/packlab/internal/sums"
)

// isMadeOf reports whether each room and each valley's width is among the given sums of sides.
func (o skyline) isMadeOf(widths, heights sums.Short) bool {
	for i := 1; i < len(o)-1; i++ {
		if !heights.Has(int(o[i].room)) || !widths.Has(int(o[i].width)) && o.isValley(i) {
			return false
		}
	}
	return true
}

// largestFit reports whether each of the largest few pieces still fits
// somewhere. Smaller ones nearly always do, and are not worth the test.
func (b *box) largestFit(o skyline, stock []shape) bool {
	for _, l := range stock[:min(len(stock), 3)] {
		if !o.holds(l.w, l.h) && !(b.turns && o.holds(l.h, l.w)) {
			return false
		}
	}
	return true
}

// enoughSmall reports whether the small pieces have the area to fill the tight
// places. Up to its lower neighbour, a valley takes only pieces that are no
// wider than itself. Likewise a column takes only pieces that are no higher than
// its room. The test is made for the narrowest valleys and the lowest columns.
func (b *box) enoughSmall(o skyline, stock []shape) bool {
	narrow, low := segment{width: math.MaxInt32}, segment{room: math.MaxInt32}
	var narrowArea, lowArea int64
	for i := 1; i < len(o)-1; i++ {
		s := o[i]
		if depth := s.room - max(o[i-1].room, o[i+1].room); depth > 0 && s.width <= narrow.width {
			if s.width < narrow.width {
				narrow, narrowArea = s, 0
			}
			narrowArea += int64(depth) * int64(s.width)
		}
		if 0 < s.room && s.room <= low.room {
			if s.room < low.room {
				low, lowArea = s, 0
			}
			lowArea += int64(s.room) * int64(s.width)
		}
	}
	for i := len(stock) - 1; i >= 0; i-- {
		l := stock[i]
		area, w := l.area()*int64(l.count), l.w
		if b.turns {
			w = l.h
		}
		if w <= narrow.width {
			narrowArea -= area
		}
		if l.h <= low.room {
			lowArea -= area
		}
		if narrowArea <= 0 && lowArea <= 0 {
			return true
		}
	}
	return false
}

// shortSums returns the short lengths that the stock makes across and down. It
// starts from the smallest pieces, which soon make them all.
func shortSums(stock []shape, turns bool) (widths, heights sums.Short) {
	widths, heights = sums.Zero, sums.Zero
	for i := len(stock) - 1; i >= 0 && ^(widths&heights) != 0; i-- {
		count, w, h := int(stock[i].count), int(stock[i].w), int(stock[i].h)
		if turns {
			widths = widths.With(count, w, h)
			heights = widths
		} else {
			widths, heights = widths.With(count, w, w), heights.With(count, h, h)
		}
	}
	return widths, heights
}
