package bitboard

import (
	"math/bits"

	"github.com/packlab/packlab/internal/sums"
)

// branch pushes the moves of the current node on e.moves: every tiling below the
// node has one of them. It returns a row above which all cells are covered.
func (e *Engine) branch(fromRow int) int {
	var at corner
	options := 0
	if !e.config.Corner {
		row, col, _ := e.board.rows.Next(fromRow)
		at, fromRow = corner{row: int16(row), col: int16(col), down: 1, across: 1}, row
	} else {
		at, options = e.corners.tightest(e.live)
	}
	switch shape, places := e.scarce.tightest(e.shapes); {
	case shape != nil && places <= 0:
	case shape != nil && places < options:
		e.branchOnShape(shape)
	default:
		e.branchOnCorner(at)
	}
	return fromRow
}

func (e *Engine) branchOnShape(s *scarceShape) {
	for i, word := range e.scarce.current()[s.first:s.end] {
		for ; word != 0; word &= word - 1 {
			index := (s.first+i)<<6 + bits.TrailingZeros64(word)
			m := e.scarce.moves[index]
			m.scarceBit = int32(index)
			e.offer(m)
		}
	}
}

func (e *Engine) branchOnCorner(c corner) {
	row, col, down, across := int(c.row), int(c.col), int(c.down), int(c.across)
	badWidths, badHeights := e.badGaps()
	height := min(run(&e.board.cols, col, row, down), len(e.byHeight)-1)
	width := min(run(&e.board.rows, row, col, across), e.widest)

	// Bit h of unfit[w] is set if a piece h high and w wide leaves a bad gap in a column.
	var unfit [64]uint64
	for w := 1; badHeights != 0 && w <= min(width, 63); w++ {
		unfit[w] = unfit[w-1] | leaving(badHeights, run(&e.board.cols, col+(w-1)*across, row, down))
	}
	unfitWidths := uint64(0)
	for h := 1; h <= height; h++ {
		length := run(&e.board.rows, row+(h-1)*down, col, across)
		width, unfitWidths = min(width, length), unfitWidths|leaving(badWidths, length)
		for _, index := range e.byHeight[h] {
			o := &e.orientations[index]
			if o.w > width {
				break
			}
			if e.shapes[o.shape].left == 0 || o.w < 64 && (unfitWidths>>o.w|unfit[o.w]>>h)&1 != 0 {
				continue
			}
			e.offer(move{orientation: index, scarceBit: -1,
				row: int16(min(row, row+(h-1)*down)), col: int16(min(col, col+(o.w-1)*across))})
		}
		e.meter.Spend(8 + 2*len(e.byHeight[h]))
	}
}

// badGaps returns, as sets of the numbers below 64, the lengths of the runs along
// a row and along a column that no pieces in stock add up to. In a tiling every
// maximal run is crossed by pieces end to end, so no move may leave such a run.
func (e *Engine) badGaps() (widths, heights uint64) {
	if !e.config.Gaps {
		return 0, 0
	}
	matter := ^uint64(0) >> max(0, 66-max(e.board.rows.H, e.board.rows.W))
	across, down, steps := sums.Zero, sums.Zero, 0
	for i := len(e.shapes) - 1; i >= 0 && uint64(across&down)&matter != matter; i-- {
		s := &e.shapes[i]
		if s.Turns {
			across, down = across.With(s.left, s.W, s.H), down.With(s.left, s.W, s.H)
		} else {
			across, down = across.With(s.left, s.W, s.W), down.With(s.left, s.H, s.H)
		}
		steps += 2 + 3*min(s.left, 63)
	}
	e.meter.Spend(steps)
	return matter &^ uint64(across), matter &^ uint64(down)
}

// leaving returns the set of sides, below 64, that leave one of gaps in a run.
func leaving(gaps uint64, run int) uint64 {
	if run > 63 {
		return bits.Reverse64(gaps) << (run - 63)
	}
	return bits.Reverse64(gaps) >> (63 - run)
}
