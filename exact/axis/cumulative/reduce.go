package cumulative

// This file makes an open bin tighter before any search, without changing whether
// it has a packing (Boschetti and Mingozzi, "The two-dimensional finite bin packing
// problem. Part I", 2003):
//
//   - all sides are divided by their common factor;
//   - the bin shrinks to the greatest sums of sides that it holds, since pieces that
//     are pushed up and left end at such sums;
//   - a piece is lifted: it grows by as much as no other pieces beside it could use;
//   - a piece as wide as the bin goes to its far end, since it cuts the bin in two
//     parts that may as well be one.
//
// Each rule is applied along both axes, until none changes anything.

import (
	"slices"

	"github.com/packlab/packlab/internal/bin"
	"github.com/packlab/packlab/internal/sums"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A model is a bin and its pieces, as seen along one axis.
type model struct {
	h, w  int
	items []bin.Item
	solid bin.Solid
}

func (m model) transposed() model {
	t := model{h: m.w, w: m.h, items: slices.Clone(m.items), solid: m.solid.Transposed()}
	for i, item := range m.items {
		t.items[i].Sizes = slices.Clone(item.Sizes)
		for j, size := range item.Sizes {
			t.items[i].Sizes[j] = puzzle.Piece{H: size.W, W: size.H}
		}
	}
	return t
}

// A place is where a piece of some item lies, and in which of its sizes.
type place struct{ item, size, row, col int }

// A reduction is a model, and the way back to the problem that it came from.
type reduction struct {
	model
	flipped  bool             // the model is transposed, while a rule is at work
	unit     puzzle.Piece     // of the model, in cells
	original [][]puzzle.Piece // of each item's sizes
	fixed    []puzzle.Rect    // the pieces that are out of the model
}

// reduced returns p reduced, or why it has no packing.
func reduced(p bin.Problem, lift bool, meter *work.Meter) (r *reduction, refuted string) {
	items, fit := p.Items()
	if !fit {
		return nil, "some piece is larger than the board"
	}
	r = &reduction{model: model{p.H, p.W, items, p.Solid}, unit: puzzle.Piece{H: 1, W: 1}}
	for _, item := range items {
		r.original = append(r.original, slices.Clone(item.Sizes))
	}
	if !p.Plain() {
		return r, ""
	}
	r.divide()
	for calm := 0; calm < 2 && meter.Err() == nil || r.flipped; calm++ {
		lifted := false
		if lift {
			r.w, lifted = bin.Lift(r.items, r.w, meter)
		}
		removed, fit := r.removeWidest()
		if !fit {
			return nil, "the pieces that have no room beside any other leave too little for the rest"
		}
		if lifted || removed {
			calm = -1
		}
		r.model, r.flipped = r.transposed(), !r.flipped
		meter.Spend(100 * len(r.items))
	}
	return r, ""
}

func (r *reduction) divide() {
	r.unit = puzzle.Piece{}
	for _, size := range slices.Concat(r.original...) {
		r.unit = puzzle.Piece{H: sums.GCD(r.unit.H, size.H), W: sums.GCD(r.unit.W, size.W)}
	}
	r.h, r.w = r.h/r.unit.H, r.w/r.unit.W
	for _, item := range r.items {
		for i, size := range item.Sizes {
			item.Sizes[i] = puzzle.Piece{H: size.H / r.unit.H, W: size.W / r.unit.W}
		}
	}
}

// removeWidest takes out the pieces that are as wide as the bin however they lie,
// each in its lowest size. It reports whether there were any, and whether the rest
// still fit one by one.
func (r *reduction) removeWidest() (removed, fit bool) {
	for i, item := range slices.Backward(r.items) {
		if slices.ContainsFunc(item.Sizes, func(size puzzle.Piece) bool { return size.W < r.w }) {
			continue
		}
		lowest := 0
		if item.Sizes[len(item.Sizes)-1].H < item.Sizes[0].H {
			lowest = 1
		}
		for range item.Count {
			r.h -= item.Sizes[lowest].H
			at := place{item: i, size: lowest, row: r.h}
			if r.flipped {
				at.row, at.col = at.col, at.row
			}
			r.fixed = append(r.fixed, r.rect(at))
		}
		r.items, r.original, removed = slices.Delete(r.items, i, i+1), slices.Delete(r.original, i, i+1), true
	}
	for i := range r.items {
		item := &r.items[i]
		for j := len(item.Sizes) - 1; j >= 0; j-- {
			if item.Sizes[j].H > r.h {
				item.Sizes, r.original[i] = slices.Delete(item.Sizes, j, j+1), slices.Delete(r.original[i], j, j+1)
			}
		}
		if len(item.Sizes) == 0 {
			return removed, false
		}
	}
	return removed, r.h >= 0
}

func (r *reduction) rect(at place) puzzle.Rect {
	size := r.original[at.item][at.size]
	return puzzle.Rect{Row: at.row * r.unit.H, Col: at.col * r.unit.W, H: size.H, W: size.W}
}

// restore turns a packing of the model into one of the problem.
func (r *reduction) restore(places []place) []puzzle.Rect {
	for _, at := range places {
		r.fixed = append(r.fixed, r.rect(at))
	}
	return r.fixed
}
