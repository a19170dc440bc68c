package count

// A uniform sample needs to know how many tilings follow each move, where the layers only know how
// many ways lead to each state. So here the same states are counted depth first, and remembered.

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/packlab/packlab/exact/count/positions"
	"github.com/packlab/packlab/exact/internal/tally"
	"github.com/packlab/packlab/internal/memo"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A drawer returns a tiling, each with the same chance. It reports false if there is none, or a budget runs out.
type drawer func(*rand.Rand) ([]puzzle.Rect, bool)

// Sample passes tilings of p to visit until that returns false. Every tiling has the same chance
// each time. If there is none it returns at once. Unlike Count it takes every rule of a puzzle.
func Sample(ctx context.Context, p *puzzle.Puzzle, solver puzzle.Solver, options puzzle.Options, random *rand.Rand,
	visit func([]puzzle.Rect) bool,
) error {
	rest, placed, refuted := reduce.Rest(p)
	if refuted != "" {
		return nil
	}
	ctx, _ = work.NewPool(ctx, options.MaxWork)
	r := newRefuter(ctx, rest, solver, options)
	meter := work.NewMeter(r.watch(ctx), 0)
	pass := func(rects []puzzle.Rect) bool {
		r.giveUp()
		return visit(slices.Concat(rects, placed))
	}
	if rest.Spare() > 0 && !scatter(rest, random, meter, pass) {
		return ignoreRefuted(meter.Err())
	}
	draw, err := newDrawer(rest, work.Budget(options.Memory), meter)
	for err == nil {
		rects, ok := draw(random)
		if !ok {
			return ignoreRefuted(meter.Err())
		}
		if !pass(rects) {
			break
		}
	}
	return ignoreRefuted(err)
}

func ignoreRefuted(err error) error {
	if errors.Is(err, errRefuted) {
		return nil
	}
	return err
}

// scatter passes on random throws of the pieces that are packings, for as long as enough are.
// It reports whether more are wanted. How many throws failed has no bearing on the next packing.
func scatter(p *puzzle.Puzzle, random *rand.Rand, meter *work.Meter, visit func([]puzzle.Rect) bool) bool {
	const roomy = 256                          // spare cells
	patience, reward := int64(2e6), int64(5e4) // steps at first, and more for each packing
	if p.Spare() >= roomy && len(p.Pieces)-len(p.Placed) > positions.MaxPieces {
		patience, reward = 2e8, 5e7 // the counts are likely to be out of reach
	}
	s := positions.NewScatterer(p)
	for end := meter.Steps() + patience; ; end += reward {
		rects, ok := s.Throw(random, end-meter.Steps(), meter)
		if !ok || !visit(rects) {
			return !ok && meter.Err() == nil
		}
	}
}

// newDrawer counts p, by whichever method suits it.
func newDrawer(p *puzzle.Puzzle, memory int64, meter *work.Meter) (draw drawer, err error) {
	bySkylines := func(maxWork int64) (err error) {
		draw, err = newSkylineDrawer(p, memory, maxWork, meter)
		return err
	}
	c, err := byPositions(p, memory, meter, bySkylines)
	switch {
	case c != nil:
		s := positions.NewScatterer(p)
		draw = func(random *rand.Rand) ([]puzzle.Rect, bool) {
			if rects, ok := s.Throw(random, int64(min(c.Steps, 1e8)), meter); ok {
				return rects, true // which is far quicker than the many counts of a draw
			}
			return c.Draw(random)
		}
	case err == nil && draw == nil:
		err = bySkylines(0)
	}
	return draw, cmp.Or(meter.Err(), err)
}

// newSkylineDrawer counts each case of p. It gives up after maxWork, unless that is 0, and leaves the meter running.
func newSkylineDrawer(p *puzzle.Puzzle, memory, maxWork int64, meter *work.Meter) (drawer, error) {
	const caseBytes = 1 << 12
	cases := int64(0)
	for range reduce.Cases(p, reduce.Ambiguous(p)) {
		cases++
		if !meter.Spend(100*len(p.Pieces)) || !meter.Afford(cases*caseBytes, memory) {
			return nil, meter.Err()
		}
	}
	var samplers []*sampler
	var counts []*big.Int
	limit := meter.Steps() + cmp.Or(maxWork, 1<<50)*work.Unit
	for q := range reduce.Cases(p, reduce.Ambiguous(p)) {
		s, err := newSampler(q, memory/cases, meter)
		if err != nil {
			return nil, err
		}
		s.limit = limit
		total := s.count(s.first)
		if meter.Steps() > limit {
			return nil, work.ErrWork
		}
		if !total.IsZero() {
			s.limit, samplers, counts = 1<<62, append(samplers, s), append(counts, total.Big())
		}
	}
	return func(random *rand.Rand) ([]puzzle.Rect, bool) {
		if len(samplers) == 0 {
			return nil, false
		}
		return samplers[tally.Pick(random, counts...)].draw(random)
	}, meter.Err()
}

