package waste

// This file is the branching scheme of the beam. A state is a skyline, the pieces that are
// left and the cells that may still be wasted. A move puts a piece at either end of the
// narrowest valley. Before that it may give up that valley as waste, and then the next:
//
//	│▓▓     ▓▓│      │▓▓     ▓▓│      │▓▓1111 ▓▓│
//	│▓▓ ▓▓▓▓▓▓│  ->  │▓▓·▓▓▓▓▓▓│  ->  │▓▓·▓▓▓▓▓▓│

import (
	"slices"

	"github.com/packlab/packlab/internal/beam"
	"github.com/packlab/packlab/internal/memo"
	"github.com/packlab/packlab/internal/sums"
	"github.com/packlab/packlab/puzzle"
)

// A stretch is a part of a skyline: so many columns, filled up to one level.
type stretch struct{ width, level int32 }

// A state's skyline begins and ends with a wall, which is a stretch of no width at the
// bin's height. Neighbours between the walls differ in level.
type state struct {
	skyline []stretch
	left    []uint64 // the sets of the two orders, one after the other
	spare   int
	hash    uint64 // of the pieces that are placed
}

type scheme struct {
	evaluator
	scarcity
	ways    []way
	words   int       // in a set of them
	skyline []stretch // scratch

	skylines beam.Store[stretch]
	sets     beam.Store[uint64]
}

func newScheme(shapes []puzzle.Shape) *scheme {
	s := &scheme{}
	s.ways, s.widths, s.heights = waysOf(shapes)
	s.words, s.prices, s.noise = len(s.ways)/64+1, make([]float32, len(s.ways)), make([]float32, len(shapes))
	return s
}

// root returns the empty bin.
func (s *scheme) root(height, width, spare int) (_ state, steps int) {
	if s.width != int32(width) {
		s.width = int32(width)
		steps = s.remeasure()
	}
	s.height, s.blended = int32(height), 0
	left := make([]uint64, 2*s.words)
	for i := range s.ways {
		left[i>>6] |= 1 << (i & 63)
	}
	copy(left[s.words:], left)
	wall := stretch{0, s.height}
	return state{skyline: []stretch{wall, {s.width, 0}, wall}, left: left, spare: spare}, steps
}

// Enter implements beam.Scheme.
func (s *scheme) Enter(sample *state, left int) (steps int) {
	s.skylines.Turn()
	s.sets.Turn()
	s.rescale(s.ways, sample, left)
	return 100 + 25*len(s.ways) + s.reblend(sample)
}

// valley returns a narrow and low stretch that is lower than both its neighbours, or 0 if the bin is full.
func (s *scheme) valley(skyline []stretch) (best int) {
	least := float32(0)
	for i := 1; i < len(skyline)-1; i++ {
		if at := skyline[i]; at.level < min(skyline[i-1].level, skyline[i+1].level) {
			score := float32(at.width) + mul(s.LowFirst, float32(at.level))
			if best == 0 || score < least {
				best, least = i, score
			}
		}
	}
	return best
}

// giveUp raises a valley to its lower neighbour, and returns the cells that this wastes.
func giveUp(skyline []stretch, i int) (_ []stretch, wasted int) {
	level := min(skyline[i-1].level, skyline[i+1].level)
	wasted = int(skyline[i].width) * int(level-skyline[i].level)
	skyline[i].level = level
	return merged(skyline), wasted
}

// merged joins the neighbours that are level, and drops what has no width, but for both ends.
func merged(skyline []stretch) []stretch {
	last := 0
	for _, next := range skyline[1 : len(skyline)-1] {
		switch {
		case next.width == 0:
		case last > 0 && next.level == skyline[last].level:
			skyline[last].width += next.width
		default:
			last++
			skyline[last] = next
		}
	}
	skyline[last+1] = skyline[len(skyline)-1]
	return skyline[:last+2]
}

