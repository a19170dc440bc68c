package axis

import (
	"context"
	"iter"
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
	return slices.Repeat([]puzzle.Solver{&beams{weights: s.weights}}, n)
}

type beams struct {
	weights weights
	tries   atomic.Int64
}

// Solve implements puzzle.Solver.
func (b *beams) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	pieces := len(p.Pieces)
	if pieces > maxBeamPieces || p.Board.Area() < p.Board.Height()*p.Board.Width() {
		const reason = "gave up: the beam takes only open rectangles with up to 64 pieces"
		return puzzle.Result{Reason: reason, Stats: puzzle.Stats{"work": 0}}, nil
	}
	meter, rng := work.NewMeter(ctx, options.MaxWork), rand.New(rand.NewPCG(options.Seed, 3))
	tableBytes := int64(280 * max(p.Board.Height(), p.Board.Width()))
	meter.Afford(tableBytes, options.Memory)
	projections := projectAll(p, meter, options.Memory)
	if projections == nil {
		return puzzle.Stopped(meter.Err(), puzzle.Stats{"work": meter.Work()}), nil
	}
	maxWidth := (work.Budget(options.Memory) - tableBytes) / int64(1000+30*pieces)
	search := beam.Search[state, started]{Meter: meter, MaxWidth: maxWidth}
	var schemes [2]*scheme
	var store beam.Store[event]
	return search.Solve(p, &b.tries, func(number, width int) []puzzle.Rect {
		axis := number % len(projections)
		along := projections[axis]
		if schemes[axis] == nil {
			schemes[axis] = newScheme(along, &store)
			meter.Spend(500 + 80*pieces + 10*max(along.length, along.breadth))
		}
		s := schemes[axis]
		s.varied, search.Scheme = b.weights, s
		beam.Vary(rng, &s.varied.short, &s.varied.long, &s.varied.variety, &s.varied.behind, &s.varied.event)
		root := state{left: 1<<pieces - 1, events: []event{{0, int32(along.breadth)}}}
		if len(search.Run(root, pieces, width, 0)) < pieces {
			return nil
		}
		return s.finish(search.Paths, across{projection: along, meter: meter})
	})
}

// finish gives the second stage a short try on each complete first stage, and returns a tiling or nil.
func (s *scheme) finish(stages iter.Seq[[]started], second across) []puzzle.Rect {
	const patience = 1000 // steps for each piece and row
	steps := int64(patience * second.pieces * min(second.length, puzzle.MaxGrid))
	starts := make([]start, second.pieces)
	for stage := range stages {
		for i, made := range stage {
			m := s.moves[made.turn][made.piece]
			starts[i] = start{orientation{length: int(m.length), size: int(m.size)}, int(made.at)}
		}
		if rects := second.place(starts, steps); rects != nil {
			return rects
		}
	}
	return nil
}
