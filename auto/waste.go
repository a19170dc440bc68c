package auto

// This file says which methods run on a puzzle with waste, and how minimize shares its time.

import (
	"context"
	"slices"

	"github.com/packlab/packlab/heuristic/skyline/waste"
	"github.com/packlab/packlab/internal/portfolio"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/minimize"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
)

// wasteSettings switch the methods for waste.
type wasteSettings struct {
	bestFit, cumulative, padding         bool
	cumulativeShare, proveFew, proveMany int64
}

var wasteDefaults = wasteSettings{
	bestFit: true, cumulative: true, padding: true,
	cumulativeShare: 32, proveFew: 24, proveMany: 4,
}

const (
	manyPieces = 256 // past this, the exhaustive search is no use
	beamPieces = 500 // past this, a run of the beam is slow beside a pass of bestfit
)

func (w *wasteSettings) settings() []setting.Setting {
	share := setting.Weight("cumulative_share", &w.cumulativeShare, 1, 256,
		"with waste, that search's part of the time on up to 32 pieces")
	return []setting.Setting{
		setting.Switch("bestfit", &w.bestFit, "with waste, run bestfit"),
		setting.Switch("padding", &w.padding, "with waste, run the methods for tilings, given a 1x1 a spare cell"),
		setting.Switch("cumulative", &w.cumulative, "with waste, run the exhaustive search of axis"),
		setting.When("cumulative=on", share)[0],
		setting.Number("prove_few", &w.proveFew, 1, 256, "in minimize, the bound's share on up to 32 pieces"),
		setting.Number("prove_many", &w.proveMany, 1, 256, "in minimize, that share on more pieces"),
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
	beam := portfolio.Method{Name: "skyline", Solver: waste.Solver{}, Share: 24, Memory: 4, Seeded: true}
	if pieces <= minimize.FewPieces {
		beam.Share = 6
		fit.Share, fit.Lead, exact.Share, exact.Lead = 1, pieces/2, s.waste.cumulativeShare, 1000
	}
	switch {
	case p.Board.Vast() && p.Waste:
		padding.Share = 0
	case spare == 0:
		padding.Share = 64
	case p.Board.Area() < p.Board.Height()*p.Board.Width():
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
// few enough to hope for one.
func (s Solver) Minimize(
	ctx context.Context, p *puzzle.Puzzle, options puzzle.Options, report func(puzzle.Improvement) bool,
) (puzzle.Stats, error) {
	search := minimize.Search{Solver: s, Shares: s.minimizeShares(p), Aided: true, BestFit: s.bestFit}
	return search.Minimize(ctx, p, options, report)
}

func (s Solver) minimizeShares(p *puzzle.Puzzle) minimize.Shares {
	shares := minimize.Shares{Prove: s.waste.proveMany, Attempt: 1, BestFit: 1, Beam: 11}
	// Beside a wide piece some waste is certain, which the beam cannot foresee.
	wide := func(s puzzle.Shape) bool { return 2*s.W > p.Width && (2*s.H > p.Width || !s.Turns) }
	switch few := len(p.Pieces) <= minimize.FewPieces; {
	case few && p.Width == 0: // the solver finds the better boxes
		shares = minimize.Shares{Prove: s.waste.proveFew, Attempt: 3, BestFit: 1, Beam: 1}
	case few:
		shares = minimize.Shares{Prove: s.waste.proveFew, Attempt: 3, BestFit: 3, Beam: 5}
	case len(p.Pieces) > beamPieces || p.Width > 0 && slices.ContainsFunc(p.Shapes(), wide):
		shares.BestFit, shares.Beam = 6, 6
	}
	if !s.wasteBeam() || len(p.Placed) > 0 {
		shares.BestFit, shares.Beam = shares.BestFit+shares.Beam, 0
	}
	if !s.waste.bestFit {
		shares.Attempt, shares.BestFit = shares.Attempt+shares.BestFit, 0
	}
	return shares
}

func (s Solver) wasteBeam() bool { return s.on[bySkyline] && s.skyline.Beam }