// split returns a valley with a piece at its left end, or at its right.
func split(valley stretch, piece *way, right bool) (first, second stretch) {
	first, second = stretch{piece.w, valley.level + piece.h}, stretch{valley.width - piece.w, valley.level}
	if right {
		return second, first
	}
	return first, second
}

// Expand implements beam.Scheme. A child's number has the valleys that it gives up, its
// piece's way, and a bit for the end at which that lies.
func (s *scheme) Expand(parent *state, children *beam.List) (steps int) {
	s.byWidth, s.byHeight = parent.left[:s.words], parent.left[s.words:]
	stock := -s.ofGaps(s.blend, parent.skyline)
	for i := range members(s.byWidth, len(s.ways)) {
		if int(s.ways[i].other) >= i {
			stock += s.prices[i] + s.burdens[i]
		}
	}
	alive, steps := s.survey(parent.skyline)
	if !alive {
		return steps
	}
	s.skyline = append(s.skyline[:0], parent.skyline...)
	for givenUp, spare := 0, parent.spare; spare >= 0; givenUp++ {
		i := s.valley(s.skyline)
		base := stock + s.ofSpare(spare)
		if i == 0 || base-s.dearest >= children.Threshold {
			break
		}
		steps += 45 * len(s.skyline)
		if s.widths.floor(s.byWidth, s.skyline[i].width) > 0 {
			steps += s.fill(i, base, spare, parent.hash, int32(2*givenUp*len(s.ways)), children)
		}
		width, wasted := s.skyline[i].width, 0
		s.skyline, wasted = giveUp(s.skyline, i)
		spare, stock = spare-wasted, stock+mul(float32(wasted/int(width)), s.weight(s.blend, width))
	}
	return steps
}

// survey works out the sums of the sides that are left, once those are few. It reports
// false if some piece is higher than all the room.
func (s *scheme) survey(skyline []stretch) (alive bool, steps int) {
	const fewPieces, mostWords = 30, 8
	s.across, s.down, steps = s.across[:0], s.down[:0], 60+3*s.left
	if s.left > fewPieces {
		return true, steps
	}
	room := s.height - slices.MinFunc(skyline, func(a, b stretch) int { return int(a.level - b.level) }).level
	start := func(set sums.Set, limit int32, mean side) sums.Set {
		words := sums.Words(min(int(limit), 3*int(mean.length))) // few longer lengths are no sum
		return append(append(set, 1), make(sums.Set, min(words, mostWords)-1)...)
	}
	s.across, s.down = start(s.across, s.width, s.meanW), start(s.down, room, s.meanH)
	for i := range members(s.byWidth, len(s.ways)) {
		a, b := &s.ways[i], &s.ways[s.ways[i].other]
		if min(a.h, b.h) > room {
			return false, steps
		}
		if int(a.other) >= i {
			s.across.Add(1, int(a.w), int(b.w))
			s.down.Add(1, int(a.h), int(b.h))
		}
	}
	return true, steps + s.left*(10+3*(len(s.across)+len(s.down)))
}

// Unless a piece fits a valley snugly, it makes the skyline dearer by at least about
// roughening. That spares working out the cost of most children.
const roughening = 1.2

// A snugness has the sides that would just fill a valley, or end level with a neighbour or the
// top, and by how much a piece may miss them.
type snugness struct {
	width        int32
	heights      [3]int32
	across, down int32
}

func (s *scheme) snugIn(around []stretch) snugness {
	tolerance := func(mean side) int32 { return int32(less(roughening/mul(s.cell, mean.length), puzzle.MaxSide)) }
	level := around[1].level
	heights := [...]int32{around[0].level - level, around[2].level - level, s.height - level}
	return snugness{around[1].width, heights, tolerance(s.meanH), tolerance(s.meanW)}
}

func (s *snugness) takes(piece *way) bool {
	near := func(height int32) bool { return uint32(piece.h-height+s.down) <= uint32(2*s.down) }
	return s.width-piece.w <= s.across || near(s.heights[0]) || near(s.heights[1]) || near(s.heights[2])
}

