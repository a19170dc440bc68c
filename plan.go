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

var P = struct{ R, D, S, B, RL, DL, SL, FR, FD, Corn int }{R: 2, D: 8, S: 8, B: 1, RL: 3, DL: 1500, SL: 300, FR: 2, FD: 4, Corn: 12}

// A method is a solver's place in auto.
type method struct {
	name   string
	solver puzzle.Solver
	share  int64 // its part of a lane's steps
	lead   int64 // units of work that it gets first; if negative, it starts late
	memory int64 // its part of a lane's memory
	seeded bool  // another seed makes another search
}

var refuter = refute.Solver{}

// plan reads the puzzle and says which methods get how much of the time.
func (a auto) plan(p *puzzle.Puzzle) []method {
	pieces := int64(len(p.Pieces))
	var (
		plain    = method{"greedy", greedy.Solver{}, 1, -2000, 0, false}
		restarts = method{"restart", restart.Solver{}, int64(P.R), 0, 1, true}
		dives    = method{"dive", dive.Solver{}, int64(P.D), int64(P.DL), 4, true}
		outline  = method{"skyline", skyline.Solver{}, int64(P.S), int64(P.SL), 2, true}
		complete = method{"bitboard", bitboard.Solver{}, int64(P.B), -500, 1, false}
		proofs   = method{"refute", refuter, 2, -300, 3, false}
	)
	var methods []method
	switch {
	case isRectangle(p.Board):
		restarts.share, dives.share, dives.lead = int64(P.FR), int64(P.FD), 0
		restarts.lead = int64(P.RL) * pieces
		methods = []method{restarts, outline, dives, proofs, complete, plain}
	default:
		methods = []method{dives, restarts, proofs, complete, plain}
	}
	return slices.DeleteFunc(methods, func(m method) bool { return a.methods.off(m.name) })
}

// seeded returns the methods that are worth running again on another core.
func seeded(methods []method) []method {
	return slices.DeleteFunc(slices.Clone(methods), func(m method) bool { return !m.seeded })
}

// isRectangle reports whether the open cells form one rectangle.
func isRectangle(b puzzle.Board) bool {
	area := b.Area()
	if area == b.Height()*b.Width() || area == 0 {
		return true
	}
	open := grid.From(b)
	r := grid.Rect{W: 1}
	r.Row, r.Col, _ = open.Next(0)
	for open.At(r.Row, r.Col+r.W) {
		r.W++
	}
	r.H = area / r.W
	return r.H*r.W == area && open.Holds(r)
}
