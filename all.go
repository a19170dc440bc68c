package packlab

import (
	"cmp"
	"context"
	"iter"

	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// All yields each tiling of p once, verified. Tilings that differ only by
// swapping equal pieces are one. Memory does not grow with their number, but for
// a clause each under the strategy sat.
//
// The solver must be a puzzle.Lister. An error comes last. It means what it does
// for Solve, or else that a budget ended the list early: then it matches
// context.DeadlineExceeded, context.Canceled, puzzle.ErrWork or puzzle.ErrMemory.
// The timeout includes the caller's time between tilings.
func All(ctx context.Context, p *puzzle.Puzzle, options Options) iter.Seq2[puzzle.Solution, error] {
	return listing(ctx, options, func(c call, visit func(puzzle.Solution) bool) (puzzle.Stats, error) {
		return c.listTilings(p, visit)
	})
}

// listing turns a function that visits solutions into a sequence whose error comes last.
func listing[S any](
	ctx context.Context, options Options, list func(call, func(S) bool) (puzzle.Stats, error),
) iter.Seq2[S, error] {
	return func(yield func(S, error) bool) {
		c, err := options.begin(ctx)
		defer c.end()
		wanted := true
		if err == nil {
			_, err = list(c, func(solution S) bool {
				wanted = yield(solution, nil)
				return wanted
			})
		}
		if err != nil && wanted {
			yield(*new(S), work.Restate(err, options.Memory))
		}
	}
}

// listTilings visits the tilings that the call's solver lists, once they are verified.
func (c call) listTilings(p *puzzle.Puzzle, visit func(puzzle.Solution) bool) (puzzle.Stats, error) {
	lister, err := solverAs[puzzle.Lister](c, "list or count tilings")
	if err := cmp.Or(err, p.Validate()); err != nil {
		return nil, err
	}
	var fault error
	stats, err := reduce.List(c.ctx, lister, p, c.budget, c.verifying(p, &fault, visit))
	return stats, cmp.Or(fault, err)
}

// verifying returns a visitor that passes on true tilings of p, and stops with the first fault.
func (c call) verifying(p *puzzle.Puzzle, fault *error, visit func(puzzle.Solution) bool) func([]puzzle.Rect) bool {
	return func(rects []puzzle.Rect) bool {
		solution, err := p.Assign(rects)
		*fault = cmp.Or(context.Cause(c.ctx), reduce.Wrong(cmp.Or(err, puzzle.Verify(p, solution))))
		return *fault == nil && visit(solution)
	}
}
