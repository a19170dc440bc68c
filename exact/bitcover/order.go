package bitcover

// Four ways to order the items, for four kinds of problem: growing a region, for grids and
// random graphs; elimination, for graphs that are like trees; straight rows, for colourings of
// grids; and smoothing, for boards with large pieces. The planner chooses among their orders.

import (
	"cmp"
	"container/heap"
	"math"
	"slices"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/puzzle/work"
)

// A queue yields the item with the least score, and of equals the one with the least age.
// An item is pushed again when its score changes, so the caller passes over stale entries.
type queue []queued

type queued struct {
	score, age int
	item       int32
}

func (q queue) Len() int      { return len(q) }
func (q queue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q queue) Less(i, j int) bool {
	return q[i].score < q[j].score || q[i].score == q[j].score && q[i].age < q[j].age
}
func (q *queue) Push(entry any) { *q = append(*q, entry.(queued)) }
func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}

// A region is the primary items that are ordered so far.
type region struct {
	*graph
	order   []int32
	taken   []bool
	touched []bool
	growth  []entropy // of the frontier, if a primary item came next
	waiting []int     // the primary neighbours of a secondary item that are not taken
	age     []int     // when an item came near the region, from 1
	clock   int
	near    queue
}

// grow returns an order that takes next, of the items near those before, the one that
// adds least to the frontier. Where none is near, it takes the next of starts, which has all.
func (g *graph) grow(starts []int32) []int32 {
	n := len(g.neighbours)
	r := region{graph: g, taken: make([]bool, n), touched: make([]bool, n),
		growth: make([]entropy, n), waiting: make([]int, n), age: make([]int, n)}
	for item, neighbours := range g.neighbours[:g.primary] {
		r.growth[item] = g.valuesOf(neighbours)
		for _, other := range neighbours {
			r.waiting[other]++
		}
	}
	for _, start := range starts {
		if !r.taken[start] {
			r.take(start)
		}
		for len(r.near) > 0 {
			if next := heap.Pop(&r.near).(queued); !r.taken[next.item] {
				r.take(next.item)
			}
		}
	}
	return r.order
}

func (r *region) take(item int32) {
	r.order, r.taken[item] = append(r.order, item), true
	r.touch(item)
	for _, other := range r.neighbours[item] {
		r.touch(other)
		r.waiting[other]--
		if int(other) >= r.primary && r.waiting[other] == 1 {
			// The last of its neighbours will take it off the frontier.
			for _, last := range r.neighbours[other] {
				r.lower(last, r.values[other], true)
			}
		}
	}
}

// touch puts an item on the frontier, so that its neighbours no longer add it.
func (r *region) touch(item int32) {
	if r.touched[item] {
		return
	}
	r.touched[item] = true
	r.lower(item, r.values[item], true)
	for _, other := range r.neighbours[item] {
		r.lower(other, r.values[item], int(item) >= r.primary)
	}
}

func (r *region) lower(item int32, by entropy, isNear bool) {
	if int(item) >= r.primary || r.taken[item] {
		return
	}
	r.growth[item] -= by
	if isNear && r.age[item] == 0 {
		r.clock++
		r.age[item] = r.clock
	}
	if r.age[item] > 0 {
		heap.Push(&r.near, queued{int(r.growth[item]), r.age[item], item})
	}
}

