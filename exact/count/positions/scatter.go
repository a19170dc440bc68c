package positions

import (
	"math/rand/v2"
	"slices"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A Scatterer throws any number of pieces on a board, each to a random place, and keeps a throw
// only if it is a packing. Every packing is as likely as any other, since each comes from as many
// throws. That needs no count, and is quick where there is much room.
type Scatterer struct {
	puzzle *puzzle.Puzzle
	open   grid.Grid     // has words only if some cells are solid
	free   []int         // the pieces that are not placed: those that may not turn, and then the others
	rects  []puzzle.Rect // the placed pieces, and then those
}

// NewScatterer returns a scatterer of p, each of whose pieces must fit its board.
func NewScatterer(p *puzzle.Puzzle) *Scatterer {
	s := &Scatterer{puzzle: p}
	if p.Board.Solid() > 0 {
		s.open = grid.From(p.Board)
	}
	var turning []int
	for i, piece := range p.Pieces {
		switch at, placed := p.Placed[i]; {
		case placed:
			s.rects = append(s.rects, piece.At(at))
		case p.MayTurn(i) && piece.H != piece.W:
			turning = append(turning, i)
		default:
			s.free = append(s.free, i)
		}
	}
	s.free = append(s.free, turning...)
	return s
}

// Throw throws for about so many steps. It returns the first packing, which holds until the next call.
func (s *Scatterer) Throw(random *rand.Rand, steps int64, meter *work.Meter) (packing []puzzle.Rect, ok bool) {
	for end := meter.Steps() + steps; !ok && meter.Steps() < end && meter.Spend(1); {
		packing, ok = s.throwOnce(random, meter)
	}
	return packing, ok
}

func (s *Scatterer) throwOnce(random *rand.Rand, meter *work.Meter) (_ []puzzle.Rect, ok bool) {
	placed := len(s.puzzle.Placed)
	s.rects = s.rects[:placed]
	upright := s.rects[placed:]
	for _, i := range s.free {
		piece := s.puzzle.Pieces[i]
		turns := s.puzzle.MayTurn(i) && piece.H != piece.W
		r := s.place(random, piece, turns)
		if !meter.Spend(30+4*len(s.rects)+r.H*s.open.Stride) || hits(r, s.rects) {
			return nil, false
		}
		if s.open.Words != nil && !s.open.Holds(r) {
			return nil, false
		}
		// A packing does not say which rectangles of a size are the pieces that may not turn.
		// They are taken to be the first, or it would come from more throws than others.
		follows := func(u puzzle.Rect) bool {
			return u.H == r.H && u.W == r.W && (u.Row > r.Row || u.Row == r.Row && u.Col > r.Col)
		}
		if turns && slices.ContainsFunc(upright, follows) {
			return nil, false
		}
		s.rects = append(s.rects, r)
		if !turns {
			upright = s.rects[placed:]
		}
	}
	return s.rects, true
}

// place returns one of the places of a piece within the board's sides, each with the same chance.
func (s *Scatterer) place(random *rand.Rand, piece puzzle.Piece, turns bool) puzzle.Rect {
	board := s.puzzle.Board
	columns := func(w int) int64 { return int64(max(board.Width()-w+1, 0)) }
	places := func(h, w int) int64 { return int64(max(board.Height()-h+1, 0)) * columns(w) }
	h, w := piece.H, piece.W
	all := places(h, w)
	if turns {
		all += places(w, h)
	}
	n := random.Int64N(all)
	if n >= places(h, w) {
		n, h, w = n-places(h, w), w, h
	}
	return puzzle.Rect{Row: int(n / columns(w)), Col: int(n % columns(w)), H: h, W: w}
}
