package packlab

import (
	"cmp"
	"context"
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// SampleOptions are the strategy, the seed and the budget of a sample.
type SampleOptions struct {
	// Options are as for Solve. Strategies other than auto list all solutions, and keep them to draw from.
	Options

	// Progress, if not nil, may be told how much is done of a count that comes before the first draw.
	Progress func(fraction float64)
}

// Sample yields tilings of p without end, each verified, or nothing if there is none. Every tiling
// that All would yield has exactly the same chance each time, whatever came before. The seed decides
// the draws, and the number of threads has no effect on them.
//
// Most draws go through exact counts. If those are out of reach, the sequence ends with the budget that
// ran out, as that of All does. It never yields a tiling that was chosen in any other way.
func Sample(ctx context.Context, p *puzzle.Puzzle, options SampleOptions) iter.Seq2[puzzle.Solution, error] {
	return listing(ctx, options.Options, func(c call, visit func(puzzle.Solution) bool) (puzzle.Stats, error) {
		s, ok := c.solver.(sampler)
		if !ok {
			list := func(keep func(puzzle.Solution) bool) (puzzle.Stats, error) { return c.listTilings(p, keep) }
			return nil, sampleList(c, list, visit)
		}
		if err := p.Validate(); err != nil {
			return nil, err
		}
		var fault error
		err := s.Sample(c.ctx, p, c.counting(options.Progress), c.random(), c.verifying(p, &fault, visit))
		return nil, cmp.Or(fault, err)
	})
}

// SampleCovers is Sample for an exact-cover problem. It yields each solution as its option numbers.
func SampleCovers(ctx context.Context, p *cover.Problem, options SampleOptions) iter.Seq2[[]int, error] {
	return listing(ctx, options.Options, func(c call, visit func([]int) bool) (puzzle.Stats, error) {
		s, ok := c.solver.(sampler)
		if !ok {
			list := func(keep func([]int) bool) (puzzle.Stats, error) { return c.listCovers(p, keep) }
			return nil, sampleList(c, list, visit)
		}
		var fault error
		err := s.SampleCovers(c.ctx, p, c.counting(options.Progress), c.random(), c.verifyingCovers(p, &fault, visit))
		return nil, cmp.Or(fault, err)
	})
}

// A sampler draws solutions without listing them, until visit returns false. It takes every rule of a puzzle.
type sampler interface {
	Sample(context.Context, *puzzle.Puzzle, puzzle.CountOptions, *rand.Rand, func([]puzzle.Rect) bool) error
	SampleCovers(context.Context, *cover.Problem, puzzle.CountOptions, *rand.Rand, func([]int) bool) error
}

func (c call) random() *rand.Rand { return rand.New(rand.NewPCG(c.budget.Seed, 0)) }

// sampleList keeps a whole list, and then draws from it.
func sampleList[S ~[]E, E any](c call, list func(func(S) bool) (puzzle.Stats, error), visit func(S) bool) error {
	const elementBytes = 48 // with the garbage
	var all []S
	var bytes int64
	var full error
	_, err := list(func(solution S) bool {
		all, bytes = append(all, slices.Clone(solution)), bytes+int64(1+len(solution))*elementBytes
		full = work.Afford(bytes, c.budget.Memory)
		return full == nil
	})
	if err := cmp.Or(full, err); err != nil || len(all) == 0 {
		return err
	}
	random := c.random()
	for c.ctx.Err() == nil && visit(slices.Clone(all[random.IntN(len(all))])) {
	}
	return context.Cause(c.ctx)
}
