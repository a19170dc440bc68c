package packlab

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"testing"
	"time"

	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/puzzle"
)

var listers = []string{"auto", "dlx", "sat"}

func counted(t testing.TB, p *puzzle.Puzzle, options CountOptions) string {
	t.Helper()
	result, err := Count(t.Context(), p, options)
	if err != nil || result.Stop != nil {
		t.Fatal(err, result.Stop)
	}
	return result.Count.String()
}

// picture writes a tiling's rectangles in a fixed order, after the symmetry
// whose bits say: transpose, flip the rows, flip the columns. The rectangles are
// then shifted to the top left, so that the board's margins play no part.
func picture(p *puzzle.Puzzle, solution puzzle.Solution, symmetry int) string {
	rects, top, left := make([][4]int, len(solution)), puzzle.MaxGrid, puzzle.MaxGrid
	for i, at := range solution {
		row, col, h, w := at.Row, at.Col, p.Pieces[i].H, p.Pieces[i].W
		if at.Turned {
			h, w = w, h
		}
		if symmetry&1 != 0 {
			row, col, h, w = col, row, w, h
		}
		if symmetry&2 != 0 {
			row = -row - h
		}
		if symmetry&4 != 0 {
			col = -col - w
		}
		rects[i], top, left = [4]int{row, col, h, w}, min(top, row), min(left, col)
	}
	for i := range rects {
		rects[i][0] -= top
		rects[i][1] -= left
	}
	slices.SortFunc(rects, func(a, b [4]int) int { return slices.Compare(a[:], b[:]) })
	return fmt.Sprint(rects)
}

// listed returns the numbers of tilings that All yields, and of their classes.
func listed(t *testing.T, p *puzzle.Puzzle, options Options) (tilings, classes int) {
	t.Helper()
	seen, images := map[string]bool{}, map[string]bool{}
	for solution, err := range All(t.Context(), p, options) {
		if err != nil {
			t.Fatal(err)
		}
		drawn := picture(p, solution, 0)
		if seen[drawn] {
			t.Fatalf("%s came twice", drawn)
		}
		seen[drawn] = true
		if !images[drawn] {
			classes++
			for symmetry := range 8 {
				images[picture(p, solution, symmetry)] = true
			}
		}
	}
	return len(seen), classes
}

func TestCountAndAllAgreeWithBruteForce(t *testing.T) {
	const most = 300
	symmetric := 0
	for seed := range uint64(900) {
		oracle := brute.Random(seed, 3+int(seed%4))
		want := oracle.Count(most)
		if want == most {
			continue
		}
		p, options := fromOracle(t, oracle), Options{Strategy: listers[seed%7/5*(1+seed%2)], Seed: seed}
		tilings, classes := listed(t, p, options)
		count := counted(t, p, CountOptions{Options: options})
		upTo := counted(t, p, CountOptions{Options: options, UpToSymmetry: true})
		if tilings != want || count != fmt.Sprint(want) || upTo != fmt.Sprint(classes) {
			t.Fatalf("%s on %v: %d listed and %s counted, want %d; %s classes, want %d",
				options.Strategy, oracle, tilings, count, want, upTo, classes)
		}
		if classes < tilings {
			symmetric++
		}
	}
	if symmetric < 50 {
		t.Errorf("only %d puzzles had a symmetry", symmetric)
	}
}

