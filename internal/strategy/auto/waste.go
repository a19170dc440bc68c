package auto

// This file says which methods run on a puzzle with waste.

import (
	"context"

	"github.com/packlab/packlab/heuristic/bestfit"
	"github.com/packlab/packlab/internal/engine/portfolio"
	"github.com/packlab/packlab/internal/engine/reduce"
	"github.com/packlab/packlab/puzzle"
)

// padded is auto's methods for exact tilings, given a 1 x 1 piece for each spare cell.
type padded Solver

func (s padded) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	return reduce.Padded(ctx, Solver(s), p, options)
}

// wasteSchedule reads a puzzle with waste and says which methods get how much of the time.
func (s Solver) wasteSchedule(p *puzzle.Puzzle) portfolio.Solver {
	methods := portfolio.Solver{{Name: "bestfit", Solver: bestfit.Solver{}, Share: 1, Lead: 200, Memory: 1, Seeded: true}}
	if max(p.Board.Height(), p.Board.Width()) <= puzzle.MaxSide {
		methods = append(methods, portfolio.Method{Name: "padding", Solver: padded(s), Share: 1, Memory: 4, Seeded: true})
	}
	return methods
}
