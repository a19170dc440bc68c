package dlx

import (
	"math"
	"math/bits"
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

// A failureRate is the share of the options tried for an item that failed at once (Li, Yin and Li,
// "Failure based variable ordering heuristics for solving CSPs", 2021). Weights find where a problem
// is hard, and rates where a branch is soon over. A learner keeps none, so its rates stay at 1.
type failureRate struct{ rate, tries float32 }

// untried is as if ten tries had all failed.
var untried = failureRate{rate: 1, tries: 10}

func (f *failureRate) note(ok bool) {
	f.tries++
	if ok {
		f.rate -= f.rate / f.tries
	} else {
		f.rate += (1 - f.rate) / f.tries
	}
}

// chooseItem returns the needy item to branch on, or none. An item has one branch
// more than it has options to spare, and so at least two.
func (s *search) chooseItem(rule Rule) int32 {
	if rule == Weighted {
		return s.heaviestItem()
	}
	spare, best, least := s.spare, int32(none), int32(math.MaxInt32)
	for word := 0; word < len(s.needy) && least > 1; word++ {
		needy := s.needy[word]
		s.steps += 1 + stepsPerItem*bits.OnesCount64(needy)
		if needy != 0 && rule == First {
			return lowest(int32(word), needy)
		}
		for ; needy != 0 && least > 1; needy &= needy - 1 {
			if item := lowest(int32(word), needy); spare[item] < least {
				best, least = item, spare[item]
			}
		}
	}
	return best
}

// heaviestItem returns the first of the items with the most weight, times rate, for each branch.
func (s *search) heaviestItem() int32 {
	spare, weights, rates := s.spare, s.weights.of[:len(s.spare)], s.rates[:len(s.spare)]
	best, most, unbeatable := int32(none), float32(-1), s.weights.heaviest/2
	for word := 0; word < len(s.needy) && most < unbeatable; word++ {
		needy := s.needy[word]
		s.steps += 1 + stepsPerItem*bits.OnesCount64(needy)
		for ; needy != 0; needy &= needy - 1 {
			item := lowest(int32(word), needy)
			if score := weights[item] * rates[item].rate / float32(spare[item]+1); score > most {
				best, most = item, score
			}
		}
	}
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

// merit says how promising an option is. After a restart it has some noise, so that runs
// differ. The conversions round each product, which some machines would otherwise not do.
func (s *search) merit(option int32) float32 {
	const mostNoise = 0.3
	s.steps += stepsPerMerit
	random := float32(0)
	if s.restarts > 0 {
		random = float32(s.random.Uint64()>>40) / (1 << 24)
	}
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
