package packlab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"
	"sync/atomic"

	"github.com/packlab/packlab/encode"
	"github.com/packlab/packlab/exact/dlx"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/tilings"
	"github.com/packlab/packlab/internal/work"
	"github.com/packlab/packlab/puzzle"
)

// All yields each tiling of p once, verified. Tilings that differ only by
// swapping equal pieces are one. Memory does not grow with their number, but for
// a clause each under the strategy sat.
//
// The strategy must be auto, bitboard, dlx or sat. An error comes last. It means
// what it does for Solve, or else that a budget ended the list early: then it
// matches context.DeadlineExceeded, context.Canceled, puzzle.ErrWork or
// puzzle.ErrMemory. The timeout includes the caller's time between tilings.
func All(ctx context.Context, p *puzzle.Puzzle, options Options) iter.Seq2[puzzle.Solution, error] {
	return func(yield func(puzzle.Solution, error) bool) {
		wanted := true
		err := all(ctx, p, options, func(solution puzzle.Solution) bool {
			wanted = yield(solution, nil)
			return wanted
		})
		if err != nil && wanted {
			yield(nil, err)
		}
	}
}

func all(ctx context.Context, p *puzzle.Puzzle, options Options, visit func(puzzle.Solution) bool) error {
	list, err := options.lister()
	if err != nil {
		return err
	}
	ctx, cancel, budget, err := options.begin(ctx, p)
	if err != nil {
		return err
	}
	defer cancel()
	if _, refuted := screen(p); refuted {
		return nil
	}
	var fault error
	listed, limit := false, &workLimit{most: budget.MaxWork}
	verified := func(rects []puzzle.Rect) bool {
		if listed, fault = true, context.Cause(ctx); fault != nil {
			return false
		}
		solution, err := p.Assign(rects)
		if err = cmp.Or(err, puzzle.Verify(p, solution)); err != nil {
			fault = fmt.Errorf("%w: %w", ErrWrong, err)
		}
		return fault == nil && visit(solution)
	}
	// Solve and the list take turns until either finds a tiling: Solve is far
	// better at that on most boards, and the list on some.
	_, own := list.(skylineLister)
	for effort := int64(firstEffort); own && effort <= lastEffort; effort *= effortGrowth {
		result, err := probe(ctx, p, options, effort)
		if err != nil || result.Status == puzzle.Infeasible {
			return err
		}
		if result.Status == puzzle.Solved {
			list = skylineLister{first: result.Solution}
			break
		}
		err = list.list(limit.watch(ctx, func(spent int64) error {
			if !listed && spent > effort/2 {
				return errTurnOver
			}
			return nil
		}), p, budget, verified)
		if err != errTurnOver {
			return cmp.Or(fault, err)
		}
	}
	err = list.list(limit.watch(ctx, nil), p, budget, verified)
	return cmp.Or(fault, err)
}

var errTurnOver = errors.New("the turn is over")

// The units of work in Solve's turns, from milliseconds to seconds.
const firstEffort, effortGrowth, lastEffort = 1 << 12, 4, 1 << 22

// probe gives the strategy so much work to find a tiling or a proof of none.
func probe(ctx context.Context, p *puzzle.Puzzle, options Options, effort int64) (puzzle.Result, error) {
	options.Timeout, options.MaxWork = 0, min(effort, cmp.Or(options.MaxWork, effort))
	return Solve(ctx, p, options)
}

// A workLimit adds up the work of several searches and goroutines.
type workLimit struct {
	most  int64 // units; 0 is no limit
	steps atomic.Int64
}

// watch returns a context whose meters stop at the limit. Unless it is nil, they
// also call pause with the units spent so far, and stop if it fails.
func (l *workLimit) watch(ctx context.Context, pause func(spent int64) error) context.Context {
	return work.WithPause(ctx, func(steps int64) error {
		switch spent := l.steps.Add(steps) / work.Unit; {
		case l.most > 0 && spent >= l.most:
			return fmt.Errorf("%w: %d units", puzzle.ErrWork, l.most)
		case pause != nil:
			return pause(spent)
		}
		return nil
	})
}

// A lister passes each tiling of a screened puzzle to visit, until that returns false.
type lister interface {
	list(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options, visit func([]puzzle.Rect) bool) error
}

func (o Options) lister() (lister, error) {
	solver, err := o.solver()
	if err != nil {
		return nil, err
	}
	if list, ok := solver.(lister); ok {
		return list, nil
	}
	if name, _, _ := strings.Cut(o.Strategy, ":"); o.Solver == nil && (name == "" || name == "auto" || name == "bitboard") {
		return skylineLister{}, nil
	}
	return nil, errors.New("only the strategies auto, bitboard, dlx and sat can list or count tilings")
}

// A skylineLister starts from the tiling first, unless that is nil.
type skylineLister struct{ first puzzle.Solution }

func (s skylineLister) list(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options, visit func([]puzzle.Rect) bool) error {
	first := make([]puzzle.Rect, len(s.first))
	for i, at := range s.first {
		first[i] = puzzle.Rect{Row: at.Row, Col: at.Col, H: p.Pieces[i].H, W: p.Pieces[i].W}
		if at.Turned {
			first[i].H, first[i].W = first[i].W, first[i].H
		}
	}
	return tilings.List(ctx, grid.From(p.Board), p.Shapes(), first, work.Budget(options.Memory), visit)
}

func (s dlxSolver) list(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options, visit func([]puzzle.Rect) bool) error {
	if s.distinct {
		return errors.New("dlx:pieces=distinct cannot list or count, as it finds a tiling once for each way of swapping equal pieces")
	}
	quarter := max(work.Budget(options.Memory)/4, 1)
	encoded, err := encode.ToCover(ctx, p, encode.CoverOptions{Memory: quarter})
	if err != nil {
		return err
	}
	for solution, err := range dlx.New(encoded.Problem, dlx.Options{Branch: s.branch, Memory: 3 * quarter}).Solutions(ctx) {
		if err != nil || !visit(encoded.Tiling(solution)) {
			return err
		}
	}
	return nil
}
