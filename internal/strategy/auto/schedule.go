package auto

import (
	"cmp"
	"slices"

	"github.com/packlab/packlab/heuristic/dive"
	"github.com/packlab/packlab/heuristic/greedy"
	"github.com/packlab/packlab/heuristic/outline"
	"github.com/packlab/packlab/heuristic/refute"
	"github.com/packlab/packlab/heuristic/restart"
	"github.com/packlab/packlab/heuristic/skyline"
	"github.com/packlab/packlab/internal/engine/branch"
	"github.com/packlab/packlab/internal/engine/holes"
	"github.com/packlab/packlab/internal/engine/oneaxis"
	"github.com/packlab/packlab/internal/engine/portfolio"
	"github.com/packlab/packlab/internal/engine/tilings"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
)

// A method is a solver's place in auto, but for its share, which depends on the puzzle.
type method struct {
	summary string
	portfolio.Method
}

const (
	bySkyline = iota
	byDive
	byBacktrack
	byRestart
	byRefute
	byGreedy
	byAxisBeam
	byAxis
	byOutline
	byBranch
	byBins
	byCount
	methodCount
)

var methods = [methodCount]method{
	bySkyline:   {"run the beam and the glue of skyline", portfolio.Method{Name: "skyline", Solver: skyline.Solver{NoExact: true}, Memory: 4, Seeded: true}},
	byDive:      {"run dive", portfolio.Method{Name: "dive", Solver: dive.Solver{}, Memory: 4, Seeded: true}},
	byBacktrack: {"run branch with restarts and single placements, to find a tiling", portfolio.Method{Name: "backtrack", Solver: branch.Finding(), Memory: 4, Seeded: true}},
	byRestart:   {"run restart", portfolio.Method{Name: "restart", Solver: restart.Solver{}, Memory: 1, Seeded: true}},
	byRefute:    {"run refute, and let it explain other proofs", portfolio.Method{Name: "refute", Solver: refute.Solver{}, Lead: -50, Memory: 4}},
	// Greedy is over in a moment, and wins on vast boards with small pieces to spare.
	byGreedy:   {"run greedy", portfolio.Method{Name: "greedy", Solver: greedy.Solver{}, Lead: -2000}},
	byAxisBeam: {"run the beam of axis", portfolio.Method{Name: "axis_beam", Parts: func(n int) []puzzle.Solver { return oneaxis.Beams(n, nil) }, Memory: 8}},
	byAxis:     {"run the exhaustive search of axis", portfolio.Method{Name: "axis", Parts: oneaxis.Searches, Memory: 2}},
	byOutline:  {"run outline", portfolio.Method{Name: "outline", Solver: outline.Solver{}, Memory: 8, Seeded: true}},
	byBranch:   {"run branch", portfolio.Method{Name: "branch", Solver: branch.Solver{}, Memory: 4}},
	byBins:     {"pack separate holes as bins", portfolio.Method{Name: "bins", Solver: holes.Solver{}, Memory: 2}},
	byCount:    {"search the states of the count for a proof", portfolio.Method{Name: "count", Solver: tilings.Refuter{}, Memory: 4}},
}

// A kind is a class of puzzles on which the same methods do well.
type kind int

const (
	smallAmongHoles kind = iota
	largeAmongHoles
	small // pieces in an open rectangle, as in all that follow
	largeOnFewCells
	manyLarge
	dozensLarge
	fewLarge
	kinds
)

func kindOf(p *puzzle.Puzzle) kind {
	// Up to this mean area of a piece, it pays to work by the cell.
	const smallPiece = 20
	// It does on so few cells too, once the likelier methods have had their try.
	const fewCells = 32 * 32
	pieces, isSmall := len(p.Pieces), p.Board.Area() <= smallPiece*len(p.Pieces)
	// Skyline lives on sides that agree, which those of different squares never do.
	squares := func() bool {
		return !slices.ContainsFunc(p.Pieces, func(piece puzzle.Piece) bool { return piece.H != piece.W })
	}
	switch holes := p.Board.Area() < p.Board.Height()*p.Board.Width() || len(p.Upright) > 0; {
	case holes && isSmall:
		return smallAmongHoles
	case holes:
		return largeAmongHoles
	case isSmall:
		return small
	case p.Board.Area() <= fewCells:
		return largeOnFewCells
	case pieces > 44:
		return manyLarge
	case pieces > 22 && !squares():
		return dozensLarge
	}
	return fewLarge
}

