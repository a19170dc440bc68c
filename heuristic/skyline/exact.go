package skyline

import (
	"slices"

	"github.com/packlab/packlab/internal/primitive/memo"
	"github.com/packlab/packlab/internal/primitive/sums"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// This file is the exhaustive search: depth first, always in the tightest valley
// (Bitner and Reingold, "Backtrack programming techniques", 1975), cut by sums of
// sides (Lesh, Marks, McMahon and Mitzenmacher, "Exhaustive approaches to 2D
// rectangular perfect packings", 2004). It runs for a given number of steps and starts from the root each
// time, which costs little because it remembers the states that it has refuted.

const (
	// maxExactPieces keeps the stack of skylines small. No exhaustive search
	// would finish on more.
	maxExactPieces = 1000
	// worthRemembering is the fewest nodes that a refutation must have taken to be stored.
	worthRemembering = 32
)

type exact struct {
	*box
	meter    *work.Meter
	deadline int64 // in the meter's steps
	prune    bool
	nodes    int64

	stock           []shape
	stack           skyline // the skylines of the current path, end to end
	path            []move
	widths, heights sums.Set
	bundles         []bundle
	moves           []orientation // the untried moves of the current path, end to end

	// noCorner[i][t] says that no tiling has a piece of shape i, turned t times, in
	// the first corner. Then, by reflection, none has it in any corner.
	noCorner [][2]bool

	// diagonal says that the box's diagonal is a mirror too. Then once a piece
	// is refuted beside a square in the first corner, its mirror image cannot
	// stand on that square: noSecond lists those images.
	diagonal bool
	noSecond []second

	dead memo.Set // refuted states
	key  []uint64
}

// A second is a piece w wide and h high on a corner square of the given side.
type second struct{ square, w, h int16 }

// An orientation is a piece that may go into the valley at hand.
type orientation struct {
	w, h        int16
	shape, turn int16
}

func newExact(b *box, meter *work.Meter, prune bool, memory int64) *exact {
	return &exact{
		box: b, meter: meter, prune: prune, diagonal: prune && b.turns && b.width == b.height,
		stock:    slices.Clone(b.shapes),
		stack:    emptySkyline(b.width, b.height),
		widths:   sums.New(b.longestSide()),
		heights:  sums.New(b.longestSide()),
		noCorner: make([][2]bool, len(b.shapes)),
		dead:     memo.New(memory),
	}
}

// run searches for about so many steps.
func (e *exact) run(steps int64) ([]puzzle.Rect, outcome) {
	e.deadline = e.meter.Steps() + steps
	result := e.search(e.stack)
	var rects []puzzle.Rect
	for _, m := range e.path {
		rects = append(rects, m.rect())
	}
	return rects, result
}

func (e *exact) search(o skyline) outcome {
	if len(o) == 1 {
		return tiled
	}
	e.nodes++
	if !e.meter.Spend(70+12*len(o)+8*len(e.stock)) || e.meter.Steps() > e.deadline {
		return interrupted
	}
	v := o.tightest()
	if e.prune && !e.viable(o) {
		return refuted
	}
	first := len(e.moves)
	e.list(&v)
	moves := e.moves[first:]
	if e.prune && len(e.path) < 2 {
		// Small pieces are soon refuted here, and their mirror images then cut
		// the longer searches under the large ones.
		slices.Reverse(moves)
	}
	result := refuted
	if len(moves) > 0 && !e.dead.Has(e.describe(o)) {
		before := e.nodes
		result = e.branch(o, &v, moves)
		if result == refuted && e.nodes-before >= worthRemembering {
			e.dead.Add(e.describe(o))
		}
	}
	e.moves = e.moves[:first]
	return result
}

func (e *exact) branch(o skyline, v *valley, moves []orientation) outcome {
	top := len(e.stack)
	for _, c := range moves {
		m := v.move(c.w, c.h)
		if e.mirrorsRefuted(c, m) {
			continue
		}
		e.stack, e.path = o.appendFilled(e.stack, v, m.w, m.h), append(e.path, m)
		e.stock[c.shape].count--
		result := e.search(e.stack[top:])
		if result == tiled {
			return tiled
		}
		e.stock[c.shape].count++
		e.stack, e.path = e.stack[:top], e.path[:len(e.path)-1]
		if result == interrupted {
			return interrupted
		}
		if e.prune {
			e.noteRefuted(c, m)
		}
	}
	return refuted
}

// noteRefuted records a refuted first or second move. What it records is true
// of all tilings, so states that it helps to refute are dead on any path.
func (e *exact) noteRefuted(c orientation, m move) {
	switch {
	case len(e.path) == 0 && e.diagonal:
		e.noCorner[c.shape] = [2]bool{true, true}
	case len(e.path) == 0:
		e.noCorner[c.shape][c.turn] = true
	case len(e.path) == 1 && e.diagonal && e.path[0].w == e.path[0].h:
		if image := (second{e.path[0].w, m.h, m.w}); !slices.Contains(e.noSecond, image) {
			e.noSecond = append(e.noSecond, image)
		}
	}
}

// mirrorsRefuted reports whether m is a mirror image of what noteRefuted recorded.
func (e *exact) mirrorsRefuted(c orientation, m move) bool {
	atWall, atEnd := m.x == 0 || int(m.x+m.w) == e.width, m.room == m.h || int(m.room) == e.height
	if atWall && atEnd && e.noCorner[c.shape][c.turn] {
		return true
	}
	if m.x != 0 || len(e.path) == 0 {
		return false
	}
	corner := e.path[0]
	return corner.w == corner.h && m.room == corner.room-corner.h && slices.Contains(e.noSecond, second{corner.w, m.w, m.h})
}

// list appends the pieces that fit v and leave lengths that pieces can make.
func (e *exact) list(v *valley) {
	for i, l := range e.stock {
		if l.count == 0 {
			continue
		}
		w, h := l.w, l.h
		for turn := range e.orientations(l) {
			if w <= v.width && h <= v.room && (!e.prune || e.widths.Has(int(v.width-w)) && e.heights.Has(int(v.room-h))) {
				e.moves = append(e.moves, orientation{w, h, int16(i), int16(turn)})
			}
			w, h = h, w
		}
	}
}

// viable applies the pruning rules, and leaves the sums ready for list.
func (e *exact) viable(o skyline) bool {
	if !e.enoughSmall(o, e.stock) || !e.largestFit(o, e.stock) {
		return false
	}
	e.bundles = o.appendColumns(e.bundles[:0])
	ok, steps := e.linesFill(e.bundles, e.stock, true, e.heights)
	e.meter.Spend(2 * steps)
	if !ok {
		return false
	}
	e.bundles = o.appendRows(e.bundles[:0])
	ok, steps = e.linesFill(e.bundles, e.stock, false, e.widths)
	e.meter.Spend(2*steps + 8*len(o))
	return ok
}

// describe returns the state as the memo keeps it, in fields of 16 bits.
func (e *exact) describe(o skyline) []uint64 {
	key := append(e.key[:0], make([]uint64, (len(e.stock)+3)/4+(len(o)+1)/2)...)
	for i, l := range e.stock {
		key[i/4] |= uint64(l.count) << (i % 4 * 16)
	}
	for i, s := range o {
		key[len(key)-1-i/2] |= (uint64(s.width)<<16 | uint64(s.room)) << (i % 2 * 32)
	}
	e.key = key
	e.meter.Spend(60 + 2*len(e.stock))
	return key
}
