// Package skyline tiles boards whose open cells form one rectangle. It works on
// the sides of pieces and never on cells, so its cost depends on the number of
// pieces and hardly on the board's scale. Two searches take turns: a beam search
// on the skyline of the placed pieces, and one that glues pieces into ever larger
// blocks. The exhaustive search of package axis runs beside them. See docs/beams.md. The
// skyline is that of Burke, Kendall and Whitwell ("A new placement heuristic for
// the orthogonal stock-cutting problem", 2004).
package skyline

import (
	"context"

	"github.com/packlab/packlab/exact/axis"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/portfolio"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// Solver is the skyline strategy.
type Solver struct {
	Beam, Glue, Exact bool // which searches run
	tuning            tuning
}

// Takes implements puzzle.Flexible.
func (Solver) Takes() puzzle.Rules { return puzzle.Rules{Upright: true} }

// Solve implements puzzle.Solver. It gives up at once unless the open cells form
// one rectangle, and otherwise runs until it decides or is stopped.
func (s Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	if _, ok := grid.From(p.Board).Rectangle(); !ok {
		return gaveUp("the open cells do not form one rectangle"), nil
	}
	if !s.Exact {
		return reduce.Scaled(ctx, heuristics(s), p, options)
	}
	return reduce.Scaled(ctx, portfolio.Solver{
		{Name: "skyline", Solver: heuristics(s), Seeded: true, Share: 7, Lead: 200, Memory: 1},
		{Name: "axis", Parts: axis.Searches, Share: 1, Memory: 1},
	}, p, options)
}

func gaveUp(reason string) puzzle.Result {
	return puzzle.Result{Reason: "gave up: " + reason, Stats: puzzle.Stats{"work": 0, "nodes": 0}}
}

// heuristics are the beam and the glue, on a board that is all open.
type heuristics Solver

func (s heuristics) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	if len(p.Upright) > 0 {
		return gaveUp("some pieces may turn and others not"), nil
	}
	// The least is a narrow beam, the glue's forests and their tables of sides.
	if stop := work.Afford(int64(400*(len(p.Pieces)+p.Board.Height()+p.Board.Width())), options.Memory); stop != nil {
		return puzzle.Stopped(stop, puzzle.Stats{"work": 0}), nil
	}
	meter := work.NewMeter(ctx, options.MaxWork)
	t := newSchedule(Solver(s), newBox(p, &s.tuning), meter, options)
	if t.idle() {
		return gaveUp("no search that suits these pieces is switched on"), nil
	}
	if rects := t.run(); rects != nil {
		return puzzle.Tiled(p, rects, t.stats())
	}
	return puzzle.Stopped(meter.Err(), t.stats()), nil
}
