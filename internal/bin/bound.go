package bin

// This file bounds the height of a strip from below. Give each piece a weight in
// place of its width, such that pieces which fit side by side never weigh more than
// some capacity. Every row of a packing then weighs at most that, so
//
//	height >= (the sum of each piece's height times its weight) / capacity.
//
// With widths as weights this is the bound by area. Dual feasible functions are
// recipes for other weights (Fekete and Schepers, "A general framework for bounds
// for higher-dimensional orthogonal packing problems", 2004), and rows.go finds the
// best of all.

import (
	"math"
	"slices"

	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// An Item is some equal pieces, and the one or two sizes in which they may lie.
type Item struct {
	Count int
	Sizes []puzzle.Piece
}

// Items returns the shapes with those of their orientations that are no larger
// than the bin. It reports false if some shape has none.
func (p Problem) Items() ([]Item, bool) {
	items, sizes := make([]Item, len(p.Shapes)), make([]puzzle.Piece, 0, 2*len(p.Shapes))
	for i, s := range p.Shapes {
		first := len(sizes)
		for _, sides := range s.Orientations() {
			if sides[0] <= p.H && sides[1] <= p.W {
				sizes = append(sizes, puzzle.Piece{H: sides[0], W: sides[1]})
			}
		}
		if len(sizes) == first {
			return nil, false
		}
		items[i] = Item{s.Count, slices.Clip(sizes[first:])}
	}
	return items, true
}

// Height returns a height below which no strip of the given width holds the items.
// It spends little on a bound that would not exceed known. If the meter stops, the
// bound is still true.
func Height(items []Item, width, known int, meter *work.Meter) int {
	for _, item := range items {
		known = max(known, min(item.Sizes[0].H, item.Sizes[len(item.Sizes)-1].H))
	}
	bound, _ := functionBound(items, width, meter)
	bound, _ = rowBound(items, width, max(known, bound), meter)
	return bound
}

// Weights give each size of an item its weight.
type Weights func(Item, puzzle.Piece) int

// Overweight returns weights by which the items need more rows than a bin has, or nil.
func Overweight(items []Item, height, width int, meter *work.Meter) Weights {
	if bound, f := functionBound(items, width, meter); bound > height {
		return func(_ Item, size puzzle.Piece) int { return f(size.W) }
	}
	_, weights := rowBound(items, width, height, meter)
	return weights
}

// functionBound returns the best bound that a dual feasible function gives, and that function.
func functionBound(items []Item, width int, meter *work.Meter) (bound int, best func(int) int) {
	widths := make([]int, 0, len(items))
	for _, item := range items {
		for _, size := range item.Sizes {
			widths = append(widths, size.W)
		}
	}
	for _, f := range DualFeasible(widths, width) {
		if !meter.Spend(12 * len(widths)) {
			break
		}
		total := 0
		for _, item := range items {
			least := math.MaxInt
			for _, size := range item.Sizes {
				least = min(least, size.H*f(size.W))
			}
			total += item.Count * least
		}
		if rows := ceilDiv(total, f(width)); rows > bound {
			bound, best = rows, f
		}
	}
	return bound, best
}

// DualFeasible returns functions f such that, whenever some sides add up to at most
// c, their values add up to at most f(c). It reorders sides. The two families are
// those of Carlier, Clautiaux and Moukrim ("New reduction procedures and lower
// bounds for the two-dimensional bin packing problem with fixed orientation", 2007).
func DualFeasible(sides []int, c int) []func(int) int {
	const mostParameters = 64
	fs := []func(int) int{func(x int) int { return x }}
	for i, side := range sides {
		sides[i] = min(side, c-side+1)
	}
	slices.Sort(sides)
	sides = slices.Compact(sides)
	for i := len(sides) - 1; i >= 0; i -= 1 + len(sides)/mostParameters {
		k := sides[i]
		if 2*k > c {
			k = c / 2
		}
		if k == 0 {
			continue
		}
		// Pieces narrower than k count for nothing, and so one that leaves room only
		// for those may count for the whole row. This is the bound by wide pieces.
		wide := func(x int) int {
			switch {
			case x > c-k:
				return c
			case x < k:
				return 0
			}
			return x
		}
		// A piece counts for the whole lengths of k in it, and a wide one for those
		// that it takes from the rest of the row.
		rounded := func(x int) int {
			switch {
			case 2*x > c:
				return 2 * (c/k - (c-x)/k)
			case 2*x == c:
				return c / k
			}
			return 2 * (x / k)
		}
		fs = append(fs, wide, rounded)
	}
	return fs
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
