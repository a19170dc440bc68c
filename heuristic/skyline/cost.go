package skyline

import "math"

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
func (t *tally) add(w, h, count int32) (fresh int) {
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

// addAll fills an empty tally, and returns the number of different sides.
func (t *tally) addAll(shapes []shape) (sides int) {
	for _, l := range shapes {
		sides += t.add(l.w, l.h, l.count)
	}
	return sides
}

// alone returns the number of a piece's sides that no other piece has.
func (t *tally) alone(w, h int32) (sides int) {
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

func (e *evaluator) ofSkyline(o skyline) (cost float32) {
	for i := 1; i < len(o); i++ {
		s, before := o[i], o[i-1].room
		cost += e.ofStep(s.room - before)
		if s.room > 0 {
			cost += e.ofSegment(s.width, s.room)
			if depth := s.room - max(before, o[i+1].room); depth > 0 {
				cost += e.ofValley(s.width, depth)
			}
		}
	}
	return cost
}

func (e *evaluator) ofStep(rise int32) float32 {
	height := float32(max(rise, -rise))
	return 1 + float32(e.tall*height) + e.slight/height
}

// ofSegment prices a run of columns that are not yet full.
func (e *evaluator) ofSegment(width, room int32) float32 {
	w, r := float32(width), float32(room)
	return float32(e.open*w) + (e.low+float32(e.flat*w))/r + e.ofRoom(room)
}

// ofRoom is the larger part of a segment's price, and needs no width.
func (e *evaluator) ofRoom(room int32) float32 {
	return float32(e.unmatched*scarce(e.heights[room])) + float32(e.room*sqrt(float32(room)))
}

func (e *evaluator) ofValley(width, depth int32) float32 {
	return (e.narrow+float32(e.deep*float32(depth)))/float32(width) + float32(e.unfilled*scarce(e.widths[width]))
}

// Most pieces meet no edge of their valley exactly, and turn its floor into a stair:
//
//	--+            +--       --+            +--
//	  |            |           +-----+      |
//	  |            |           |piece|      |
//	  +------------+           +-----+------+
//
// That changes only a few terms of the skyline's cost. The floor has a step, a segment and a
// valley. The stair has two steps, two segments and a narrower valley.
func (v *valley) makesStair(w, h int32) bool { return w < v.width && h < v.room && v.room-h != v.left }

func (e *evaluator) ofFloor(v *valley) float32 {
	depth := v.room - max(v.left, v.right)
	return e.ofStep(v.room-v.left) + e.ofSegment(v.width, v.room) + e.ofValley(v.width, depth)
}

func (e *evaluator) ofStair(v *valley, w, h int32) float32 {
	above, beside := v.room-h, v.width-w
	steps := e.ofStep(above-v.left) + e.ofStep(h)
	segments := e.ofSegment(w, above) + e.ofSegment(beside, v.room)
	return steps + segments + e.ofValley(beside, min(h, v.room-v.right))
}

// leastOfStair is the part of ofStair that is the same for all pieces.
func (e *evaluator) leastOfStair(v *valley) float32 {
	return 2 + float32(e.open*float32(v.width)) + e.ofRoom(v.room)
}
