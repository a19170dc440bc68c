package tune

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/packlab/packlab/bench/internal/record"
)

// A search looks for the best variant of a strategy. It knows variants by their names.
//
// It is iterated racing, as in irace (López-Ibáñez and others, 2016): each generation
// races on cases that no earlier one has seen, so a lucky candidate gains nothing
// lasting. We drop candidates by halves and not by a test, which makes the cost of
// a race known beforehand. Nothing but its seed and the costs steers it.
type search struct {
	plain   record.Strategy // the variant with the defaults, and the settings that the user has fixed
	sampler *sampler
	left    int // runs

	// effective drops the settings of a variant that its others make idle.
	effective func(variant string) string
	// next returns so many fresh cases. costs returns each variant's mean log cost
	// on some, or +Inf for one that has been wrong, and runs those that it has not yet.
	next  func(n int) []pairing
	costs func(variants []string, cases []pairing) ([]float64, error)
}

// A pairing is a case to run variants on: a board, by its index, with a seed.
type pairing struct {
	board int
	seed  uint64
}

// best spends three quarters of the runs on generations, and the rest on a final
// race among the defaults and what the last generations found.
func (s *search) best() (string, error) {
	// Generations and the cases in each grow alike with the budget.
	races := s.left * 3 / 4 / raceLength(s.sampler.size)
	generations := min(races, int(math.Ceil(math.Sqrt(float64(2*races)))))
	var winners, others []string // the latest first
	for range generations {
		ranked, err := s.generation(races / generations)
		if err != nil {
			return "", err
		}
		winners, others = slices.Insert(winners, 0, ranked[0]), slices.Insert(others, 0, ranked[1:]...)
	}
	// With few runs or few variants, the generations alone do not fill the final.
	untried, err := s.sampler.propose()
	if err != nil {
		return "", err
	}
	const mostFinalists = 6
	middle := s.names([]sample{s.sampler.middle()})
	finalists := distinct(slices.Concat([]string{s.plain.Name}, middle, winners, others, s.names(untried)))
	for len(finalists) > mostFinalists || raceLength(len(finalists)) > s.left {
		finalists = finalists[:len(finalists)-1]
	}
	ranked, err := s.race(finalists, s.left/max(raceLength(len(finalists)), 1))
	if err != nil {
		return "", err
	}
	return ranked[0], nil
}

// generation races the sampler's proposals, teaches it their ranks, and returns the variants by rank.
func (s *search) generation(casesARound int) ([]string, error) {
	samples, err := s.sampler.propose()
	if err != nil {
		return nil, err
	}
	names := s.names(samples)
	ranked, err := s.race(distinct(names), casesARound)
	if err != nil {
		return nil, err
	}
	var ordered []sample
	for _, name := range ranked {
		for i, sample := range samples {
			if names[i] == name {
				ordered = append(ordered, sample)
			}
		}
	}
	return ranked, s.sampler.learn(ordered)
}

// race ranks variants. Each round adds so many cases and drops the worse half, so
// poor variants cost little. A tie goes to the one that was listed first.
func (s *search) race(variants []string, casesARound int) ([]string, error) {
	ranked := slices.Clone(variants)
	var cases []pairing
	for n := len(ranked); n > 1; n = (n + 1) / 2 {
		cases, s.left = append(cases, s.next(casesARound)...), s.left-n*casesARound
		costs, err := s.costs(ranked[:n], cases)
		if err != nil {
			return nil, err
		}
		costOf := map[string]float64{}
		for i, cost := range costs {
			costOf[ranked[i]] = cost
		}
		slices.SortFunc(ranked[:n], func(a, b string) int {
			return cmp.Or(cmp.Compare(costOf[a], costOf[b]), slices.Index(variants, a)-slices.Index(variants, b))
		})
	}
	return ranked, nil
}

// raceLength returns the runs in a race of n variants that adds one case a round.
func raceLength(n int) (runs int) {
	for ; n > 1; n = (n + 1) / 2 {
		runs += n
	}
	return runs
}

// names returns the variant for each sample.
func (s *search) names(samples []sample) (names []string) {
	for _, sample := range samples {
		settings := s.sampler.settings(sample)
		maps.Copy(settings, s.plain.Settings)
		names = append(names, s.effective(record.JoinName(s.plain.Base, settings)))
	}
	return names
}

func distinct(names []string) (list []string) {
	seen := map[string]bool{}
	for _, name := range names {
		if !seen[name] {
			list, seen[name] = append(list, name), true
		}
	}
	return list
}
