package auto

import (
	"cmp"

	"github.com/packlab/packlab/exact/bitboard"
	"github.com/packlab/packlab/heuristic/dive"
	"github.com/packlab/packlab/heuristic/greedy"
	"github.com/packlab/packlab/heuristic/refute"
	"github.com/packlab/packlab/heuristic/restart"
	"github.com/packlab/packlab/heuristic/skyline"
	"github.com/packlab/packlab/internal/primitive/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/setting"
)

// A method is a solver's place in auto.
type method struct {
	name    string
	summary string
	solver  puzzle.Solver
	lead    int64 // units of work that it gets first; if negative, it starts late
	memory  int64 // its part of a thread's memory
	seeded  bool  // another seed makes another search
	share   int64 // its part of a thread's steps, which depends on the puzzle
}

const (
	bySkyline = iota
	byDive
	byBacktrack
	byRestart
	byRefute
	byBitboard
	byGreedy
	methodCount
)

// The leads let the likeliest winner finish an easy board before another has started.
var methods = [methodCount]method{
	bySkyline:   {name: "skyline", summary: "run skyline on open rectangles", solver: skyline.Solver{}, lead: 500, memory: 4, seeded: true},
	byDive:      {name: "dive", summary: "run dive", solver: dive.Solver{}, lead: 1500, memory: 4, seeded: true},
	byBacktrack: {name: "backtrack", summary: "run dive:search=backtrack", solver: dive.Solver{Backtrack: true}, memory: 4},
	byRestart:   {name: "restart", summary: "run restart", solver: restart.Solver{}, memory: 1, seeded: true},
	byRefute:    {name: "refute", summary: "run refute, and let it explain other proofs", solver: refute.Solver{}, lead: -50, memory: 4},
	byBitboard:  {name: "bitboard", summary: "run bitboard", solver: bitboard.Solver{}, lead: -250, memory: 1},
	// Greedy is over in a moment, and wins on vast boards with small pieces to spare.
	byGreedy: {name: "greedy", summary: "run greedy", solver: greedy.Solver{}, lead: -2000},
}

// shares are the methods' parts of the time on each kind of board. With no outline
// to go by, the relaxation says least and costs most, the more so the larger the
// pieces. Skyline does not pay by the cell.
type shares struct{ holes, smallPieces, largePieces [methodCount]int64 }

var defaultShares = shares{
	holes:       [...]int64{bySkyline: 0, byDive: 16, byBacktrack: 8, byRestart: 4, byRefute: 2, byBitboard: 1, byGreedy: 16},
	smallPieces: [...]int64{bySkyline: 18, byDive: 9, byBacktrack: 1, byRestart: 1, byRefute: 2, byBitboard: 1, byGreedy: 16},
	largePieces: [...]int64{bySkyline: 64, byDive: 1, byBacktrack: 1, byRestart: 1, byRefute: 2, byBitboard: 1, byGreedy: 16},
}

// smallPiece is the mean area up to which dive does well on open rectangles.
const smallPiece = 20

// Settings implements setting.Configurable.
func (s *Solver) Settings() (settings []setting.Setting) {
	for i, m := range methods {
		settings = append(settings, setting.Bool(m.name, &s.off[i], "on", "off", m.summary))
	}
	own := *cmp.Or(s.shares, &defaultShares)
	s.shares = &own
	for _, i := range []int{byDive, byBacktrack, byRestart} {
		name := methods[i].name
		settings = append(settings, setting.Number(name+"_share", &own.holes[i], 1, 64, name+"'s part of the time on boards with holes"))
	}
	return append(settings, setting.Number("skyline_share", &own.smallPieces[bySkyline], 1, 64, "skyline's part on open rectangles with small pieces"))
}

// schedule reads the puzzle and says which methods get how much of the time.
func (s Solver) schedule(p *puzzle.Puzzle) []method {
	all, tuned := methods, cmp.Or(s.shares, &defaultShares)
	shares := &tuned.holes
	if _, open := grid.From(p.Board).Rectangle(); open || p.Board.Area() == 0 {
		shares, all[byDive].lead = &tuned.smallPieces, 0
		if p.Board.Area() > smallPiece*len(p.Pieces) {
			shares = &tuned.largePieces
		}
	}
	chosen := all[:0]
	for i, m := range all {
		m.share = shares[i]
		if m.share > 0 && !s.off[i] {
			chosen = append(chosen, m)
		}
	}
	return chosen
}
