// The suite that every exact-cover engine passes.
package exact_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/packlab/packlab/encode"
	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/exact/bitcover"
	"github.com/packlab/packlab/exact/dlx"
	"github.com/packlab/packlab/exact/internal/covertest"
	"github.com/packlab/packlab/exact/sat"
	"github.com/packlab/packlab/puzzle"
)

type (
	lister  func(ctx context.Context, p *cover.Problem, memory int64) iter.Seq2[[]int, error]
	counter func(ctx context.Context, p *cover.Problem, memory int64) (*big.Int, error)
)

func dlxLister(rule dlx.Rule) lister {
	return func(ctx context.Context, p *cover.Problem, memory int64) iter.Seq2[[]int, error] {
		return dlx.New(p, dlx.Options{Branch: rule, Memory: memory}).Solutions(ctx)
	}
}

var listers = map[string]lister{
	"dlx":       dlxLister(dlx.Fewest),
	"dlx first": dlxLister(dlx.First),
	"sat": func(ctx context.Context, p *cover.Problem, memory int64) iter.Seq2[[]int, error] {
		return sat.Covers(ctx, p, sat.Options{Memory: memory})
	},
}

// counters has every way of counting.
func counters() map[string]counter {
	all := map[string]counter{}
	for _, threads := range []int{1, 2, 7} {
		all[fmt.Sprint("dlx on ", threads)] = func(ctx context.Context, p *cover.Problem, memory int64) (*big.Int,
			error) {
			return dlx.New(p, dlx.Options{Threads: threads, Memory: memory}).Count(ctx)
		}
		all[fmt.Sprint("bitcover on ", threads)] = func(ctx context.Context, p *cover.Problem, memory int64) (*big.Int,
			error) {
			return bitcover.Count(ctx, p, bitcover.Options{Threads: threads, Memory: memory})
		}
	}
	for name, list := range listers {
		all["listing by "+name] = func(ctx context.Context, p *cover.Problem, memory int64) (*big.Int, error) {
			solutions, err := sorted(list(ctx, p, memory))
			if err != nil {
				return nil, err
			}
			return big.NewInt(int64(len(solutions))), nil
		}
	}
	return all
}

func sorted(solutions iter.Seq2[[]int, error]) (list [][]int, err error) {
	for solution, err := range solutions {
		if err != nil {
			return nil, err
		}
		list = append(list, solution)
	}
	slices.SortFunc(list, slices.Compare)
	return list, nil
}

func checkCount(t *testing.T, name string, p *cover.Problem, want int) {
	t.Helper()
	for engine, count := range counters() {
		if got, err := count(t.Context(), p, 0); err != nil || got.Cmp(big.NewInt(int64(want))) != 0 {
			t.Fatalf("%s: %s counts %v, %v; want %d", name, engine, got, err, want)
		}
	}
}

func checkSolutions(t *testing.T, text string, want [][]int) {
	t.Helper()
	p := covertest.Parse(t, text)
	checkCount(t, text, p, len(want))
	slices.SortFunc(want, slices.Compare)
	for engine, list := range listers {
		if got, err := sorted(list(t.Context(), p, 0)); err != nil || !slices.EqualFunc(got, want, slices.Equal) {
			t.Fatalf("%s: %s lists %v, %v; want %v", text, engine, got, err, want)
		}
	}
}

func TestSmallProblems(t *testing.T) {
	for text, want := range map[string][][]int{
		"a b/b/a":                   {{0, 1}},
		"a":                         nil,
		"a | x/a/x":                 {{0}},
		"a/a/a":                     {{0}, {1}},
		"0:1|a":                     {{}},
		"2|a/a":                     nil,
		"0:2|a/a/a":                 {{}, {0}, {1}, {0, 1}},
		"2:1000000000|a/a/a":        {{0, 1}},
		"a b | x/a x/b x":           nil,
		"a b | x/a x:1/b x/b x:2":   nil,
		"a b | x/a x:1/b x:1/b x:2": {{0, 1}},
	} {
		checkSolutions(t, text, want)
	}
}

func TestNoItems(t *testing.T) {
	checkCount(t, "the zero problem", new(cover.Problem), 1)
}

func TestAgreeWithBruteForce(t *testing.T) {
	const seeds = 600
	solvable := 0
	for seed := range uint64(seeds) {
		text := covertest.Random(seed, 11)
		want := covertest.Brute(covertest.Parse(t, text))
		checkSolutions(t, text, want)
		solvable += min(len(want), 1)
	}
	if solvable < seeds/4 || solvable > seeds*9/10 {
		t.Errorf("%d of %d problems are solvable, which is too lopsided a test", solvable, seeds)
	}
}

func TestEqualPiecesAreInterchangeable(t *testing.T) {
	for _, c := range []struct {
		h, w              int
		pieces            []puzzle.Piece
		grouped, distinct int
	}{
		{2, 2, []puzzle.Piece{{H: 1, W: 2}, {H: 2, W: 1}}, 2, 4},
		{1, 3, slices.Repeat([]puzzle.Piece{{H: 1, W: 1}}, 3), 1, 6},
		{2, 3, slices.Repeat([]puzzle.Piece{{H: 1, W: 2}}, 3), 3, 18},
	} {
		board, err := puzzle.NewBoard(c.h, c.w, nil)
		if err != nil {
			t.Fatal(err)
		}
		for distinct, want := range map[bool]int{false: c.grouped, true: c.distinct} {
			encoded, err := encode.ToCover(t.Context(), &puzzle.Puzzle{Board: board, Pieces: c.pieces},
				encode.CoverOptions{Distinct: distinct})
			if err != nil {
				t.Fatal(err)
			}
			checkCount(t, fmt.Sprint(c.pieces), encoded.Problem, want)
		}
	}
}

func TestCountingTwice(t *testing.T) {
	p := covertest.Parse(t, covertest.Dominoes(4, 4))
	checkCount(t, "first", p, 36)
	checkCount(t, "again", p, 36)
}

// A chain of 10,000 cells has one tiling, of 5,000 dominoes.
func TestDeepSolution(t *testing.T) {
	_, uncounted, _ := strings.Cut(covertest.Dominoes(1, 10_000), " ")
	checkCount(t, "chain", covertest.Parse(t, strings.ReplaceAll(uncounted, "/d ", "/")), 1)
}

func TestNoPartialCount(t *testing.T) {
	p := covertest.Parse(t, covertest.Pigeons(60, 60))
	for engine, count := range counters() {
		ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
		if got, err := count(ctx, p, 0); got != nil || !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("out of time, %s gives %v, %v", engine, got, err)
		}
		cancel()
		if got, err := count(t.Context(), p, 1000); got != nil || !errors.Is(err, puzzle.ErrMemory) {
			t.Errorf("out of memory, %s gives %v, %v", engine, got, err)
		}
	}
}
