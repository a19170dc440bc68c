package tilings

import (
	"context"
	"slices"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/layers"
	"github.com/packlab/packlab/internal/work"
)

// A frame is one state on the path of a depth-first search.
type frame struct {
	state   []uint64
	untried []lie // the last goes first
	found   int   // tilings before this state was reached
}

type lister struct {
	cursor
	path  []frame
	rects []grid.Rect // rects[i] leads on from path[i]
	found int
	dead  graveyard

	first map[[2]int]grid.Rect // the tiling to start from, by top-left cell
}

// List passes each tiling to visit, which must not keep it, until that returns
// false. Memory does not grow with their number.
//
// If a tiling is known, give it as first. The search then goes straight to it
// and works outwards, which on a large board is the only way to get anywhere.
func List(ctx context.Context, board grid.Grid, shapes []grid.Shape, first []grid.Rect, memory int64, visit func([]grid.Rect) bool) error {
	if len(shapes) == 0 {
		visit(nil)
		return nil
	}
	meter := work.NewMeter(ctx, 0)
	p, err := newPlan(board, shapes, memory, meter)
	if err != nil {
		return err
	}
	const pieceBytes = 256
	l := lister{cursor: cursor{plan: p, meter: meter}, first: map[[2]int]grid.Rect{}}
	l.dead = newGraveyard(p.maxWords(), (memory-p.held)/4)
	held := p.held + int64(8*l.dead.words+p.pieces*pieceBytes)
	if err := work.Afford(held, memory); err != nil {
		return err
	}
	for _, rect := range first {
		l.first[[2]int{rect.Row, rect.Col}] = rect
	}
	l.path, l.rects = make([]frame, 0, p.pieces), make([]grid.Rect, p.pieces)

	held += l.descend(l.root())
	for len(l.path) > 0 && meter.Spend(10) {
		if held > memory {
			return work.Afford(held, memory)
		}
		switch child, ok := l.step(); {
		case !ok:
		case len(child) > 0:
			held += l.descend(child)
		default:
			l.found++
			if !meter.Spend(board.H*board.W+100*p.pieces) || !visit(l.rects) {
				return meter.Err()
			}
		}
	}
	return meter.Err()
}

// descend puts state on the path, unless it has no tiling. It returns the bytes
// that this took.
func (l *lister) descend(state []uint64) int64 {
	if l.dead.has(state) {
		return 0
	}
	f := &l.path[:len(l.path)+1][len(l.path)]
	bytes := func() int64 { return int64(2 * (8*cap(f.state) + 24*cap(f.untried))) } // half is garbage
	before := bytes()
	if f.state = append(f.state[:0], state...); l.enter(f.state) {
		f.untried, f.found = append(f.untried[:0], l.fitting()...), l.found
		l.path = l.path[:len(l.path)+1]
		if l.found == 0 {
			l.favourFirst(f.untried)
		}
	}
	return bytes() - before
}

// favourFirst puts the move that the first tiling makes here at the end of moves.
func (l *lister) favourFirst(moves []lie) {
	for i, move := range moves {
		if rect := l.hole.onBoard(l.rect(move)); l.first[[2]int{rect.Row, rect.Col}] == rect {
			copy(moves[i:], moves[i+1:])
			moves[len(moves)-1] = move
			return
		}
	}
}

// step plays the next move of the last state on the path, or else backs up.
func (l *lister) step() (child []uint64, ok bool) {
	depth := len(l.path) - 1
	f := &l.path[depth]
	if len(f.untried) == 0 {
		if f.found == l.found {
			l.dead.add(f.state)
		}
		l.path = l.path[:depth]
		return nil, false
	}
	if &l.state[0] != &f.state[0] && !l.enter(f.state) {
		return nil, false // the meter has stopped
	}
	move := f.untried[len(f.untried)-1]
	f.untried = f.untried[:len(f.untried)-1]
	l.rects[depth] = l.hole.onBoard(l.rect(move))
	return l.play(move)
}

// A graveyard remembers states without a tiling, in a table of a fixed size
// where a new one replaces an old.
type graveyard struct {
	slots       []uint64 // each a length and a state; nil until it is worth making
	words, size int      // of the table and of a slot
	deaths      int
}

func newGraveyard(stateWords int, memory int64) graveyard {
	const mostBytes, mostWords = 16 << 20, 31
	return graveyard{words: int(min(memory, mostBytes) / 8), size: 1 + min(stateWords, mostWords)}
}

func (g *graveyard) slot(state []uint64) []uint64 {
	if len(state) >= g.size || len(g.slots) < g.size {
		return nil
	}
	i := int(layers.Hash(state) % uint64(len(g.slots)/g.size))
	return g.slots[i*g.size:][:1+len(state)]
}

func (g *graveyard) has(state []uint64) bool {
	slot := g.slot(state)
	return slot != nil && slot[0] == uint64(len(state)) && slices.Equal(slot[1:], state)
}

func (g *graveyard) add(state []uint64) {
	if g.deaths++; g.slots == nil && g.deaths > g.words/1024 {
		g.slots = make([]uint64, g.words)
	}
	if slot := g.slot(state); slot != nil {
		slot[0] = uint64(len(state))
		copy(slot[1:], state)
	}
}
