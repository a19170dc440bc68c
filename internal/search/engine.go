// Package search is the depth-first search behind the bitboard and restart
// strategies, and the endgame of dive.
package search

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/work"
)

var P = struct{ Words, PerShape, ShapeScale, Left, ShapeW, Rough, Size, Noise, Harm, Bump, Decay, Unit, Fail, Side int }{
	Words: 24, PerShape: 128, ShapeScale: 16, Left: 4, Rough: 128, Size: 128, Noise: 256, Harm: 256, Bump: 0, Decay: 16, Unit: 100}

// Config switches the search's ideas. The zero value has them all on.
type Config struct {
	FirstCell bool // branch on the first open cell, not on the tightest corner
	NoShapes  bool // never branch on a shape, nor count its placements
	NoOrder   bool // try placements by size alone, or at random under noise
	NoGaps    bool // do not check that gaps are sums of sides
	NoLearn   bool // do not favour the shapes that earlier runs were left with
}

// An Outcome says how a run ended.
type Outcome int

// The outcomes.
const (
	Cut       Outcome = iota // by the limit on dead ends, or by the meter
	Found                    // Rects is a tiling
	Exhausted                // there is no tiling
)

type shape struct {
	grid.Shape
	left                             int // pieces not yet placed
	firstOrientation, endOrientation int
	bits                             uint64 // of its orientations
	size                             int32  // its claim to go first
	weight                           int32  // learnt, added to size
}

type orientation struct {
	h, w, shape int
	bit         uint64 // in sets of the 64 smallest orientations; 0 for the others
}

// A move is a placement that is a candidate at some node.
type move struct {
	orientation int32
	row, col    int16
	score       int32
	scarceBit   int32
}

// An Engine searches one puzzle, any number of times.
type Engine struct {
	config Config
	meter  *work.Meter
	rng    *rand.PCG // nil for a search without noise

	board        board
	shapes       []shape       // largest first
	orientations []orientation // in the order of their shapes
	byHeight     [][]int32     // orientations, narrowest first
	widest       int
	pieces       int
	live         uint64 // the small orientations whose shape is in stock
	corners      corners
	scarce       scarce

	placed   []move
	moves    []move // a stack of every open node's candidates
	deadEnds int    // that this run may still meet
	deepest  []move // the longest partial tiling of this run
	Nodes    int64
}

// New prepares a search. The shapes come largest first and have the area of open.
func New(open grid.Grid, shapes []grid.Shape, config Config, meter *work.Meter) *Engine {
	e := &Engine{config: config, meter: meter, board: newBoard(open)}
	e.shapes, e.orientations = make([]shape, len(shapes)), make([]orientation, 0, 2*len(shapes))
	tallest := 0
	for s, given := range shapes {
		e.shapes[s] = shape{Shape: given, left: given.Count, firstOrientation: len(e.orientations),
			size: int32((log2(given.Area())*P.Size + log2(max(given.H, given.W))*P.Side) >> 8)}
		for _, sides := range given.Orientations() {
			e.orientations = append(e.orientations, orientation{h: sides[0], w: sides[1], shape: s})
			tallest, e.widest = max(tallest, sides[0]), max(e.widest, sides[1])
		}
		e.shapes[s].endOrientation = len(e.orientations)
		e.pieces += given.Count
	}
	e.byHeight = make([][]int32, tallest+1)
	for i := range e.orientations {
		index := len(e.orientations) - 1 - i
		o := &e.orientations[index]
		o.bit = 1 << i
		e.shapes[o.shape].bits |= o.bit
		e.live |= o.bit
		e.byHeight[o.h] = append(e.byHeight[o.h], int32(index))
	}
	e.placed, e.moves = make([]move, 0, e.pieces), make([]move, 0, 512)
	meter.Spend(2000 + 3*open.H*open.W)
	if e.pieces > 0 && !config.FirstCell {
		e.corners.init(&e.board, e.orientations)
		meter.Spend(40 * len(e.corners.all))
	}
	if !config.NoShapes {
		e.scarce.init(e)
	}
	return e
}

