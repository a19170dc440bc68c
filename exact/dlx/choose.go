package dlx

import (
	"math"
	"slices"
)

// weights say how often each primary item, or each option, has had a part in a failure (Boussemart,
// Hemery, Lecoutre and Sais, "Boosting systematic search by weighting constraints", 2004).
type weights struct {
	of       []float32
	heaviest float32
	unit     float32 // what the next failure adds
}

func newWeights(count int32, first float32) weights {
	return weights{of: slices.Repeat([]float32{first}, int(count)), heaviest: first, unit: 1}
}

func (w *weights) blame(item int32) {
	w.of[item] += w.unit
	w.heaviest = max(w.heaviest, w.of[item])
}

// fade makes the failures so far count for less than those to come.
func (w *weights) fade() {
	const growth, large = 1.02, 1e12
	if w.unit *= growth; w.unit > large {
		for item, weight := range w.of {
			w.of[item] = max(weight/large, min(weight, 1/large)) // only 0 is ever 0
		}
		w.unit, w.heaviest = w.unit/large, w.heaviest/large
	}
}

// chooseItem returns the needy item to branch on, or none. An item has one branch
// more than it has options to spare, and so at least two.
func (s *search) chooseItem(rule Rule) int32 {
	if rule == Weighted {
		return s.heaviestItem()
	}
	best, least, looks := int32(none), int32(math.MaxInt32), 0
	for item := range members(s.needy) {
		looks++
		if s.spare[item] < least {
			best, least = item, s.spare[item]
			if least == 1 || rule == First {
				break
			}
		}
	}
	s.steps += stepsPerItem*looks + int(max(best, 0))/128
	return best
}

// heaviestItem returns the first of the items with the most weight for each branch.
func (s *search) heaviestItem() int32 {
	best, bestWeight, bestBranches, looks := int32(none), float32(0), float32(1), 0
	for item := range members(s.needy) {
		looks++
		weight, branches := s.weights.of[item], float32(s.spare[item]+1)
		if weight*bestBranches > bestWeight*branches {
			best, bestWeight, bestBranches = item, weight, branches
			if branches == 2 && weight == s.weights.heaviest {
				break
			}
		}
	}
	s.steps += stepsPerItem*looks + int(max(best, 0))/128
	return best
}

// chooseOption returns the live option of a needy item that is to be tried next.
func (s *search) chooseOption(item int32) int32 {
	if s.order == Given && s.restarts == 0 {
		return s.firstOption(item)
	}
	if s.order == Likely {
		s.beliefs.refresh(item)
	}
	best, bestMerit := int32(none), float32(0)
	for option := range s.liveOptions(item) {
		if merit := s.merit(option); best == none || merit > bestMerit {
			best, bestMerit = option, merit
		}
	}
	return best
}

// merit says how promising an option is, with some noise, so that runs differ. The
// conversions round each product, which some machines would otherwise not do.
func (s *search) merit(option int32) float32 {
	const mostNoise = 0.3
	s.steps += stepsPerMerit
	random := float32(s.random.Uint64()>>40) / (1 << 24)
	noise := 1 + float32(mostNoise*random)
	switch s.order {
	case Likely:
		return s.beliefs.odds[option] * noise
	case Scarce:
		items, scarcity := s.primaries.of(option), float32(0)
		s.steps += stepsPerItem * len(items)
		for _, item := range items {
			scarcity += 1 / float32(s.spare[item]+1)
		}
		return scarcity * noise
	}
	// Some of the given order is kept, since callers put promising options first.
	return float32(random*float32(s.problem.Options()/2+2)) - float32(option)
}
