package bitcover

// The estimate of progress is Knuth's estimate of a tree from one path, with the search's own path
// as the probe: the untried branches of each level are taken to cost what the tried ones did. But
// one branch of a level fills the memo for the later ones, which may then cost next to nothing.
// So a searcher learns from the levels that it finishes how those compare.

import (
	"math"
	"sync"
)

// An effort is what a level's branches have cost, in steps of the searcher's meter.
type effort struct {
	current int64 // when the current branch began; 0 before the first
	lead    int64 // the cost of the dearest branch that has ended
	since   int64 // when that ended
	later   int   // the branches that have ended since
}

// next ends the current branch, if there is one, and begins another.
func (e *effort) next(now int64) {
	switch cost := now - e.current; {
	case e.current == 0:
	case cost > e.lead:
		e.lead, e.since, e.later = cost, now, 0
	default:
		e.later++
	}
	e.current = now
}

// A forecast estimates the work that a searcher has left.
type forecast struct {
	lead, later        float64 // the cost of those branches, in the recent large levels
	toldDone, toldLeft float64 // what the pool's progress has of this searcher
}

// learn is told of a level that has ended.
func (f *forecast) learn(e *effort, now int64) {
	e.next(now)
	if lead := float64(e.lead); e.later > 0 && 4*lead >= f.lead {
		later := float64(now-e.since) / float64(e.later)
		f.lead, f.later = (f.lead+lead)/2, (f.later+later)/2
	}
}

// stepsLeft goes up the path, and adds the untried branches of each level.
func (f *forecast) stepsLeft(path []level, now int64) (left float64) {
	for depth := len(path) - 1; depth >= 0; depth-- {
		l := &path[depth]
		each := (float64(now-l.since) + left) / float64(l.later+1)
		if current := float64(now-l.current) + left; current > float64(l.lead) {
			each = current * (f.later + 1) / (f.lead + 1)
		}
		left = min(left+each*float64(l.end-l.at-1), 1e200)
	}
	return left
}

// A progress adds up the forecasts of all searchers.
type progress struct {
	tell func(fraction float64)

	mu         sync.Mutex
	done, left float64
	logarithm  float64 // of the fraction, as a mean over the last twentieth of the work
}

func (s *searcher) report() {
	p := s.pool.progress
	if p == nil || s.meter.Steps() == 0 {
		return
	}
	done, left := float64(s.meter.Steps()), s.stepsLeft(s.path, s.meter.Steps())
	p.mu.Lock()
	defer p.mu.Unlock()
	recent := done - s.toldDone
	p.done, p.left = p.done+recent, max(p.left+left-s.toldLeft, left)
	s.toldDone, s.toldLeft = done, left
	fraction := p.done / (p.done + p.left + 1)
	// On a long path small errors multiply. But the plan knows about how many subproblems there can be.
	if most := s.pool.subproblems; most > 0 {
		known := float64(s.pool.memo.Len())
		fraction = max(fraction, known/(known+most))
	}
	p.logarithm += min(20*recent/p.done, 1) * (math.Log(fraction) - p.logarithm)
	p.tell(math.Exp(p.logarithm))
}
