// Package holes treats separate holes as the bins of a bin-packing problem.
//
// What the rest of the board needs to know of a hole is only which pieces it takes,
// and not how they lie. So the search first lists, for each shape of hole, the choices
// of pieces that fill it: its patterns (Gilmore and Gomory, "A linear programming
// approach to the cutting-stock problem", 1961). Then it looks for a pattern for each
// hole, such that together they use every piece. Equal holes are listed once and never
// told apart, which spares the search all their orders.
//
// To list patterns takes time exponential in the pieces that a hole holds, so this is
// for holes of up to about ten.
package holes

import (
	"context"
	"fmt"
	"slices"

	"github.com/packlab/packlab/exact/count"
	"github.com/packlab/packlab/exact/restart"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/memo"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// Solver decides boards of several holes, and gives up on a board of one.
type Solver struct{}

// A bin is all holes of one shape.
type bin struct {
	cells grid.Grid
	boxes []puzzle.Rect // where each lies on the board
}

// A pattern is the items that one filling of a bin uses. An item is a shape, or after
// those a bin, which comes last.
type pattern []use

type use struct{ item, count int }

type packer struct {
	meter    *work.Meter
	room     int64 // bytes for holes, patterns and the stack
	held     int64
	shapes   []puzzle.Shape
	bins     []bin
	patterns []pattern

	left   []uint64 // by item
	dead   memo.Set // values of left from which the rest cannot be packed
	stack  []int32  // for each open node, the patterns that are still in stock
	counts []int    // by item: scratch
	chosen []int32
	nodes  int64
}

// Solve implements puzzle.Solver.
func (Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	quarter := max(1, work.Budget(options.Memory)/4)
	meter := work.NewMeter(ctx, options.MaxWork)
	k := &packer{meter: meter, room: quarter, shapes: p.Shapes(), dead: memo.New(min(quarter, 32<<20))}
	if holes := k.findBins(grid.From(p.Board)); holes < 2 && meter.Err() == nil {
		const reason = "gave up: the board has only one hole"
		return puzzle.Result{Reason: reason, Stats: puzzle.Stats{"work": meter.Work()}}, nil
	}
	for _, s := range k.shapes {
		k.left = append(k.left, uint64(s.Count))
	}
	for i, b := range k.bins {
		k.left = append(k.left, uint64(len(b.boxes)))
		k.listPatterns(i, quarter)
	}
	for i := range k.patterns {
		k.stack = append(k.stack, int32(i))
	}
	k.counts = make([]int, len(k.left))
	var rects []puzzle.Rect
	if k.pack(0) {
		rects = k.tiling(options.Seed, quarter)
	}
	stats := puzzle.Stats{"work": k.meter.Work(), "patterns": int64(len(k.patterns)), "nodes": k.nodes}
	switch {
	case k.meter.Err() != nil:
		return puzzle.Stopped(k.meter.Err(), stats), nil
	case k.chosen != nil:
		return puzzle.Tiled(p, rects, stats)
	}
	const reason = "the choices of pieces that fill a hole, of which there are %d, " +
		"do not combine to use each piece once"
	return puzzle.Refuted(fmt.Sprintf(reason, len(k.patterns)), stats), nil
}

// hold counts memory, and stops the meter if there is no room for it.
func (k *packer) hold(bytes int) bool {
	k.held += int64(bytes)
	return k.meter.Afford(k.held, k.room)
}

// findBins groups the holes, smallest first, and returns their number.
func (k *packer) findBins(open grid.Grid) (holes int) {
	index := map[string]int{}
	for hole := range open.Holes(k.meter, k.room) {
		holes++
		key := fmt.Sprint(hole.Cells.W, hole.Cells.Words)
		if _, known := index[key]; !known {
			index[key], k.bins = len(k.bins), append(k.bins, bin{cells: hole.Cells})
			k.hold(200 + 3*len(key))
		}
		b := &k.bins[index[key]]
		b.boxes = append(b.boxes, hole.Box)
		k.hold(64)
		k.meter.Spend(300 + 10*len(key))
	}
	slices.SortStableFunc(k.bins, func(a, b bin) int { return a.cells.Count() - b.cells.Count() })
	return holes
}

// listPatterns adds those of the i-th bin.
func (k *packer) listPatterns(i int, memory int64) {
	seen := map[string]bool{}
	count.Fillings(k.bins[i].cells, k.shapes, k.meter, memory, func(taken []int) {
		var found pattern
		for shape, count := range taken {
			if count > 0 {
				found = append(found, use{shape, count})
			}
		}
		k.meter.Spend(2*len(taken) + 200*len(found))
		if key := fmt.Sprint(found); !seen[key] {
			seen[key], k.patterns = true, append(k.patterns, append(found, use{len(k.shapes) + i, 1}))
			k.hold(150 + 50*len(found))
		}
	})
}

// pack reports whether the patterns of stack[from:] can use up what is left. It
// branches on the item that has the fewest, as Knuth's Algorithm X does.
func (k *packer) pack(from int) bool {
	k.nodes++
	if !k.meter.Spend(50+4*len(k.left)) || !k.meter.Afford(k.held+8*int64(len(k.stack)), k.room) || k.dead.Has(k.left) {
		return false
	}
	base := len(k.stack)
	defer func() { k.stack = k.stack[:base] }()
	clear(k.counts)
	for _, i := range k.stack[from:base] {
		if i >= 0 && k.inStock(i) {
			k.stack = append(k.stack, i)
			for _, u := range k.patterns[i] {
				k.counts[u.item]++
			}
		}
	}
	k.meter.Spend(6*(base-from) + 20*(len(k.stack)-base))
	tightest := -1
	for item, left := range k.left {
		if left > 0 && (tightest < 0 || k.counts[item] < k.counts[tightest]) {
			tightest = item
		}
	}
	if tightest < 0 {
		return true
	}
	for at := base; at < len(k.stack) && k.meter.Err() == nil; at++ {
		i := k.stack[at]
		if !slices.ContainsFunc(k.patterns[i], func(u use) bool { return u.item == tightest }) {
			continue
		}
		k.take(i, 1)
		if k.pack(base) {
			k.chosen = append(k.chosen, i)
			return true
		}
		k.take(i, -1)
		k.stack[at] = -1 // no packing of what is left has this pattern, in any order
	}
	k.dead.Add(k.left)
	return false
}

func (k *packer) inStock(i int32) bool {
	return !slices.ContainsFunc(k.patterns[i], func(u use) bool { return uint64(u.count) > k.left[u.item] })
}

func (k *packer) take(i int32, times int) {
	for _, u := range k.patterns[i] {
		k.left[u.item] -= uint64(times * u.count)
	}
}

// tiling lays the pieces of each chosen pattern into the next hole of its bin. They
// are known to fill it, so the search for how is short.
func (k *packer) tiling(seed uint64, memory int64) (rects []puzzle.Rect) {
	for _, i := range k.chosen {
		uses := k.patterns[i]
		b := &k.bins[uses[len(uses)-1].item-len(k.shapes)]
		var shapes []puzzle.Shape
		for _, u := range uses[:len(uses)-1] {
			shapes = append(shapes, k.shapes[u.item])
			shapes[len(shapes)-1].Count = u.count
		}
		engine, _, _ := restart.New().Search(b.cells, shapes, k.meter, puzzle.Options{Seed: seed, Memory: memory})
		for _, r := range engine.Rects() {
			r.Row, r.Col = r.Row+b.boxes[0].Row, r.Col+b.boxes[0].Col
			rects = append(rects, r)
		}
		b.boxes = b.boxes[1:]
	}
	return rects
}
