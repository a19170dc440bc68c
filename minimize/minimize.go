// Package minimize finds the lowest strip or the smallest box for some pieces.
// [Run] keeps the best of what a puzzle.Minimizer reports, and [Search] makes a
// Minimizer of any solver, by asking it about one box after another.
package minimize

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A Result has the best packing so far, if its status is Solved, and the best bound.
type Result struct {
	puzzle.Result
	Height, Width, Bound int
	Optimal              bool
}

// Run has m minimize p, which is as puzzle.Unsized returns it. It verifies every
// packing that it keeps, and tells progress of each better packing or bound.
func Run(
	ctx context.Context, m puzzle.Minimizer, p *puzzle.Puzzle, options puzzle.Options, progress func(Result),
) (Result, error) {
	b := best{puzzle: p, progress: progress, Result: Result{Width: p.Width}}
	if reason := hopeless(p); reason != "" {
		b.Result.Result = puzzle.Refuted(reason, nil)
		return b.Result, nil
	}
	if len(p.Pieces) == 0 {
		b.Status, b.Solution, b.Optimal = puzzle.Solved, puzzle.Solution{}, true
		return b.Result, nil
	}
	stats, err := m.Minimize(ctx, p, options, b.consider)

	b.mu.Lock()
	defer b.mu.Unlock()
	b.Stats, b.ended = stats, true
	switch err = cmp.Or(b.fault, err, context.Cause(ctx)); {
	case b.Optimal && !errors.Is(err, reduce.ErrWrong):
	case err == nil:
		b.Reason = "the strategy ended without a proof"
	case errors.Is(err, reduce.ErrVast):
		b.Reason = "gave up: " + err.Error()
	case work.RanOut(err) || errors.Is(err, context.Cause(ctx)):
		b.Reason, b.Stop = err.Error(), err
	default:
		return Result{}, err
	}
	return b.Result, nil
}

// hopeless says why no box holds the pieces of p, if that is so.
func hopeless(p *puzzle.Puzzle) (reason string) {
	for i, piece := range p.Pieces {
		tooWide := piece.W > p.Width && (piece.H > p.Width || !p.MayTurn(i))
		if _, placed := p.Placed[i]; p.Width > 0 && tooWide && !placed {
			return fmt.Sprintf("piece %d (%dx%d) is wider than the strip, of %d", i+1, piece.H, piece.W, p.Width)
		}
	}
	return reduce.Misplaced(p, 0, p.Width)
}

// best is what a Minimizer has shown so far.
type best struct {
	puzzle   *puzzle.Puzzle
	progress func(Result)

	mu sync.Mutex
	Result
	value int // of the packing, or 0
	fault error
	ended bool
}

// consider takes what is better in an improvement, and reports whether the search should go on.
func (b *best) consider(next puzzle.Improvement) (more bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.ended || b.fault != nil {
		return false
	}
	value, bound := b.value, b.Bound
	if next.Solution != nil {
		b.fault = reduce.Wrong(b.takePacking(next))
	}
	if next.Bound > b.Bound || next.Bound == b.Bound && next.Certificate != nil {
		b.Bound, b.Certificate = next.Bound, next.Certificate
	}
	if b.fault == nil && b.value > 0 && b.value < b.Bound {
		b.fault = reduce.Wrong(fmt.Errorf("the pieces fit %d x %d, below the bound of %d", b.Height, b.Width, b.Bound))
	}
	b.Optimal = b.value > 0 && b.value == b.Bound
	if b.fault == nil && (b.value != value || b.Bound != bound) {
		b.progress(b.Result)
	}
	return b.fault == nil && !b.Optimal
}

// takePacking verifies a packing, and keeps a copy if it is the best so far. Its box is
// the least that holds it.
func (b *best) takePacking(next puzzle.Improvement) error {
	p := b.puzzle
	if len(next.Solution) != len(p.Pieces) {
		return fmt.Errorf("%d placements for %d pieces", len(next.Solution), len(p.Pieces))
	}
	height, width := extent(p, p.Rects(next.Solution))
	box, err := p.In(height, width)
	if err == nil {
		err = puzzle.Verify(box, next.Solution)
	}
	if value := p.Value(height, width); err == nil && (b.value == 0 || value < b.value) {
		b.Status, b.Solution = puzzle.Solved, append(puzzle.Solution(nil), next.Solution...)
		b.Height, b.Width, b.value = height, width, value
	}
	return err
}

// extent returns the sides of the lowest strip or the smallest box around rects.
func extent(p *puzzle.Puzzle, rects []puzzle.Rect) (height, width int) {
	for _, r := range rects {
		height, width = max(height, r.Row+r.H), max(width, r.Col+r.W)
	}
	return height, cmp.Or(p.Width, width)
}
