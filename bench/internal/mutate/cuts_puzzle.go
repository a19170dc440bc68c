package mutate

import (
	"slices"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
)

// Every cut takes as many cells from the pieces as from the holes, unless those
// differed already. Unequal areas would be refuted before most solvers saw them, and
// might crash the others for a reason of no interest. At least one piece stays.

// fewCells is the most on which cuts are tried at every position, and for every pair of pieces.
const fewCells = 150

func (d draft) cuts() []func() []cut {
	if d.unsized() {
		return []func() []cut{d.droppings, d.narrowings, d.shortenings}
	}
	if d.large() {
		return d.largeCuts()
	}
	return []func() []cut{d.liftings, d.bands, d.trimmings, d.peelings, d.joinings, d.bites}
}

// cut returns the cut that changes a copy of d, unless change fails.
func (d draft) cut(change func(*draft) bool) cut {
	return func() subject {
		changed := d.clone()
		if !change(&changed) || len(changed.parts) == 0 {
			return nil
		}
		if changed.large() {
			changed.open = cellsOf(changed.board())
		}
		return changed
	}
}

// liftings take pieces out of a tiling, with their cells.
func (d draft) liftings() (cuts []cut) {
	if !d.tiled {
		return nil
	}
	spans(len(d.parts), func(from, to int) {
		cuts = append(cuts, d.cut(func(d *draft) bool {
			for _, part := range d.parts[from:to] {
				d.open.Clear(part.Rect)
			}
			d.parts = slices.Delete(d.parts, from, to)
			return true
		}))
	})
	return cuts
}

// bands take rows or columns out of the board. A tiling's pieces lose what lay in
// them, so a full board stays full. Without a tiling, only solid ones can go.
func (d draft) bands() (cuts []cut) {
	spans(d.open.H, func(from, to int) { cuts = append(cuts, d.band(from, to, false)) })
	spans(d.open.W, func(from, to int) { cuts = append(cuts, d.band(from, to, true)) })
	return cuts
}

// band returns the cut of some rows or, across, of some columns.
func (d draft) band(from, to int, across bool) cut {
	return d.cut(func(d *draft) bool {
		if across {
			d.transpose()
			defer d.transpose()
		}
		return d.dropRows(from, to)
	})
}

func (d *draft) dropRows(from, to int) bool {
	after := func(row int) int { return row - min(max(row-from, 0), to-from) }
	for i, part := range d.parts {
		if d.tiled || part.placed {
			d.parts[i].Row, d.parts[i].H = after(part.Row), after(part.Row+part.H)-after(part.Row)
		}
	}
	d.parts = slices.DeleteFunc(d.parts, func(p part) bool { return p.H == 0 })
	if d.large() {
		d.open.H = after(d.open.H)
		return true
	}
	open := grid.New(after(d.open.H), d.open.W)
	for row, col := range d.open.All {
		if row < from || row >= to {
			open.Set(after(row), col)
		} else if !d.tiled {
			return false
		}
	}
	d.open = open
	return true
}

func (d *draft) transpose() {
	if d.large() {
		d.open.H, d.open.W = d.open.W, d.open.H
	} else {
		d.open = d.open.Transposed()
	}
	for i, part := range d.parts {
		d.parts[i].Rect = grid.Transposed(part.Rect)
	}
}

// trimmings take one edge off a piece of a tiling, with its cells.
func (d draft) trimmings() (cuts []cut) {
	if !d.tiled {
		return nil
	}
	for i := range d.parts {
		for s := range sides {
			cuts = append(cuts, d.cut(func(d *draft) bool { return d.resize(i, s, -1) }))
		}
	}
	return cuts
}

// peelings need no tiling. They take pieces away, and as many cells from the start
// or the end of the board, or none where the areas differ anyway.
func (d draft) peelings() (cuts []cut) {
	unequal := d.origin.Spare() != 0
	spans(len(d.parts), func(from, to int) {
		area := 0
		for _, part := range d.parts[from:to] {
			area += part.H * part.W
		}
		peel := func(cells, skipped int) {
			cuts = append(cuts, d.cut(func(d *draft) bool {
				d.parts = slices.Delete(d.parts, from, to)
				return d.close(cells, skipped)
			}))
		}
		peel(area, 0)
		peel(area, d.open.Count()-area)
		if unequal {
			peel(0, 0)
		}
	})
	if unequal {
		spans(d.open.Count(), func(from, to int) {
			cuts = append(cuts, d.cut(func(d *draft) bool { return d.close(to-from, from) }))
		})
	}
	return cuts
}

// close makes so many open cells solid, after skipping some in reading order. The draft loses its tiling.
func (d *draft) close(cells, skipped int) bool {
	d.tiled = false
	for row, col := range d.open.Clone().All {
		skipped--
		if skipped < 0 && cells > 0 {
			d.open.Clear(puzzle.Rect{Row: row, Col: col, H: 1, W: 1})
			cells--
		}
	}
	return cells == 0
}

// joinings make one piece of two that have a side in common.
func (d draft) joinings() (cuts []cut) {
	if d.open.Count() > fewCells || len(d.parts) > fewCells {
		return nil
	}
	for i, a := range d.parts {
		for j, b := range d.parts[:i] {
			join := func(joined puzzle.Rect) {
				cuts = append(cuts, d.cut(func(d *draft) bool {
					d.parts[j].Rect, d.tiled = joined, false
					d.parts = slices.Delete(d.parts, i, i+1)
					return !a.placed && !b.placed && max(joined.H, joined.W) <= max(d.open.H, d.open.W)
				}))
			}
			if a.W == b.W {
				join(bottom.moved(b.Rect, a.H))
			}
			if a.H == b.H {
				join(right.moved(b.Rect, a.W))
			}
		}
	}
	return cuts
}

// bites need no tiling either. They take away a piece, or one edge of it, and a
// block of that size from anywhere on the board.
func (d draft) bites() (cuts []cut) {
	if d.open.Count() > fewCells {
		return nil
	}
	for i, p := range d.parts {
		if p.placed || slices.ContainsFunc(d.parts[:i], func(q part) bool { return q.H == p.H && q.W == p.W }) {
			continue
		}
		whole, row, column := p.Rect, puzzle.Rect{H: 1, W: p.W}, puzzle.Rect{H: p.H, W: 1}
		for _, bite := range []struct{ taken, rest puzzle.Rect }{
			{whole, puzzle.Rect{}}, {row, bottom.moved(whole, -1)}, {column, right.moved(whole, -1)},
		} {
			for _, block := range d.blocks(bite.taken.H, bite.taken.W) {
				cuts = append(cuts, d.cut(func(d *draft) bool {
					d.open.Clear(block)
					d.parts[i].Rect, d.tiled = bite.rest, false
					d.parts = slices.DeleteFunc(d.parts, func(p part) bool { return p.H*p.W == 0 })
					return true
				}))
			}
		}
	}
	return cuts
}

// blocks returns all the open blocks of a size, turned or not.
func (d draft) blocks(h, w int) (blocks []puzzle.Rect) {
	for row, col := range d.open.All {
		for _, r := range []puzzle.Rect{{Row: row, Col: col, H: h, W: w}, {Row: row, Col: col, H: w, W: h}} {
			if d.open.Holds(r) {
				blocks = append(blocks, r)
			}
		}
	}
	return slices.Compact(blocks)
}
