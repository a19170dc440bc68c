package skyline

// This file is the scheme of the beam search. A state is a skyline and the pieces that
// are left, and a move lays one of those in the skyline's tightest valley. A run costs
// about width x pieces x shapes steps.

import (
	"math/rand/v2"
	"slices"

	"github.com/packlab/packlab/internal/beam"
	"github.com/packlab/packlab/internal/memo"
	"github.com/packlab/packlab/internal/sums"
	"github.com/packlab/packlab/puzzle"
)

// A state is a partial tiling.
type state struct {
	skyline skyline
	stock   []shape // none is empty
	valley  valley
	load    float64 // the weight of the stock
	hash    uint64  // of the cells covered and the pieces used
}

// A move is twice the index of a shape, plus 1 if its piece lies turned.
type move int32

// sides returns how wide and high a piece of s lies.
func (m move) sides(s shape) (w, h int32) {
	if m&1 != 0 {
		return s.h, s.w
	}
	return s.w, s.h
}

type scheme struct {
	*box
	evaluator

	// For the run at hand.
	varied  factors
	weights []float32 // by shape: the gain in placing one piece

	meanLoad float64 // of the level; it is taken off every load, so that float32 keeps the differences
	segments beam.Store[segment]
	stocks   beam.Store[shape]
	scratch  skyline
}

// vary draws the factors and weights for a run.
func (s *scheme) vary(f factors, rng *rand.Rand) {
	beam.Vary(rng, &f.load, &f.variety, &f.open, &f.room, &f.low, &f.flat)
	beam.Vary(rng, &f.unmatched, &f.tall, &f.slight, &f.narrow, &f.deep, &f.unfilled)
	s.varied, s.weights = f, s.weights[:0]
	slender := float32(0.4 * rng.Float32()) // how much length counts beside area
	for _, l := range s.shapes {
		size := sqrt(float32(l.area())) + float32(slender*float32(max(l.w, l.h)))
		s.weights = append(s.weights, size*(1+float32(0.1*rng.Float32())))
	}
}

// replay returns the state that some moves lead to, and where they lay their pieces.
func (s *scheme) replay(moves []move) (reached state, rects []puzzle.Rect, steps int) {
	o, stock := emptySkyline(s.width, s.height), slices.Clone(s.shapes)
	rects = make([]puzzle.Rect, len(moves))
	for i, m := range moves {
		v := o.tightest()
		w, h := m.sides(stock[m>>1])
		stock[m>>1].count--
		rects[i] = v.rect(w, h)
		o, s.scratch = o.appendFilled(s.scratch[:0], &v, w, h), o
		steps += 20 + 3*len(o)
	}
	reached = state{skyline: o, valley: o.tightest()}
	reached.stock = slices.DeleteFunc(stock, func(l shape) bool { return l.count == 0 })
	for _, l := range reached.stock {
		reached.load += float64(float64(s.weights[l.index]) * float64(l.count))
	}
	return reached, rects, steps
}

// Enter scales the factors to the pieces that are left.
func (s *scheme) Enter(sample *state, left int) (steps int) {
	s.segments.Turn()
	s.stocks.Turn()
	sides := 0
	for _, l := range sample.stock {
		sides += int(l.w+l.h) * int(l.count)
	}
	s.meanLoad = sample.load
	s.factors = s.varied.inUnits(float32(sides)/float32(2*left), float32(sample.load)/float32(left))
	return 100 + len(sample.stock)
}

