package minimize

// This file decides for one box after another whether the pieces fit. It works from
// both ends at once:
//
//   - from below, bounds and the solver refute the smallest boxes that are still open
//     (Korf, "Optimal rectangle packing: initial results", 2003);
//   - from above, short searches try boxes a little smaller than the best so far, and
//     for a strip one long search tries the height just below it.
//
// The searches take turns in a portfolio, so on one thread a run is repeatable.

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/packlab/packlab/heuristic/bestfit"
	"github.com/packlab/packlab/heuristic/skyline/waste"
	"github.com/packlab/packlab/internal/bin"
	"github.com/packlab/packlab/internal/memo"
	"github.com/packlab/packlab/internal/portfolio"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A Search is the puzzle.Minimizer that asks a solver about boxes.
type Search struct {
	Solver puzzle.Solver
	Shares Shares

	// Aided starts from a pass of BestFit, and raises the bound by package bin. Without
	// it, every packing is the solver's. So is the bound: it is reported only once the
	// solver has refuted a box, or packed the smallest that the pieces' sizes allow.
	Aided   bool
	BestFit bestfit.Solver
	Beam    waste.Solver
}

// Shares are the searches' parts of the time on each core.
type Shares struct {
	Prove, Attempt int64 // the solver's, from below and from above
	BestFit, Beam  int64 // for the heuristics, which carry what they have learnt from box to box
	Fade           bool  // the longer a search lasts, the more goes to proofs
}

// boundsShare is the part of the bounds, which soon end.
const boundsShare = 4

// FewPieces is the number of pieces up to which there is much hope of a proof.
const FewPieces = 32

// With returns the search that leaves every box to solver.
func With(solver puzzle.Solver, p *puzzle.Puzzle, aided bool) Search {
	shares := Shares{Prove: 4, Attempt: 8}
	if len(p.Pieces) <= FewPieces {
		shares = Shares{Prove: 24, Attempt: 9}
		if p.Width == 0 {
			shares.Attempt = 4
		}
	}
	return Search{Solver: solver, Shares: shares, Aided: aided, BestFit: bestfit.New()}
}

// A run is the state that the workers of a Search share.
type run struct {
	Search
	options puzzle.Options
	puzzle  *puzzle.Puzzle
	// problem has the sides of the smallest box around the pieces placed in advance.
	problem bin.Problem

	mu sync.Mutex
	frontier
	report          func(puzzle.Improvement) bool
	tooVast         atomic.Bool // the solver has been spared a box that it cannot take
	over            bool        // report wants no more
	proved          int         // the highest bound so far
	earned          bool        // the bound may be reported
	trials          []*trial
	boxes, packings int64
}

// endless is a height that holds any pieces, one above the other.
const endless = 2 * puzzle.MaxPieces * puzzle.MaxSide

// Minimize implements puzzle.Minimizer.
func (s Search) Minimize(
	ctx context.Context, p *puzzle.Puzzle, options puzzle.Options, report func(puzzle.Improvement) bool,
) (puzzle.Stats, error) {
	problem, err := bin.From(p, options.Memory)
	if err != nil {
		return nil, err
	}
	r := &run{Search: s, options: options, puzzle: p, problem: problem, report: report, earned: s.Aided}
	r.problem.H, r.problem.W = extent(&puzzle.Puzzle{}, r.problem.Placed)
	r.frontier = frontier{width: p.Width, area: -p.Spare(), value: p.Value, best: math.MaxInt}
	r.proved = r.bound()

	ctx, pool := work.NewPool(ctx, options.MaxWork)
	first, search := r.worker(ctx, options), s.BestFit.Search(options.Seed)
	err = first.start(search)
	switch {
	case r.packings == 0 && s.Aided:
		report(puzzle.Improvement{Bound: r.proved})
	case r.packings > 0 && err == nil && !r.over:
		err = r.race(ctx, search)
	}
	if err == nil && r.tooVast.Load() {
		err = reduce.ErrVast
	}
	return puzzle.Stats{"work": pool.Work(), "boxes": r.boxes, "packings": r.packings}, err
}

