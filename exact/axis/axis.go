// Package axis is the strategy that fixes one axis first: it gives each piece a
// row such that the widths in every row add up, and only then looks for columns.
// It suits a few dozen different pieces, of any size. A beam search looks for a
// tiling, and an exhaustive search can prove that there is none. docs/axis.md
// explains both, and the search that takes their place on a puzzle with waste.
package axis

import (
	"context"
	"slices"

	"github.com/packlab/packlab/internal/engine/cumulative"
	"github.com/packlab/packlab/internal/engine/oneaxis"
	"github.com/packlab/packlab/internal/engine/portfolio"
	"github.com/packlab/packlab/internal/engine/reduce"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
)

// Solver is the axis strategy.
type Solver struct {
	noBeam  bool
	weights *oneaxis.Weights
	waste   cumulative.Solver
}

// Settings implements setting.Configurable.
func (s *Solver) Settings() []setting.Setting {
	return slices.Concat([]setting.Setting{
		setting.Bool("beam", &s.noBeam, "on", "off", "run the beam search beside the exhaustive one"),
	}, oneaxis.Tune(&s.weights), s.waste.Settings())
}

// Takes implements puzzle.Flexible.
func (Solver) Takes() puzzle.Rules { return puzzle.Rules{Waste: true, Upright: true, Vast: true} }

// Solve implements puzzle.Solver.
func (s Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	if p.Waste {
		return s.waste.Solve(ctx, p, options)
	}
	methods := []portfolio.Method{{Name: "search", Parts: oneaxis.Searches, Share: 1, Memory: 1}}
	if !s.noBeam {
		beams := func(n int) []puzzle.Solver { return oneaxis.Beams(n, s.weights) }
		methods = append(methods, portfolio.Method{Name: "beam", Parts: beams, Share: 2, Lead: 2000, Memory: 3})
	}
	return reduce.Scaled(ctx, portfolio.Solver(methods), p, options)
}
