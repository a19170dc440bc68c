package skyline

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/packlab/packlab/internal/work"
	"github.com/packlab/packlab/puzzle"
)

var tune = [...]float64{
	0:  1.34,   // kappa
	1:  1.1,    // area exp
	2:  0.0942, // aspect exp
	3:  0.061,  // vertical perimeter
	4:  2.61,   // open width
	5:  0.113,  // valley mean/w
	6:  0.156,  // valley depth/w
	7:  0.392,  // mean/room
	8:  0.092,  // width/room
	9:  0.258,  // valley no exact
	10: 0.274,  // step no exact
	11: 2.21,   // room no exact
	12: 0.05,   // noise
	13: 0.1,    // learn
	14: 0.0299, // valley
	15: 0.119,  // small step
	16: 0.17,   // small width
	17: 1.3,    // growth
	18: 0.9,    // decay
	19: 10,
}

type beam struct {
	*box
	meter *work.Meter
	rng   *rand.Rand
	learn bool
	nodes int64
	left  float64

	bias    []float32
	shapes  []int
	weights []float32

	level, next level
	list        shortlist[step]
	trail       []link
	scratch     outline
	inverse     []float32
	k           [20]float32
	across, up  []float32
}

type step struct {
	w, h int16
	lot  int32
}

type link struct {
	move
	parent int32
}

type state struct {
	outline outline
	stock   []lot
	ranks   []uint16
	valley  valley
	load    float64
	hash    uint64
	link    int32
}

type level struct {
	states   []state
	segments outline
	lots     []lot
	ranks    []uint16
}

func newBeam(b *box, meter *work.Meter, rng *rand.Rand, learn bool) *beam {
	s := &beam{box: b, meter: meter, rng: rng, learn: learn, bias: make([]float32, len(b.lots))}
	for i := range s.bias {
		s.bias[i] = 1
	}
	s.inverse = make([]float32, max(b.width, b.height)+1)
	s.across = make([]float32, len(s.inverse))
	s.up = make([]float32, len(s.inverse))
	for i := 1; i < len(s.inverse); i++ {
		s.inverse[i] = 1 / float32(i)
	}
	return s
}

func (b *beam) bytesPerState() int64 { return int64(40*len(b.lots) + 24*b.pieces + 1000) }

func (b *beam) root() state {
	weights := make([]float32, len(b.lots))
	b.shapes = b.shapes[:0]
	for i, l := range b.lots {
		long, short := float64(max(l.w, l.h)), float64(min(l.w, l.h))
		weights[i] = float32(math.Pow(long*short, tune[1])*math.Pow(long/short, tune[2])*(1+tune[12]*b.rng.Float64())) * b.bias[i]
		b.shapes = append(b.shapes, i)
	}
	slices.SortFunc(b.shapes, func(i, j int) int { return cmp.Or(cmp.Compare(weights[j], weights[i]), i-j) })
	s := state{outline: emptyOutline(b.width, b.height), link: -1}
	b.weights = b.weights[:0]
	for rank, i := range b.shapes {
		s.stock, s.ranks = append(s.stock, b.lots[i]), append(s.ranks, uint16(rank))
		b.weights = append(b.weights, weights[i])
		s.load += float64(weights[i]) * float64(b.lots[i].count)
	}
	s.valley = s.outline.narrowest()
	return s
}

func (b *beam) run(box *box, width int) []puzzle.Rect {
	b.box = box
	b.level.states, b.trail = append(b.level.states[:0], b.root()), b.trail[:0]
	for left := b.pieces; left > 0; left-- {
		b.list.reset(width)
		b.survey(left)
		for i := range b.level.states {
			if !b.meter.Spend(b.expand(i)) {
				return nil
			}
		}
		b.advance()
		if len(b.next.states) == 0 {
			b.left = float64(left)
			b.blame()
			return nil
		}
		b.level, b.next = b.next, b.level
	}
	b.left = 0
	rects := make([]puzzle.Rect, 0, b.pieces)
	for i := b.level.states[0].link; i >= 0; i = b.trail[i].parent {
		rects = append(rects, b.trail[i].rect())
	}
	return rects
}

func (b *beam) blame() {
	if !b.learn {
		return
	}
	for i := range b.bias {
		b.bias[i] = 1 + (b.bias[i]-1)*float32(tune[18])
	}
	s := &b.level.states[0]
	for _, rank := range s.ranks {
		b.bias[b.shapes[rank]] *= 1 + float32(tune[13])*b.weights[rank]/b.weights[s.ranks[0]]
	}
}

func (b *beam) survey(left int) {
	states := b.level.states
	samples := min(len(states), 8)
	clear(b.across)
	clear(b.up)
	var load float64
	sides := 0
	for i := range samples {
		s := &states[i*len(states)/samples]
		load += s.load
		for _, l := range s.stock {
			sides += int(l.w+l.h) * int(l.count)
			b.across[l.w] += float32(l.count)
			b.up[l.h] += float32(l.count)
			if b.turns {
				b.across[l.h] += float32(l.count)
				b.up[l.w] += float32(l.count)
			}
		}
	}
	n := float32(samples)
	for i := range b.across {
		b.across[i] = n / (n + b.across[i]*2)
		b.up[i] = n / (n + b.up[i]*2)
	}
	b.meter.Spend(4*len(b.up) + 4*samples*len(states[0].stock))
	mean := float32(sides) / float32(2*left*samples)
	for i := range b.k {
		b.k[i] = float32(tune[i])
	}
	b.k[0] *= float32(float64(left*samples) / load)
	b.k[1] = float32(load / float64(samples))
	b.k[3] /= mean
	b.k[4] /= mean
	b.k[5] *= mean
	b.k[7] *= mean
	b.k[15] *= mean
	b.k[16] *= mean
}

