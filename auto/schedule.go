package auto

import (
	"slices"

	"github.com/packlab/packlab/auto/holes"
	"github.com/packlab/packlab/exact/axis"
	"github.com/packlab/packlab/exact/count"
	"github.com/packlab/packlab/heuristic/greedy"
	"github.com/packlab/packlab/internal/portfolio"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
)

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

// methods has all but the shares, which depend on the puzzle.
func (s *Solver) methods() [methodCount]portfolio.Method {
	return [...]portfolio.Method{
		bySkyline:   {Name: "skyline", Solver: s.skyline, Memory: 4, Seeded: true},
		byDive:      {Name: "dive", Solver: s.dive, Memory: 4, Seeded: true},
		byBacktrack: {Name: "backtrack", Solver: s.backtrack, Memory: 4, Seeded: true},
		byRestart:   {Name: "restart", Solver: s.restart, Memory: 1, Seeded: true},
		byRefute:    {Name: "refute", Solver: s.refute, Lead: -50, Memory: 4},
		// Greedy is over in a moment, and wins on large boards with small pieces to spare.
		byGreedy:   {Name: "greedy", Solver: greedy.Solver{}, Lead: -2000},
		byAxisBeam: {Name: "axis_beam", Parts: s.axis.Beams, Memory: 8},
		byAxis:     {Name: "axis", Parts: axis.Searches, Memory: 2},
		byOutline:  {Name: "outline", Solver: s.outline, Memory: 8, Seeded: true},
		byBranch:   {Name: "branch", Solver: s.branch, Memory: 4},
		byBins:     {Name: "bins", Solver: holes.Solver{}, Memory: 2},
		byCount:    {Name: "count", Solver: count.Refuter{}, Memory: 4},
	}
}

var summaries = [methodCount]string{
	bySkyline:   "run the beam and the glue of skyline",
	byDive:      "run dive",
	byBacktrack: "run branch with restarts and single placements, to find a tiling",
	byRestart:   "run restart",
	byRefute:    "run refute, and let it explain other proofs",
	byGreedy:    "run greedy",
	byAxisBeam:  "run the beam of axis",
	byAxis:      "run the exhaustive search of axis",
	byOutline:   "run outline",
	byBranch:    "run branch",
	byBins:      "pack separate holes as bins",
	byCount:     "search the states of the count for a proof",
}

// A kind is a class of puzzles on which the same methods do well.
type kind int

// A board is narrow up to fewCells, and wide beyond. Pieces are small or large, and
// lie among holes or in an open rectangle.
const (
	narrowSmallAmongHoles kind = iota
	narrowLargeAmongHoles
	narrowSmall
	narrowLarge
	wideSmallAmongHoles
	wideLargeAmongHoles
	wideSmall
	wideManyLarge
	wideDozensLarge
	wideFewLarge
	kinds
)

// hasSmallPieces reports whether it pays to work by the cell.
func hasSmallPieces(p *puzzle.Puzzle) bool { return p.Board.Area() <= 20*len(p.Pieces) }

// hasHoles reports whether the methods for open rectangles cannot take p.
func hasHoles(p *puzzle.Puzzle) bool {
	return p.Board.Area() < p.Board.Height()*p.Board.Width() || len(p.Upright) > 0
}

