// Package judge holds the one judgement of an answer to a puzzle, which both
// "packlab verify" and the harness use. It shares no code with any solver.
//
// The puzzle alone says what is asked. One with a board asks for a tiling of that
// board, one with only a width for the lowest strip, and one with neither for the
// box of least area. Nothing in an answer changes the question.
package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/certificate"
)

// A Verdict is what a faultless answer has shown, and what it only claims.
type Verdict struct {
	// Status is Solved for a packing, which has been verified. Infeasible is the
	// solver's word unless it is Certified. Unknown is an answer that claims nothing.
	Status puzzle.Status

	// These are zero unless the packing is of a strip or a box.
	Height, Width int // of the rectangle that holds it
	Value         int // that height for a strip, and the area for a box
	Bound         int // the claim that no packing has a lower value, or 0; at most Value

	Certified bool // a certificate proves the Infeasible or the Bound
}

// ErrNoSize is the fault of a packing of a strip or a box that does not say how large that is.
var ErrNoSize = errors.New("the puzzle has no board, and the answer gives no height and width")

// Answer returns the first fault of an answer to p, or else its verdict.
//
// Two errors do not show the answer to be false: one that wraps certificate.ErrLimit,
// and one that wraps the cause of ctx's end. With those comes the verdict that the
// answer would have had without its certificate.
func Answer(ctx context.Context, p *puzzle.Puzzle, a puzzle.Answer) (Verdict, error) {
	switch a.Status {
	case puzzle.Infeasible.String():
		return refutation(ctx, p, a)
	case puzzle.Solved.String():
		if a.Solution == nil {
			return Verdict{}, errors.New("the answer is solved, but gives no solution")
		}
		if p.Board.Height() > 0 {
			return tiling(p, a)
		}
		return packing(ctx, p, a)
	}
	return Verdict{}, nil
}

// refutation judges the claim that p has no tiling.
func refutation(ctx context.Context, p *puzzle.Puzzle, a puzzle.Answer) (Verdict, error) {
	verdict := Verdict{Status: puzzle.Infeasible}
	switch {
	case len(a.Solution) > 0:
		return Verdict{}, errors.New("the answer is infeasible, and yet gives a solution")
	case a.Certificate == nil:
		return verdict, nil
	}
	if err := certificate.Check(ctx, p, a.Certificate); err != nil {
		return verdict, fmt.Errorf("certificate: %w", err)
	}
	verdict.Certified = true
	return verdict, nil
}

// tiling judges a solution on p's own board. A bound is then beside the question, and
// nothing says whether it is of a height or an area, so only one that fits neither is a fault.
func tiling(p *puzzle.Puzzle, a puzzle.Answer) (Verdict, error) {
	if err := puzzle.Verify(p, a.Solution); err != nil {
		return Verdict{}, err
	}
	height, width := cmp.Or(a.Height, p.Board.Height()), cmp.Or(a.Width, p.Board.Width())
	if err := checkBound(a, "height", height); err != nil && checkBound(a, "area", area(height, width)) != nil {
		return Verdict{}, err
	}
	return Verdict{Status: puzzle.Solved}, nil
}

// packing judges a solution of a strip or a box, in the rectangle that the answer names.
func packing(ctx context.Context, p *puzzle.Puzzle, a puzzle.Answer) (Verdict, error) {
	v := Verdict{Status: puzzle.Solved, Height: a.Height, Width: cmp.Or(a.Width, p.Width), Bound: a.Bound}
	objective := "height"
	v.Value = v.Height
	if p.Width == 0 {
		objective, v.Value = "area", area(v.Height, v.Width)
	}
	if err := checkFit(p, v.Height, v.Width, a.Solution); err != nil {
		return Verdict{}, err
	}
	if err := checkBound(a, objective, v.Value); err != nil {
		return Verdict{}, err
	}
	if a.Optimal {
		v.Bound = v.Value
	}
	if a.Certificate == nil {
		return v, nil
	}
	if err := certificate.CheckBound(ctx, p, v.Bound, a.Certificate); err != nil {
		return v, fmt.Errorf("certificate: %w", err)
	}
	v.Certified = true
	return v, nil
}

// checkFit returns the first fault of a packing of p's pieces in an open rectangle.
func checkFit(p *puzzle.Puzzle, height, width int, solution puzzle.Solution) error {
	if height == 0 && len(p.Pieces) == 0 && len(solution) == 0 {
		return nil // no pieces need no cells
	}
	if height == 0 || width == 0 {
		return ErrNoSize
	}
	rectangle, err := p.In(height, width)
	if err != nil {
		return err
	}
	return puzzle.Verify(rectangle, solution)
}

// checkBound returns what the answer's own packing, of the given value, says against its bound.
func checkBound(a puzzle.Answer, objective string, value int) error {
	switch {
	case a.Bound > value:
		return fmt.Errorf("a bound of %d, but its own packing has %s %d", a.Bound, objective, value)
	case a.Optimal && a.Bound > 0 && a.Bound < value:
		return fmt.Errorf("optimal, but its %s of %d does not meet its bound of %d", objective, value, a.Bound)
	}
	return nil
}

// area returns height * width, or the largest int if that would overflow.
func area(height, width int) int {
	if width > 0 && height > math.MaxInt/width {
		return math.MaxInt
	}
	return height * width
}
