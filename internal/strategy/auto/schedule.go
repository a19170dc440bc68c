package auto

import (
	"cmp"

	"github.com/packlab/packlab/exact/bitboard"
	"github.com/packlab/packlab/heuristic/dive"
	"github.com/packlab/packlab/heuristic/greedy"
	"github.com/packlab/packlab/heuristic/refute"
	"github.com/packlab/packlab/heuristic/restart"
	"github.com/packlab/packlab/heuristic/skyline"
	"github.com/packlab/packlab/internal/engine/oneaxis"
	"github.com/packlab/packlab/internal/engine/portfolio"
	"github.com/packlab/packlab/internal/primitive/grid"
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
	byBitboard
	byGreedy
	byAxisBeam
	byAxis
	methodCount
)

// The leads let the likeliest winner finish an easy board before another has started.
var methods = [methodCount]method{
	bySkyline:   {"run skyline on open rectangles", portfolio.Method{Name: "skyline", Solver: skyline.Solver{}, Lead: 500, Memory: 4, Seeded: true}},
	byDive:      {"run dive", portfolio.Method{Name: "dive", Solver: dive.Solver{}, Lead: 1500, Memory: 4, Seeded: true}},
	byBacktrack: {"run dive:search=backtrack", portfolio.Method{Name: "backtrack", Solver: dive.Solver{Backtrack: true}, Memory: 4}},
	byRestart:   {"run restart", portfolio.Method{Name: "restart", Solver: restart.Solver{}, Memory: 1, Seeded: true}},
	byRefute:    {"run refute, and let it explain other proofs", portfolio.Method{Name: "refute", Solver: refute.Solver{}, Lead: -50, Memory: 4}},
	byBitboard:  {"run bitboard", portfolio.Method{Name: "bitboard", Solver: bitboard.Solver{}, Lead: -250, Memory: 1}},
	// Greedy is over in a moment, and wins on vast boards with small pieces to spare.
	byGreedy:   {"run greedy", portfolio.Method{Name: "greedy", Solver: greedy.Solver{}, Lead: -2000}},
	byAxisBeam: {"run the beam of axis on open rectangles", portfolio.Method{Name: "axis_beam", Parts: func(n int) []puzzle.Solver { return oneaxis.Beams(n, nil) }, Memory: 4}},
	byAxis:     {"run the exhaustive search of axis", portfolio.Method{Name: "axis", Parts: oneaxis.Searches, Memory: 2}},
}

// shares are the methods' parts of the time on each kind of board. With no outline
// to go by, the relaxation says least and costs most, the more so the larger the
// pieces. Skyline does not pay by the cell.
type shares struct{ holes, smallPieces, largePieces [methodCount]int64 }

var defaultShares = shares{
	holes:       [...]int64{bySkyline: 0, byDive: 16, byBacktrack: 8, byRestart: 4, byRefute: 2, byBitboard: 1, byGreedy: 16, byAxis: 1},
	smallPieces: [...]int64{bySkyline: 18, byDive: 9, byBacktrack: 1, byRestart: 1, byRefute: 2, byBitboard: 1, byGreedy: 16, byAxisBeam: 9, byAxis: 2},
	largePieces: [...]int64{bySkyline: 64, byDive: 1, byBacktrack: 1, byRestart: 1, byRefute: 2, byBitboard: 1, byGreedy: 16, byAxisBeam: 128, byAxis: 16},
}

// smallPiece is the mean area up to which dive does well on open rectangles.
const smallPiece = 20

// Settings implements setting.Configurable.
func (s *Solver) Settings() (settings []setting.Setting) {
	for i, m := range methods {
		settings = append(settings, setting.Bool(m.Name, &s.off[i], "on", "off", m.summary))
	}
	own := *cmp.Or(s.shares, &defaultShares)
	s.shares = &own
	for _, i := range []int{byDive, byBacktrack, byRestart} {
		name := methods[i].Name
		settings = append(settings, setting.Number(name+"_share", &own.holes[i], 1, 64, name+"'s part of the time on boards with holes"))
	}
	return append(settings, setting.Number("skyline_share", &own.smallPieces[bySkyline], 1, 64, "skyline's part on open rectangles with small pieces"))
}

// schedule reads the puzzle and says which methods get how much of the time.
func (s Solver) schedule(p *puzzle.Puzzle) portfolio.Solver {
	all, tuned := methods, cmp.Or(s.shares, &defaultShares)
	shares := &tuned.holes
	if _, open := grid.From(p.Board).Rectangle(); open || p.Board.Area() == 0 {
		shares, all[byDive].Lead = &tuned.smallPieces, 0
		if p.Board.Area() > smallPiece*len(p.Pieces) {
			shares = &tuned.largePieces
		}
	}
	chosen := make(portfolio.Solver, 0, methodCount)
	for i, m := range all {
		m.Share = shares[i]
		if m.Share > 0 && !s.off[i] {
			chosen = append(chosen, m.Method)
		}
	}
	return chosen
}
