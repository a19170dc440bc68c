// Package cumulative decides packing with waste in two stages (Clautiaux, Carlier and
// Moukrim, "A new exact method for the two-dimensional orthogonal packing problem",
// 2007; Huang and Korf, "Optimal rectangle packing: an absolute placement approach",
// 2013).
//
// The first stage gives each piece only its column, so that in no column the pieces'
// heights add up to more than its open cells. That is the cumulative problem of
// scheduling, and most puzzles without a packing fail it already. The second stage
// looks for the rows. Either axis can go first, and one is often far better than the
// other, so both searches run and the one that seems nearer to its end gets most turns.
//
// The time is exponential in the pieces: twenty seldom take a second, and thirty that
// leave little room are out of reach. A common factor of the sides costs nothing.
package cumulative

import (
	"cmp"
	"context"
	"fmt"

	"github.com/packlab/packlab/internal/bin"
	"github.com/packlab/packlab/internal/bin/loads"
	"github.com/packlab/packlab/internal/portfolio"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
	"github.com/packlab/packlab/puzzle/work"
)

// Solver decides puzzles with waste, on one thread.
type Solver struct {
	// MostPieces, unless it is 0, is the number past which it tries only the bounds.
	MostPieces int

	lift, normal, backjump, weigh bool
	favour                        int64
}

// New returns the solver with its default settings.
func New() Solver { return Solver{lift: true, normal: true, backjump: true, weigh: true, favour: 10} }

// Settings implements setting.Configurable.
func (s *Solver) Settings() []setting.Setting {
	return []setting.Setting{
		setting.Switch("lift", &s.lift, "with waste, shrink the board and grow the pieces by what no others could use"),
		setting.Switch("normal", &s.normal, "with waste, start pieces only where they cannot move nearer to a wall"),
		setting.Switch("backjump", &s.backjump, "with waste, back up past the choices that a failure did not need"),
		setting.Switch("weigh", &s.weigh, "with waste and few pieces abreast, also search by a linear program"),
		setting.Number("favour", &s.favour, 1, 64, "with waste, the likelier axis's turns for each of the other's"),
	}
}

// Takes implements puzzle.Flexible.
func (Solver) Takes() puzzle.Rules { return puzzle.Rules{Waste: true, Upright: true, Vast: true} }

// Solve implements puzzle.Solver.
func (s Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	return bin.Solve(p, options.Memory, func(b bin.Problem) ([]puzzle.Rect, puzzle.Result) {
		ctx, pool := work.NewPool(ctx, options.MaxWork)
		d := decider{Solver: s, memory: work.Budget(options.Memory)}
		v := d.decide(ctx, b)
		stats := puzzle.Stats{"work": pool.Work(), "nodes": d.nodes, "second_stages": d.secondStages}
		switch stop := cmp.Or(v.stop, pool.Err()); {
		case stop != nil:
			return nil, puzzle.Stopped(stop, stats)
		case v.refuted != "":
			return nil, puzzle.Refuted(v.refuted, stats)
		case v.rects == nil:
			return nil, puzzle.Result{Reason: "gave up: there are too many pieces to search", Stats: stats}
		}
		return v.rects, puzzle.Result{Status: puzzle.Solved, Stats: stats}
	})
}

// longestSide keeps the sum of a few coordinates within 32 bits.
const longestSide = loads.LongestSide

// A decider has the memory and the counters that the searches of one puzzle share.
type decider struct {
	Solver
	*reduction
	memory, held        int64
	nodes, secondStages int64
}

// A verdict is a packing, or why there is none, or neither. With a stop, the rest means nothing.
type verdict struct {
	rects   []puzzle.Rect
	refuted string
	stop    error
}

func (d *decider) decide(ctx context.Context, p bin.Problem) verdict {
	meter, solidWords := work.NewMeter(ctx, 0), len(p.Solid.Blocks.Words)
	d.held = int64(1000 + 500*len(p.Shapes) + 64*p.Pieces() + 16*solidWords)
	if !meter.Afford(d.held, d.memory) || !meter.Spend(2000+1000*len(p.Shapes)+20*solidWords) {
		return verdict{stop: meter.Err()}
	}
	var refuted string
	d.reduction, refuted = reduced(p, d.Solver.lift, meter)
	switch {
	case refuted != "" || meter.Err() != nil:
		return verdict{refuted: refuted, stop: meter.Err()}
	case len(d.items) == 0:
		return verdict{rects: d.restore(nil)}
	case d.MostPieces > 0 && p.Pieces()-len(d.fixed) > d.MostPieces || max(d.h, d.w) > longestSide:
		return d.bound(ctx)
	}
	return d.race(ctx, d.weigh && p.Plain() && p.FewAbreast() && p.Pieces()-len(d.fixed) <= loads.MostPieces)
}

// bound tries the bounds of package bin along both axes.
func (d *decider) bound(ctx context.Context) verdict {
	meter := work.NewMeter(ctx, 0)
	for i, m := range [...]model{d.model, d.transposed()} {
		if bin.Height(m.items, m.w, m.h, meter) > m.h {
			const reason = "even cut into bars one cell thick, the pieces need more %s than there are"
			return verdict{refuted: fmt.Sprintf(reason, [...]string{"rows", "columns"}[i]), stop: meter.Err()}
		}
	}
	return verdict{stop: meter.Err()}
}

// race runs the bounds and a search along each axis in turns, until one of them decides.
// A third search may weigh the columns across the shorter side.
func (d *decider) race(ctx context.Context, weigh bool) (last verdict) {
	short, long := &search{decider: d, turned: d.h < d.w}, &search{decider: d, turned: d.h >= d.w}
	shareIf := func(favoured bool) int64 {
		if favoured {
			return d.favour
		}
		return 1
	}
	items, length := len(d.items), max(d.h, d.w)
	members := []portfolio.Member[verdict]{
		{Run: short.run, Reshare: func() int64 { return shareIf(!long.outpaces(short)) }},
		// The bounds can cost more than an easy search, so they wait for about that long.
		{Run: d.bound, Share: d.favour, Lead: -int64(20 * items * items * min(length, 500))},
	}
	if weigh {
		members = append(members, portfolio.Member[verdict]{Run: d.weighing, Share: d.favour * loads.Worth(items)})
	}
	// A search along a very long axis would take much memory, and get nowhere.
	if int64(100*items*length) <= min(d.memory, 64<<20) {
		share := func() int64 { return shareIf(long.outpaces(short)) }
		members = append(members, portfolio.Member[verdict]{Run: long.run, Reshare: share})
	}
	portfolio.Race(ctx, members, 1, func(_ int, v verdict) bool {
		last = v
		return v.rects != nil || v.refuted != "" || v.stop != nil
	})
	return last
}
