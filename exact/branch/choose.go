package branch

// A good split takes much entropy from both of its cases. The search tries splits
// out with short fits, and remembers for each class how much a case loses for each
// piece that it moves. Once that is known well enough, it goes by memory. This is
// reliability branching (Achterberg, Koch and Martin, "Branching rules revisited",
// 2005), with entropy in place of an objective.

import (
	"cmp"
	"slices"

	"github.com/packlab/packlab/internal/relax"
	"github.com/packlab/packlab/puzzle"
)

const (
	// whole is how near to a whole number a share is not worth a split.
	whole = 0.18
	// reliable is the number of trials after which a class is judged by memory.
	reliable = 2
	// mostLoss is what a refuted case is taken to lose, in bits.
	mostLoss = 25
	// optimism is how much better than most of its kind an untried split is taken to be.
	optimism = 1.7
	// noisiness is the most by which noise raises a score, in a search with restarts.
	noisiness = 1.5
	// singleBytes is what it takes to remember a placement.
	singleBytes = 100
)

// A chooser is what the search remembers of splits, and the scratch for choosing one.
type chooser struct {
	singles              map[puzzle.Rect]*pseudocost
	ofClasses, ofSingles pseudocost // all of each kind together

	candidates []candidate
	thresholds []float32 // by shape
	heavy      []relax.Placement
	onlys      []relax.Class // of the heavy placements
}

// A pseudocost is the entropy that each case of a split loses for each piece that it moves.
type pseudocost struct {
	loss   [2]float32
	trials int
}

// learn takes in a trial, with at least the weight rate, as the fit changes along the path.
func (c *pseudocost) learn(at *split, fraction float32, rate float32) {
	c.trials++
	for side, moved := range [...]float32{fraction, 1 - fraction} {
		c.loss[side] += float32((at.cases[side].loss/moved - c.loss[side]) * max(rate, 1/float32(c.trials)))
	}
}

// A candidate is a class whose share is no whole number.
type candidate struct {
	class               *relax.Class
	share, worth, score float32
	memory, kind        *pseudocost
}

// merit is the harmonic mean of what the two cases lose, squared: it is the lesser
// loss that decides the size of a tree.
func merit(a, b float32) float32 {
	a, b = a+0.5, b+0.5
	mean := float32(a*b) / (a + b)
	return mean * mean
}

// choose returns the best split of the current case, which has just been fitted.
func (s *Search) choose() (best split) {
	entropy, parent := s.fit.Entropy, s.save()
	defer func() { s.free = append(s.free, parent) }()
	bestScore := float32(-1)
	for i, c := range s.listCandidates() {
		known := c.memory.trials >= reliable
		if i > 0 && (i >= s.Probes || known && c.score <= bestScore) {
			break
		}
		tried := split{Class: *c.class, most: int(c.share)}
		for side := range tried.cases {
			s.enter(&tried, side, parent)
			fitted := s.refit(s.Sweeps)
			if !fitted.refuted {
				fitted.start = s.save()
				fitted.loss = min(max(float32(entropy-s.fit.Entropy)/(1<<16), 0), mostLoss)
			}
			tried.cases[side] = fitted
			s.leave()
		}
		fraction := min(max(c.share-float32(tried.most), whole), 1-whole)
		c.memory.learn(&tried, fraction, 0.3)
		c.kind.learn(&tried, fraction, 0.02)
		forced := tried.cases[0].refuted || tried.cases[1].refuted
		if score := c.worth * merit(tried.cases[0].loss, tried.cases[1].loss); forced || score > bestScore {
			best, tried, bestScore = tried, best, score
		}
		s.release(&tried)
		if forced || known || s.meter.Err() != nil {
			break
		}
	}
	return best
}

