// Package count counts and lists the tilings of a board.
//
// It fills the holes one after another, each from the top down, and always puts
// the next piece in the corner of one valley of the skyline. So each tiling is
// reached on just one path, a move costs the same at any scale of the board, and
// what is left to do depends only on the skyline and on how many pieces of each
// shape are left. Package layers counts the paths through those states.
//
// Waste is one more shape, of 1 x 1, apart from any such pieces. Every error is a budget's.
package count

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"runtime"

	"github.com/packlab/packlab/exact/count/layers"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A Shard is one of the shares of a count. The zero value is all of it.
type Shard = layers.Share

// Count is puzzle.Counter's Count. Now and then it lets solver try to prove that
// the count is 0, unless that is nil.
func Count(ctx context.Context, p *puzzle.Puzzle, solver puzzle.Solver, shard Shard, options puzzle.CountOptions) (*big.Int, puzzle.Stats, error) {
	r := &refuter{ctx: ctx, puzzle: p, solver: solver, options: options.Options, effort: firstEffort}
	if solver != nil {
		outer := work.HooksOf(ctx)
		ctx = work.WithHooks(ctx, work.Hooks{Join: outer.Join, Pause: func(steps int64) error { return cmp.Or(r.pause(steps), outer.Call(steps)) }})
	}
	ctx, pool := work.NewPool(ctx, options.MaxWork)
	engine := layerOptions(options)
	engine.Share = shard
	n, err := count(ctx, grid.From(p.Board), withWaste(p), engine)
	if solver != nil && errors.Is(err, work.ErrMemory) {
		err = cmp.Or(r.try(lastEffort), err)
	}
	if err == errRefuted {
		n, err = new(big.Int), nil
	}
	return n, puzzle.Stats{"work": pool.Work()}, cmp.Or(err, pool.Err())
}

// withWaste returns the shapes of p, and last of all one for its spare cells, if it has any.
func withWaste(p *puzzle.Puzzle) []puzzle.Shape {
	if spare := p.Spare(); spare > 0 {
		return append(p.Shapes(), puzzle.Shape{H: 1, W: 1, Count: spare})
	}
	return p.Shapes()
}

func layerOptions(o puzzle.CountOptions) layers.Options {
	return layers.Options{Threads: cmp.Or(o.Threads, runtime.GOMAXPROCS(0)), Memory: work.Budget(o.Memory), Progress: o.Progress}
}

func count(ctx context.Context, board grid.Grid, shapes []puzzle.Shape, options layers.Options) (*big.Int, error) {
	if len(shapes) == 0 {
		return big.NewInt(int64(max(0, 1-options.Share.Index))), nil
	}
	p, err := newModel(board, shapes, options.Memory, work.NewMeter(ctx, 0))
	if err != nil {
		return nil, err
	}
	options.Memory -= p.held
	return layers.Count(ctx, layers.Search{
		Root:     (&cursor{model: p}).root(),
		MaxWords: p.maxWords(),
		MaxMoves: p.pieces,
		NewExpander: func(meter *work.Meter) layers.Expander {
			return (&cursor{model: p, meter: meter, mergeMirror: true}).expand
		},
	}, options)
}

func (c *cursor) expand(state []uint64, emit func([]uint64, uint64)) {
	if !c.enter(state) {
		return
	}
	for _, move := range c.fitting() {
		times := 1
		if move.shape == c.single {
			times = c.hole.weight(c.rect(move))
		}
		if times == 0 {
			continue
		}
		if child, ok := c.play(move); ok {
			emit(child, uint64(times))
		}
	}
}

// weight returns how many tilings one stands for in which a piece without equals
// lies on r. The hole's symmetries move that piece about, and as many tilings
// have it in one of those places as in another. So only the places whose centre
// is lowest are searched: small pieces fit anywhere, and to withhold one from the
// upper part cuts the most. Mirror images weigh alike, so they can still merge.
func (h *hole) weight(r puzzle.Rect) int {
	lowest := 0
	for _, s := range h.group {
		switch image := s.apply(r, h.height, h.width); {
		case 2*image.Row+image.H > 2*r.Row+r.H:
			return 0
		case 2*image.Row+image.H == 2*r.Row+r.H:
			lowest++
		}
	}
	return len(h.group) / lowest
}
