package search

import (
	"slices"

	"github.com/packlab/packlab/internal/grid"
)

const (
	// worthRemembering is the smallest subtree, in nodes, whose root is stored.
	worthRemembering = 4
	// maxDeadBytes keeps the table near the caches. When full, it starts afresh.
	maxDeadBytes = 4 << 20
)

// deadStates remembers states, that is open cells and pieces in stock, that have
// no tiling. The same state comes up again whenever a region is tiled in two
// ways by the same pieces. The hash only finds a candidate: states are compared
// in full, so a collision cannot lose a tiling.
//
// A state that is dead under bans is dead outright, since a ban only removes a
// placement that no tiling of an earlier state, hence of this one, has.
type deadStates struct {
	hash   uint64         // of the current state
	at     map[uint64]int // where in states
	states []uint64       // the board's words, then each shape's stock
}

// toggle updates the hash for r, just placed or about to be lifted. Corners that
// two rectangles share cancel, so only the region covered matters.
func (d *deadStates) toggle(r grid.Rect, s *shape) {
	top, bottom, left, right := uint64(r.Row)<<16, uint64(r.Row+r.H)<<16, uint64(r.Col), uint64(r.Col+r.W)
	stock := uint64(s.firstOrientation+1)<<32 | uint64(s.left)
	d.hash ^= mix(top|left) ^ mix(top|right) ^ mix(bottom|left) ^ mix(bottom|right) ^ mix(stock)
}

func mix(x uint64) uint64 {
	x *= 0x9e3779b97f4a7c15
	return (x ^ x>>32) * 0xd6e8feb86659fd93
}

func (d *deadStates) has(e *Engine) bool {
	start, ok := d.at[d.hash]
	if !ok {
		return false
	}
	words := e.board.rows.Words
	e.meter.Spend(40 + len(words) + len(e.shapes))
	for i := range e.shapes {
		if d.states[start+len(words)+i] != uint64(e.shapes[i].left) {
			return false
		}
	}
	return slices.Equal(d.states[start:start+len(words)], words)
}

func (d *deadStates) add(e *Engine) {
	const entryBytes = 48 // in the map
	size := len(e.board.rows.Words) + len(e.shapes)
	room := int(min(e.memory, maxDeadBytes)) / (8*size + entryBytes)
	if room < 64 {
		return
	}
	if d.at == nil {
		d.at = map[uint64]int{}
	}
	if len(d.states) >= room*size {
		clear(d.at)
		d.states = d.states[:0]
	}
	d.at[d.hash] = len(d.states)
	d.states = append(d.states, e.board.rows.Words...)
	for i := range e.shapes {
		d.states = append(d.states, uint64(e.shapes[i].left))
	}
	e.meter.Spend(100 + 3*size)
}
