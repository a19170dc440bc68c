// Package beam is the beam search (Ow and Morton, "Filtered beam search in scheduling",
// 1988) of skyline, outline and axis. Each of those supplies a [Scheme], which says what
// a state is, how a piece is added to it and what that costs.
//
// A run places one piece a level. It extends every state of the level in every way, and
// keeps only the cheapest children, as many as the beam is wide. A run that fails is
// followed by one that is up to half as wide again, so all runs together cost about
// three times what the last does. docs/beams.md has an example.
package beam

import (
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A Scheme has states of type S, and records the moves between them as values of type M.
// Each method returns the steps that it took.
type Scheme[S, M any] interface {
	// Enter prepares to extend a level, given one of its states and the number of pieces
	// that each has left. The states of earlier levels are no longer in use.
	Enter(sample *S, left int) (steps int)
	// Expand offers the children of a state to the list, without building them.
	Expand(parent *S, children *List) (steps int)
	// Build makes the child that Expand offered under the given number.
	Build(parent *S, number int32) (child Child[S, M], steps int)
}

// A Child is a state that has been built.
type Child[S, M any] struct {
	State S
	Move  M
	Cost  float32 // matters only if the search has a Surplus
	Dead  bool    // it is plain that it cannot be completed
}

// A Search makes runs on one puzzle, and keeps its memory from one to the next.
type Search[S, M any] struct {
	Scheme   Scheme[S, M]
	Meter    *work.Meter
	MaxWidth int64
	// Surplus is the number of further children that are built for each that is kept. It
	// serves a scheme whose Expand can only guess at the cost that its Build finds.
	Surplus int
	// Taper, if not nil, gives the width of the level at which so many pieces are left.
	Taper func(width, left int) int

	level   []node[S]
	trail   []link[M]
	list    List
	built   []Child[S, M]
	ranks   []candidate // of those
	nodes   int64
	dropped bool // some state had no room in the beam
}

// A node is a state in the beam, with the index of its last move in the trail, or -1.
type node[S any] struct {
	state S
	last  int32
}

// A link is a move that the beam kept, with the index of the move before it, or -1.
type link[M any] struct {
	move   M
	before int32
}

// Solve calls try with ever greater widths until it returns a tiling of p. It gives up once
// a try has kept every state. Searches that count their tries in one place share the widths.
func (s *Search[S, M]) Solve(
	p *puzzle.Puzzle, tries *atomic.Int64, try func(number, width int) []puzzle.Rect,
) (puzzle.Result, error) {
	for {
		number, width := int(tries.Add(1)-1), s.Wider(1)
		for i := 0; i < number && int64(width) < s.MaxWidth; i++ {
			width = s.Wider(width)
		}
		rects := try(number, width)
		stats := puzzle.Stats{"work": s.Meter.Work(), "nodes": s.nodes}
		switch {
		case rects != nil:
			return puzzle.Tiled(p, rects, stats)
		case s.Meter.Err() != nil:
			return puzzle.Stopped(s.Meter.Err(), stats), nil
		case !s.Dropped():
			return puzzle.Result{Reason: "gave up: a beam that kept every state found no tiling", Stats: stats}, nil
		}
	}
}

// Wider returns the width that follows a given one. Narrow runs succeed mostly by luck, so it
// pays to make more of them.
func (s *Search[S, M]) Wider(width int) int {
	const narrow = 64
	more := width / 2
	if width < narrow {
		more = 1 + width/3
	}
	return int(max(1, min(int64(width+more), s.MaxWidth)))
}

// fullWidthWithin is how near to its end or its focus a run has its full width. Elsewhere
// small pieces abound, and a narrower beam does as well.
const fullWidthWithin = 50

// Run places so many pieces in root, or as many as it can. Its focus is the level, counted by
// the pieces left, where it expects trouble. It returns the moves that lead to some state of
// the last level that it reached.
func (s *Search[S, M]) Run(root S, pieces, width, focus int) []M {
	s.level, s.trail = append(s.level[:0], node[S]{root, -1}), s.trail[:0]
	for left := pieces; left > 0; left-- {
		distance := min(left, max(left-focus, focus-left))
		kept := width * fullWidthWithin / max(distance, fullWidthWithin)
		if s.Taper != nil {
			kept = s.Taper(width, left)
		}
		if !s.advance(left, max(1, kept)) {
			break
		}
	}
	return s.path(0)
}

// advance replaces the level by its cheapest children, and reports whether it has any.
func (s *Search[S, M]) advance(left, width int) bool {
	// A piece can lie in two ways, and a list that is wider than need be takes long to clear.
	s.list.reset(min((1+s.Surplus)*width, 2*left*len(s.level)+1))
	s.Meter.Spend(s.Scheme.Enter(&s.level[0].state, left))
	for i := range s.level {
		s.nodes++
		s.list.parent = int32(i)
		if !s.Meter.Spend(s.Scheme.Expand(&s.level[i].state, &s.list)) {
			return false
		}
	}
	if !s.build() {
		return false
	}
	s.dropped = s.dropped || len(s.ranks) > width
	s.level = s.level[:0]
	for _, c := range cheapest(s.ranks, width) {
		child := &s.built[c.number]
		s.level = append(s.level, node[S]{child.State, int32(len(s.trail))})
		s.trail = append(s.trail, link[M]{child.Move, c.parent})
	}
	return true
}

// build makes the children on the list, and reports whether some are alive.
func (s *Search[S, M]) build() bool {
	s.built, s.ranks = s.built[:0], s.ranks[:0]
	for _, c := range s.list.trim() {
		parent := &s.level[c.parent]
		child, steps := s.Scheme.Build(&parent.state, c.number)
		if !s.Meter.Spend(steps) {
			return false
		}
		if !child.Dead {
			s.ranks = append(s.ranks, candidate{child.Cost, parent.last, int32(len(s.built))})
			s.built = append(s.built, child)
		}
	}
	s.dropped = s.dropped || s.list.overflowed()
	return len(s.built) > 0
}

// Dropped reports whether the beam has been too narrow for some state since the last call.
func (s *Search[S, M]) Dropped() bool {
	dropped := s.dropped
	s.dropped = false
	return dropped
}

// Paths yields the moves that lead to each state of the level where the last run ended.
func (s *Search[S, M]) Paths(yield func([]M) bool) {
	for i := 0; i < len(s.level) && yield(s.path(i)); i++ {
	}
}

func (s *Search[S, M]) path(state int) (moves []M) {
	for i := s.level[state].last; i >= 0; i = s.trail[i].before {
		moves = append(moves, s.trail[i].move)
	}
	slices.Reverse(moves)
	return moves
}

// A Store holds the parts of states whose size varies, so that no state allocates.
type Store[T any] struct {
	Items []T // of the level that is being built
	older []T // of the level that is being extended
}

// Turn starts a new level in the memory of the one before last.
func (s *Store[T]) Turn() { s.Items, s.older = s.older[:0], s.Items }

// Vary scales weights at random by up to 30%, so that no one misjudgement defeats every run.
func Vary(rng *rand.Rand, weights ...*float32) {
	for _, weight := range weights {
		*weight *= 0.7 + float32(0.6*rng.Float32())
	}
}
