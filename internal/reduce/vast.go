package reduce

// This file is the way of a vast board, on which nothing may be done by the cell.

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sort"

	"github.com/packlab/packlab/puzzle"
)

// ErrVast says why a method that works by the cell cannot take a vast board.
var ErrVast = fmt.Errorf("this works cell by cell, and so takes boards up to %d cells a side", puzzle.MaxGrid)

// solveVast is Solve for a vast puzzle that Screen has passed. A tiling may be that of
// a small board, magnified. Otherwise the solver gets it as puzzle.Rules describes.
func solveVast(ctx context.Context, solver puzzle.Solver, p *puzzle.Puzzle, o puzzle.Options) (puzzle.Result, error) {
	if !p.Waste && len(p.Placed) == 0 && !Small(p).Board.Vast() {
		return Scaled(ctx, reducing{solver}, p, o)
	}
	if !Takes(solver).Vast {
		return puzzle.Result{Reason: "gave up: " + ErrVast.Error()}, nil
	}
	q := *p
	q.Waste = p.Spare() > 0 || len(p.Placed) > 0
	return solver.Solve(ctx, &q, o)
}

// reducing is a solver behind Solve.
type reducing struct{ solver puzzle.Solver }

func (r reducing) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	return Solve(ctx, r.solver, p, options)
}

// Misplaced says why the pieces placed in advance cannot all lie on an open
// rectangle, or returns "". A side of 0 has no end.
func Misplaced(p *puzzle.Puzzle, height, width int) (reason string) {
	var placed []int
	rect := func(i int) puzzle.Rect { return p.Pieces[i].At(p.Placed[i]) }
	for _, i := range slices.Sorted(maps.Keys(p.Placed)) {
		if r := rect(i); height > 0 && r.Row+r.H > height || width > 0 && r.Col+r.W > width {
			return fmt.Sprintf("piece %d is placed in advance past the side of the board", i+1)
		}
		placed = append(placed, i)
	}
	slices.SortStableFunc(placed, func(a, b int) int { return p.Placed[a].Row - p.Placed[b].Row })

	var crossed []puzzle.Rect // by the row at hand, from left to right
	row := 0
	for _, i := range placed {
		r := rect(i)
		if r.Row > row {
			row, crossed = r.Row, slices.DeleteFunc(crossed, func(c puzzle.Rect) bool { return c.Row+c.H <= r.Row })
		}
		next := sort.Search(len(crossed), func(j int) bool { return crossed[j].Col+crossed[j].W > r.Col })
		if next < len(crossed) && crossed[next].Col < r.Col+r.W {
			return fmt.Sprintf("piece %d is placed in advance where it overlaps another", i+1)
		}
		crossed = slices.Insert(crossed, next, r)
	}
	return ""
}
