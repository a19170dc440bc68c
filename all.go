package packlab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/tilings"
	"github.com/packlab/packlab/internal/work"
	"github.com/packlab/packlab/puzzle"
)

// All yields each tiling of p once, verified. Tilings that differ only by
// swapping equal pieces are one. Memory does not grow with their number, but for
// a clause each under the strategy sat.
//
// The strategy must be auto, bitboard, dlx or sat. An error comes last. It means
// what it does for Solve, or else that a budget ended the list early: then it
// matches context.DeadlineExceeded, context.Canceled, puzzle.ErrWork or
// puzzle.ErrMemory. The timeout includes the caller's time between tilings.
func All(ctx context.Context, p *puzzle.Puzzle, options Options) iter.Seq2[puzzle.Solution, error] {
	return func(yield func(puzzle.Solution, error) bool) {
		wanted := true
		err := all(ctx, p, options, func(solution puzzle.Solution) bool {
			wanted = yield(solution, nil)
			return wanted
		})
		if err != nil && wanted {
			yield(nil, err)
		}
	}
}

func all(ctx context.Context, p *puzzle.Puzzle, options Options, visit func(puzzle.Solution) bool) error {
	list, err := options.lister()
	if err != nil {
		return err
	}
	ctx, cancel, budget, err := options.begin(ctx, p)
	if err != nil {
		return err
	}
	defer cancel()
	if _, refuted := screen(p); refuted {
		return nil
	}
	var fault error
	err = list.list(limitWork(ctx, budget.MaxWork, nil), p, budget, func(rects []puzzle.Rect) bool {
		if fault = context.Cause(ctx); fault != nil {
			return false
		}
		solution, err := p.Assign(rects)
		if err = cmp.Or(err, puzzle.Verify(p, solution)); err != nil {
			fault = fmt.Errorf("%w: %w", ErrWrong, err)
		}
		return fault == nil && visit(solution)
	})
	return cmp.Or(fault, err)
}

// limitWork returns a context whose meters stop once they have together spent
// maxWork units; 0 is no limit. Unless it is nil, they also call pause with the
// units spent so far, and stop if it fails.
func limitWork(ctx context.Context, maxWork int64, pause func(spent int64) error) context.Context {
	var total atomic.Int64
	return work.WithPause(ctx, func(steps int64) error {
		switch spent := total.Add(steps) / work.Unit; {
		case maxWork > 0 && spent >= maxWork:
			return fmt.Errorf("%w: %d units", puzzle.ErrWork, maxWork)
		case pause != nil:
			return pause(spent)
		}
		return nil
	})
}

// A lister passes each tiling of a screened puzzle to visit, until that returns false.
type lister interface {
	list(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options, visit func([]puzzle.Rect) bool) error
}

func (o Options) lister() (lister, error) {
	solver, err := o.solver()
	if err != nil {
		return nil, err
	}
	if list, ok := solver.(lister); ok {
		return list, nil
	}
	if name, _, _ := strings.Cut(o.Strategy, ":"); o.Solver == nil && (name == "" || name == "auto" || name == "bitboard") {
		return guidedLister{solver}, nil
	}
	return nil, errors.New("only the strategies auto, bitboard, dlx and sat can list or count tilings")
}

// A guidedLister searches skylines, and asks its solver the way when it is stuck.
type guidedLister struct{ solver puzzle.Solver }

func (g guidedLister) list(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options, visit func([]puzzle.Rect) bool) error {
	half := max(work.Budget(options.Memory)/2, 1)
	oracle := func(open grid.Grid, shapes []grid.Shape, effort int64) ([]grid.Rect, bool, error) {
		board, err := puzzle.NewBoard(open.H, open.W, open.At)
		if err != nil {
			return nil, false, err
		}
		rest := &puzzle.Puzzle{Board: board, NoRotate: p.NoRotate}
		for _, shape := range shapes {
			rest.Pieces = append(rest.Pieces, slices.Repeat([]puzzle.Piece{{H: shape.H, W: shape.W}}, shape.Count)...)
		}
		// Its work is not on the list's meter, but is never more than that shows.
		result, err := Solve(work.WithPause(ctx, nil), rest,
			Options{Solver: g.solver, Seed: options.Seed, Threads: options.Threads, MaxWork: effort, Memory: half})
		var tiling []grid.Rect
		for i, at := range result.Solution {
			h, w := rest.Pieces[i].H, rest.Pieces[i].W
			if at.Turned {
				h, w = w, h
			}
			tiling = append(tiling, grid.Rect{Row: at.Row, Col: at.Col, H: h, W: w})
		}
		return tiling, result.Status == puzzle.Infeasible, err
	}
	return tilings.List(ctx, grid.From(p.Board), p.Shapes(), oracle, half, visit)
}
