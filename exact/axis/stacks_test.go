package axis

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/packlab/packlab/bench/gen"
	"github.com/packlab/packlab/puzzle"
)

// listedEntropy is the bound of stacks.go, from a list of all stacks.
func listedEntropy(sides [][2]int32, left uint64, prices []float32, bins []bin) (entropy float64) {
	ways := map[int32]float64{}
	for stack := left; ; stack = (stack - 1) & left {
		length, price := int32(0), 0.0
		for rest := stack; rest != 0; rest &= rest - 1 {
			piece := bits.TrailingZeros64(rest)
			length, price = length+sides[piece][0], price+float64(prices[piece])
		}
		ways[length] += math.Exp2(price)
		if stack == 0 {
			break
		}
	}
	for _, b := range bins {
		entropy += float64(b.count) * math.Log2(ways[b.room])
	}
	for ; left != 0; left &= left - 1 {
		piece := bits.TrailingZeros64(left)
		entropy -= float64(prices[piece]) * float64(sides[piece][1])
	}
	return entropy
}

func TestEntropiesEqualThoseOfListedStacks(t *testing.T) {
	const pieces, all = 10, 1<<10 - 1
	rng, compared := rand.New(rand.NewPCG(1, 2)), 0
	for range 300 {
		sides, prices := make([][2]int32, pieces), make([]float32, pieces)
		for i := range sides {
			sides[i], prices[i] = [2]int32{1 + rng.Int32N(7), 1 + rng.Int32N(3)}, 2*rng.Float32()-1.5
		}
		s := newStacks(sides, 0, bin{room: 12 + rng.Int32N(8), count: 4})
		for range rng.IntN(6) {
			s.bins = append(s.bins, bin{room: 6 + rng.Int32N(12), count: 1 + rng.Int32N(3)})
		}
		before := listedEntropy(sides, all, prices, s.bins)
		rest := append([]bin{{s.bins[0].room - sides[0][0], sides[0][1]}}, s.bins...)
		rest[1].count -= sides[0][1]
		after := listedEntropy(sides, all-1, prices, rest)
		if !(before > 0 && after > 0) {
			continue
		}
		compared++
		possible, _ := s.fit(all, prices)
		gotBefore, gotAfter := float64(s.entropy), float64(s.after(0, sides[0][1]))
		if !possible || math.Abs(gotBefore-before) > 0.1 || math.Abs(gotAfter-after) > 0.1 {
			t.Fatalf("%v in %v: %v and then %v, want %v and %v", sides, s.bins, gotBefore, gotAfter, before, after)
		}
	}
	if compared < 200 {
		t.Errorf("only %d cases had stacks", compared)
	}
}

// Three columns have an odd room, and the only piece of odd length covers just one.
func TestPricesShowThatColumnsCannotBeFilled(t *testing.T) {
	sides := [][2]int32{{1, 1}, {2, 3}, {2, 3}, {2, 3}, {4, 3}, {4, 1}}
	s, prices := newStacks(sides, 0, bin{room: 5, count: 3}), make([]float32, len(sides))
	s.bins = append(s.bins, bin{room: 4, count: 5})
	for range 30 {
		if possible, _ := s.fit(1<<len(sides)-1, prices); !possible {
			return
		}
	}
	t.Errorf("the entropy is still %v", s.entropy)
}

func TestStacksTileMoreNearMisses(t *testing.T) {
	var tiled [2]int
	for p, err := range gen.Generate(gen.Spec{Family: "near-cuts", Size: 22, Pieces: 26, Count: 40, Seed: 1}) {
		if err != nil {
			t.Fatal(err)
		}
		p.NoRotate = true
		for i, solver := range [...]Solver{{Stacks: false}, {Stacks: true}} {
			result, err := solver.Beams(1)[0].Solve(t.Context(), p, puzzle.Options{MaxWork: 5000})
			if err == nil && puzzle.Verify(p, result.Solution) == nil {
				tiled[i]++
			}
		}
	}
	if tiled[1] <= tiled[0] {
		t.Errorf("%d without stacks, and %d with them", tiled[0], tiled[1])
	}
	t.Log(tiled)
}
