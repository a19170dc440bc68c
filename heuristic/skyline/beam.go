package skyline

import (
	"math/rand/v2"
	"slices"

	"github.com/packlab/packlab/internal/work"
)

// This file is the beam search. Each level places one more piece in every way
// in every state, and keeps the cheapest results. A run costs about
// width x pieces x shapes steps.

// endgame is the number of pieces left from which a run has its full width.
// Before that, small pieces abound and a narrower beam does as well.
const endgame = 50

// maxUrgency stops the weight of a piece that is always left over from growing without end.
const maxUrgency = 16

type beam struct {
	*box
	judge
	meter *work.Meter
	rng   *rand.Rand
	nodes int64

	urgency []float32 // by shape: a factor on its weight, learnt from run to run
	weights []float32 // by shape: the gain in placing one piece, in this run

	level, next level
	meanLoad    float64 // taken off every load, so that float32 keeps the differences
	list        shortlist
	trail       []link
	scratch     outline
}

// A placing is a move with the shape that it uses.
type placing struct {
	move
	shape int16
}

// A link is a move that the beam kept, and the index of the link before it or -1.
type link struct {
	placing
	parent int32
}

// A state is a partial tiling.
type state struct {
	outline outline
	stock   []lot // none is empty
	valley  valley
	load    float64 // the weight of the stock
	hash    uint64  // of the cells covered and the pieces used
	link    int32   // its last move in the trail
}

// A level holds states with equally many pieces, and the memory that they point into.
type level struct {
	states   []state
	segments outline
	lots     []lot
}

func newBeam(b *box, meter *work.Meter, rng *rand.Rand) *beam {
	return &beam{
		box: b, meter: meter, rng: rng,
		judge:   judge{tally: newTally(b.longestSide(), b.turns)},
		urgency: slices.Repeat([]float32{1}, len(b.lots)),
		weights: make([]float32, len(b.lots)),
	}
}

// bytesPerState is about the memory that one unit of width takes: two levels and the trail.
func (b *beam) bytesPerState() int64 { return int64(400 + 24*len(b.lots) + 12*b.pieces) }

// run searches on from some first moves in b.box. It keeps width states a level
// near the end and near the depth focus, and fewer elsewhere. Each run has a
// taste of its own, so that no one misjudgement defeats them all.
func (b *beam) run(start []placing, width, focus int) draft {
	taste := fitted.varied(b.rng, 0.6)
	b.weigh()
	b.level.states, b.trail = append(b.level.states[:0], b.replay(start)), b.trail[:0]
	for depth := len(start); depth < b.pieces; depth++ {
		left := b.pieces - depth
		b.list.reset(max(1, width*endgame/max(min(left, max(depth-focus, focus-depth)), endgame)))
		b.survey(taste, left)
		for i := range b.level.states {
			if !b.meter.Spend(b.expand(i)) {
				break // and advance builds nothing
			}
		}
		if b.advance(); len(b.next.states) == 0 {
			break
		}
		b.level, b.next = b.next, b.level
	}
	best := &b.level.states[0]
	moves := slices.Clone(start)
	for i := best.link; i >= 0; i = b.trail[i].parent {
		moves = append(moves, b.trail[i].placing)
	}
	slices.Reverse(moves[len(start):])
	return draft{moves, slices.Clone(best.stock)}
}

// weigh draws the weights for a run.
func (b *beam) weigh() {
	slender := float32(0.4 * b.rng.Float32()) // how much length counts beside area
	for i, l := range b.lots {
		size := sqrt(float32(l.area())) + float32(slender*float32(max(l.w, l.h)))
		b.weights[i] = size * b.urgency[i] * jitter(b.rng, 0.1)
	}
	b.meter.Spend(300 + 20*len(b.lots))
}

// replay returns the state that the moves lead to.
func (b *beam) replay(moves []placing) state {
	o, stock := emptyOutline(b.width, b.height), slices.Clone(b.lots)
	for _, m := range moves {
		v := o.tightest()
		o, b.scratch = o.appendFilled(b.scratch[:0], &v, m.w, m.h), o
		stock[m.shape].count--
		b.meter.Spend(20 + 3*len(o))
	}
	s := state{outline: o, valley: o.tightest(), link: -1}
	s.stock = slices.DeleteFunc(stock, func(l lot) bool { return l.count == 0 })
	for _, l := range s.stock {
		s.load += float64(float64(b.weights[l.shape]) * float64(l.count))
	}
	return s
}

