package skyline

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/packlab/packlab/internal/beam"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

const (
	// repairFrom is the number of pieces from which a failed run is too dear to throw away.
	repairFrom = 500
	// maxBeamBytes caps the beam's states.
	maxBeamBytes = 64 << 20
)

// A beamSolver runs ever wider beams, in turn on a box and on its transpose.
type beamSolver struct {
	factors factors
	repairs bool
}

// Solve implements puzzle.Solver.
func (s beamSolver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	meter, b := work.NewMeter(ctx, options.MaxWork), newBox(p)
	if !meter.Afford(int64(200*b.pieces+8*b.longestSide()), options.Memory) || !meter.Spend(1000+200*b.pieces) {
		return puzzle.Stopped(meter.Err(), puzzle.Stats{"work": meter.Work()}), nil
	}
	r := &runner{factors: s.factors, rng: rand.New(rand.NewPCG(options.Seed, 0))}
	r.scheme.tally = newTally(b.longestSide(), b.turns)
	r.Scheme, r.Meter = &r.scheme, meter
	stateBytes := int64(800 + 32*len(b.shapes) + 8*b.pieces) // two levels and the trail
	r.MaxWidth = min(work.Budget(options.Memory)/4, maxBeamBytes) / stateBytes

	boxes := [2]*box{b, b.transposed()}
	return r.Solve(p, new(atomic.Int64), func(number, width int) []puzzle.Rect {
		r.scheme.box = boxes[number%2]
		before := meter.Steps()
		moves := r.extend(nil, width, b.pieces)
		if s.repairs && b.pieces >= repairFrom {
			moves = r.repair(moves, width, meter.Steps()-before)
		}
		if len(moves) < b.pieces {
			return nil
		}
		_, rects, _ := r.scheme.replay(moves)
		if number%2 == 1 {
			transpose(rects)
		}
		return rects
	})
}

type runner struct {
	beam.Search[state, move]
	scheme  scheme
	factors factors
	rng     *rand.Rand
}

// extend makes a run from some first moves, which expects trouble at a given number of
// moves. It returns the longest series of moves that it reached.
func (r *runner) extend(first []move, width, trouble int) []move {
	s := &r.scheme
	s.vary(r.factors, r.rng)
	root, _, steps := s.replay(first)
	r.Meter.Spend(300 + 20*len(s.shapes) + steps)
	return slices.Concat(first, r.Run(root, s.pieces-len(first), width, s.pieces-trouble))
}

// repair takes back the last moves of a failed run, mostly a few and now and then many,
// and searches on from there with a beam that is wide where that run died. It keeps what
// gets as far, and goes on for about so many steps.
func (r *runner) repair(moves []move, width int, steps int64) []move {
	deadline := r.Meter.Steps() + steps
	for len(moves) < r.scheme.pieces && r.Meter.Steps() < deadline && r.Meter.Err() == nil {
		back := 8
		for back < len(moves) && r.rng.IntN(5) < 3 {
			back *= 2
		}
		width = r.Wider(width)
		if next := r.extend(moves[:max(0, len(moves)-back)], width, len(moves)); len(next) >= len(moves) {
			moves = next
		}
	}
	return moves
}