// race runs the workers until the best packing is optimal, or all have ended.
func (r *run) race(ctx context.Context, first *bestfit.Search) (err error) {
	// A core runs several workers, and each needs about what a pass does.
	memory := work.Budget(r.options.Memory)
	cores := int(max(1, min(int64(r.options.Threads), memory/(8*bestfit.Bytes(r.problem)+16<<20))))
	var members []portfolio.Member[error]
	add := func(core int, m portfolio.Member[error], search func(*worker) error) {
		budget := r.options
		budget.Seed += memo.Mix(uint64(len(members)))
		budget.Threads, budget.Memory = 1, max(1, memory/int64(2*cores+2))
		m.Extra, m.Lead = core > 0, m.Lead*work.Unit
		m.Run = func(ctx context.Context) error { return search(r.worker(ctx, budget)) }
		members = append(members, m)
	}
	heuristic := func(share, lead int64) portfolio.Member[error] {
		return portfolio.Member[error]{Share: share, Lead: lead, Fades: r.Shares.Fade}
	}
	if r.Aided {
		add(0, portfolio.Member[error]{Share: boundsShare, Lead: 500}, (*worker).raiseBounds)
	}
	for core := range cores {
		prover := portfolio.Member[error]{Share: r.Shares.Prove}
		if cores == 1 && r.width > 0 { // on more cores, the second prover starts at the top
			lent := 3 * r.Shares.Prove / 4
			prover.Reshare = func() int64 { return r.Shares.Prove - lent }
			add(core, portfolio.Member[error]{Share: max(1, lent), Lead: -2000}, func(w *worker) error {
				defer func() { lent = 0 }()
				return w.descend()
			})
		}
		add(core, prover, (*worker).prove)
		if r.Shares.Beam > 0 && waste.Suits(r.problem) {
			add(core, heuristic(r.Shares.Beam, 0), (*worker).beam)
		}
		if r.Shares.BestFit == 0 {
			add(core, heuristic(r.Shares.Attempt, 0), (*worker).attempt)
			continue
		}
		add(core, heuristic(r.Shares.Attempt, -200), (*worker).attempt)
		add(core, heuristic(r.Shares.BestFit, 500), func(w *worker) error {
			if core == 0 {
				return w.improve(w.bestFit(first))
			}
			return w.improve(w.bestFit(r.BestFit.Search(w.budget.Seed)))
		})
	}
	portfolio.Race(ctx, members, cores, func(_ int, ended error) bool {
		err = cmp.Or(ended, err)
		r.mu.Lock()
		defer r.mu.Unlock()
		return r.over || ended != nil && !errors.Is(ended, work.ErrMemory)
	})
	return err
}

// offer reports a packing, and closes the boxes that are no smaller.
func (r *run) offer(rects []puzzle.Rect, meter *work.Meter) error {
	solution, err := r.puzzle.Assign(rects)
	if err != nil {
		return reduce.Wrong(err)
	}
	height, width := extent(r.puzzle, rects)
	defer meter.Spend(600*len(rects) + 2*cells(height, width)) // for its verification
	r.mu.Lock()
	defer r.mu.Unlock()
	if value := r.value(height, width); value < r.best {
		r.best, r.packings = value, r.packings+1
		r.tell(solution)
		r.update()
	}
	return nil
}

// cells returns the number of cells that a board stores, which is none if it is vast.
func cells(height, width int) int {
	if max(height, width) > puzzle.MaxGrid {
		return 0
	}
	return height * width
}

// refute records that no height below low suits a strip.
func (r *run) refute(s *strip, low int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	s.low, r.earned = max(s.low, s.heights.atLeast(low)), true
	r.update()
}

// update draws the consequences of a better packing or a refutation.
func (r *run) update() {
	r.strips = slices.DeleteFunc(r.strips, func(s *strip) bool { return !r.isOpen(s, s.low) })
	for _, t := range r.trials {
		if !r.isOpen(t.strip, t.height) {
			t.cancel()
		}
	}
	r.proved = max(r.proved, r.bound())
	r.tell(nil)
}

// tell reports the bound, with a new packing if there is one.
func (r *run) tell(solution puzzle.Solution) {
	next := puzzle.Improvement{Solution: solution}
	if r.earned || r.proved >= r.best {
		next.Bound = r.proved
	}
	if !r.over && !r.report(next) {
		r.over, r.strips = true, nil
	}
}
