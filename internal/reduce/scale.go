package reduce

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/sums"
	"github.com/packlab/packlab/puzzle"
)

// Scaled runs solver on p without its solid margin, and in the largest units that
// measure every piece and the outline. So magnifying a puzzle costs no work.
//
// No tiling is lost. Pushed up and left as far as they go, pieces rest on the
// outline or on each other, and so all lie at whole units.
func Scaled(
	ctx context.Context, solver puzzle.Solver, p *puzzle.Puzzle, options puzzle.Options,
) (puzzle.Result, error) {
	f := frameOf(p)
	small := f.apply(p)
	result, err := solver.Solve(ctx, small, options)
	if small == p {
		return result, err
	}
	for i, at := range result.Solution {
		result.Solution[i].Row, result.Solution[i].Col = f.Row+at.Row*f.down, f.Col+at.Col*f.across
	}
	// A piece that lies across blocks weighs a mean of what it would on whole ones, which keeps
	// a bound but no remainder. So for remainders, one cell of each block has all its weight.
	down, across := f.down, f.across
	if result.Claim.Relation == puzzle.Incongruent {
		down, across = 1, 1
	}
	for i, m := range result.Witness {
		row, col := f.Row+m.Row*f.down, f.Col+m.Col*f.across
		result.Witness[i].Rect = puzzle.Rect{Row: row, Col: col, H: m.H * down, W: m.W * across}
	}
	result.Claim.Holes *= int64(down * across)
	result.Claim.Pieces *= int64(down * across)
	if result.Status == puzzle.Infeasible {
		result.Reason += f.note()
	}
	return result, err
}

// Small returns the puzzle that Scaled solves. Without waste, it has as many tilings as p.
func Small(p *puzzle.Puzzle) *puzzle.Puzzle { return frameOf(p).apply(p) }

func (f frame) apply(p *puzzle.Puzzle) *puzzle.Puzzle {
	// A thin margin costs little, and is not worth a reason in other coordinates.
	cells, whole := f.H*f.W, p.Board.Height()*p.Board.Width()
	if cells == 0 || cells == whole || 2*cells > whole && cells > p.Board.Area() {
		return p
	}
	small := *p
	open := func(row, col int) bool { return p.Board.Open(f.Row+row*f.down, f.Col+col*f.across) }
	if p.Board.Area() == whole {
		open = nil
	}
	small.Board, _ = puzzle.NewBoard(f.H, f.W, open)
	small.Pieces = slices.Clone(p.Pieces)
	for i, piece := range p.Pieces {
		small.Pieces[i] = puzzle.Piece{H: piece.H / f.down, W: piece.W / f.across}
	}
	return &small
}

// note tells how to read the numbers in a reason.
func (f frame) note() string {
	switch {
	case f.down*f.across > 1:
		return fmt.Sprintf(" (counting blocks of %dx%d cells as one, from row %d, column %d)", f.down, f.across, f.Row,
			f.Col)
	case f.Row+f.Col > 0:
		return fmt.Sprintf(" (counting from row %d, column %d)", f.Row, f.Col)
	}
	return ""
}

// A frame is the part of a board that has open cells. Its place is in cells, and
// its sides are in units of down x across cells.
type frame struct {
	puzzle.Rect
	down, across int
}

func frameOf(p *puzzle.Puzzle) frame {
	f, turning := frame{}, false
	for i, piece := range p.Pieces {
		f.down, f.across = sums.GCD(f.down, piece.H), sums.GCD(f.across, piece.W)
		turning = turning || p.MayTurn(i)
	}
	var first grid.Corner
	left, bottom, right := p.Board.Width(), 0, 0
	for c := range cornersOf(p.Board) {
		if first.Sign == 0 {
			first = c
		}
		f.down, f.across = sums.GCD(f.down, c.Row-first.Row), sums.GCD(f.across, max(c.Col-first.Col, first.Col-c.Col))
		left, bottom, right = min(left, c.Col), c.Row, max(right, c.Col)
	}
	if turning {
		f.down = sums.GCD(f.down, f.across)
		f.across = f.down
	}
	if first.Sign != 0 {
		f.Rect = puzzle.Rect{Row: first.Row, Col: left, H: (bottom - first.Row) / f.down, W: (right - left) / f.across}
	}
	return f
}

func cornersOf(b puzzle.Board) iter.Seq[grid.Corner] {
	if b.Vast() { // two opposite corners say all
		return slices.Values([]grid.Corner{{Sign: 1}, {Row: b.Height(), Col: b.Width(), Sign: 1}})
	}
	return grid.From(b).Corners
}
