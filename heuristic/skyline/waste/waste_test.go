package waste

import (
	"errors"
	"testing"

	"github.com/packlab/packlab/bench/gen"
	"github.com/packlab/packlab/puzzle"
)

// stripAt returns a generated strip as a board, so many percent higher than its area needs.
func stripAt(t *testing.T, spec gen.Spec, percent int) *puzzle.Puzzle {
	for p, err := range gen.Generate(spec) {
		if err != nil {
			t.Fatal(err)
		}
		board, err := p.In(-p.Spare()*(100+percent)/100/p.Width+1, p.Width)
		if err != nil {
			t.Fatal(err)
		}
		return board
	}
	return nil
}

func TestTheBeamPacksTightStrips(t *testing.T) {
	for seed := range uint64(12) {
		p := stripAt(t, gen.Spec{Family: []string{"class4", "class6"}[seed%2], Pieces: 80, Seed: seed}, 2)
		p.NoRotate = seed%3 == 0
		for i := 0; seed%3 == 1 && i < len(p.Pieces); i += 2 {
			p.Upright = map[int]bool{i: true, 0: true}
		}
		if seed%4 == 3 && !p.NoRotate && p.Upright == nil { // the board lies the other way
			p.Board, _ = puzzle.NewBoard(p.Board.Width(), p.Board.Height(), nil)
		}
		result, err := New().Solve(t.Context(), p, puzzle.Options{Seed: seed, MaxWork: 500_000})
		if err := errors.Join(err, result.Stop, puzzle.Verify(p, result.Solution)); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

func TestTheBeamKeepsToItsBudgets(t *testing.T) {
	p := stripAt(t, gen.Spec{Family: "class8", Pieces: 40, Seed: 1}, 0)
	for want, options := range map[error]puzzle.Options{
		puzzle.ErrWork:   {MaxWork: 5000, Memory: 300_000},
		puzzle.ErrMemory: {Memory: 1000},
	} {
		if result, err := New().Solve(t.Context(), p, options); err != nil || !errors.Is(result.Stop, want) {
			t.Errorf("%v (%s), error %v; want %v", result.Status, result.Reason, err, want)
		}
	}
}
