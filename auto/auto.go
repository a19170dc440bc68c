// Package auto is the default strategy: a portfolio of the methods that suit the
// puzzle. schedule.go says which those are.
package auto

import (
	"context"
	"slices"

	"github.com/packlab/packlab/exact/axis"
	"github.com/packlab/packlab/exact/branch"
	"github.com/packlab/packlab/exact/count"
	"github.com/packlab/packlab/exact/refute"
	"github.com/packlab/packlab/exact/restart"
	"github.com/packlab/packlab/heuristic/bestfit"
	"github.com/packlab/packlab/heuristic/bestfit/stairs"
	"github.com/packlab/packlab/heuristic/dive"
	"github.com/packlab/packlab/heuristic/outline"
	"github.com/packlab/packlab/heuristic/skyline"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
)

// Solver is the auto strategy.
type Solver struct {
	on        [methodCount]bool
	schedules scheduleRule
	waste     wasteSettings
	shard     count.Shard

	skyline           skyline.Solver
	dive              dive.Solver
	backtrack, branch branch.Solver
	restart           restart.Solver
	refute            refute.Solver
	axis              axis.Solver
	outline           outline.Solver
	bestFit           bestfit.Solver
}

// New returns the strategy with its default settings.
func New() Solver {
	s := Solver{
		schedules: defaultRule, waste: wasteDefaults,
		skyline: skyline.New(), dive: dive.New(), backtrack: branch.Finding(), branch: branch.New(),
		restart: restart.New(), refute: refute.New(), axis: axis.New(), outline: outline.New(), bestFit: bestfit.New(),
	}
	s.skyline.Exact = false // that search is a method of its own here
	for i := range s.on {
		s.on[i] = true
	}
	return s
}

// Settings implements setting.Configurable.
func (s *Solver) Settings() []setting.Setting {
	passed := func(method, member string, settings []setting.Setting) []setting.Setting {
		return setting.When(method+"=on", setting.Within(member, settings...)...)
	}
	return slices.Concat(
		s.scheduleSettings(),
		s.waste.settings(),
		passed("skyline", "skyline", s.skyline.Settings()),
		passed("dive", "dive", s.dive.Settings()),
		passed("backtrack", "backtrack", s.backtrack.Settings()),
		passed("branch", "branch", s.branch.Settings()),
		passed("restart", "restart", s.restart.Settings()),
		passed("refute", "refute", s.refute.Settings()),
		passed("axis_beam", "axis", s.axis.BeamSettings()),
		passed("cumulative", "axis", s.axis.Waste.Settings()),
		passed("outline", "outline", s.outline.Settings()),
		passed("bestfit", "bestfit", s.bestFit.Settings()),
	)
}

// explainWork is the least work that may go into finding a readable proof for a
// puzzle that a search has refuted.
const explainWork = 5000

// Takes implements puzzle.Flexible.
func (Solver) Takes() puzzle.Rules { return puzzle.Rules{Waste: true, Upright: true, Vast: true} }

// Solve implements puzzle.Solver.
func (s Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	if p.Waste && s.waste.stairs {
		s.waste.stairs = false // the pieces that they leave have none
		return stairs.Solve(ctx, s, p, options)
	}
	if p.Waste || p.Board.Vast() { // the methods for waste need no grid
		return s.wasteSchedule(p).Solve(ctx, p, options)
	}
	return reduce.Scaled(ctx, scaled(s), p, options)
}

// scaled is auto on a puzzle that has no margin or common factor left.
type scaled Solver

func (s scaled) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	result, err := Solver(s).schedule(p).Solve(ctx, p, options)
	explains := s.on[byRefute] && !p.Board.Vast()
	if err != nil || result.Status != puzzle.Infeasible || result.Stats["by_refute"] > 0 || !explains {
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
	proof, err := s.refute.Solve(ctx, p, budget)
	result.Stats["work"] += proof.Stats["work"]
	if err != nil || proof.Status != puzzle.Infeasible {
		return result, nil
	}
	proof.Stats = result.Stats
	return proof, nil
}
