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

// Solver is the bitboard strategy.
type Solver struct {
	Corner, Order, Shapes, Gaps, Memory bool // see Settings
	scores                              scores
}

// scores are the terms of a move's score. They decide only the order in which moves are tried.
type scores struct{ area, length, corner, harm, noise int }

// New returns the strategy with its default settings.
func New() Solver {
	return Solver{
		Corner: true, Order: true, Shapes: true, Gaps: true, Memory: true,
		scores: scores{area: 320, length: 64, corner: 128, harm: 800, noise: 32},
	}
}

// Settings implements setting.Configurable.
func (s *Solver) Settings() []setting.Setting {
	return []setting.Setting{
		setting.Bool("branch", &s.Corner, "first", "corner", "branch on the tightest corner, or the first open cell"),
		setting.Bool("order", &s.Order, "none", "outline", "try first the large pieces that smooth the outline"),
		setting.Switch("shapes", &s.Shapes, "count the places of scarce shapes, and branch on them"),
		setting.Switch("gaps", &s.Gaps, "leave only gaps that are sums of sides"),
		setting.Switch("memory", &s.Memory, "remember dead states"),
	}
}

// Weights declares the terms of a move's score, for a strategy that searches with noise.
func (s *Solver) Weights() []setting.Setting {
	w := &s.scores
	harm := setting.Weight("harm", &w.harm, 0, 3000, "its penalty for taking all the places of a scarce piece")
	order := setting.When("order=outline",
		setting.Weight("area", &w.area, 0, 1000, "a move's score for each doubling of its piece's area"),
		setting.Weight("length", &w.length, 0, 400, "its score for each doubling of the longer side"),
		setting.Weight("corner", &w.corner, 0, 400, "its score for each corner that the outline loses"),
		setting.When("shapes=on", harm)[0],
	)
	return append(order, setting.Number("noise", &w.noise, 0, 200, "the mean of the noise in a move's score"))
}

// Takes implements puzzle.Flexible.
func (Solver) Takes() puzzle.Rules { return puzzle.Rules{Waste: true, Upright: true} }

// Solve implements puzzle.Solver.
func (s Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	if p.Waste {
		return reduce.Padded(ctx, s, p, options)
	}
	engine := s.Engine(grid.From(p.Board), p.Shapes(), work.NewMeter(ctx, options.MaxWork), options.Memory)
	return engine.Result(p, engine.Run(math.MaxInt, nil), nil)
}

// List implements puzzle.Lister, by the search of docs/counting.md with s as its guide.
func (s Solver) List(
	ctx context.Context, p *puzzle.Puzzle, options puzzle.Options, visit func([]puzzle.Rect) bool,
) (puzzle.Stats, error) {
	return count.List(ctx, p, s, options, visit)
}

// Count implements puzzle.Counter in the same way.
func (s Solver) Count(
	ctx context.Context, p *puzzle.Puzzle, options puzzle.CountOptions,
) (*big.Int, puzzle.Stats, error) {
	return count.Count(ctx, p, s, count.Shard{}, options)
}
