package auto

import (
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

// A board is narrow up to fewCells, and wide beyond. It is a plain rectangle or it is shaped,
// and its pieces are small or large. Stacked puzzles are plain ones that [axis.Stackable] takes.
const (
	narrowShapedSmall kind = iota
	narrowShapedLarge
	narrowPlainSmall
	narrowPlainLarge
	narrowStacked
	wideShapedSmall
	wideShapedLarge
	widePlainSmall
	widePlainFewLarge
	widePlainManyLarge
	kinds
)

// fewCells is the area up to which branch and bound gets far in a second.
const fewCells = 1000

// exhaustiblePieces is the number up to which the exhaustive search of axis ends within seconds.
// It then beats the beam on the puzzles that the beam has not tiled soon.
const exhaustiblePieces = 21

// hasSmallPieces reports whether it pays to work by the cell.
func hasSmallPieces(p *puzzle.Puzzle) bool { return p.Board.Area() <= 20*len(p.Pieces) }

// isPlainRectangle reports whether p has no solid cell, and one rule of turning for all its pieces.
func isPlainRectangle(p *puzzle.Puzzle) bool {
	return p.Board.Solid() == 0 && len(p.Upright) == 0
}

// A schedule gives the methods their parts of the time. The likeliest has a lead, in units of
// work, so that it can finish an easy board before another has started.
type schedule struct {
	leads, shares shares
}

type shares = [methodCount]int64

// A scheduleRule gives each puzzle its schedule.
type scheduleRule struct {
	byKind [kinds]schedule
	// Large pieces in a wide rectangle are few up to one number, and many from so many more.
	fewPieces, morePieces int
}

// With no solid cells to go by, the relaxation says least and costs most, the more so the larger the pieces.
var defaultRule = scheduleRule{fewPieces: 24, morePieces: 22, byKind: [kinds]schedule{
	narrowShapedSmall: {shares{byDive: 1500}, shares{
		byDive: 12, byBranch: 24, byBacktrack: 16, byBins: 8, byRefute: 8, byRestart: 2, byCount: 1, byAxis: 1,
		byGreedy: 16,
	}},
	narrowShapedLarge: {shares{byDive: 1500}, shares{
		byOutline: 32, byDive: 16, byBranch: 24, byBacktrack: 16, byBins: 16, byRefute: 8, byRestart: 2, byAxis: 2,
		byGreedy: 16,
	}},
	narrowPlainSmall: {shares{bySkyline: 2000}, shares{
		bySkyline: 12, byDive: 6, byBranch: 16, byBacktrack: 12, byRefute: 8, byRestart: 1, byAxisBeam: 6, byAxis: 4,
		byGreedy: 16,
	}},
	narrowPlainLarge: {shares{byAxisBeam: 3000}, shares{
		bySkyline: 4, byDive: 4, byBranch: 8, byBacktrack: 24, byRefute: 8, byRestart: 1, byAxisBeam: 16, byAxis: 8,
		byGreedy: 16,
	}},
	narrowStacked: {shares{byAxisBeam: 3000}, shares{
		bySkyline: 2, byDive: 10, byBranch: 10, byBacktrack: 3, byRefute: 8, byRestart: 2, byAxisBeam: 48, byAxis: 2,
		byGreedy: 16,
	}},
	wideShapedSmall: {shares{byDive: 3000}, shares{
		byDive: 64, byBranch: 3, byBacktrack: 2, byBins: 2, byRefute: 8, byRestart: 6, byGreedy: 64,
	}},
	wideShapedLarge: {shares{byDive: 1500}, shares{
		byOutline: 48, byDive: 16, byBranch: 2, byBacktrack: 2, byBins: 4, byRefute: 4, byRestart: 2, byAxis: 2,
		byGreedy: 16,
	}},
	widePlainSmall: {shares{bySkyline: 3000}, shares{
		bySkyline: 64, byDive: 16, byBranch: 2, byRefute: 6, byRestart: 2, byAxis: 1, byGreedy: 32,
	}},
	widePlainFewLarge: {shares{byAxisBeam: 3000}, shares{
		bySkyline: 8, byOutline: 24, byDive: 1, byBacktrack: 1, byRefute: 2, byRestart: 1, byAxisBeam: 96, byAxis: 32,
		byGreedy: 16,
	}},
	widePlainManyLarge: {shares{bySkyline: 3000}, shares{
		bySkyline: 96, byOutline: 16, byDive: 1, byRefute: 2, byRestart: 1, byAxisBeam: 6, byAxis: 1, byGreedy: 16,
	}},
}}

func (r *scheduleRule) scheduleOf(p *puzzle.Puzzle) schedule {
	byWidth := func(narrow kind, wide schedule) schedule {
		if p.Board.Area() <= fewCells {
			return r.byKind[narrow]
		}
		return wide
	}
	switch plain, small := isPlainRectangle(p), hasSmallPieces(p); {
	case plain && axis.Stackable(p):
		// Where pieces cannot turn, the beam of axis loses ground only half as fast.
		return byWidth(narrowStacked, r.blend(min(len(p.Pieces), (len(p.Pieces)+r.fewPieces)/2)))
	case plain && small:
		return byWidth(narrowPlainSmall, r.byKind[widePlainSmall])
	case plain:
		return byWidth(narrowPlainLarge, r.blend(len(p.Pieces)))
	case small:
		return byWidth(narrowShapedSmall, r.byKind[wideShapedSmall])
	}
	return byWidth(narrowShapedLarge, r.byKind[wideShapedLarge])
}

// blend moves the shares evenly from those for few large pieces to those for many, as the beam
// of axis loses ground to that of skyline with each piece. The lead changes hands halfway.
func (r *scheduleRule) blend(pieces int) schedule {
	few, many := &r.byKind[widePlainFewLarge], &r.byKind[widePlainManyLarge]
	way := int64(r.morePieces)
	gone := min(max(int64(pieces-r.fewPieces), 0), way)
	blended := *few
	if 2*gone > way {
		blended = *many
	}
	if gone > 0 { // where the glue can win, it mostly does so at once
		blended.leads[bySkyline] = max(blended.leads[bySkyline], 1500)
	}
	for i := range blended.shares {
		blended.shares[i] = (few.shares[i]*(way-gone) + many.shares[i]*gone) / way
	}
	if pieces <= exhaustiblePieces {
		blended.shares[byAxis] *= 6
		blended.leads[byAxisBeam] *= 4
	}
	return blended
}

func (s *Solver) scheduleSettings() (settings []setting.Setting) {
	methods, rule := s.methods(), &s.schedules
	for i, m := range methods {
		settings = append(settings, setting.Switch(m.Name, &s.on[i], summaries[i]))
	}
	share := func(k kind, method int, where string) {
		name, field := methods[method].Name, &rule.byKind[k].shares[method]
		weight := setting.Weight(name+"_share", field, 1, 256, name+"'s part of the time on "+where)
		settings = append(settings, setting.When(name+"=on", weight)...)
	}
	for _, method := range []int{byDive, byBranch, byBacktrack, byRestart} {
		share(narrowShapedSmall, method, "small pieces among solid cells")
	}
	share(wideShapedLarge, byOutline, "large pieces among solid cells")
	share(widePlainFewLarge, byAxisBeam, "few large pieces in a rectangle")
	share(widePlainFewLarge, byAxis, "few large pieces in a rectangle")
	return append(settings,
		setting.Weight("few_pieces", &rule.fewPieces, 8, 48, "the large pieces up to which axis has most of the time"),
		setting.Weight("more_pieces", &rule.morePieces, 1, 64, "and how many more it takes for skyline to have that"),
	)
}

// schedule reads the puzzle and says which methods get how much of the time.
func (s Solver) schedule(p *puzzle.Puzzle) portfolio.Solver {
	schedule := s.schedules.scheduleOf(p)
	if p.Board.Vast() {
		schedule = schedule.forVast()
	}
	chosen := make(portfolio.Solver, 0, methodCount)
	for i, m := range s.methods() {
		m.Share, m.Lead = schedule.shares[i], m.Lead+schedule.leads[i]
		if m.Share > 0 && s.on[i] && (i != byAxisBeam || s.axis.Beam) {
			chosen = append(chosen, m)
		}
	}
	return chosen
}

// forVast keeps the methods that need no grid. Skyline leads, as its tables are the quickest to make.
func (s schedule) forVast() schedule {
	vast := schedule{leads: shares{bySkyline: 3000}}
	for _, method := range []int{bySkyline, byAxisBeam, byAxis} {
		vast.shares[method] = max(s.shares[method], 1)
	}
	return vast
}
