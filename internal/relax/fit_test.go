package relax

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// planted drops rectangles at random, and returns the holes and shapes that they make.
func planted(seed uint64, height, width int) (grid.Grid, []puzzle.Shape) {
	rng := rand.New(rand.NewPCG(seed, 0))
	free, open := grid.New(height, width), grid.New(height, width)
	free.Flip(puzzle.Rect{H: height, W: width})
	var shapes []puzzle.Shape
	for range height * width / 3 {
		r := puzzle.Rect{Row: rng.IntN(height), Col: rng.IntN(width), H: 1 + rng.IntN(5), W: 1 + rng.IntN(5)}
		if !free.Holds(r) {
			continue
		}
		free.Flip(r)
		open.Flip(r)
		h, w := min(r.H, r.W), max(r.H, r.W)
		i := slices.IndexFunc(shapes, func(s puzzle.Shape) bool { return s.H == h && s.W == w })
		if i < 0 {
			i, shapes = len(shapes), append(shapes, puzzle.Shape{H: h, W: w, Turns: h != w})
		}
		shapes[i].Count++
	}
	return open, shapes
}

func loaded(t testing.TB, open grid.Grid, shapes []puzzle.Shape, with kernels) *Fit {
	t.Helper()
	f, err := New(open, shapes, work.NewMeter(context.Background(), 0), 0)
	if err != nil {
		t.Fatal(err)
	}
	f.kernels = with
	if unplaced := f.Load(open, shapes, nil); unplaced >= 0 {
		t.Fatalf("shape %v has no place", shapes[unplaced])
	}
	return f
}

func TestSharesConvergeToAFractionalTiling(t *testing.T) {
	for seed := range uint64(12) {
		open, shapes := planted(seed, 9, []int{12, 63, 64, 70}[seed%4])
		f := loaded(t, open, shapes, fastest)
		for range 1500 {
			if !f.Sweep() {
				t.Fatalf("seed %d: refuted a puzzle that has a tiling", seed)
			}
		}
		cover, counts := map[[2]int]float32{}, make([]float32, len(shapes))
		for _, p := range f.AppendHeavy(nil, make([]float32, len(shapes))) {
			counts[p.Shape] += p.Share
			for i := range p.H * p.W {
				cover[[2]int{p.Row + i/p.W, p.Col + i%p.W}] += p.Share
			}
		}
		for i, count := range counts {
			if off := count/float32(shapes[i].Count) - 1; max(off, -off) > 0.01 {
				t.Errorf("seed %d: the shares of %v add up to %v", seed, shapes[i], count)
			}
		}
		off := float32(0)
		for row, col := range open.All {
			off += max(cover[[2]int{row, col}]-1, 1-cover[[2]int{row, col}])
		}
		if len(cover) != open.Count() || off > 0.02*float32(open.Count()) {
			t.Errorf("seed %d: %d of %d cells are covered, off by %v in all", seed, len(cover), open.Count(), off)
		}
	}
}

// Work counters are the same on all machines only if this holds, at extreme prices too.
func TestKernelsAgreeBitForBit(t *testing.T) {
	for seed := range uint64(20) {
		open, shapes := planted(seed, 11, 5+7*int(seed))
		a, b := loaded(t, open, shapes, portable), loaded(t, open, shapes, fastest)
		rng := rand.New(rand.NewPCG(seed, 1))
		for i := range a.Prices {
			a.Prices[i] = (rng.Int32N(2*maxPrice) - maxPrice) >> seed
		}
		copy(b.Prices, a.Prices)
		thresholds := slices.Repeat([]float32{0.1}, len(shapes))
		for sweep := range 40 {
			if !a.Sweep() || !b.Sweep() {
				t.Fatalf("seed %d: refuted a puzzle that has a tiling", seed)
			}
			if !slices.Equal(a.Prices, b.Prices) || !slices.Equal(a.shares, b.shares) || a.Imbalance != b.Imbalance ||
				!slices.Equal(a.AppendHeavy(nil, thresholds), b.AppendHeavy(nil, thresholds)) {
				t.Fatalf("seed %d: the kernels part at sweep %d", seed, sweep)
			}
		}
	}
}

func BenchmarkSweep(b *testing.B) {
	open, shapes := planted(1, 24, 24)
	for name, with := range map[string]kernels{"portable": portable, "fastest": fastest} {
		b.Run(name, func(b *testing.B) {
			for f := loaded(b, open, shapes, with); b.Loop(); {
				f.Sweep()
			}
		})
	}
}

func someBounds(rng *rand.Rand) (bounds []Bound) {
	for range 4 {
		class := Class{
			H: Span{1, 5, 1 + rng.IntN(2)}, W: Span{1 + rng.IntN(3), 5, 1},
			Row: Span{rng.IntN(2), 99, 2}, Col: Span{rng.IntN(3), 999, 3},
		}
		bounds = append(bounds, Bound{Class: class, Count: 1 + rng.IntN(3), AtLeast: rng.IntN(2) == 0})
	}
	return bounds
}

func TestConvergeMeetsTheBoundsAlikeOnAllKernels(t *testing.T) {
	binding, refuted := 0, 0
	for seed := range uint64(60) {
		open, shapes := planted(seed, 9, []int{12, 20, 64, 70}[seed%4])
		a, b := loaded(t, open, shapes, portable), loaded(t, open, shapes, fastest)
		bounds := someBounds(rand.New(rand.NewPCG(seed, 1)))
		copied := slices.Clone(bounds)
		if a.Load(open, shapes, copied) >= 0 || b.Load(open, shapes, bounds) >= 0 {
			continue
		}
		possible := b.Converge(1, 300, 0.005)
		sameVerdict := a.Converge(1, 300, 0.005) == possible
		sameFit := slices.Equal(a.Prices, b.Prices) && a.Entropy == b.Entropy
		if !sameVerdict || !sameFit || !slices.Equal(copied, bounds) {
			t.Fatalf("seed %d: the kernels part", seed)
		}
		if !possible {
			refuted++
		}
		if !possible || b.Imbalance > 0.005 {
			continue
		}
		heavy := b.AppendHeavy(nil, make([]float32, len(shapes)))
		for _, bound := range bounds {
			off := float32(bound.Count)
			for _, p := range heavy {
				if bound.Has(p.Rect) {
					off -= p.Share
				}
			}
			if float32(bound.Sign())*off > 0.2 {
				t.Errorf("seed %d: %+v is missed by %v", seed, bound, off)
			}
			if bound.Multiplier > 0 {
				binding++
			}
		}
	}
	if binding < 10 || refuted == 0 {
		t.Errorf("only %d bounds were binding, and %d fits refuted", binding, refuted)
	}
}
