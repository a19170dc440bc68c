package axis

// This file is the beam's guess at how hard a state is to finish: about minus the
// log of the chance that it can be. Each event to come must one day be met by
// sides that add up by luck, which is the likelier the smaller the pieces that
// are left, and the more of them have just the sides that are wanted.
//
// Every product is wrapped in float32, which stops the compiler from fusing it
// with a sum on some processors only.

import (
	"math/bits"

	"github.com/packlab/packlab/puzzle/setting"
)

// weights are those of the terms of the cost, which settings describes.
type weights struct {
	event, short, long, variety, behind, room, gap, step float32
	roomFits, gapFits, laterFits, stepFits, pieceFits    float32
}

var defaults = weights{
	event: 1.63, short: 0.34, long: 0.59, variety: 0.45, behind: 0.81, room: 0.62, gap: 0.09, step: 0.2,
	roomFits: 1.31, gapFits: 1.05, laterFits: 0.28, stepFits: 0.26, pieceFits: 0.43,
}

func (w *weights) settings() []setting.Setting {
	return []setting.Setting{
		setting.Weight("event", &w.event, 0, 3, "the beam's cost for each event to come"),
		setting.Weight("short", &w.short, 0, 2, "for the log of the shorter side of each piece left"),
		setting.Weight("long", &w.long, 0, 2, "for its longer side"),
		setting.Weight("variety", &w.variety, 0, 1, "for each different side among them"),
		setting.Weight("behind", &w.behind, 0, 2, "for the length that is not yet filled"),
		setting.Weight("room", &w.room, 0, 1.5, "the beam's gain for the log of the room beyond an event"),
		setting.Weight("gap", &w.gap, 0, 1.5, "for the log of the gap that is open"),
		setting.Weight("step", &w.step, 0, 1.5, "for the log of the step between two events"),
		setting.Weight("room_fits", &w.roomFits, 0, 2.5, "for pieces that are just as long as such a room"),
		setting.Weight("gap_fits", &w.gapFits, 0, 2.5, "for pieces that just fill the open gap"),
		setting.Weight("later_fits", &w.laterFits, 0, 1.5, "for pieces that just fill a later gap"),
		setting.Weight("step_fits", &w.stepFits, 0, 1.5, "for pieces that are just as long as a step"),
		setting.Weight("piece_fits", &w.pieceFits, 0, 2, "for a piece that fills a gap and ends at an event"),
	}
}

// An evaluator prices the children of one state.
type evaluator struct {
	weights
	log    []float32
	length int32

	sides            [][2]int32               // by piece
	ofLength, ofSize []uint64                 // sets of pieces
	sharing          [maxBeamPieces][2]uint64 // the pieces that have each side of a piece

	// For the level at hand.
	size      [maxBeamPieces]float32 // the cost of having each piece left
	eventCost float32

	// For the state at hand.
	events []event
	base   float32 // all but the gap that is open now
}

// fits is the log of one more than the number of pieces in a set.
func (e *evaluator) fits(pieces uint64) float32 { return e.log[1+bits.OnesCount64(pieces)] }

// rescale prepares for a level, given a sample of the pieces that it has left.
// Lengths count in their mean side, so that one set of weights suits every scale.
func (e *evaluator) rescale(w weights, left uint64) {
	count, total := bits.OnesCount64(left), 0
	for ; left != 0; left &= left - 1 {
		sides := e.sides[bits.TrailingZeros64(left)]
		total += int(sides[0] + sides[1])
	}
	mean := float32(total) / float32(2*count)
	logMean := e.log[total/(2*count)]
	e.weights = w
	e.behind /= mean
	for i, sides := range e.sides {
		short, long := min(sides[0], sides[1]), max(sides[0], sides[1])
		e.size[i] = float32(w.short*e.log[short]) + float32(w.long*float32(long))/mean
	}
	e.eventCost = float32(w.event*e.log[count]) + float32((w.room+w.step)*logMean)
}

// enter prices a state, but for its first gap.
func (e *evaluator) enter(events []event, left uint64) {
	e.events, e.base = events, 0
	for rest := left; rest != 0; rest &= rest - 1 {
		piece := bits.TrailingZeros64(rest) & 63
		e.base += e.size[piece] + e.unshared(piece, rest&(rest-1))
	}
	for i, ev := range events {
		e.base += e.ofEvent(ev.at, left)
		if i > 0 {
			e.base += e.ofStep(ev.at-events[i-1].at, left) + e.ofLaterGap(ev, events[i+1:], left)
		}
	}
}

// unshared is the cost of a piece's sides that none of some others has.
func (e *evaluator) unshared(piece int, others uint64) float32 {
	sharing := &e.sharing[piece&63]
	return float32(e.variety * float32(isEmpty(sharing[0]&others)+isEmpty(sharing[1]&others)))
}

// isEmpty returns 1 for the empty set and 0 for any other, without a branch.
func isEmpty(pieces uint64) int { return bits.TrailingZeros64(pieces) >> 6 }

func (e *evaluator) ofEvent(at int32, left uint64) float32 {
	room := e.length - at
	return e.eventCost - float32(e.room*e.log[room]) - float32(e.roomFits*e.fits(e.ofLength[room]&left))
}

func (e *evaluator) ofStep(step int32, left uint64) float32 {
	return -float32(e.step*e.log[step]) - float32(e.stepFits*e.fits(e.ofLength[step]&left))
}

func (e *evaluator) ofLaterGap(ev event, later []event, left uint64) float32 {
	pieces := e.ofSize[ev.gap] & left
	if pieces == 0 {
		return 0
	}
	return -float32(e.laterFits*e.fits(pieces)) - e.closes(ev.at, pieces, later)
}

func (e *evaluator) ofOpenGap(ev event, later []event, left uint64) float32 {
	cost := float32(e.behind*float32(e.length-ev.at)) - float32(e.gap*e.log[ev.gap])
	if pieces := e.ofSize[ev.gap] & left; pieces != 0 {
		cost -= float32(e.gapFits*e.fits(pieces)) + e.closes(ev.at, pieces, later)
	}
	return cost
}

// closes is the gain if one of the pieces that fill a gap would also end at an
// event, or at the far side.
func (e *evaluator) closes(at int32, pieces uint64, later []event) float32 {
	ending := e.ofLength[e.length-at]
	for _, ev := range later {
		ending |= e.ofLength[ev.at-at]
	}
	if ending&pieces == 0 {
		return 0
	}
	return e.pieceFits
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
	cost, pending = e.base-e.size[m.piece&63]-e.unshared(int(m.piece), left), len(e.events)

	end, before := event{now.at + m.length, m.size}, now.at
	for len(later) > 0 && later[0].at < end.at {
		before, later = later[0].at, later[1:]
	}
	switch {
	case end.at == e.length: // the far side is no event
	case len(later) > 0 && later[0].at == end.at:
		end.gap += later[0].gap
		cost += e.ofLaterGap(end, later[1:], left) - e.ofLaterGap(later[0], later[1:], all)
		later = later[1:]
	default:
		cost += e.ofNewEvent(before, end, later, left, all)
		pending++
	}

	if m.size < now.gap {
		return cost + e.ofOpenGap(event{now.at, now.gap - m.size}, e.events[1:], left), now.at, pending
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
	cost := e.ofEvent(ev.at, left) + e.ofStep(ev.at-before, left) + e.ofLaterGap(ev, later, left)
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
	now := e.events[0].at
	over := e.ofEvent(now, all) + e.ofStep(next.at-now, all)
	return e.ofOpenGap(next, later, left) - e.ofLaterGap(next, later, left) - over
}
