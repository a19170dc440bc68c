package puzzle

import (
	"cmp"
	"context"
	"errors"
	"fmt"
)

// An Objective is what packlab.Minimize makes small.
type Objective string

// The objectives.
const (
	Height Objective = "height" // of a strip as wide as the puzzle's Width, or its board
	Area   Objective = "area"   // of a box, whatever sides the puzzle has
)

// Unsized returns the strip or the box that an objective makes of p: a puzzle without a
// board, which has a Width only if it is a strip. An empty objective is Height, or
// Area for a puzzle without a width.
func (p *Puzzle) Unsized(objective Objective) (*Puzzle, error) {
	if p.Board.Solid() > 0 {
		return nil, errors.New(
			"the board has solid cells, and only an open strip or box can be minimized; solve takes it with --waste")
	}
	q := &Puzzle{Name: p.Name, Pieces: p.Pieces, NoRotate: p.NoRotate, Upright: p.Upright, Placed: p.Placed}
	if objective != Area {
		q.Width = cmp.Or(p.Board.Width(), p.Width)
	}
	switch {
	case objective != "" && objective != Height && objective != Area:
		return nil, fmt.Errorf("the objective is height or area, not %q", objective)
	case objective == Height && q.Width == 0:
		return nil, errors.New(
			"the puzzle has no width, so it has no lowest strip; the objective area finds its smallest box")
	case q.Width < 0 || q.Width > MaxSide:
		return nil, fmt.Errorf("a strip is from 1 to %d cells wide, not %d", MaxSide, q.Width)
	}
	return q, q.validatePieces()
}

// Value returns what is minimized, for a rectangle that holds the pieces of a strip
// or a box: its height if p has a Width, and otherwise its area.
func (p *Puzzle) Value(height, width int) int {
	if p.Width > 0 {
		return height
	}
	return height * width
}

// A Minimizer is a solver that finds low strips and small boxes by itself, and is not
// asked about one box after another. p is as Unsized returns it, and some box holds its
// pieces. It passes each better packing or bound to report, from any goroutine, until
// that returns false. If a budget ends the search, that is the error.
type Minimizer interface {
	Minimize(ctx context.Context, p *Puzzle, options Options, report func(Improvement) bool) (Stats, error)
}

// An Improvement is a packing, a bound or both. One that is no better than an earlier one is passed over.
type Improvement struct {
	Solution    Solution // a packing, or nil. Its box starts at row 0 and column 0, and ends where its pieces do
	Bound       int      // no packing has a lower height, or a smaller area; 0 says nothing
	Certificate []byte   // a proof of the bound, or nil
}
