package oneaxis

// This file is a beam search on the first stage, for open rectangles (Ow and
// Morton, "Filtered beam search in scheduling", 1988). Level k holds the most
// promising states with k pieces started. A state is only the pieces that are
// left and the events to come, so all orders of the same pieces across the axis
// are one state, where a beam over skylines has to keep each. A run costs about
// width x pieces x pieces steps.

import (
	"math/bits"
	"slices"

	"github.com/packlab/packlab/internal/primitive/hash"
	"github.com/packlab/packlab/internal/primitive/logarithm"
	"github.com/packlab/packlab/internal/primitive/shortlist"
	"github.com/packlab/packlab/internal/primitive/sums"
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
	move   int16
}

type beam struct {
	*projection
	evaluator
	across across
	meter  *work.Meter
	nodes  int64
	narrow bool // the last run had to drop states

	moves   []move   // smallest size first
	twins   uint64   // pieces that equal the one before, and so wait for it
	tooLong []uint64 // by room: the pieces that are longer in every orientation

	level, next level
	list        shortlist.List
	links       [][]link // by level
}

// load makes the beam one for p, keeping its memory.
func (b *beam) load(p *projection) {
	if b.projection == p {
		return
	}
	b.projection, b.across = p, across{projection: p, meter: b.meter, calls: b.across.calls}
	b.evaluator = evaluator{log: logarithm.Lengths(), length: p.length, ofLength: make([]uint64, p.length+1), ofSize: make([]uint64, p.open.W+1)}
	b.moves, b.tooLong, b.links = b.moves[:0], append(b.tooLong[:0], 1<<p.pieces-1), slices.Grow(b.links[:0], p.pieces)[:p.pieces]
	firstPiece := make([]int, len(p.shapes))
	for i, shape := range p.shapes {
		firstPiece[i] = len(b.sides)
		b.twins |= (1<<shape.Count - 2) << len(b.sides)
		for range shape.Count {
			b.sides = append(b.sides, [2]int16{int16(shape.H), int16(shape.W)})
		}
	}
	for _, o := range p.orientations {
		for piece := firstPiece[o.shape]; piece < firstPiece[o.shape]+p.shapes[o.shape].Count; piece++ {
			b.moves = append(b.moves, move{int16(o.length), int16(o.size), uint8(piece)})
			b.evaluator.ofLength[o.length] |= 1 << piece
			b.ofSize[o.size] |= 1 << piece
		}
	}
	for room := range p.length {
		b.tooLong = append(b.tooLong, b.tooLong[room]&^b.evaluator.ofLength[room+1])
	}
	b.meter.Spend(500 + 40*len(b.moves) + 5*(p.length+p.open.W))
}

func (b *beam) stats() puzzle.Stats {
	return puzzle.Stats{"work": b.meter.Work(), "nodes": b.nodes, "second_stages": b.across.calls}
}

// run searches with so many states a level, and returns a tiling or nil.
func (b *beam) run(width int, w Weights) []puzzle.Rect {
	b.level.events = append(b.level.events[:0], event{0, int16(b.open.W)})
	b.level.states = append(b.level.states[:0], state{left: 1<<b.pieces - 1, end: 1})
	b.narrow = false
	for depth := range b.pieces {
		// A level seldom has more children than this, and a wide list takes long to clear.
		b.list.Reset(min(width, len(b.level.states)*len(b.moves)+1))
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
func (b *beam) expand(index int) (steps int) {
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
	waiting := s.left << 1 & b.twins
	for i, m := range b.moves {
		if m.size > now.gap {
			break
		}
		steps += 2
		if (s.left&^waiting)>>(m.piece&63)&1 == 0 || int(m.length) > room ||
			!sides.Has(int(now.gap-m.size)) || !sides.Has(room-int(m.length)) {
			continue
		}
		left := s.left &^ (1 << (m.piece & 63))
		cost, next, pending := b.after(m, left)
		steps += 25
		// Each event needs a piece to start at it.
		if cost >= b.list.Threshold || pending >= count || left&b.tooLong[b.projection.length-next] != 0 {
			continue
		}
		steps += 25
		if b.list.IsNew(s.hash+m.hash(now.at)) || count == 1 {
			b.list.Offer(shortlist.Candidate{Cost: cost, Parent: int32(index), Move: int32(i)})
			steps += 30
		}
	}
	return steps
}

// hash adds up to the same for all moves that use the same pieces and cells.
func (m move) hash(at int16) uint64 {
	const piece = 1 << 16
	return (hash.Mix(uint64(at+m.length))-hash.Mix(uint64(at)))*uint64(m.size) + hash.Mix(piece+uint64(m.piece))
}

// advance builds the next level from the shortlist.
func (b *beam) advance(depth int) {
	n, kept := &b.next, b.list.Trim()
	n.states, n.events = n.states[:0], n.events[:0]
	b.links[depth] = slices.Grow(b.links[depth][:0], len(kept))
	for _, c := range kept {
		parent, m := &b.level.states[c.Parent], b.moves[c.Move]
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
func (b *beam) finish() []puzzle.Rect {
	starts := make([]start, b.pieces)
	for i := range b.level.states {
		for depth, links := range slices.Backward(b.links) {
			m := b.moves[links[i].move]
			starts[depth], i = start{orientation{0, int(m.length), int(m.size)}, int(links[i].at)}, int(links[i].parent)
		}
		const patience = 1000 // steps for each piece and row
		if rects := b.across.place(starts, int64(patience*b.pieces*b.projection.length)); rects != nil {
			return rects
		}
	}
	return nil
}
