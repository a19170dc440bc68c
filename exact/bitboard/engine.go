package bitboard

import (
	"fmt"
	"math/rand/v2"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/memo"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// An Outcome says how a run ended.
type Outcome int

// The outcomes.
const (
	Cut       Outcome = iota // by the limit on dead ends, or by the meter
	Found                    // Rects is a tiling
	Exhausted                // there is no tiling
)

type shape struct {
	puzzle.Shape
	left                             int // pieces not yet placed
	firstOrientation, endOrientation int
	bits                             uint64 // of its orientations
	size                             int32  // the score of its moves, before their place counts
	weight                           int32  // see Reweigh; added to size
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
	scarceBit   int32 // its bit in the sets of scarce placements, or -1
}

const moveBytes = 16

// An Engine searches one puzzle, any number of times.
type Engine struct {
	config Solver
	meter  *work.Meter
	rng    *rand.PCG // nil for a search without noise

	board        board
	shapes       []shape       // largest first
	orientations []orientation // in the order of their shapes
	byHeight     [][]int32     // orientations, narrowest first
	widest       int
	pieces       int
	area         int    // open cells
	live         uint64 // the small orientations whose shape is in stock
	corners      corners
	scarce       scarce
	dead         deadStates
	memory       int64 // the budget for moves

	placed   []move
	moves    []move // a stack of every open node's candidates
	deadEnds int    // that this run may still meet
	deepest  []move // the longest partial tiling of this run
	Nodes    int64
}

// Engine prepares a search for a tiling of open with shapes, which come largest
// first. Without Shapes they may have more area than open, and any that
// tile it will do. If the budget is too small, it stops the meter.
func (s Solver) Engine(open grid.Grid, shapes []puzzle.Shape, meter *work.Meter, memory int64) *Engine {
	e := &Engine{config: s, meter: meter, area: open.Count()}
	for _, s := range shapes {
		e.pieces += s.Count
	}
	const bytesPerPiece = 1500 // a stack frame, corners and their trail, placement sets
	need := int64(open.H+64)*int64(open.W+64)/2 + bytesPerPiece*int64(min(e.pieces, e.area)+len(shapes))
	if !meter.Afford(need, memory) || !meter.Spend(3000+3*open.H*open.W+60*len(shapes)) {
		return e
	}
	e.memory, e.board = (work.Budget(memory)-need)/8, newBoard(open)
	e.dead.Set = memo.New(min(4*e.memory, maxDeadBytes))
	e.shapes, e.orientations = make([]shape, 0, len(shapes)), make([]orientation, 0, 2*len(shapes))
	tallest := 0
	for _, given := range shapes {
		if given.Count == 0 {
			continue
		}
		s := len(e.shapes)
		e.shapes = append(e.shapes, shape{Shape: given, left: given.Count, firstOrientation: len(e.orientations),
			size: e.config.scores.ofSize(given)})
		for _, sides := range given.Orientations() {
			e.orientations = append(e.orientations, orientation{h: sides[0], w: sides[1], shape: s})
			tallest, e.widest = max(tallest, sides[0]), max(e.widest, sides[1])
		}
		e.shapes[s].endOrientation = len(e.orientations)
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
	e.placed, e.moves = make([]move, 0, min(e.pieces, e.area)), make([]move, 0, 256)
	if e.pieces > 0 && s.Corner {
		e.corners.init(&e.board, e.orientations, e.pieces)
		meter.Spend(40 * len(e.corners.all))
	}
	if s.Shapes {
		e.scarce.init(e)
	}
	return e
}

// Run searches from the empty board until it has met so many dead ends. With a
// source of noise, every run is different.
func (e *Engine) Run(deadEnds int, noise *rand.PCG) Outcome {
	if e.meter.Err() != nil {
		return Cut
	}
	e.deadEnds, e.rng, e.deepest = deadEnds, noise, e.deepest[:0]
	return e.descend(1)
}

// Rects returns the tiling after a run that found one.
func (e *Engine) Rects() []puzzle.Rect {
	rects := make([]puzzle.Rect, len(e.placed))
	for i, m := range e.placed {
		rects[i] = e.rect(m)
		rects[i].Row--
		rects[i].Col--
	}
	return rects
}

// Result words the outcome of a search of the whole of p, with more counters added.
func (e *Engine) Result(p *puzzle.Puzzle, outcome Outcome, more puzzle.Stats) (puzzle.Result, error) {
	stats := more.Add(puzzle.Stats{"work": e.meter.Work(), "nodes": e.Nodes})
	switch outcome {
	case Found:
		return puzzle.Tiled(p, e.Rects(), stats)
	case Exhausted:
		const reason = "an exhaustive search found that no partial tiling can be completed (it tried %d)"
		return puzzle.Refuted(fmt.Sprintf(reason, e.Nodes), stats), nil
	}
	return puzzle.Stopped(e.meter.Err(), stats), nil
}

func (e *Engine) rect(m move) puzzle.Rect {
	o := &e.orientations[m.orientation]
	return puzzle.Rect{Row: int(m.row), Col: int(m.col), H: o.h, W: o.w}
}

// descend searches below the current node, where no row above fromRow has an
// open cell. Unless it finds a tiling, it leaves the engine as it was.
func (e *Engine) descend(fromRow int) Outcome {
	if e.area == 0 {
		return Found
	}
	e.Nodes++
	base, nodes := len(e.moves), e.Nodes
	defer func() { e.moves = e.moves[:base] }()
	if !e.dead.has(e) {
		fromRow = e.branch(fromRow)
	}
	if need := moveBytes * int64(len(e.moves)); need > e.memory {
		e.meter.Stop(work.ErrMemory)
	}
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
		e.meter.Spend(len(e.moves) - next)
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
	if e.Nodes-nodes >= worthRemembering && e.config.Memory {
		e.dead.Insert(e.dead.hash, e.dead.describe(e))
	}
	return Exhausted
}

func (e *Engine) place(m move) {
	r, s := e.rect(m), &e.shapes[e.orientations[m.orientation].shape]
	e.placed = append(e.placed, m)
	s.left--
	if s.left == 0 {
		e.live &^= s.bits
	}
	e.area -= r.H * r.W
	e.board.flip(r)
	e.dead.toggle(r, s)
	e.scarce.cover(r)
	steps := 80 + 2*(r.H+r.W+e.scarce.words) + r.H*r.W/16
	if e.config.Corner {
		steps += 100 + 3*len(e.corners.all) + 30*e.corners.cover(&e.board, r)
	}
	e.meter.Spend(steps)
}

func (e *Engine) lift(m move) {
	r, s := e.rect(m), &e.shapes[e.orientations[m.orientation].shape]
	e.placed = e.placed[:len(e.placed)-1]
	e.dead.toggle(r, s)
	s.left++
	e.live |= s.bits
	e.area += r.H * r.W
	e.board.flip(r)
	e.scarce.undo()
}
