package bin

// This file narrows a bin and widens its pieces by what no sum of widths can use (Boschetti
// and Mingozzi, "The two-dimensional finite bin packing problem. Part I", 2003). Whatever
// fitted side by side still does, and that is all that a packing needs.

import (
	"cmp"
	"slices"

	"github.com/packlab/packlab/internal/sums"
	"github.com/packlab/packlab/puzzle/work"
)

// AddWidths brings the item's pieces into a set of sums that reaches limit.
func (item Item) AddWidths(set sums.Set, limit int, meter *work.Meter) {
	a, b := item.Sizes[0].W, item.Sizes[len(item.Sizes)-1].W
	count := min(item.Count, limit/min(a, b))
	if meter.Spend(5 + 3*count*len(set)) {
		set.Add(count, a, b)
	}
}

// WidthSums returns the sums, up to limit, of the widths of all items but the skipped one, which may be -1.
func WidthSums(items []Item, skipped, limit int, meter *work.Meter) sums.Set {
	set := sums.New(limit)
	for i, item := range items {
		if i != skipped {
			item.AddWidths(set, limit, meter)
		}
	}
	return set
}

// FewSums reports whether it is worth finding, for each item, the sums of all others.
func FewSums(items []Item, width int) bool {
	return width <= 1<<24 && len(items)*len(items)*sums.Words(width) <= 1<<21
}

// Lift widens the items of an open bin in place. It returns the bin's new width, and whether any side changed.
func Lift(items []Item, width int, meter *work.Meter) (narrowed int, changed bool) {
	if len(items) == 0 || !FewSums(items, width) {
		return width, false
	}
	if all := WidthSums(items, -1, width, meter); meter.Err() == nil && !all.Has(width) {
		width, changed = all.Floor(width), true
	}
	order := make([]int, len(items))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(items[b].Sizes[0].W, items[a].Sizes[0].W) })
	for _, i := range order {
		item, others := items[i], WidthSums(items, i, width, meter)
		for j := range item.Sizes {
			beside, size := others, &item.Sizes[j]
			if len(item.Sizes) > 1 { // copies may also lie the other way
				beside = slices.Clone(others)
				Item{Count: item.Count - 1, Sizes: item.Sizes[1-j:][:1]}.AddWidths(beside, width, meter)
			}
			gain := width
			for copies := 1; copies <= min(item.Count, width/size.W) && gain > 0; copies++ {
				room := width - copies*size.W
				gain = min(gain, (room-beside.Floor(room))/copies)
			}
			if gain > 0 && meter.Err() == nil {
				size.W, changed = size.W+gain, true
			}
		}
	}
	return width, changed
}
