package mutate

import "slices"

// A strip or a box has room for any pieces, so its cuts keep no balance of areas.

// droppings take pieces away.
func (d draft) droppings() (cuts []cut) {
	spans(len(d.parts), func(from, to int) {
		cuts = append(cuts, d.cut(func(d *draft) bool {
			d.parts = slices.Delete(d.parts, from, to)
			return true
		}))
	})
	return cuts
}

// narrowings take columns off a strip.
func (d draft) narrowings() (cuts []cut) {
	for _, width := range shorter(d.width) {
		cuts = append(cuts, d.cut(func(d *draft) bool {
			d.width = width
			return true
		}))
	}
	return cuts
}

// shortenings take rows or columns off a piece.
func (d draft) shortenings() (cuts []cut) {
	for i, p := range d.parts {
		resize := func(h, w int) {
			cuts = append(cuts, d.cut(func(d *draft) bool {
				d.parts[i].H, d.parts[i].W = h, w
				return true
			}))
		}
		for _, h := range shorter(p.H) {
			resize(h, p.W)
		}
		for _, w := range shorter(p.W) {
			resize(p.H, w)
		}
	}
	return cuts
}

// shorter returns a length less a half of it, less a quarter, and so on down to less 1.
func shorter(length int) (lengths []int) {
	for cut := length / 2; cut > 0; cut /= 2 {
		lengths = append(lengths, length-cut)
	}
	return lengths
}
