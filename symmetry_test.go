package packlab

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/puzzle"
)

// mapped returns the key of rectangles on a board after the symmetry whose bits say:
// transpose, flip the rows, flip the columns.
func mapped(rects []puzzle.Rect, b puzzle.Board, symmetry int) string {
	var images []puzzle.Rect
	for _, r := range rects {
		if symmetry&1 != 0 {
			r = puzzle.Rect{Row: r.Col, Col: r.Row, H: r.W, W: r.H}
		}
		if symmetry&2 != 0 {
			r.Row = b.Height() - r.Row - r.H
		}
		if symmetry&4 != 0 {
			r.Col = b.Width() - r.Col - r.W
		}
		images = append(images, r)
	}
	return brute.Key(images)
}

// ruled returns a few small pieces on a small open rectangle, with any of the rules.
func ruled(seed uint64) *puzzle.Puzzle {
	random := rand.New(rand.NewPCG(seed, 0))
	p := &puzzle.Puzzle{Waste: true, Upright: map[int]bool{}, Placed: map[int]puzzle.Placement{}}
	p.Board, _ = puzzle.NewBoard(2+random.IntN(2), 3+random.IntN(3)/2, nil)
	pieces := 2 + random.IntN(4)
	if seed%5 == 0 { // with much waste
		p.Board, _ = puzzle.NewBoard(4, 4, nil)
		pieces = 2 + random.IntN(2) + int(seed%100)/95
	}
	for i := range pieces {
		p.Pieces = append(p.Pieces, puzzle.Piece{H: 1 + random.IntN(2), W: 1 + random.IntN(2)})
		p.Upright[i] = seed%2 == 0 && random.IntN(2) == 0
		if random.IntN(4) == 0 {
			p.Placed[i] = puzzle.Placement{Row: random.IntN(2), Col: random.IntN(3)}
		}
	}
	return p
}

// bruteClasses takes as symmetries those that keep the board, the placed pieces and
// the sizes of the free pieces that may not turn.
func bruteClasses(t *testing.T, p *puzzle.Puzzle) (tilings, classes int) {
	var placed []puzzle.Rect
	upright, transposed := map[puzzle.Piece]int{}, map[puzzle.Piece]int{}
	for i, piece := range p.Pieces {
		if at, ok := p.Placed[i]; ok {
			placed = append(placed, piece.At(at))
		} else if !p.MayTurn(i) {
			upright[piece]++
			transposed[puzzle.Piece{H: piece.W, W: piece.H}]++
		}
	}
	mayTranspose := p.Board.Height() == p.Board.Width() && maps.Equal(upright, transposed)
	seen := map[string]bool{}
	for solution, err := range All(t.Context(), p, Options{Strategy: "dlx"}) {
		if err != nil {
			t.Fatal(err)
		}
		tilings++
		rects := p.Rects(solution)
		if !seen[brute.Key(rects)] {
			classes++
		}
		for s := range 8 {
			if (s&1 == 0 || mayTranspose) && mapped(placed, p.Board, s) == brute.Key(placed) {
				seen[mapped(rects, p.Board, s)] = true
			}
		}
	}
	return tilings, classes
}

func TestSymmetriesKeepEveryRule(t *testing.T) {
	symmetric := 0
	for seed := range uint64(800) {
		p := ruled(seed)
		tilings, classes := bruteClasses(t, p)
		if got := counted(t, p, CountOptions{UpToSymmetry: true}); got != fmt.Sprint(classes) {
			t.Fatalf("seed %d: %s classes, want %d of %d tilings", seed, got, classes, tilings)
		}
		if classes < tilings && len(p.Placed) > 0 {
			symmetric++
		}
	}
	if symmetric < 20 {
		t.Errorf("only %d puzzles had a symmetry and a placed piece", symmetric)
	}
}

func TestAPlacedPieceBreaksTheSymmetryOfTheRest(t *testing.T) {
	p := filled(t, 3, 2, 1, 2)
	p.Placed = map[int]puzzle.Placement{0: {Row: 2}}
	if got := counted(t, p, CountOptions{UpToSymmetry: true}); got != "2" {
		t.Errorf("got %s classes, want 2", got)
	}
}
