package stairs

// This file hands the pieces that are left to another solver, and puts its answer on the stairs.

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/packlab/packlab/internal/bin"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// buildWithin leaves most of the work to the search that follows.
func buildWithin(ctx context.Context, p bin.Problem, options puzzle.Options) Stairs {
	return Build(p, work.NewMeter(ctx, (options.MaxWork+3)/4), options.Memory)
}

// rest returns the strip of the pieces that are left.
func (s Stairs) rest(width int) *puzzle.Puzzle {
	rest := &puzzle.Puzzle{Width: width, Waste: true, Upright: map[int]bool{}}
	for _, shape := range s.Rest {
		for range shape.Count {
			rest.Upright[len(rest.Pieces)] = !shape.Turns
			rest.Pieces = append(rest.Pieces, puzzle.Piece{H: shape.H, W: shape.W})
		}
	}
	return rest
}

// Solve decides a puzzle with waste by a solver that takes such puzzles. The stairs climb the longer side.
func Solve(ctx context.Context, solver puzzle.Solver, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	if p.Board.Solid() > 0 || len(p.Placed) > 0 {
		return solver.Solve(ctx, p, options)
	}
	b := bin.Problem{H: p.Board.Height(), W: p.Board.Width(), Shapes: p.Shapes()}
	transposed, lines := b.W > b.H, "rows"
	if transposed {
		b, lines = b.Transposed(), "columns"
	}
	ctx, pool := work.NewPool(ctx, options.MaxWork)
	s := buildWithin(ctx, b, options)
	if s.Height == 0 {
		result, err := solver.Solve(ctx, p, options)
		result.Stats = counted(result.Stats, pool)
		return result, err
	}
	rects, result, err := s.fill(ctx, solver, b, options)
	switch stats := counted(result.Stats, pool); {
	case err != nil || result.Status == puzzle.Unknown:
		return puzzle.Result{Reason: result.Reason, Stop: result.Stop, Stats: stats}, err
	case result.Status == puzzle.Infeasible:
		reason := fmt.Sprintf("pieces that cannot lie side by side need %d %s, and there are %d", s.Height, lines, b.H)
		if s.Height <= b.H {
			reason += "; those that fit beside none of them do not fit the rest"
		}
		return puzzle.Refuted(reason, stats), nil
	case transposed:
		return puzzle.Tiled(p, bin.Transpose(rects), stats)
	default:
		return puzzle.Tiled(p, rects, stats)
	}
}

// fill has a solver pack the rest of a bin.
func (s Stairs) fill(
	ctx context.Context, solver puzzle.Solver, b bin.Problem, options puzzle.Options,
) (rects []puzzle.Rect, result puzzle.Result, err error) {
	switch {
	case len(s.Rest) == 0 && s.Height <= b.H:
		return s.Rects, puzzle.Result{Status: puzzle.Solved}, nil
	case s.Height >= b.H:
		return nil, puzzle.Result{Status: puzzle.Infeasible}, nil
	}
	rest, err := s.rest(b.W).In(b.H-s.Height, b.W)
	if err == nil {
		result, err = reduce.Solve(ctx, solver, rest, options)
	}
	if err == nil && result.Status == puzzle.Solved {
		rects = s.Above(rest.Rects(result.Solution))
	}
	return rects, result, err
}

// counted returns a solver's counters, with the work on the stairs.
func counted(stats puzzle.Stats, pool *work.Pool) puzzle.Stats {
	return stats.Add(puzzle.Stats{"work": pool.Work() - stats["work"]})
}

// Minimize finds the lowest strip for pieces of which none is placed in advance. It leaves
// the rest to the minimizer that choose returns for them.
func Minimize(
	ctx context.Context, choose func(rest *puzzle.Puzzle) puzzle.Minimizer,
	p *puzzle.Puzzle, options puzzle.Options, report func(puzzle.Improvement) bool,
) (stats puzzle.Stats, err error) {
	ctx, pool := work.NewPool(ctx, options.MaxWork)
	b := bin.Problem{H: math.MaxInt, W: p.Width, Shapes: p.Shapes()}
	s := buildWithin(ctx, b, options)
	if s.Height == 0 {
		stats, err = choose(p).Minimize(ctx, p, options, report)
		return counted(stats, pool), err
	}
	s.Rects = slices.Clip(s.Rects)
	rest := s.rest(b.W)
	onStairs := func(next puzzle.Improvement) bool {
		whole := puzzle.Improvement{Bound: s.Height + next.Bound}
		if next.Solution != nil {
			// These are the puzzle's pieces, and the caller verifies where they lie.
			whole.Solution, _ = p.Assign(s.Above(rest.Rects(next.Solution)))
		}
		return report(whole)
	}
	if len(s.Rest) == 0 {
		onStairs(puzzle.Improvement{Solution: puzzle.Solution{}})
	} else {
		stats, err = choose(rest).Minimize(ctx, rest, options, onStairs)
	}
	return counted(stats, pool), err
}
