package packlab_test

import (
	"context"
	"errors"
	"testing"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/puzzle"
)

// An idler does nothing.
type idler struct{}

func (idler) Solve(context.Context, *puzzle.Puzzle, puzzle.Options) (puzzle.Result, error) {
	return puzzle.Result{Reason: "gave up"}, nil
}

func TestAnUnaidedSolverGetsOnlyWhatItFinds(t *testing.T) {
	t.Parallel()
	for seed := range uint64(60) {
		p := randomPieces(seed, 2+int(seed%4), 4, []int{0, 4, 5}[seed%3])
		run := func(options packlab.Options) packlab.MinimizeResult {
			options.Threads = 1
			return minimized(t, p, packlab.MinimizeOptions{Options: options, Unaided: true})
		}
		if r := run(packlab.Options{Solver: idler{}}); r.Status != puzzle.Unknown || r.Bound != 0 {
			t.Fatalf("an idler gets %+v", r)
		}
		want := run(packlab.Options{}).Bound
		if r := run(packlab.Options{Strategy: "axis"}); !r.Optimal || r.Bound != want {
			t.Fatalf("axis gets %+v, want %d, on %s", r, want, asJSON(p))
		}
		r := run(packlab.Options{Strategy: "bestfit", MaxWork: 2000})
		if r.Status != puzzle.Solved || r.Bound != 0 && r.Bound != want || r.Bound != 0 && !r.Optimal {
			t.Fatalf("bestfit, which proves nothing, gets %+v on %s", r, asJSON(p))
		}
	}
}

// A scripted Minimizer reports what it is given.
type scripted struct {
	idler
	script []puzzle.Improvement
}

func (s scripted) Minimize(
	_ context.Context, _ *puzzle.Puzzle, _ puzzle.Options, report func(puzzle.Improvement) bool,
) (puzzle.Stats, error) {
	for _, next := range s.script {
		report(next)
	}
	return nil, nil
}

func TestAMinimizersReportsAreJudged(t *testing.T) {
	p := &puzzle.Puzzle{Width: 2, Pieces: []puzzle.Piece{{H: 1, W: 1}, {H: 1, W: 1}}}
	high := puzzle.Improvement{Solution: puzzle.Solution{{}, {Row: 1}}}
	low := puzzle.Improvement{Solution: puzzle.Solution{{}, {Col: 1}}}
	run := func(script ...puzzle.Improvement) (packlab.MinimizeResult, error) {
		options := packlab.Options{Solver: scripted{script: script}}
		return packlab.Minimize(t.Context(), p, packlab.MinimizeOptions{Options: options})
	}
	if r, err := run(high, low, high); err != nil || r.Height != 1 || r.Bound != 0 || r.Optimal {
		t.Errorf("without a bound: %+v, %v", r, err)
	}
	if r, err := run(puzzle.Improvement{Bound: 1}, low); err != nil || !r.Optimal {
		t.Errorf("with a bound: %+v, %v", r, err)
	}
	for _, lie := range [][]puzzle.Improvement{
		{{Solution: puzzle.Solution{{}, {}}}},
		{{Solution: puzzle.Solution{{}, {Col: 2}}}},
		{{Solution: puzzle.Solution{{}}}},
		{high, {Bound: 2}, low},
		{low, {Bound: 2}},
	} {
		if r, err := run(lie...); !errors.Is(err, packlab.ErrWrong) {
			t.Errorf("%v: %+v, %v", lie, r, err)
		}
	}
}