// Expand tries each piece in the valley. A child's cost is that of its stock plus that of its
// skyline. The latter takes a pass over the skyline, which two lower bounds mostly spare us.
func (s *scheme) Expand(parent *state, children *beam.List) (steps int) {
	o, v := parent.skyline, &parent.valley
	widths, heights := shortSums(parent.stock, s.turns)
	steps = 50 + 3*len(parent.stock)
	if !o.isMadeOf(widths, heights) {
		return steps
	}
	steps += 10*len(parent.stock) + 15*len(o)
	stockCost := float32(s.load*float32(parent.load-s.meanLoad)) + float32(s.variety*float32(s.addAll(parent.stock)))
	elsewhere := s.ofSkyline(o) - s.ofFloor(v)
	least := elsewhere + s.leastOfStair(v)

	for i, l := range parent.stock {
		cost := stockCost - float32(s.load*s.weights[l.index]) - float32(s.variety*float32(s.alone(l.w, l.h)))
		for turn := range s.orientations(l) {
			w, h := turn.sides(l)
			if !v.leavesSums(w, h, widths, heights) {
				continue
			}
			if v.makesStair(w, h) {
				if cost+least+s.ofRoom(v.room-h) >= children.Threshold {
					continue
				}
				steps += 20
				if cost+elsewhere+s.ofStair(v, w, h) >= children.Threshold {
					continue
				}
			}
			steps += 30 + 16*len(o)
			total := cost + s.ofSkylineWith(o, v, w, h)
			if total < children.Threshold && children.IsNew(parent.hash+v.hash(w, h, l.index)) {
				children.Offer(total, int32(i<<1)|int32(turn))
				steps += 50
			}
		}
	}
	s.forget(parent.stock)
	return steps
}

// ofSkylineWith prices what o becomes when a piece from the tally is laid in v.
func (s *scheme) ofSkylineWith(o skyline, v *valley, w, h int32) float32 {
	s.scratch = o.appendFilled(s.scratch[:0], v, w, h)
	s.add(w, h, -1)
	cost := s.ofSkyline(s.scratch)
	s.add(w, h, 1)
	return cost
}

// leavesSums reports whether a piece fits v, and leaves lengths beside and above it that sides add up to.
func (v *valley) leavesSums(w, h int32, widths, heights sums.Short) bool {
	beside, above := v.width-w, v.room-h
	return beside|above >= 0 && widths.Has(int(beside)) && heights.Has(int(above))
}

// hash is the sum of a hash of the shape and one of each cell that its piece covers in v.
// A cell's is a product of two differences, so their sum telescopes.
func (v *valley) hash(w, h, shape int32) uint64 {
	const row, piece = 1 << 32, 2 << 32
	across := memo.Mix(uint64(v.x+w)) - memo.Mix(uint64(v.x))
	down := memo.Mix(row+uint64(v.room)) - memo.Mix(row+uint64(v.room-h))
	return across*down + memo.Mix(piece+uint64(shape))
}

// Build is given twice an index in the parent's stock, plus the turn.
func (s *scheme) Build(parent *state, number int32) (child beam.Child[state, move], steps int) {
	l, next := parent.stock[number>>1], &child.State
	child.Move = move(l.index<<1 | number&1)
	w, h := child.Move.sides(l)

	firstSegment, firstShape := len(s.segments.Items), len(s.stocks.Items)
	s.segments.Items = parent.skyline.appendFilled(s.segments.Items, &parent.valley, w, h)
	s.stocks.Items = appendWithout(s.stocks.Items, parent.stock, int(number>>1))
	next.skyline, next.stock = s.segments.Items[firstSegment:], s.stocks.Items[firstShape:]
	next.load = parent.load - float64(s.weights[l.index])
	next.hash = parent.hash + parent.valley.hash(w, h, l.index)
	if len(next.stock) > 0 {
		child.Dead = !s.largestFit(next.skyline, next.stock) || !s.enoughSmall(next.skyline, next.stock)
		next.valley = next.skyline.tightest()
	}
	return child, 200 + len(next.stock)
}

// appendWithout appends to dst a stock without one piece of its i-th shape.
func appendWithout(dst, stock []shape, i int) []shape {
	dst = append(dst, stock[:i]...)
	if l := stock[i]; l.count > 1 {
		l.count--
		dst = append(dst, l)
	}
	return append(dst, stock[i+1:]...)
}
