package auto

import (
	"errors"
	"reflect"
	"testing"

	"github.com/packlab/packlab/bench/gen"
	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

func generatedCover(t *testing.T, family string, size int) *cover.Problem {
	t.Helper()
	c, err := gen.GenerateCover(gen.Spec{Family: family, Size: size, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	return c.Problem
}

func findCover(t *testing.T, p *cover.Problem, options puzzle.Options) cover.Result {
	t.Helper()
	result, err := New().SolveCover(t.Context(), p, options)
	if err == nil && result.Status == puzzle.Solved {
		err = p.Verify(result.Solution)
	}
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// The limit is on work, so this holds on any machine.
func TestCoversGoToTheMethodThatSuitsThem(t *testing.T) {
	for _, c := range []struct {
		family string
		size   int
		want   puzzle.Status
		winner string
	}{
		{"queens", 100, puzzle.Solved, "by_weighted"},
		{"sudoku", 25, puzzle.Solved, "by_likely"},
		{"dominoes", 7, puzzle.Infeasible, "by_activity"},
		{"langford", 9, puzzle.Infeasible, "by_plain"},
	} {
		p, options := generatedCover(t, c.family, c.size), puzzle.Options{Threads: 1, MaxWork: 200_000}
		first := findCover(t, p, options)
		if first.Status != c.want || first.Stats[c.winner] != 1 {
			t.Errorf("%s: %v with %v; want %v %s", c.family, first.Status, first.Stats, c.want, c.winner)
		}
		if again := findCover(t, p, options); !reflect.DeepEqual(first, again) {
			t.Errorf("%s: first %+v, then %+v", c.family, first, again)
		}
		if shared := findCover(t, p, puzzle.Options{Threads: 5}); shared.Status != c.want {
			t.Errorf("%s on five threads: %v; want %v", c.family, shared.Status, c.want)
		}
	}
}

func TestCoverMethodsShareOneLimitOnWork(t *testing.T) {
	p := generatedCover(t, "langford", 17)
	for _, threads := range []int{1, 3} {
		result := findCover(t, p, puzzle.Options{Threads: threads, MaxWork: 9000})
		if result.Status != puzzle.Unknown || !errors.Is(result.Stop, work.ErrWork) || result.Stats["work"] != 9000 {
			t.Errorf("%d threads: got %+v", threads, result)
		}
	}
}

func TestACoverThatFitsOneMethodIsFound(t *testing.T) {
	p := generatedCover(t, "queens", 40)
	for memory := int64(64 << 10); memory < 64<<20; memory += memory / 4 {
		options := puzzle.Options{Threads: 4, Memory: memory}
		alone, _ := coverMethods[0].solver.SolveCover(t.Context(), p, options)
		got := findCover(t, p, options)
		if got.Status != alone.Status || errors.Is(got.Stop, work.ErrMemory) != (alone.Stop != nil) {
			t.Fatalf("with %d bytes: %+v, and alone %+v", memory, got, alone)
		}
	}
}
