package gen

import (
	"slices"

	"github.com/packlab/packlab/internal/grid"
)

// scatter drops pieces on free spots, largest first, which leaves ragged holes.
// A piece that finds no room shrinks, and the others then grow to make up for it.
// It returns nil if even the smallest piece finds no room.
func scatter(rng *random, g goal) []rect {
	free := paint(g.height, g.width, []rect{g.whole()})
	rects := drawSizes(rng, g)
	slices.SortStableFunc(rects, func(a, b rect) int { return b.H*b.W - a.H*a.W })
	for i := range rects {
		for !drop(rng, g, free, &rects[i]) {
			if rects[i].H > rects[i].W {
				rects[i] = grid.Transposed(rects[i])
			}
			rects[i].W--
			if rects[i].W < g.minSide {
				return nil
			}
		}
	}
	missing := g.area() - totalArea(rects)
	for try := 0; missing > 0 && try < 200*len(rects); try++ {
		i, v := rng.below(len(rects)), view(rng.below(views))
		r := v.to(rects[i])
		r.H++
		if _, strip := cut(r, r.H-1); strip.W <= missing && g.allows(v.from(r)) && free.Holds(v.from(strip)) {
			free.Flip(v.from(strip))
			rects[i] = v.from(r)
			missing -= strip.W
		}
	}
	return rects
}

func (g goal) whole() rect { return rect{H: g.height, W: g.width} }

// drawSizes returns pieces of about the wanted area in all. Sides grow by Pólya's
// urn, in which growing makes a side likelier to grow again. That gives many
// short sides and a few long ones, at any mean and with no floating point.
func drawSizes(rng *random, g goal) []rect {
	rects := make([]rect, g.pieces)
	var urn []*int
	var owner []*rect
	for i := range rects {
		r := &rects[i]
		r.H, r.W = g.minSide, g.minSide
		if !g.allows(*r) {
			r.W++
		}
		urn, owner = append(urn, &r.W), append(owner, r)
		if !g.thin {
			urn, owner = append(urn, &r.H), append(owner, r)
		}
	}
	missing := g.area() - totalArea(rects)
	for misses := 0; missing > 0 && misses < 1000; misses++ {
		ball := rng.below(len(urn))
		side, r := urn[ball], owner[ball]
		if gain := r.H * r.W / *side; *side < g.maxSide && gain <= missing {
			*side++
			urn, owner = append(urn, side), append(owner, r)
			missing, misses = missing-gain, 0
		}
	}
	return rects
}

// drop moves r to a random free spot and takes its cells, if it finds one.
func drop(rng *random, g goal, free grid.Grid, r *rect) bool {
	for range min(4*g.height*g.width, 1000) {
		if rng.coin() {
			*r = grid.Transposed(*r)
		}
		if r.H > g.height || r.W > g.width {
			continue
		}
		r.Row, r.Col = rng.between(0, g.height-r.H), rng.between(0, g.width-r.W)
		if free.Holds(*r) && g.allows(*r) {
			free.Flip(*r)
			return true
		}
	}
	return false
}

// lay covers the board in reading order with pieces from a palette, and leaves
// solid each cell where none of them fits. The result is dense.
func lay(rng *random, g goal, palette []rect) []rect {
	free := paint(g.height, g.width, []rect{g.whole()})
	var rects []rect
	for row, col, ok := free.Next(0); ok; row, col, ok = free.Next(row) {
		taken := rect{Row: row, Col: col, H: 1, W: 1}
		for range 8 {
			r := pick(rng, palette)
			if rng.coin() {
				r = grid.Transposed(r)
			}
			r.Row, r.Col = row, col
			if free.Holds(r) {
				rects, taken = append(rects, r), r
				break
			}
		}
		free.Flip(taken)
	}
	return rects
}

// keep returns as many of rects as the goal wants, chosen at random and then
// exchanged until their area is near the goal's. It returns nil if there are too few.
func keep(rng *random, g goal, rects []rect) []rect {
	if len(rects) < g.pieces {
		return nil
	}
	shuffle(rng, rects)
	kept, spare := rects[:g.pieces], rects[g.pieces:]
	if g.fill == 0 || len(spare) == 0 {
		return kept
	}
	missing := g.area() - totalArea(kept)
	for try := 0; missing != 0 && try < 10*len(rects); try++ {
		out, in := &kept[rng.below(len(kept))], &spare[rng.below(len(spare))]
		if after := missing + out.H*out.W - in.H*in.W; abs(after) < abs(missing) {
			*out, *in, missing = *in, *out, after
		}
	}
	return kept
}
