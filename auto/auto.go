// Package auto is the default strategy: a portfolio of the methods that suit the
// puzzle. schedule.go says which those are.
package auto

import (
	"context"

	"github.com/packlab/packlab/exact/count"
	"github.com/packlab/packlab/exact/refute"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
)

// Solver is the auto strategy. The zero value has every method on.
type Solver struct {
	off       [methodCount]bool
	schedules *[kinds]schedule // nil for the defaults
	waste     wasteSettings
	shard     count.Shard
}

// explainWork is the least work that may go into finding a readable proof for a
// puzzle that a search has refuted.
const explainWork = 5000

// Takes implements puzzle.Flexible.
func (Solver) Takes() puzzle.Rules { return puzzle.Rules{Waste: true, Upright: true, Vast: true} }

// Solve implements puzzle.Solver.
func (s Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	if p.Waste {
		return s.wasteSchedule(p).Solve(ctx, p, options)
	}
	return reduce.Scaled(ctx, scaled(s), p, options)
}

// scaled is auto on a puzzle that has no margin or common factor left.
type scaled Solver

func (s scaled) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	result, err := Solver(s).schedule(p).Solve(ctx, p, options)
	if err != nil || result.Status != puzzle.Infeasible || result.Stats["by_refute"] > 0 || s.off[byRefute] {
		return result, err
	}
	// A hole or a colouring says more than "a search found nothing".
	budget := puzzle.Options{MaxWork: max(result.Stats["work"]/2, explainWork), Memory: options.Memory}
	if options.MaxWork > 0 {
		budget.MaxWork = min(budget.MaxWork, options.MaxWork-result.Stats["work"])
	}
	if budget.MaxWork < 1 {
		return result, nil
	}
	proof, err := refute.Solver{}.Solve(ctx, p, budget)
	result.Stats["work"] += proof.Stats["work"]
	if err != nil || proof.Status != puzzle.Infeasible {
		return result, nil
	}
	proof.Stats = result.Stats
	return proof, nil
}
