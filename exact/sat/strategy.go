package sat

// This file is the strategy sat. It joins the Boolean encodings to the engine in
// sat.go, which knows nothing of rectangles.

import (
	"context"
	"errors"
	"time"

	"github.com/packlab/packlab/encode"
	"github.com/packlab/packlab/encode/cnf"
	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
)

// Strategy is the sat strategy.
type Strategy struct{ CNF encode.CNFOptions }

// Settings implements setting.Configurable.
func (s *Strategy) Settings() []setting.Setting {
	return []setting.Setting{
		setting.Choice("encoding", &s.CNF.Encoding, []encode.Encoding{encode.Edge, encode.Wall, encode.Sequential, encode.Pairwise}, "the clauses that keep placements apart"),
		setting.Choice("counter", &s.CNF.Counter, []encode.Counter{encode.Totalizer, encode.SequentialCounter}, "the circuit that counts a shape's placements"),
		setting.Bool("bound", &s.CNF.Exact, "at-least", "exact", "whether that count is bounded from below only"),
	}
}

var errWork = errors.New("strategy sat cannot limit its work, as gini shows no counter; give it a timeout")

// Takes implements puzzle.Flexible.
func (Strategy) Takes() puzzle.Rules { return puzzle.Rules{Waste: true, Upright: true} }

// Solve implements puzzle.Solver.
func (s Strategy) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (result puzzle.Result, err error) {
	if options.MaxWork != 0 {
		return result, errWork
	}
	start := time.Now()
	encoded, solver, stats, stop := s.load(ctx, p, options)
	encoding := time.Since(start)
	var model []cnf.Lit
	var found bool
	if stop == nil {
		model, found, stop = solver.Solve(ctx)
	}
	switch {
	case found:
		result, err = puzzle.Tiled(p, encoded.Tiling(model), stats)
	case stop == nil:
		result = puzzle.Refuted("the SAT solver refuted the formula", stats)
	default:
		result = puzzle.Stopped(stop, stats)
	}
	result.Encoding = encoding
	return result, err
}

// load encodes p for gini. Every error is a budget's.
func (s Strategy) load(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (*encode.CNF, *Solver, puzzle.Stats, error) {
	s.CNF.Memory = options.Memory
	encoded, stop := encode.ToCNF(ctx, p, s.CNF)
	if stop != nil {
		return nil, nil, puzzle.Stats{}, stop
	}
	solver, stop := New(ctx, encoded.Formula, Options{Seed: options.Seed, Memory: options.Memory})
	return encoded, solver, puzzle.Stats{"variables": int64(encoded.Formula.Variables()), "clauses": int64(encoded.Formula.Clauses())}, stop
}

// List implements puzzle.Lister. It blocks a tiling by its placements alone, as
// the auxiliary variables may have many values.
func (s Strategy) List(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options, visit func([]puzzle.Rect) bool) (puzzle.Stats, error) {
	if options.MaxWork != 0 {
		return nil, errWork
	}
	encoded, solver, stats, stop := s.load(ctx, p, options)
	for stop == nil {
		model, found, err := solver.Solve(ctx)
		if !found || !visit(encoded.Tiling(model)) {
			return stats, err
		}
		// The placements are the first variables, and a tiling has one a piece.
		block := model[:len(p.Pieces)]
		for i := range block {
			block[i] = -block[i]
		}
		stop = solver.Add(block...)
	}
	return stats, stop
}

// SolveCover implements cover.Solver.
func (s Strategy) SolveCover(ctx context.Context, p *cover.Problem, options puzzle.Options) (cover.Result, error) {
	var first []int
	stats, stop := s.ListCovers(ctx, p, options, func(solution []int) bool {
		first = solution
		return false
	})
	if stop == errWork {
		return cover.Result{}, stop
	}
	return cover.Searched(first, first != nil, stop, stats), nil
}

// ListCovers implements cover.Lister. An exact cover has one encoding, which no setting changes.
func (Strategy) ListCovers(ctx context.Context, p *cover.Problem, options puzzle.Options, visit func([]int) bool) (puzzle.Stats, error) {
	if options.MaxWork != 0 {
		return nil, errWork
	}
	stats := puzzle.Stats{"items": int64(p.Items()), "options": int64(p.Options())}
	for solution, stop := range Covers(ctx, p, Options{Seed: options.Seed, Memory: options.Memory}) {
		if stop != nil || !visit(solution) {
			return stats, stop
		}
	}
	return stats, nil
}
