package positions

import (
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

func total(c *Counter) *big.Int {
	sum := new(big.Int)
	for _, n := range c.Counts(0, 1) {
		sum.Add(sum, n)
	}
	return sum
}

// few returns up to so many pieces, often equal, on a small board with solid blocks or a placed piece.
func few(seed uint64, side, most int) *puzzle.Puzzle {
	p := brute.Crowded(seed, side)
	p.Pieces = p.Pieces[:min(len(p.Pieces), 1+int(seed)%most)]
	maps.DeleteFunc(p.Upright, func(i int, _ bool) bool { return i >= len(p.Pieces) })
	if seed%4 == 0 && len(p.Pieces) > 0 && p.Board.Area() == p.Board.Height()*p.Board.Width() {
		p.Placed = map[int]puzzle.Placement{0: {Row: (p.Board.Height() - p.Pieces[0].H) / 2}}
	}
	return p
}

// bothWays returns a counter by axes and, unless a piece is placed, one by cells.
func bothWays(t testing.TB, p *puzzle.Puzzle) []*Counter {
	byAxes, byCells := New(p, work.NewMeter(t.Context(), 0)), New(p, work.NewMeter(t.Context(), 0))
	byAxes.open, byCells.open = grid.Grid{}, grid.From(p.Board)
	return []*Counter{byAxes, byCells}[:2-len(p.Placed)]
}

func TestCountsAndListsEqualBruteForce(t *testing.T) {
	packings := 0
	for seed := range uint64(300) {
		p := few(seed, 4+int(seed%3), 5)
		want, ok := brute.Packings(p, 3000)
		if !ok {
			continue
		}
		for i, c := range bothWays(t, p) {
			if got := total(c); got.Int64() != int64(len(want)) {
				t.Fatalf("seed %d, way %d: counted %v, want %d", seed, i, got, len(want))
			}
			if len(want) > 200 {
				continue
			}
			var listed []string
			c.List(func(rects []puzzle.Rect) bool {
				listed = append(listed, brute.Key(rects))
				return true
			})
			if slices.Sort(listed); !slices.Equal(listed, slices.Sorted(maps.Keys(want))) {
				t.Fatalf("seed %d, way %d: listed %d, want %d", seed, i, len(listed), len(want))
			}
		}
		packings += len(want)
	}
	if packings < 5000 {
		t.Errorf("the sample has only %d packings", packings)
	}
}

func TestBothWaysAgreeOnLargerBoards(t *testing.T) {
	for seed := range uint64(40) {
		p := few(seed, 16, 3)
		p.Placed = nil
		if c := bothWays(t, p); total(c[0]).Cmp(total(c[1])) != 0 {
			t.Errorf("seed %d: %v by axes and %v by cells", seed, total(c[0]), total(c[1]))
		}
	}
}

func open(height, width int, pieces ...puzzle.Piece) *puzzle.Puzzle {
	board, _ := puzzle.NewBoard(height, width, nil)
	return &puzzle.Puzzle{Board: board, Pieces: pieces, Waste: true}
}

func TestTheLargestBoardsHaveExactCounts(t *testing.T) {
	const side = puzzle.MaxSide
	unit, bar := puzzle.Piece{H: 1, W: 1}, puzzle.Piece{H: side, W: 1000}
	bars := open(side, side, slices.Repeat([]puzzle.Piece{bar}, MaxPieces)...)
	bars.NoRotate = true
	for want, p := range map[*big.Int]*puzzle.Puzzle{
		new(big.Int).Binomial(side*side, 5):                  open(side, side, unit, unit, unit, unit, unit),
		new(big.Int).Binomial(side-MaxPieces*999, MaxPieces): bars,
	} {
		if got := total(New(p, work.NewMeter(t.Context(), 0))); got.Cmp(want) != 0 {
			t.Errorf("%v: got %v, want %v", p.Pieces, got, want)
		}
	}
}

func TestDrawsAndThrowsAreUniform(t *testing.T) {
	tested := 0
	for seed := range uint64(120) {
		p := few(seed, 4, 3)
		if seed%10 == 0 { // one piece may turn, and its equal may not
			p = open(2+int(seed/10%2), 3, puzzle.Piece{H: 1, W: 2}, puzzle.Piece{H: 1, W: 2})
			p.Upright = map[int]bool{int(seed / 20 % 2): true}
		}
		want, ok := brute.Packings(p, 200)
		if !ok || len(want) < 2 || len(want) > 25 || reduce.FitsNowhere(p) >= 0 {
			continue
		}
		tested++
		random, counters := rand.New(rand.NewPCG(seed, 0)), bothWays(t, p)
		c, s := counters[int(seed)%len(counters)], NewScatterer(p)
		for name, draw := range map[string]func() ([]puzzle.Rect, bool){
			"draws":  func() ([]puzzle.Rect, bool) { return c.Draw(random) },
			"throws": func() ([]puzzle.Rect, bool) { return s.Throw(random, 1000, c.meter) },
		} {
			random = rand.New(rand.NewPCG(seed, 0))
			var drawn []string
			for len(drawn) < 40*len(want) {
				if rects, ok := draw(); ok {
					drawn = append(drawn, brute.Key(rects))
				}
			}
			if err := brute.Uniform(slices.Collect(maps.Keys(want)), drawn); err != nil {
				t.Fatalf("seed %d, %s: %v", seed, name, err)
			}
		}
	}
	if tested < 30 {
		t.Errorf("only %d puzzles were tested", tested)
	}
}

func BenchmarkPieces(b *testing.B) {
	pieces := []puzzle.Piece{{H: 30, W: 31}, {H: 40, W: 20}, {H: 7, W: 13}, {H: 52, W: 5}, {H: 17, W: 29}}
	for n := 2; n <= len(pieces); n++ {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				total(New(open(1000, 1000, pieces[:n]...), work.NewMeter(b.Context(), 0)))
			}
		})
	}
}
