package count

import (
	"context"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/memo"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A frame is one state on the path of a depth-first search.
type frame struct {
	state   []uint64
	untried []orientation // the last goes first
	shape   int           // of the move that leads on
	found   int           // tilings before this state was reached
}

type lister struct {
	cursor
	path    []frame
	rects   []puzzle.Rect // rects[i] leads on from path[i]
	waste   int           // the shape that is no piece, or -1
	scratch []puzzle.Rect
	found   int
	dead    memo.Set // states without a tiling
	guide   guide
}

// List is puzzle.Lister's List. When it is stuck it asks solver the way, which
// has half of the memory. That does not grow with the number of tilings.
func List(ctx context.Context, p *puzzle.Puzzle, solver puzzle.Solver, options puzzle.Options,
	visit func([]puzzle.Rect) bool,
) (puzzle.Stats, error) {
	options.Memory = max(work.Budget(options.Memory)/2, 1)
	if p.Spare() >= looseSpare && !p.Board.Vast() {
		return listLoose(ctx, p, solver, options, visit)
	}
	meter := work.NewMeter(ctx, options.MaxWork)
	var err error
	switch {
	case needsPositions(p):
		err = listByPositions(p, options.Memory, meter, visit)
	case p.Board.Vast(): // which cannot be drawn for an oracle
		err = list(meter, cellsOf(p.Board), withWaste(p), p.Spare() > 0, nil, options.Memory, visit)
	default:
		oracle := solverOracle(ctx, solver, meter, options)
		err = list(meter, cellsOf(p.Board), withWaste(p), p.Spare() > 0, oracle, options.Memory, visit)
	}
	return puzzle.Stats{"work": meter.Work()}, err
}

func listByPositions(p *puzzle.Puzzle, memory int64, meter *work.Meter, visit func([]puzzle.Rect) bool) error {
	c, err := byPositions(p, memory, meter, nil)
	if err != nil {
		return err
	}
	c.List(visit)
	return meter.Err()
}

// list leaves out the last shape's rectangles if that is waste. The oracle may be nil.
// An error of the oracle's ends the list.
func list(meter *work.Meter, board grid.Grid, shapes []puzzle.Shape, waste bool, oracle oracle, memory int64,
	visit func([]puzzle.Rect) bool,
) error {
	if len(shapes) == 0 {
		visit(nil)
		return nil
	}
	p, err := newModel(board, shapes, memory, meter)
	if err != nil {
		return err
	}
	const pieceBytes, maxDeadBytes = 256, 64 << 20
	l := lister{cursor: cursor{model: p, meter: meter}, guide: guide{oracle: oracle, board: board}}
	l.waste = -1
	if waste {
		l.waste = len(shapes) - 1
	}
	deadBytes := min((memory-p.held)/4, maxDeadBytes)
	l.dead = memo.New(deadBytes)
	held := p.held + deadBytes + int64(p.pieces*pieceBytes)
	if err := work.Afford(held, memory); err != nil {
		return err
	}
	l.path, l.rects = make([]frame, 0, p.pieces), make([]puzzle.Rect, p.pieces)
	l.wait(firstPatience)

	held += l.descend(l.root())
	for len(l.path) > 0 && meter.Spend(10) {
		if held > memory {
			return work.Afford(held, memory)
		}
		if l.isStuck() {
			if err := l.ask(); err != nil {
				return err
			}
			continue
		}
		switch child, ok := l.step(); {
		case !ok:
		case len(child) > 0:
			held += l.descend(child)
		default:
			l.found++
			if !meter.Spend(board.H*min(board.W, 64*board.Stride)+100*p.pieces) || !visit(l.tiling()) {
				return meter.Err()
			}
			l.wait(firstPatience)
		}
	}
	return meter.Err()
}

// tiling returns the rectangles on the path that are pieces.
func (l *lister) tiling() []puzzle.Rect {
	l.scratch = l.scratch[:0]
	for i, rect := range l.rects {
		if l.path[i].shape != l.waste {
			l.scratch = append(l.scratch, rect)
		}
	}
	return l.scratch
}

// descend puts state on the path, unless it has no tiling. It returns the bytes
// that this took.
func (l *lister) descend(state []uint64) int64 {
	if l.dead.Has(state) {
		return 0
	}
	f := &l.path[:len(l.path)+1][len(l.path)]
	bytes := func() int64 { return int64(2 * (8*cap(f.state) + 24*cap(f.untried))) } // half is garbage
	before := bytes()
	f.state = append(f.state[:0], state...)
	if l.enter(f.state) {
		f.untried, f.found = append(f.untried[:0], l.fitting()...), l.found
		l.path = l.path[:len(l.path)+1]
		l.followGuide(f.untried)
	}
	return bytes() - before
}

// step plays the next move of the last state on the path, or else backs up.
func (l *lister) step() (child []uint64, ok bool) {
	depth := len(l.path) - 1
	f := &l.path[depth]
	if len(f.untried) == 0 {
		l.backUp(depth)
		return nil, false
	}
	if &l.state[0] != &f.state[0] && !l.enter(f.state) {
		return nil, false // the meter has stopped
	}
	move := f.untried[len(f.untried)-1]
	f.untried = f.untried[:len(f.untried)-1]
	f.shape, l.rects[depth] = move.shape, l.hole.onBoard(l.rect(move))
	return l.play(move)
}

// backUp leaves the state at depth, all of whose tilings are listed.
func (l *lister) backUp(depth int) {
	if f := l.path[depth]; f.found == l.found {
		l.dead.Add(f.state)
	}
	l.path = l.path[:depth]
}
