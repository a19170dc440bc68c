// Package axis tiles a board in two stages (Clautiaux, Carlier and Moukrim, "A
// new exact method for the two-dimensional orthogonal packing problem", 2007).
//
// The first stage gives each piece only its row, so that in every row the pieces'
// widths add up to the open cells. It goes down the board from one event, a row
// where pieces end, to the next, and starts there pieces that fill the gap. That
// leaves out the order of the pieces within a row, and so is a far smaller search
// than one over tilings. The second stage finds that order. With a few dozen
// different pieces it seldom fails.
//
// [Solver.Beams] search the first stage for a likely solution, and [Searches] search it
// exhaustively. Both work along either axis, and by the sides of pieces, not by cells.
// With waste, package cumulative takes their place. docs/axis.md has an example.
package axis

import (
	"context"

	"github.com/packlab/packlab/exact/axis/cumulative"
	"github.com/packlab/packlab/internal/portfolio"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
)

// Solver is the axis strategy.
type Solver struct {
	Beam   bool
	Waste  cumulative.Solver
	Stacks bool // the beam fits those of stacks.go, where pieces cannot turn
}

// New returns the strategy with its default settings.
func New() Solver { return Solver{Beam: true, Waste: cumulative.New(), Stacks: true} }

// Settings implements setting.Configurable.
func (s *Solver) Settings() []setting.Setting { return append(s.BeamSettings(), s.Waste.Settings()...) }

// BeamSettings are those that matter without waste.
func (s *Solver) BeamSettings() []setting.Setting {
	beam := setting.Switch("beam", &s.Beam, "run the beam search beside the exhaustive one")
	stacks := setting.Switch("stacks", &s.Stacks, "where pieces cannot turn, ask how columns and rows can be filled")
	return append([]setting.Setting{beam}, setting.When("beam=on", stacks)...)
}

// Takes implements puzzle.Flexible.
func (Solver) Takes() puzzle.Rules { return puzzle.Rules{Waste: true, Upright: true, Vast: true} }

// Solve implements puzzle.Solver.
func (s Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	if p.Waste {
		return s.Waste.Solve(ctx, p, options)
	}
	methods := []portfolio.Method{{Name: "search", Parts: Searches, Share: 1, Memory: 1}}
	if s.Beam {
		methods = append(methods, portfolio.Method{Name: "beam", Parts: s.Beams, Share: 2, Lead: 2000, Memory: 3})
	}
	if p.Board.Vast() { // its tables are far smaller there, so it is the first to decide a few pieces
		methods = append(methods, portfolio.Method{Name: "cumulative", Solver: s.Waste, Share: 1, Memory: 1})
	}
	return reduce.Scaled(ctx, portfolio.Solver(methods), p, options)
}
