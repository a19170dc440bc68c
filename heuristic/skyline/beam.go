package skyline

import (
	"math/rand/v2"
	"slices"

	"github.com/packlab/packlab/internal/beam"
	"github.com/packlab/packlab/internal/memo"
	"github.com/packlab/packlab/puzzle/work"
)

// This file is the beam search (Ow and Morton, "Filtered beam search in
// scheduling", 1988), with no filter but a cheap bound on the cost. Each level places one more piece in every way
// in every state, and keeps the cheapest results. A run costs about
// width x pieces x shapes steps.

// endgame is the number of pieces left from which a run has its full width.
// Before that, small pieces abound and a narrower beam does as well.
const endgame = 50

type beamSearch struct {
	*box
	evaluator
	meter  *work.Meter
	rng    *rand.Rand
	nodes  int64
	narrow bool // the last run had to drop states

	weights []float32 // by shape: the gain in placing one piece, in this run

	level, next level
	meanLoad    float64 // taken off every load, so that float32 keeps the differences
	list        beam.List
	trail       []link
	scratch     skyline
}

// A placement is a move with the shape that it uses.
type placement struct {
	move
	shape int16
}

// A link is a move that the beam kept, and the index of the link before it or -1.
type link struct {
	placement
	parent int32
}

// A state is a partial tiling.
type state struct {
	skyline skyline
	stock   []shape // none is empty
	valley  valley
	load    float64 // the weight of the stock
	hash    uint64  // of the cells covered and the pieces used
	link    int32   // its last move in the trail
}

// A level holds states with equally many pieces, and the memory that they point into.
type level struct {
	states   []state
	segments skyline
	shapes   []shape
}

func newBeam(b *box, meter *work.Meter, rng *rand.Rand) *beamSearch {
	return &beamSearch{
		box: b, meter: meter, rng: rng,
		evaluator: evaluator{tally: newTally(b.longestSide(), b.turns)},
		weights:   make([]float32, len(b.shapes)),
	}
}

// bytesPerState is about the memory that one unit of width takes: two levels and the trail.
func (b *beamSearch) bytesPerState() int64 { return int64(400 + 24*len(b.shapes) + 12*b.pieces) }

// run searches on from some first moves in b.box. It keeps width states a level
// near the end and near the depth focus, and fewer elsewhere. Each run has
// factors of its own, so that no one misjudgement defeats them all.
func (b *beamSearch) run(start []placement, width, focus int) partial {
	varied := b.tuning.factors.varied(b.rng, 0.6)
	b.weigh()
	b.narrow = false
	b.level.states, b.trail = append(b.level.states[:0], b.replay(start)), b.trail[:0]
	for depth := len(start); depth < b.pieces; depth++ {
		left := b.pieces - depth
		b.list.Reset(max(1, width*endgame/max(min(left, max(depth-focus, focus-depth)), endgame)))
		b.rescale(varied, left)
		for i := range b.level.states {
			if !b.meter.Spend(b.expand(i)) {
				break // and advance builds nothing
			}
		}
		b.advance()
		b.narrow = b.narrow || b.list.Overflowed()
		if len(b.next.states) == 0 {
			break
		}
		b.level, b.next = b.next, b.level
	}
	best := &b.level.states[0]
	moves := slices.Clone(start)
	for i := best.link; i >= 0; i = b.trail[i].parent {
		moves = append(moves, b.trail[i].placement)
	}
	slices.Reverse(moves[len(start):])
	return partial{moves, slices.Clone(best.stock)}
}

// weigh draws the weights for a run.
func (b *beamSearch) weigh() {
	slender := float32(0.4 * b.rng.Float32()) // how much length counts beside area
	for i, l := range b.shapes {
		size := sqrt(float32(l.area())) + float32(slender*float32(max(l.w, l.h)))
		b.weights[i] = size * jitter(b.rng, 0.1)
	}
	b.meter.Spend(300 + 20*len(b.shapes))
}

// replay returns the state that the moves lead to.
func (b *beamSearch) replay(moves []placement) state {
	o, stock := emptySkyline(b.width, b.height), slices.Clone(b.shapes)
	for _, m := range moves {
		v := o.tightest()
		o, b.scratch = o.appendFilled(b.scratch[:0], &v, m.w, m.h), o
		stock[m.shape].count--
		b.meter.Spend(20 + 3*len(o))
	}
	s := state{skyline: o, valley: o.tightest(), link: -1}
	s.stock = slices.DeleteFunc(stock, func(l shape) bool { return l.count == 0 })
	for _, l := range s.stock {
		s.load += float64(float64(b.weights[l.index]) * float64(l.count))
	}
	return s
}

// rescale scales the factors to the pieces that a sample of the level has left.
func (b *beamSearch) rescale(t factors, left int) {
	states := b.level.states
	samples, load, sides := min(len(states), 4), 0.0, 0
	for i := range samples {
		s := &states[i*len(states)/samples]
		load += s.load
		for _, l := range s.stock {
			sides += int(l.w+l.h) * int(l.count)
		}
	}
	b.meter.Spend(100 + samples*len(states[0].stock))
	b.meanLoad = load / float64(samples)
	b.factors = t.inUnits(float32(sides)/float32(2*left*samples), float32(b.meanLoad)/float32(left))
}

