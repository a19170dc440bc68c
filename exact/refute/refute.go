// Package refute looks for a short proof that a puzzle has no tiling, one that a
// person can read and a picture can show: a hole that no pieces fill, or a
// colouring, with whole weights or modulo some number. It never finds a tiling, and
// gives up when it has tried all that it knows. docs/strategies.md has the details.
package refute

import (
	"context"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
	"github.com/packlab/packlab/puzzle/work"
)

// Solver is the refute strategy.
type Solver struct{ holes, patterns, fit, modular bool }

// New returns the strategy with its default settings.
func New() Solver { return Solver{holes: true, patterns: true, fit: true, modular: true} }

// Settings implements setting.Configurable.
func (s *Solver) Settings() []setting.Setting {
	return []setting.Setting{
		setting.Switch("holes", &s.holes, "try to fill each hole on its own"),
		setting.Switch("patterns", &s.patterns, "try stripes and diagonals"),
		setting.Switch("fit", &s.fit, "derive a colouring from the linear relaxation"),
		setting.Switch("modular", &s.modular, "derive a colouring modulo some number by elimination"),
	}
}

// A prover holds what every kind of proof needs. Its methods return a result with
// a reason and a witness, or nil.
type prover struct {
	puzzle *puzzle.Puzzle
	open   grid.Grid
	shapes []puzzle.Shape
	meter  *work.Meter
	memory int64
}

// Takes implements puzzle.Flexible.
func (Solver) Takes() puzzle.Rules { return puzzle.Rules{Upright: true} }

// Solve implements puzzle.Solver. It never answers Solved.
func (s Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	pr := prover{p, grid.From(p.Board), p.Shapes(), work.NewMeter(ctx, options.MaxWork), options.Memory}
	var found *puzzle.Result
	if s.holes && len(pr.shapes) > 0 {
		found = pr.byHoles()
	}
	if found == nil && len(pr.shapes) > 0 && (s.patterns || s.fit) {
		found = pr.byColouring(s.patterns, s.fit)
	}
	if found == nil && s.modular {
		found = pr.byResidues()
	}
	stats := puzzle.Stats{"work": pr.meter.Work()}
	switch {
	case found != nil:
		found.Status, found.Stats = puzzle.Infeasible, stats
		return *found, nil
	case pr.meter.Err() != nil:
		return puzzle.Stopped(pr.meter.Err(), stats), nil
	}
	return puzzle.Result{Reason: "gave up: found no hole or colouring that rules a tiling out", Stats: stats}, nil
}
