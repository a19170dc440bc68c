package packlab

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/puzzle"
)

// keysOf returns the first so many of a sequence, or all, each as a string.
func keysOf[S any](t *testing.T, solutions iter.Seq2[S, error], most int, key func(S) string) (keys []string) {
	t.Helper()
	for solution, err := range solutions {
		if err != nil {
			t.Fatal(err)
		}
		if keys = append(keys, key(solution)); len(keys) == most {
			break
		}
	}
	return keys
}

func tilingKey(p *puzzle.Puzzle) func(puzzle.Solution) string {
	return func(s puzzle.Solution) string { return brute.Key(p.Rects(s)) }
}

func checkUniform(t *testing.T, name any, p *puzzle.Puzzle, all []string, options Options) {
	t.Helper()
	drawn := keysOf(t, Sample(t.Context(), p, SampleOptions{Options: options}), max(40*len(all), 1), tilingKey(p))
	if err := brute.Uniform(all, drawn); err != nil {
		t.Fatalf("%v: %v", name, err)
	}
}

func TestSamplesAreUniformUnderEveryRule(t *testing.T) {
	tested := 0
	for seed := range uint64(300) {
		p := brute.WithRules(seed, 4)
		if seed%2 == 0 {
			p = ruled(seed)
		}
		all, ok := brute.Packings(p, 5000)
		if !ok || len(all) > 30 {
			continue
		}
		options := Options{Seed: seed, Strategy: listers[seed%9/8]}
		checkUniform(t, seed, p, slices.Collect(maps.Keys(all)), options)
		if len(all) > 2 {
			tested++
		}
	}
	if tested < 50 {
		t.Errorf("only %d puzzles had three tilings", tested)
	}
}

func open(height, width int, pieces ...puzzle.Piece) *puzzle.Puzzle {
	board, _ := puzzle.NewBoard(height, width, nil)
	return &puzzle.Puzzle{Board: board, Pieces: pieces, Waste: true}
}

func times(n, h, w int) []puzzle.Piece { return slices.Repeat([]puzzle.Piece{{H: h, W: w}}, n) }

// Each of these is too tight for random throws, and is counted in another way.
func TestEveryWayToCountListsAndSamplesAlike(t *testing.T) {
	const side = puzzle.MaxSide
	twoHoles, _ := puzzle.ParseBoard("000.00", "000.00", "000...")
	halves := open(side, side, puzzle.Piece{H: side, W: side / 2}, puzzle.Piece{H: side - 1, W: side/2 - 1})
	placed := open(side, 3, times(3, side-1, 1)...)
	placed.Placed = map[int]puzzle.Placement{1: {Col: 1}}
	upright := open(4, 6, append(times(2, 1, 3), times(6, 3, 1)...)...)
	upright.Upright = map[int]bool{0: true, 2: true}
	for name, test := range map[string]struct {
		*puzzle.Puzzle
		tilings int
	}{
		"mirrored skylines":    {open(4, 4, times(8, 1, 2)...), 36},
		"a piece with weights": {open(3, 3, append(times(4, 1, 2), puzzle.Piece{H: 1, W: 1})...), 18},
		"two holes": {&puzzle.Puzzle{Board: twoHoles, Pieces: append(times(6, 1, 2), times(1, 1, 1)...)},
			36},
		"waste":                 {open(3, 5, times(7, 1, 2)...), 0},
		"cases":                 {upright, 0},
		"one axis":              {open(112, 112, magnify(calibronPieces, 2)...), 8},
		"vast skylines":         {open(6001, 3, append(times(2, 3000, 3), times(3, 1, 1)...)...), 3},
		"vast with a spare row": {open(6001, 3, times(2, 3000, 3)...), 3},
		"vast positions":        {halves, 24},
		"vast and placed":       {placed, 4},
	} {
		p := test.Puzzle
		all := keysOf(t, All(t.Context(), p, Options{}), -1, tilingKey(p))
		distinct := len(slices.Compact(slices.Sorted(slices.Values(all))))
		if n := counted(t, p, CountOptions{}); n != fmt.Sprint(len(all)) || distinct != len(all) ||
			test.tilings > 0 && len(all) != test.tilings {
			t.Fatalf("%s: %s counted and %d listed, %d of them distinct; want %d", name, n, len(all), distinct,
				test.tilings)
		}
		checkUniform(t, name, p, all, Options{})
	}
}

