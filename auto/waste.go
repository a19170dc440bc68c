package auto

// This file says which methods run on a puzzle with waste, and how minimize shares its time.

import (
	"cmp"
	"context"
	"math"

	"github.com/packlab/packlab/heuristic/bestfit/stairs"
	"github.com/packlab/packlab/internal/bin"
	"github.com/packlab/packlab/internal/bin/loads"
	"github.com/packlab/packlab/internal/portfolio"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/minimize"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
)

// wasteSettings switch the methods for waste.
type wasteSettings struct {
	bestFit, cumulative, padding, stairs bool
	cumulativeShare, proveFew, proveMany int64
}

var wasteDefaults = wasteSettings{
	bestFit: true, cumulative: true, padding: true, stairs: true,
	cumulativeShare: 32, proveFew: 24, proveMany: 4,
}

const (
	manyPieces = 256 // past this, the exhaustive search is no use
	beamPieces = 500 // past this, a run of the beam is slow beside a pass of bestfit
)

func (w *wasteSettings) settings() []setting.Setting {
	share := setting.Weight("cumulative_share", &w.cumulativeShare, 1, 256,
		"with waste, that search's part of the time on few or wide pieces")
	return []setting.Setting{
		setting.Switch("stairs", &w.stairs, "with waste, set aside the widest pieces with all that fit beside them"),
		setting.Switch("bestfit", &w.bestFit, "with waste, run bestfit"),
		setting.Switch("padding", &w.padding, "with waste, run the methods for tilings, given a 1x1 a spare cell"),
		setting.Switch("cumulative", &w.cumulative, "with waste, run the exhaustive search of axis"),
		setting.When("cumulative=on", share)[0],
		setting.Number("prove_few", &w.proveFew, 1, 256, "in minimize, the bound's share on few or wide pieces"),
		setting.Number("prove_many", &w.proveMany, 1, 256, "in minimize, that share on other pieces"),
	}
}

// padded is auto for exact tilings, given a 1 x 1 piece for each spare cell.
type padded Solver

func (s padded) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	if !p.Waste {
		return reduce.Scaled(ctx, scaled(s), p, options)
	}
	return reduce.Padded(ctx, Solver(s), p, options)
}

// wasteSchedule reads a puzzle with waste and says which methods get how much of the time.
func (s Solver) wasteSchedule(p *puzzle.Puzzle) (chosen portfolio.Solver) {
	pieces, spare := int64(len(p.Pieces)), int64(p.Spare())
	fit := portfolio.Method{Name: "bestfit", Solver: s.bestFit, Share: 8, Lead: 5 * pieces, Memory: 2, Seeded: true}
	search := s.axis.Waste
	if s.waste.padding { // if not, only this method is complete
		search.MostPieces = manyPieces
	}
	exact := portfolio.Method{Name: "cumulative", Solver: search, Share: 4, Memory: 1}
	// Padding starts late, by about what its pieces cost to set up.
	padding := portfolio.Method{Name: "padding", Solver: padded(s), Share: 1, Lead: -spare, Memory: 8, Seeded: true}
	beam := portfolio.Method{Name: "skyline", Solver: s.skyline.Waste, Share: 24, Memory: 4, Seeded: true}
	abreast := fewAbreast(p)
	if abreast {
		exact.Memory = 8
	}
	if pieces <= minimize.FewPieces || abreast {
		beam.Share, beam.Fades, fit.Fades = 6, true, true
		fit.Share, fit.Lead, exact.Share, exact.Lead = 1, pieces/2, s.waste.cumulativeShare, 1000
	}
	switch {
	case p.Board.Vast() && p.Waste:
		padding.Share = 0
	case spare == 0:
		padding.Share = 64
	case p.Board.Solid() > 0:
		// An outline tells the methods for tilings much about where the pieces go.
		padding.Share, exact.Lead = 32, exact.Lead/10
	case spare <= 2*pieces:
		padding.Share = 2 * fit.Share
	}
	add := func(m portfolio.Method, on bool) {
		if on && m.Share > 0 {
			chosen = append(chosen, m)
		}
	}
	add(fit, s.waste.bestFit)
	add(exact, s.waste.cumulative)
	add(beam, s.wasteBeam())
	add(padding, s.waste.padding)
	return chosen
}

// Minimize implements puzzle.Minimizer. It favours proofs as long as the pieces are
// few enough, or wide enough, to hope for one.
func (s Solver) Minimize(
	ctx context.Context, p *puzzle.Puzzle, options puzzle.Options, report func(puzzle.Improvement) bool,
) (puzzle.Stats, error) {
	if !s.waste.stairs || p.Width == 0 || len(p.Placed) > 0 {
		return s.minimizer(p).Minimize(ctx, p, options, report)
	}
	s.waste.stairs = false // they are built once here, and not again for each height
	return stairs.Minimize(ctx, s.minimizer, p, options, report)
}

func (s Solver) minimizer(p *puzzle.Puzzle) puzzle.Minimizer {
	shares := s.minimizeShares(p)
	return minimize.Search{Solver: s, Shares: shares, Aided: true, BestFit: s.bestFit, Beam: s.skyline.Waste}
}

func (s Solver) minimizeShares(p *puzzle.Puzzle) minimize.Shares {
	shares := minimize.Shares{Prove: s.waste.proveMany, Attempt: 1, BestFit: 1, Beam: 11}
	switch few := len(p.Pieces) <= minimize.FewPieces; {
	case few && p.Width == 0: // the solver finds the better boxes
		shares = minimize.Shares{Prove: s.waste.proveFew, Attempt: 3, BestFit: 1, Beam: 1}
	case few:
		shares = minimize.Shares{Prove: s.waste.proveFew, Attempt: 3, BestFit: 3, Beam: 5}
	case p.Width > 0 && fewAbreast(p):
		shares.Prove = s.waste.proveFew - s.waste.proveFew/3
	case len(p.Pieces) > beamPieces:
		shares.BestFit, shares.Beam = 6, 6
	}
	shares.Fade = len(p.Pieces) <= minimize.FewPieces
	if !s.wasteBeam() || len(p.Placed) > 0 {
		shares.BestFit, shares.Beam = shares.BestFit+shares.Beam, 0
	}
	if !s.waste.bestFit {
		shares.Attempt, shares.BestFit = shares.Attempt+shares.BestFit, 0
	}
	return shares
}

func (s Solver) wasteBeam() bool { return s.on[bySkyline] && s.skyline.Beam }

// fewAbreast reports whether the linear program of the exhaustive search suits an open board or a strip.
func fewAbreast(p *puzzle.Puzzle) bool {
	b := bin.Problem{H: cmp.Or(p.Board.Height(), math.MaxInt), W: cmp.Or(p.Board.Width(), p.Width)}
	if len(p.Pieces) > loads.MostPieces || len(p.Placed) > 0 || p.Board.Solid() > 0 {
		return false
	}
	b.Shapes = p.Shapes()
	return b.FewAbreast()
}
