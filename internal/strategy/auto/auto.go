// Package auto is the default strategy: a portfolio of the methods that suit the
// puzzle. schedule.go says which those are, and race.go runs them.
package auto

import (
	"context"
	"math/big"

	"github.com/packlab/packlab/heuristic/refute"
	"github.com/packlab/packlab/internal/engine/reduce"
	"github.com/packlab/packlab/internal/engine/tilings"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// Solver is the auto strategy. The zero value has every method on.
type Solver struct {
	off    [methodCount]bool
	shares *shares // nil for the defaults
}

// explainWork is the least work that may go into finding a readable proof for a
// puzzle that a search has refuted.
const explainWork = 5000

// Takes implements puzzle.Flexible.
func (Solver) Takes() puzzle.Rules { return puzzle.Rules{Waste: true, Upright: true} }

// Solve implements puzzle.Solver. The counters are the winner's, with the work of
// all and a flag that names it.
func (s Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	if p.Waste {
		return reduce.Padded(ctx, s, p, options)
	}
	ctx, pool := work.NewPool(ctx, options.MaxWork)
	winner, result, err := race(ctx, p, s.schedule(p), options)
	if err != nil {
		return puzzle.Result{}, err
	}
	if stop := pool.Err(); stop != nil {
		winner, result = "", puzzle.Stopped(stop, nil)
	}
	if result.Status == puzzle.Infeasible && len(result.Witness) == 0 && winner != "refute" && !s.off[byRefute] {
		// A hole or a colouring says more than "a search found nothing".
		proof, err := refute.Solver{}.Solve(ctx, p, puzzle.Options{MaxWork: max(pool.Work()/2, explainWork), Memory: options.Memory})
		if err == nil && proof.Status == puzzle.Infeasible {
			proof.Stats = result.Stats
			result = proof
		}
	}
	if winner == "" {
		result.Stats = puzzle.Stats{}
	} else {
		result.Stats["by_"+winner] = 1
	}
	result.Stats["work"] = pool.Work()
	return result, nil
}

// List implements puzzle.Lister.
func (s Solver) List(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options, visit func([]puzzle.Rect) bool) (puzzle.Stats, error) {
	return tilings.List(ctx, p, s, options, visit)
}

// Count implements puzzle.Counter.
func (s Solver) Count(ctx context.Context, p *puzzle.Puzzle, options puzzle.CountOptions) (*big.Int, puzzle.Stats, error) {
	return tilings.Count(ctx, p, s, options)
}
