package bitcover

// The estimate of progress is Knuth's estimate of a tree from one path, with the search's own path
// as the probe: the untried branches of each level are taken to cost what the tried ones did. But
// one branch of a level fills the memo for the later ones, which may then cost next to nothing.
// So a searcher learns from the levels that it finishes how those compare.
//
// On a long path the small errors of that multiply. But a search that takes the items in order
// has a second measure. It dives to the last item and then climbs back, filling the memo as it goes,
// so its cost so far can be extrapolated to the items that it has yet to climb.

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
	lead, later float64 // the cost of those branches, in the recent large levels
	told        int64   // the steps that the pool's progress has of this searcher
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

// A climb follows a search in order on its way back from the last item.
type climb struct {
	top          milestone // the dearest level that has ended
	older, newer milestone // two of the earlier tops, a quarter or more apart in items
	began        int64     // when the top's dearest branch did
}

// A milestone is the cost of a level, and the number of items from its own to the last.
type milestone struct{ items, cost float64 }

// pass is told of a level that has ended.
func (c *climb) pass(items int, e *effort, now int64) {
	began := e.since - e.lead
	here := milestone{float64(items), float64(now - began)}
	switch {
	case here.cost <= c.top.cost:
		return
	case here.items < c.newer.items: // those were dead ends on the way down
		c.older, c.newer = milestone{}, here
	case here.items >= 1.25*c.newer.items:
		c.older, c.newer = c.newer, here
	}
	c.top, c.began = here, began
}

// fraction takes the cost for a power of the items. That is the first power on a long strip,
// and a high one where the subproblems still multiply. It returns 0 if it cannot tell.
func (c *climb) fraction(allItems int, now int64) float64 {
	if c.older.cost == 0 {
		return 0
	}
	power := math.Log(float64(now-c.began)/c.older.cost) / math.Log(c.top.items/c.older.items)
	return math.Pow(c.top.items/float64(allItems), max(power, 1))
}

// A progress adds up the estimates of all searchers.
type progress struct {
	tell func(fraction float64)

	mu        sync.Mutex
	done      float64
	left      map[*searcher]float64 // kept apart, as a sum would not survive taking 1e200 out again
	leader    *searcher             // the one that has climbed highest
	highest   float64               // its items
	climbed   float64               // its fraction
	logarithm float64               // of the fraction, as a mean over the last twentieth of the work
}

func (s *searcher) report() {
	p, now := s.pool.progress, s.meter.Steps()
	if p == nil || now == s.told || s.lead == 0 && len(s.path) > 0 { // the first dive has nothing to go by
		return
	}
	recent, ownLeft := float64(now-s.told), s.stepsLeft(s.path, now)
	s.told = now
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done, p.left[s] = p.done+recent, ownLeft
	if len(s.path) == 0 {
		delete(p.left, s)
	}
	if s.top.items >= p.highest || s == p.leader {
		p.leader, p.highest, p.climbed = s, s.top.items, s.fraction(len(s.rank), now)
	}
	left := 1.0
	for _, steps := range p.left {
		left += steps
	}
	fraction := max(p.done/(p.done+left), p.climbed)
	p.logarithm += min(20*recent/p.done, 1) * (math.Log(fraction) - p.logarithm)
	p.tell(math.Exp(p.logarithm))
}