// A sampler knows how many tilings follow each state, with the weights that the layers give them.
type sampler struct {
	cursor
	first []uint64 // the root
	waste int      // the shape that is no piece, or -1
	limit int64    // the steps at which count gives up

	// Most states are dead ends. They are kept apart, so that they do not crowd out the others.
	live  *tally.Table
	dead  memo.Set
	stack []uint64 // the children of the states on the path, each after its weight and its length
}

func newSampler(p *puzzle.Puzzle, memory int64, meter *work.Meter) (*sampler, error) {
	s, shapes := &sampler{waste: -1}, withWaste(p)
	if len(shapes) == 0 {
		return s, nil
	}
	m, err := newModel(cellsOf(p.Board), shapes, memory, meter)
	if err != nil {
		return nil, err
	}
	// Go lets a stack grow to 1 GB, by doubling.
	const levelBytes, mostStack = 1 << 10, 256 << 20
	pathBytes := int64(m.pieces) * levelBytes
	if err := cmp.Or(work.Afford(m.held+pathBytes, memory), work.Afford(pathBytes, mostStack)); err != nil {
		return nil, err
	}
	s.cursor = cursor{model: m, meter: meter, mergeMirror: true}
	if p.Spare() > 0 {
		s.waste = len(shapes) - 1
	}
	spare := memory - m.held - pathBytes
	s.first, s.live, s.dead = s.root(), tally.NewTable(m.maxWords(), spare/3), memo.New(spare/2)
	return s, nil
}

// count returns the tilings that follow a state. That means nothing if the meter stops or passes the limit.
func (s *sampler) count(state []uint64) (total tally.Number) {
	if len(state) == 0 {
		return tally.Of(1)
	}
	hash := memo.Hash(state)
	if !s.meter.Spend(80) || s.meter.Steps() > s.limit || slices.Equal(s.dead.Find(hash), state) {
		return total
	}
	if total, known := s.live.Get(state, hash); known {
		return total
	}
	start := len(s.stack)
	s.expand(state, func(child []uint64, times uint64) {
		s.stack = append(append(s.stack, times, uint64(len(child))), child...)
	})
	if len(s.stack) == start {
		return total // it is as quick to see that again as to look it up
	}
	for children := s.stack[start:]; len(children) > 0; {
		end := 2 + children[1]
		total, children = total.Plus(s.count(children[2:end]).Times(tally.Of(children[0]))), children[end:]
	}
	s.stack = s.stack[:start]
	if total.IsZero() {
		s.dead.Insert(hash, state)
	} else {
		s.live.Put(state, hash, total)
	}
	return total
}

// recall is count for a state that has been counted.
func (s *sampler) recall(state []uint64) tally.Number {
	hash := memo.Hash(state)
	total, known := s.live.Get(state, hash)
	if !known && (len(state) == 0 || s.live.MayHaveForgotten(hash)) {
		return s.count(state)
	}
	return total
}

// A step is a move, and where it leads.
type step struct {
	rect     puzzle.Rect // in the frame of the hole
	shape    int
	child    []uint64
	mirrored bool // the child is the mirror image of what the move leaves
}

// draw is a drawer. It fills each hole as the search does, and then undoes the search's two economies.
// Where that has mirrored a skyline, it mirrors the later moves. And as the search has one piece only
// in the lowest of its symmetric places, it ends by applying one of the hole's symmetries at random.
func (s *sampler) draw(random *rand.Rand) (rects []puzzle.Rect, ok bool) {
	var h *hole
	var view symmetry
	mirrored := false
	for state := s.first; len(state) > 0; {
		if next := s.holes[s.holeField.get(state)]; next != h {
			h, view, mirrored = next, next.group[random.IntN(len(next.group))], false
		}
		steps, counts := s.steps(state)
		if s.meter.Err() != nil {
			return nil, false
		}
		step := steps[tally.Pick(random, counts...)]
		if mirrored {
			step.rect = flipCols.apply(step.rect, h.height, h.width)
		}
		if step.shape != s.waste {
			rects = append(rects, h.onBoard(view.apply(step.rect, h.height, h.width)))
		}
		state, mirrored = step.child, mirrored != step.mirrored
	}
	return rects, true
}

// steps returns those from a state, and the weighed count of the tilings that follow each.
func (s *sampler) steps(state []uint64) (steps []step, counts []*big.Int) {
	var weights []tally.Number
	s.expand(state, func(child []uint64, times uint64) {
		steps = append(steps, step{s.rect(s.played), s.played.shape, slices.Clone(child), s.mirrored})
		weights = append(weights, tally.Of(times))
	})
	for i, step := range steps {
		counts = append(counts, s.recall(step.child).Times(weights[i]).Big())
	}
	return steps, counts
}