// fill offers each way to put a piece into the i-th stretch, which is a valley.
func (s *scheme) fill(i int, base float32, spare int, placed uint64, first int32, children *beam.List) (steps int) {
	skyline := s.skyline
	// Only the valley and its neighbours change their costs.
	from, to := max(i-2, 0), min(i+2, len(skyline)-1)
	base += s.ofSkyline(skyline[:from+2]) + s.ofSkyline(skyline[to-1:])
	valley, room := skyline[i], s.height-skyline[i].level
	alone := len(skyline) == 3
	usual, snug := s.ofSkyline(skyline[from:to+1])+roughening, s.snugIn(skyline[i-1:i+2])
	s.layerAbove(skyline, i)
	var window [6]stretch
	var previous *way
	for j := range members(s.byWidth, s.widths.within(valley.width)) {
		piece, cost := &s.ways[j], base-s.prices[j]
		steps += 8
		repeated := previous != nil && previous.shape == piece.shape && previous.w == piece.w
		if cost >= children.Threshold || piece.h > room || repeated {
			continue
		}
		previous = piece
		if cost+usual >= children.Threshold && !snug.takes(piece) {
			continue
		}
		for end := range 2 {
			if end == 1 && (alone || piece.w == valley.width) {
				break
			}
			before := int32(end) * (valley.width - piece.w)
			cost := cost + s.taken(piece, before, valley.width-piece.w-before) - s.burdens[j]
			steps += 8 * len(s.layers)
			if cost >= children.Threshold {
				continue
			}
			n := copy(window[:], skyline[from:i])
			window[n], window[n+1] = split(valley, piece, end == 1)
			near := merged(window[:n+2+copy(window[n+2:], skyline[i+1:to+1])])
			steps += 110
			total := cost + s.ofSkyline(near)
			if total >= children.Threshold {
				continue
			}
			steps += 30
			// States with the same pieces, waste and cost are alike, if not the same.
			hash := placed + memo.Mix(uint64(piece.shape)) + uint64(spare)<<32 + uint64(int64(total*s.Grain))
			if children.IsNew(memo.Mix(hash)) {
				children.Offer(total, first+int32(2*j+end))
			}
		}
	}
	return steps
}

// Build implements beam.Scheme.
func (s *scheme) Build(parent *state, number int32) (child beam.Child[state, puzzle.Rect], steps int) {
	j := int(number>>1) % len(s.ways)
	piece, spare := &s.ways[j], parent.spare
	skyline := append(s.skyline[:0], parent.skyline...)
	for range int(number>>1) / len(s.ways) {
		var wasted int
		skyline, wasted = giveUp(skyline, s.valley(skyline))
		spare -= wasted
	}
	i := s.valley(skyline)
	r := puzzle.Rect{Row: int(skyline[i].level), H: int(piece.h), W: int(piece.w)}
	for _, before := range skyline[:i] {
		r.Col += int(before.width)
	}
	first, second := split(skyline[i], piece, number&1 == 1)
	if number&1 == 1 {
		r.Col += int(first.width)
	}
	s.skyline = merged(slices.Replace(skyline, i, i+1, first, second))

	from := len(s.skylines.Items)
	s.skylines.Items = append(s.skylines.Items, s.skyline...)
	s.sets.Items = append(s.sets.Items, parent.left...)
	left := s.sets.Items[len(s.sets.Items)-2*s.words:]
	for _, gone := range [2]int32{int32(j), piece.other} {
		place := s.ways[gone].byHeight
		left[gone>>6] &^= 1 << (gone & 63)
		left[s.words+int(place>>6)] &^= 1 << (place & 63)
	}
	child.State = state{s.skylines.Items[from:], left, spare, parent.hash + memo.Mix(uint64(piece.shape))}
	child.Move = r
	return child, 150 + 12*len(skyline) + 2*s.words
}