func TestEveryEngineCountsEqualPiecesAsOne(t *testing.T) {
	crossed := filled(t, 2, 2, 1, 2)
	crossed.Pieces[1] = puzzle.Piece{H: 2, W: 1}
	statement := fromOracle(t, brute.Puzzle{
		Board: []string{"            ", " 00000      ", " 00000      ", " 00000   00 ", "       000  ", "   00  000  ",
			" 0000 00    ", " 0000 00    ", " 00   000 0 ", "      000 0 ", "  0       0 ", "000         "},
		Pieces: [][2]int{{1, 1}, {1, 1}, {1, 2}, {1, 2}, {1, 2}, {1, 3}, {1, 3}, {1, 4}, {1, 4}, {2, 2}, {2, 2},
			{2, 3}, {2, 3}, {2, 5}},
		Rotate: true,
	})
	solid := fromOracle(t, brute.Puzzle{Board: []string{" "}, Pieces: [][2]int{}})
	for want, puzzles := range map[int][]*puzzle.Puzzle{
		0: {filled(t, 3, 3, 1, 2)}, 1: {filled(t, 1, 3, 1, 1), solid}, 2: {crossed}, 36: {filled(t, 4, 4, 1, 2)},
		112: {statement},
	} {
		for _, p := range puzzles {
			for _, strategy := range listers {
				for _, threads := range []int{1, 2, 7} {
					options := Options{Strategy: strategy, Threads: threads}
					tilings, _ := listed(t, p, options)
					if count := counted(t, p, CountOptions{Options: options}); tilings != want ||
						count != fmt.Sprint(want) {
						t.Errorf("%s on %d threads, %q: %d listed and %s counted, want %d", strategy, threads,
							p.Board.Rows(), tilings, count, want)
					}
				}
			}
		}
	}
}