func magnify(pieces []puzzle.Piece, factor int) (large []puzzle.Piece) {
	for _, piece := range pieces {
		large = append(large, puzzle.Piece{H: factor * piece.H, W: factor * piece.W})
	}
	return large
}

func TestTheSeedAloneDecidesASample(t *testing.T) {
	p := filled(t, 6, 40, 1, 2)
	sample := func(options Options) []string {
		return keysOf(t, Sample(t.Context(), p, SampleOptions{Options: options}), 4, tilingKey(p))
	}
	first := sample(Options{Threads: 1})
	if !slices.Equal(first, sample(Options{Threads: 3, Memory: 1 << 20})) || first[0] == sample(Options{Seed: 1})[0] {
		t.Error("the sample changed with the budget, or not with the seed")
	}
}

func TestWhatIsOutOfReachGivesNoSample(t *testing.T) {
	for p, options := range map[*puzzle.Puzzle]Options{
		filled(t, 40, 40, 1, 2):                    {MaxWork: 5000},
		open(6001, 6001, times(36, 1000, 1000)...): {},
	} {
		for solution, err := range Sample(t.Context(), p, SampleOptions{Options: options}) {
			if !errors.Is(err, puzzle.ErrWork) {
				t.Fatalf("got %v, %v", solution, err)
			}
		}
		if r, err := Count(t.Context(), p, CountOptions{Options: options}); !errors.Is(r.Stop, puzzle.ErrWork) {
			t.Errorf("got %+v, %v", r, err)
		}
	}
}

func TestFewPiecesCostTheSameOnAnyBoard(t *testing.T) {
	// The positions of the two, less those in which they overlap along both axes.
	want := func(side int64) string {
		along := func(length int64) (all, overlapping int64) {
			for x := range side - 29 {
				overlapping += min(x+29, side-length) - max(x-length+1, 0) + 1
			}
			return (side - 29) * (side - length + 1), overlapping
		}
		all40, overlapping40 := along(40)
		all20, overlapping20 := along(20)
		n := new(big.Int).Mul(big.NewInt(2*all40), big.NewInt(all20))
		return n.Sub(n, big.NewInt(2*overlapping40*overlapping20)).String()
	}
	for _, side := range []int{100, 4000, puzzle.MaxSide} {
		p := open(side, side, puzzle.Piece{H: 30, W: 30}, puzzle.Piece{H: 40, W: 20})
		if got := counted(t, p, CountOptions{Options: Options{MaxWork: 100}}); got != want(int64(side)) {
			t.Errorf("on a side of %d: got %s, want %s", side, got, want(int64(side)))
		}
	}
}

func TestCoversAreSampledAndShardedByEveryStrategy(t *testing.T) {
	text := "2|a 1:2|b | x/a x:red/a b x:red/a x:blue/a b/b x:blue/a/b x"
	p, err := cover.Read(strings.NewReader(strings.ReplaceAll(text, "/", "\n")), cover.ReadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	key := func(solution []int) string { return fmt.Sprint(solution) }
	all := keysOf(t, AllCovers(t.Context(), p, Options{}), -1, key)
	for _, strategy := range listers {
		options := Options{Strategy: strategy}
		drawn := keysOf(t, SampleCovers(t.Context(), p, SampleOptions{Options: options}), 50*len(all), key)
		if err := brute.Uniform(all, drawn); err != nil || len(all) < 10 {
			t.Errorf("%s, of %d solutions: %v", strategy, len(all), err)
		}
		total := int64(0)
		for shard := range 3 {
			r, err := CountCovers(t.Context(), p, CountOptions{Options: options, Shard: shard + 1, Shards: 3})
			if err != nil {
				t.Fatalf("%s, shard %d: %+v, %v", strategy, shard, r, err)
			}
			total += r.Count.Int64()
		}
		if total != int64(len(all)) {
			t.Errorf("%s: the shards add up to %d of %d", strategy, total, len(all))
		}
	}
}
