package axis

// This file is the beam's guess at how hard a state is to finish: about minus the
// log of the chance that it can be. Each event to come must one day be met by
// sides that add up by luck, which is the likelier the smaller the pieces that
// are left, and the more of them have just the sides that are wanted.
//
// The cost is a sum of terms, each times a weight. Every product is wrapped in float32,
// which stops the compiler from fusing it with a sum on some processors only.

import (
	"math/bits"

	"github.com/packlab/packlab/internal/sums"
)

// The terms of the cost. Lengths count in the mean side of the pieces, so that one set of
// weights suits every scale. Pieces "fit" a length if they are just that long, and count by
// the log of one more than their number.
const (
	// For each piece that is left. If it can turn, they go by its first orientation.
	pieceLength = iota
	pieceSize
	pieceLogLength
	pieceLogSize
	pieceArea
	pieceSides  // those of its sides that no later piece has
	pieceUnique // those that no other piece has
	pieceTwin   // an equal piece is left
	pieceCloses // it fits the room beyond some event
	pieceStray  // it has no side in common with a piece, a room or a gap
	pieceLast   // the sides of the piece just laid that no piece has any more

	// For each event to come.
	eventEach
	eventPieces // the log of the number of pieces left
	eventScale  // the log of the mean side
	roomLength
	roomSquare
	roomFits
	roomPairs // pairs of pieces that fit the room together
	roomWide  // the single pieces and pairs that fit it, times the gap
	stepLog   // the step from the event before
	stepFits
	laterFits // pieces that fit the gap of an event other than the first
	laterCloses

	// For the first event, whose gap is open.
	openRoom
	openLog
	openFits
	openPairs
	openCloses // a piece fits the gap, and would end at an event

	lastRoom // the log of the room beyond the last event
	farGap   // the part of the far side at which no piece ends yet

	// From stacks.go: the entropy, the log of its mean over the columns or rows, and its excess.
	columnEntropy
	columnLog
	columnExcess
	rowEntropy
	rowLog
	rowExcess

	terms
)

type weights [terms]float32

// A sideSet has the sides below 64 that some piece has, and the same in reverse.
type sideSet struct{ up, down uint64 }

func newSideSet(sides uint64) sideSet { return sideSet{sides, bits.Reverse64(sides)} }

// pairs counts the sides that make a total with some other.
func (s sideSet) pairs(total int32) int {
	if total < 64 {
		return bits.OnesCount64(s.up & (s.down >> ((63 - total) & 63)))
	}
	return bits.OnesCount64(s.up & (s.down << uint32(total-63)))
}

// An evaluator prices the children of one state.
type evaluator struct {
	w      weights
	log    []float32
	length int32

	sides              [][2]int32               // by piece: its length and size
	masks              [maxBeamPieces][2]uint64 // the lengths, and the sizes, that it can have
	ofLength, ofSize   []uint64                 // sets of pieces
	sharing            [maxBeamPieces][2]uint64 // the pieces that have each side of a piece
	twins              uint64                   // pieces that equal the one before, and so wait for it
	perLength, perSize float32                  // the inverses of the mean sides
	logMean            float32
	turning            bool // some piece can lie in two ways

	urgency [maxBeamPieces]float32 // for the run at hand: a further cost of having each piece left

	// For the level at hand.
	bulk      [maxBeamPieces]float32 // the terms of a piece that depend on no other
	eventCost float32

	// For the state at hand.
	events               []event
	lengths, sizes       sideSet
	lengthSums, sizeSums sums.Short
	ofPiece              [maxBeamPieces]float32 // what goes with it when it is laid
	base                 float32                // all but the first event
}

// fits is the log of one more than the number of pieces in a set.
func (e *evaluator) fits(pieces uint64) float32 { return e.log[1+bits.OnesCount64(pieces)] }

