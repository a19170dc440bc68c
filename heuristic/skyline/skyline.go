// Package skyline tiles boards whose open cells form one rectangle. It works on
// the sides of pieces and never on cells, so its cost depends on the number of
// pieces and hardly on the board's scale. Three searches take turns: a beam
// search and an exhaustive one on the skyline of the placed pieces, and one that
// glues pieces into ever larger blocks. docs/skyline.md explains them. The
// skyline is that of Burke, Kendall and Whitwell ("A new placement heuristic for
// the orthogonal stock-cutting problem", 2004).
package skyline

import (
	"cmp"
	"context"
	"fmt"

	"github.com/packlab/packlab/internal/primitive/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// Solver is the skyline strategy. The zero value uses all its ideas.
type Solver struct {
	NoBeam  bool // leave out the beam search
	NoLearn bool // the beam learns nothing from the pieces that its last runs left over
	NoGlue  bool // leave out the search that glues pieces into blocks
	NoExact bool // leave out the exhaustive search, and so never answer Infeasible
	NoPrune bool // the exhaustive search cuts no branch by sums, areas or symmetry

	tuning *tuning // nil for the defaults
}

// Takes implements puzzle.Flexible.
func (Solver) Takes() puzzle.Rules { return puzzle.Rules{Upright: true} }

// Solve implements puzzle.Solver, on one thread. It gives up at once unless the
// open cells form one rectangle, and otherwise runs until it decides or is stopped.
func (s Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	none := puzzle.Stats{"work": 0, "nodes": 0}
	open, ok := grid.From(p.Board).Rectangle()
	if !ok {
		return puzzle.Result{Reason: "gave up: the open cells do not form one rectangle", Stats: none}, nil
	}
	if len(p.Upright) > 0 {
		return puzzle.Result{Reason: "gave up: some pieces may turn and others not", Stats: none}, nil
	}
	// The least is a narrow beam, the glue's forests and their tables of sides.
	if err := work.Afford(int64(400*(len(p.Pieces)+open.H+open.W)), options.Memory); err != nil {
		return puzzle.Stopped(err, none), nil
	}
	meter := work.NewMeter(ctx, options.MaxWork)
	b := newBox(p, open, cmp.Or(s.tuning, &defaults))
	t := newSchedule(s, b, meter, options)
	if t.idle() {
		return puzzle.Result{Reason: "gave up: no search that suits these pieces is switched on", Stats: none}, nil
	}
	switch rects, result := t.run(); result {
	case tiled:
		return puzzle.Tiled(p, b.toBoard(rects), t.stats())
	case refuted:
		reason := fmt.Sprintf("every way to fill the %dx%d rectangle from one side reaches a dead end (an exhaustive search, nodes: %d)",
			open.H, open.W, t.exact.nodes)
		return puzzle.Refuted(reason, t.stats()), nil
	}
	return puzzle.Stopped(meter.Err(), t.stats()), nil
}
