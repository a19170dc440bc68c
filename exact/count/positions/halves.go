package positions

// Lists and draws both halve the block in which a piece may lie, until each piece has one place.
// The counts of the halves say which have packings, and how many.

import (
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/packlab/packlab/exact/internal/tally"
	"github.com/packlab/packlab/puzzle"
)

// halve splits the rows, or else the columns, of the first piece that has several places.
// It returns that piece's index, or len(pieces) if there is none.
func halve(pieces []piece) (halves [2][]piece, i int) {
	i = slices.IndexFunc(pieces, func(p piece) bool { return p.corners.H > 1 || p.corners.W > 1 })
	if i < 0 {
		return halves, len(pieces)
	}
	halves = [2][]piece{slices.Clone(pieces), slices.Clone(pieces)}
	first, second := &halves[0][i].corners, &halves[1][i].corners
	if first.H > 1 {
		first.H /= 2
		second.Row, second.H = second.Row+first.H, second.H-first.H
	} else {
		first.W /= 2
		second.Col, second.W = second.Col+first.W, second.W-first.W
	}
	return halves, i
}

// rects returns the packing in which each piece has its first place.
func (c *Counter) rects(pieces []piece) []puzzle.Rect {
	rects := slices.Clone(c.placed)
	for _, p := range pieces {
		rects = append(rects, puzzle.Rect{Row: p.corners.Row, Col: p.corners.Col, H: p.h, W: p.w})
	}
	return rects
}

// Draw returns a packing, each with the same chance. It reports false if there is none, or the meter stops.
func (c *Counter) Draw(random *rand.Rand) (_ []puzzle.Rect, ok bool) {
	if c.counts == nil {
		for _, count := range c.Counts(0, 1) {
			c.counts = append(c.counts, count)
		}
	}
	if c.meter.Err() != nil || !slices.ContainsFunc(c.counts, func(n *big.Int) bool { return n.Sign() > 0 }) {
		return nil, false
	}
	pieces := c.mixes()[tally.Pick(random, c.counts...)]
	ways := c.ways(pieces)
	for c.meter.Err() == nil {
		halves, i := halve(pieces)
		if i == len(pieces) {
			return c.rects(pieces), true
		}
		first := c.ways(halves[0])
		if c.meter.Err() == nil {
			counts := []*big.Int{first, ways.Sub(ways, first)}
			half := tally.Pick(random, counts...)
			pieces, ways = halves[half], counts[half]
		}
	}
	return nil, false
}

// List passes each packing to visit once, until that returns false.
func (c *Counter) List(visit func([]puzzle.Rect) bool) {
	for _, mix := range c.mixes() {
		if !c.list(mix, visit) {
			return
		}
	}
}

// list reports whether the list goes on. Equal pieces must lie in reading order.
func (c *Counter) list(pieces []piece, visit func([]puzzle.Rect) bool) bool {
	for i := 1; i < len(pieces); i++ {
		before, p := pieces[i-1], &pieces[i]
		if p.h != before.h || p.w != before.w {
			continue
		}
		after := puzzle.Rect{Row: before.corners.Row, H: c.height, W: c.width}
		if p.corners.Row+p.corners.H-1 == after.Row {
			after.Col = before.corners.Col + p.w
		}
		p.corners = common(p.corners, after)
		if p.corners.H <= 0 || p.corners.W <= 0 {
			return true
		}
	}
	if none := c.ways(pieces).Sign() == 0; none || c.meter.Err() != nil {
		return c.meter.Err() == nil
	}
	halves, i := halve(pieces)
	if i == len(pieces) {
		return visit(c.rects(pieces))
	}
	return c.list(halves[0], visit) && c.list(halves[1], visit)
}
