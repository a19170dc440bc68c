package outline

// This file is the beam's guess at how hard a state is to finish: about minus the
// log of the chance that it can be. Each edge of the outline must one day be met by
// sides that add up by luck, which is the likelier the smaller the pieces that are
// left, and the more of them have just the sides that are wanted. An edge between
// two convex corners is a well, and one that has only one is a step.
//
// Every product is wrapped in float32, which stops the compiler from fusing it
// with a sum on some processors only.

import (
	"math"
	"math/bits"
)

// weights are those of the terms of the cost, which Settings describes.
type weights struct {
	edge, well, perimeter, short, long, variety, misfit            float32
	wellWidth, step, wellFits, stepFits, pieceFits, restFits, rest float32
}

type evaluator struct {
	weights
	pieces
	survey
	log []float32

	// For the level at hand. Lengths count in the mean side of the pieces that are
	// left, so that one set of weights suits every scale.
	size          []float32 // the cost of having each piece left
	vertexCost    float32
	mean, logMean float32

	fitSomewhere set // scratch: the pieces that fit some corner
}

// rescale prepares for a level, given a sample of the pieces that it has left.
func (e *evaluator) rescale(left set) {
	count, total := 0, 0
	for piece := range left.all {
		count, total = count+1, total+int(e.sides[piece][0]+e.sides[piece][1])
	}
	e.mean, e.logMean = float32(total)/float32(2*count), e.log[total/(2*count)]
	e.vertexCost = float32(e.edge * e.log[count] / 2)
	for i, sides := range e.sides {
		short, long := min(sides[0], sides[1]), max(sides[0], sides[1])
		e.size[i] = float32(e.short*e.log[short]) + float32(e.long*float32(long))/e.mean
	}
}

// ofPiece is what a piece adds to the cost of a set that lacks it.
func (e *evaluator) ofPiece(piece int16, others set) float32 {
	cost := e.size[piece]
	for direction, side := range e.sides[piece] {
		if e.withSide(direction, side, others) == 0 {
			cost += e.variety
		}
	}
	return cost
}

// fits is the log of one more than the number of pieces with a given side.
func (e *evaluator) fits(direction int, length int16, left set) float32 {
	return e.log[1+e.withSide(direction, length, left)]
}

// ofRegion prices a region, and picks the corner to fill next: one with little
// room and few pieces to try. It reports false if some corner cannot be filled.
func (e *evaluator) ofRegion(r region, left set) (cost float32, next site, alive bool) {
	e.take(r)
	clear(e.fitSomewhere)
	lengths, tightest := e.lengths(left), math.MaxInt
	for i := range e.corners {
		c := &e.corners[i]
		cost += e.vertexCost + e.ofEdge(c, down, left) + e.ofEdge(c, across, left)
		if !c.convex {
			continue
		}
		run := [2]int16{e.run(c, down), e.run(c, across)}
		options, closes := e.fitting(c.edge, run, left)
		if options == 0 || !lengths.Has(int(run[down])) || !lengths.Has(int(run[across])) {
			return 0, next, false
		}
		if closes {
			cost -= e.pieceFits
		}
		if room := int(min(run[down], run[across])); options*room*room < tightest {
			tightest, next = options*room*room, site{c.at, c.step, run}
		}
	}
	for k, word := range left {
		cost += float32(e.misfit * float32(bits.OnesCount64(word&^e.fitSomewhere[k])))
	}
	return cost, next, true
}

// ofEdge prices the edge that leaves a corner, if it leads down or to the right.
func (e *evaluator) ofEdge(c *corner, direction int, left set) float32 {
	if c.step[direction] < 0 {
		return 0
	}
	length, far := c.edge[direction], e.corners[c.other[direction]].convex
	cost := float32(e.perimeter*float32(length)) / e.mean
	if !c.convex && !far {
		return cost
	}
	logLength, fits := e.log[length]-e.logMean, e.fits(direction, length, left)
	if c.convex && far {
		return cost + e.well - float32(e.wellWidth*logLength) - float32(e.wellFits*fits)
	}
	return cost - float32(e.step*logLength) - float32(e.stepFits*fits)
}

// fitting counts the orientations that are within the runs from a corner, and adds
// their pieces to e.fitSomewhere. It also reports whether some piece would end, both
// ways, where an edge or a run does.
func (e *evaluator) fitting(edge, run [2]int16, left set) (options int, closes bool) {
	for k, word := range left {
		high, wide := e.sieve(run[down], k), e.sieve(run[across], k)
		given := word & high.upTo[down] & wide.upTo[across]
		turned := word & e.turns[k] & wide.upTo[down] & high.upTo[across]
		options += bits.OnesCount64(given) + bits.OnesCount64(turned)
		e.fitSomewhere[k] |= given | turned
		for _, h := range [...]int16{edge[down], run[down]} {
			for _, w := range [...]int16{edge[across], run[across]} {
				// One side of a piece that turns would pass for both sides of a square.
				closes = closes || h != w && word&e.sieve(h, k).exactly[down]&e.sieve(w, k).exactly[across] != 0
			}
		}
	}
	return options, closes
}

// ofMove is a quick guess at what a move adds to a region's cost, from the
// vertices that it adds and the rest of the two runs.
func (e *evaluator) ofMove(vertices int, run, rest [2]int16, left set) float32 {
	cost := float32(2 * e.vertexCost * float32(vertices))
	for direction, length := range rest {
		if length > 0 {
			logShare := e.log[length] - e.log[run[direction]]
			cost -= float32(e.restFits*e.fits(direction, length, left)) + float32(e.rest*logShare)
		}
	}
	return cost
}
