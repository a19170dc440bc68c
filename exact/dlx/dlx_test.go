package dlx

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/packlab/packlab/exact/internal/covertest"
	"github.com/packlab/packlab/puzzle/work"
)

func TestEngineIsReusable(t *testing.T) {
	engine := New(covertest.Parse(t, covertest.Dominoes(4, 4)), Options{})
	for range 2 {
		for range engine.Solutions(t.Context()) {
			if count, err := engine.Count(t.Context()); err != nil || count.Int64() != 36 {
				t.Errorf("got %v, %v; want 36", count, err)
			}
			break
		}
	}
}

// The tree is wide enough for the threads to share out its subtrees.
func TestCountOnThreads(t *testing.T) {
	p := covertest.Parse(t, covertest.Dominoes(6, 8))
	for _, threads := range []int{1, 2, 5} {
		if count, err := New(p, Options{Threads: threads}).Count(t.Context()); err != nil || count.Int64() != 167089 {
			t.Errorf("%d threads: got %v, %v", threads, count, err)
		}
	}
}

func TestRestartsAreCompleteAndRepeatable(t *testing.T) {
	engine := New(covertest.Parse(t, covertest.Pigeons(8, 7)), Options{Restarts: true, Seed: 3})
	first, err := engine.Find(t.Context())
	if err != nil || first.Found || first.Restarts == 0 {
		t.Fatalf("got %+v, %v; want a refutation after some restarts", first, err)
	}
	if again, _ := engine.Find(t.Context()); !reflect.DeepEqual(first, again) {
		t.Errorf("first %+v, then %+v", first, again)
	}
}

func TestWorkLimitBindsListsAndCounts(t *testing.T) {
	engine := New(covertest.Parse(t, covertest.Dominoes(6, 6)), Options{MaxWork: 50, Threads: 2})
	if count, err := engine.Count(t.Context()); count != nil || !errors.Is(err, work.ErrWork) {
		t.Errorf("Count gave %v, %v", count, err)
	}
	var last error
	for _, last = range engine.Solutions(t.Context()) {
	}
	if !errors.Is(last, work.ErrWork) {
		t.Errorf("Solutions ended with %v", last)
	}
}

// The caller may take any time over a solution, and the meter does not see it.
func TestNoSolutionFollowsACancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var errs []error
	for _, err := range New(covertest.Parse(t, covertest.Dominoes(4, 4)), Options{}).Solutions(ctx) {
		errs = append(errs, err)
		cancel()
	}
	if want := []error{nil, context.Canceled}; !slices.Equal(errs, want) {
		t.Errorf("got %v; want %v", errs, want)
	}
}

func BenchmarkCount(b *testing.B) {
	engine := New(covertest.Parse(b, covertest.Dominoes(6, 8)), Options{Threads: 1})
	for b.Loop() {
		if _, err := engine.Count(b.Context()); err != nil {
			b.Fatal(err)
		}
	}
}
