package packlab

import (
	"context"
	"errors"
	"time"

	"github.com/packlab/packlab/encode"
	"github.com/packlab/packlab/encode/cnf"
	"github.com/packlab/packlab/exact/sat"
	"github.com/packlab/packlab/puzzle"
)

// satSolver is the sat strategy.
type satSolver encode.CNFOptions

var errSATWork = errors.New("strategy sat cannot limit its work, as gini shows no counter; give it a timeout")

func (s satSolver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	if options.MaxWork != 0 {
		return puzzle.Result{}, errSATWork
	}
	start, stats := time.Now(), puzzle.Stats{}
	encoded, solver, err := s.load(ctx, p, options)
	encoding := time.Since(start)
	if encoded != nil {
		stats["variables"], stats["clauses"] = int64(encoded.Formula.Variables()), int64(encoded.Formula.Clauses())
	}
	var model []cnf.Lit
	var found bool
	if err == nil {
		model, found, err = solver.Solve(ctx)
	}
	result := puzzle.Result{Status: puzzle.Infeasible, Reason: "the SAT solver refuted the formula", Stats: stats}
	if err != nil {
		result, err = puzzle.Stopped(err, stats), nil
	} else if found {
		result, err = puzzle.Tiled(p, encoded.Tiling(model), stats)
	}
	result.Encoding = encoding
	return result, err
}

// load encodes p for gini. Every error is a budget's, and one that comes from
// loading leaves the encoding.
func (s satSolver) load(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (*encode.CNF, *sat.Solver, error) {
	s.Memory = options.Memory
	encoded, err := encode.ToCNF(ctx, p, encode.CNFOptions(s))
	if err != nil {
		return nil, nil, err
	}
	solver, err := sat.New(ctx, encoded.Formula, sat.Options{Seed: options.Seed, Memory: options.Memory})
	return encoded, solver, err
}

// list passes each tiling to visit until that returns false. It blocks a tiling
// by its placements alone, as the auxiliary variables may have many values.
func (s satSolver) list(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options, visit func([]puzzle.Rect) bool) error {
	if options.MaxWork != 0 {
		return errSATWork
	}
	encoded, solver, err := s.load(ctx, p, options)
	for err == nil {
		model, found, stop := solver.Solve(ctx)
		if !found || !visit(encoded.Tiling(model)) {
			return stop
		}
		// The placements are the first variables, and a tiling has one a piece.
		block := model[:len(p.Pieces)]
		for i := range block {
			block[i] = -block[i]
		}
		err = solver.Add(block...)
	}
	return err
}