// listCandidates returns the splits that are worth a thought, likeliest first.
func (s *Search) listCandidates() []candidate {
	s.candidates = s.candidates[:0]
	s.shareOut()
	for i := range s.all {
		c := &s.all[i]
		fraction := c.share - float32(int(c.share))
		if whole <= fraction && fraction <= 1-whole && !s.repeats(c) {
			s.propose(candidate{
				class: &c.Class, share: c.share, worth: c.worth,
				memory: &c.pseudocost, kind: &s.ofClasses,
			})
		}
	}
	if s.Single > 0 || len(s.candidates) == 0 {
		s.proposeSingles()
	}
	s.meter.Spend(3*len(s.all) + (60+2*len(s.bounds))*len(s.candidates))
	slices.SortFunc(s.candidates, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	return s.candidates
}

// repeats reports whether a case of the split on c is already on the path. A fit
// that has not converged may be outside a bound.
func (s *Search) repeats(c *class) bool {
	for i := range s.bounds {
		if b := &s.bounds[i]; b.AtLeast == (b.Count > int(c.share)) && b.Class == c.Class {
			return true
		}
	}
	return false
}

// proposeSingles adds the placements that the fit is in two minds about. If there is
// nothing to split on, it adds the placement with the largest share.
func (s *Search) proposeSingles() {
	s.listHeavy()
	s.onlys = slices.Grow(s.onlys[:0], len(s.heavy)+1)
	add := func(p relax.Placement) {
		if s.singles[p.Rect] == nil {
			s.singles[p.Rect] = new(pseudocost)
		}
		s.onlys = append(s.onlys, only(p.Rect))
		s.propose(candidate{
			class: &s.onlys[len(s.onlys)-1], share: min(p.Share, 0.99), worth: max(s.Single, 0.01),
			memory: s.singles[p.Rect], kind: &s.ofSingles,
		})
	}
	for _, p := range s.heavy {
		if whole <= p.Share && p.Share <= 1-whole {
			add(p)
		}
	}
	if len(s.candidates) == 0 && len(s.heavy) > 0 {
		add(s.mostDoubtful())
	}
	s.meter.Spend(60 * len(s.heavy))
}

// propose scores a candidate from memory. One that was never tried is judged by its
// kind, and kindly, so that it gets its trial.
func (s *Search) propose(c candidate) {
	loss, fraction := c.memory.loss, c.share-float32(int(c.share))
	if c.memory.trials == 0 {
		loss = [2]float32{optimism * max(c.kind.loss[0], 1), optimism * max(c.kind.loss[1], 1)}
	}
	c.score = c.worth * merit(min(float32(loss[0]*fraction), mostLoss), min(float32(loss[1]*(1-fraction)), mostLoss))
	if s.Restart > 0 {
		c.score *= 1 + float32(noisiness*float32(s.noise.Uint64()>>40)/(1<<24))
	}
	s.candidates = append(s.candidates, c)
}

// guess returns a split without trying any out, with the case first that lays a piece.
// Where tilings abound that is as good, and many times cheaper.
func (s *Search) guess() split {
	s.listHeavy()
	if len(s.heavy) == 0 {
		return split{} // the meter has stopped
	}
	without, with := estimate{start: s.save(), loss: 1}, estimate{start: s.save()}
	return split{Class: only(s.mostDoubtful().Rect), cases: [2]estimate{without, with}}
}

// listHeavy finds the placements that have a fair share, and the best of each shape.
func (s *Search) listHeavy() {
	s.thresholds = slices.Grow(s.thresholds[:0], len(s.shapes))[:len(s.shapes)]
	for shape, share := range s.fit.Top {
		s.thresholds[shape] = min(share, whole)
	}
	s.heavy = s.fit.AppendHeavy(s.heavy[:0], s.thresholds)
	s.meter.Spend(10 * len(s.heavy))
}

// mostDoubtful returns a heavy placement of a large piece that the fit is in two minds
// about, so that both cases change the fit. A split on what the fit is sure of would
// repeat one proof under every choice that has no bearing on it.
func (s *Search) mostDoubtful() relax.Placement {
	doubt := func(p relax.Placement) float32 {
		area := float32(p.H * p.W)
		if p.Share > 0.95 {
			return area / (1 << 32)
		}
		return p.Share * (1.5 - p.Share) * area * area
	}
	return slices.MaxFunc(s.heavy, func(a, b relax.Placement) int { return cmp.Compare(doubt(a), doubt(b)) })
}
