package bitboard

import (
	"slices"

	"github.com/packlab/packlab/internal/memo"
	"github.com/packlab/packlab/puzzle"
)

const (
	// worthRemembering is the smallest subtree, in nodes, whose root is stored.
	worthRemembering = 4
	// maxDeadBytes keeps the table near the caches.
	maxDeadBytes = 16 << 20
)

// deadStates remembers states, that is open cells and pieces in stock, that have
// no tiling. The same state comes up again whenever a region is tiled in two
// ways by the same pieces.
//
// A state that is dead under bans is dead outright, since a ban only removes a
// placement that no tiling of an earlier state, hence of this one, has.
type deadStates struct {
	memo.Set
	hash  uint64   // of the current state
	state []uint64 // scratch
}

// toggle updates the hash for r, just placed or about to be lifted. Corners that
// two rectangles share cancel, so only the region covered matters.
func (d *deadStates) toggle(r puzzle.Rect, s *shape) {
	top, bottom, left, right := uint64(r.Row)<<16, uint64(r.Row+r.H)<<16, uint64(r.Col), uint64(r.Col+r.W)
	stock := uint64(s.firstOrientation+1)<<32 | uint64(s.left)
	corners := memo.Mix(top|left) ^ memo.Mix(top|right) ^ memo.Mix(bottom|left) ^ memo.Mix(bottom|right)
	d.hash ^= corners ^ memo.Mix(stock)
}

// describe returns the current state: the board's words, then each shape's stock.
func (d *deadStates) describe(e *Engine) []uint64 {
	d.state = append(d.state[:0], e.board.rows.Words...)
	for i := range e.shapes {
		d.state = append(d.state, uint64(e.shapes[i].left))
	}
	e.meter.Spend(40 + 2*len(d.state))
	return d.state
}

func (d *deadStates) has(e *Engine) bool {
	known := d.Find(d.hash)
	return known != nil && slices.Equal(known, d.describe(e))
}
