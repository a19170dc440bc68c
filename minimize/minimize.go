// Package minimize finds the lowest strip or the smallest box for some pieces, by
// deciding for one box after another whether they fit. It works from both ends at
// once, and so always has a packing and a proved bound:
//
//   - from below, bounds and the caller's solver refute the smallest boxes that are
//     still open (Korf, "Optimal rectangle packing: initial results", 2003);
//   - from above, short searches try boxes a little smaller than the best so far.
//
// The searches take turns in a portfolio, so on one thread a run is repeatable.
package minimize

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/packlab/packlab/heuristic/bestfit"
	"github.com/packlab/packlab/internal/bin"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/memo"
	"github.com/packlab/packlab/internal/portfolio"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// Options say how to minimize.
type Options struct {
	puzzle.Options
	Solver   puzzle.Solver
	Shares   Shares
	Progress func(Result) // if not nil, it is told of each better packing or bound
}

// Shares are the searches' parts of the time on each core.
type Shares struct {
	Prove, Attempt int64 // the solver's, from below and from above
	// BestFit is for a heuristic that carries what it has learnt from box to box.
	// If it is 0, only the first packing is not the solver's.
	BestFit int64
}

// boundsShare is the part of the bounds, which soon end.
const boundsShare = 4

// A Result has the best packing so far, if its status is Solved.
type Result struct {
	puzzle.Result
	Height, Width, Bound int
	Optimal              bool
}

// A run is the state that the searches share.
type run struct {
	Options
	puzzle *puzzle.Puzzle
	// problem has the sides of the smallest box around the pieces placed in advance.
	problem bin.Problem
	placed  []puzzle.Rect

	mu sync.Mutex
	frontier
	result          Result
	claims          []*claim
	boxes, packings int64
}

// endless is a height that holds any pieces, one above the other.
const endless = 2 * puzzle.MaxPieces * puzzle.MaxSide

// Run minimizes the height of p if it has a Width, and otherwise its area. Its pieces
// must be valid, and it must have no board.
func Run(ctx context.Context, p *puzzle.Puzzle, options Options) (Result, error) {
	r := &run{Options: options, puzzle: p}
	if refuted := r.load(); refuted != "" {
		return Result{Result: puzzle.Refuted(refuted, nil), Width: p.Width}, nil
	}
	if len(p.Pieces) == 0 {
		return Result{Result: puzzle.Result{Status: puzzle.Solved, Solution: puzzle.Solution{}}, Width: p.Width, Optimal: true}, nil
	}
	ctx, pool := work.NewPool(ctx, options.MaxWork)
	meter, search := work.NewMeter(ctx, 0), bestfit.New(bestfit.Config{}, options.Seed)
	err := r.start(search, meter)
	if err == nil && !r.result.Optimal {
		err = r.race(ctx, search)
	}
	switch {
	case r.result.Optimal && !errors.Is(err, reduce.ErrWrong):
	case err == nil:
		r.result.Reason = "gave up: the strategy cannot decide the boxes that are left"
	case work.RanOut(err) || errors.Is(err, context.Cause(ctx)):
		r.result.Reason, r.result.Stop = err.Error(), err
	default:
		return Result{}, err
	}
	r.result.Stats = puzzle.Stats{"work": pool.Work(), "boxes": r.boxes, "packings": r.packings}
	return r.result, nil
}

// load reads the puzzle, and says why no box holds its pieces if that is so.
func (r *run) load() (refuted string) {
	p := r.puzzle
	for i, piece := range p.Pieces {
		at, placed := p.Placed[i]
		switch {
		case p.Width == 0:
		case placed && at.Col+piece.At(at).W > p.Width:
			return fmt.Sprintf("piece %d is placed in advance past the side of the strip", i+1)
		case !placed && piece.W > p.Width && (piece.H > p.Width || !p.MayTurn(i)):
			return fmt.Sprintf("piece %d (%dx%d) is wider than the strip, of %d", i+1, piece.H, piece.W, p.Width)
		}
	}
	r.problem, r.placed, refuted = bin.From(p)
	r.problem.H, r.problem.W = r.problem.Solid.H, r.problem.Solid.W
	r.frontier = frontier{width: p.Width, area: -p.Spare(), best: math.MaxInt}
	r.result.Width, r.result.Bound = p.Width, r.bound()
	return refuted
}

