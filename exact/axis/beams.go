package axis

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/packlab/packlab/internal/beam"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// Beams returns solvers that search one puzzle together, with ever wider beams.
// They never refute it, and take only open rectangles with at most 64 pieces.
func (s Solver) Beams(n int) []puzzle.Solver {
	return slices.Repeat([]puzzle.Solver{&beams{stacks: s.Stacks}}, n)
}

type beams struct {
	stacks bool
	tries  atomic.Int64
}

// Solve implements puzzle.Solver.
func (b *beams) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	pieces := len(p.Pieces)
	if pieces > maxBeamPieces || p.Board.Solid() > 0 {
		const reason = "gave up: the beam takes only open rectangles with up to 64 pieces"
		return puzzle.Result{Reason: reason, Stats: puzzle.Stats{"work": 0}}, nil
	}
	meter, rng := work.NewMeter(ctx, options.MaxWork), rand.New(rand.NewPCG(options.Seed, 3))
	tableBytes := int64(280*max(p.Board.Height(), p.Board.Width()) + 1200*pieces)
	meter.Afford(tableBytes, options.Memory)
	projections := projectAll(p, meter, options.Memory)
	if projections == nil {
		return puzzle.Stopped(meter.Err(), puzzle.Stats{"work": meter.Work()}), nil
	}
	search := newBeam(pieces, meter)
	search.MaxWidth = (work.Budget(options.Memory) - tableBytes) / int64(1100+60*pieces)
	const plain, withStacks = 0, 1
	var schemes [2][2]*scheme // by kind and axis
	var stored store
	run := func(kind, number, width int) []puzzle.Rect {
		axis := number % len(projections)
		if schemes[kind][axis] == nil {
			schemes[kind][axis] = newScheme(projections[axis], &stored, kind == withStacks, meter)
		}
		s := schemes[kind][axis]
		s.vary(rng)
		search.Scheme = s
		if len(search.Run(s.root(), pieces, width, 0)) < pieces {
			return nil
		}
		for stage := range search.Paths {
			if rects := s.finish(stage); rects != nil {
				return rects
			}
		}
		return nil
	}
	stacked := b.stacks && Stackable(p)
	return search.Solve(p, &b.tries, func(number, width int) []puzzle.Rect {
		if stacked {
			if rects := run(withStacks, number, width); rects != nil {
				return rects
			}
		}
		return run(plain, number, width) // which is cheaper, and misjudges other puzzles
	})
}

// newBeam returns a search that has its full width only for about the last half of the pieces.
// Tilings are seldom lost before that, as a state with many pieces left has many ways to go on.
func newBeam(pieces int, meter *work.Meter) *beam.Search[state, started] {
	late := int64(max(12, pieces*9/20))
	return &beam.Search[state, started]{Meter: meter, Taper: func(width, left int) int {
		now := max(int64(left), late)
		whole := now * now * now
		return int((int64(width)*late*late*late + whole/2) / whole)
	}}
}

// vary sets the weights for a run, and makes some pieces a little more urgent than others.
func (s *scheme) vary(rng *rand.Rand) {
	w := &s.varied
	*w = s.fitted()
	beam.Vary(rng, &w[pieceLength], &w[pieceSize], &w[pieceSides], &w[eventPieces], &w[columnEntropy], &w[rowEntropy])
	const mostUrgency = 1.7
	for piece := range s.sides {
		s.urgency[piece] = mostUrgency * rng.Float32()
	}
}

// finish gives the second stage a short try on a complete first stage, and returns a tiling or nil.
func (s *scheme) finish(stage []started) []puzzle.Rect {
	const patience = 1000 // steps for each pair of pieces
	starts := make([]start, len(stage))
	for i, made := range stage {
		m := s.moves[made.turn][made.piece]
		starts[i] = start{orientation{length: int(m.length), size: int(m.size)}, int(made.at)}
	}
	return s.second.place(starts, int64(patience*len(stage)*len(stage)))
}
