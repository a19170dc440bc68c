// Package outline tiles boards of any shape by a beam search over the outline of what is
// still open. It places pieces by their coordinates and never looks at cells, so it suits a
// few dozen large pieces, at any scale. A run costs about width x pieces x corners steps.
// docs/beams.md has the details.
package outline

import (
	"context"
	"math/rand/v2"
	"sync/atomic"

	"github.com/packlab/packlab/internal/beam"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
	"github.com/packlab/packlab/puzzle/work"
)

// Past these, even the narrowest beam takes seconds.
const maxPieces, maxVertices = 2000, 2000

// Solver is the outline strategy.
type Solver struct{ weights weights }

// New returns the strategy with its default settings.
func New() Solver {
	return Solver{weights{
		edge: 1.08, well: 0.57, perimeter: 0.05, short: 0.5, long: 0.77, variety: 0.5, misfit: 7,
		wellWidth: 0.59, step: 0.15, wellFits: 0.73, stepFits: 0.3, pieceFits: 1.08, restFits: 0.93, rest: 0.19,
	}}
}

// Settings implements setting.Configurable.
func (s *Solver) Settings() []setting.Setting {
	w := &s.weights
	return []setting.Setting{
		setting.Weight("edge", &w.edge, 0, 3, "the cost of each edge of the outline"),
		setting.Weight("well", &w.well, 0, 2, "the further cost of a well, an edge between two convex corners"),
		setting.Weight("perimeter", &w.perimeter, 0, 1, "the cost of the outline's length"),
		setting.Weight("short", &w.short, 0, 2, "of the log of the shorter side of each piece left"),
		setting.Weight("long", &w.long, 0, 2, "of its longer side"),
		setting.Weight("variety", &w.variety, 0, 1, "of each different side among them"),
		setting.Weight("misfit", &w.misfit, 0, 10, "of each that fits in no corner"),
		setting.Weight("well_width", &w.wellWidth, 0, 2, "the gain for the log of a well's width"),
		setting.Weight("step", &w.step, 0, 1.5, "for the log of a step's height"),
		setting.Weight("well_fits", &w.wellFits, 0, 2, "for pieces that just fill a well"),
		setting.Weight("step_fits", &w.stepFits, 0, 1.5, "for pieces that just level a step"),
		setting.Weight("piece_fits", &w.pieceFits, 0, 2, "for a corner where one piece meets the outline both ways"),
		setting.Weight("rest", &w.rest, 0, 1.5, "in the first guess, for the log of the gap that a move leaves"),
		setting.Weight("rest_fits", &w.restFits, 0, 2, "and for pieces that just fill that gap"),
	}
}

// Takes implements puzzle.Flexible.
func (Solver) Takes() puzzle.Rules { return puzzle.Rules{Upright: true} }

// Solve implements puzzle.Solver. It never answers Infeasible.
func (s Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	board, ok := regionOf(grid.From(p.Board), maxVertices)
	if !ok || len(p.Pieces) > maxPieces || len(p.Pieces) == 0 {
		const reason = "gave up: it takes 1 to 2,000 pieces, and an outline of up to 2,000 corners"
		return puzzle.Result{Reason: reason, Stats: puzzle.Stats{"work": 0}}, nil
	}
	// With the garbage of their growth, for each place in the beam and for the tables.
	pieces := len(p.Pieces)
	childBytes := 150 + pieces/8 + 4*(len(board)+40)
	placeBytes := int64(3 * (12*pieces + 2*builtPerPlace*childBytes))
	tableBytes := int64((p.Board.Height() + p.Board.Width()) * (pieces/2 + 32))
	if stop := work.Afford(tableBytes+placeBytes, options.Memory); stop != nil {
		return puzzle.Stopped(stop, puzzle.Stats{"work": 0}), nil
	}
	scheme, rng := newScheme(p), rand.New(rand.NewPCG(options.Seed, 4))
	search := beam.Search[state, placement]{
		Scheme: scheme, Meter: work.NewMeter(ctx, options.MaxWork), Surplus: builtPerPlace - 1,
		MaxWidth: (work.Budget(options.Memory) - tableBytes) / placeBytes,
	}
	search.Meter.Spend(1000 + 100*len(scheme.moves) + 10*len(scheme.sieves))
	return search.Solve(p, new(atomic.Int64), func(_, width int) (rects []puzzle.Rect) {
		scheme.weights = s.weights
		beam.Vary(rng, &scheme.short, &scheme.long, &scheme.variety, &scheme.perimeter)
		root, alive := scheme.root(board)
		if !alive {
			return nil
		}
		if placements := search.Run(root, pieces, width, 0); len(placements) == pieces {
			for _, placement := range placements {
				rects = append(rects, placement.rect())
			}
		}
		return rects
	})
}
