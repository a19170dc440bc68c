package puzzle_test

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/packlab/packlab/puzzle"
)

func TestVerifyNamesTheFault(t *testing.T) {
	board, _ := puzzle.ParseBoard("000", "00")
	pieces := []puzzle.Piece{{H: 1, W: 2}, {H: 2, W: 1}, {H: 1, W: 1}}
	at := func(row, col, turned int) puzzle.Placement {
		return puzzle.Placement{Row: row, Col: col, Turned: turned == 1}
	}
	for want, c := range map[string]struct {
		solution puzzle.Solution
		noRotate bool
		pieces   int
	}{
		"":                          {puzzle.Solution{at(0, 0, 0), at(1, 0, 1), at(0, 2, 0)}, false, 3},
		"2 placements for 3 pieces": {puzzle.Solution{at(0, 0, 0), at(1, 0, 1)}, false, 3},
		"piece 2 is turned, and pieces may not turn": {puzzle.Solution{at(0, 0, 0), at(1, 0, 1), at(0, 2, 0)},
			true, 3},
		"piece 2 at row 1, column 0 leaves the board": {puzzle.Solution{at(0, 0, 0), at(1, 0, 0), at(0, 2, 0)},
			false, 3},
		"piece 1 at row 0, column -1 leaves the board": {puzzle.Solution{at(0, -1, 0), at(1, 0, 1),
			at(0, 2, 0)}, false, 3},
		"piece 3 covers the solid cell at row 1, column 2": {puzzle.Solution{at(0, 0, 0), at(1, 0, 1), at(1, 2, 0)},
			false, 3},
		"piece 3 overlaps an earlier piece at row 1, column 1": {puzzle.Solution{at(0, 0, 0), at(1, 0, 1), at(1, 1, 0)},
			false, 3},
		"the cell at row 0, column 2 stays open": {puzzle.Solution{at(0, 0, 0), at(1, 0, 1)}, false, 2},
	} {
		got := ""
		err := puzzle.Verify(&puzzle.Puzzle{Board: board, Pieces: pieces[:c.pieces], NoRotate: c.noRotate}, c.solution)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestShapesGroupPiecesAndAssignMapsBack(t *testing.T) {
	p := &puzzle.Puzzle{Pieces: []puzzle.Piece{{H: 2, W: 1}, {H: 2, W: 2}, {H: 1, W: 2}}}
	shapes, grouped := p.Shapes(), []puzzle.Shape{{H: 2, W: 2, Count: 1}, {H: 1, W: 2, Count: 2, Turns: true}}
	if !reflect.DeepEqual(shapes, grouped) {
		t.Errorf("shapes are %v, want %v", shapes, grouped)
	}
	rects := []puzzle.Rect{{Row: 0, H: 1, W: 2}, {Row: 1, H: 1, W: 2}, {Row: 2, H: 2, W: 2}}
	got, err := p.Assign(rects)
	want := puzzle.Solution{{Row: 0, Turned: true}, {Row: 2}, {Row: 1}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("assigned %v, %v; want %v", got, err, want)
	}
	p.NoRotate = true
	if _, err := p.Assign(rects); err == nil || len(p.Shapes()) != 3 {
		t.Errorf("without turning, 2x1 and 1x2 are one shape: %v, %v", p.Shapes(), err)
	}
}

// The same pieces are judged on a board that is painted, and on a vast one.
func TestTheSweepAgreesWithThePaint(t *testing.T) {
	valid := 0
	for seed := range uint64(5000) {
		rng, p, solution := rand.New(rand.NewPCG(seed, 0)), &puzzle.Puzzle{}, puzzle.Solution{}
		for range 2 + rng.IntN(6) {
			p.Pieces = append(p.Pieces, puzzle.Piece{H: 1 + rng.IntN(4), W: 1 + rng.IntN(4)})
			solution = append(solution, puzzle.Placement{Row: rng.IntN(9), Col: rng.IntN(9), Turned: rng.IntN(2) == 0})
		}
		small, _ := p.In(12, 11)
		vast, err := p.In(1_000_000_000, 11)
		if err != nil || vast.Validate() == nil {
			t.Fatalf("a vast puzzle gives the error %v, and must not be valid for a solver", err)
		}
		painted, swept := puzzle.Verify(small, solution), puzzle.Verify(vast, solution)
		if (painted == nil) != (swept == nil) {
			t.Fatalf("%v at %v: %v by paint, and %v by the sweep", p.Pieces, solution, painted, swept)
		}
		if painted == nil {
			valid++
		}
	}
	if valid < 500 || valid > 4500 {
		t.Errorf("the sample is lopsided: %d are valid", valid)
	}
}

// Verify works on words, so here it meets a judge that works on cells, on rows
// of several words.
func TestVerifyAgreesCellByCell(t *testing.T) {
	rng, verdicts := rand.New(rand.NewPCG(1, 0)), map[bool]int{}
	for range 3000 {
		width, solid := 1+rng.IntN(200), rng.IntN(1500)
		board, _ := puzzle.NewBoard(3, width, func(row, col int) bool { return row*width+col != solid })
		p, solution := &puzzle.Puzzle{Board: board, Waste: rng.IntN(2) == 0}, puzzle.Solution{}
		for col := 0; col < width; {
			w := min(1+rng.IntN(150), width-col)
			slip := []int{-1, 0, 0, 0, 0, 0, 0, 1}
			p.Pieces = append(p.Pieces, puzzle.Piece{H: 3, W: max(1, w+slip[rng.IntN(8)])})
			solution = append(solution, puzzle.Placement{Col: col + slip[rng.IntN(8)]})
			col += w
		}
		want, painted := true, map[[2]int]bool{}
		for _, r := range p.Rects(solution) {
			for i := range r.H * r.W {
				cell := [2]int{r.Row + i/r.W, r.Col + i%r.W}
				want = want && board.Open(cell[0], cell[1]) && !painted[cell]
				painted[cell] = true
			}
		}
		want = want && (p.Waste || len(painted) == board.Area())
		verdicts[want]++
		if err := puzzle.Verify(p, solution); (err == nil) != want {
			t.Fatalf("%v at %v on %q: %v", p.Pieces, solution, board.Rows(), err)
		}
	}
	if min(verdicts[true], verdicts[false]) < 500 {
		t.Errorf("the sample is lopsided: %v", verdicts)
	}
}
