package axis

// This file is the scheme of the beam search on the first stage, for open rectangles. A state
// is only the pieces that are left and the events to come, and a move starts a piece at the
// first event. So all orders of the same pieces across the axis are one state, where a beam
// over skylines has to keep each. A run costs about width x pieces x pieces steps.

import (
	"math/bits"

	"github.com/packlab/packlab/internal/beam"
	"github.com/packlab/packlab/internal/memo"
	"github.com/packlab/packlab/internal/sums"
)

// maxBeamPieces lets a set of pieces be one word.
const maxBeamPieces = 64

// An event is a position where pieces end, and the gap that they leave there.
type event struct{ at, gap int32 }

// A state is a first stage that is partly done.
type state struct {
	left   uint64  // pieces
	hash   uint64  // of the pieces used and the cells that they take from each position
	events []event // soonest first
}

// A move starts one piece in one orientation.
type move struct {
	length, size int32
	piece        uint8
}

// A started move is one that was made at some position.
type started struct {
	at          int32
	piece, turn uint8
}

// A sieve has the pieces whose length is at most some number, and those whose size is.
type sieve struct{ length, size uint64 }

type scheme struct {
	evaluator
	varied weights // for the run at hand

	moves  [2][maxBeamPieces]move // by turn and piece
	twins  uint64                 // pieces that equal the one before, and so wait for it
	upTo   [2][]sieve             // by turn and length
	stored *beam.Store[event]
}

// newScheme numbers the pieces of p, and sorts them into sets by their sides.
func newScheme(p *projection, store *beam.Store[event]) *scheme {
	longest := max(p.length, p.breadth)
	s := &scheme{stored: store}
	s.log, s.length = beam.Logs(longest), int32(p.length)
	s.ofLength, s.ofSize = make([]uint64, longest+1), make([]uint64, longest+1)
	s.upTo = [2][]sieve{make([]sieve, longest+1), make([]sieve, longest+1)}

	piecesOf, turns := make([]uint64, len(p.shapes)), make([]int, len(p.shapes))
	for i, shape := range p.shapes {
		piecesOf[i] = (1<<shape.Count - 1) << len(s.sides)
		s.twins |= piecesOf[i] & (piecesOf[i] << 1)
		for range shape.Count {
			s.sides = append(s.sides, [2]int32{int32(shape.H), int32(shape.W)})
		}
	}
	for _, o := range p.orientations {
		pieces, turn := piecesOf[o.shape], turns[o.shape]
		turns[o.shape]++
		s.ofLength[o.length] |= pieces
		s.ofSize[o.size] |= pieces
		s.upTo[turn][o.length].length |= pieces
		s.upTo[turn][o.size].size |= pieces
		for ; pieces != 0; pieces &= pieces - 1 {
			piece := bits.TrailingZeros64(pieces)
			s.moves[turn][piece] = move{int32(o.length), int32(o.size), uint8(piece)}
		}
	}
	for _, sieves := range s.upTo {
		for i := range longest {
			sieves[i+1].length |= sieves[i].length
			sieves[i+1].size |= sieves[i].size
		}
	}
	for piece := range s.sides {
		m := s.moves[0][piece]
		s.sharing[piece] = [2]uint64{s.ofLength[m.length], s.ofSize[m.size]}
	}
	return s
}

// Enter scales the weights to the pieces that are left.
func (s *scheme) Enter(sample *state, _ int) (steps int) {
	s.stored.Turn()
	s.rescale(s.varied, sample.left)
	return 100
}

// Expand offers each piece that fits the gap of the first event.
func (s *scheme) Expand(parent *state, children *beam.List) (steps int) {
	now, count := parent.events[0], bits.OnesCount64(parent.left)
	steps = 30 + 2*count
	sides, possible := s.sumsOf(parent)
	if !possible {
		return steps
	}
	s.enter(parent.events, parent.left)
	steps += 40*len(parent.events) + 3*count
	room := s.length - now.at
	ready := parent.left &^ (parent.left << 1 & s.twins)
	for turn, upTo := range s.upTo {
		for fit := ready & upTo[room].length & upTo[now.gap].size; fit != 0; fit &= fit - 1 {
			m := s.moves[turn][bits.TrailingZeros64(fit)&63]
			steps += 5
			if !sides.Has(int(now.gap-m.size)) || !sides.Has(int(room-m.length)) {
				continue
			}
			left := parent.left &^ (fit & -fit)
			cost, next, pending := s.after(m, left)
			steps += 25
			// Each event needs a piece to start at it, and each piece needs room.
			if cost >= children.Threshold || pending >= count || left&^s.noLongerThan(s.length-next) != 0 {
				continue
			}
			steps += 25
			// Complete states are all alike, but each has a second stage of its own.
			if children.IsNew(parent.hash+m.hash(now.at)) || count == 1 {
				children.Offer(cost, int32(m.piece)<<1|int32(turn))
				steps += 30
			}
		}
	}
	return steps
}

// sumsOf returns the short sums of the sides that a state has left, and whether its open
// gap and the room beyond each of its events are among them.
func (s *scheme) sumsOf(of *state) (sides sums.Short, possible bool) {
	sides = sums.Zero
	for left := of.left; left != 0; left &= left - 1 {
		piece := s.sides[bits.TrailingZeros64(left)&63]
		sides |= sides<<uint32(piece[0]) | sides<<uint32(piece[1])
	}
	for _, e := range of.events {
		if !sides.Has(int(s.length - e.at)) {
			return sides, false
		}
	}
	return sides, sides.Has(int(of.events[0].gap))
}

func (s *scheme) noLongerThan(length int32) uint64 {
	return s.upTo[0][length].length | s.upTo[1][length].length
}

// hash adds up to the same for all moves that use the same pieces and cells.
func (m move) hash(at int32) uint64 {
	const piece = 1 << 32
	positions := memo.Mix(uint64(at+m.length)) - memo.Mix(uint64(at))
	return positions*uint64(m.size) + memo.Mix(piece+uint64(m.piece))
}

// Build is given twice a piece, plus its turn.
func (s *scheme) Build(parent *state, number int32) (child beam.Child[state, started], steps int) {
	m, now := s.moves[number&1][number>>1], parent.events[0]
	events, first := s.stored.Items, len(s.stored.Items)
	if m.size < now.gap {
		events = append(events, event{now.at, now.gap - m.size})
	}
	end, later := event{now.at + m.length, m.size}, parent.events[1:]
	for ; len(later) > 0 && later[0].at <= end.at; later = later[1:] {
		if later[0].at == end.at {
			end.gap += later[0].gap
		} else {
			events = append(events, later[0])
		}
	}
	if end.at < s.length {
		events = append(events, end)
	}
	s.stored.Items = append(events, later...)
	child.State = state{parent.left &^ (1 << m.piece), parent.hash + m.hash(now.at), s.stored.Items[first:]}
	child.Move = started{now.at, m.piece, uint8(number & 1)}
	return child, 60
}
