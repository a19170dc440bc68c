package skyline

import (
	"slices"

	"github.com/packlab/packlab/internal/work"
	"github.com/packlab/packlab/puzzle"
)

// This file is the exhaustive search: depth first, always in the tightest
// valley. It runs for a given number of steps and starts from the root each
// time, which costs little because it remembers the states that it has refuted.

const (
	// maxExactPieces keeps the stack of outlines small. No exhaustive search
	// would finish on more.
	maxExactPieces = 1000
	// worthRemembering is the fewest nodes that a refutation must have taken to be stored.
	worthRemembering = 32
	// deadOverhead is the bytes that a stored state takes beside its key.
	deadOverhead = 64
)

type exact struct {
	*box
	meter    *work.Meter
	deadline int64 // in the meter's steps
	prune    bool
	nodes    int64

	stock           []lot
	stack           outline // the outlines of the current path, end to end
	path            []move
	widths, heights sums
	bundles         []bundle
	options         []option // the untried moves of the current path, end to end

	// noCorner[i][t] says that no tiling has a piece of lot i, turned t times, in
	// the first corner. Then, by reflection, none has it in any corner.
	noCorner [][2]bool

	// diagonal says that the box's diagonal is a mirror too. Then once a piece
	// is refuted beside a square in the first corner, its mirror image cannot
	// stand on that square: noSecond lists those images.
	diagonal bool
	noSecond []second

	dead              map[string]struct{} // refuted states, by their full description
	key               []byte
	memory, maxMemory int64
}

// A second is a piece w wide and h high on a corner square of the given side.
type second struct{ square, w, h int16 }

// An option is a piece that may go into the valley at hand.
type option struct {
	w, h      int16
	lot, turn int16
}

func newExact(b *box, meter *work.Meter, prune bool, memory int64) *exact {
	words := b.longestSide()/64 + 1
	return &exact{
		box: b, meter: meter, prune: prune, maxMemory: memory, diagonal: prune && b.turns && b.width == b.height,
		stock:    slices.Clone(b.lots),
		stack:    emptyOutline(b.width, b.height),
		widths:   make(sums, words),
		heights:  make(sums, words),
		noCorner: make([][2]bool, len(b.lots)),
		dead:     map[string]struct{}{},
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

func (e *exact) search(o outline) outcome {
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
	first := len(e.options)
	e.list(&v)
	options := e.options[first:]
	if e.prune && len(e.path) < 2 {
		// Small pieces are soon refuted here, and their mirror images then cut
		// the longer searches under the large ones.
		slices.Reverse(options)
	}
	result := refuted
	if len(options) > 0 && !e.isDead(o) {
		before := e.nodes
		result = e.branch(o, &v, options)
		if result == refuted && e.nodes-before >= worthRemembering {
			e.bury(o)
		}
	}
	e.options = e.options[:first]
	return result
}

func (e *exact) branch(o outline, v *valley, options []option) outcome {
	top := len(e.stack)
	for _, option := range options {
		m := v.move(option.w, option.h)
		if e.mirrorsRefuted(option, m) {
			continue
		}
		e.stack, e.path = o.appendFilled(e.stack, v, m.w, m.h), append(e.path, m)
		e.stock[option.lot].count--
		result := e.search(e.stack[top:])
		if result == tiled {
			return tiled
		}
		e.stock[option.lot].count++
		e.stack, e.path = e.stack[:top], e.path[:len(e.path)-1]
		if result == interrupted {
			return interrupted
		}
		if e.prune {
			e.noteRefuted(option, m)
		}
	}
	return refuted
}

// noteRefuted records a refuted first or second move. What it records is true
// of all tilings, so states that it helps to refute are dead on any path.
func (e *exact) noteRefuted(option option, m move) {
	switch {
	case len(e.path) == 0 && e.diagonal:
		e.noCorner[option.lot] = [2]bool{true, true}
	case len(e.path) == 0:
		e.noCorner[option.lot][option.turn] = true
	case len(e.path) == 1 && e.diagonal && e.path[0].w == e.path[0].h:
		if image := (second{e.path[0].w, m.h, m.w}); !slices.Contains(e.noSecond, image) {
			e.noSecond = append(e.noSecond, image)
		}
	}
}

// mirrorsRefuted reports whether m is a mirror image of what noteRefuted recorded.
func (e *exact) mirrorsRefuted(option option, m move) bool {
	atWall, atEnd := m.x == 0 || int(m.x+m.w) == e.width, m.room == m.h || int(m.room) == e.height
	if atWall && atEnd && e.noCorner[option.lot][option.turn] {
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
		for turn := range e.ways(l) {
			if w <= v.width && h <= v.room && (!e.prune || e.widths.has(v.width-w) && e.heights.has(v.room-h)) {
				e.options = append(e.options, option{w, h, int16(i), int16(turn)})
			}
			w, h = h, w
		}
	}
}

// viable applies the pruning rules, and leaves the sums ready for list.
func (e *exact) viable(o outline) bool {
	if !e.enoughSmall(o, e.stock) || !e.largestFit(o, e.stock) {
		return false
	}
	e.bundles = o.appendColumns(e.bundles[:0])
	ok, steps := e.linesFill(e.bundles, e.stock, true, e.heights)
	if e.meter.Spend(2 * steps); !ok {
		return false
	}
	e.bundles = o.appendRows(e.bundles[:0])
	ok, steps = e.linesFill(e.bundles, e.stock, false, e.widths)
	e.meter.Spend(2*steps + 8*len(o))
	return ok
}

func (e *exact) describe(o outline) []byte {
	key := e.key[:0]
	for _, l := range e.stock {
		if key = append(key, byte(l.count)); e.pieces > 255 {
			key = append(key, byte(l.count>>8))
		}
	}
	for _, s := range o {
		key = append(key, byte(s.width), byte(s.width>>8), byte(s.room), byte(s.room>>8))
	}
	e.key = key
	return key
}

func (e *exact) isDead(o outline) bool {
	e.meter.Spend(60 + 2*len(e.stock))
	_, dead := e.dead[string(e.describe(o))]
	return dead
}

func (e *exact) bury(o outline) {
	key := e.describe(o)
	e.meter.Spend(200 + len(key))
	if e.memory += int64(len(key) + deadOverhead); e.memory > e.maxMemory {
		e.dead, e.memory = map[string]struct{}{}, 0
		return
	}
	e.dead[string(key)] = struct{}{}
}