// A schedule gives the methods their parts of the time. One has a lead, in units of
// work, so that it can finish an easy board before another has started.
type schedule struct {
	leader int
	lead   int64
	shares [methodCount]int64
}

type shares = [methodCount]int64

// With no holes to go by, the relaxation says least and costs most, the more so the larger the pieces.
var defaults = [kinds]schedule{
	smallAmongHoles: {byDive, 1500, shares{byDive: 8, byBranch: 24, byBacktrack: 16, byBins: 8, byCount: 1, byRestart: 2, byRefute: 8, byGreedy: 16, byAxis: 1}},
	largeAmongHoles: {byDive, 1500, shares{byOutline: 48, byDive: 16, byBranch: 16, byBins: 16, byCount: 1, byBacktrack: 8, byRestart: 2, byRefute: 8, byGreedy: 16, byAxis: 2}},
	small:           {bySkyline, 500, shares{bySkyline: 12, byCount: 1, byDive: 4, byBranch: 16, byBacktrack: 8, byRestart: 1, byRefute: 8, byGreedy: 16, byAxisBeam: 4, byAxis: 4}},
	largeOnFewCells: {byAxisBeam, 3000, shares{bySkyline: 4, byCount: 1, byDive: 4, byBranch: 8, byBacktrack: 24, byRestart: 1, byRefute: 8, byGreedy: 16, byAxisBeam: 16, byAxis: 8}},
	manyLarge:       {bySkyline, 3000, shares{bySkyline: 96, byOutline: 16, byDive: 1, byBacktrack: 1, byRestart: 1, byRefute: 2, byGreedy: 16, byAxisBeam: 6, byAxis: 1}},
	dozensLarge:     {bySkyline, 3000, shares{bySkyline: 32, byCount: 1, byDive: 1, byBacktrack: 1, byRestart: 1, byRefute: 2, byGreedy: 16, byAxisBeam: 128, byAxis: 8}},
	fewLarge:        {byAxisBeam, 3000, shares{bySkyline: 8, byCount: 1, byDive: 1, byBacktrack: 1, byRestart: 1, byRefute: 2, byGreedy: 16, byAxisBeam: 96, byAxis: 32}},
}

// Settings implements setting.Configurable.
func (s *Solver) Settings() (settings []setting.Setting) {
	for i, m := range methods {
		settings = append(settings, setting.Bool(m.Name, &s.off[i], "on", "off", m.summary))
	}
	own := *cmp.Or(s.schedules, &defaults)
	s.schedules = &own
	share := func(k kind, method int, where string) {
		name := methods[method].Name
		settings = append(settings, setting.Number(name+"_share", &own[k].shares[method], 1, 256, name+"'s part of the time on "+where))
	}
	for _, method := range []int{byDive, byBacktrack, byRestart} {
		share(smallAmongHoles, method, "small pieces among holes")
	}
	share(largeAmongHoles, byOutline, "large pieces among holes")
	share(dozensLarge, byAxisBeam, "23 to 44 large pieces in a rectangle")
	share(fewLarge, byAxis, "fewer of those")
	return slices.Concat(settings, s.waste.settings(), []setting.Setting{setting.Retired("bitboard", "on", "off")})
}

// schedule reads the puzzle and says which methods get how much of the time.
func (s Solver) schedule(p *puzzle.Puzzle) portfolio.Solver {
	schedule := &cmp.Or(s.schedules, &defaults)[kindOf(p)]
	chosen := make(portfolio.Solver, 0, methodCount)
	for i, m := range methods {
		m.Share = schedule.shares[i]
		if i == schedule.leader {
			m.Lead = schedule.lead
		}
		if m.Share > 0 && !s.off[i] {
			chosen = append(chosen, m.Method)
		}
	}
	return chosen
}
