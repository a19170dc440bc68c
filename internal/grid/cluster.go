package grid

import (
	"iter"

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

// A Hole is a cluster of set cells.
type Hole struct {
	Runs  []puzzle.Rect // the first starts at its first cell
	Box   puzzle.Rect   // the smallest that holds it
	Cells Grid          // of the size of Box
}

// Holes yields the clusters in the order of their first cells. It stops the meter
// at one that does not fit in memory.
func (g Grid) Holes(meter *work.Meter, memory int64) iter.Seq[Hole] {
	const bytesPerRun = 128 // here, in what a caller makes of it, and as garbage
	return func(yield func(Hole) bool) {
		unseen := g.Clone()
		for row, col, more := unseen.Next(0); more; row, col, more = unseen.Next(row) {
			h := Hole{Runs: unseen.TakeCluster(row, col, nil, int(work.Budget(memory)/bytesPerRun), meter)}
			h.Box = Bounds(h.Runs)
			if !meter.Afford(bytesPerRun*int64(len(h.Runs)), memory) || !meter.Spend(100+g.Stride+h.Box.H*h.Box.W/32) {
				return
			}
			h.Cells = New(h.Box.H, h.Box.W)
			for _, r := range h.Runs {
				h.Cells.Flip(puzzle.Rect{Row: r.Row - h.Box.Row, Col: r.Col - h.Box.Col, H: 1, W: r.W})
			}
			if !yield(h) {
				return
			}
		}
	}
}