// expand offers the children of a state to the shortlist, and returns the steps that it took.
func (b *beamSearch) expand(index int) (steps int) {
	b.nodes++
	s := &b.level.states[index]
	o, v := s.skyline, &s.valley
	steps = 50 + 3*len(s.stock)
	widths, heights := shortSums(s.stock, b.turns)
	for i := 1; i < len(o)-1; i++ {
		if !heights.Has(int(o[i].room)) || !widths.Has(int(o[i].width)) && o.isValley(i) {
			return steps
		}
	}
	steps += 10*len(s.stock) + 15*len(o)
	sides := 0
	for _, l := range s.stock {
		sides += b.add(l.w, l.h, l.count)
	}
	stockCost := float32(b.load*float32(s.load-b.meanLoad)) + float32(b.variety*float32(sides))

	// Most pieces meet no edge of the valley exactly. All of these add two steps
	// and a segment, so a few terms show that most of them are too dear.
	untouched := b.evaluator.skyline(o) - b.segment(v.width, v.room) - b.step(v.room-v.left) - b.evaluator.valley(v.width, v.room-max(v.left, v.right))
	least := untouched + 2 + float32(b.open*float32(v.width)) + b.headroom(v.room)

	for i, l := range s.stock {
		w, h := l.w, l.h
		cost := stockCost - float32(b.load*b.weights[l.index]) - float32(b.variety*float32(b.alone(w, h)))
		for n := b.orientations(l); n > 0; n, w, h = n-1, h, w {
			rest, room := v.width-w, v.room-h
			if rest|room < 0 || !widths.Has(int(rest)) || !heights.Has(int(room)) {
				continue
			}
			if rest > 0 && room > 0 && room != v.left {
				if cost+least+b.headroom(room) >= b.list.Threshold {
					continue
				}
				steps += 20
				if cost+untouched+b.segment(w, room)+b.segment(rest, v.room)+b.step(h)+b.step(room-v.left)+b.evaluator.valley(rest, min(h, v.room-v.right)) >= b.list.Threshold {
					continue
				}
			}
			steps += 30 + 16*len(o)
			b.scratch = o.appendFilled(b.scratch[:0], v, w, h)
			b.add(w, h, -1)
			total := cost + b.evaluator.skyline(b.scratch)
			b.add(w, h, 1)
			if total < b.list.Threshold && b.list.IsNew(s.hash+v.move(w, h).hash(l.index)) {
				b.list.Offer(beam.Candidate{Cost: total, Parent: int32(index), Move: int32(i<<1 | (b.orientations(l) - n))})
				steps += 50
			}
		}
	}
	b.forget(s.stock)
	return steps
}

// hash is the sum of a hash of the shape and one of each cell that m covers. A
// cell's is a product of two differences, so their sum telescopes.
func (m move) hash(shape int16) uint64 {
	const row, piece = 1 << 16, 2 << 16
	return (memo.Mix(uint64(m.x+m.w))-memo.Mix(uint64(m.x)))*(memo.Mix(row+uint64(m.room))-memo.Mix(row+uint64(m.room-m.h))) + memo.Mix(piece+uint64(shape))
}

// advance builds the next level from the shortlist, without the states that are plainly dead.
func (b *beamSearch) advance() {
	n := &b.next
	n.states, n.segments, n.shapes = n.states[:0], n.segments[:0], n.shapes[:0]
	for _, c := range b.list.Trim() {
		parent := &b.level.states[c.Parent]
		l := parent.stock[c.Move>>1]
		m, shape := parent.valley.move(l.w, l.h), l.index
		if c.Move&1 != 0 {
			m.w, m.h = m.h, m.w
		}
		segments, shapes := len(n.segments), len(n.shapes)
		n.segments = parent.skyline.appendFilled(n.segments, &parent.valley, m.w, m.h)
		n.shapes = append(n.shapes, parent.stock...)
		if i := shapes + int(c.Move>>1); n.shapes[i].count > 1 {
			n.shapes[i].count--
		} else {
			n.shapes = slices.Delete(n.shapes, i, i+1)
		}
		s := state{
			skyline: n.segments[segments:], stock: n.shapes[shapes:], link: int32(len(b.trail)),
			load: parent.load - float64(b.weights[shape]), hash: parent.hash + m.hash(shape),
		}
		if !b.meter.Spend(200 + len(s.stock)) {
			return
		}
		if len(s.stock) > 0 {
			if !b.largestFit(s.skyline, s.stock) || !b.enoughSmall(s.skyline, s.stock) {
				n.segments, n.shapes = n.segments[:segments], n.shapes[:shapes]
				continue
			}
			s.valley = s.skyline.tightest()
		}
		n.states, b.trail = append(n.states, s), append(b.trail, link{placement{m, shape}, parent.link})
	}
}
