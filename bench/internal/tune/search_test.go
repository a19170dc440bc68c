package tune

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/packlab/packlab/bench/internal/record"
	"github.com/packlab/packlab/puzzle/setting"
)

// simulate searches a made-up log cost, to which each run adds normal noise. It returns
// the winner's true cost and the number of runs.
func simulate(t *testing.T, settings []record.Setting, budget int, seed uint64, noise float64,
	cost func(map[string]string) float64) (float64, int) {
	trueCost := func(variant string) float64 {
		values := map[string]string{}
		_, given := record.SplitName(variant)
		for _, s := range settings {
			values[s.Name] = cmp.Or(given[s.Name], s.Default)
		}
		return cost(values)
	}
	type run struct {
		variant string
		pairing
	}
	runs, random := map[run]float64{}, rand.New(rand.NewPCG(seed, 9))
	sampler, err := newSampler(settings, seed)
	if err != nil {
		t.Fatal(err)
	}
	s := search{plain: record.Strategy{Name: "x", Base: "x"}, sampler: sampler, left: budget, next: deal(20, 1, seed)}
	s.effective = func(variant string) string { return variant }
	s.costs = func(variants []string, cases []pairing) ([]float64, error) {
		costs := make([]float64, len(variants))
		for i, variant := range variants {
			for _, c := range cases {
				if _, made := runs[run{variant, c}]; !made {
					runs[run{variant, c}] = float64(c.board) + trueCost(variant) + noise*random.NormFloat64()
				}
				costs[i] += runs[run{variant, c}] / float64(len(cases))
			}
		}
		return costs, nil
	}
	winner, err := s.best()
	if err != nil {
		t.Fatal(err)
	}
	return trueCost(winner), len(runs)
}

func numbers(n int) (settings []record.Setting) {
	for i := range n {
		settings = append(settings,
			record.Setting{Name: fmt.Sprint("n", i), Default: "0.5", Range: &record.Range{Max: 1}})
	}
	return settings
}

// bowl is least where every number is 0.2 and the word is "d".
func bowl(values map[string]string) (cost float64) {
	for _, value := range values {
		if number, err := strconv.ParseFloat(value, 64); err == nil {
			cost += 4 * (number - 0.2) * (number - 0.2)
		} else if value != "d" {
			cost += 0.5
		}
	}
	return cost
}

func TestSearchGetsMostOfTheGain(t *testing.T) {
	word := record.Setting{Name: "word", Default: "a", Values: []string{"a", "b", "c", "d"}}
	for _, c := range []struct {
		settings []record.Setting
		budget   int
		noise    float64
	}{
		{numbers(1), 45, 0},
		{numbers(1), 300, 0.3},
		{[]record.Setting{word}, 100, 0.3},
		{append(numbers(3), word), 1000, 0.5},
		{numbers(14), 4000, 1},
	} {
		defaults, _ := simulate(t, c.settings, 0, 1, 0, bowl)
		const searches = 10
		left := 0.0
		for seed := range uint64(searches) {
			cost, _ := simulate(t, c.settings, c.budget, seed, c.noise, bowl)
			left += cost / defaults / searches
		}
		if left > 0.2 {
			t.Errorf("%d settings and %d runs leave %.2f of the gain", len(c.settings), c.budget, left)
		}
	}
}

func TestSearchKeepsToItsBudget(t *testing.T) {
	for budget := range 200 {
		for _, n := range []int{1, 7} {
			if _, runs := simulate(t, numbers(n), budget, 1, 1, bowl); runs > budget || budget > 20 && runs < budget/2 {
				t.Errorf("%d settings: %d runs of %d", n, runs, budget)
			}
		}
	}
}

func TestEveryProposalIsAValidSetting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		ends := rapid.SliceOfNDistinct(rapid.Float64Range(-1e9, 1e9), 2, 2, rapid.ID).Draw(t, "ends")
		declared := setting.Number("n", &ends[0], slices.Min(ends), slices.Max(ends), "")
		if whole := []int{int(ends[0]), int(ends[1])}; rapid.Bool().Draw(t, "whole") && whole[0] != whole[1] {
			declared = setting.Number("n", &whole[0], slices.Min(whole), slices.Max(whole), "")
		}
		value := numberAt(record.Setting{Range: (*record.Range)(declared.Range)},
			rapid.Float64Range(0, 1).Draw(t, "coordinate"))
		if given, err := setting.Parse([]setting.Setting{declared}, "n="+value); err != nil || given["n"] != value {
			t.Errorf("%q is read as %q, %v", value, given, err)
		}
	})
}

func TestSplitIsByFamilyAndKeepsCopiesTogether(t *testing.T) {
	var problems []record.Problem
	for i := range 72 {
		instance := record.Instance{Family: fmt.Sprint(i % 3), Hash: fmt.Sprint(i), Identity: fmt.Sprint(i % 36)}
		problems = append(problems, record.Problem{Instance: instance})
	}
	training, held := split(problems)
	families := map[string]int{}
	for _, p := range held {
		families[p.Family]++
		if slices.ContainsFunc(training, func(q record.Problem) bool { return q.Identity == p.Identity }) {
			t.Errorf("%s is on both sides", p.Hash)
		}
	}
	if len(training) != 24 || families["0"] != 4 || families["1"] != 4 || families["2"] != 4 {
		t.Errorf("%d to train on, and %v held", len(training), families)
	}
}
