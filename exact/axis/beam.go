package axis

// This file is the scheme of the beam search on the first stage, for open rectangles. A state
// is only the pieces that are left and the events to come, and a move starts a piece at the
// first event. So all orders of the same pieces across the axis are one state, where a beam
// over skylines has to keep each. A run costs about width x pieces x pieces steps.

import (
	"math/bits"

	"github.com/packlab/packlab/internal/beam"
	"github.com/packlab/packlab/internal/memo"
	"github.com/packlab/packlab/puzzle/work"
)

// maxBeamPieces lets a set of pieces be one word.
const maxBeamPieces = 64

// An event is a position where pieces end, and the gap that they leave there.
type event struct{ at, gap int32 }

// A state is a first stage that is partly done.
type state struct {
	left   uint64    // pieces
	hash   uint64    // of the pieces used and the cells that they take from each position
	events []event   // soonest first
	prices []float32 // of the columns and then of the rows, by piece, if stacks are fitted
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
	varied  weights // for the run at hand
	breadth int32

	moves  [2][maxBeamPieces]move // by turn and piece
	upTo   [2][]sieve             // by turn and length
	stored *store
	second across

	columns, rows *stacks   // nil unless they are fitted
	prices        []float32 // the root's
}

// A store has the parts of states whose size varies.
type store struct {
	events beam.Store[event]
	prices beam.Store[float32]
}

// newScheme numbers the pieces of p, and sorts them into sets by their sides. Only a puzzle
// that is [Stackable] may have stacks.
func newScheme(p *projection, stored *store, stacks bool, meter *work.Meter) *scheme {
	longest := max(p.length, p.breadth)
	s := &scheme{stored: stored, breadth: int32(p.breadth), second: across{projection: p, meter: meter}}
	meter.Spend(500 + 80*p.pieces + 10*longest)
	s.log, s.length = beam.Logs(longest), int32(p.length)
	s.ofLength, s.ofSize = make([]uint64, longest+1), make([]uint64, longest+1)
	s.upTo = [2][]sieve{make([]sieve, longest+1), make([]sieve, longest+1)}

	piecesOf, turns := make([]uint64, len(p.shapes)), make([]int, len(p.shapes))
	for i, shape := range p.shapes {
		piecesOf[i] = (1<<shape.Count - 1) << len(s.sides)
		s.twins |= piecesOf[i] & (piecesOf[i] << 1)
		s.sides = append(s.sides, make([][2]int32, shape.Count)...)
	}
	for _, o := range p.orientations {
		pieces, turn := piecesOf[o.shape], turns[o.shape]
		turns[o.shape]++
		s.turning = s.turning || turn > 0
		s.ofLength[o.length] |= pieces
		s.ofSize[o.size] |= pieces
		s.upTo[turn][o.length].length |= pieces
		s.upTo[turn][o.size].size |= pieces
		for ; pieces != 0; pieces &= pieces - 1 {
			piece := bits.TrailingZeros64(pieces)
			s.moves[turn][piece] = move{int32(o.length), int32(o.size), uint8(piece)}
			s.masks[piece][0] |= 1 << o.length
			s.masks[piece][1] |= 1 << o.size
		}
	}
	for _, sieves := range s.upTo {
		for i := range longest {
			sieves[i+1].length |= sieves[i].length
			sieves[i+1].size |= sieves[i].size
		}
	}
	s.measure()
	if stacks {
		meter.Spend(s.startStacks())
	}
	return s
}

// measure notes the sides of the pieces, and their means.
func (s *scheme) measure() {
	var lengths, sizes int
	for piece := range s.sides {
		m := s.moves[0][piece]
		s.sides[piece] = [2]int32{m.length, m.size}
		s.sharing[piece] = [2]uint64{s.ofLength[m.length], s.ofSize[m.size]}
		lengths, sizes = lengths+int(m.length), sizes+int(m.size)
	}
	pieces := len(s.sides)
	s.logMean = s.log[(lengths+sizes)/(2*pieces)]
	if s.turning {
		lengths, sizes, pieces = lengths+sizes, lengths+sizes, 2*pieces
	}
	s.perLength, s.perSize = float32(pieces)/float32(lengths), float32(pieces)/float32(sizes)
}

func (s *scheme) root() state {
	return state{left: 1<<len(s.sides) - 1, events: []event{{0, s.breadth}}, prices: s.prices}
}

// Enter sets the weights for the pieces that are left.
func (s *scheme) Enter(_ *state, left int) (steps int) {
	s.stored.events.Turn()
	s.stored.prices.Turn()
	s.weigh(&s.varied, left)
	return 100
}

// Expand offers each piece that fits the gap of the first event.
func (s *scheme) Expand(parent *state, children *beam.List) (steps int) {
	possible, steps := s.prepare(parent)
	if !possible {
		return steps
	}
	now, count := parent.events[0], bits.OnesCount64(parent.left)
	s.enter(parent.events, parent.left)
	steps += 45*len(parent.events) + 8*count
	room := s.length - now.at
	ready := parent.left &^ (parent.left << 1 & s.twins)
	for turn, upTo := range s.upTo {
		for fit := ready & upTo[room].length & upTo[now.gap].size; fit != 0; fit &= fit - 1 {
			m := s.moves[turn][bits.TrailingZeros64(fit)&63]
			steps += 5
			if !s.sizeSums.Has(int(now.gap-m.size)) || !s.lengthSums.Has(int(room-m.length)) {
				continue
			}
			left := parent.left &^ (fit & -fit)
			cost, possible := s.ofStacks(m)
			if !possible {
				continue
			}
			rest, next, pending := s.after(m, left)
			cost += rest
			steps += 32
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

// prepare reports whether a state's open gap, and the room beyond each of its events, are sums
// of the sides that it has left. If there are stacks, they must be possible too.
func (s *scheme) prepare(of *state) (possible bool, steps int) {
	s.gather(of.left)
	steps = 30 + 2*bits.OnesCount64(of.left)
	possible = s.sizeSums.Has(int(of.events[0].gap))
	for _, e := range of.events {
		possible = possible && s.lengthSums.Has(int(s.length-e.at))
	}
	if !possible || s.columns == nil {
		return possible, steps
	}
	possible, spent := s.enterStacks(of)
	return possible, steps + spent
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
	events, first := s.stored.events.Items, len(s.stored.events.Items)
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
	s.stored.events.Items = append(events, later...)
	left, hash := parent.left&^(1<<m.piece), parent.hash+m.hash(now.at)
	child.State = state{left, hash, s.stored.events.Items[first:], parent.prices}
	child.Move = started{now.at, m.piece, uint8(number & 1)}
	return child, 60
}
