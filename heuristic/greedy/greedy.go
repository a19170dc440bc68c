// Package greedy is the baseline: it covers the first open cell with the
// largest piece that fits there, never takes a piece back, and gives up when
// none fits. That costs one fit test for each piece and shape at most.
package greedy

import (
	"context"
	"fmt"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// Solver is the greedy strategy.
type Solver struct{}

// Takes implements puzzle.Flexible.
func (Solver) Takes() puzzle.Rules { return puzzle.Rules{Upright: true} }

// Solve implements puzzle.Solver. It never answers Infeasible.
func (Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	meter := work.NewMeter(ctx, options.MaxWork)
	open, shapes := grid.From(p.Board), p.Shapes()
	var rects []puzzle.Rect
	stats := func() puzzle.Stats { return puzzle.Stats{"work": meter.Work(), "nodes": int64(len(rects))} }
	for row, col, more := open.Next(0); more; row, col, more = open.Next(row) {
		rect, ok := takeLargest(open, shapes, row, col, meter)
		if err := meter.Err(); err != nil {
			return puzzle.Stopped(err, stats()), nil
		}
		if !ok {
			reason := fmt.Sprintf("gave up: no piece that is left fits at row %d, column %d", row, col)
			return puzzle.Result{Reason: reason, Stats: stats()}, nil
		}
		open.Flip(rect)
		rects = append(rects, rect)
	}
	return puzzle.Tiled(p, rects, stats())
}

// takeLargest uses up one piece of the first shape that fits at (row, col).
func takeLargest(open grid.Grid, shapes []puzzle.Shape, row, col int, meter *work.Meter) (puzzle.Rect, bool) {
	for i, shape := range shapes {
		if !meter.Spend(2) {
			break
		}
		if shape.Count == 0 {
			continue
		}
		for _, sides := range shape.Orientations() {
			rect := puzzle.Rect{Row: row, Col: col, H: sides[0], W: sides[1]}
			if meter.Spend(10+rect.H) && open.Holds(rect) {
				shapes[i].Count--
				return rect, true
			}
		}
	}
	return puzzle.Rect{}, false
}
