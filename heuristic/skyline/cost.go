package skyline

import (
	"math"
	"math/rand/v2"
)

// This file is the beam's guess at how hard a state is to finish. Its unit is
// one step in the skyline, since each step must one day be levelled by a lucky
// coincidence of sides. Every product is wrapped in float32, which stops the
// compiler from fusing it with a sum on some processors only.

// factors are those of the terms of the cost, which settings.go describes. Lengths
// count in mean sides of the pieces left, and weights in mean weights, so that one
// set suits every scale and every stage of a search.
type factors struct {
	load, variety, open, room, low, flat, unmatched, tall, slight, narrow, deep, unfilled float32
}

// varied returns t with each factor scaled at random, by up to 1+spread either way.
func (t factors) varied(rng *rand.Rand, spread float32) factors {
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
func (t factors) inUnits(side, weight float32) factors {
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
	t.heights = t.widths
	if !turns {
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

// forget empties a tally of the given shapes.
func (t *tally) forget(shapes []shape) {
	for _, l := range shapes {
		t.widths[l.w], t.heights[l.h] = 0, 0
	}
}

// scarcity is 1/(1 + 0.6 n) for a side that n pieces have.
var scarcity = [8]float32{1, 0.625, 0.455, 0.357, 0.294, 0.25, 0.217, 0.192}

func scarce(pieces int32) float32 { return scarcity[min(uint32(pieces), 7)] }

// An evaluator prices skylines for the pieces in its tally.
type evaluator struct {
	factors
	tally
}

func (j *evaluator) skyline(o skyline) (cost float32) {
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

func (j *evaluator) step(rise int16) float32 {
	height := float32(max(rise, -rise))
	return 1 + float32(j.tall*height) + j.slight/height
}

// segment prices a run of columns that are not yet full.
func (j *evaluator) segment(width, room int16) float32 {
	w, r := float32(width), float32(room)
	return float32(j.open*w) + (j.low+float32(j.flat*w))/r + j.headroom(room)
}

// headroom is the larger part of a segment's price, and needs no width.
func (j *evaluator) headroom(room int16) float32 {
	return float32(j.unmatched*scarce(j.heights[room])) + float32(j.room*sqrt(float32(room)))
}

func (j *evaluator) valley(width, depth int16) float32 {
	return (j.narrow+float32(j.deep*float32(depth)))/float32(width) + float32(j.unfilled*scarce(j.widths[width]))
}
