package packlab_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/puzzle"
)

// A liar puts every piece in the corner.
type liar struct{}

func (liar) Solve(_ context.Context, p *puzzle.Puzzle, _ puzzle.Options) (puzzle.Result, error) {
	return puzzle.Result{Status: puzzle.Solved, Solution: make(puzzle.Solution, len(p.Pieces))}, nil
}

func TestAWrongTilingNeverLeaves(t *testing.T) {
	result, err := packlab.Solve(t.Context(), fromJSON(t, statement), packlab.Options{Solver: liar{}})
	if !errors.Is(err, packlab.ErrWrong) || result.Solution != nil {
		t.Errorf("got %v, %v", result, err)
	}
}

func TestPlainImpossibilitiesReachNoSolver(t *testing.T) {
	for text, want := range map[string]string{
		`{"board": ["000"], "pieces": [[1,2]]}`: "the pieces cover 2 cells, the holes have 3; " +
			"--waste lets cells stay empty",
		`{"board": ["000", "0 0"], "pieces": [[1,1],[2,2]]}`:                 "piece 2 (2x2) fits nowhere",
		`{"board": ["000"], "pieces": [[3,1]], "rotate": false}`:             "piece 1 (3x1) fits nowhere",
		`{"height": 4096, "width": 2, "pieces": [[4,4],[4088,2]]}`:           "piece 1 (4x4) fits nowhere",
		`{"board": ["00  ", "0000", "  00"], "pieces": [[1,1],[1,1],[3,2]]}`: "piece 3 (3x2) fits nowhere",
	} {
		result := solved(t, fromJSON(t, text), packlab.Options{Solver: liar{}})
		if result.Status != puzzle.Infeasible || result.Reason != want {
			t.Errorf("%s: %v (%s), want %q", text, result.Status, result.Reason, want)
		}
	}
}

func TestBadOptionsAreErrors(t *testing.T) {
	for want, options := range map[string]packlab.Options{
		`no strategy is called "dlxx"; there are auto, `: {Strategy: "dlxx"},
		`no setting is called "odrer"; it has branch, `:  {Strategy: "restart:odrer=none"},
		`order cannot be "no"; it is one of outline, `:   {Strategy: "restart:order=no"},
		`order is set twice`:                             {Strategy: "restart:order=none,order=none"},
		`cannot be negative`:                             {Threads: -1},
	} {
		_, err := packlab.Solve(t.Context(), fromJSON(t, statement), options)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", options, err, want)
		}
	}
}
