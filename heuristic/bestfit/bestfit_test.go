package bestfit_test

import (
	"math/rand/v2"
	"testing"

	"github.com/packlab/packlab/heuristic/bestfit"
	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/puzzle"
)

func packs(t *testing.T, p *puzzle.Puzzle, options puzzle.Options) bool {
	t.Helper()
	result, err := bestfit.New().Solve(t.Context(), p, options)
	if err == nil && result.Status == puzzle.Solved {
		err = puzzle.Verify(p, result.Solution)
	}
	if err != nil {
		t.Fatal(err)
	}
	return result.Status == puzzle.Solved
}

func TestMostSmallPuzzlesArePacked(t *testing.T) {
	possible, packed := 0, 0
	for seed := range uint64(2000) {
		p := brute.Crowded(seed, 4+int(seed%4))
		if packs(t, p, puzzle.Options{Seed: seed, MaxWork: 300}) {
			packed++
		}
		if brute.Fits(p) {
			possible++
		}
	}
	if possible < 500 || packed < possible*9/10 {
		t.Errorf("%d of %d are packed", packed, possible)
	}
}

func TestLooseBoardsArePackedAtOnce(t *testing.T) {
	for _, c := range []struct {
		side, longest, fill int
		open                func(row, col int) bool
	}{
		{1000, 200, 90, nil},
		{4096, 25, 99, nil},
		{4096, 100, 80, func(row, col int) bool { return row%500 > 30 || col%700 > 60 }},
		{1000, 30, 80, func(row, col int) bool { return (row-500)*(row-500)+(col-500)*(col-500) < 500*500 }},
		{1000, 8, 70, func(row, col int) bool { return (row*row*31+col*col*17+row*col)%101 > 0 }},
	} {
		rng, p := rand.New(rand.NewPCG(1, 0)), &puzzle.Puzzle{Waste: true}
		p.Board, _ = puzzle.NewBoard(c.side, c.side, c.open)
		for area := 0; area < p.Board.Area()/100*c.fill && len(p.Pieces) < puzzle.MaxPieces; {
			piece := puzzle.Piece{H: 1 + rng.IntN(c.longest), W: 1 + rng.IntN(c.longest)}
			p.Pieces, area = append(p.Pieces, piece), area+piece.H*piece.W
		}
		if !packs(t, p, puzzle.Options{MaxWork: 300_000, Memory: 64 << 20}) {
			t.Errorf("%d pieces up to %d are not packed into %d x %[3]d", len(p.Pieces), c.longest, c.side)
		}
	}
}
