package count

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/packlab/packlab/exact/count/layers"
	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

var roomy = layers.Options{Threads: 1, Memory: 1 << 28}

func parse(t testing.TB, oracle brute.Puzzle) (grid.Grid, []puzzle.Shape) {
	t.Helper()
	text, err := json.Marshal(oracle)
	var p puzzle.Puzzle
	if err = errors.Join(err, json.Unmarshal(text, &p)); err != nil {
		t.Fatal(err)
	}
	return grid.From(p.Board), p.Shapes()
}

func open(height, width int) []string {
	return slices.Repeat([]string{strings.Repeat("0", width)}, height)
}

// mirrored doubles a puzzle about its right edge, and maybe about its bottom too.
func mirrored(seed uint64) brute.Puzzle {
	p := brute.Random(seed, 3)
	for i, row := range p.Board {
		image := []byte(row)
		slices.Reverse(image)
		p.Board[i] += string(image)
	}
	p.Pieces = append(p.Pieces, p.Pieces...)
	if seed%2 == 0 {
		for _, row := range slices.Backward(p.Board) {
			p.Board = append(p.Board, row)
		}
		p.Pieces = append(p.Pieces, p.Pieces...)
	}
	// Gluing two equal pieces makes one without an equal.
	if n := len(p.Pieces) / 2; n > 0 && seed%3 > 0 {
		p.Pieces[0][1] *= 2
		p.Pieces = slices.Delete(p.Pieces, n, n+1)
	}
	return p
}

// stretched scales a puzzle past one machine word, where sums are not tracked.
func stretched(p brute.Puzzle, scale int) brute.Puzzle {
	large := brute.Puzzle{Rotate: p.Rotate}
	for _, row := range p.Board {
		row = strings.NewReplacer("0", strings.Repeat("0", scale), " ", strings.Repeat(" ", scale)).Replace(row)
		large.Board = append(large.Board, slices.Repeat([]string{row}, scale)...)
	}
	large.Pieces = [][2]int{}
	for _, piece := range p.Pieces {
		large.Pieces = append(large.Pieces, [2]int{scale * piece[0], scale * piece[1]})
	}
	return large
}

// One unsound cut, weight or merge would change some of these counts.
func TestAgreesWithBruteForce(t *testing.T) {
	const most = 1000
	for name, make := range map[string]func(uint64) brute.Puzzle{
		"random": func(seed uint64) brute.Puzzle { return brute.Random(seed, 5) }, "dissected": brute.Dissected,
		"mirrored": mirrored,
	} {
		for seed := range uint64(500) {
			oracle := make(seed)
			want := oracle.Count(most)
			if want == most {
				continue
			}
			seen := map[string]bool{}
			for _, scale := range []int{1, 13 + int(seed%50)}[:1+seed%8/7] {
				board, shapes := parse(t, stretched(oracle, scale))
				listed := 0
				err := list(work.NewMeter(t.Context(), 0), board, shapes, false, nil, 1<<18+int64(scale)<<16,
					func([]puzzle.Rect) bool { listed++; return true })
				counted, countErr := count(t.Context(), board, shapes, roomy)
				if err = errors.Join(err, countErr); err != nil || listed != want || counted.Int64() != int64(want) {
					t.Fatalf("%s %v times %d: %d listed, %v counted and error %v, want %d", name, oracle, scale,
						listed, counted, err, want)
				}
				seen[fmt.Sprint(classes(t.Context(), reduce.FromShapes(board.Board(), shapes, false), counted,
					roomy))] = true
			}
			if len(seen) != 1 {
				t.Fatalf("%s %v: the classes change with the scale: %v", name, oracle, seen)
			}
		}
	}
}

// Whatever an oracle knows, and whenever it is asked, each tiling comes once.
func TestOracleChangesOnlyTheOrder(t *testing.T) {
	board, shapes := parse(t, brute.Puzzle{Board: open(56, 56), Rotate: true, Pieces: [][2]int{ // the Calibron puzzle
		{28, 14}, {21, 18}, {21, 18}, {17, 14}, {10, 7}, {21, 14}, {21, 14}, {14, 4}, {28, 6}, {32, 11}, {32, 10},
		{28, 7}}})
	var asked, tiled, refuted int
	oracle := func(open grid.Grid, shapes []puzzle.Shape, _ int64) (tiling []puzzle.Rect, none bool, err error) {
		if asked++; asked%3 == 2 {
			return nil, false, nil
		}
		err = list(work.NewMeter(t.Context(), 0), open, shapes, false, nil, 1<<24, func(rects []puzzle.Rect) bool {
			tiling = slices.Clone(rects)
			return true // the last is the one that the list is furthest from
		})
		if tiling == nil {
			refuted++
		} else {
			tiled++
		}
		return tiling, tiling == nil, err
	}
	var all []string
	err := list(work.NewMeter(t.Context(), 0), board, shapes, false, oracle, 1<<24, func(rects []puzzle.Rect) bool {
		all = append(all, fmt.Sprint(rects))
		return true
	})
	slices.Sort(all)
	if err != nil || len(all) != 8 || len(slices.Compact(all)) != 8 || tiled == 0 || refuted == 0 {
		t.Errorf("%d tilings and error %v, want 8; the oracle tiled %d and refuted %d", len(all), err, tiled, refuted)
	}
}

func partridge(n int) brute.Puzzle {
	p := brute.Puzzle{Board: open(n*(n+1)/2, n*(n+1)/2)}
	for side := 1; side <= n; side++ {
		p.Pieces = append(p.Pieces, slices.Repeat([][2]int{{side, side}}, side)...)
	}
	return p
}

// The layers of partridge 7 widen and then die away, with few merges.
func TestProgressFollowsTheWork(t *testing.T) {
	board, shapes := parse(t, partridge(7))
	ctx, pool := work.NewPool(t.Context(), 0)
	told, options := map[int64]float64{}, roomy
	options.Progress = func(fraction float64) { told[pool.Work()] = fraction }
	if _, err := count(ctx, board, shapes, options); err != nil {
		t.Fatal(err)
	}
	for spent, fraction := range told {
		if done := float64(spent) / float64(pool.Work()); done > 0.3 && math.Abs(fraction-done) > 0.2 {
			t.Errorf("%.2f was told when %.2f was done", fraction, done)
		}
	}
}

func dominoes(side int) brute.Puzzle {
	return brute.Puzzle{Board: open(side, side), Pieces: slices.Repeat([][2]int{{1, 2}}, side*side/2), Rotate: true}
}

func BenchmarkCount(b *testing.B) {
	for _, test := range []struct {
		name string
		brute.Puzzle
	}{{"partridge-7", partridge(7)}, {"dominoes-14", dominoes(14)}} {
		b.Run(test.name, func(b *testing.B) {
			board, shapes := parse(b, test.Puzzle)
			for b.Loop() {
				if _, err := count(b.Context(), board, shapes, roomy); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
