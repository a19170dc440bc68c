package waste

// This file keeps the pieces that are left as two sets of bits, one in the order of their
// widths and one in that of their heights. So the piece that best fits a gap is found at once.

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/packlab/packlab/puzzle"
)

// A way is one way to lie for one piece.
type way struct {
	h, w     int32
	shape    int32
	other    int32 // the same piece's other way, or this one if it has no other
	byHeight int32 // its place in that order
}

// waysOf returns the ways of all pieces, narrowest first, and the two orders.
func waysOf(shapes []puzzle.Shape) (ways []way, widths, heights order) {
	pieces := int32(0)
	for i, shape := range shapes {
		for range shape.Count {
			for _, sides := range shape.Orientations() { // until they are sorted, other names the piece
				ways = append(ways, way{h: int32(sides[0]), w: int32(sides[1]), shape: int32(i), other: pieces})
			}
			pieces++
		}
	}
	slices.SortStableFunc(ways, func(a, b way) int { return int(a.w - b.w) })
	firstOf, byHeight := map[int32]int32{}, make([]int32, len(ways))
	for i := range int32(len(ways)) {
		piece := ways[i].other
		first, seen := firstOf[piece]
		if !seen {
			first, firstOf[piece] = i, i
		}
		ways[i].other, ways[first].other, byHeight[i] = first, i, i
	}
	slices.SortStableFunc(byHeight, func(a, b int32) int { return int(ways[a].h - ways[b].h) })
	for place, i := range byHeight {
		ways[i].byHeight = int32(place)
		widths.add(ways[place].w)
		heights.add(ways[i].h)
	}
	return ways, widths, heights
}

// An order has the widths or the heights of all ways, rising. A set has a bit for each place in it.
type order struct {
	sides []int32
	upTo  []int32 // how many are at most each length, up to the longest
}

// add appends a side that is no shorter than the last.
func (o *order) add(side int32) {
	for len(o.upTo) <= int(side) {
		o.upTo = append(o.upTo, int32(len(o.sides)))
	}
	o.sides = append(o.sides, side)
	o.upTo[side]++
}

func (o *order) within(length int32) int { return int(o.upTo[min(int(length), len(o.upTo)-1)]) }

// floor returns the longest side in a set that is at most length, or 0.
func (o *order) floor(set []uint64, length int32) int32 {
	places := o.within(length)
	i := places >> 6
	word := set[i] & (1<<(places&63) - 1)
	for word == 0 {
		if i == 0 {
			return 0
		}
		i--
		word = set[i]
	}
	return o.sides[i<<6+bits.Len64(word)-1]
}

// members yields the places in a set, among the first so many.
func members(set []uint64, places int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; i<<6 < places; i++ {
			for word := set[i]; word != 0; word &= word - 1 {
				if place := i<<6 + bits.TrailingZeros64(word); place >= places || !yield(place) {
					return
				}
			}
		}
	}
}
