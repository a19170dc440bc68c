package tally

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/packlab/packlab/internal/brute"
)

func TestNumbersAgreeWithBigInts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	numbers := []Number{{}, Of(1), Of(1 << 32), Of(1 << 63), Of(math.MaxUint64)}
	for len(numbers) < 200 {
		a, b := numbers[random.IntN(len(numbers))], numbers[random.IntN(len(numbers))]
		sum, product := a.Plus(b), a.Times(b)
		want := new(big.Int).Mul(a.Big(), b.Big())
		if sum.Big().Cmp(new(big.Int).Add(a.Big(), b.Big())) != 0 || product.Big().Cmp(want) != 0 ||
			product.IsZero() != (want.Sign() == 0) {
			t.Fatalf("%v and %v have the sum %v and the product %v", a.Big(), b.Big(), sum.Big(), product.Big())
		}
		numbers = append(numbers, sum, product)
	}
}

func TestPickFollowsWeightsOfAnySize(t *testing.T) {
	for _, bits := range []uint{0, 62, 63, 64, 200} {
		random, unit := rand.New(rand.NewPCG(1, 0)), new(big.Int).Lsh(big.NewInt(1), bits)
		var drawn []string
		for range 3000 {
			drawn = append(drawn, fmt.Sprint(Pick(random, unit, new(big.Int), unit, unit)))
		}
		if err := brute.Uniform([]string{"0", "2", "3"}, drawn); err != nil {
			t.Errorf("weights of 2^%d: %v", bits, err)
		}
		for i := range 500 {
			drawn[i] = "0"
		}
		if brute.Uniform([]string{"0", "2", "3"}, drawn) == nil {
			t.Error("a biased sample passed")
		}
	}
}

func TestATableComparesWholeKeys(t *testing.T) {
	const sameHash = 7
	key := func(i uint64) []uint64 { return []uint64{i / 3, 0, 0}[:1+i%3] }
	table := NewTable(3, 1<<20)
	for i := range uint64(100) {
		table.Put(key(i), sameHash, Of(math.MaxUint64-i))
	}
	for i := range uint64(101) {
		if got, ok := table.Get(key(i), sameHash); ok != (i < 100) || ok && got != Of(math.MaxUint64-i) {
			t.Errorf("key %d: got %v, %v", i, got, ok)
		}
	}
}

// The tree has n!/(n-d)! nodes at depth d, but for those below the children of the root that are dead.
func TestProbesEstimateATree(t *testing.T) {
	const n = 12
	probes, nodes := NewProbes(200), 0.0
	probes.Add([]uint64{n})
	for sample, weight := probes.Descend(); len(sample) > 0; sample, weight = probes.Descend() {
		nodes = weight * float64(len(sample))
		for _, node := range sample {
			for child := range node[0] {
				if node[0] == n && child%2 == 0 {
					probes.Add([]uint64{0})
				} else {
					probes.Add([]uint64{node[0] - 1})
				}
			}
		}
	}
	if leaves := math.Gamma(n+1) / 2; math.Abs(nodes/leaves-1) > 1e-9 {
		t.Errorf("estimated %g leaves of %g", nodes, leaves)
	}
}