func kindOf(p *puzzle.Puzzle) kind {
	// Up to this area, branch and bound gets far in a second.
	const fewCells = 1000
	area, pieces := p.Board.Area(), len(p.Pieces)
	small, holes := hasSmallPieces(p), hasHoles(p)
	byWidth := func(narrow, wide kind) kind {
		if area <= fewCells {
			return narrow
		}
		return wide
	}
	// Skyline lives on sides that agree, which those of different squares never do.
	oblong := func(piece puzzle.Piece) bool { return piece.H != piece.W }
	switch {
	case holes && small:
		return byWidth(narrowSmallAmongHoles, wideSmallAmongHoles)
	case holes:
		return byWidth(narrowLargeAmongHoles, wideLargeAmongHoles)
	case small:
		return byWidth(narrowSmall, wideSmall)
	case pieces > 44:
		return byWidth(narrowLarge, wideManyLarge)
	case pieces > 22 && slices.ContainsFunc(p.Pieces, oblong):
		return byWidth(narrowLarge, wideDozensLarge)
	}
	return byWidth(narrowLarge, wideFewLarge)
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
	narrowSmallAmongHoles: {byDive, 1500, shares{byDive: 12, byBranch: 24, byBacktrack: 16, byBins: 8, byRefute: 8, byRestart: 2, byCount: 1, byAxis: 1, byGreedy: 16}},
	narrowLargeAmongHoles: {byDive, 1500, shares{byOutline: 32, byDive: 16, byBranch: 24, byBacktrack: 16, byBins: 16, byRefute: 8, byRestart: 2, byCount: 1, byAxis: 2, byGreedy: 16}},
	narrowSmall:           {bySkyline, 2000, shares{bySkyline: 12, byDive: 6, byBranch: 16, byBacktrack: 12, byRefute: 8, byRestart: 1, byCount: 1, byAxisBeam: 6, byAxis: 4, byGreedy: 16}},
	narrowLarge:           {byAxisBeam, 3000, shares{bySkyline: 4, byDive: 4, byBranch: 8, byBacktrack: 24, byRefute: 8, byRestart: 1, byCount: 1, byAxisBeam: 16, byAxis: 8, byGreedy: 16}},
	wideSmallAmongHoles:   {byDive, 3000, shares{byDive: 64, byBranch: 3, byBacktrack: 2, byBins: 2, byRefute: 8, byRestart: 6, byGreedy: 64}},
	wideLargeAmongHoles:   {byDive, 1500, shares{byOutline: 48, byDive: 16, byBranch: 2, byBacktrack: 2, byBins: 4, byRefute: 4, byRestart: 2, byCount: 1, byAxis: 2, byGreedy: 16}},
	wideSmall:             {bySkyline, 3000, shares{bySkyline: 64, byDive: 16, byBranch: 2, byRefute: 6, byRestart: 2, byAxis: 1, byGreedy: 32}},
	wideManyLarge:         {bySkyline, 3000, shares{bySkyline: 96, byOutline: 16, byDive: 1, byRefute: 2, byRestart: 1, byAxisBeam: 6, byAxis: 1, byGreedy: 16}},
	wideDozensLarge:       {bySkyline, 3000, shares{bySkyline: 32, byOutline: 24, byDive: 1, byBacktrack: 1, byRefute: 2, byRestart: 1, byCount: 1, byAxisBeam: 128, byAxis: 8, byGreedy: 16}},
	wideFewLarge:          {byAxisBeam, 3000, shares{bySkyline: 8, byOutline: 24, byDive: 1, byBacktrack: 1, byRefute: 2, byRestart: 1, byCount: 1, byAxisBeam: 96, byAxis: 32, byGreedy: 16}},
}

func (s *Solver) scheduleSettings() (settings []setting.Setting) {
	methods := s.methods()
	for i, m := range methods {
		settings = append(settings, setting.Switch(m.Name, &s.on[i], summaries[i]))
	}
	share := func(k kind, method int, where string) {
		name, field := methods[method].Name, &s.schedules[k].shares[method]
		weight := setting.Weight(name+"_share", field, 1, 256, name+"'s part of the time on "+where)
		settings = append(settings, setting.When(name+"=on", weight)...)
	}
	for _, method := range []int{byDive, byBranch, byBacktrack, byRestart} {
		share(narrowSmallAmongHoles, method, "small pieces among holes")
	}
	share(wideLargeAmongHoles, byOutline, "large pieces among holes")
	share(wideDozensLarge, byAxisBeam, "23 to 44 large pieces in a rectangle")
	share(wideFewLarge, byAxis, "fewer of those")
	return settings
}

// schedule reads the puzzle and says which methods get how much of the time.
func (s Solver) schedule(p *puzzle.Puzzle) portfolio.Solver {
	schedule := &s.schedules[kindOf(p)]
	chosen := make(portfolio.Solver, 0, methodCount)
	for i, m := range s.methods() {
		m.Share = schedule.shares[i]
		if i == schedule.leader {
			m.Lead = schedule.lead
		}
		bySides := i == bySkyline || i == byAxisBeam || i == byAxis
		if m.Share > 0 && s.on[i] && (i != byAxisBeam || s.axis.Beam) && (bySides || !p.Board.Vast()) {
			chosen = append(chosen, m)
		}
	}
	return chosen
}
