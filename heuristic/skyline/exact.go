package skyline

import (
	"slices"

	"github.com/packlab/packlab/internal/work"
	"github.com/packlab/packlab/puzzle"
)

// This file is the exhaustive search: depth first, always in the narrowest
// valley. It runs for a given number of steps and starts from the root each
// time, which costs little because it remembers the states that it has refuted.

const (
	// maxExactPieces keeps the stack of outlines small. No exhaustive search
	// would finish on more.
	maxExactPieces = 1000
	// worthRemembering is the fewest nodes that a refutation must have taken to be stored.
	worthRemembering = 4
	// deadOverhead is the bytes that a stored state takes beside its key.
	deadOverhead = 64
)

type outcome int

const (
	refuted outcome = iota
	tiled
	interrupted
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
	options         []option // the untried moves of the current path, end to end

	// noCorner[i][t] says that no tiling has a piece of lot i, turned t times, in
	// the first corner. Then, by reflection, none has it in any corner.
	noCorner [][2]bool

	dead              map[string]struct{} // refuted states, by their full description
	key               []byte
	memory, maxMemory int64
}

// An option is a piece that may go into the valley at hand.
type option struct {
	w, h      int16
	lot, turn int16
}

func newExact(b *box, meter *work.Meter, prune bool, memory int64) *exact {
	words := max(b.width, b.height)/64 + 1
	return &exact{
		box: b, meter: meter, prune: prune, maxMemory: memory,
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
	if !e.meter.Spend(40+8*len(o)+6*len(e.stock)) || e.meter.Steps() > e.deadline {
		return interrupted
	}
	v := o.narrowest()
	if e.prune && !e.viable(o) {
		return refuted
	}
	first := len(e.options)
	e.list(&v)
	options := e.options[first:]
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
		if e.noCorner[option.lot][option.turn] && e.inCorner(m) {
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
		if len(e.path) == 0 && e.prune {
			e.noCorner[option.lot][option.turn] = true
			if e.turns && e.width == e.height { // the diagonal is a mirror too
				e.noCorner[option.lot] = [2]bool{true, true}
			}
		}
	}
	return refuted
}

func (e *exact) inCorner(m move) bool {
	return (m.x == 0 || int(m.x+m.w) == e.width) && (m.room == m.h || int(m.room) == e.height)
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
	if e.turns {
		e.meter.Spend(e.widths.gather(e.stock, true, true))
		e.heights = e.widths
	} else {
		e.meter.Spend(e.widths.gather(e.stock, true, false) + e.heights.gather(e.stock, false, true))
	}
	// Whole pieces fill each column to the top, and each valley's floor from wall to wall.
	for i := 1; i < len(o)-1; i++ {
		if !e.heights.has(o[i].room) || o.isValley(i) && !e.widths.has(o[i].width) {
			return false
		}
	}
	return true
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
