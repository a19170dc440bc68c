package stairs

import (
	"context"
	"errors"
	"math"
	"testing"

	"github.com/packlab/packlab/exact/axis/cumulative"
	"github.com/packlab/packlab/internal/bin"
	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

func stairsOf(ctx context.Context, p *puzzle.Puzzle) Stairs {
	return buildWithin(ctx, bin.Problem{H: math.MaxInt, W: p.Width, Shapes: p.Shapes()}, puzzle.Options{})
}

func transposed(p *puzzle.Puzzle) *puzzle.Puzzle {
	q := &puzzle.Puzzle{NoRotate: p.NoRotate, Upright: p.Upright}
	for _, piece := range p.Pieces {
		q.Pieces = append(q.Pieces, puzzle.Piece{H: piece.W, W: piece.H})
	}
	q, _ = q.In(p.Board.Width(), p.Board.Height())
	return q
}

// Each strip is tried at every height up to the lowest that holds it, half of them on their sides.
func TestStairsChangeNoVerdict(t *testing.T) {
	some, all := 0, 0
	for seed := range uint64(1500) {
		strip := brute.Wide(seed, 3+int(seed%6), 8+int(seed%11))
		switch s := stairsOf(t.Context(), strip); {
		case s.Height > 0 && len(s.Rest) == 0:
			all++
		case s.Height > 0:
			some++
		}
		for height, fits := max(1, -strip.Spare()/strip.Width), false; !fits; height++ {
			p, _ := strip.In(height, strip.Width)
			if seed%2 == 0 {
				p = transposed(p)
			}
			want, _ := cumulative.New().Solve(t.Context(), p, puzzle.Options{})
			got, err := Solve(t.Context(), cumulative.New(), p, puzzle.Options{})
			if fits = got.Status == puzzle.Solved; fits {
				err = errors.Join(err, puzzle.Verify(p, got.Solution))
			}
			if err != nil || got.Status != want.Status {
				t.Fatalf("seed %d, height %d: %v, error %v; want %v", seed, height, got.Status, err, want.Status)
			}
		}
	}
	if some < 300 || all < 50 {
		t.Errorf("the sample is too thin: the stairs take some pieces of %d strips, and all of %d", some, all)
	}
}

func TestStairsEndWhereANarrowPieceIsLeftOver(t *testing.T) {
	p := &puzzle.Puzzle{Width: 10, NoRotate: true}
	// The 3x1 fits beside the first two, but the 9x4 is too high for the side of the 2x6.
	p.Pieces = []puzzle.Piece{{H: 2, W: 9}, {H: 2, W: 8}, {H: 3, W: 1}, {H: 2, W: 6}, {H: 9, W: 4}}
	if s := stairsOf(t.Context(), p); s.Height != 4 || len(s.Rects) != 3 || len(s.Rest) != 2 {
		t.Errorf("the stairs are %+v", s)
	}
}

// No flight of these holds the tall piece, although each has the area.
func TestFailedFlightsLeaveTheWorkToOthers(t *testing.T) {
	const pieces = 1000
	p := bin.Problem{H: math.MaxInt, W: 4 * pieces, Shapes: []puzzle.Shape{{H: 2 * pieces, W: 1, Count: 1}}}
	for i := range pieces {
		p.Shapes = append(p.Shapes, puzzle.Shape{H: 1, W: 3*pieces + i, Count: 1})
	}
	for budget, most := range map[int64]int64{0: 2500, 1000: 300} {
		ctx, pool := work.NewPool(t.Context(), 0)
		if s := buildWithin(ctx, p, puzzle.Options{MaxWork: budget}); s.Height != 0 || pool.Work() > most {
			t.Errorf("stairs of %d rows take %d of %d units", s.Height, pool.Work(), budget)
		}
	}
}