// eliminate returns an order in which separators come before the parts that they separate,
// and an estimate of its subproblems, or nil if the graph is too unlike a tree. It is the
// reverse of removing an item of the least degree and joining its neighbours, again and again.
func (g *graph) eliminate(meter *work.Meter) (order []int32, subproblems float64) {
	const widestSeparator = 24
	n := len(g.neighbours)
	if g.links > 2*widestSeparator*n {
		return nil, math.Inf(1)
	}
	linked, least := make([]map[int32]bool, n), queue{}
	for item, neighbours := range g.neighbours {
		linked[item] = make(map[int32]bool, len(neighbours))
		for _, other := range neighbours {
			linked[item][other] = true
		}
		heap.Push(&least, queued{len(neighbours), item, int32(item)})
	}
	rank := make([]int, n)
	for left := n; left > 0; {
		next := heap.Pop(&least).(queued)
		separator := linked[next.item]
		if separator == nil || next.score != len(separator) {
			continue
		}
		if len(separator) > widestSeparator || !meter.Spend(200+20*len(separator)*len(separator)) {
			return nil, math.Inf(1)
		}
		left--
		linked[next.item], rank[next.item] = nil, left
		choices := entropy(0)
		for a := range separator {
			choices += g.choices[a]
			for b := range separator {
				linked[a][b] = true
			}
			delete(linked[a], a)
			delete(linked[a], next.item)
			heap.Push(&least, queued{len(linked[a]), int(a), a})
		}
		subproblems += choices.ways()
	}
	// No search branches on a secondary item. So that those of a separator are decided in
	// their turn, a primary item comes no later than the last of its neighbours.
	turn := make([]int, g.primary)
	for item, neighbours := range g.neighbours[:g.primary] {
		for _, other := range neighbours {
			turn[item] = max(turn[item], 2*rank[other]+1)
		}
		turn[item] = min(turn[item], 2*rank[item])
	}
	return sortedBy(turn), subproblems
}

// rows orders the items by how much nearer they are to one item than to another.
// From one corner of a grid to the next, that is row by row.
func (g *graph) rows(first, last int32) []int32 {
	keys, fromLast := g.distances(first)[:g.primary], g.distances(last)
	for item, fromFirst := range keys {
		keys[item] = (fromFirst-fromLast[item])*len(fromLast) + fromFirst
	}
	return sortedBy(keys)
}

// smooth straightens the front of an order, which on a long board ends up square to its length.
// In each round it moves the options to the mean places of their items, and the items to those of
// their options, as FORCE does (Aloul, Markov and Sakallah, 2003). An item whose options are spread
// all over, such as the name of a piece, has no true place, and goes to the end.
func (g *graph) smooth(p *cover.Problem, order []int32, rounds int, meter *work.Meter) []int32 {
	places, optionsOf := make([]float64, p.Items()), make([]moments, p.Items())
	for i, item := range order {
		places[item] = float64(i)
		for _, other := range g.neighbours[item] {
			if int(other) >= g.primary {
				places[other] += float64(i) / float64(len(g.neighbours[other]))
			}
		}
	}
	var all moments
	for ; rounds > 0 && meter.Spend(3*p.Entries()); rounds-- {
		all = moments{}
		clear(optionsOf)
		for option := range p.Options() {
			entries, sum := p.Option(option), 0.0
			for _, entry := range entries {
				sum += places[entry.Item]
			}
			centre := sum / float64(len(entries))
			all.add(centre)
			for _, entry := range entries {
				optionsOf[entry.Item].add(centre)
			}
		}
		// The places draw together, and would soon differ by less than their rounding.
		mean, scale := all.mean(), math.Sqrt(max(all.variance(), 1e-9))
		for item := range places {
			places[item] = (optionsOf[item].mean() - mean) / scale
		}
	}
	spreads := make([]float64, g.primary)
	for item := range spreads {
		spreads[item] = optionsOf[item].variance()
	}
	wide := max(2.5*slices.Sorted(slices.Values(spreads))[g.primary/2], 0.3*all.variance())
	for item, spread := range spreads {
		if spread > wide {
			places[item] = math.Inf(1)
		}
	}
	return sortedBy(places[:g.primary])
}

// moments sum up some numbers. Products are rounded before they are added, as some
// processors would otherwise not, and the shards of a count must agree on its plan.
type moments struct{ n, sum, squares float64 }

func (m *moments) add(x float64)     { *m = moments{m.n + 1, m.sum + x, m.squares + float64(x*x)} }
func (m *moments) mean() float64     { return m.sum / max(m.n, 1) }
func (m *moments) variance() float64 { return m.squares/max(m.n, 1) - float64(m.mean()*m.mean()) }

// sortedBy returns the indices of keys, those of the least keys first.
func sortedBy[K cmp.Ordered](keys []K) []int32 {
	order := make([]int32, len(keys))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(keys[a], keys[b]) })
	return order
}
