package packlab_test

import (
	"math/rand/v2"
	"testing"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/bench/gen"
	"github.com/packlab/packlab/puzzle"
)

// stretched moves each grid line of a tiled board to a place at random, in the same order.
// The pieces still tile it, and their sides have no common factor.
func stretched(t *testing.T, p *puzzle.Puzzle, side int, rng *rand.Rand) *puzzle.Puzzle {
	var lines [2][]int
	for axis := range lines {
		step := side / (p.Board.Height() + 1)
		for i := range p.Board.Height() + 1 {
			lines[axis] = append(lines[axis], i*step+rng.IntN(step)*min(i, 1))
		}
	}
	rows, cols, q := lines[0], lines[1], &puzzle.Puzzle{Name: p.Name, NoRotate: rng.IntN(2) == 0}
	for _, r := range p.Rects(solved(t, p, packlab.Options{Threads: 1}).Solution) {
		q.Pieces = append(q.Pieces, puzzle.Piece{H: rows[r.Row+r.H] - rows[r.Row], W: cols[r.Col+r.W] - cols[r.Col]})
	}
	q.Board, _ = puzzle.NewBoard(rows[len(rows)-1], cols[len(cols)-1], nil)
	return q
}

func TestTheSearchesBySidesTileVastRectangles(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	const noWaste = "auto:bestfit=off,cumulative=off"
	for _, c := range []struct {
		strategy, winner string
		pieces           int
	}{
		{"skyline:glue=off,exact=off", "by_beam", 16},
		{"skyline:beam=off,glue=off", "by_axis", 7},
		{noWaste + ",skyline=off,axis=off", "by_axis_beam", 16},
		{"axis", "by_beam", 24},
		{"auto", "by_padding", 30},
	} {
		for i, small := range generated(t, gen.Spec{Family: "full", Size: 40, Pieces: c.pieces, Count: 3, Seed: 1}) {
			p := stretched(t, small, []int{5000, 70_000, puzzle.MaxSide}[i], rng)
			result := solved(t, p, packlab.Options{Strategy: c.strategy, Threads: 1, MaxWork: 1_000_000})
			if !p.Board.Vast() || result.Status != puzzle.Solved || result.Stats[c.winner] == 0 {
				t.Errorf("%s on %s, stretched: %q with %v", c.strategy, p.Name, result.Reason, result.Stats)
			}
		}
	}
}

// The two exhaustive searches of axis share no cut, so they check each other.
func TestTheProofsOfVastRectanglesAgree(t *testing.T) {
	rng, verdicts := rand.New(rand.NewPCG(1, 2)), map[puzzle.Status]int{}
	for _, small := range generated(t, gen.Spec{Family: "guillotine", Size: 12, Pieces: 7, Count: 60, Seed: 1}) {
		p := stretched(t, small, 9000, rng)
		piece := &p.Pieces[rng.IntN(len(p.Pieces))]
		if p.NoRotate = true; rng.IntN(3) > 0 {
			piece.H, piece.W = piece.W, piece.H
		}
		got := solved(t, p, packlab.Options{Strategy: "skyline:beam=off,glue=off", Threads: 1}).Status
		want := solved(t, p, packlab.Options{Strategy: "auto:padding=off,bestfit=off", Threads: 1}).Status
		if verdicts[want]++; got != want {
			t.Errorf("%v: %v, want %v", p.Pieces, got, want)
		}
	}
	if min(verdicts[puzzle.Solved], verdicts[puzzle.Infeasible]) < 10 {
		t.Errorf("the sample is lopsided: %v", verdicts)
	}
}
