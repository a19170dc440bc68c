package bitcover

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/exact/dlx"
	"github.com/packlab/packlab/exact/internal/covertest"
	"github.com/packlab/packlab/puzzle/work"
)

// forced returns a planner that takes the items in a random order, and whose other choices are the bits of a number.
func forced(choices int) func(*cover.Problem, *work.Meter) *plan {
	return func(problem *cover.Problem, meter *work.Meter) *plan {
		order := sortedBy(rand.New(rand.NewPCG(uint64(choices), 0)).Perm(problem.Primary()))
		if problem.Options() > 40 {
			slices.Sort(order) // or it would take too long
		}
		p := &plan{model: compile(problem, order, meter), inOrder: choices&1 != 0, apart: choices&2 != 0}
		if choices&4 != 0 {
			p.sweep = newSweep(p.model, meter)
		}
		return p
	}
}

// checkEveryPath counts by each kind of plan; with the kernel off, giving up and on; with a memo
// that is absent, too small and ample; alone, giving work away at every node, and in shards.
func checkEveryPath(t *testing.T, text string, want *big.Int, spareBytes ...int64) {
	t.Helper()
	p := covertest.Parse(t, text)
	modelBytes, searcherBytes := bytesFor(p)
	budgets := []Options{{Threads: 1}, {Threads: 4}, {Threads: 2, Shards: 3}}
	for _, spare := range spareBytes {
		budgets = append(budgets, Options{Threads: 1, Memory: modelBytes + searcherBytes + planningBytes(p) + spare})
	}
	for i, tuning := range []tuning{
		defaults, {planFor: forced(0)}, {planFor: forced(1), kernelNodes: 6}, {planFor: forced(2), kernelNodes: 6},
		{planFor: forced(3)}, {planFor: forced(5), kernelNodes: 4096}, {planFor: forced(7), kernelNodes: 1},
	} {
		for _, options := range budgets {
			if options.Memory > 0 && i > 4 {
				continue // a sweep's tables need more
			}
			total := new(big.Int)
			for options.Shard = range max(options.Shards, 1) {
				share, err := count(t.Context(), p, options, tuning)
				if err != nil {
					t.Fatalf("%.500s\ntuning %d, %+v: %v", text, i, options, err)
				}
				total.Add(total, share)
			}
			if total.Cmp(want) != 0 {
				t.Fatalf("%.500s\ntuning %d, %+v: got %v; want %v", text, i, options, total, want)
			}
		}
	}
}

