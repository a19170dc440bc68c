package axis

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"github.com/packlab/packlab/internal/beam"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// projectAll returns the puzzle along its longer axis, and along the other unless
// that looks the same. It returns nil if the meter stops.
func projectAll(p *puzzle.Puzzle, meter *work.Meter, memory int64) []*projection {
	height, width := p.Board.Height(), p.Board.Width()
	need := height*width/2 + 200*(height+width+len(p.Pieces))
	if !meter.Afford(int64(2*need), memory) || !meter.Spend(2000+height*width/16+30*(height+width+len(p.Pieces))) {
		return nil
	}
	open, shapes := grid.From(p.Board), p.Shapes()
	first := project(open, shapes, width > height)
	turning := !slices.ContainsFunc(shapes, func(s puzzle.Shape) bool { return !s.Turns && s.H != s.W })
	if turning && height == width && slices.Equal(open.Words, open.Transposed().Words) {
		return []*projection{first}
	}
	return []*projection{first, project(open, shapes, width <= height)}
}

// Beams returns solvers that search one puzzle together, with ever wider beams.
// They never refute it, and take only open rectangles with at most 64 pieces.
func (s Solver) Beams(n int) []puzzle.Solver {
	return slices.Repeat([]puzzle.Solver{&beams{weights: s.weights}}, n)
}

type beams struct {
	weights weights
	runs    atomic.Int64 // begun
}

// Solve implements puzzle.Solver.
func (bs *beams) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	if len(p.Pieces) > maxBeamPieces || p.Board.Area() < p.Board.Height()*p.Board.Width() {
		return puzzle.Result{Reason: "gave up: the beam takes only open rectangles with up to 64 pieces", Stats: puzzle.Stats{"work": 0}}, nil
	}
	meter, rng := work.NewMeter(ctx, options.MaxWork), rand.New(rand.NewPCG(options.Seed, 3))
	projections := projectAll(p, meter, options.Memory)
	b := &beamSearch{meter: meter}
	maxWidth := work.Budget(options.Memory) / int64(600+16*len(p.Pieces))
	for meter.Afford(1000, options.Memory) {
		run := bs.runs.Add(1) - 1
		b.load(projections[int(run)%len(projections)])
		w := bs.weights
		beam.Vary(rng, &w.short, &w.long, &w.variety, &w.behind, &w.event)
		if rects := b.run(beam.Width(int(run), maxWidth), w); rects != nil {
			return puzzle.Tiled(p, rects, b.stats())
		}
		if !b.narrow && meter.Err() == nil {
			return puzzle.Result{Reason: "gave up: a beam that kept every state found no tiling", Stats: b.stats()}, nil
		}
	}
	return puzzle.Stopped(meter.Err(), b.stats()), nil
}
