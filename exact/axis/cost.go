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

	"github.com/packlab/packlab/internal/beam"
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
	log    *beam.LogTable
	length int

	sides            [][2]int16               // by piece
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
		e.size[i] = float32(w.short*e.log[min(sides[0], sides[1])]) + float32(w.long*float32(max(sides[0], sides[1])))/mean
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
	return float32(e.variety * float32(bits.TrailingZeros64(sharing[0]&others)>>6+bits.TrailingZeros64(sharing[1]&others)>>6))
}

func (e *evaluator) ofEvent(at int16, left uint64) float32 {
	room := e.length - int(at)
	return e.eventCost - float32(e.room*e.log[room]) - float32(e.roomFits*e.fits(e.ofLength[room]&left))
}

func (e *evaluator) ofStep(step int16, left uint64) float32 {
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
	cost := float32(e.behind*float32(e.length-int(ev.at))) - float32(e.gap*e.log[ev.gap])
	if pieces := e.ofSize[ev.gap] & left; pieces != 0 {
		cost -= float32(e.gapFits*e.fits(pieces)) + e.closes(ev.at, pieces, later)
	}
	return cost
}

// closes is the gain if one of the pieces that fill a gap would also end at an
// event, or at the far side.
func (e *evaluator) closes(at int16, pieces uint64, later []event) float32 {
	ending := e.ofLength[e.length-int(at)]
	for _, ev := range later {
		ending |= e.ofLength[ev.at-at]
	}
	if ending&pieces == 0 {
		return 0
	}
	return e.pieceFits
}

// after prices the state that a move leads to, in which these pieces are left. It
// also returns the position of its first event, and how many events it has.
func (e *evaluator) after(m move, left uint64) (cost float32, first, pending int) {
	now, later := e.events[0], e.events[1:]
	cost = e.base - e.size[m.piece&63] - e.unshared(int(m.piece), left)
	pending = len(e.events)
	all := left | 1<<(m.piece&63)

	ending, i := event{now.at + m.length, m.size}, 0
	for i < len(later) && later[i].at < ending.at {
		i++
	}
	beyond := later[i:]
	switch {
	case int(ending.at) == e.length:
	case len(beyond) > 0 && beyond[0].at == ending.at:
		ending.gap += beyond[0].gap
		cost += e.ofLaterGap(ending, beyond[1:], left) - e.ofLaterGap(beyond[0], beyond[1:], all)
		beyond = beyond[1:]
	default:
		pending++
		before := e.events[i].at
		cost += e.ofEvent(ending.at, left) + e.ofStep(ending.at-before, left) + e.ofLaterGap(ending, beyond, left)
		if len(beyond) > 0 {
			cost += e.ofStep(beyond[0].at-ending.at, left) - e.ofStep(beyond[0].at-before, all)
		}
	}

	if m.size < now.gap {
		return cost + e.ofOpenGap(event{now.at, now.gap - m.size}, later, left), int(now.at), pending
	}
	next := ending
	if i > 0 {
		next, beyond = later[0], later[1:]
	}
	if int(next.at) == e.length {
		return cost, e.length, pending - 1
	}
	cost += e.ofOpenGap(next, beyond, left) - e.ofLaterGap(next, beyond, left) - e.ofEvent(now.at, all) - e.ofStep(next.at-now.at, all)
	return cost, int(next.at), pending - 1
}
