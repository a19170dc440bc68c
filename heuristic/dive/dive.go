// Package dive lets the linear relaxation choose the moves, as the diving heuristics
// of integer programming do (Berthold, "Primal heuristics for mixed integer programs",
// 2006). It fits a fractional tiling of maximum entropy, fixes the placements with the
// largest shares, and fits again from the same prices, until so few pieces are left that
// a short plain search can finish. When the prices prove, in integers, that what is left
// has no tiling, it lifts the pieces around the trouble. A dive takes a dozen fits of a few
// sweeps each, and a sweep is linear in the number of placements. docs/strategies.md has
// the details.
package dive

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/packlab/packlab/exact/bitboard"
	"github.com/packlab/packlab/exact/branch"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/relax"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
	"github.com/packlab/packlab/puzzle/work"
)

// Solver is the dive strategy.
type Solver struct {
	backtrack bool // search completely, by branch and bound, in place of mending
	batches   bool // if not, fix one placement after each fit, as backtrack always does
	finishes  bool // if not, fit down to the last piece
	mends     bool // if not, start again from the empty board at a dead end

	tolerance       float32 // the imbalance at which a fit is good enough
	batch           float32 // the share of the pieces left that may be guessed at once
	halfArea        float32 // the area of a piece whose share counts half
	noiseShare      float32 // the most that noise takes from a score in the first dive,
	laterNoise      float32 // and in the others
	endgamePieces   int     // the plain search is tried from so many pieces down,
	endgameDeadEnds int     // for so many dead ends
}

// New returns the strategy with its default settings.
func New() Solver {
	return Solver{
		batches: true, finishes: true, mends: true,
		tolerance: 0.45, batch: 0.15, halfArea: 30, noiseShare: 0.3, laterNoise: 0.9,
		endgamePieces: 32, endgameDeadEnds: 20,
	}
}

// Settings implements setting.Configurable.
func (s *Solver) Settings() []setting.Setting {
	always := []setting.Setting{
		setting.Bool("search", &s.backtrack, "mend", "backtrack", "repair dead ends, or branch and bound"),
		setting.Switch("endgame", &s.finishes, "finish with a short plain search"),
	}
	diving := []setting.Setting{
		setting.Switch("batch", &s.batches, "fix several placements after each fit"),
		setting.Switch("mend", &s.mends, "at a dead end, lift the pieces around the trouble"),
		setting.Number("tolerance", &s.tolerance, 0.02, 1, "the imbalance at which a fit is good enough"),
		setting.Number("half_area", &s.halfArea, 1, 200, "the area of a piece whose share counts half"),
		setting.Number("noise", &s.noiseShare, 0, 0.9, "the most that noise takes from a score in the first dive"),
		setting.Number("later_noise", &s.laterNoise, 0, 0.99, "the same in the dives after that"),
	}
	batching := setting.When("batch=on",
		setting.Number("guess", &s.batch, 0, 0.5, "the share of the pieces left that may be guessed at once"))
	finishing := setting.When("endgame=on",
		setting.Number("endgame_pieces", &s.endgamePieces, 4, 64, "the pieces left from which the plain search runs"),
		setting.Number("endgame_effort", &s.endgameDeadEnds, 2, 200, "the dead ends that it may meet"))
	return append(always, setting.When("search=mend", slices.Concat(diving, batching, finishing)...)...)
}

// Takes implements puzzle.Flexible.
func (Solver) Takes() puzzle.Rules { return puzzle.Rules{Upright: true} }

// Solve implements puzzle.Solver.
func (s Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	if s.backtrack {
		complete := branch.Guessing()
		if !s.finishes {
			complete.Endgame = 0
		}
		return complete.Solve(ctx, p, options)
	}
	d := &search{
		Solver: s, meter: work.NewMeter(ctx, options.MaxWork), noise: rand.NewPCG(options.Seed, 2),
		open: grid.From(p.Board), shapes: p.Shapes(), pieces: len(p.Pieces),
	}
	fit, err := relax.New(d.open, d.shapes, d.meter, options.Memory)
	if err != nil {
		return puzzle.Stopped(err, puzzle.Stats{"work": d.meter.Work()}), nil
	}
	d.fit, d.thresholds = fit, make([]float32, len(d.shapes))
	d.spare = max(1, (work.Budget(options.Memory)-relax.Bytes(d.open, d.shapes))/4)

	outcome, dives := bitboard.Cut, 0
	for outcome == bitboard.Cut && d.meter.Err() == nil {
		dives++
		outcome = d.mend((10 + d.pieces/8) * work.Luby(dives))
		// A board that outlasts a dive has misled the fit, and seldom leaves an endgame that can be won.
		d.noiseShare, d.finishes = d.laterNoise, false
	}
	stats := puzzle.Stats{"work": d.meter.Work(), "nodes": d.nodes, "sweeps": fit.Sweeps, "runs": int64(dives)}
	switch outcome {
	case bitboard.Found:
		return puzzle.Tiled(p, d.tiling, stats)
	case bitboard.Exhausted:
		reason := "not even fractions of the pieces can cover the holes evenly"
		if d.searched {
			reason = "an exhaustive search found that no partial tiling can be completed"
		}
		return puzzle.Refuted(reason, stats), nil
	}
	return puzzle.Stopped(d.meter.Err(), stats), nil
}
