package cover

import (
	"context"
	"math/big"
	"time"

	"github.com/packlab/packlab/puzzle"
)

// A Solver looks for a solution of an exact-cover problem. Its contract is that
// of puzzle.Solver, and packlab.SolveCover verifies its answer.
type Solver interface {
	SolveCover(ctx context.Context, p *Problem, options puzzle.Options) (Result, error)
}

// A Lister passes each solution to visit once, until that returns false. Its
// contract is that of puzzle.Lister.
type Lister interface {
	ListCovers(ctx context.Context, p *Problem, options puzzle.Options, visit func([]int) bool) (puzzle.Stats, error)
}

// A Counter counts solutions. Its contract is that of puzzle.Counter.
type Counter interface {
	CountCovers(ctx context.Context, p *Problem, options puzzle.CountOptions) (*big.Int, puzzle.Stats, error)
}

// A Result is the outcome of one search. The fields mean what they do in a puzzle.Result.
type Result struct {
	Status   puzzle.Status
	Solution []int // option numbers in increasing order, if Solved
	Reason   string
	Stop     error

	Stats    puzzle.Stats
	Encoding time.Duration
	Elapsed  time.Duration
}

// Searched returns the result of an exhaustive search for one solution, which a
// budget may have stopped.
func Searched(solution []int, found bool, stop error, stats puzzle.Stats) Result {
	switch {
	case found:
		return Result{Status: puzzle.Solved, Solution: solution, Stats: stats}
	case stop != nil:
		return Result{Reason: stop.Error(), Stop: stop, Stats: stats}
	}
	return Result{Status: puzzle.Infeasible, Reason: "there is no solution", Stats: stats}
}
