package auto

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/exact/axis"
	"github.com/packlab/packlab/exact/bitcover"
	"github.com/packlab/packlab/exact/count"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// SampleCovers passes uniform samples of the solutions of p to visit, until that returns false.
func (Solver) SampleCovers(ctx context.Context, p *cover.Problem, options puzzle.CountOptions, random *rand.Rand,
	visit func([]int) bool,
) error {
	ctx, _ = work.NewPool(ctx, options.MaxWork)
	budget := bitcover.Options{Threads: options.Threads, Memory: options.Memory, Progress: options.Progress}
	return bitcover.Sample(ctx, p, budget, random, visit)
}

// Sample is SampleCovers for the tilings of a puzzle, with all its rules. Where Count would go
// through them one by one, it keeps them all and draws from those.
func (s Solver) Sample(ctx context.Context, p *puzzle.Puzzle, options puzzle.CountOptions, random *rand.Rand,
	visit func([]puzzle.Rect) bool,
) error {
	ctx, _ = work.NewPool(ctx, options.MaxWork)
	if scaled, ok := s.suitsAxis(p); ok && reduce.Screen(p, nil) == "" && isPlainRectangle(p) {
		tilings, err := tilingsByAxis(ctx, scaled, options)
		if err == nil {
			for len(tilings) > 0 && visit(magnified(tilings[random.IntN(len(tilings))], scaled, p)) {
			}
			return nil
		}
		if !errors.Is(err, axis.ErrMany) && !errors.Is(err, work.ErrMemory) {
			return err
		}
	}
	return count.Sample(ctx, p, s, options.Options, random, visit)
}

// tilingsByAxis returns all tilings of an open rectangle. The tally meets each or an image of it.
func tilingsByAxis(ctx context.Context, p *puzzle.Puzzle, options puzzle.CountOptions) ([][]puzzle.Rect, error) {
	const pieceBytes = 128
	half := max(work.Budget(options.Memory)/2, 1)
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	found := map[string][]puzzle.Rect{}
	tally := axis.Tally{Progress: options.Progress, Visit: func(rects []puzzle.Rect) {
		for image := range count.Images(p, rects) {
			found[fmt.Sprint(image)] = image
		}
		if err := work.Afford(int64(len(found)*len(rects)*pieceBytes), half); err != nil {
			stop(err)
		}
	}}
	if err := tally.Join(ctx, p, puzzle.Options{Memory: half}); err != nil {
		return nil, err
	}
	if int64(len(found)) != tally.Total() {
		return nil, reduce.Wrong(fmt.Errorf("%d tilings were kept of %d counted", len(found), tally.Total()))
	}
	var tilings [][]puzzle.Rect
	for _, key := range slices.Sorted(maps.Keys(found)) {
		tilings = append(tilings, found[key])
	}
	return tilings, nil
}

// magnified returns a tiling of a scaled rectangle as one of the rectangle itself.
func magnified(tiling []puzzle.Rect, scaled, p *puzzle.Puzzle) (rects []puzzle.Rect) {
	down, across := p.Board.Height()/scaled.Board.Height(), p.Board.Width()/scaled.Board.Width()
	for _, r := range tiling {
		rects = append(rects, puzzle.Rect{Row: r.Row * down, Col: r.Col * across, H: r.H * down, W: r.W * across})
	}
	return rects
}
