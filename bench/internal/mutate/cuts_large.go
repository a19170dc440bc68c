package mutate

import "slices"

// A large open rectangle may have a trillion cells, so its draft has only its sides, and its cuts
// work on coordinates. Once it is small, it gets its cells, and with them all the other cuts.

// mostCells is the area past which an open rectangle is large.
const mostCells = 1 << 16

// large reports whether the draft is of such a rectangle.
func (d draft) large() bool { return !d.unsized() && d.open.Words == nil }

func (d draft) largeCuts() []func() []cut {
	if d.origin.Waste || d.origin.Spare() != 0 { // there is no balance of areas to keep
		return []func() []cut{d.droppings, d.squeezings, d.croppings, d.shortenings}
	}
	return []func() []cut{d.squeezings}
}

// squeezings are bands between two successive edges of a tiling's pieces: all the rows there, or some of them.
func (d draft) squeezings() (cuts []cut) {
	if !d.tiled {
		return nil
	}
	for _, across := range []bool{false, true} {
		seen := d.clone()
		if across {
			seen.transpose()
		}
		edges := []int{0, seen.open.H}
		for _, p := range seen.parts {
			edges = append(edges, p.Row, p.Row+p.H)
		}
		slices.Sort(edges)
		edges = slices.Compact(edges)
		for i, to := range edges[1:] {
			for _, left := range append([]int{0, 1}, shorter(to-edges[i])...) {
				if edges[i]+left < to {
					cuts = append(cuts, d.band(edges[i]+left, to, across))
				}
			}
		}
	}
	return cuts
}

// croppings take rows or columns off the board, and leave the pieces as they are.
func (d draft) croppings() (cuts []cut) {
	crop := func(h, w int) {
		cuts = append(cuts, d.cut(func(d *draft) bool {
			d.open.H, d.open.W, d.tiled = h, w, false
			return true
		}))
	}
	for _, h := range shorter(d.open.H) {
		crop(h, d.open.W)
	}
	for _, w := range shorter(d.open.W) {
		crop(d.open.H, w)
	}
	return cuts
}
