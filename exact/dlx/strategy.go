package dlx

// This file is the strategy dlx. It joins the exact-cover encoding to the engine in the
// other files, which knows nothing of rectangles.

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"time"

	"github.com/packlab/packlab/encode"
	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
	"github.com/packlab/packlab/puzzle/work"
)

// Solver is the dlx strategy.
type Solver struct{ First, Restarts, Distinct bool }

// NewSolver returns the strategy with its default settings.
func NewSolver() Solver { return Solver{Restarts: true} }

// Settings implements setting.Configurable.
func (s *Solver) Settings() []setting.Setting {
	return []setting.Setting{
		setting.Bool("branch", &s.First, "fewest", "first", "branch on the cell or shape with the fewest placements, or on the first open cell"),
		setting.Bool("restarts", &s.Restarts, "none", "luby", "start over with the placements in a new order, ever more rarely"),
		setting.Bool("pieces", &s.Distinct, "grouped", "distinct", "equal pieces are one item with a count, or an item each"),
	}
}

func (s Solver) engine(p *cover.Problem, o puzzle.Options) *Engine {
	options := Options{Restarts: s.Restarts, Seed: o.Seed, Threads: o.Threads, MaxWork: o.MaxWork, Memory: o.Memory}
	if s.First {
		options.Branch = First
	}
	return New(p, options)
}

// SolveCover implements cover.Solver.
func (s Solver) SolveCover(ctx context.Context, p *cover.Problem, options puzzle.Options) (cover.Result, error) {
	r, stop := s.engine(p, options).Find(ctx)
	return cover.Searched(r.Solution, r.Found, stop, puzzle.Stats{
		"work": r.Work, "nodes": r.Nodes, "restarts": r.Restarts, "items": int64(p.Items()), "options": int64(p.Options()),
	}), nil
}

// ListCovers implements cover.Lister.
func (s Solver) ListCovers(ctx context.Context, p *cover.Problem, options puzzle.Options, visit func([]int) bool) (puzzle.Stats, error) {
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
func (s Solver) CountCovers(ctx context.Context, p *cover.Problem, options puzzle.CountOptions) (*big.Int, puzzle.Stats, error) {
	ctx, pool := work.NewPool(ctx, options.MaxWork)
	e := s.engine(p, options.Options)
	count, stop := e.Count(ctx)
	return count, puzzle.Stats{"work": pool.Work(), "nodes": e.Nodes()}, cmp.Or(stop, pool.Err())
}

// encode returns p as an exact cover, and what is left of the budget for the
// engine, in whose matrix an entry takes three times as many bytes.
func (s Solver) encode(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (*encode.Cover, puzzle.Options, error) {
	quarter := max(work.Budget(options.Memory)/4, 1)
	encoded, stop := encode.ToCover(ctx, p, encode.CoverOptions{Distinct: s.Distinct, Memory: quarter})
	options.Memory = 3 * quarter
	return encoded, options, stop
}

// Takes implements puzzle.Flexible.
func (Solver) Takes() puzzle.Rules { return puzzle.Rules{Waste: true, Upright: true} }

// Solve implements puzzle.Solver.
func (s Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (result puzzle.Result, err error) {
	start := time.Now()
	encoded, options, stop := s.encode(ctx, p, options)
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

var errDistinct = errors.New("dlx:pieces=distinct cannot list or count, as it finds a tiling once for each way of swapping equal pieces")

// List implements puzzle.Lister.
func (s Solver) List(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options, visit func([]puzzle.Rect) bool) (puzzle.Stats, error) {
	if s.Distinct {
		return nil, errDistinct
	}
	encoded, options, stop := s.encode(ctx, p, options)
	if stop != nil {
		return nil, stop
	}
	return s.ListCovers(ctx, encoded.Problem, options, func(solution []int) bool { return visit(encoded.Tiling(solution)) })
}

// Count implements puzzle.Counter.
func (s Solver) Count(ctx context.Context, p *puzzle.Puzzle, options puzzle.CountOptions) (*big.Int, puzzle.Stats, error) {
	if s.Distinct {
		return nil, nil, errDistinct
	}
	encoded, rest, stop := s.encode(ctx, p, options.Options)
	if stop != nil {
		return nil, nil, stop
	}
	return s.CountCovers(ctx, encoded.Problem, puzzle.CountOptions{Options: rest})
}