// start makes the first packing, in one pass, and lists the boxes that could beat it.
func (r *run) start(search *bestfit.Search, meter *work.Meter) error {
	if !meter.Afford(2*bestfit.Bytes(r.problem), r.Memory) || !meter.Spend(300*len(r.puzzle.Pieces)) {
		return meter.Err()
	}
	box := r.problem
	box.H, box.W = endless, cmp.Or(r.width, max(narrowest(r.problem), int(math.Sqrt(float64(r.area)))))
	rects, packed := []puzzle.Rect(nil), true
	if len(box.Shapes) > 0 {
		rects, packed = search.Pack(box, meter)
	}
	if !packed {
		return meter.Err()
	}
	if err := r.offer(append(rects, r.placed...), meter); err != nil {
		return err
	}
	r.open(r.problem, r.placed, meter)
	r.update()
	return nil
}

// race runs the searches until the best packing is optimal, or all have ended.
func (r *run) race(ctx context.Context, first *bestfit.Search) (err error) {
	// A core runs up to three searches, and each needs about what a pass does.
	memory := work.Budget(r.Memory)
	cores := int(max(1, min(int64(r.Threads), memory/(8*bestfit.Bytes(r.problem)+16<<20))))
	var members []portfolio.Member[error]
	add := func(core int, share, lead int64, search func(*worker) error) {
		budget := puzzle.Options{Seed: r.Seed + memo.Mix(uint64(len(members))), Threads: 1, MaxWork: r.MaxWork, Memory: max(1, memory/int64(2*cores+1))}
		members = append(members, portfolio.Member[error]{Share: share, Lead: lead * work.Unit, Extra: core > 0, Run: func(ctx context.Context) error {
			return search(&worker{run: r, ctx: ctx, meter: work.NewMeter(ctx, 0), budget: budget})
		}})
	}
	add(0, boundsShare, 500, (*worker).raiseBounds)
	for core := range cores {
		add(core, r.Shares.Prove, 0, (*worker).prove)
		if r.Shares.BestFit == 0 {
			add(core, r.Shares.Attempt, 0, (*worker).attempt)
			continue
		}
		add(core, r.Shares.Attempt, -200, (*worker).attempt)
		add(core, r.Shares.BestFit, 500, func(w *worker) error {
			if core == 0 {
				return w.bestFit(first)
			}
			return w.bestFit(bestfit.New(bestfit.Config{}, w.budget.Seed))
		})
	}
	portfolio.Race(ctx, members, cores, func(_ int, ended error) bool {
		if ended != nil {
			err = ended
		}
		return r.done() || ended != nil && !errors.Is(ended, work.ErrMemory)
	})
	return err
}

func (r *run) done() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.result.Optimal
}

// offer verifies a packing, and keeps it if it is the best so far.
func (r *run) offer(rects []puzzle.Rect, meter *work.Meter) error {
	box := grid.Bounds(append(slices.Clip(rects), puzzle.Rect{}))
	box.W = cmp.Or(r.width, box.W)
	p, err := r.puzzle.In(box.H, box.W)
	if err != nil {
		return reduce.Wrong(err)
	}
	solution, err := p.Assign(rects)
	if err := cmp.Or(err, puzzle.Verify(p, solution)); err != nil {
		return reduce.Wrong(err)
	}
	defer meter.Spend(600*len(rects) + 2*cells(p))
	r.mu.Lock()
	defer r.mu.Unlock()
	value := r.value(box.H, box.W)
	if value < r.result.Bound {
		return reduce.Wrong(fmt.Errorf("the pieces fit %d x %d, which was refuted", box.H, box.W))
	}
	if value < r.best {
		r.best, r.packings = value, r.packings+1
		r.result.Status, r.result.Solution, r.result.Height, r.result.Width = puzzle.Solved, solution, box.H, box.W
		r.report()
		r.update()
	}
	return nil
}

// cells returns the number of cells that p's board stores, which is none if it is vast.
func cells(p *puzzle.Puzzle) int {
	if max(p.Board.Height(), p.Board.Width()) > puzzle.MaxSide {
		return 0
	}
	return p.Board.Area()
}

// refute records that no height below low suits a strip.
func (r *run) refute(s *strip, low int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	s.low = max(s.low, s.heights.atLeast(low))
	r.update()
}

// update draws the consequences of a better packing or a refutation.
func (r *run) update() {
	r.strips = slices.DeleteFunc(r.strips, func(s *strip) bool { return !r.isOpen(s, s.low) })
	for _, c := range r.claims {
		if !r.isOpen(c.strip, c.height) {
			c.cancel()
		}
	}
	if bound := r.bound(); bound > r.result.Bound {
		r.result.Bound = bound
		r.report()
	}
}

func (r *run) report() {
	r.result.Optimal = r.result.Bound == r.best
	if r.Progress != nil {
		r.Progress(r.result)
	}
}
