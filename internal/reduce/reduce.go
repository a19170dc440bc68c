// Package reduce stands between the front door and a solver. It turns a puzzle
// into ones that the solver can take, and turns the answers back:
//
//   - a piece placed in advance becomes solid cells;
//   - pieces that may turn beside others that may not are split into cases, by how
//     many of them do turn;
//   - waste becomes pieces of 1 x 1.
//
// A plain puzzle passes straight through, once Screen has seen it.
package reduce

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// ErrWrong is wrapped by the error of a solver whose answer fails verification.
var ErrWrong = errors.New("wrong answer")

// Wrong marks a verifier's error, if there is one, as the solver's fault.
func Wrong(fault error) error {
	if fault == nil {
		return nil
	}
	return fmt.Errorf("%w: %w", ErrWrong, fault)
}

// Takes returns the rules that a solver has declared that it knows.
func Takes(solver any) puzzle.Rules {
	if flexible, ok := solver.(puzzle.Flexible); ok {
		return flexible.Takes()
	}
	return puzzle.Rules{}
}

// Rest returns what is left of p once its pieces placed in advance are on the
// board, and where those lie. The rest has only the rules that make a difference.
// If there plainly is no tiling, refuted says why. A vast puzzle is left as it is.
func Rest(p *puzzle.Puzzle) (rest *puzzle.Puzzle, placed []puzzle.Rect, refuted string) {
	if p.Board.Vast() {
		return p, nil, cmp.Or(Misplaced(p, p.Board.Height(), p.Board.Width()), Screen(p, nil))
	}
	if !p.Waste && len(p.Upright) == 0 && len(p.Placed) == 0 {
		return p, nil, Screen(p, nil)
	}
	open, rest := grid.From(p.Board), &puzzle.Puzzle{Name: p.Name, Board: p.Board, NoRotate: true, Waste: p.Waste}
	upright := map[int]bool{}
	var numbers []int
	for i, piece := range p.Pieces {
		if at, ok := p.Placed[i]; ok {
			r := piece.At(at)
			if !open.Holds(r) {
				return nil, nil, fmt.Sprintf("piece %d is placed in advance on cells that are not open and free", i+1)
			}
			open.Flip(r)
			placed = append(placed, r)
			continue
		}
		switch {
		case piece.H == piece.W:
		case p.MayTurn(i):
			rest.NoRotate = false
		default:
			upright[len(rest.Pieces)] = true
		}
		rest.Pieces, numbers = append(rest.Pieces, piece), append(numbers, i)
	}
	if !rest.NoRotate && len(upright) > 0 {
		rest.Upright = upright
	}
	if placed != nil {
		rest.Board = open.Board()
	}
	rest.Waste = rest.Waste && rest.Spare() != 0
	return rest, placed, Screen(rest, numbers)
}

// Solve runs solver on p. If p is plain, it leaves the tiling for the caller to verify.
func Solve(
	ctx context.Context, solver puzzle.Solver, p *puzzle.Puzzle, options puzzle.Options,
) (result puzzle.Result, err error) {
	rest, placed, refuted := Rest(p)
	if refuted != "" {
		return puzzle.Refuted(refuted, nil), nil
	}
	if p.Board.Vast() {
		return solveVast(ctx, solver, p, options)
	}
	if rest == p {
		return solver.Solve(ctx, p, options)
	}
	takes, stats := Takes(solver), puzzle.Stats{}
	// A search for waste can be the best even if no cell is spare.
	rest.Waste = rest.Waste || p.Waste && takes.Vast
	var undecided *puzzle.Result
	cases := 0
	for q := range Cases(rest, func(puzzle.Shape) bool { return !takes.Upright }) {
		cases++
		switch refuted := Screen(q, nil); {
		case ctx.Err() != nil:
			result = puzzle.Stopped(context.Cause(ctx), nil)
		case refuted != "":
			result = puzzle.Refuted(refuted, nil)
		case q.Waste && !takes.Waste:
			result, err = Padded(ctx, solver, q, Remaining(options, stats))
		default:
			result, err = solver.Solve(ctx, q, Remaining(options, stats))
		}
		result.Stats = stats.Add(result.Stats)
		switch {
		case err != nil || result.Stop != nil:
			return result, err
		case result.Status == puzzle.Solved:
			return rewrite(result, q, p, func(rects []puzzle.Rect) []puzzle.Rect { return append(rects, placed...) })
		case result.Status == puzzle.Unknown:
			undecided = new(result)
		}
	}
	if cases > 1 {
		result = puzzle.Refuted(fmt.Sprintf("none of the %d ways to turn the pieces has a tiling", cases), stats)
	}
	return *cmp.Or(undecided, &result), nil
}

