package grid

import (
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// TakeCluster clears the cluster of set cells around one, and appends its
// horizontal runs. It gives up once they are more than most, or the meter stops.
func (g Grid) TakeCluster(row, col int, runs []puzzle.Rect, most int, meter *work.Meter) []puzzle.Rect {
	take := func(row, col int) {
		run := puzzle.Rect{Row: row, Col: col, H: 1, W: 1}
		for ; g.At(row, run.Col-1); run.W++ {
			run.Col--
		}
		for g.At(row, run.Col+run.W) {
			run.W++
		}
		g.Flip(run)
		runs = append(runs, run)
	}
	take(row, col)
	for i := 0; i < len(runs) && len(runs) <= most && meter.Spend(20+6*runs[i].W); i++ {
		run := runs[i]
		for col := run.Col; col < run.Col+run.W; col++ {
			for _, row := range [...]int{run.Row - 1, run.Row + 1} {
				if g.At(row, col) {
					take(row, col)
				}
			}
		}
	}
	return runs
}

// Bounds returns the smallest rectangle that holds all of rects.
func Bounds(rects []puzzle.Rect) puzzle.Rect {
	top, left, bottom, right := rects[0].Row, rects[0].Col, 0, 0
	for _, r := range rects {
		top, left, bottom, right = min(top, r.Row), min(left, r.Col), max(bottom, r.Row+r.H), max(right, r.Col+r.W)
	}
	return puzzle.Rect{Row: top, Col: left, H: bottom - top, W: right - left}
}
