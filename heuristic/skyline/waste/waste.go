// Package waste is the beam search of skyline for open rectangles with cells to spare.
//
// While many pieces are left, some piece fits any gap exactly, so most waste comes at the
// end. The beam saves up for that: it spends spare cells as a scarce good, and keeps the small
// pieces for last. A run costs about width x pieces² steps, and nothing is stored for a cell.
package waste

import (
	"context"
	"math/rand/v2"

	"github.com/packlab/packlab/internal/beam"
	"github.com/packlab/packlab/internal/bin"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

const (
	mostPieces  = 2000    // past this, even the narrowest beam takes seconds
	longestSide = 1 << 30 // of a bin, as levels have 32 bits
)

// Suits reports whether the beam takes a problem.
func Suits(p bin.Problem) bool {
	return p.Plain() && p.Pieces() <= mostPieces && max(p.H, p.W) <= longestSide
}

// Solver is the beam as a solver. It never answers Infeasible.
type Solver struct {
	Scarcity bool // it saves the widths of gap that get scarce
}

// New returns the beam with its default settings.
func New() Solver { return Solver{Scarcity: true} }

// Solve implements puzzle.Solver.
func (s Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	return bin.Solve(p, options.Memory, func(b bin.Problem) ([]puzzle.Rect, puzzle.Result) {
		if !Suits(b) {
			const reason = "gave up: with waste, the beam takes only open rectangles with up to 2,000 pieces"
			return nil, puzzle.Result{Reason: reason, Stats: puzzle.Stats{"work": 0}}
		}
		meter, search := work.NewMeter(ctx, options.MaxWork), s.Search(options)
		for meter.Err() == nil {
			if rects := search.Try(b, meter); rects != nil {
				return rects, puzzle.Result{Status: puzzle.Solved, Stats: puzzle.Stats{"work": meter.Work()}}
			}
			if meter.Err() == nil && !search.driver.Dropped() {
				const reason = "gave up: a beam that kept every state found no packing"
				return nil, puzzle.Result{Reason: reason, Stats: puzzle.Stats{"work": meter.Work()}}
			}
		}
		return nil, puzzle.Stopped(meter.Err(), puzzle.Stats{"work": meter.Work()})
	})
}

// A Search packs one set of pieces. It can go on from one bin to another, as a beam that is
// too narrow for a bin is too narrow for a smaller one.
type Search struct {
	config  Solver
	weights weights
	rng     *rand.Rand
	memory  int64

	driver beam.Search[state, puzzle.Rect]
	// The first scheme lays rows from the top, and the second columns from the left.
	schemes [2]*scheme
	width   int
	tries   int
}

// Search returns a search that has not yet seen a bin.
func (s Solver) Search(options puzzle.Options) *Search {
	rng := rand.New(rand.NewPCG(options.Seed, 5))
	return &Search{config: s, weights: fitted, rng: rng, memory: options.Memory, width: 4}
}

// Try makes one run on a problem that suits the beam, and returns a packing or nil. After
// a failure, the next run is wider. Every call must have the same shapes.
func (s *Search) Try(p bin.Problem, meter *work.Meter) []puzzle.Rect {
	// A short skyline is the easier to keep level, but in a squarish bin either may be lucky.
	s.tries++
	transposed := p.W > p.H
	if s.tries%2 == 0 && max(p.H, p.W) < 2*min(p.H, p.W) {
		transposed = !transposed
	}
	var rects []puzzle.Rect
	if transposed {
		rects = bin.Transpose(s.run(p.Transposed(), 1, meter))
	} else {
		rects = s.run(p, 0, meter)
	}
	if len(rects) < p.Pieces() {
		s.width = s.driver.Wider(s.width)
		return nil
	}
	return rects
}

// run returns as many pieces as it has placed, by the scheme for the given side.
func (s *Search) run(p bin.Problem, side int, meter *work.Meter) []puzzle.Rect {
	if !s.prepare(side, p, meter) {
		return nil
	}
	scheme := s.schemes[side]
	scheme.weights = s.weights
	for i := range scheme.noise {
		scheme.noise[i] = mul(s.weights.Noise, s.rng.Float32())
	}
	root, steps := scheme.root(p.H, p.W, p.Spare())
	meter.Spend(steps)
	return s.driver.Run(root, p.Pieces(), s.width, 0)
}

// prepare points the driver at a scheme for p, and reports whether the budget allows a run.
func (s *Search) prepare(side int, p bin.Problem, meter *work.Meter) bool {
	pieces, longest := int64(p.Pieces()), int64(0)
	for _, shape := range p.Shapes {
		longest = max(longest, int64(shape.H), int64(shape.W))
	}
	// With the garbage of their growth, for the two schemes and for each place in the beam.
	tableBytes, placeBytes := 100_000+64*longest+1000*pieces, 3*(1000+2*pieces+40*min(pieces, 200))
	if !meter.Afford(tableBytes+placeBytes, s.memory) {
		return false
	}
	if s.schemes[side] == nil {
		s.schemes[side] = newScheme(p.Shapes)
		s.schemes[side].foresees = s.config.Scarcity
		meter.Spend(int(500*pieces + 4*longest))
	}
	s.driver.Scheme, s.driver.Meter = s.schemes[side], meter
	s.driver.MaxWidth = (work.Budget(s.memory) - tableBytes) / placeBytes
	s.width = int(min(int64(s.width), s.driver.MaxWidth))
	return meter.Spend(1000 + 10*len(p.Shapes))
}
