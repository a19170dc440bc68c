package count

import (
	"cmp"
	"slices"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A hole is a cluster of open cells in a frame of its own, which is its
// bounding box, transposed if that makes it narrower: the fewer columns, the
// fewer skylines.
type hole struct {
	box           puzzle.Rect // on the board
	transposed    bool
	height, width int
	area          int
	group         []symmetry

	// below has for each cell the number of open cells in a line from it down,
	// or minus the number of solid ones. It is nil if the whole frame is open.
	below []int16

	scarce []scarceShape

	firstRow  int // if the frames of all holes stood in a pile
	areaAfter int // of the holes that are filled later
}

// depth returns the number of open cells in a line down from a cell of the
// frame. It is positive just if the cell is open.
func (h *hole) depth(row, col int) int {
	if h.below == nil {
		return h.height - row
	}
	return int(h.below[row*h.width+col])
}

// firstOpen returns the first row from row on in which col is open, or the height.
func (h *hole) firstOpen(row, col int) int {
	if row == h.height {
		return row
	}
	return row - min(h.depth(row, col), 0)
}

// onBoard returns where a rectangle of the frame lies on the board.
func (h *hole) onBoard(r puzzle.Rect) puzzle.Rect {
	if h.transposed {
		r = grid.Transposed(r)
	}
	r.Row, r.Col = r.Row+h.box.Row, r.Col+h.box.Col
	return r
}

// findHoles returns the holes of the board, smallest first as those have the
// fewest fillings, and the bytes that they take.
func findHoles(board grid.Grid, mayTranspose bool, memory int64, meter *work.Meter,
) (holes []*hole, held int64, err error) {
	const holeBytes, runBytes, cellBytes = 320, 64, 3
	if board.Words == nil {
		h := &hole{box: puzzle.Rect{H: board.H, W: board.W}, area: board.H * board.W}
		h.frame(nil, mayTranspose, meter)
		return []*hole{h}, holeBytes, nil
	}
	held = int64(2 * 8 * len(board.Words))
	if err := work.Afford(held, memory); err != nil {
		return nil, 0, err
	}
	unseen := board.Clone()
	var runs []puzzle.Rect
	for row, col, more := unseen.Next(0); more; row, col, more = unseen.Next(row) {
		runs = unseen.TakeCluster(row, col, runs[:0], int((memory-held)/runBytes), meter)
		h := &hole{box: grid.Bounds(runs)}
		for _, run := range runs {
			h.area += run.W
		}
		held += holeBytes
		if h.area < h.box.H*h.box.W {
			held += int64(cellBytes * h.box.H * h.box.W)
		}
		if err := cmp.Or(meter.Err(), work.Afford(held+int64(len(runs))*runBytes, memory)); err != nil {
			return nil, 0, err
		}
		h.frame(runs, mayTranspose, meter)
		holes = append(holes, h)
	}
	slices.SortStableFunc(holes, func(a, b *hole) int { return a.area - b.area })
	row, area := 0, board.Count()
	for _, h := range holes {
		h.firstRow, h.areaAfter = row, area-h.area
		row, area = row+h.height, h.areaAfter
	}
	return holes, held, meter.Err()
}

// frame sets all that depends on the hole's cells.
func (h *hole) frame(runs []puzzle.Rect, mayTranspose bool, meter *work.Meter) {
	h.height, h.width, h.transposed = max(h.box.H, h.box.W), min(h.box.H, h.box.W), h.box.W > h.box.H
	if h.area == h.height*h.width {
		h.group = symmetries(grid.Grid{H: h.height, W: h.width}, mayTranspose, meter)
		return
	}
	open := grid.New(h.height, h.width)
	for i := 0; i < len(runs) && meter.Spend(5+3*runs[i].W); i++ {
		run := puzzle.Rect{Row: runs[i].Row - h.box.Row, Col: runs[i].Col - h.box.Col, H: 1, W: runs[i].W}
		if h.transposed {
			run = grid.Transposed(run)
		}
		open.Flip(run)
	}
	h.group = symmetries(open, mayTranspose, meter)
	h.below = make([]int16, (h.height+1)*h.width)
	for row := h.height - 1; row >= 0 && meter.Spend(3*h.width); row-- {
		for col := range h.width {
			if under := h.below[(row+1)*h.width+col]; open.At(row, col) {
				h.below[row*h.width+col] = max(under, 0) + 1
			} else {
				h.below[row*h.width+col] = min(under, 0) - 1
			}
		}
	}
}
