package axis

// This file is a beam search on the first stage, for open rectangles (Ow and
// Morton, "Filtered beam search in scheduling", 1988). Level k holds the most
// promising states with k pieces started. A state is only the pieces that are
// left and the events to come, so all orders of the same pieces across the axis
// are one state, where a beam over skylines has to keep each. A run costs about
// width x pieces x pieces steps.

import (
	"math/bits"
	"slices"

	"github.com/packlab/packlab/internal/beam"
	"github.com/packlab/packlab/internal/memo"
	"github.com/packlab/packlab/internal/sums"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// maxBeamPieces lets a set of pieces be one word.
const maxBeamPieces = 64

// An event is a position where pieces end, and the gap that they leave there.
type event struct{ at, gap int16 }

// A state is a first stage that is partly done.
type state struct {
	left       uint64 // pieces
	hash       uint64 // of the pieces used and the cells that they take from each position
	first, end int32  // its events in the level's list, soonest first
}

// A level holds states with equally many pieces.
type level struct {
	states []state
	events []event
}

// A move starts one piece in one orientation.
type move struct {
	length, size int16
	piece        uint8
}

// A link is a move that the beam kept, and the state in the level before that it was made in.
type link struct {
	parent int32
	at     int16
	move   int16 // twice the piece, plus its turn
}

// A sieve has the pieces whose length is at most some number, and those whose size is.
type sieve struct{ length, size uint64 }

type beamSearch struct {
	*projection
	evaluator
	across across
	meter  *work.Meter
	nodes  int64
	narrow bool // the last run had to drop states

	moves [2][maxBeamPieces]move // by turn and piece
	twins uint64                 // pieces that equal the one before, and so wait for it
	upTo  [2][]sieve             // by turn and length

	level, next level
	list        beam.List
	links       [][]link // by level
}

// load makes the beam one for p, keeping its memory.
func (b *beamSearch) load(p *projection) {
	if b.projection == p {
		return
	}
	b.projection, b.across = p, across{projection: p, meter: b.meter, calls: b.across.calls}
	longest := max(p.length, p.open.W)
	b.evaluator = evaluator{log: beam.Logs(), length: p.length, ofLength: make([]uint64, longest+1), ofSize: make([]uint64, longest+1)}
	b.upTo, b.links = [2][]sieve{make([]sieve, longest+1), make([]sieve, longest+1)}, slices.Grow(b.links[:0], p.pieces)[:p.pieces]
	firstPiece, turns := make([]int, len(p.shapes)), make([]int, len(p.shapes))
	for i, shape := range p.shapes {
		firstPiece[i] = len(b.sides)
		b.twins |= (1<<shape.Count - 2) << len(b.sides)
		for range shape.Count {
			b.sides = append(b.sides, [2]int16{int16(shape.H), int16(shape.W)})
		}
	}
	for _, o := range p.orientations {
		turn := turns[o.shape]
		turns[o.shape]++
		for piece := firstPiece[o.shape]; piece < firstPiece[o.shape]+p.shapes[o.shape].Count; piece++ {
			b.moves[turn][piece] = move{int16(o.length), int16(o.size), uint8(piece)}
			b.evaluator.ofLength[o.length] |= 1 << piece
			b.ofSize[o.size] |= 1 << piece
			b.upTo[turn][o.length].length |= 1 << piece
			b.upTo[turn][o.size].size |= 1 << piece
		}
	}
	for _, sieves := range b.upTo {
		for i := range longest {
			sieves[i+1].length |= sieves[i].length
			sieves[i+1].size |= sieves[i].size
		}
	}
	for piece := range b.sides {
		m := b.moves[0][piece]
		b.sharing[piece] = [2]uint64{b.evaluator.ofLength[m.length], b.ofSize[m.size]}
	}
	b.meter.Spend(500 + 80*p.pieces + 10*longest)
}

func (b *beamSearch) stats() puzzle.Stats {
	return puzzle.Stats{"work": b.meter.Work(), "nodes": b.nodes, "second_stages": b.across.calls}
}

// run searches with so many states a level, and returns a tiling or nil.
func (b *beamSearch) run(width int, w weights) []puzzle.Rect {
	b.level.events = append(b.level.events[:0], event{0, int16(b.open.W)})
	b.level.states = append(b.level.states[:0], state{left: 1<<b.pieces - 1, end: 1})
	b.narrow = false
	for depth := range b.pieces {
		// A level seldom has more children than this, and a wide list takes long to clear.
		b.list.Reset(min(width, 2*len(b.level.states)*b.pieces+1))
		b.rescale(w, b.level.states[0].left)
		for i := range b.level.states {
			if !b.meter.Spend(b.expand(i)) {
				return nil
			}
		}
		b.advance(depth)
		b.narrow = b.narrow || len(b.level.states) == width
		if len(b.level.states) == 0 {
			return nil
		}
	}
	return b.finish()
}

// expand offers the children of a state to the shortlist, and returns the steps that it took.
func (b *beamSearch) expand(index int) (steps int) {
	b.nodes++
	s := &b.level.states[index]
	events := b.level.events[s.first:s.end]
	now, count := events[0], bits.OnesCount64(s.left)
	room := b.projection.length - int(now.at)

	// The gap must be a sum of sizes, and each room a sum of lengths.
	sides := sums.Zero
	for left := s.left; left != 0; left &= left - 1 {
		piece := b.sides[bits.TrailingZeros64(left)&63]
		sides |= sides<<uint16(piece[0]) | sides<<uint16(piece[1])
	}
	steps = 30 + 2*count
	for _, e := range events {
		if !sides.Has(b.projection.length - int(e.at)) {
			return steps
		}
	}
	if !sides.Has(int(now.gap)) {
		return steps
	}
	b.enter(events, s.left)
	steps += 40*len(events) + 3*count
	ready := s.left &^ (s.left << 1 & b.twins)
	for turn, upTo := range b.upTo {
		for fit := ready & upTo[room].length & upTo[now.gap].size; fit != 0; fit &= fit - 1 {
			m := b.moves[turn][bits.TrailingZeros64(fit)&63]
			steps += 5
			if !sides.Has(int(now.gap-m.size)) || !sides.Has(room-int(m.length)) {
				continue
			}
			left := s.left &^ (fit & -fit)
			cost, next, pending := b.after(m, left)
			steps += 25
			// Each event needs a piece to start at it, and each piece needs room.
			beyond := b.projection.length - next
			if cost >= b.list.Threshold || pending >= count || left&^(b.upTo[0][beyond].length|b.upTo[1][beyond].length) != 0 {
				continue
			}
			steps += 25
			if b.list.IsNew(s.hash+m.hash(now.at)) || count == 1 {
				b.list.Offer(beam.Candidate{Cost: cost, Parent: int32(index), Move: int32(m.piece)<<1 | int32(turn)})
				steps += 30
			}
		}
	}
	return steps
}

// hash adds up to the same for all moves that use the same pieces and cells.
func (m move) hash(at int16) uint64 {
	const piece = 1 << 16
	return (memo.Mix(uint64(at+m.length))-memo.Mix(uint64(at)))*uint64(m.size) + memo.Mix(piece+uint64(m.piece))
}

// advance builds the next level from the shortlist.
func (b *beamSearch) advance(depth int) {
	n, kept := &b.next, b.list.Trim()
	n.states, n.events = n.states[:0], n.events[:0]
	b.links[depth] = slices.Grow(b.links[depth][:0], len(kept))
	for _, c := range kept {
		parent, m := &b.level.states[c.Parent], b.moves[c.Move&1][c.Move>>1]
		events, first := b.level.events[parent.first:parent.end], len(n.events)
		now, ending := events[0], event{events[0].at + m.length, m.size}
		if m.size < now.gap {
			n.events = append(n.events, event{now.at, now.gap - m.size})
		}
		for events = events[1:]; len(events) > 0 && events[0].at <= ending.at; events = events[1:] {
			if events[0].at == ending.at {
				ending.gap += events[0].gap
			} else {
				n.events = append(n.events, events[0])
			}
		}
		if int(ending.at) < b.projection.length {
			n.events = append(n.events, ending)
		}
		n.events = append(n.events, events...)
		n.states = append(n.states, state{parent.left &^ (1 << m.piece), parent.hash + m.hash(now.at), int32(first), int32(len(n.events))})
		b.links[depth] = append(b.links[depth], link{c.Parent, now.at, int16(c.Move)})
	}
	b.level, b.next = b.next, b.level
	b.meter.Spend(100 + 60*len(kept))
}

// finish tries the second stage on each first stage that is complete.
func (b *beamSearch) finish() []puzzle.Rect {
	starts := make([]start, b.pieces)
	for i := range b.level.states {
		for depth, links := range slices.Backward(b.links) {
			m := b.moves[links[i].move&1][links[i].move>>1]
			starts[depth], i = start{orientation{0, int(m.length), int(m.size)}, int(links[i].at)}, int(links[i].parent)
		}
		const patience = 1000 // steps for each piece and row
		if rects := b.across.place(starts, int64(patience*b.pieces*b.projection.length)); rects != nil {
			return rects
		}
	}
	return nil
}
