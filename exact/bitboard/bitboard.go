// Package bitboard is a complete depth-first search on rows as machine words. Other
// strategies build on its [Engine]: restart, the endgames of dive and branch, and
// the hole test of refute.
//
// A node branches on the corner of the open region where the fewest shapes fit, or on
// a shape that has fewer places still: Knuth's rule of the fewest options ("Dancing
// Links", 2000), kept to the items where it is cheap and telling. It tries first the
// moves that smooth the outline, and remembers dead states. A node costs a few hundred
// nanoseconds, plus a nanosecond or two for every corner.
package bitboard

import (
	"context"
	"math"
	"math/big"

	"github.com/packlab/packlab/exact/count"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
	"github.com/packlab/packlab/puzzle/work"
)

// Solver is the bitboard strategy. The zero value has every idea on.
type Solver struct {
	FirstCell bool // branch on the first open cell, not on the tightest corner
	NoShapes  bool // never branch on a shape, nor count its placements
	NoOrder   bool // try placements as they come
	NoGaps    bool // do not check that gaps are sums of sides
	NoMemory  bool // do not remember dead states
}

// Settings implements setting.Configurable.
func (s *Solver) Settings() []setting.Setting {
	return Switches(&s.FirstCell, &s.NoOrder, &s.NoShapes, &s.NoGaps, &s.NoMemory)
}

// Takes implements puzzle.Flexible.
func (Solver) Takes() puzzle.Rules { return puzzle.Rules{Waste: true, Upright: true} }

// Solve implements puzzle.Solver.
func (s Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	if p.Waste {
		return reduce.Padded(ctx, s, p, options)
	}
	config := Config{FirstCell: s.FirstCell, NoShapes: s.NoShapes, NoOrder: s.NoOrder, NoGaps: s.NoGaps, NoMemory: s.NoMemory}
	engine := New(grid.From(p.Board), p.Shapes(), config, work.NewMeter(ctx, options.MaxWork), options.Memory)
	return engine.Result(p, engine.Run(math.MaxInt, nil), nil)
}

// List implements puzzle.Lister, by the search of docs/counting.md with s as its guide.
func (s Solver) List(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options, visit func([]puzzle.Rect) bool) (puzzle.Stats, error) {
	return count.List(ctx, p, s, options, visit)
}

// Count implements puzzle.Counter in the same way.
func (s Solver) Count(ctx context.Context, p *puzzle.Puzzle, options puzzle.CountOptions) (*big.Int, puzzle.Stats, error) {
	return count.Count(ctx, p, s, count.Shard{}, options)
}
