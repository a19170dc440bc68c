package encode

import (
	"context"
	"fmt"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A Cover is a puzzle as an exact-cover problem.
//
// First come the open cells in reading order, each wanted once; then the puzzle's
// Shapes in their order, each wanted as often as it has pieces. An option is a
// placement: its shape's item, then its cells in reading order. Solutions and
// tilings thus match one to one.
//
// With waste, the cells are secondary items, and so come last. A piece that is
// placed in advance is an item with one option.
type Cover struct {
	Problem *cover.Problem
	Rects   []puzzle.Rect // the cells that each option covers
}

// CoverOptions tune ToCover. The zero value works.
type CoverOptions struct {
	// Distinct gives every piece an item of its own, as the textbook model does.
	// A tiling then has a solution for each way of swapping equal pieces.
	Distinct bool
	Memory   int64 // the most bytes to allocate; 0 is 2 GiB
}

// ToCover encodes a valid puzzle. It fails with the context's cause once that
// ends, and with puzzle.ErrMemory, before allocating, if the problem is too large.
func ToCover(ctx context.Context, p *puzzle.Puzzle, options CoverOptions) (*Cover, error) {
	if p.Board.Vast() {
		return nil, reduce.ErrVast
	}
	meter := work.NewMeter(ctx, 0)
	d := newDemand(p, options.Distinct)
	placed, entries, err := measureCover(d, options.Memory, meter)
	if err != nil {
		return nil, err
	}
	cells, cellAt := cellItems(d.open, meter)
	if err := meter.Err(); err != nil {
		return nil, err
	}
	var problem *cover.Problem
	var firstCell, firstPiece int32
	if p.Waste {
		names := make([]string, len(cells))
		for i, cell := range cells {
			names[i] = cell.Name
		}
		firstCell = int32(len(d.items))
		problem, err = cover.New(d.items, names)
	} else {
		firstPiece = int32(len(cells))
		problem, err = cover.New(append(cells, d.items...), nil)
	}
	if err != nil {
		return nil, err
	}
	problem.Grow(placed, entries)

	rects := make([]puzzle.Rect, 0, placed)
	var option []cover.Entry
	for item, rect := range d.options(meter) {
		option = append(option[:0], cover.Entry{Item: firstPiece + int32(item)})
		if bound, ok := d.atLeast[puzzle.Piece{H: rect.H, W: rect.W}]; ok && item < len(d.shapes) {
			option = append(option, cover.Entry{Item: firstPiece + bound})
		}
		for row := rect.Row; row < rect.Row+rect.H; row++ {
			for _, cell := range cellAt[row*d.open.W+rect.Col:][:rect.W] {
				option = append(option, cover.Entry{Item: firstCell + cell})
			}
		}
		if err := problem.Add(option...); err != nil {
			return nil, err
		}
		rects = append(rects, rect)
		meter.Spend(4 * len(option))
	}
	if err := meter.Err(); err != nil {
		return nil, err
	}
	return &Cover{Problem: problem, Rects: rects}, nil
}

// Tiling is the way back: the rectangles of a solution's options, for
// puzzle.Tiled or Puzzle.Assign.
func (c *Cover) Tiling(options []int) []puzzle.Rect {
	rects := make([]puzzle.Rect, len(options))
	for i, option := range options {
		rects[i] = c.Rects[option]
	}
	return rects
}

// measureCover counts the options and their entries, and gives up as soon as
// they outgrow the budget.
func measureCover(d *demand, memory int64, meter *work.Meter) (options, entries int, err error) {
	const itemBytes, cellBytes, optionBytes, entryBytes = 88, 4, 36, 8
	items := d.open.Count() + len(d.items)
	need, budget := int64(items*itemBytes+d.open.H*d.open.W*cellBytes), work.Budget(memory)
	for _, rect := range d.options(meter) {
		size := 1 + min(len(d.atLeast), 1) + rect.H*rect.W
		options, entries = options+1, entries+size
		need += int64(optionBytes + size*entryBytes)
		if need > budget {
			return 0, 0, work.MemoryError{Budget: budget}
		}
		if items+options+entries >= cover.MaxSize {
			return 0, 0, fmt.Errorf("%w: the exact-cover problem has more than %d entries",
				work.ErrMemory, cover.MaxSize)
		}
	}
	if err := meter.Err(); err != nil {
		return 0, 0, err
	}
	return options, entries, work.Afford(need, memory)
}

// cellItems returns an item for each open cell, and its number by row*W+col.
func cellItems(open grid.Grid, meter *work.Meter) (items []cover.Item, itemAt []int32) {
	items, itemAt = make([]cover.Item, 0, open.Count()), make([]int32, open.H*open.W)
	for row := 0; row < open.H && meter.Spend(100*open.W); row++ {
		for col := range open.W {
			if open.At(row, col) {
				itemAt[row*open.W+col] = int32(len(items))
				items = append(items, cover.Item{Name: fmt.Sprintf("r%dc%d", row, col), Min: 1, Max: 1})
			}
		}
	}
	return items, itemAt
}
