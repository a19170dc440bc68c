// Package count counts and lists the tilings of a board.
//
// It fills the holes one after another, each from the top down, and always puts
// the next piece in the corner of one valley of the skyline. So each tiling is
// reached on just one path, a move costs the same at any scale of the board, and
// what is left to do depends only on the skyline and on how many pieces of each
// shape are left. Package layers counts the paths through those states.
//
// Waste is one more shape, of 1 x 1, apart from any such pieces. Where there is much of it
// and the pieces are few, package positions counts instead. Every error is a budget's.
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
// the count is 0. A puzzle may have placed pieces only if its board is vast.
func Count(ctx context.Context, p *puzzle.Puzzle, solver puzzle.Solver, shard Shard, options puzzle.CountOptions,
) (*big.Int, puzzle.Stats, error) {
	r := newRefuter(ctx, p, solver, options.Options)
	ctx, pool := work.NewPool(r.watch(ctx), options.MaxWork)
	n, err := countEitherWay(ctx, p, shard, options)
	if errors.Is(err, work.ErrMemory) || err == errOutOfReach {
		err = cmp.Or(r.lastTry(err), err)
	}
	if err == errRefuted {
		n, err = new(big.Int), nil
	}
	return n, puzzle.Stats{"work": pool.Work()}, cmp.Or(err, pool.Err())
}

// countEitherWay counts by skylines or by positions.
func countEitherWay(ctx context.Context, p *puzzle.Puzzle, shard Shard, options puzzle.CountOptions) (*big.Int, error) {
	var total *big.Int
	bySkylines := func(maxWork int64) (err error) {
		engine := layerOptions(options)
		engine.Share = shard
		if maxWork > 0 {
			engine.Progress = nil // of a trial, it says nothing about the count
		}
		ctx, _ := work.NewPool(ctx, maxWork)
		total, err = count(ctx, cellsOf(p.Board), withWaste(p), engine)
		return err
	}
	trial, meter := bySkylines, work.NewMeter(ctx, 0)
	if shard.Count > 1 {
		trial = nil
	}
	c, err := byPositions(p, options.Memory, meter, trial)
	switch {
	case err != nil:
	case c != nil:
		total = new(big.Int)
		for done, n := range c.Counts(shard.Index, shard.Count) {
			total.Add(total, n)
			if options.Progress != nil {
				options.Progress(done)
			}
		}
	case total == nil:
		err = bySkylines(0)
	}
	return total, cmp.Or(meter.Err(), err)
}

// withWaste returns the shapes of p, and last of all one for its spare cells, if it has any.
func withWaste(p *puzzle.Puzzle) []puzzle.Shape {
	if spare := p.Spare(); spare > 0 {
		return append(p.Shapes(), puzzle.Shape{H: 1, W: 1, Count: spare})
	}
	return p.Shapes()
}

func layerOptions(o puzzle.CountOptions) layers.Options {
	threads := cmp.Or(o.Threads, runtime.GOMAXPROCS(0))
	return layers.Options{Threads: threads, Memory: work.Budget(o.Memory), Progress: o.Progress}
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
