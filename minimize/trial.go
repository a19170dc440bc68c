package minimize

// This file decides one box, and records what that shows.

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/packlab/packlab/heuristic/bestfit"
	"github.com/packlab/packlab/heuristic/skyline/waste"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A trial is a box that some worker is trying. It is cancelled when the box is no longer open.
type trial struct {
	strip  *strip
	height int
	effort int64 // the limit on its work, or 0
	end    end   // from which a prover has come to it
	cancel context.CancelFunc
}

// An end is that of a strip's open heights.
type end int

const (
	bottom end = iota + 1
	top
)

// A decider says whether the pieces fit a box, and if so where they all lie.
type decider func(ctx context.Context, height, width int) ([]puzzle.Rect, puzzle.Result, error)

// An outcome is how a decider ended.
type outcome struct {
	puzzle.Result
	work int64
}

func (o outcome) gaveUp() bool { return o.Status == puzzle.Unknown && o.Stop == nil }

// try decides the box that pick returns. The trial is nil if no box is open, or pick has none.
func (w *worker) try(decide decider, pick func() trial) (*trial, outcome, error) {
	ctx, cancel := context.WithCancel(w.ctx)
	defer cancel()
	t, strips := w.begin(pick, cancel)
	if t == nil {
		return nil, outcome{}, nil
	}
	height, width := t.strip.box(t.height)
	o, err := w.decide(ctx, decide, height, width, t.effort)
	if err == nil && o.Status == puzzle.Infeasible {
		w.refute(t.strip, t.height+1)
	}
	w.finish(t)
	w.meter.Spend(2000 + 10*strips)
	return t, o, cmp.Or(err, w.meter.Err(), context.Cause(w.ctx))
}

// begin picks a trial and makes it known to the other workers. It also returns the number of open strips.
func (w *worker) begin(pick func() trial, cancel context.CancelFunc) (*trial, int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.strips) == 0 {
		return nil, 0
	}
	t := new(pick())
	if t.strip == nil {
		return nil, 0
	}
	t.cancel, w.trials, w.boxes = cancel, append(w.trials, t), w.boxes+1
	return t, len(w.strips)
}

func (w *worker) finish(t *trial) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.trials = slices.DeleteFunc(w.trials, func(other *trial) bool { return other == t })
}

// decide runs a decider on the worker's meter, and offers its packing if it finds one.
func (w *worker) decide(ctx context.Context, decide decider, height, width int, effort int64) (outcome, error) {
	ctx, settle := w.meter.Lend(ctx, effort)
	rects, result, err := decide(ctx, height, width)
	spent := settle()
	if spent == 0 { // a solver without a meter pays for what it reports, before its answer counts
		w.meter.Spend(int(max(0, min(result.Stats["work"], 1<<40))) * work.Unit)
		if errors.Is(w.meter.Err(), work.ErrWork) {
			result = puzzle.Stopped(w.meter.Err(), nil)
		}
	}
	switch {
	case err != nil:
	case result.Status == puzzle.Solved:
		err = w.offer(rects, w.meter)
	case errors.Is(result.Stop, work.ErrMemory):
		err = result.Stop
	}
	return outcome{result, spent}, err
}

// solve is the decider that asks the caller's solver.
func (w *worker) solve(ctx context.Context, height, width int) (_ []puzzle.Rect, result puzzle.Result, _ error) {
	p, err := w.puzzle.In(height, width)
	if err != nil {
		return nil, result, err
	}
	if p.Board.Vast() && !reduce.Takes(w.Solver).Vast {
		w.tooVast.Store(true)
	}
	result, err = reduce.Solve(ctx, w.Solver, p, w.budget)
	w.meter.Spend(500*len(p.Pieces) + cells(height, width)/16)
	if err != nil || result.Status != puzzle.Solved {
		return nil, result, err
	}
	if err := puzzle.Verify(p, result.Solution); err != nil {
		return nil, result, reduce.Wrong(err)
	}
	return p.Rects(result.Solution), result, nil
}

// bestFit returns the decider whose search goes on from box to box.
func (w *worker) bestFit(search *bestfit.Search) decider {
	return func(ctx context.Context, height, width int) ([]puzzle.Rect, puzzle.Result, error) {
		p, meter := w.problem, work.NewMeter(ctx, 0)
		p.H, p.W = height, width
		rects, packed := search.Pack(p, meter)
		if !packed {
			return nil, puzzle.Stopped(meter.Err(), nil), nil
		}
		return append(rects, p.Placed...), puzzle.Result{Status: puzzle.Solved}, nil
	}
}

// oneRun returns the decider that makes one run of a beam, which is wider after each failure.
func (w *worker) oneRun(search *waste.Search) decider {
	return func(ctx context.Context, height, width int) ([]puzzle.Rect, puzzle.Result, error) {
		p, meter := w.problem, work.NewMeter(ctx, 0)
		p.H, p.W = height, width
		if !waste.Suits(p) {
			return nil, puzzle.Result{}, nil
		}
		if rects := search.Try(p, meter); rects != nil {
			return rects, puzzle.Result{Status: puzzle.Solved}, nil
		}
		return nil, puzzle.Stopped(cmp.Or(meter.Err(), work.ErrWork), nil), nil
	}
}
