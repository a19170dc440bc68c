package layers

import (
	"context"
	"errors"
	"math/big"
	"runtime"
	"testing"

	"github.com/packlab/packlab/puzzle/work"
)

// lattice is the walk from a corner of a cube of side n in so many dimensions to
// the opposite one, where every step stands for times paths. It also returns the
// number of paths, a multinomial coefficient times a power.
func lattice(dimensions, n int, times uint64) (Search, *big.Int) {
	root, moves := make([]uint64, dimensions), int64(dimensions*n)
	want := new(big.Int).Exp(new(big.Int).SetUint64(times), big.NewInt(moves), nil)
	for i := range root {
		root[i] = uint64(n)
		want.Mul(want, new(big.Int).Binomial(int64((i+1)*n), int64(n)))
	}
	return Search{Root: root, MaxWords: dimensions, MaxMoves: int(moves) + 1, NewExpander: func(*work.Meter) Expander {
		child := make([]uint64, dimensions)
		return func(state []uint64, emit func([]uint64, uint64)) {
			arrived := true
			for i := range state {
				if state[i] > 0 {
					copy(child, state)
					child[i]--
					emit(child, times)
					arrived = false
				}
			}
			if arrived {
				emit(nil, 1)
			}
		}
	}}, want
}

func TestCountIsExactOnAnyBudget(t *testing.T) {
	for _, test := range []struct {
		name          string
		dimensions, n int
		times         uint64
		options       Options
	}{
		{"one word", 2, 10, 1, Options{Threads: 1, Memory: 1 << 30}},
		{"many words", 2, 100, 255, Options{Threads: 1, Memory: 1 << 30}},
		{"longer than a page", 1, 10000, 256, Options{Threads: 1, Memory: 1 << 30}},
		{"threads", 5, 8, 3, Options{Threads: 5, Memory: 1 << 30}},
		{"split layers", 12, 1, 7, Options{Threads: 1, Memory: 200 << 10}},
		{"split layers and threads", 15, 1, 7, Options{Threads: 2, Memory: 1500 << 10}},
	} {
		search, want := lattice(test.dimensions, test.n, test.times)
		layers, last := 0, 0.0
		test.options.Progress = func(fraction float64) {
			layers, last = layers+1, fraction
			if !(0 <= fraction && fraction <= 1) {
				t.Errorf("%s: progress of %v", test.name, fraction)
			}
		}
		got, err := Count(t.Context(), search, test.options)
		if err != nil || got.Cmp(want) != 0 {
			t.Errorf("%s: got %v and error %v, want %v", test.name, got, err, want)
		}
		if split := layers > search.MaxMoves; split != (test.options.Memory < 1<<30) || last < 0.999 {
			t.Errorf("%s: %d layers for %d moves, and progress ended at %v", test.name, layers, search.MaxMoves, last)
		}
	}
}

// Even the sum of all allocations, which the peak cannot exceed, is in budget.
func TestCountKeepsToItsMemory(t *testing.T) {
	const budget = 16 << 20
	search, _ := lattice(8, 15, 1)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	layers := 0
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got, err := Count(ctx, search, Options{Threads: 2, Memory: budget, Progress: func(float64) {
		layers++
		if layers == 60 {
			cancel()
		}
	}})
	runtime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; got != nil || !errors.Is(err, context.Canceled) ||
		allocated > budget || allocated < budget/4 {
		t.Errorf("got %v and error %v, with %d bytes allocated", got, err, allocated)
	}
	if got, err := Count(t.Context(), search, Options{Threads: 1, Memory: 10 << 10}); got != nil ||
		!errors.Is(err, work.ErrMemory) {
		t.Errorf("in 10 KiB: got %v and error %v", got, err)
	}
}
