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
	guide guide
}

// List passes each tiling to visit, which must not keep it, until that returns
// false. Memory does not grow with their number. The oracle may be nil; an error
// of its ends the list.
func List(ctx context.Context, board grid.Grid, shapes []grid.Shape, oracle Oracle, memory int64, visit func([]grid.Rect) bool) error {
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
	l := lister{cursor: cursor{plan: p, meter: meter}, guide: guide{oracle: oracle, board: board}}
	l.dead = newGraveyard(p.maxWords(), (memory-p.held)/4)
	held := p.held + int64(8*l.dead.words+p.pieces*pieceBytes)
	if err := work.Afford(held, memory); err != nil {
		return err
	}
	l.path, l.rects = make([]frame, 0, p.pieces), make([]grid.Rect, p.pieces)
	l.wait(firstPatience)

	held += l.descend(l.root())
	for len(l.path) > 0 && meter.Spend(10) {
		if held > memory {
			return work.Afford(held, memory)
		}
		if l.isStuck() {
			if err := l.ask(); err != nil {
				return err
			}
			continue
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
			l.wait(firstPatience)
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
		l.followGuide(f.untried)
	}
	return bytes() - before
}

// step plays the next move of the last state on the path, or else backs up.
func (l *lister) step() (child []uint64, ok bool) {
	depth := len(l.path) - 1
	f := &l.path[depth]
	if len(f.untried) == 0 {
		l.backUp(depth)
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

// backUp leaves the state at depth, all of whose tilings are listed.
func (l *lister) backUp(depth int) {
	if f := l.path[depth]; f.found == l.found {
		l.dead.add(f.state)
	}
	l.path = l.path[:depth]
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