// Padded runs a solver of exact tilings on a puzzle with waste, by adding a piece
// of 1 x 1 for each spare cell.
func Padded(
	ctx context.Context, solver puzzle.Solver, p *puzzle.Puzzle, options puzzle.Options,
) (puzzle.Result, error) {
	const pieceBytes = 200 // here, in the answer, and in sorting them
	pieces := len(p.Pieces) + p.Spare()
	stop := work.Afford(pieceBytes*int64(pieces), options.Memory)
	if _, ours := solver.(puzzle.Flexible); !ours && pieces > puzzle.MaxPieces {
		stop = fmt.Errorf("%w: with a 1x1 piece for each spare cell, the pieces are past the limit of %d",
			work.ErrMemory, puzzle.MaxPieces)
	}
	if stop != nil {
		return puzzle.Stopped(stop, nil), nil
	}
	padded := *p
	padded.Waste, padded.Pieces = false, slices.Concat(p.Pieces, slices.Repeat([]puzzle.Piece{{H: 1, W: 1}}, p.Spare()))
	result, err := solver.Solve(ctx, &padded, options)
	switch {
	case err != nil:
	case result.Status == puzzle.Infeasible:
		result.Reason = "with a 1x1 piece for each spare cell, " + result.Reason
	case result.Status == puzzle.Solved && len(result.Solution) == pieces:
		result.Solution = result.Solution[:len(p.Pieces)]
	}
	return result, err
}

// rewrite turns a tiling of one puzzle into a tiling of another.
func rewrite(
	result puzzle.Result, from, to *puzzle.Puzzle, move func([]puzzle.Rect) []puzzle.Rect,
) (_ puzzle.Result, err error) {
	if len(result.Solution) != len(from.Pieces) {
		return result, Wrong(fmt.Errorf("%d placements for %d pieces", len(result.Solution), len(from.Pieces)))
	}
	result.Solution, err = to.Assign(move(from.Rects(result.Solution)))
	return result, Wrong(err)
}

// Remaining takes the work that is spent off a budget.
func Remaining(options puzzle.Options, spent puzzle.Stats) puzzle.Options {
	if options.MaxWork > 0 {
		options.MaxWork = max(1, options.MaxWork-spent["work"])
	}
	return options
}

// List runs lister on p, and passes on each tiling as rectangles, unverified.
func List(
	ctx context.Context, lister puzzle.Lister, p *puzzle.Puzzle, options puzzle.Options, visit func([]puzzle.Rect) bool,
) (puzzle.Stats, error) {
	more := true
	list := func(q *puzzle.Puzzle, placed []puzzle.Rect, spent puzzle.Stats) (puzzle.Stats, bool, error) {
		stats, err := lister.List(ctx, q, Remaining(options, spent), func(rects []puzzle.Rect) bool {
			more = visit(append(slices.Clip(rects), placed...))
			return more
		})
		return stats, more, err
	}
	return eachCase(ctx, lister, p, list)
}

// Count runs counter on p.
func Count(
	ctx context.Context, counter puzzle.Counter, p *puzzle.Puzzle, options puzzle.CountOptions,
) (*big.Int, puzzle.Stats, error) {
	total := new(big.Int)
	count := func(q *puzzle.Puzzle, _ []puzzle.Rect, spent puzzle.Stats) (puzzle.Stats, bool, error) {
		own := options
		own.Options = Remaining(options.Options, spent)
		n, stats, err := counter.Count(ctx, q, own)
		switch {
		case err != nil:
		case n == nil || n.Sign() < 0:
			err = Wrong(errors.New("the count is missing or negative"))
		default:
			total.Add(total, n)
		}
		return stats, true, err
	}
	stats, err := eachCase(ctx, counter, p, count)
	return total, stats, err
}

// eachCase runs do on puzzles among which each tiling of p is found just once.
func eachCase(ctx context.Context, solver any, p *puzzle.Puzzle,
	do func(q *puzzle.Puzzle, placed []puzzle.Rect, spent puzzle.Stats) (stats puzzle.Stats, more bool, err error),
) (spent puzzle.Stats, _ error) {
	rest, placed, refuted := Rest(p)
	if refuted != "" {
		return nil, nil
	}
	takes, ambiguous := Takes(solver), Ambiguous(rest)
	if p.Board.Vast() && !takes.Vast {
		return nil, ErrVast
	}
	if len(rest.Placed) > 0 { // on a vast board, where nothing is reduced
		stats, _, err := do(rest, nil, nil)
		return stats, err
	}
	if rest.Waste && !takes.Waste {
		return nil, errors.New("this strategy cannot list or count with waste")
	}
	for q := range Cases(rest, func(s puzzle.Shape) bool { return !takes.Upright || ambiguous(s) }) {
		if ctx.Err() != nil {
			return spent, context.Cause(ctx)
		}
		if q != rest && Screen(q, nil) != "" {
			continue
		}
		stats, more, err := do(q, placed, spent)
		spent = spent.Add(stats)
		if err != nil || !more {
			return spent, err
		}
	}
	return spent, nil
}
