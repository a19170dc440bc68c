package packlab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/packlab/packlab/auto"
	"github.com/packlab/packlab/minimize"
	"github.com/packlab/packlab/puzzle"
)

// An Objective is what Minimize makes small.
type Objective string

// The objectives.
const (
	Height Objective = "height" // of a strip as wide as the puzzle's Width, or its board
	Area   Objective = "area"   // of a box, whatever sides the puzzle has
)

// MinimizeOptions say what to minimize, and within what budget. The zero value
// runs on all cores until it has proved an optimum.
type MinimizeOptions struct {
	// Options are as for Solve. The strategy is asked, for one box after another,
	// whether the pieces fit. Of a box with a side past puzzle.MaxSide, it is asked only
	// if it takes Vast boards, as auto, axis and bestfit do. The first packing and the
	// first bounds are the same for every strategy.
	Options

	// Objective defaults to Height, or to Area for a puzzle without a width.
	Objective Objective

	// Progress, if not nil, is told of each better packing and each higher bound.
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
func Minimize(ctx context.Context, p *puzzle.Puzzle, options MinimizeOptions) (MinimizeResult, error) {
	c, err := options.begin(ctx)
	defer c.end()
	if err != nil {
		return MinimizeResult{}, err
	}
	if p, err = unsized(p, options.Objective); err != nil {
		return MinimizeResult{}, err
	}
	finish := func(r minimize.Result) MinimizeResult {
		r.Stop, r.Elapsed = stop(r.Stop), time.Since(c.start)
		return MinimizeResult(r)
	}
	inner := minimize.Options{Options: c.budget, Solver: c.solver, Shares: auto.MinimizeShares(c.solver, p)}
	if options.Progress != nil {
		inner.Progress = func(r minimize.Result) { options.Progress(finish(r)) }
	}
	result, err := minimize.Run(c.ctx, p, inner)
	if err != nil {
		return MinimizeResult{}, err
	}
	return finish(result), nil
}

// unsized returns p without a board, and with a width only if the objective needs one.
func unsized(p *puzzle.Puzzle, objective Objective) (*puzzle.Puzzle, error) {
	if p.Board.Area() < p.Board.Height()*p.Board.Width() {
		return nil, errors.New("the board has solid cells, and only an open strip or box can be minimized; solve takes it with --waste")
	}
	q := &puzzle.Puzzle{Pieces: p.Pieces, NoRotate: p.NoRotate, Upright: p.Upright, Placed: p.Placed}
	if objective != Area {
		q.Width = cmp.Or(p.Board.Width(), p.Width)
	}
	switch {
	case objective != "" && objective != Height && objective != Area:
		return nil, fmt.Errorf("the objective is height or area, not %q", objective)
	case objective == Height && q.Width == 0:
		return nil, errors.New("the puzzle has no width, so it has no lowest strip; the objective area finds its smallest box")
	case q.Width < 0 || q.Width > puzzle.MaxSide:
		return nil, fmt.Errorf("a strip is from 1 to %d cells wide, not %d", puzzle.MaxSide, q.Width)
	}
	sized, err := q.In(1, max(q.Width, 1))
	if err != nil {
		return nil, err
	}
	return q, sized.Validate()
}