// weigh prepares for a level with so many pieces left.
func (e *evaluator) weigh(w *weights, left int) {
	e.w = *w
	for i, sides := range e.sides {
		length, size := float32(float32(sides[0])*e.perLength), float32(float32(sides[1])*e.perSize)
		ofLength := float32(w[pieceLength]*length) + float32(w[pieceLogLength]*e.log[sides[0]])
		ofSize := float32(w[pieceSize]*size) + float32(w[pieceLogSize]*e.log[sides[1]])
		e.bulk[i] = e.urgency[i] + ofLength + ofSize + float32(w[pieceArea]*length*size)
	}
	e.eventCost = w[eventEach] + float32(w[eventPieces]*e.log[left]) + float32(w[eventScale]*e.logMean)
}

// gather notes the sides of the pieces that are left, and their sums.
func (e *evaluator) gather(left uint64) {
	var lengths, sizes uint64
	lengthSums, sizeSums := sums.Zero, sums.Zero
	for ; left != 0; left &= left - 1 {
		piece := bits.TrailingZeros64(left) & 63
		length, size := uint32(e.sides[piece][0]), uint32(e.sides[piece][1])
		lengths, sizes = lengths|e.masks[piece][0], sizes|e.masks[piece][1]
		if e.turning {
			lengthSums |= lengthSums<<length | lengthSums<<size
		} else {
			lengthSums, sizeSums = lengthSums|lengthSums<<length, sizeSums|sizeSums<<size
		}
	}
	if e.turning {
		sizeSums = lengthSums
	}
	e.lengths, e.sizes, e.lengthSums, e.sizeSums = newSideSet(lengths), newSideSet(sizes), lengthSums, sizeSums
}

// enter prices a state whose sides are gathered, but for its first event.
func (e *evaluator) enter(events []event, left uint64) {
	w, base := &e.w, float32(0)
	var closing, filling uint64
	for i, ev := range events {
		closing, filling = closing|e.ofLength[e.length-ev.at], filling|e.ofSize[ev.gap]
		base += float32(w[farGap] * float32(ev.gap) * e.perSize)
		if i > 0 {
			base += e.ofEvent(ev, left) + e.ofStep(ev.at-events[i-1].at, left) + e.ofLaterGap(ev, events[i+1:], left)
		}
	}
	unmatched, twinned := ^(closing | filling), left<<1&e.twins
	for rest := left; rest != 0; rest &= rest - 1 {
		piece := bits.TrailingZeros64(rest) & 63
		unique := e.unshared(piece, left&^(1<<piece))
		cost := e.bulk[piece] + float32(w[pieceUnique]*float32(unique)) +
			float32(w[pieceCloses]*float32(int(closing>>piece&1))) +
			float32(w[pieceStray]*float32(int(unmatched>>piece)&(unique>>1)))
		base += cost + float32(w[pieceSides]*float32(e.unshared(piece, rest&(rest-1))))
		e.ofPiece[piece] = cost + float32(w[pieceLast]*float32(unique)) +
			float32(w[pieceTwin]*float32(int(e.twins>>piece>>1&1)))
	}
	e.events, e.base = events, base+float32(w[pieceTwin]*float32(bits.OnesCount64(left&twinned)))
}

// unshared counts the sides of a piece that none of some others has.
func (e *evaluator) unshared(piece int, others uint64) int {
	sharing := &e.sharing[piece&63]
	return isEmpty(sharing[0]&others) + isEmpty(sharing[1]&others)
}

// isEmpty returns 1 for the empty set and 0 for any other, without a branch.
func isEmpty(pieces uint64) int { return bits.TrailingZeros64(pieces) >> 6 }

func (e *evaluator) ofEvent(ev event, left uint64) float32 {
	w, room := &e.w, e.length-ev.at
	singles, pairs := bits.OnesCount64(e.ofLength[room]&left), e.lengths.pairs(room)
	scaled := float32(room) * e.perLength
	ofRoom := float32(scaled * (w[roomLength] + float32(w[roomSquare]*scaled)))
	ofPieces := float32(w[roomFits]*e.log[1+singles]) + float32(w[roomPairs]*e.log[1+pairs])
	ofGap := float32(w[roomWide] * float32(ev.gap) * e.perSize * e.log[1+pairs+2*singles])
	return e.eventCost + ofRoom + ofPieces + ofGap
}

func (e *evaluator) ofStep(step int32, left uint64) float32 {
	return float32(e.w[stepLog]*e.log[step]) + float32(e.w[stepFits]*e.fits(e.ofLength[step]&left))
}