// blame makes the pieces that a run left over more urgent, the largest most,
// and lets older lessons fade.
func (b *beam) blame(leftover []lot) {
	for i, urgency := range b.urgency {
		b.urgency[i] = 1 + float32((urgency-1)*0.85)
	}
	for _, l := range leftover {
		share := sqrt(float32(l.area()) / float32(leftover[0].area()))
		b.urgency[l.shape] = min(maxUrgency, b.urgency[l.shape]*(1+float32(0.4*share)))
	}
}

// survey scales the taste to the pieces that a sample of the level has left.
func (b *beam) survey(t taste, left int) {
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
	b.taste = t.inUnits(float32(sides)/float32(2*left*samples), float32(b.meanLoad)/float32(left))
}

// expand offers the children of a state to the shortlist, and returns the steps that it took.
func (b *beam) expand(index int) (steps int) {
	b.nodes++
	s := &b.level.states[index]
	o, v := s.outline, &s.valley
	steps = 50 + 3*len(s.stock)
	noWidth, noHeight := shortGaps(s.stock, b.turns)
	for i := 1; i < len(o)-1; i++ {
		if noHeight.has(o[i].room) || noWidth.has(o[i].width) && o.isValley(i) {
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
	untouched := b.judge.outline(o) - b.segment(v.width, v.room) - b.step(v.room-v.left) - b.judge.valley(v.width, v.room-max(v.left, v.right))
	least := untouched + 2 + float32(b.open*float32(v.width)) + b.headroom(v.room)

	for i, l := range s.stock {
		w, h := l.w, l.h
		cost := stockCost - float32(b.load*b.weights[l.shape]) - float32(b.variety*float32(b.alone(w, h)))
		for ways := b.ways(l); ways > 0; ways, w, h = ways-1, h, w {
			rest, room := v.width-w, v.room-h
			if rest|room < 0 || noWidth.has(rest) || noHeight.has(room) {
				continue
			}
			if rest > 0 && room > 0 && room != v.left {
				if cost+least+b.headroom(room) >= b.list.bar {
					continue
				}
				steps += 20
				if cost+untouched+b.segment(w, room)+b.segment(rest, v.room)+b.step(h)+b.step(room-v.left)+b.judge.valley(rest, min(h, v.room-v.right)) >= b.list.bar {
					continue
				}
			}
			steps += 30 + 16*len(o)
			b.scratch = o.appendFilled(b.scratch[:0], v, w, h)
			b.add(w, h, -1)
			total := cost + b.judge.outline(b.scratch)
			b.add(w, h, 1)
			if total < b.list.bar && b.list.isNew(s.hash+v.move(w, h).hash(l.shape)) {
				b.list.offer(candidate{total, int32(index), int32(i), w, h})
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
	return (mix(uint64(m.x+m.w))-mix(uint64(m.x)))*(mix(row+uint64(m.room))-mix(row+uint64(m.room-m.h))) + mix(piece+uint64(shape))
}

// advance builds the next level from the shortlist, without the states that are plainly dead.
func (b *beam) advance() {
	n := &b.next
	n.states, n.segments, n.lots = n.states[:0], n.segments[:0], n.lots[:0]
	for _, c := range b.list.trim() {
		parent := &b.level.states[c.parent]
		m, shape := parent.valley.move(c.w, c.h), parent.stock[c.lot].shape
		segments, lots := len(n.segments), len(n.lots)
		n.segments = parent.outline.appendFilled(n.segments, &parent.valley, m.w, m.h)
		n.lots = append(n.lots, parent.stock...)
		if i := lots + int(c.lot); n.lots[i].count > 1 {
			n.lots[i].count--
		} else {
			n.lots = slices.Delete(n.lots, i, i+1)
		}
		s := state{
			outline: n.segments[segments:], stock: n.lots[lots:], link: int32(len(b.trail)),
			load: parent.load - float64(b.weights[shape]), hash: parent.hash + m.hash(shape),
		}
		if !b.meter.Spend(200 + len(s.stock)) {
			return
		}
		if len(s.stock) > 0 {
			if !b.largestFit(s.outline, s.stock) || !b.enoughSmall(s.outline, s.stock) {
				n.segments, n.lots = n.segments[:segments], n.lots[:lots]
				continue
			}
			s.valley = s.outline.tightest()
		}
		n.states, b.trail = append(n.states, s), append(b.trail, link{placing{m, shape}, parent.link})
	}
}
