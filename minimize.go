package packlab

import (
	"context"

	"github.com/packlab/packlab/minimize"
	"github.com/packlab/packlab/puzzle"
)

// An Objective is what Minimize makes small.
type Objective = puzzle.Objective

// The objectives.
const (
	Height = puzzle.Height // of a strip as wide as the puzzle's Width, or its board
	Area   = puzzle.Area   // of a box, whatever sides the puzzle has
)

// MinimizeOptions say what to minimize, and within what budget. The zero value
// runs on all cores until it has proved an optimum.
type MinimizeOptions struct {
	// Options are as for Solve. A strategy that is a puzzle.Minimizer does all by itself.
	// Any other is asked, for one box after another, whether the pieces fit.
	Options

	// Unaided denies that other strategy the first packing and the first bounds, which
	// are otherwise auto's. The result then shows only what the strategy has found.
	Unaided bool

	// Objective defaults to Height, or to Area for a puzzle without a width.
	Objective Objective

	// Progress, if not nil, is told of each better packing and each higher bound. Until
	// there is a packing, the status is Unknown.
	// The search waits for it, and it is never called twice at once.
	Progress func(MinimizeResult)
}

// A MinimizeResult is the best packing that Minimize has found, and a proved bound.
type MinimizeResult struct {
	// Status is Solved if there is a packing, optimal or not, and Infeasible if no box
	// can hold the pieces. Short of the optimum, Reason says why the search ended, and
	// Stop is the budget that ran out, if one did.
	puzzle.Result

	Height, Width int  // of the box; Solution has passed puzzle.Verify for p.In(Height, Width)
	Bound         int  // no packing has a lower height, or a smaller area
	Optimal       bool // the packing meets the bound
}

// Minimize looks for the lowest strip or the smallest box that holds the pieces of p.
// It has a packing almost at once, and returns the best so far when a budget runs out
// or ctx ends. An error means a bad puzzle, bad options or a broken solver.
//
// With Options.Certify, the result has a Certificate that has passed certificate.CheckBound
// for its Bound, or says in Uncertified why it has none. The search then leaves a quarter
// of the time and the work to that. Short of an optimum, Bound is the highest that is certified.
func Minimize(ctx context.Context, p *puzzle.Puzzle, options MinimizeOptions) (MinimizeResult, error) {
	c, err := options.begin(ctx)
	defer c.end()
	if err != nil {
		return MinimizeResult{}, err
	}
	if p, err = p.Unsized(options.Objective); err != nil {
		return MinimizeResult{}, err
	}
	finish := func(r minimize.Result) MinimizeResult {
		c.finish(&r.Result)
		return MinimizeResult(r)
	}
	progress := func(r minimize.Result) {
		if options.Progress != nil {
			options.Progress(finish(r))
		}
	}
	minimizer, ok := c.solver.(puzzle.Minimizer)
	if !ok {
		minimizer = minimize.With(c.solver, p, !options.Unaided)
	}
	search := c
	if options.Certify {
		search = c.reserving()
		defer search.end()
	}
	result, err := minimize.Run(search.ctx, minimizer, p, search.budget, progress)
	if err == nil && options.Certify {
		err = c.certifyBound(p, &result)
	}
	if err != nil {
		return MinimizeResult{}, err
	}
	return finish(result), nil
}
