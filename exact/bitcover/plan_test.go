package bitcover

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/packlab/packlab/bench/gen"
	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/exact/internal/covertest"
	"github.com/packlab/packlab/puzzle/work"
)

// countWork returns a count on one thread, and its units of work, which may be at most 300,000.
func countWork(t testing.TB, p *cover.Problem) (count string, spent int64) {
	t.Helper()
	ctx, pool := work.NewPool(t.Context(), 300_000)
	n, err := Count(ctx, p, Options{Threads: 1})
	if err != nil {
		t.Fatal(err)
	}
	return n.String(), pool.Work()
}

func generated(t testing.TB, family string, size int) *cover.Problem {
	t.Helper()
	c, err := gen.GenerateCover(gen.Spec{Family: family, Size: size})
	if err != nil {
		t.Fatal(err)
	}
	return c.Problem
}

// shuffled returns p with its items and options in a random order.
func shuffled(t testing.TB, p *cover.Problem, seed uint64) *cover.Problem {
	t.Helper()
	var text strings.Builder
	if err := p.Write(&text); err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(seed, 0))
	shuffle := func(words []string, between string) string {
		random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
		return strings.Join(words, between)
	}
	lines := strings.Split(strings.TrimSpace(text.String()), "\n")
	primary, secondary, _ := strings.Cut(lines[0], " | ")
	items := shuffle(strings.Fields(primary), " ") + " | " + shuffle(strings.Fields(secondary), " ")
	return covertest.Parse(t, items+"/"+shuffle(lines[1:], "/"))
}

func TestAShuffledProblemTakesAtMostTwiceTheWork(t *testing.T) {
	for family, size := range map[string]int{
		"dominoes": 12, "colourings": 6, "pentominoes": 3, "rectangles": 6, "queens": 11, "langford": 11,
	} {
		p := generated(t, family, size)
		want, tidy := countWork(t, p)
		for seed := range uint64(2) {
			if got, spent := countWork(t, shuffled(t, p, seed)); got != want || spent > 2*tidy {
				t.Errorf("%s, seed %d: %s in %d units; want %s in about %d", family, seed, got, spent, want, tidy)
			}
		}
	}
}

// randomTree returns the problem of the matchings of a tree, and their number by the usual recurrence.
func randomTree(t testing.TB, nodes int) (*cover.Problem, *big.Int) {
	random := rand.New(rand.NewPCG(1, 0))
	var items, options strings.Builder
	// For each subtree, all its matchings, and those that leave its root out.
	all, without := slices.Repeat([]*big.Int{big.NewInt(1)}, nodes), slices.Repeat([]*big.Int{big.NewInt(1)}, nodes)
	times := func(a, b *big.Int) *big.Int { return new(big.Int).Mul(a, b) }
	for node := nodes - 1; node > 0; node-- {
		parent := random.IntN(node)
		fmt.Fprintf(&items, " %d", node)
		fmt.Fprintf(&options, "/%d/%[1]d %d", node, parent)
		all[parent] = new(big.Int).Add(times(all[parent], all[node]), times(without[parent], without[node]))
		without[parent] = times(without[parent], all[node])
	}
	return shuffled(t, covertest.Parse(t, "0"+items.String()+"/0"+options.String()), 0), all[0]
}

func TestTheMatchingsOfATreeAreCountedInParts(t *testing.T) {
	p, want := randomTree(t, 1500)
	if got, spent := countWork(t, p); got != want.String() || spent > 20_000 {
		t.Errorf("got %s in %d units; want %v", got, spent, want)
	}
}