func (b *beam) roughness(o outline) float32 {
	var cost float32
	k := &b.k
	for i := 1; i < len(o); i++ {
		s, prev := o[i], o[i-1]
		step := max(s.room-prev.room, prev.room-s.room)
		cost += 1 + k[3]*float32(step) + k[10]*b.up[step] + k[15]*b.inverse[step]
		if s.room == 0 {
			continue
		}
		w := float32(s.width)
		cost += k[4]*w + (k[7]+k[8]*w)*b.inverse[s.room] + k[11]*b.up[s.room] + k[16]*b.inverse[s.width]
		if depth := s.room - max(prev.room, o[i+1].room); depth > 0 {
			cost += k[14] + (k[5]+k[6]*float32(depth))*b.inverse[s.width] + k[9]*b.across[s.width]
		}
	}
	return cost
}

func shortSums(stock []lot, turns bool) (widths, heights uint64) {
	widths, heights = 1, 1
	for i := len(stock) - 1; i >= 0 && widths&heights != math.MaxUint64; i-- {
		l := stock[i]
		for range min(l.count, 63) {
			if turns {
				widths |= widths<<uint(l.w) | widths<<uint(l.h)
				heights = widths
			} else {
				widths |= widths << uint(l.w)
				heights |= heights << uint(l.h)
			}
		}
	}
	return ^widths, ^heights
}

func (b *beam) expand(index int) (steps int) {
	s := &b.level.states[index]
	o, v := s.outline, &s.valley
	b.nodes++
	steps = 100 + 8*len(s.stock) + 10*len(o)
	noWidth, noHeight := shortSums(s.stock, b.turns)
	for i := 1; i < len(o)-1; i++ {
		if noHeight>>uint(o[i].room)&1 != 0 || noWidth>>uint(o[i].width)&1 != 0 && o.isValley(i) {
			return steps
		}
	}
	base := (float32(s.load) - b.k[1]) * b.k[0]
	rough := b.roughness(o)
	for i, l := range s.stock {
		cost := base - b.weights[s.ranks[i]]*b.k[0]
		w, h := l.w, l.h
		for range b.ways(l) {
			w, h = h, w
			if !b.turns {
				w, h = h, w
			}
			if w > v.width || h > v.room || (noWidth>>uint(v.width-w)|noHeight>>uint(v.room-h))&1 != 0 {
				continue
			}
			if w != v.width && v.room-h != v.near && cost+rough+0.5 >= b.list.bar {
				continue
			}
			b.scratch = o.appendFilled(b.scratch[:0], v, w, h)
			steps += 20 + 5*len(o)
			if total := cost + b.roughness(b.scratch); total < b.list.bar && b.list.isNew(s.hash+moveHash(v.move(w, h), s.ranks[i])) {
				b.list.offer(candidate[step]{total, int32(index), step{w, h, int32(i)}})
				steps += 30
			}
		}
	}
	return steps
}

func moveHash(m move, rank uint16) uint64 {
	return (mix(uint64(m.x+m.w))-mix(uint64(m.x)))*(mix(uint64(m.room)<<16|1<<15)-mix(uint64(m.room-m.h)<<16|1<<15)) + mix(uint64(rank)<<32|1<<31)
}

func (b *beam) advance() {
	n := &b.next
	n.states, n.segments, n.lots, n.ranks = n.states[:0], n.segments[:0], n.lots[:0], n.ranks[:0]
	for _, c := range b.list.trim() {
		parent, i := &b.level.states[c.parent], int(c.step.lot)
		m := parent.valley.move(c.step.w, c.step.h)
		segments, lots := len(n.segments), len(n.lots)
		n.segments = parent.outline.appendFilled(n.segments, &parent.valley, m.w, m.h)
		n.lots, n.ranks = append(n.lots, parent.stock...), append(n.ranks, parent.ranks...)
		if n.lots[lots+i].count--; n.lots[lots+i].count == 0 {
			n.lots, n.ranks = slices.Delete(n.lots, lots+i, lots+i+1), slices.Delete(n.ranks, lots+i, lots+i+1)
		}
		s := state{outline: n.segments[segments:], stock: n.lots[lots:], ranks: n.ranks[lots:],
			load: parent.load - float64(b.weights[parent.ranks[i]]), hash: parent.hash + moveHash(m, parent.ranks[i]), link: int32(len(b.trail))}
		b.meter.Spend(100 + len(s.stock))
		if len(s.stock) > 0 {
			if !b.largestFit(s.outline, s.stock) || !b.enoughSmall(s.outline, s.stock) {
				continue
			}
			s.valley = s.outline.narrowest()
		}
		n.states, b.trail = append(n.states, s), append(b.trail, link{m, parent.link})
	}
}