func (e *evaluator) ofLaterGap(ev event, later []event, left uint64) float32 {
	pieces := e.ofSize[ev.gap] & left
	if pieces == 0 {
		return 0
	}
	return float32(e.w[laterFits]*e.fits(pieces)) + float32(e.w[laterCloses]*e.closes(ev.at, pieces, later))
}

func (e *evaluator) ofOpenGap(ev event, later []event, left uint64) float32 {
	w := &e.w
	cost := float32(w[openRoom]*float32(e.length-ev.at)*e.perLength) + float32(w[openLog]*e.log[ev.gap]) +
		float32(w[openPairs]*e.log[1+e.sizes.pairs(ev.gap)])
	if pieces := e.ofSize[ev.gap] & left; pieces != 0 {
		cost += float32(w[openFits]*e.fits(pieces)) + float32(w[openCloses]*e.closes(ev.at, pieces, later))
	}
	return cost
}

// closes is 1 if one of the pieces that fill a gap would also end at an event, or at the far side.
func (e *evaluator) closes(at int32, pieces uint64, later []event) float32 {
	ending := e.ofLength[e.length-at]
	for _, ev := range later {
		ending |= e.ofLength[ev.at-at]
	}
	return float32(1 - isEmpty(ending&pieces))
}

// after prices the state that a move leads to, in which these pieces are left. It also returns
// the position of its first event, and how many events it has. A move changes the cost at the
// two ends of its piece, so the terms of all other events stand as they are:
//
//	now         before              later[0]
//	 |------------|---------:----------|--------|    the axis, with its events
//	 [======= the piece ====]
//	 the gap shrinks,       an event is added, or
//	 or its event is over   the gap of one grows
func (e *evaluator) after(m move, left uint64) (cost float32, first int32, pending int) {
	now, later := e.events[0], e.events[1:]
	all := left | 1<<(m.piece&63)
	cost, pending = e.base-e.ofPiece[m.piece&63], len(e.events)

	end, before, last := event{now.at + m.length, m.size}, now.at, e.events[len(later)].at
	for len(later) > 0 && later[0].at < end.at {
		before, later = later[0].at, later[1:]
	}
	switch {
	case end.at == e.length: // the far side is no event
		cost -= float32(e.w[farGap] * float32(m.size) * e.perSize)
	case len(later) > 0 && later[0].at == end.at:
		end.gap += later[0].gap
		cost += e.ofEvent(end, left) - e.ofEvent(later[0], all)
		cost += e.ofLaterGap(end, later[1:], left) - e.ofLaterGap(later[0], later[1:], all)
		later = later[1:]
	default:
		cost += e.ofNewEvent(before, end, later, left, all)
		last = max(last, end.at)
		pending++
	}
	cost += float32(e.w[lastRoom] * e.log[e.length-last])

	if rest := (event{now.at, now.gap - m.size}); rest.gap > 0 {
		return cost + e.ofEvent(rest, left) + e.ofOpenGap(rest, e.events[1:], left), now.at, pending
	}
	next := end
	if before != now.at {
		next, later = e.events[1], e.events[2:]
	}
	return cost + e.ofMovingOn(next, later, left, all), next.at, pending - 1
}

// ofNewEvent is the change in cost when an event comes between a position and some later events.
// The move has left one set of pieces, out of all.
func (e *evaluator) ofNewEvent(before int32, ev event, later []event, left, all uint64) float32 {
	cost := e.ofEvent(ev, left) + e.ofStep(ev.at-before, left) + e.ofLaterGap(ev, later, left)
	if len(later) > 0 {
		cost += e.ofStep(later[0].at-ev.at, left) - e.ofStep(later[0].at-before, all)
	}
	return cost
}

// ofMovingOn is the change in cost when the first gap is full, and that of the next event opens.
func (e *evaluator) ofMovingOn(next event, later []event, left, all uint64) float32 {
	if next.at == e.length {
		return 0
	}
	return e.ofOpenGap(next, later, left) - e.ofLaterGap(next, later, left) - e.ofStep(next.at-e.events[0].at, all)
}
