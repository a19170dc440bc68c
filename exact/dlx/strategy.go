package dlx

// This file is the strategy dlx. It joins the exact-cover encoding to the engine in the
// other files, which knows nothing of rectangles.

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"
	"time"

	"github.com/packlab/packlab/encode"
	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
	"github.com/packlab/packlab/puzzle/work"
)

// Solver is the dlx strategy. The fields are as in Options and encode.CoverOptions,
// but Order counts only with the rule Weighted: the others keep the given order.
type Solver struct {
	Branch                              Rule
	Order                               Order
	Restarts, Learn, Activity, Distinct bool
}

// NewSolver returns the strategy with its default settings.
func NewSolver() Solver { return Solver{Branch: Fewest, Order: Scarce, Restarts: true} }

// Settings implements setting.Configurable.
func (s *Solver) Settings() []setting.Setting {
	branch := setting.Choice("branch", &s.Branch, []Rule{Fewest, First, Weighted},
		"branch on the item with the fewest options, on the first, or on the one that fails most for its options")
	order := setting.Choice("order", &s.Order, []Order{Given, Scarce, Likely},
		"try its options with scarce items first, as they are given, or the likeliest first")
	restarts := setting.Bool("restarts", &s.Restarts, "none", "luby", "start over in a new order, ever more rarely")
	learn := setting.Switch("learn", &s.Learn, "learn a clause from each failure, as a SAT solver does")
	activity := setting.Switch("activity", &s.Activity, "branch on the option with the most part in recent failures")
	pieces := setting.Bool("pieces", &s.Distinct, "grouped", "distinct",
		"equal pieces are one item with a count, or an item each")
	return slices.Concat(
		[]setting.Setting{branch}, setting.When("branch=weighted", order),
		[]setting.Setting{restarts, learn}, setting.When("learn=on", activity),
		[]setting.Setting{pieces},
	)
}

func (s Solver) engine(p *cover.Problem, o puzzle.Options) *Engine {
	if s.Branch != Weighted {
		s.Order = Given
	}
	return New(p, Options{
		Branch: s.Branch, Order: s.Order, Restarts: s.Restarts, Learn: s.Learn, Activity: s.Activity,
		Seed: o.Seed, Threads: o.Threads, MaxWork: o.MaxWork, Memory: o.Memory,
	})
}

// SolveCover implements cover.Solver.
func (s Solver) SolveCover(ctx context.Context, p *cover.Problem, options puzzle.Options) (cover.Result, error) {
	r, stop := s.engine(p, options).Find(ctx)
	return cover.Searched(r.Solution, r.Found, stop, puzzle.Stats{
		"work": r.Work, "nodes": r.Nodes, "failures": r.Failures, "restarts": r.Restarts,
		"items": int64(p.Items()), "options": int64(p.Options()),
	}), nil
}

var (
	errLearn    = errors.New("dlx:learn=on cannot list or count, as it only looks for one solution")
	errDistinct = errors.New("dlx:pieces=distinct cannot list or count, " +
		"as it finds a tiling once for each way of swapping equal pieces")
)

// ListCovers implements cover.Lister.
func (s Solver) ListCovers(
	ctx context.Context, p *cover.Problem, options puzzle.Options, visit func([]int) bool,
) (puzzle.Stats, error) {
	if s.Learn {
		return nil, errLearn
	}
	ctx, pool := work.NewPool(ctx, 0)
	e := s.engine(p, options)
	var stop error
	for solution, err := range e.Solutions(ctx) {
		stop = err
		if stop != nil || !visit(solution) {
			break
		}
	}
	return puzzle.Stats{"work": pool.Work(), "nodes": e.Nodes()}, stop
}

// CountCovers implements cover.Counter.
func (s Solver) CountCovers(
	ctx context.Context, p *cover.Problem, options puzzle.CountOptions,
) (*big.Int, puzzle.Stats, error) {
	if s.Learn {
		return nil, nil, errLearn
	}
	ctx, pool := work.NewPool(ctx, options.MaxWork)
	e := s.engine(p, options.Options)
	count, stop := e.Count(ctx)
	return count, puzzle.Stats{"work": pool.Work(), "nodes": e.Nodes()}, cmp.Or(stop, pool.Err())
}

// encode returns p as an exact cover, and what is left of the budget for the engine.
func (s Solver) encode(ctx context.Context, p *puzzle.Puzzle, o puzzle.Options) (*encode.Cover, puzzle.Options, error) {
	quarter := max(work.Budget(o.Memory)/4, 1)
	encoded, stop := encode.ToCover(ctx, p, encode.CoverOptions{Distinct: s.Distinct, Memory: quarter})
	o.Memory = 3 * quarter
	return encoded, o, stop
}

// Takes implements puzzle.Flexible.
func (Solver) Takes() puzzle.Rules { return puzzle.Rules{Waste: true, Upright: true} }

// Solve implements puzzle.Solver.
func (s Solver) Solve(ctx context.Context, p *puzzle.Puzzle, o puzzle.Options) (result puzzle.Result, err error) {
	start := time.Now()
	encoded, options, stop := s.encode(ctx, p, o)
	encoding := time.Since(start)
	found := cover.Result{Stop: stop, Stats: puzzle.Stats{"work": 0}}
	if stop == nil {
		found, _ = s.SolveCover(ctx, encoded.Problem, options)
	}
	switch found.Status {
	case puzzle.Solved:
		result, err = puzzle.Tiled(p, encoded.Tiling(found.Solution), found.Stats)
	case puzzle.Infeasible:
		result = puzzle.Refuted("an exhaustive search found no tiling", found.Stats)
	default:
		result = puzzle.Stopped(found.Stop, found.Stats)
	}
	result.Encoding = encoding
	return result, err
}

// List implements puzzle.Lister.
func (s Solver) List(
	ctx context.Context, p *puzzle.Puzzle, options puzzle.Options, visit func([]puzzle.Rect) bool,
) (puzzle.Stats, error) {
	if s.Distinct {
		return nil, errDistinct
	}
	encoded, options, stop := s.encode(ctx, p, options)
	if stop != nil {
		return nil, stop
	}
	visitTiling := func(solution []int) bool { return visit(encoded.Tiling(solution)) }
	return s.ListCovers(ctx, encoded.Problem, options, visitTiling)
}

// Count implements puzzle.Counter.
func (s Solver) Count(ctx context.Context, p *puzzle.Puzzle, o puzzle.CountOptions) (*big.Int, puzzle.Stats, error) {
	if s.Distinct {
		return nil, nil, errDistinct
	}
	encoded, rest, stop := s.encode(ctx, p, o.Options)
	if stop != nil {
		return nil, nil, stop
	}
	return s.CountCovers(ctx, encoded.Problem, puzzle.CountOptions{Options: rest})
}
