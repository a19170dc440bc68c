package packlab_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/packlab/packlab"
	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/puzzle"
)

const magnification = 100_000

// magnified returns p's pieces at a large scale, and so little smaller that they fit
// just where they did. That leaves their sides no common factor.
func magnified(p *puzzle.Puzzle, seed uint64) *puzzle.Puzzle {
	rng := rand.New(rand.NewPCG(seed, 1))
	q := &puzzle.Puzzle{NoRotate: p.NoRotate, Upright: p.Upright, Width: p.Width * magnification}
	q.Placed = map[int]puzzle.Placement{}
	for i, piece := range p.Pieces {
		piece = puzzle.Piece{H: piece.H*magnification - rng.IntN(100), W: piece.W*magnification - rng.IntN(100)}
		q.Pieces = append(q.Pieces, piece)
		if at, placed := p.Placed[i]; placed {
			q.Placed[i] = puzzle.Placement{Row: at.Row * magnification, Col: at.Col * magnification}
		}
	}
	return q
}

func TestVastBoardsEqualBruteForce(t *testing.T) {
	t.Parallel()
	tally := map[puzzle.Status]int{}
	for seed := range uint64(300) {
		pieces, height, width := randomPieces(seed, 3+int(seed%4), 4, 0), 4+int(seed%3), 5+int(seed%5)
		for i := range int(seed / 4 % 3) {
			pieces.Placed[i] = puzzle.Placement{Row: int(seed/12) % 3, Col: 3*i + int(seed/36)%2}
		}
		small, _ := pieces.In(height, width)
		vast, _ := magnified(pieces, seed).In(height*magnification, width*magnification)
		want := puzzle.Infeasible
		if brute.Fits(small) {
			want = puzzle.Solved
		}
		tally[want]++
		for _, name := range []string{"auto", "axis", "bestfit"} {
			options := packlab.Options{Strategy: name, Threads: 1, Memory: 256 << 20}
			if name == "bestfit" {
				options.MaxWork = 300
			}
			got := solved(t, vast, options)
			if got.Status != want && (name != "bestfit" || got.Status != puzzle.Unknown) {
				t.Fatalf("%s: %v (%s), want %v, on %s", name, got.Status, got.Reason, want, asJSON(vast))
			}
		}
	}
	if min(tally[puzzle.Solved], tally[puzzle.Infeasible]) < 60 {
		t.Errorf("the sample is lopsided: %v", tally)
	}
}

func TestVastStripsAndBoxesAreProved(t *testing.T) {
	t.Parallel()
	for seed := range uint64(30) {
		p := randomPieces(seed, 2+int(seed%4), 4, []int{0, 4, 5, 7}[seed%4])
		if seed%5 == 0 {
			p.Placed[0] = puzzle.Placement{Row: 2}
		}
		options := packlab.MinimizeOptions{Options: packlab.Options{Threads: 1, MaxWork: 5_000_000}}
		small, vast := minimized(t, p, options), minimized(t, magnified(p, seed), options)
		rounded := func(side int) int { return (side + magnification - 1) / magnification }
		if !vast.Optimal || p.Value(rounded(vast.Height), rounded(vast.Width)) != small.Bound {
			t.Errorf("%d x %d (%s), want a value of %d, on %s", vast.Height, vast.Width, vast.Reason, small.Bound,
				asJSON(p))
		}
	}
}

func TestEveryStrategyTakesAVastBoardOrSaysWhyNot(t *testing.T) {
	t.Parallel()
	exact := func(height, width int, pieces []puzzle.Piece) *puzzle.Puzzle {
		board, err := puzzle.NewBoard(height, width, nil)
		if err != nil {
			t.Fatal(err)
		}
		return &puzzle.Puzzle{Board: board, Pieces: pieces}
	}
	odd := exact(1_000_000, 999_999, []puzzle.Piece{{H: 1_000_000, W: 7}, {H: 999_992, W: 3}, {H: 999_997, W: 999_992}})
	even := exact(6000, 9000, []puzzle.Piece{{H: 6000, W: 3000}, {H: 3000, W: 6000}, {H: 3000, W: 6000}})
	eachStrategy(t, func(t *testing.T, s packlab.Strategy) {
		options := bounded(s, packlab.Options{Strategy: s.Name})
		if r := solved(t, odd, options); r.Status != puzzle.Solved && !strings.Contains(r.Reason, "cell by cell") {
			t.Errorf("%v (%s)", r.Status, r.Reason)
		}
		if r := solved(t, even, options); s.Complete && r.Status != puzzle.Solved {
			t.Errorf("on a magnified board: %v (%s)", r.Status, r.Reason)
		}
	})
	var picture bytes.Buffer
	result := solved(t, odd, packlab.Options{})
	err := puzzle.WriteSVG(&picture, puzzle.Picture{Puzzle: odd, Result: result})
	if err != nil || picture.Len() > 2000 {
		t.Errorf("%v, with a picture of %d bytes", err, picture.Len())
	}
}

// The areas and the heights here are past 32 bits, and their products past 64.
func TestTheLargestPiecesOverflowNothing(t *testing.T) {
	t.Parallel()
	for _, width := range []int{0, 3000, puzzle.MaxSide} {
		p := randomPieces(1, 20_000, puzzle.MaxSide, width)
		for i := 0; width == 3000 && i < len(p.Pieces); i++ {
			p.Pieces[i].W = 1001 + i%5
		}
		r := minimized(t, p, packlab.MinimizeOptions{Options: packlab.Options{Threads: 1, MaxWork: 600_000}})
		if value := p.Value(r.Height, r.Width); r.Status != puzzle.Solved || value-r.Bound > r.Bound/5 {
			t.Errorf("width %d: %v (%s), %d with the bound %d", width, r.Status, r.Reason, value, r.Bound)
		}
	}
}

func TestARefusalQuotesTheCallersMemory(t *testing.T) {
	p, _ := randomPieces(1, 5000, 50, 0).In(2000, 2000)
	for _, name := range []string{"auto", "axis", "bestfit", "dlx", "sat"} {
		r := solved(t, p, packlab.Options{Strategy: name, Memory: 300 << 10})
		// The step that is refused cannot know what later ones need, so its figure is only a floor.
		figures := regexp.MustCompile(`needs (more than|at least .* and may use) 300 KiB$`)
		if !errors.Is(r.Stop, puzzle.ErrMemory) || !figures.MatchString(r.Reason) {
			t.Errorf("%s: %v (%s)", name, r.Status, r.Reason)
		}
	}
}

func TestMinimizeSaysWhyAStrategyCannotTakeAVastStrip(t *testing.T) {
	p := magnified(randomPieces(1, 6, 4, 7), 1)
	for _, unaided := range []bool{false, true} {
		options := packlab.MinimizeOptions{Options: packlab.Options{Strategy: "dlx", Threads: 1}, Unaided: unaided}
		if r := minimized(t, p, options); !strings.Contains(r.Reason, "cell by cell") {
			t.Errorf("%v (%s)", r.Status, r.Reason)
		}
	}
}
