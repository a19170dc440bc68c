package skyline

import (
	"math"
	"math/rand/v2"
)

// This file is the beam's guess at how hard a state is to finish. Its unit is
// one step in the outline, since each step must one day be levelled by a lucky
// coincidence of sides. Every product is wrapped in float32, which stops the
// compiler from fusing it with a sum on some processors only.

// A taste has the factor of each term of the cost.
type taste struct {
	load      float32 // for the weight of the pieces left: small ones make a better endgame
	variety   float32 // for each different side among them: equal sides fit together
	open      float32 // for the width of the unfinished columns
	room      float32 // for the square root of each segment's room
	low       float32 // for a segment with little room,
	flat      float32 // and the more so the wider it is
	unmatched float32 // for a room that few pieces have as a side
	tall      float32 // for the height of each step
	slight    float32 // for a step of little height
	narrow    float32 // for a narrow valley,
	deep      float32 // and the more so the deeper it is
	unfilled  float32 // for a valley whose width few pieces have as a side
}

// fitted came from an evolution strategy that minimised the area left over by
// narrow beams. Lengths count in mean sides of the pieces left, and weights in
// mean weights, so it suits every scale and every stage of a search.
var fitted = taste{
	load: 3.5, variety: 0.55, open: 1.4, room: 0.33, low: 0.22, flat: 0.06, unmatched: 2,
	tall: 0.08, slight: 0.19, narrow: 0.17, deep: 0.08, unfilled: 0.2,
}

// varied returns t with each factor scaled at random, by up to 1+spread either way.
func (t taste) varied(rng *rand.Rand, spread float32) taste {
	for _, factor := range []*float32{
		&t.load, &t.variety, &t.open, &t.room, &t.low, &t.flat, &t.unmatched, &t.tall, &t.slight, &t.narrow, &t.deep, &t.unfilled,
	} {
		*factor *= jitter(rng, spread) / jitter(rng, spread)
	}
	return t
}

// jitter returns a number between 1 and 1+spread.
func jitter(rng *rand.Rand, spread float32) float32 { return 1 + float32(spread*rng.Float32()) }

// inUnits converts t for lengths and weights that are not divided by their means.
func (t taste) inUnits(side, weight float32) taste {
	t.load /= weight
	t.open /= side
	t.tall /= side
	t.room /= sqrt(side)
	t.low *= side
	t.slight *= side
	t.narrow *= side
	return t
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// A tally counts the pieces that can lie with each width and with each height.
// If pieces turn, the two slices are one.
type tally struct{ widths, heights []int32 }

func newTally(side int, turns bool) tally {
	t := tally{widths: make([]int32, side+1)}
	if t.heights = t.widths; !turns {
		t.heights = make([]int32, side+1)
	}
	return t
}

// add counts more pieces, and returns the number of their sides that are new.
func (t *tally) add(w, h int16, count int32) (fresh int) {
	if t.widths[w] == 0 {
		fresh++
	}
	t.widths[w] += count
	if t.heights[h] == 0 {
		fresh++
	}
	t.heights[h] += count
	return fresh
}

// alone returns the number of a piece's sides that no other piece has.
func (t *tally) alone(w, h int16) (sides int) {
	if t.widths[w] == 1 {
		sides++
	}
	if t.heights[h] == 1 {
		sides++
	}
	return sides
}

// forget empties a tally of the given lots.
func (t *tally) forget(lots []lot) {
	for _, l := range lots {
		t.widths[l.w], t.heights[l.h] = 0, 0
	}
}

// scarcity is 1/(1 + 0.6 n) for a side that n pieces have.
var scarcity = [8]float32{1, 0.625, 0.455, 0.357, 0.294, 0.25, 0.217, 0.192}

func scarce(pieces int32) float32 { return scarcity[min(uint32(pieces), 7)] }

// A judge prices outlines for the pieces in its tally.
type judge struct {
	taste
	tally
}

func (j *judge) outline(o outline) (cost float32) {
	for i := 1; i < len(o); i++ {
		s, before := o[i], o[i-1].room
		cost += j.step(s.room - before)
		if s.room > 0 {
			cost += j.segment(s.width, s.room)
			if depth := s.room - max(before, o[i+1].room); depth > 0 {
				cost += j.valley(s.width, depth)
			}
		}
	}
	return cost
}

func (j *judge) step(rise int16) float32 {
	height := float32(max(rise, -rise))
	return 1 + float32(j.tall*height) + j.slight/height
}

// segment prices a run of columns that are not yet full.
func (j *judge) segment(width, room int16) float32 {
	w, r := float32(width), float32(room)
	return float32(j.open*w) + (j.low+float32(j.flat*w))/r + j.headroom(room)
}

// headroom is the larger part of a segment's price, and needs no width.
func (j *judge) headroom(room int16) float32 {
	return float32(j.unmatched*scarce(j.heights[room])) + float32(j.room*sqrt(float32(room)))
}

func (j *judge) valley(width, depth int16) float32 {
	return (j.narrow+float32(j.deep*float32(depth)))/float32(width) + float32(j.unfilled*scarce(j.widths[width]))
}