// log2 is the binary logarithm in 256ths, linear between powers of two.
func log2(n int) int {
	whole := bits.Len(uint(n)) - 1
	return whole<<8 + n<<8>>whole - 256
}

// Run searches from the empty board until it has met so many dead ends. With a
// source of noise, every run is different.
func (e *Engine) Run(deadEnds int, noise *rand.PCG) Outcome {
	e.deadEnds, e.rng, e.deepest = deadEnds, noise, e.deepest[:0]
	outcome := e.descend(1)
	if outcome == Cut && !e.config.NoLearn {
		e.learn()
	}
	return outcome
}

// Rects returns the tiling after a run that found one.
func (e *Engine) Rects() []grid.Rect {
	rects := make([]grid.Rect, len(e.placed))
	for i, m := range e.placed {
		rects[i] = e.rect(m)
		rects[i].Row--
		rects[i].Col--
	}
	return rects
}

func (e *Engine) rect(m move) grid.Rect {
	o := &e.orientations[m.orientation]
	return grid.Rect{Row: int(m.row), Col: int(m.col), H: o.h, W: o.w}
}

// descend searches below the current node, where no row above fromRow has an
// open cell. Unless it finds a tiling, it leaves the engine as it was.
func (e *Engine) descend(fromRow int) Outcome {
	if len(e.placed) == e.pieces {
		return Found
	}
	e.Nodes++
	base := len(e.moves)
	defer func() { e.moves = e.moves[:base] }()
	fromRow = e.branch(fromRow)
	if e.meter.Err() != nil {
		return Cut
	}
	if len(e.moves) == base {
		if len(e.placed) > len(e.deepest) {
			e.deepest = append(e.deepest[:0], e.placed...)
		}
		e.deadEnds--
	}
	for next := base; next < len(e.moves); next++ {
		if e.deadEnds <= 0 {
			return Cut
		}
		m := takeBest(e.moves[next:])
		size, trail := len(e.corners.all), len(e.corners.trail)
		e.place(m)
		outcome := e.descend(fromRow)
		if outcome == Found {
			return Found
		}
		e.lift(m)
		e.corners.undo(size, trail)
		if outcome == Cut {
			return Cut
		}
		// No tiling below this node has m. Without this ban, a shape of k pieces
		// would be laid in the same places in k! orders.
		if m.scarceBit >= 0 {
			e.scarce.current()[m.scarceBit>>6] &^= 1 << (m.scarceBit & 63)
		}
	}
	return Exhausted
}

// takeBest swaps the best move to the front and returns it. Most nodes try few
// of their moves, so this beats sorting.
func takeBest(moves []move) move {
	best := 0
	for i := range moves {
		if moves[i].score > moves[best].score {
			best = i
		}
	}
	moves[0], moves[best] = moves[best], moves[0]
	return moves[0]
}

func (e *Engine) place(m move) {
	r, s := e.rect(m), &e.shapes[e.orientations[m.orientation].shape]
	e.placed = append(e.placed, m)
	if s.left--; s.left == 0 {
		e.live &^= s.bits
	}
	e.board.flip(r)
	e.scarce.cover(r)
	steps := 40 + 2*(r.H+r.W+e.scarce.words)
	if !e.config.FirstCell {
		steps += 100 + 3*len(e.corners.all) + 30*e.corners.cover(&e.board, r)
	}
	e.meter.Spend(steps)
}

func (e *Engine) lift(m move) {
	s := &e.shapes[e.orientations[m.orientation].shape]
	e.placed = e.placed[:len(e.placed)-1]
	s.left++
	e.live |= s.bits
	e.board.flip(e.rect(m))
	e.scarce.undo()
}

// learn promotes the shapes that the run was left with at its deepest point.
func (e *Engine) learn() {
	left := make([]int, 0, 128)
	left = slices.Grow(left, len(e.shapes))[:len(e.shapes)]
	for _, m := range e.deepest {
		left[e.orientations[m.orientation].shape]--
	}
	for i := range e.shapes {
		s := &e.shapes[i]
		s.weight -= s.weight / int32(P.Decay)
		s.weight += int32(P.Bump * (left[i] + s.Count) / s.Count)
	}
}
