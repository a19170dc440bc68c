package skyline

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/internal/work"
	"github.com/packlab/packlab/puzzle"
)

// tiny returns a small open board with random pieces of its area, which tile it
// about half the time.
func tiny(t testing.TB, seed uint64) (*puzzle.Puzzle, brute.Puzzle) {
	rng := rand.New(rand.NewPCG(seed, 0))
	height, width := 2+rng.IntN(7), 2+rng.IntN(7)
	if rng.IntN(3) == 0 {
		width = height
	}
	oracle := brute.Puzzle{Board: slices.Repeat([]string{strings.Repeat("0", width)}, height), Rotate: rng.IntN(3) > 0}
	var pieces []puzzle.Piece
	for left := height * width; left > 0; {
		piece := puzzle.Piece{H: 1 + rng.IntN(min(height, 5)), W: 1 + rng.IntN(min(width, 5))}
		if len(pieces) > 0 && rng.IntN(3) == 0 {
			piece = pieces[rng.IntN(len(pieces))]
		}
		if piece.H*piece.W <= left {
			left -= piece.H * piece.W
			pieces, oracle.Pieces = append(pieces, piece), append(oracle.Pieces, [2]int{piece.H, piece.W})
		}
	}
	p := open(t, height, width, pieces)
	p.NoRotate = !oracle.Rotate
	return p, oracle
}

func open(t testing.TB, height, width int, pieces []puzzle.Piece) *puzzle.Puzzle {
	board, err := puzzle.NewBoard(height, width, nil)
	if err != nil {
		t.Fatal(err)
	}
	return &puzzle.Puzzle{Board: board, Pieces: pieces}
}

func solve(t testing.TB, solver Solver, p *puzzle.Puzzle, options puzzle.Options) puzzle.Result {
	t.Helper()
	result, err := solver.Solve(context.Background(), p, options)
	if err == nil && result.Status == puzzle.Solved {
		err = puzzle.Verify(p, result.Solution)
	}
	if err != nil {
		t.Fatalf("%+v: %v", solver, err)
	}
	return result
}

func boxOf(p *puzzle.Puzzle) *box {
	return newBox(p, puzzle.Rect{H: p.Board.Height(), W: p.Board.Width()})
}

func TestVerdictsEqualBruteForce(t *testing.T) {
	verdicts := map[puzzle.Status]int{}
	for seed := range uint64(6000) {
		p, oracle := tiny(t, seed)
		want := puzzle.Infeasible
		if oracle.Count(1) > 0 {
			want = puzzle.Solved
		}
		verdicts[want]++
		for _, solver := range []Solver{{}, {NoBeam: true, NoGlue: true}, {NoBeam: true, NoGlue: true, NoPrune: true}} {
			if got := solve(t, solver, p, puzzle.Options{Seed: seed}).Status; got != want {
				t.Fatalf("%+v says %v of %+v, want %v", solver, got, oracle, want)
			}
		}

		// Interruptions and a memory that overflows must not change the verdict.
		search, result := newExact(boxOf(p), work.NewMeter(context.Background(), 0), true, 500), interrupted
		for steps := int64(100); result == interrupted; steps += steps / 2 {
			_, result = search.run(steps)
		}
		if (result == tiled) != (want == puzzle.Solved) {
			t.Fatalf("the interrupted search is wrong on %+v", oracle)
		}
	}
	if min(verdicts[puzzle.Solved], verdicts[puzzle.Infeasible]) < 1500 {
		t.Errorf("the puzzles are one-sided: %v", verdicts)
	}
}
