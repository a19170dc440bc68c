package auto

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"runtime"
	"slices"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/exact/axis"
	"github.com/packlab/packlab/exact/bitcover"
	"github.com/packlab/packlab/exact/count"
	"github.com/packlab/packlab/internal/portfolio"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// List implements puzzle.Lister.
func (s Solver) List(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options, visit func([]puzzle.Rect) bool,
) (puzzle.Stats, error) {
	return count.List(ctx, p, s, options, visit)
}

// Shard returns a solver that counts the index-th of so many shares, from 0. The shares
// depend on nothing but the problem, so those of any machines and budgets add up.
func (s Solver) Shard(index, shards int) puzzle.Solver {
	s.shard = count.Shard{Index: index, Count: shards}
	return s
}

// Count implements puzzle.Counter. Merging equal states can count any number of
// tilings. But large pieces in a rectangle often have few, and then fixing one axis
// first is far quicker.
func (s Solver) Count(ctx context.Context, p *puzzle.Puzzle, options puzzle.CountOptions,
) (*big.Int, puzzle.Stats, error) {
	var spent puzzle.Stats
	if scaled, ok := s.suitsAxis(p); ok && s.pilot(ctx, scaled) {
		n, stats, err := s.countByAxis(ctx, scaled, options)
		if !errors.Is(err, axis.ErrMany) {
			return n, stats, err
		}
		spent, options.Options = stats, reduce.Remaining(options.Options, stats)
	}
	n, stats, err := count.Count(ctx, p, s, s.shard, options)
	return n, stats.Add(spent), err
}

// suitsAxis reports whether p has large pieces that fill a rectangle, and returns it in its largest units.
func (s Solver) suitsAxis(p *puzzle.Puzzle) (scaled *puzzle.Puzzle, ok bool) {
	if !s.on[byAxis] || p.Spare() != 0 || len(p.Placed) > 0 {
		return nil, false
	}
	tight := *p
	tight.Waste = false
	scaled = reduce.Small(&tight)
	return scaled, !hasSmallPieces(scaled) && isPlainRectangle(scaled)
}

// pilot decides for all shards alike whether to count by one axis, as they cannot change their minds.
func (s Solver) pilot(ctx context.Context, p *puzzle.Puzzle) bool {
	budget := puzzle.Options{MaxWork: 100_000, Memory: 256 << 20}
	return s.shard.Count == 0 || new(axis.Tally).Join(work.WithHooks(ctx, work.Hooks{}), p, budget) != axis.ErrMany
}

// countByAxis runs a part of the tally for each core. Unless the count is a shard's,
// package count goes first, and keeps a small share in case it is the quicker.
func (s Solver) countByAxis(ctx context.Context, p *puzzle.Puzzle, options puzzle.CountOptions,
) (total *big.Int, _ puzzle.Stats, stop error) {
	type outcome struct {
		count *big.Int // only from package count
		err   error
	}
	const coreBytes, share, lead = 16 << 20, 15, 20_000 * work.Unit
	ctx, pool := work.NewPool(ctx, options.MaxWork)
	half := max(work.Budget(options.Memory)/2, 1)
	parts := max(1, min(int64(cmp.Or(options.Threads, runtime.GOMAXPROCS(0))), half/coreBytes))
	tally := &axis.Tally{Shard: s.shard.Index, Shards: s.shard.Count, Persist: s.shard.Count > 0}
	tally.Progress = options.Progress
	join := func(ctx context.Context) outcome {
		return outcome{err: tally.Join(ctx, p, puzzle.Options{Memory: half / parts})}
	}
	bySkylines := func(ctx context.Context) outcome {
		budget := puzzle.Options{Seed: options.Seed, Threads: 1, Memory: half}
		n, _, err := count.Count(ctx, p, s, s.shard, puzzle.CountOptions{Options: budget})
		return outcome{n, err}
	}
	members := slices.Repeat([]portfolio.Member[outcome]{{Share: share, Run: join}}, int(parts))
	if s.shard.Count == 0 {
		members = append(members, portfolio.Member[outcome]{Share: parts, Lead: lead, Run: bySkylines})
	}
	running := parts
	portfolio.Race(ctx, members, int(parts), func(member int, o outcome) bool {
		if member == int(parts) && errors.Is(o.err, work.ErrMemory) {
			return false
		}
		total, stop = o.count, o.err
		running--
		if running == 0 && total == nil && stop == nil {
			total = big.NewInt(tally.Total())
		}
		return total != nil || stop != nil
	})
	return total, puzzle.Stats{"work": pool.Work()}, cmp.Or(stop, pool.Err())
}

// CountCovers implements cover.Counter.
func (s Solver) CountCovers(ctx context.Context, p *cover.Problem, options puzzle.CountOptions,
) (*big.Int, puzzle.Stats, error) {
	ctx, pool := work.NewPool(ctx, options.MaxWork)
	count, stop := bitcover.Count(ctx, p, bitcover.Options{
		Threads: options.Threads, Memory: options.Memory, Progress: options.Progress,
		Shard: s.shard.Index, Shards: s.shard.Count,
	})
	return count, puzzle.Stats{"work": pool.Work()}, cmp.Or(stop, pool.Err())
}
