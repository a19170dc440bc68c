package minimize

// This file has the searches that close the frontier from either end. Each returns
// nil when it has no more to do, and otherwise the budget or the fault that ended it.

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/packlab/packlab/heuristic/bestfit"
	"github.com/packlab/packlab/internal/bin"
	"github.com/packlab/packlab/internal/reduce"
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

// A claim is a box that some worker is trying. It is cancelled when the box is no longer open.
type claim struct {
	strip   *strip
	height  int
	effort  int64 // the limit on its work, or 0
	proving bool
	cancel  context.CancelFunc
}

// A decider says whether the pieces fit a box, and if so where they all lie.
type decider func(ctx context.Context, height, width int) ([]puzzle.Rect, puzzle.Result, error)

// An outcome is how a claim ended.
type outcome struct {
	puzzle.Result
	work int64
}

func (o outcome) gaveUp() bool { return o.Status == puzzle.Unknown && o.Stop == nil }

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
		c, o, err := w.try(w.solve, func() claim {
			s := w.lowest(func(s *strip) bool {
				return !slices.ContainsFunc(w.claims, func(c *claim) bool { return c.proving && c.strip == s })
			})
			if s == nil { // the others work upwards, so start at the top
				s = w.lowest(func(*strip) bool { return true })
				return claim{strip: s, height: w.below(s, w.best)}
			}
			c := claim{strip: s, height: min(s.heights.atMost(s.low+s.stride), w.below(s, w.best)), proving: true}
			if c.height > s.low {
				c.effort = 4*s.cost + 1000
			}
			return c
		})
		if c == nil || err != nil || o.gaveUp() {
			return err
		}
		w.mu.Lock()
		switch s := c.strip; {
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

// attempt improves the packing with the solver.
func (w *worker) attempt() error { return w.improve(w.solve) }

// bestFit improves the packing with a search that goes on from box to box.
func (w *worker) bestFit(search *bestfit.Search) error {
	return w.improve(func(ctx context.Context, height, width int) ([]puzzle.Rect, puzzle.Result, error) {
		p, meter := w.problem, work.NewMeter(ctx, 0)
		p.H, p.W = height, width
		rects, packed := search.Pack(p, meter)
		if !packed {
			return nil, puzzle.Stopped(meter.Err(), nil), nil
		}
		return append(rects, w.placed...), puzzle.Result{Status: puzzle.Solved}, nil
	})
}

// improve makes short tries, on the Luby schedule, at boxes that are some step below
// the best. The step doubles with each success and halves with each failure.
func (w *worker) improve(decide decider) error {
	const patience = 100 // with a solver that gives up
	rng := rand.New(rand.NewPCG(w.budget.Seed, 0))
	step := endless
	for failures, refusals := 0, 0; refusals < patience; {
		c, o, err := w.try(decide, func() claim {
			s := w.strips[rng.IntN(len(w.strips))]
			step = max(1, min(step, (w.best-w.result.Bound)/2))
			effort := (500 + 4*len(w.puzzle.Pieces)) * work.Luby(failures+1)
			return claim{strip: s, height: w.below(s, w.best-step+1), effort: int64(effort)}
		})
		switch {
		case c == nil || err != nil:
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

// try claims the box that pick returns, decides it, and records what that shows. The
// claim is nil if no box is open.
func (w *worker) try(decide decider, pick func() claim) (*claim, outcome, error) {
	ctx, cancel := context.WithCancel(w.ctx)
	defer cancel()
	w.mu.Lock()
	strips := len(w.strips)
	if strips == 0 {
		w.mu.Unlock()
		return nil, outcome{}, nil
	}
	c := new(pick())
	c.cancel, w.claims, w.boxes = cancel, append(w.claims, c), w.boxes+1
	w.mu.Unlock()

	// The claim's meters pay into the worker's, and are forgotten with the claim.
	paid := int64(0)
	ctx, pool := work.NewPool(work.WithHooks(ctx, work.Hooks{Pause: func(steps int64) error {
		paid += steps
		w.meter.Spend(int(steps))
		return w.meter.Err()
	}}), c.effort)
	height, width := c.strip.box(c.height)
	rects, result, err := decide(ctx, height, width)
	if pool.Work() == 0 { // a solver without a meter pays for what it reports, before its answer counts
		w.meter.Spend(int(max(0, min(result.Stats["work"], 1<<40))) * work.Unit)
		if errors.Is(w.meter.Err(), work.ErrWork) {
			result = puzzle.Stopped(w.meter.Err(), nil)
		}
	}
	switch {
	case err != nil:
	case result.Status == puzzle.Solved:
		err = w.offer(rects, w.meter)
	case result.Status == puzzle.Infeasible:
		w.refute(c.strip, c.height+1)
	case errors.Is(result.Stop, work.ErrMemory):
		err = result.Stop
	}
	w.mu.Lock()
	w.claims = slices.DeleteFunc(w.claims, func(other *claim) bool { return other == c })
	w.mu.Unlock()
	w.meter.Spend(int(max(pool.Work()*work.Unit-paid, 0)) + 2000 + 10*strips)
	return c, outcome{result, pool.Work()}, cmp.Or(err, w.meter.Err(), context.Cause(w.ctx))
}

// solve is the decider that asks the caller's solver.
func (w *worker) solve(ctx context.Context, height, width int) (_ []puzzle.Rect, result puzzle.Result, _ error) {
	p, err := w.puzzle.In(height, width)
	if err != nil {
		return nil, result, err
	}
	switch {
	case cells(p) > 0:
		result, err = reduce.Solve(ctx, w.Solver, p, w.budget)
	case reduce.Takes(w.Solver).Vast:
		result, err = w.Solver.Solve(ctx, p, w.budget)
	}
	w.meter.Spend(500*len(p.Pieces) + cells(p)/16)
	if err != nil || result.Status != puzzle.Solved {
		return nil, result, err
	}
	if err := puzzle.Verify(p, result.Solution); err != nil {
		return nil, result, reduce.Wrong(err)
	}
	return p.Rects(result.Solution), result, nil
}
