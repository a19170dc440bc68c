package minimize

// This file has the workers that close the frontier from either end. Each returns
// nil when it has no more to do, and otherwise the budget or the fault that ended it.

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/packlab/packlab/heuristic/bestfit"
	"github.com/packlab/packlab/internal/bin"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A worker runs one search, and pays for all that it does on one meter.
type worker struct {
	*run
	ctx    context.Context
	meter  *work.Meter
	budget puzzle.Options
}

func (r *run) worker(ctx context.Context, budget puzzle.Options) *worker {
	return &worker{run: r, ctx: ctx, meter: work.NewMeter(ctx, 0), budget: budget}
}

// start makes the first packing, and lists the boxes that could beat it.
func (w *worker) start(search *bestfit.Search) error {
	pieces := len(w.puzzle.Pieces)
	if !w.meter.Afford(2*bestfit.Bytes(w.problem), w.budget.Memory) || !w.meter.Spend(300*pieces) {
		return w.meter.Err()
	}
	width := cmp.Or(w.width, max(narrowest(w.problem), int(math.Sqrt(float64(w.area)))))
	var err error
	if w.Aided {
		err = w.firstByBestFit(search, width)
	} else {
		err = w.firstBySolver(width)
	}
	if err != nil || w.packings == 0 {
		return err
	}
	w.open(w.problem, w.meter)
	w.update()
	return nil
}

// firstByBestFit needs one pass, as its box has no end.
func (w *worker) firstByBestFit(search *bestfit.Search, width int) error {
	box := w.problem
	box.H, box.W = min(endless, math.MaxInt/4/width), width
	rects, packed := []puzzle.Rect(nil), true
	if len(box.Shapes) > 0 {
		rects, packed = search.Pack(box, w.meter)
	}
	if !packed {
		return w.meter.Err()
	}
	return w.offer(append(rects, box.Placed...), w.meter)
}

// firstBySolver asks for ever roomier boxes, up to one in which the pieces can lie one
// above the other. It starts over with more effort, until the solver gives up on all.
func (w *worker) firstBySolver(width int) error {
	stack := w.problem.H
	for _, s := range w.problem.Shapes {
		if s.Turns && s.W > width {
			s.H = s.W
		}
		stack += s.Count * s.H
	}
	least := max(w.area/width, narrowest(w.problem.Transposed()))
	for effort, hope := w.shortEffort(), true; hope; effort *= 4 {
		hope = false
		for room := least/4 + 1; ; room *= 2 {
			height := min(least+room, stack)
			o, err := w.decide(w.ctx, w.solve, height, width, effort)
			w.boxes++
			if err = cmp.Or(err, w.meter.Err()); err != nil || o.Status == puzzle.Solved {
				return err
			}
			hope = hope || o.Stop != nil
			if height == stack {
				break
			}
		}
	}
	return nil
}

// shortEffort is the work that a try from above gets at least.
func (w *worker) shortEffort() int64 { return int64(500 + 4*len(w.puzzle.Pieces)) }

// raiseBounds gives each strip the bound of package bin, the most promising first.
func (w *worker) raiseBounds() error {
	for w.meter.Err() == nil {
		w.mu.Lock()
		s, low, strips := w.lowest(func(s *strip) bool { return !s.bounded }), 0, len(w.strips)
		if s != nil {
			s.bounded, low = true, s.low
		}
		w.mu.Unlock()
		if s == nil {
			return nil
		}
		p := s.problem
		p.H, p.W = endless, s.width
		items, _ := p.Items() // no strip is narrower than a piece
		w.meter.Spend(2000 + 10*strips + 100*len(items))
		w.refute(s, bin.Height(items, s.width, low, w.meter))
	}
	return w.meter.Err()
}

// prove gives the solver the smallest open box that no other worker is proving, for
// as long as it takes. While a strip's refutations get no dearer, it skips ever more
// of the heights, but gives up a skip that costs much more than the last refutation.
func (w *worker) prove() error {
	for {
		t, o, err := w.try(w.solve, w.nextToProve)
		if t == nil || err != nil || o.gaveUp() {
			return err
		}
		w.mu.Lock()
		switch s := t.strip; {
		case t.end == top:
		case o.Status != puzzle.Infeasible:
			s.stride /= 4
		case o.work <= 2*s.cost+100:
			s.stride, s.cost = min(2*s.stride+s.heights.unit, endless), o.work
		default:
			s.cost = o.work
		}
		w.mu.Unlock()
	}
}

// nextToProve picks no box if the only one that is open has a prover already.
func (w *worker) nextToProve() trial {
	s := w.lowest(func(s *strip) bool {
		return !slices.ContainsFunc(w.trials, func(t *trial) bool {
			return t.strip == s && (t.end == bottom || t.end == top && t.height == s.low)
		})
	})
	if s == nil {
		return w.highest()
	}
	t := trial{strip: s, height: min(s.heights.atMost(s.low+s.stride), w.below(s, w.best)), end: bottom}
	if t.height > s.low {
		t.effort = 4*s.cost + 1000
	}
	return t
}

// descend gives the solver the box just below the best packing, for as long as it takes. If
// that packing is optimal, no other needs a refutation.
func (w *worker) descend() error {
	for {
		t, o, err := w.try(w.solve, w.highest)
		if t == nil || err != nil || o.gaveUp() {
			return err
		}
	}
}

// highest picks the top of the lowest strip, unless that is also its bottom.
func (w *worker) highest() trial {
	s := w.lowest(func(*strip) bool { return true })
	if height := w.below(s, w.best); height > s.low {
		return trial{strip: s, height: height, end: top}
	}
	return trial{}
}

// attempt improves the packing with the solver.
func (w *worker) attempt() error { return w.improve(w.solve) }

// improve makes short tries, on the Luby schedule, at boxes that are some step below
// the best. The step doubles with each success and halves with each failure.
func (w *worker) improve(decide decider) error {
	const patience = 100 // with a solver that gives up
	rng := rand.New(rand.NewPCG(w.budget.Seed, 0))
	step := math.MaxInt
	for failures, refusals := 0, 0; refusals < patience; {
		t, o, err := w.try(decide, func() trial {
			s := w.strips[rng.IntN(len(w.strips))]
			step = max(1, min(step, (w.best-w.proved)/2))
			effort := w.shortEffort() * int64(work.Luby(failures+1))
			return trial{strip: s, height: w.below(s, w.best-step+1), effort: effort}
		})
		switch {
		case t == nil || err != nil:
			return err
		case o.Status == puzzle.Solved:
			step, refusals = 2*step, 0
		case o.gaveUp():
			step, refusals = step/2, refusals+1
		default:
			step, failures = step/2, failures+1
		}
		w.budget.Seed++
	}
	return nil
}

// beam improves the packing with one run of the beam after another. A run cannot be cut
// short, and each failure makes the next dearer. So the step below the best is halved only
// down to a small part of the gap, and then drawn at random.
func (w *worker) beam() error {
	decide, rng := w.oneRun(w.Beam.Search(w.budget)), rand.New(rand.NewPCG(w.budget.Seed, 0))
	for step := math.MaxInt / 2; ; {
		t, o, err := w.try(decide, func() trial {
			s, gap := w.strips[rng.IntN(len(w.strips))], w.best-w.proved
			step = max(min(step, (gap+1)/2), 1+rng.IntN(1+gap/6))
			return trial{strip: s, height: w.below(s, w.best-step+1)}
		})
		switch {
		case t == nil || err != nil || o.gaveUp():
			return err
		case o.Status == puzzle.Solved:
			step *= 2
		default:
			step /= 4
		}
	}
}
