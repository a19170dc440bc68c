package packlab

import (
	"slices"

	"github.com/packlab/packlab/exact/bitboard"
	"github.com/packlab/packlab/heuristic/dive"
	"github.com/packlab/packlab/heuristic/greedy"
	"github.com/packlab/packlab/heuristic/refute"
	"github.com/packlab/packlab/heuristic/restart"
	"github.com/packlab/packlab/heuristic/skyline"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
)

// A method is a solver's place in auto.
type method struct {
	name   string
	solver puzzle.Solver
	share  int64 // its part of a lane's steps
	lead   int64 // units of work that it gets first; if negative, it starts late
	memory int64 // its part of a lane's memory
	seeded bool  // another seed makes another search
}

// smallPiece is the mean area up to which dive does well on open rectangles.
const smallPiece = 20

var refuter = refute.Solver{}

// plan reads the puzzle and says which methods get how much of the time. The
// leads let the likeliest winner finish an easy board before another has started.
func (a auto) plan(p *puzzle.Puzzle) []method {
	var outline, dives, bounds, restarts, diveLead int64 = 0, 16, 8, 4, 1500
	if _, ok := grid.From(p.Board).Rectangle(); ok || p.Board.Area() == 0 {
		// With no outline to go by, the relaxation says least and costs most, the
		// more so the larger the pieces. Skyline does not pay by the cell.
		outline, dives, bounds, restarts, diveLead = 18, 9, 1, 1, 0
		if p.Board.Area() > smallPiece*len(p.Pieces) {
			outline, dives = 64, 1
		}
	}
	return slices.DeleteFunc([]method{
		{name: "skyline", solver: skyline.Solver{}, share: outline, lead: 500, memory: 4, seeded: true},
		{name: "dive", solver: dive.Solver{}, share: dives, lead: diveLead, memory: 4, seeded: true},
		{name: "backtrack", solver: dive.Solver{Backtrack: true}, share: bounds, memory: 4},
		{name: "restart", solver: restart.Solver{}, share: restarts, memory: 1, seeded: true},
		{name: "refute", solver: refuter, share: 2, lead: -50, memory: 4},
		{name: "bitboard", solver: bitboard.Solver{}, share: 1, lead: -250, memory: 1},
		// Greedy is over in a moment, and wins on vast boards with small pieces to spare.
		{name: "greedy", solver: greedy.Solver{}, share: 16, lead: -2000},
	}, func(m method) bool { return m.share == 0 || a.methods.off(m.name) })
}

// seeded returns the methods that are worth running again on another core.
func seeded(methods []method) []method {
	return slices.DeleteFunc(slices.Clone(methods), func(m method) bool { return !m.seeded })
}