// Each node is joined to both ends of an earlier edge, so it has one colour of three, or two of four.
func TestTheColouringsOfATreeOfTrianglesAreCountedBySeparators(t *testing.T) {
	const nodes = 200
	random, edges := rand.New(rand.NewPCG(1, 0)), [][2]int{{0, 1}}
	var primary, secondary, options strings.Builder
	for node := 2; node < nodes; node++ {
		edge := edges[random.IntN(len(edges))]
		edges = append(edges, [2]int{edge[0], node}, [2]int{edge[1], node})
		fmt.Fprint(&secondary, " ", node)
	}
	for i, edge := range edges {
		fmt.Fprintf(&primary, "e%d ", i)
		for colours := range 16 {
			if colours/4 != colours%4 {
				fmt.Fprintf(&options, "/e%d %d:%d %d:%d", i, edge[0], colours/4, edge[1], colours%4)
			}
		}
	}
	p := covertest.Parse(t, primary.String()+"| 0 1"+secondary.String()+options.String())
	if got, _ := countWork(t, shuffled(t, p, 0)); got != new(big.Int).Lsh(big.NewInt(3), nodes).String() {
		t.Errorf("got %s; want 3 × 2^%d", got, nodes)
	}
}

func TestPlanningCanStopAnywhere(t *testing.T) {
	for family, size := range map[string]int{"dominoes": 14, "colourings": 6, "pentominoes": 4} {
		p := generated(t, family, size)
		for limit := int64(1); limit < 5000; limit += 64 + limit/8 {
			ctx, _ := work.NewPool(t.Context(), limit)
			if n, err := Count(ctx, p, Options{Threads: 1}); !errors.Is(err, work.ErrWork) {
				t.Fatalf("%s within %d units: %v, %v", family, limit, n, err)
			}
		}
	}
}

func TestShardsShareTheWork(t *testing.T) {
	const shards = 4
	p := generated(t, "queens", 13)
	_, whole := countWork(t, p)
	for shard := range shards {
		ctx, pool := work.NewPool(t.Context(), 0)
		_, err := Count(ctx, p, Options{Threads: 1, Shard: shard, Shards: shards})
		if err != nil || pool.Work() > whole/2 {
			t.Errorf("shard %d took %d units of %d, and ended with %v", shard, pool.Work(), whole, err)
		}
	}
}

func TestProgressIsNearTheTruthHalfway(t *testing.T) {
	for family, size := range map[string]int{"queens": 13, "langford": 11, "pentominoes": 4, "dominoes": 14} {
		var told []float64
		options := Options{Threads: 1, Progress: func(fraction float64) { told = append(told, fraction) }}
		if _, err := Count(t.Context(), generated(t, family, size), options); err != nil {
			t.Fatal(err)
		}
		if halfway := told[len(told)/2]; math.Abs(math.Log(halfway/0.5)) > math.Log(5) {
			t.Errorf("%s: %g halfway", family, halfway)
		}
	}
}

func TestProgressOnAStripKeepsPaceWithTheWork(t *testing.T) {
	for _, sides := range [][2]int{{10, 100}, {6, 600}, {12, 50}} {
		var told []float64
		options := Options{Threads: 1, Progress: func(fraction float64) { told = append(told, fraction) }}
		strip := covertest.Parse(t, covertest.Dominoes(sides[0], sides[1]))
		if _, err := Count(t.Context(), strip, options); err != nil {
			t.Fatal(err)
		}
		for _, truth := range []float64{0.5, 0.75, 0.9} {
			if got := told[int(truth*float64(len(told)))]; math.Abs(got-truth) > 0.15 {
				t.Errorf("%v: %g when %g is done", sides, got, truth)
			}
		}
	}
}

// BenchmarkPlans shows what each choice of a plan earns. The order is the planner's throughout.
func BenchmarkPlans(b *testing.B) {
	tree, _ := randomTree(b, 100)
	for name, p := range map[string]*cover.Problem{"tree": tree, "pentominoes": generated(b, "pentominoes", 4)} {
		for change, apply := range map[string]func(*plan){
			"planned":  func(*plan) {},
			"whole":    func(p *plan) { p.apart = false },
			"scarcest": func(p *plan) { p.inOrder, p.sweep = false, nil },
		} {
			tuning := defaults
			tuning.planFor = func(p *cover.Problem, meter *work.Meter) *plan {
				plan := newPlan(p, meter)
				apply(plan)
				return plan
			}
			b.Run(name+"/"+change, func(b *testing.B) {
				for b.Loop() {
					if _, err := count(b.Context(), p, Options{Threads: 1}, tuning); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
