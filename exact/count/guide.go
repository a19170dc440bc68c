package count

// A search in a fixed order can spend ages under one bad move, on a board that a
// solver tiles at once. So when the list has found nothing for a while, it asks
// an oracle about the first state on its path that has given no tiling yet. If
// that has none, the list skips it. If it has one, the list starts it afresh and
// goes straight there, which repeats nothing, since nothing was listed. If the
// oracle cannot tell, both get more time. The oracle thus takes about half of
// the time at worst.

import (
	"context"
	"slices"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// An oracle tries, with so many units of work, to pack shapes into the set cells of open.
// It returns a tiling, or that it has proved that there is none, or neither.
type oracle func(open grid.Grid, shapes []puzzle.Shape, effort int64) (tiling []puzzle.Rect, refuted bool, err error)

// solverOracle asks a solver, and puts its work on the list's meter. That is done afterwards,
// and not by lending the meter, so that the solver may use all cores.
func solverOracle(ctx context.Context, solver puzzle.Solver, meter *work.Meter, options puzzle.Options) oracle {
	ctx = work.WithHooks(ctx, work.Hooks{})
	return func(open grid.Grid, shapes []puzzle.Shape, effort int64) ([]puzzle.Rect, bool, error) {
		rest := reduce.FromShapes(open.Board(), shapes, true)
		options.MaxWork = effort
		result, err := reduce.Solve(ctx, solver, rest, options)
		meter.Spend(int(result.Stats["work"] * work.Unit))
		if result.Status != puzzle.Solved {
			return nil, result.Status == puzzle.Infeasible, err
		}
		return rest.Rects(result.Solution), false, err
	}
}

// firstPatience is in units of work, and so is about a millisecond.
const firstPatience = 1 << 10

type guide struct {
	oracle   oracle
	board    grid.Grid
	patience int64
	deadline int64                  // in steps of the meter
	tiling   map[[2]int]puzzle.Rect // that the list is on its way to, by top-left cell
}

// wait lets the list search by itself for so much work.
func (l *lister) wait(patience int64) {
	g := &l.guide
	g.patience = max(patience, int64(16*g.board.H*g.board.W/work.Unit)) // asking costs that much
	g.tiling, g.deadline = nil, l.meter.Steps()+g.patience*work.Unit
}

func (l *lister) isStuck() bool {
	return l.meter.Steps() > l.guide.deadline && l.guide.oracle != nil && l.guide.tiling == nil
}

func (l *lister) ask() error {
	g := &l.guide
	depth := slices.IndexFunc(l.path, func(f frame) bool { return f.found == l.found })
	if depth < 0 {
		l.wait(g.patience)
		return nil
	}
	f, open := &l.path[depth], g.board.Clone()
	for _, rect := range l.rects[:depth] {
		open.Flip(rect)
	}
	var shapes []puzzle.Shape
	for i, shape := range l.shapes {
		shape.Count = l.stock.fields[i].get(f.state)
		if shape.Count > 0 && i != l.waste {
			shapes = append(shapes, shape)
		}
	}
	tiling, refuted, err := g.oracle(open, shapes, g.patience)
	switch {
	case refuted:
		l.backUp(depth)
		l.wait(firstPatience)
	case tiling == nil:
		l.wait(4 * g.patience)
	default:
		g.tiling = make(map[[2]int]puzzle.Rect, len(tiling))
		for _, rect := range tiling {
			g.tiling[[2]int{rect.Row, rect.Col}] = rect
		}
		l.path = l.path[:depth]
		l.descend(f.state)
	}
	return err
}

// followGuide puts the move of the oracle's tiling, if any, at the end of moves.
func (l *lister) followGuide(moves []orientation) {
	for i := 0; i < len(moves) && l.guide.tiling != nil; i++ {
		move := moves[i]
		rect := l.hole.onBoard(l.rect(move))
		piece, starts := l.guide.tiling[[2]int{rect.Row, rect.Col}]
		if isWaste := move.shape == l.waste; isWaste && !starts || !isWaste && piece == rect {
			copy(moves[i:], moves[i+1:])
			moves[len(moves)-1] = move
			return
		}
	}
}
