package skyline

import "github.com/packlab/packlab/internal/primitive/sums"

// largestFit reports whether each of the largest few pieces still fits
// somewhere. Smaller ones nearly always do, and are not worth the test.
func (b *box) largestFit(o skyline, stock []shape) bool {
	tested := 0
	for _, l := range stock {
		if l.count == 0 {
			continue
		}
		if !o.holds(l.w, l.h) && !(b.turns && o.holds(l.h, l.w)) {
			return false
		}
		if tested++; tested == 3 {
			break
		}
	}
	return true
}

// enoughSmall reports whether the small pieces have the area to fill the tight
// places. Up to its lower neighbour, a valley takes only pieces that are no
// wider than itself. Likewise a column takes only pieces that are no higher than
// its room. The test is made for the narrowest valleys and the lowest columns.
func (b *box) enoughSmall(o skyline, stock []shape) bool {
	narrow, low := segment{width: 1 << 14}, segment{room: 1 << 14}
	var narrowArea, lowArea int32
	for i := 1; i < len(o)-1; i++ {
		s := o[i]
		if depth := s.room - max(o[i-1].room, o[i+1].room); depth > 0 && s.width <= narrow.width {
			if s.width < narrow.width {
				narrow, narrowArea = s, 0
			}
			narrowArea += int32(depth) * int32(s.width)
		}
		if 0 < s.room && s.room <= low.room {
			if s.room < low.room {
				low, lowArea = s, 0
			}
			lowArea += int32(s.room) * int32(s.width)
		}
	}
	for i := len(stock) - 1; i >= 0; i-- {
		l := stock[i]
		area, w := l.area()*l.count, l.w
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

// A bundle is so many parallel lines of free cells, each of the same length and
// closed at both ends. Whole pieces must fill each line exactly.
type bundle struct{ length, lines int16 }

// appendColumns appends the free cells of o as vertical lines.
func (o skyline) appendColumns(dst []bundle) []bundle {
	for _, s := range o {
		if s.room > 0 {
			dst = append(dst, bundle{s.room, s.width})
		}
	}
	return dst
}

// appendRows appends the free cells of o as horizontal lines.
func (o skyline) appendRows(dst []bundle) []bundle {
	for i, s := range o {
		if s.room == 0 {
			continue
		}
		length, left, right := s.width, i-1, i+1
		for ; o[left].room > s.room; left-- {
			length += o[left].width
		}
		if o[left].room == s.room { // that segment has listed these lines
			continue
		}
		for ; o[right].room >= s.room; right++ {
			length += o[right].width
		}
		dst = append(dst, bundle{length, s.room - max(o[left].room, o[right].room)})
	}
	return dst
}

// linesFill tests whether the stock can fill the bundles, which it overwrites.
// It brings the shapes into the sums one by one, from the largest. A line whose
// length is not yet a sum must cross one of the remaining, smaller pieces, and
// take at least its shortfall from them. Those have only so many lines to
// offer, and so much area. If it returns true, made has the sums of all shapes.
func (b *box) linesFill(bundles []bundle, stock []shape, vertical bool, made sums.Set) (ok bool, steps int) {
	var spareLines, spareArea int32
	for _, l := range stock {
		_, _, lines := b.crossing(l, vertical)
		spareLines, spareArea = spareLines+lines, spareArea+l.area()*l.count
	}
	made.Reset()
	for _, l := range stock {
		if l.count == 0 {
			continue
		}
		along, other, lines := b.crossing(l, vertical)
		spareLines, spareArea = spareLines-lines, spareArea-l.area()*l.count
		made.Add(int(l.count), int(along), int(other))
		steps += 6 + 2*len(made)*int(l.count) + 3*len(bundles)
		var needLines, needArea int32
		unmet := bundles[:0]
		for _, bundle := range bundles {
			if short := int32(bundle.length) - int32(made.Floor(int(bundle.length))); short > 0 {
				needLines, needArea = needLines+int32(bundle.lines), needArea+int32(bundle.lines)*short
				unmet = append(unmet, bundle)
			}
		}
		bundles = unmet
		if needLines > spareLines || needArea > spareArea {
			return false, steps
		}
	}
	return true, steps
}

// crossing returns the two lengths that a piece of l can take up in a line, and
// the most lines that all of l can cross.
func (b *box) crossing(l shape, vertical bool) (along, other int16, lines int32) {
	switch {
	case b.turns:
		return l.w, l.h, int32(l.w) * l.count
	case vertical:
		return l.h, l.h, int32(l.w) * l.count
	}
	return l.w, l.w, int32(l.h) * l.count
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
