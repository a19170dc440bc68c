package encode

import (
	"context"
	"fmt"
	"iter"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/internal/primitive/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A Cover is a puzzle as an exact-cover problem.
//
// All its items are primary. First come the open cells in reading order, each
// wanted once; then the puzzle's Shapes in their order, each wanted as often as
// it has pieces. An option is a placement: its shape's item, then its cells in
// reading order. Solutions and tilings thus match one to one.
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
	meter := work.NewMeter(ctx, 0)
	open, shapes := grid.From(p.Board), p.Shapes()
	if options.Distinct {
		shapes = singly(shapes)
	}
	placed, entries, err := measureCover(open, shapes, options.Memory, meter)
	if err != nil {
		return nil, err
	}
	items, itemAt := cellItems(open, meter)
	if err := meter.Err(); err != nil {
		return nil, err
	}
	cells := len(items)
	for i, shape := range shapes {
		name := fmt.Sprintf("%dx%d", shape.H, shape.W)
		if options.Distinct {
			name = fmt.Sprint("p", i)
		}
		items = append(items, cover.Item{Name: name, Min: shape.Count, Max: shape.Count})
	}
	problem, err := cover.New(items, nil)
	if err != nil {
		return nil, err
	}
	problem.Grow(placed, entries)

	rects := make([]puzzle.Rect, 0, placed)
	var option []cover.Entry
	for shape, rect := range fitting(open, shapes, meter) {
		option = append(option[:0], cover.Entry{Item: int32(cells + shape)})
		for row := rect.Row; row < rect.Row+rect.H; row++ {
			for _, item := range itemAt[row*open.W+rect.Col:][:rect.W] {
				option = append(option, cover.Entry{Item: item})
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

// singly returns one shape for each piece.
func singly(shapes []puzzle.Shape) []puzzle.Shape {
	var pieces []puzzle.Shape
	for _, shape := range shapes {
		for range shape.Count {
			pieces = append(pieces, puzzle.Shape{H: shape.H, W: shape.W, Count: 1, Turns: shape.Turns})
		}
	}
	return pieces
}

// measureCover counts the options and their entries, and gives up as soon as
// they outgrow the budget.
func measureCover(open grid.Grid, shapes []puzzle.Shape, memory int64, meter *work.Meter) (options, entries int, err error) {
	const itemBytes, cellBytes, optionBytes, entryBytes = 88, 4, 36, 8
	items := open.Count() + len(shapes)
	need, budget := int64(items*itemBytes+open.H*open.W*cellBytes), work.Budget(memory)
	for _, rect := range fitting(open, shapes, meter) {
		size := 1 + rect.H*rect.W
		options, entries = options+1, entries+size
		if need += int64(optionBytes + size*entryBytes); need > budget {
			return 0, 0, fmt.Errorf("%w: the exact-cover problem needs more than %.1f MiB", work.ErrMemory, float64(budget)/(1<<20))
		}
		if items+options+entries >= cover.MaxSize {
			return 0, 0, fmt.Errorf("%w: the exact-cover problem has more than %d entries", work.ErrMemory, cover.MaxSize)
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

// fitting yields each shape's index with every block of open cells that it
// fits, until the meter stops.
func fitting(open grid.Grid, shapes []puzzle.Shape, meter *work.Meter) iter.Seq2[int, puzzle.Rect] {
	return func(yield func(int, puzzle.Rect) bool) {
		for i, shape := range shapes {
			for _, sides := range shape.Orientations() {
				h, w := sides[0], sides[1]
				for row := 0; row+h <= open.H; row++ {
					for col := 0; col+w <= open.W; col++ {
						rect := puzzle.Rect{Row: row, Col: col, H: h, W: w}
						if !meter.Spend(4+h*(1+w/64)) || open.Holds(rect) && !yield(i, rect) {
							return
						}
					}
				}
			}
		}
	}
}