func TestKnownCounts(t *testing.T) {
	for _, test := range []struct {
		height, width int
		upToSymmetry  bool
		want          string
	}{
		{2, 100, false, "573147844013817084101"},
		{12, 12, false, "53060477521960000"},
		{4, 4, true, "9"},
		{6, 6, true, "930"},
		// With F(1) = F(2) = 1, this is (F(101) + F(52)) / 2.
		{2, 100, true, "286573922023384182100"},
	} {
		if got := counted(t, filled(t, test.height, test.width, 1, 2),
			CountOptions{UpToSymmetry: test.upToSymmetry}); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}

func TestBudgetsNeverGivePartOfACount(t *testing.T) {
	p := filled(t, 40, 40, 1, 2)
	for _, strategy := range listers {
		for want, options := range map[error]Options{
			context.DeadlineExceeded: {Timeout: 30 * time.Millisecond},
			puzzle.ErrWork:           {MaxWork: 500},
			puzzle.ErrMemory:         {Memory: 4000},
		} {
			options.Strategy = strategy
			if strategy == "sat" && want == puzzle.ErrWork {
				continue
			}
			result, err := Count(t.Context(), p, CountOptions{Options: options})
			if err != nil || result.Count != nil || !errors.Is(result.Stop, want) {
				t.Errorf("Count with %+v: %+v and error %v, want %v", options, result, err, want)
			}
			for _, err = range All(t.Context(), p, options) {
			}
			if !errors.Is(err, want) {
				t.Errorf("All with %+v ended with %v, want %v", options, err, want)
			}
		}
	}
}

func TestSomeStrategiesCannotList(t *testing.T) {
	p := filled(t, 2, 2, 1, 2)
	for _, options := range []Options{{Strategy: "greedy"}, {Strategy: "dlx:pieces=distinct"},
		{Strategy: "sat", MaxWork: 1}} {
		_, err := Count(t.Context(), p, CountOptions{Options: options})
		var last error
		for _, last = range All(t.Context(), p, options) {
		}
		if err == nil || last == nil {
			t.Errorf("%+v: Count gave error %v, and All %v", options, err, last)
		}
	}
}

var calibronPieces = []puzzle.Piece{
	{H: 28, W: 14}, {H: 21, W: 18}, {H: 21, W: 18}, {H: 17, W: 14}, {H: 10, W: 7}, {H: 21, W: 14},
	{H: 21, W: 14}, {H: 14, W: 4}, {H: 28, W: 6}, {H: 32, W: 11}, {H: 32, W: 10}, {H: 28, W: 7},
}

// These searches are long enough for Solve to get its turns.
func TestSolveHelpsAndChangesNoCount(t *testing.T) {
	// Opposite corners have one colour, which no search of skylines can see.
	const side = 60
	mutilated := filled(t, side, side, 1, 2)
	board, err := puzzle.NewBoard(side, side, func(row, col int) bool { return row != col || row%(side-1) != 0 })
	if err != nil {
		t.Fatal(err)
	}
	mutilated.Board, mutilated.Pieces = board, mutilated.Pieces[1:]

	calibron := filled(t, 56, 56, 56, 56)
	calibron.Pieces = calibronPieces
	for want, p := range map[int]*puzzle.Puzzle{0: mutilated, 8: calibron} {
		options := Options{MaxWork: 1 << 20}
		tilings, classes := listed(t, p, options)
		if count := counted(t, p, CountOptions{Options: options}); tilings != want || classes != want/8 ||
			count != fmt.Sprint(want) {
			t.Errorf("%d listed in %d classes and %s counted, want %d", tilings, classes, count, want)
		}
	}
}

func TestSymmetriesMustKeepThePieces(t *testing.T) {
	// In a 3 x 3 square, a pinwheel's pieces survive a quarter turn.
	for _, pieces := range [][][2]int{
		{{1, 2}, {1, 2}, {2, 1}, {2, 1}, {1, 1}},
		{{1, 2}, {1, 2}, {1, 2}, {2, 1}, {1, 1}},
		{{1, 2}, {2, 1}, {2, 2}, {1, 1}},
		{{1, 3}, {1, 2}, {2, 1}, {1, 1}, {1, 1}},
	} {
		for _, rotate := range []bool{false, true} {
			p := fromOracle(t, brute.Puzzle{Board: []string{"     ", "000  ", "000  ", "000  "}, Pieces: pieces,
				Rotate: rotate})
			tilings, classes := listed(t, p, Options{})
			if got := counted(t, p, CountOptions{UpToSymmetry: true}); got != fmt.Sprint(classes) ||
				classes == tilings {
				t.Errorf("%v, turning %v: %s classes, want %d of %d tilings", pieces, rotate, got, classes, tilings)
			}
		}
	}
}

func TestSpareThreadsCostNoMemory(t *testing.T) {
	options := CountOptions{Options: Options{Threads: 1_000_000, Memory: 1 << 20}, UpToSymmetry: true}
	if got := counted(t, filled(t, 4, 4, 1, 2), options); got != "9" {
		t.Errorf("got %s classes; want 9", got)
	}
}

func TestShardsAddUp(t *testing.T) {
	calibron := filled(t, 56, 56, 56, 56)
	calibron.Pieces = calibronPieces
	puzzles := []*puzzle.Puzzle{calibron, filled(t, 8, 8, 1, 2), filled(t, 40, 48, 4, 8), filled(t, 1, 1, 1, 1)}
	for seed := range uint64(60) {
		puzzles = append(puzzles, brute.WithRules(seed, 4))
	}
	for i, p := range puzzles {
		total, shards, largest := new(big.Int), 2+i%4, new(big.Int)
		for shard := range shards {
			// The shards differ in all that may differ between the nodes of a cluster.
			options := Options{Threads: 1 + shard%3, Memory: 64 << 20 << shard, Seed: uint64(shard)}
			if i > 3 && i%5 == 0 {
				options.Strategy = "dlx"
			}
			share, _ := new(big.Int).SetString(counted(t, p,
				CountOptions{Options: options, Shard: shard + 1, Shards: shards}), 10)
			total.Add(total, share)
			largest = slices.MaxFunc([]*big.Int{largest, share}, (*big.Int).Cmp)
		}
		if want := counted(t, p, CountOptions{}); total.String() != want || total.BitLen() > 10 &&
			largest.Cmp(total) == 0 {
			t.Errorf("puzzle %d: %d shards add up to %v, of which the largest has %v; want %s", i, shards, total,
				largest, want)
		}
	}
}
