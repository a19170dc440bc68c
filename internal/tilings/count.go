// Package tilings counts and lists the tilings of a board.
//
// It fills the holes one after another, each from the top down, and always puts
// the next piece in the corner of one valley of the skyline. So each tiling is
// reached on just one path, a move costs the same at any scale of the board, and
// what is left to do depends only on the skyline and on how many pieces of each
// shape are left. Package layers counts the paths through those states.
//
// The pieces must have the area of the holes. Every error is a budget's.
package tilings

import (
	"context"
	"math/big"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/layers"
	"github.com/packlab/packlab/internal/work"
)

// Count returns the number of ways to tile the set cells of board.
func Count(ctx context.Context, board grid.Grid, shapes []grid.Shape, options layers.Options) (*big.Int, error) {
	if len(shapes) == 0 {
		return big.NewInt(1), nil
	}
	p, err := newPlan(board, shapes, options.Memory, work.NewMeter(ctx, 0))
	if err != nil {
		return nil, err
	}
	options.Memory -= p.held
	return layers.Count(ctx, layers.Search{
		Root:     (&cursor{plan: p}).root(),
		MaxWords: p.maxWords(),
		MaxMoves: p.pieces,
		NewExpander: func(meter *work.Meter) layers.Expander {
			return (&cursor{plan: p, meter: meter, mergeMirror: true}).expand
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
func (h *hole) weight(r grid.Rect) int {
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
