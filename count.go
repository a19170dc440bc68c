package packlab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"time"

	"github.com/packlab/packlab/exact/count"
	"github.com/packlab/packlab/internal/memo"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// CountOptions say what to count, and within what budget. The zero value counts
// all tilings on all cores.
type CountOptions struct {
	// Options are as for Solve. A solver that is no puzzle.Counter counts by
	// listing, as dlx and sat do: a check on the default, and far slower.
	Options

	// UpToSymmetry counts as one the tilings that a rotation or reflection of the
	// board maps to each other. A symmetry applies only if it keeps the open cells,
	// the pieces placed in advance and, where some may not turn, the set of pieces.
	UpToSymmetry bool

	// Limit, unless it is 0, ends the count at so many solutions. With 2, a count
	// soon tells whether a solution is unique.
	Limit int64

	// Shards, unless it is 0, splits the count into so many shares, of which only
	// Shard, from 1, is counted. With one release and strategy they add up, whatever
	// the machines and budgets. Only auto also splits the work.
	Shard, Shards int

	// Progress, if not nil, is called now and then with an estimate, from 0 to 1,
	// of how much of the search is done. It may fall as well as rise.
	Progress func(fraction float64)
}

// A CountResult is the outcome of Count.
type CountResult struct {
	Count   *big.Int // nil if a budget ran out: never a part of the count
	Stop    error    // that budget, to be matched as puzzle.Result's Stop is
	Elapsed time.Duration
	Limited bool // the count ended at its limit, and there may be more solutions
	Stats   puzzle.Stats
}

// Count returns the exact number of tilings of p. Tilings that differ only by
// swapping equal pieces are one. An error means a bad puzzle or bad options.
func Count(ctx context.Context, p *puzzle.Puzzle, options CountOptions) (CountResult, error) {
	return counting(ctx, options, func(c call) (*big.Int, puzzle.Stats, error) {
		if !options.UpToSymmetry {
			return c.countTilings(p, options)
		}
		if p.Board.Vast() {
			return nil, nil, fmt.Errorf("counting up to symmetry: %w", reduce.ErrVast)
		}
		// Symmetric tilings are few, so their part of the progress is small.
		const part = 0.75
		all, stats, err := c.countTilings(p, CountOptions{Progress: options.progress(0, part)})
		if err != nil || all.Sign() == 0 {
			return all, stats, err
		}
		budget := puzzle.CountOptions{Options: reduce.Remaining(c.budget, stats), Progress: options.progress(part, 1)}
		classes, more, err := count.Classes(c.ctx, p, all, budget)
		return classes, more.Add(stats), err
	})
}

func (o CountOptions) check() error {
	sharded := o.Shard != 0 || o.Shards != 0
	switch {
	case o.Limit < 0:
		return errors.New("a limit cannot be negative")
	case sharded && (o.Shard < 1 || o.Shard > o.Shards || o.Shards > maxShards):
		return fmt.Errorf("there is no shard %d of %d: they count from 1, and may be up to %d",
			o.Shard, o.Shards, maxShards)
	case o.UpToSymmetry && (sharded || o.Limit > 0), sharded && o.Limit > 0:
		return errors.New("a count can be up to symmetry, have a limit or be a shard, but only one of these")
	}
	return nil
}

const maxShards = 1_000_000

// progress reports a stage of the count as the part from one fraction to another.
func (o CountOptions) progress(from, to float64) func(float64) {
	if o.Progress == nil {
		return nil
	}
	return func(fraction float64) { o.Progress(from + fraction*(to-from)) }
}

// counting runs count as a call, and tells a budget that ran out from a fault.
func counting(ctx context.Context, options CountOptions, count func(call) (*big.Int, puzzle.Stats, error),
) (CountResult, error) {
	c, err := options.begin(ctx)
	defer c.end()
	if err := cmp.Or(err, options.check()); err != nil {
		return CountResult{}, err
	}
	n, stats, err := count(c)
	result := CountResult{Elapsed: time.Since(c.start), Stats: stats}
	switch {
	case err == nil && (n == nil || n.Sign() < 0):
		return CountResult{}, reduce.Wrong(errors.New("the solver's count is missing or negative"))
	case err == nil:
		result.Count, result.Limited = n, options.Limit > 0 && n.Cmp(big.NewInt(options.Limit)) == 0
	case work.RanOut(err) || errors.Is(err, context.Cause(c.ctx)):
		result.Stop = c.stop(err)
	default:
		return CountResult{}, err
	}
	return result, nil
}

// A sharder can count a share of the solutions with a share of the work.
type sharder interface {
	Shard(index, count int) puzzle.Solver
}

// counterFor returns the call's solver as a counter, if it can make this count without listing.
func counterFor[Counter any](c call, options CountOptions) (counter Counter, ok bool) {
	solver := c.solver
	if options.Shards > 1 {
		s, ok := solver.(sharder)
		if !ok {
			return counter, false
		}
		solver = s.Shard(options.Shard-1, options.Shards)
	}
	counter, ok = solver.(Counter)
	return counter, ok && options.Limit == 0
}

func (c call) counting(progress func(float64)) puzzle.CountOptions {
	return puzzle.CountOptions{Options: c.budget, Progress: progress}
}

func (c call) countTilings(p *puzzle.Puzzle, options CountOptions) (*big.Int, puzzle.Stats, error) {
	if err := p.Validate(); err != nil {
		return nil, nil, err
	}
	if counter, ok := counterFor[puzzle.Counter](c, options); ok {
		return reduce.Count(c.ctx, counter, p, c.counting(options.Progress))
	}
	hash := func(r puzzle.Rect) uint64 {
		return memo.Hash([]uint64{uint64(r.Row), uint64(r.Col), uint64(r.H), uint64(r.W)})
	}
	return countByListing(options.Limit, func(visit func(puzzle.Solution) bool) (puzzle.Stats, error) {
		return c.listTilings(p, func(tiling puzzle.Solution) bool {
			return !inShard(options, p.Rects(tiling), hash) || visit(tiling)
		})
	})
}

// inShard shares out the solutions of a list by a hash that no order of their parts changes.
func inShard[Part any](o CountOptions, solution []Part, hash func(Part) uint64) bool {
	if o.Shards < 2 {
		return true
	}
	var sum uint64
	for _, part := range solution {
		sum += hash(part)
	}
	return sum%uint64(o.Shards) == uint64(o.Shard-1)
}

// countByListing counts one by one, which would take centuries to overflow 64 bits.
func countByListing[S any](limit int64, list func(visit func(S) bool) (puzzle.Stats, error),
) (*big.Int, puzzle.Stats, error) {
	var n int64
	stats, err := list(func(S) bool {
		n++
		return n != limit
	})
	return big.NewInt(n), stats, err
}
