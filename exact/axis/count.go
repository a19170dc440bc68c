package axis

// This file counts tilings, one by one, which suits puzzles that have few. By the
// bound of proof.go, each has at most so many lines along the first axis, or else
// at most so many along the second. The two searches together thus meet every
// tiling or its mirror image, and weigh what they meet so that each counts once.

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"

	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// ErrMany ends a count that spends most of its time going through tilings.
var ErrMany = errors.New("there are too many tilings to count one by one")

// manySteps is how long the second stage may take before that is held against it.
const manySteps = 10_000 * work.Unit

// A Tally is one count, which any number of threads may join.
type Tally struct {
	Shard, Shards int           // it counts one of so many shares, from 0; Shards may be 0
	Persist       bool          // never to end with ErrMany
	Progress      func(float64) // may be nil
	// Visit, if not nil, is shown each tiling that is met, or its transpose.
	Visit func([]puzzle.Rect)

	tickets [2]atomic.Int64 // subtrees taken, by axis
	total   atomic.Int64
}

// Total returns the count, once every call of Join has returned nil.
func (t *Tally) Total() int64 { return t.total.Load() }

// Join counts the subtrees that no other call has taken. p must have no waste, nor
// two shapes of one size.
func (t *Tally) Join(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) error {
	meter := work.NewMeter(ctx, options.MaxWork)
	projections := projectAll(p, meter, options.Memory)
	for axis, projection := range projections {
		first, second := splitLines(projections)
		lines := [...]int{first, second}[axis]
		s := newSearch(projection, meter, work.Budget(options.Memory)/2)
		subtrees, acrossSteps := t.subtrees(s, lines), int64(0)
		owns := owner(&t.tickets[axis], t.Shard, max(t.Shards, 1))
		s.owns = func() bool {
			mine := owns()
			if mine && t.Progress != nil {
				ofAxis := min(1, float64(t.tickets[axis].Load())/subtrees)
				t.Progress((float64(axis) + ofAxis) / float64(len(projections)))
			}
			return mine
		}
		s.complete = func() bool {
			before, images := meter.Steps(), s.mirrorImages(lines)
			s.across.each(s.starts, math.MaxInt64/2, func(rects []puzzle.Rect) bool {
				t.total.Add(images * turnedImages(projections, axis, first, rects))
				if t.Visit != nil {
					t.Visit(rects)
				}
				spent := acrossSteps + meter.Steps() - before
				if !t.Persist && spent > max(manySteps, meter.Steps()/2) {
					meter.Stop(ErrMany)
				}
				return meter.Spend(10 * len(rects))
			})
			acrossSteps += meter.Steps() - before
			return meter.Err() != nil
		}
		if lines >= 0 && meter.Err() == nil {
			s.run(lines)
		}
	}
	return meter.Err()
}

// subtrees returns how many of those this shard has, if anyone wants to know.
func (t *Tally) subtrees(s *search, lines int) float64 {
	n := 0
	s.owns = func() bool { n++; return false }
	if t.Progress != nil && lines >= 0 {
		s.run(lines)
	}
	return max(1, float64(n)/float64(max(t.Shards, 1)))
}

// splitLines returns the two limits. Lines are a little more frequent along the longer axis.
func splitLines(projections []*projection) (first, second int) {
	p := projections[0]
	if len(projections) == 1 {
		return p.maxLines / 2, -1
	}
	first = p.maxLines * (3*p.length + 2*p.breadth) / (5 * (p.length + p.breadth))
	return first, p.maxLines - first - 1
}

// mirrorImages returns 2 if a complete first stage also stands for its mirror
// image, which has too many early lines to be met, and otherwise 1.
func (s *search) mirrorImages(lines int) int64 {
	var late []int
	for _, piece := range s.starts {
		if 2*piece.at > s.length && !s.onOutline[piece.at] && !slices.Contains(late, piece.at) {
			late = append(late, piece.at)
		}
	}
	if s.mirrored && len(late) > lines/2 {
		return 2
	}
	return 1
}

// turnedImages returns how many tilings the search along an axis counts for one
// that it meets, given the limit on the first axis.
func turnedImages(projections []*projection, axis, firstLimit int, rects []puzzle.Rect) int64 {
	if len(projections) == 2 && axis == 0 {
		return 1
	}
	var across []int
	for _, r := range rects {
		if !projections[0].onOutline[r.Col] && !slices.Contains(across, r.Col) {
			across = append(across, r.Col)
		}
	}
	metBefore := len(across) <= firstLimit
	switch {
	case axis == 1 && metBefore:
		return 0
	case axis == 1 || metBefore:
		return 1
	}
	return 2 // the one search stands for both axes, and does not meet the transpose
}
