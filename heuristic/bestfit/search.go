package bestfit

import (
	"math"
	"math/rand/v2"

	"github.com/packlab/packlab/internal/bin"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// Bytes is about the memory that a search needs.
func Bytes(p bin.Problem) int64 {
	longest := 0
	for _, s := range p.Shapes {
		longest = max(longest, s.H, s.W)
	}
	return int64(40<<10 + 300*p.Pieces() + 8*longest + 16*len(p.Solid.Blocks.Words))
}

// sortKeys are the orders from which runs start, in turn. The largest key goes first.
var sortKeys = [...]func(h, w int) int{
	func(h, w int) int { return h*(puzzle.MaxSide+1) + w },
	func(h, w int) int { return h * w },
	byWidth,
	func(h, w int) int { return h + w },
}

func byWidth(h, w int) int { return w*(puzzle.MaxSide+1) + h }

// A Search packs one set of pieces. It can go on from one bin to another, as an
// order that suits a bin is a good start for a slightly smaller one.
type Search struct {
	Passes int64

	config Solver
	rng    *rand.Rand
	pieces int
	// The first filler lays rows from the top, and the second columns from the left.
	fillers [2]*filler
	runs    int
	swaps   int  // left in this run
	along   bool // this run's skyline lies along the bin's longer side
	match   matching
}

// Search returns a search that has not yet seen a bin.
func (s Solver) Search(seed uint64) *Search {
	return &Search{config: s, rng: rand.New(rand.NewPCG(seed, 0))}
}

// Pack returns a packing of p, or false once the meter has stopped. Every call must
// have the same shapes.
func (s *Search) Pack(p bin.Problem, meter *work.Meter) ([]puzzle.Rect, bool) {
	s.pieces = p.Pieces()
	sides := [2]bin.Problem{p, p.Transposed()}
	meter.Spend(4*len(p.Shapes) + 20*len(p.Solid.Blocks.Words))
	for meter.Spend(100) {
		fresh := s.swaps == 0
		if fresh {
			s.startRun(p)
		}
		side := 0
		if (p.W > p.H) != s.along {
			side = 1
		}
		if s.fillers[side] == nil {
			s.fillers[side], fresh = newFiller(sides[side].Shapes), true
		}
		f := s.fillers[side]
		f.enter(sides[side], sides[1-side].Solid, s.match, meter)
		if fresh {
			f.sort(sortKeys[(s.runs-1)%len(sortKeys)])
		}
		if s.descend(f) {
			rects := append([]puzzle.Rect(nil), f.rects...)
			if side == 1 {
				bin.Transpose(rects)
			}
			return rects, true
		}
	}
	return nil, false
}

// startRun draws the manner of the next run. The first few are single passes.
func (s *Search) startRun(p bin.Problem) {
	s.runs++
	s.along, s.match = false, matchBoth
	if s.runs > len(sortKeys) {
		// One swap among many pieces changes little, and a pass over them is dear.
		const many = 100
		swaps := s.config.swaps * min(s.pieces, many*many/max(s.pieces, 1)+1)
		s.swaps = swaps * work.Luby(s.runs-len(sortKeys))
		s.along = s.rng.IntN(4) == 0 && max(p.H, p.W) <= 4*min(p.H, p.W)
		s.match = min(matching(s.rng.IntN(5)), matchBoth)
	}
	if !s.config.match {
		s.match = matchNone
	}
}

// descend swaps until all pieces are placed, or the run or the meter ends.
func (s *Search) descend(f *filler) (packed bool) {
	cost, packed := f.pass(math.MaxInt)
	s.Passes++
	for ; !packed && s.swaps > 0 && f.meter.Err() == nil; s.swaps-- {
		a, b := &f.order[s.rng.IntN(len(f.order))], &f.order[s.rng.IntN(len(f.order))]
		if a.h == b.h && a.w == b.w {
			f.meter.Spend(10)
			continue
		}
		*a, *b = *b, *a
		var next int
		next, packed = f.pass(cost)
		s.Passes++
		if next > cost && !packed {
			*a, *b = *b, *a
		}
		cost = min(cost, next)
	}
	return packed
}

// WidestFirst makes one pass with the pieces in that order, and returns their packing or nil.
func WidestFirst(p bin.Problem, meter *work.Meter) []puzzle.Rect {
	f := newFiller(p.Shapes)
	f.enter(p, p.Solid.Transposed(), matchWidth, meter)
	f.sort(byWidth)
	f.steps += 1000 + 100*len(f.order) + len(f.byHeight)
	if _, packed := f.pass(0); !packed {
		return nil
	}
	return f.rects
}
