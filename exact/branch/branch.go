// Package branch is branch and bound (Land and Doig, "An automatic method of solving
// discrete programming problems", 1960) on the linear relaxation of a tiling.
//
// If the relaxation lays 2.4 pieces in some class of placements, then a tiling has
// at most 2 there or at least 3, and each case gets a fit of its own. A case ends when
// the prices prove, in integers, that it has no tiling. classes.go says which classes
// there are, choose.go picks one, and leaf.go writes the proof down if that is wanted.
// A node costs about fifty sweeps, each linear in the number of placements.
package branch

import (
	"math/rand/v2"
	"slices"

	"github.com/packlab/packlab/exact/bitboard"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/relax"
	"github.com/packlab/packlab/internal/steps"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

const (
	// The fit of a node takes from leastSweeps to mostSweeps. One that is slow to
	// converge is near to having no solution, and is the best worth waiting for.
	leastSweeps = 4
	mostSweeps  = 600
	// endgameDeadEnds bounds the plain search.
	endgameDeadEnds = 20
)

// A Search searches one puzzle.
type Search struct {
	Solver
	meter *work.Meter
	noise *rand.PCG
	spare int64 // the budget for the prices on the path, and as much again for the endgame

	fit    *relax.Fit
	open   grid.Grid
	shapes []puzzle.Shape // Count is what is left
	left   int
	bounds []relax.Bound     // the cases on the path; Count is of the pieces that are left
	placed []relax.Placement // by those of the cases that fix a placement

	free     []*start // that are no longer in use
	starts   int      // in all
	deadEnds int      // that this run may still meet
	written  int      // bytes of proof
	classes
	chooser

	Tiling      []puzzle.Rect
	Proof       steps.Proof
	Nodes, Runs int64
}

// A start is where a fit stopped, for a later one to go on from.
type start struct{ prices, multipliers []int32 }

// A split has two cases: at most most of the pieces left lie in a class, or more do.
type split struct {
	relax.Class
	most  int
	cases [2]estimate
}

// An estimate is what a short fit says of a case.
type estimate struct {
	refuted bool
	proof   steps.Proof
	loss    float32 // of entropy, in bits
	*start
}

// Search prepares a search for a tiling of open with shapes, and changes both as it
// goes. If the budget is too small, it stops the meter.
func (s Solver) Search(open grid.Grid, shapes []puzzle.Shape, meter *work.Meter, memory int64) *Search {
	search := &Search{Solver: s, meter: meter, open: open, shapes: shapes}
	search.singles = map[puzzle.Rect]*pseudocost{}
	for _, shape := range shapes {
		search.left += shape.Count
	}
	fit, err := relax.New(open, shapes, meter, memory)
	meter.Stop(err)
	if err == nil {
		search.fit, search.spare = fit, max(1, (work.Budget(memory)-relax.Bytes(open, shapes))/4)
		search.listClasses()
	}
	return search
}

// Run searches until it has decided or the meter stops.
func (s *Search) Run(seed uint64) (outcome bitboard.Outcome) {
	s.noise = rand.NewPCG(seed, 3)
	for outcome = bitboard.Cut; outcome == bitboard.Cut && s.meter.Err() == nil; {
		s.Runs++
		s.deadEnds = s.Restart * work.Luby(int(s.Runs))
		clear(s.fit.Prices)
		outcome, s.Proof = s.descend()
	}
	return outcome
}

func (s *Search) sweeps() int64 {
	if s.fit == nil {
		return 0
	}
	return s.fit.Sweeps
}

// descend searches the current case. Unless it finds a tiling, it leaves the path as it was.
func (s *Search) descend() (bitboard.Outcome, steps.Proof) {
	s.Nodes++
	if outcome := s.finish(); outcome != bitboard.Cut {
		return outcome, nil
	}
	if fitted := s.refit(mostSweeps); fitted.refuted {
		s.deadEnds--
		return bitboard.Exhausted, fitted.proof
	}
	if s.meter.Err() != nil {
		return bitboard.Cut, nil
	}
	var best split
	if s.Probes > 0 {
		best = s.choose()
	} else {
		best = s.guess()
	}
	defer s.release(&best)
	if s.meter.Err() != nil {
		return bitboard.Cut, nil
	}
	// The case that keeps more entropy is likelier to have a tiling.
	order := [2]int{0, 1}
	if best.cases[1].loss < best.cases[0].loss {
		order = [2]int{1, 0}
	}
	for _, side := range order {
		c := &best.cases[side]
		if c.refuted {
			continue
		}
		if s.Restart > 0 && s.deadEnds <= 0 {
			return bitboard.Cut, nil
		}
		s.enter(&best, side, c.start)
		var outcome bitboard.Outcome
		outcome, c.proof = s.descend()
		s.leave()
		if outcome != bitboard.Exhausted {
			return outcome, nil
		}
	}
	if best.cases[0].refuted && best.cases[1].refuted {
		s.deadEnds--
	}
	return bitboard.Exhausted, s.join(&best)
}

// finish gives a plain search a short try, if few pieces are left. That takes no
// notice of the bounds: any tiling will do, and if there is none, none meets them.
func (s *Search) finish() bitboard.Outcome {
	if s.left > s.Endgame {
		return bitboard.Cut
	}
	if s.left > 0 {
		rest, outcome := bitboard.Finish(s.open, s.shapes, endgameDeadEnds, s.noise, s.meter, s.spare)
		if outcome != bitboard.Found {
			if outcome == bitboard.Exhausted {
				s.deadEnds--
			}
			return outcome
		}
		s.Tiling = rest
	}
	for _, p := range s.placed {
		s.Tiling = append(s.Tiling, p.Rect)
	}
	return bitboard.Found
}

// refit fits the current case, with at most so many sweeps.
func (s *Search) refit(sweeps int) estimate {
	if s.left == 0 {
		return estimate{}
	}
	unplaced := s.fit.Load(s.open, s.shapes, s.bounds)
	if unplaced < 0 && s.fit.Converge(leastSweeps, sweeps, s.Tolerance) {
		return estimate{}
	}
	return estimate{refuted: true, proof: s.leaf(unplaced), loss: mostLoss}
}

// enter goes down to a case of a split, and sets the prices to start from.
func (s *Search) enter(at *split, side int, from *start) {
	s.bounds = append(s.bounds, relax.Bound{Class: at.Class, Count: at.most + side, AtLeast: side == 1})
	copy(s.fit.Prices, from.prices)
	for i, multiplier := range from.multipliers {
		s.bounds[i].Multiplier = multiplier
	}
	if r, ok := fixes(&s.bounds[len(s.bounds)-1]); ok {
		p := relax.Placement{Rect: r, Shape: s.owner(r.H, r.W)}
		s.placed = append(s.placed, p)
		s.count(p, -1)
	}
}

// leave is the inverse of enter.
func (s *Search) leave() {
	if _, ok := fixes(&s.bounds[len(s.bounds)-1]); ok {
		s.count(s.placed[len(s.placed)-1], 1)
		s.placed = s.placed[:len(s.placed)-1]
	}
	s.bounds = s.bounds[:len(s.bounds)-1]
}

// count lays a piece if change is -1, and lifts it if that is 1.
func (s *Search) count(p relax.Placement, change int) {
	s.open.Flip(p.Rect)
	s.shapes[p.Shape].Count += change
	s.left += change
	for i := range s.bounds {
		if s.bounds[i].Has(p.Rect) {
			s.bounds[i].Count += change
		}
	}
	s.meter.Spend(20 + 4*len(s.bounds) + 2*len(s.shapes))
}

// fixes returns the placement that b says is used, if it is about only one.
func fixes(b *relax.Bound) (puzzle.Rect, bool) {
	r := puzzle.Rect{Row: b.Row.First, Col: b.Col.First, H: b.H.First, W: b.W.First}
	return r, b.AtLeast && b.Class == only(r)
}

func only(r puzzle.Rect) relax.Class {
	return relax.Class{H: relax.Only(r.H), W: relax.Only(r.W), Row: relax.Only(r.Row), Col: relax.Only(r.Col)}
}

// owner returns the shape that gives the next piece of h x w, or -1. One that may
// not turn goes first: in a tiling, it can swap places with one that may.
func (s *Search) owner(h, w int) int {
	owner := -1
	for i, shape := range s.shapes {
		switch {
		case shape.Count == 0:
		case !shape.Turns && shape.H == h && shape.W == w:
			return i
		case shape.Turns && shape.H == min(h, w) && shape.W == max(h, w):
			owner = i
		}
	}
	return owner
}

// save returns the current prices and multipliers.
func (s *Search) save() *start {
	saved := new(start)
	if last := len(s.free) - 1; last >= 0 {
		saved, s.free = s.free[last], s.free[:last]
	} else {
		s.starts++
		startBytes := int64(4*len(s.fit.Prices) + 8*len(s.bounds) + 1000)
		s.meter.Afford(int64(s.starts)*startBytes+singleBytes*int64(len(s.singles)), s.spare)
	}
	saved.prices = append(saved.prices[:0], s.fit.Prices...)
	saved.multipliers = slices.Grow(saved.multipliers[:0], len(s.bounds))
	for i := range s.bounds {
		saved.multipliers = append(saved.multipliers, s.bounds[i].Multiplier)
	}
	s.meter.Spend(len(s.fit.Prices)/4 + len(s.bounds))
	return saved
}

// release keeps the memory of a split's cases for later ones.
func (s *Search) release(at *split) {
	for side := range at.cases {
		if c := &at.cases[side]; c.start != nil {
			s.free, c.start = append(s.free, c.start), nil
		}
	}
}
