package sat

// This file is the strategy sat. It joins the encodings to an engine, which knows
// nothing of rectangles: gini in sat.go, or a program of the user's.

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/packlab/packlab/encode"
	"github.com/packlab/packlab/encode/cnf"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
)

// A Decider holds a formula. Its methods are those of Solver.
type Decider interface {
	Solve(ctx context.Context, assume ...cnf.Lit) (model []cnf.Lit, found bool, err error)
	Add(clause ...cnf.Lit) error
}

// Strategy is the sat strategy.
type Strategy struct {
	CNF encode.CNFOptions

	// These are for strips and boxes.
	Descend bool // ask for a packing just better than the best, and not halfway to the bound
	Fresh   bool // give each question a formula of its own, and not assumptions on one

	// Engine, if not nil, loads formulas in place of gini. An error of it or its Decider
	// ends a search as a budget does, and is the result's Stop.
	Engine func(*cnf.Formula) (Decider, error)
}

// NewStrategy returns the strategy with its default settings.
func NewStrategy() Strategy {
	return Strategy{CNF: encode.CNFOptions{Encoding: encode.Auto, Reductions: encode.AllReductions}}
}

// Settings implements setting.Configurable.
func (s *Strategy) Settings() []setting.Setting {
	return append(s.CNF.Settings(),
		setting.Bool("search", &s.Descend, "bisect", "descend", "in minimize, which height or area to ask about"),
		setting.Bool("formula", &s.Fresh, "one", "fresh", "in minimize, whether all questions share a formula"))
}

// Takes implements puzzle.Flexible.
func (Strategy) Takes() puzzle.Rules { return puzzle.Rules{Waste: true, Upright: true, Vast: true} }

// A run is the strategy at work on one problem.
type run struct {
	Strategy
	seed  uint64
	stats puzzle.Stats
}

// begin refuses bad options. After it, every error is a budget's or the engine's.
func (s Strategy) begin(options puzzle.Options) (*run, error) {
	if options.MaxWork != 0 {
		return nil, errors.New("strategy sat cannot limit its work, as gini shows no counter; give it a timeout")
	}
	s.CNF.Encoding, s.CNF.Memory = cmp.Or(s.CNF.Encoding, encode.Auto), options.Memory
	if s.Engine == nil {
		s.CNF.Solver = footprint
	}
	return &run{Strategy: s, seed: options.Seed, stats: puzzle.Stats{}}, s.CNF.Check()
}

// load hands a formula to the engine.
func (r *run) load(ctx context.Context, f *cnf.Formula) (Decider, error) {
	r.stats.Add(puzzle.Stats{"variables": int64(f.Variables()), "clauses": int64(f.Clauses())})
	if r.Engine != nil {
		return r.Engine(f)
	}
	return New(ctx, f, Options{Seed: r.seed, Memory: r.CNF.Memory})
}

// Solve implements puzzle.Solver.
func (s Strategy) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	r, err := s.begin(options)
	if err != nil {
		return puzzle.Result{}, err
	}
	var result puzzle.Result
	encoding, stop := r.list(ctx, p, func(rects []puzzle.Rect) bool {
		result, err = puzzle.Tiled(p, rects, r.stats)
		return false
	})
	switch {
	case errors.Is(stop, reduce.ErrVast):
		result.Reason = "gave up: " + stop.Error()
	case stop != nil:
		result = puzzle.Stopped(stop, r.stats)
	case result.Status != puzzle.Solved:
		result = puzzle.Refuted("the SAT solver refuted the formula", r.stats)
	}
	result.Encoding = encoding
	return result, reduce.Wrong(err)
}

// List implements puzzle.Lister.
func (s Strategy) List(
	ctx context.Context, p *puzzle.Puzzle, options puzzle.Options, visit func([]puzzle.Rect) bool,
) (puzzle.Stats, error) {
	s.CNF.Reductions = s.CNF.Reductions.ForListing(p)
	r, err := s.begin(options)
	if err != nil {
		return nil, err
	}
	_, stop := r.list(ctx, p, visit)
	return r.stats, stop
}

// list visits the packings that the formula has, and returns the time before its first search.
func (r *run) list(ctx context.Context, p *puzzle.Puzzle, visit func([]puzzle.Rect) bool) (time.Duration, error) {
	start := time.Now()
	encoded, stop := encode.ToCNF(ctx, p, r.CNF)
	if stop != nil {
		return time.Since(start), stop
	}
	decider, stop := r.load(ctx, encoded.Release())
	encoding := time.Since(start)
	for stop == nil {
		model, found, err := decider.Solve(ctx)
		if !found || !visit(encoded.Tiling(model)) {
			return encoding, err
		}
		stop = decider.Add(encoded.Another(model)...)
	}
	return encoding, stop
}
