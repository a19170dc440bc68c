package auto

// This file says which methods run on a puzzle with waste, and how minimize shares its time.

import (
	"cmp"
	"context"

	"github.com/packlab/packlab/exact/axis/cumulative"
	"github.com/packlab/packlab/heuristic/bestfit"
	"github.com/packlab/packlab/internal/portfolio"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/minimize"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
)

// wasteSettings switch the methods for waste.
type wasteSettings struct {
	noBestFit, noCumulative, noPadding   bool
	cumulativeShare, proveFew, proveMany int64
}

const defaultCumulativeShare, defaultProveFew, defaultProveMany = 32, 24, 4

// The exhaustive search is at its best up to fewPieces, and is no use past manyPieces.
const fewPieces, manyPieces = 32, 256

func (w *wasteSettings) settings() []setting.Setting {
	w.cumulativeShare = cmp.Or(w.cumulativeShare, defaultCumulativeShare)
	w.proveFew, w.proveMany = cmp.Or(w.proveFew, defaultProveFew), cmp.Or(w.proveMany, defaultProveMany)
	return []setting.Setting{
		setting.Bool("bestfit", &w.noBestFit, "on", "off", "with waste, run bestfit"),
		setting.Bool("cumulative", &w.noCumulative, "on", "off", "with waste, run the exhaustive search of axis"),
		setting.Bool("padding", &w.noPadding, "on", "off", "with waste, run the methods for tilings with a 1x1 piece for each spare cell"),
		setting.Number("cumulative_share", &w.cumulativeShare, 1, 256, "with waste, that search's part of the time on up to 32 pieces"),
		setting.Number("prove_few", &w.proveFew, 1, 256, "in minimize, the part of the time for raising the bound on up to 32 pieces"),
		setting.Number("prove_many", &w.proveMany, 1, 256, "in minimize, that part on more pieces"),
	}
}

// padded is auto for exact tilings, given a 1 x 1 piece for each spare cell.
type padded Solver

func (s padded) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	return reduce.Padded(ctx, Solver(s), p, options)
}

// wasteSchedule reads a puzzle with waste and says which methods get how much of the time.
func (s Solver) wasteSchedule(p *puzzle.Puzzle) (chosen portfolio.Solver) {
	pieces, spare := int64(len(p.Pieces)), int64(p.Spare())
	fit := portfolio.Method{Name: "bestfit", Solver: bestfit.Solver{}, Share: 8, Lead: 5 * pieces, Memory: 2, Seeded: true}
	exact := portfolio.Method{Name: "cumulative", Solver: cumulative.Solver{MostPieces: manyPieces}, Share: 4, Memory: 1}
	// Padding starts late, by about what its pieces cost to set up.
	padding := portfolio.Method{Name: "padding", Solver: padded(s), Share: 1, Lead: -spare, Memory: 8, Seeded: true}
	if pieces <= fewPieces {
		fit.Share, fit.Lead, exact.Share, exact.Lead = 1, pieces/2, cmp.Or(s.waste.cumulativeShare, defaultCumulativeShare), 1000
	}
	switch {
	case max(p.Board.Height(), p.Board.Width()) > puzzle.MaxSide:
		padding.Share = 0
	case spare == 0:
		padding.Share = 64
	case p.Board.Area() < p.Board.Height()*p.Board.Width():
		// An outline tells the methods for tilings much about where the pieces go.
		padding.Share, exact.Lead = 32, exact.Lead/10
	case spare <= 2*pieces:
		padding.Share = 2 * fit.Share
	}
	if s.waste.noPadding {
		exact.Solver = cumulative.Solver{} // so that some method is still complete
	}
	for _, m := range []struct {
		portfolio.Method
		off bool
	}{{fit, s.waste.noBestFit}, {exact, s.waste.noCumulative}, {padding, s.waste.noPadding}} {
		if m.Share > 0 && !m.off {
			chosen = append(chosen, m.Method)
		}
	}
	return chosen
}

// MinimizeShares says how minimize shares its time on p. It favours proofs as long as
// the pieces are few enough to hope for one. Any solver but auto gets no help from bestfit.
func MinimizeShares(solver puzzle.Solver, p *puzzle.Puzzle) minimize.Shares {
	s, isAuto := solver.(Solver)
	shares := minimize.Shares{Prove: cmp.Or(s.waste.proveMany, defaultProveMany), Attempt: 1, BestFit: 7}
	if len(p.Pieces) <= fewPieces {
		shares = minimize.Shares{Prove: cmp.Or(s.waste.proveFew, defaultProveFew), Attempt: 3, BestFit: 6}
		if p.Width == 0 {
			shares.BestFit = 1 // the solver finds the better boxes
		}
	}
	if !isAuto || s.waste.noBestFit {
		shares.Attempt, shares.BestFit = shares.Attempt+shares.BestFit, 0
	}
	return shares
}