func TestAgreesWithDancingLinks(t *testing.T) {
	for seed := range uint64(200) {
		text := covertest.Random(seed, 8+int(seed%20))
		if seed%7 == 0 {
			text = strip(seed, 90)
		}
		want, err := dlx.New(covertest.Parse(t, text), dlx.Options{Threads: 1}).Count(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		checkEveryPath(t, text, want, 0, 2000)
	}
}

// Problems side by side fill several words of each kind, and their counts multiply.
func TestIndependentParts(t *testing.T) {
	seed := uint64(0)
	for range 10 {
		var primary, secondary, options string
		want := int64(1)
		for ; want < 5000; seed++ {
			text := covertest.Random(seed, 10)
			solutions := len(covertest.Brute(covertest.Parse(t, text)))
			if solutions == 0 || solutions > 3 {
				continue
			}
			want *= int64(solutions)
			text = strings.NewReplacer("p", fmt.Sprint(seed, "p"), "s", fmt.Sprint(seed, "s")).Replace(text)
			items, rest, _ := strings.Cut(text, "/")
			first, second, _ := strings.Cut(items, " |")
			primary, secondary, options = primary+" "+first, secondary+" "+second, options+"/"+rest
		}
		checkEveryPath(t, primary+" | "+secondary+options, big.NewInt(want))
	}
}

func TestCountsPast64Bits(t *testing.T) {
	fibonacci, _ := new(big.Int).SetString("573147844013817084101", 10)
	checkEveryPath(t, covertest.Dominoes(2, 100), fibonacci, 100_000)
	checkEveryPath(t, covertest.Dominoes(100, 2), fibonacci, 100_000)
	checkEveryPath(t, "40|a"+strings.Repeat("/a", 90), new(big.Int).Binomial(90, 40))
	for _, n := range []uint{63, 64, 65, 300} {
		checkEveryPath(t, "0:999|a"+strings.Repeat("/a", int(n)), new(big.Int).Lsh(big.NewInt(1), n))
	}
}

// There are more goals, or counters, than the kernel takes.
func TestManyItems(t *testing.T) {
	const items = 100
	for bounds, ways := range map[string]int64{"1": 3, "2": 3, "1:2": 6, "1:3": 7, "0:1": 4, "0:3": 8} {
		var names, options string
		for i := range items {
			names += fmt.Sprintf("%s|%d ", bounds, i)
			options += strings.Repeat(fmt.Sprint("/", i), 3)
		}
		checkEveryPath(t, names+options, new(big.Int).Exp(big.NewInt(ways), big.NewInt(items), nil))
	}
}

func TestLongSolutionTakesLinearWork(t *testing.T) {
	steps := func(items int) int64 {
		var names strings.Builder
		for i := range items {
			fmt.Fprint(&names, " ", i)
		}
		p := covertest.Parse(t, names.String()+strings.ReplaceAll(names.String(), " ", "/"))
		got, spent := countWork(t, p)
		if got != "1" {
			t.Fatalf("%d items: got %v; want 1", items, got)
		}
		return spent
	}
	if short, long := steps(2000), steps(20_000); long > 11*short {
		t.Errorf("%d units for 2,000 options, and %d for 20,000", short, long)
	}
}

// Go ends the whole program if a stack outgrows its limit.
func TestTooDeepIsAnError(t *testing.T) {
	p, err := cover.New(slices.Repeat([]cover.Item{{Min: 1, Max: 1}}, maxDepth+1), nil)
	for item := int32(0); item <= maxDepth && err == nil; item++ {
		err = p.Add(cover.Entry{Item: item})
	}
	if err != nil {
		t.Fatal(err)
	}
	if got, err := Count(t.Context(), p, Options{Threads: 1}); err != errTooDeep {
		t.Errorf("got %v, %v; want %v", got, err, errTooDeep)
	}
}

// The count has far more subproblems than the budget holds.
func TestStaysInBudget(t *testing.T) {
	const budget = 16 << 20
	p := covertest.Parse(t, covertest.Dominoes(20, 20))
	ctx, _ := work.NewPool(t.Context(), 100_000)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := Count(ctx, p, Options{Threads: 1, Memory: budget})
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; !errors.Is(err, work.ErrWork) || used > budget {
		t.Errorf("allocated %d bytes, and ended with %v", used, err)
	}
}

// BenchmarkKernel shows what the kernel earns, and what its limit should be.
func BenchmarkKernel(b *testing.B) {
	for name, p := range map[string]*cover.Problem{
		"dominoes": covertest.Parse(b, covertest.Dominoes(12, 12)),
		"queens":   covertest.Parse(b, queens(11)),
	} {
		for _, nodes := range []int{0, 512, 4096, 32768} {
			b.Run(fmt.Sprint(name, "/", nodes), func(b *testing.B) {
				for b.Loop() {
					if _, err := count(b.Context(), p, Options{Threads: 1},
						tuning{nodes, math.MaxInt32, newPlan}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

func queens(n int) string {
	var primary, secondary, options string
	for i := range n {
		primary += fmt.Sprintf("r%d c%[1]d ", i)
		secondary += fmt.Sprintf(" a%d a%d b%[1]d b%[2]d", i, n+i)
		for j := range n {
			options += fmt.Sprintf("/r%d c%d a%d b%d", i, j, i+j, n+i-j)
		}
	}
	return primary + "|" + secondary + options
}

// A strip is a long problem whose options are local, so that the search has a
// horizon and subproblems recur. One solution is planted.
func strip(seed uint64, length int) string {
	random := rand.New(rand.NewPCG(seed, 0))
	var primary, secondary, options strings.Builder
	for i := range length {
		bounds := "1"
		if seed%2 == 0 && random.IntN(30) == 0 {
			bounds = [...]string{"0:1", "1:2", "1:9"}[random.IntN(3)]
		}
		fmt.Fprintf(&primary, "%s|%d ", bounds, i)
		fmt.Fprintf(&secondary, " s%d", i)
		if i%3 == 0 {
			fmt.Fprintf(&options, "/%d %d %d", i, i+1, i+2)
		}
		if i+9 < length {
			fmt.Fprintf(&options, "/%d %d", i, i+1+random.IntN(4))
			if seed%3 == 0 {
				fmt.Fprintf(&options, " s%d:%d", i/8, random.IntN(2))
			}
		}
	}
	return primary.String() + "|" + secondary.String() + options.String()
}
