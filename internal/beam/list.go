package beam

import (
	"math"
	"slices"
)

// A candidate is a child that the beam may keep.
type candidate struct {
	cost           float32
	parent, number int32
}

// A List keeps the cheapest of the children that it is offered. It lets twice as many
// gather before it drops the worse half, so an offer takes constant time on average.
type List struct {
	Threshold float32 // a child must cost less to stand a chance

	parent int32 // of the children that are being offered
	kept   []candidate
	width  int
	seen   []uint32
}

// reset empties the list, which is to keep so many children.
func (l *List) reset(width int) {
	l.kept, l.width, l.Threshold = l.kept[:0], width, math.MaxFloat32
	l.seen = slices.Grow(l.seen[:0], 8*width)[:8*width]
	clear(l.seen)
}

// IsNew reports whether a state's hash is met for the first time. It may forget
// one, and very rarely confuses two: neither harms a search that proves nothing.
func (l *List) IsNew(hash uint64) bool {
	slot := &l.seen[hash>>32*uint64(len(l.seen))>>32]
	if *slot == uint32(hash) {
		return false
	}
	*slot = uint32(hash)
	return true
}

// Offer adds a child that is below the threshold, under a number by which the scheme knows it.
func (l *List) Offer(cost float32, number int32) {
	l.kept = append(l.kept, candidate{cost, l.parent, number})
	if len(l.kept) == 2*l.width {
		l.trim()
	}
}

func (l *List) overflowed() bool { return l.Threshold < math.MaxFloat32 }

func (l *List) trim() []candidate {
	if len(l.kept) > l.width {
		l.kept = cheapest(l.kept, l.width)
		l.Threshold = l.kept[l.width-1].cost
	}
	return l.kept
}

// cheapest returns the n cheapest candidates, by Hoare's selection. If it leaves any out,
// the dearest that it keeps comes last.
func cheapest(all []candidate, n int) []candidate {
	if len(all) <= n {
		return all
	}
	for low, high := 0, len(all)-1; low < high; {
		pivot, i, j := all[n-1].cost, low, high
		for i <= j {
			for all[i].cost < pivot {
				i++
			}
			for all[j].cost > pivot {
				j--
			}
			if i <= j {
				all[i], all[j] = all[j], all[i]
				i, j = i+1, j-1
			}
		}
		if j < n-1 {
			low = i
		}
		if n-1 < i {
			high = j
		}
	}
	return all[:n]
}
