package encode

// The positions that a piece may take along an axis.
//
// Pushed towards 0 as far as they go, pieces rest on the edge, on a block or on one
// another. So each starts at 0 or at the end of a block, plus the lengths of some other
// pieces. Those are the normal patterns of Herz (1972) and of Christofides and Whitlock
// (1977). They are kept as sorted lists, whose cost is their number and not the side.

import (
	"slices"

	"github.com/packlab/packlab/puzzle/work"
)

// valueBytes is what one value of an integer takes, with its literal and the lists that made it.
const valueBytes = 48

// A ruler lists positions along one axis of a layout.
type ruler struct {
	*layout
	axis   axis
	normal bool // list only normal patterns
	meter  *work.Meter
	memory int64
}

// positions returns those up to limit that the pieces reach without the one at index skip.
// It stops the meter as soon as a formula with such lists for all pieces cannot fit the memory.
func (r ruler) positions(skip, limit int) []int {
	// An eighth of the relations' clauses stands for those that no reduction drops.
	n := float64(len(r.pieces))
	bytes := n*valueBytes + 4*n*n
	affords := func(values int) bool {
		if float64(values)*bytes > float64(work.Budget(r.memory)) {
			r.meter.Stop(work.MemoryError{Budget: work.Budget(r.memory)})
		}
		return r.meter.Spend(4 * values)
	}
	if !r.normal && affords(limit) {
		return fromTo(0, limit)
	}
	reached := []int{0}
	for _, b := range r.blocks {
		if b.end[r.axis] <= limit {
			reached = append(reached, b.end[r.axis])
		}
	}
	slices.Sort(reached)
	reached = slices.Compact(reached)
	for i := 0; i < len(r.pieces) && len(reached) <= limit && affords(len(reached)); i++ {
		if i == skip {
			continue
		}
		without := reached
		for _, size := range r.pieces[i].ways {
			reached = union(reached, without, size[r.axis], limit)
		}
	}
	return reached
}

// sides returns the lengths that the box may have: the least, and those where a piece can end.
func (r ruler) sides() []int {
	least, most := r.least[r.axis], r.most[r.axis]
	if least == most {
		return []int{least}
	}
	return union([]int{least}, above(r.positions(-1, most), least), 0, most)
}

// fromTo returns the whole numbers from least to most.
func fromTo(least, most int) []int {
	values := make([]int, most-least+1)
	for i := range values {
		values[i] = least + i
	}
	return values
}

// union merges the rising lists xs and ys, with shift added to each of ys, up to limit.
func union(xs, ys []int, shift, limit int) []int {
	merged := make([]int, 0, len(xs)+len(ys))
	for _, y := range ys {
		if y += shift; y > limit {
			break
		}
		for ; len(xs) > 0 && xs[0] <= y; xs = xs[1:] {
			if xs[0] < y {
				merged = append(merged, xs[0])
			}
		}
		merged = append(merged, y)
	}
	return append(merged, xs...)
}

// above returns the values of a rising list that exceed n.
func above(values []int, n int) []int {
	k, _ := slices.BinarySearch(values, n+1)
	return values[k:]
}
