package cumulative

// This file is the second stage: pieces whose columns are known need their rows. That
// is the scheduling of jobs on fixed machines, and the search is that of Giffler and
// Thompson ("Algorithms for solving production-scheduling problems", 1960). Each piece
// has the first row that is still possible for it. Either it lies there, or it rests
// on a piece that is not placed yet: pieces can be pushed up until one of these holds.

import (
	"math"
	"slices"
)

// A bar is a piece, or the core of one.
type bar struct {
	option      int
	from, to, h int32 // it covers the columns from one up to another
	// It is in these of the maximal sets of bars that share a column, from first up to last.
	first, last int32
}

func (b *bar) meets(other *bar) bool { return b.first < other.last && other.first < b.last }

// A waiting bar is not placed yet, and can lie no higher than its row.
type waiting struct{ bar, row int32 }

type secondStage struct {
	bars     []bar
	rows     []int32     // of the bars that are placed
	levels   [][]waiting // by depth
	load     []int32     // scratch, for each set
	sets     []int32     // scratch, for each column
	deadline int64       // in the search's steps
	cost     int64       // of the last failure with whole pieces
}

// finish runs the second stage once every piece has its start, and reports whether
// the search is over.
func (s *search) finish() bool {
	before := s.steps
	s.secondStages++
	if !s.stackCores(s.spans, math.MaxInt64) {
		s.suspect, s.second.cost = true, s.steps-before
		return s.stopped()
	}
	s.record()
	return true
}

// record keeps the packing of the bars that have just been stacked, which are whole pieces.
func (s *search) record() {
	for i, b := range s.second.bars {
		o := &s.options[b.option]
		row, col := int(s.second.rows[i]), int(s.cuts[b.from])
		if s.turned {
			row, col = col, row
		}
		s.places = append(s.places, place{o.item, o.size, row, col})
	}
}

// coresFail reports whether a short search shows that the cores have no rows. Then
// nor have the pieces, which contain them. This relaxation drops the small pieces,
// as those get their cores last.
func (s *search) coresFail() bool {
	deadline := s.steps + 4*s.second.cost + 10_000
	return !s.stackCores(s.spans, deadline) && s.steps <= deadline && !s.stopped()
}

// stackCores reports whether it has found rows for all cores by the deadline.
func (s *search) stackCores(spans []span, deadline int64) bool {
	const begins, ends = 1, 2
	t := &s.second
	t.bars, t.deadline = t.bars[:0], deadline
	t.sets = append(t.sets[:0], make([]int32, len(s.cuts))...)
	for i, sp := range spans {
		if sp.coreEnd > sp.last {
			t.bars = append(t.bars, bar{option: i, from: sp.last, to: sp.coreEnd, h: s.options[i].h})
			t.sets[sp.last] |= begins
			t.sets[sp.coreEnd] |= ends
		}
	}
	// A set is maximal where the first bar ends after some have begun.
	sets, growing := int32(0), false
	for c, events := range t.sets {
		if events&ends != 0 && growing {
			sets, growing = sets+1, false
		}
		t.sets[c], growing = sets, growing || events&begins != 0
	}
	t.load, t.rows = append(t.load[:0], make([]int32, sets)...), append(t.rows[:0], make([]int32, len(t.bars))...)
	queue := s.level(0)
	for i := range t.bars {
		b := &t.bars[i]
		b.first, b.last = t.sets[b.from], t.sets[b.to]
		queue = append(queue, waiting{int32(i), s.clearFrom(b, 0)})
	}
	s.cost += 3*len(s.cuts) + 10*len(s.spans)
	return s.stack(queue, 0)
}

// level returns an empty list with room for the bars that wait at some depth.
func (s *search) level(depth int) []waiting {
	t := &s.second
	if depth == len(t.levels) {
		s.afford(300 + 8*(len(s.options)-depth)) // if not, the next step stops the search
		t.levels = append(t.levels, make([]waiting, 0, len(s.options)-depth))
	}
	return t.levels[depth]
}

// stack finds rows for the bars in the queue, which it may change.
func (s *search) stack(queue []waiting, depth int) bool {
	t := &s.second
	for len(queue) > 0 {
		fit := s.fitsBelow(queue)
		if !s.spend(50+8*len(queue)) || s.steps > t.deadline || !fit {
			return false
		}
		chosen := t.next(queue)
		b, rest, soonest := &t.bars[chosen.bar], s.level(depth+1), s.height
		for _, w := range queue {
			if other := &t.bars[w.bar]; w == chosen {
				continue
			} else if b.meets(other) {
				// None can be above b, as none ends before b's row.
				soonest = min(soonest, w.row+other.h)
				w.row = s.clearFrom(other, max(w.row, chosen.row+b.h))
			}
			rest = append(rest, w)
		}
		t.rows[chosen.bar] = chosen.row
		if s.stack(rest, depth+1) {
			return true
		}
		// So b rests on a bar that waits, and so does any bar that could swap with it.
		for i, w := range queue {
			if twin := &t.bars[w.bar]; w.row == chosen.row && s.canSwap(b, twin) {
				queue[i].row = s.clearFrom(twin, soonest)
			}
		}
	}
	return true
}

// canSwap reports whether two bars are equally high, and meet the same bars and solid cells.
func (s *search) canSwap(a, b *bar) bool {
	sameSets, sameColumns := a.first == b.first && a.last == b.last, a.from == b.from && a.to == b.to
	return a.h == b.h && sameSets && (s.solid == nil || sameColumns)
}

// fitsBelow sorts the queue, latest row first. It reports whether in every column the
// bars that can lie no higher than some row have room below that row.
func (s *search) fitsBelow(queue []waiting) bool {
	for i, w := range queue { // by insertion, as it is nearly sorted
		for ; i > 0 && queue[i-1].row < w.row; i-- {
			queue[i] = queue[i-1]
			s.cost += 2
		}
		queue[i] = w
	}
	clear(s.second.load)
	for _, w := range queue {
		b := &s.second.bars[w.bar]
		load := s.second.load[b.first:b.last]
		s.cost += 5 + len(load)
		for set := range load {
			load[set] += b.h
			if w.row+load[set] > s.height {
				return false
			}
		}
	}
	return true
}

// next returns the bar to branch on. Of those that meet the bar which could end first,
// it is one with the first row, and of those the widest.
func (t *secondStage) next(queue []waiting) waiting {
	end := func(w waiting) int { return int(w.row + t.bars[w.bar].h) }
	chosen := slices.MinFunc(queue, func(a, b waiting) int { return end(a) - end(b) })
	soonest := &t.bars[chosen.bar]
	size := func(w waiting) int { return int(t.bars[w.bar].to-t.bars[w.bar].from)<<32 + int(t.bars[w.bar].h) }
	for _, w := range queue {
		if w.row <= chosen.row && soonest.meets(&t.bars[w.bar]) && (w.row < chosen.row || size(w) > size(chosen)) {
			chosen = w
		}
	}
	return chosen
}

// clearFrom returns the first row from a given one at which b meets no solid cell.
func (s *search) clearFrom(b *bar, row int32) int32 {
	for c := b.from; s.solid != nil && c < b.to; c++ {
		runs := s.solid[c]
		s.cost += 15
		i, _ := slices.BinarySearchFunc(runs, row, func(r run, row int32) int { return int(r.bottom - 1 - row) })
		if i < len(runs) && runs[i].top < row+b.h {
			row, c = runs[i].bottom, b.from-1 // and look at all columns again
		}
	}
	return row
}
