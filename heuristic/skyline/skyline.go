// Package skyline tiles boards whose open cells form one rectangle. It works on
// the sides of pieces and never on cells, so its cost depends on the number of
// pieces and hardly on the board's scale. Two searches take turns: a beam search
// on the skyline of the placed pieces, and one that glues pieces into ever larger
// blocks. The exhaustive search of package axis runs beside them. See docs/beams.md. The
// skyline is that of Burke, Kendall and Whitwell ("A new placement heuristic for
// the orthogonal stock-cutting problem", 2004).
package skyline

import (
	"context"

	"github.com/packlab/packlab/exact/axis"
	"github.com/packlab/packlab/exact/axis/cumulative"
	"github.com/packlab/packlab/heuristic/skyline/waste"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/portfolio"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
)

// Solver is the skyline strategy.
type Solver struct {
	Beam, Glue, Exact bool         // which searches run
	Waste             waste.Solver // the beam for puzzles with waste
	beam              beamSolver
	energies          energies
}

// Takes implements puzzle.Flexible.
func (Solver) Takes() puzzle.Rules { return puzzle.Rules{Waste: true, Upright: true, Vast: true} }

// Solve implements puzzle.Solver. It gives up at once unless the open cells form
// one rectangle, and otherwise runs until it decides or is stopped.
func (s Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	if p.Waste {
		return s.wasteMethods().Solve(ctx, p, options)
	}
	if !isRectangle(p.Board) {
		const reason = "gave up: the open cells do not form one rectangle"
		return puzzle.Result{Reason: reason, Stats: puzzle.Stats{"work": 0, "nodes": 0}}, nil
	}
	return reduce.Scaled(ctx, s.methods(p), p, options)
}

func isRectangle(b puzzle.Board) bool {
	if b.Vast() {
		return true
	}
	_, ok := grid.From(b).Rectangle()
	return ok
}

// wasteMethods returns the searches for a puzzle with waste.
func (s Solver) wasteMethods() (methods portfolio.Solver) {
	if s.Beam {
		beam := portfolio.Method{Name: "beam", Solver: s.Waste, Share: 7, Memory: 1, Seeded: true}
		methods = append(methods, beam)
	}
	if s.Exact {
		methods = append(methods, portfolio.Method{Name: "axis", Solver: cumulative.New(), Share: 1, Memory: 1})
	}
	return methods
}

// methods returns the searches that suit p. The beam and the glue need all pieces to turn, or none.
func (s Solver) methods(p *puzzle.Puzzle) (methods portfolio.Solver) {
	var shares int64
	add := func(m portfolio.Method) { methods, shares = append(methods, m), shares+m.Share }
	if s.Beam && len(p.Upright) == 0 {
		lead := int64(400 + 2*len(p.Pieces)) // easy boards are done before another search has started
		add(portfolio.Method{Name: "beam", Solver: s.beam, Share: 16, Lead: lead, Memory: 4, Seeded: true})
	}
	if share := glueShare(newBox(p)); s.Glue && len(p.Upright) == 0 && share > 0 {
		for _, kinds := range joinsFor(len(p.Pieces)) {
			solver := glueSolver{s.energies, kinds}
			add(portfolio.Method{Name: kinds.name, Solver: solver, Share: share, Memory: 2, Seeded: true})
		}
	}
	if s.Exact {
		add(portfolio.Method{Name: "axis", Parts: axis.Searches, Share: max(shares/7, 1), Memory: 4})
	}
	return methods
}

// glueShare is the time for each glue search, beside 16 for the beam. It is large where few pieces share a
// side. There equal sides are evidence of a cut, and tilings are too rare for the beam to chance on one.
func glueShare(b *box) int64 {
	sides := newTally(b.longestSide(), b.turns)
	switch uses := float64(2*b.pieces) / float64(sides.addAll(b.shapes)); {
	case uses < 2.4:
		return 12
	case uses < 4:
		return 3
	case uses < 8:
		return 1
	}
	return 0
}
