package bitcover

import (
	"math"
	"math/bits"
	"slices"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/puzzle/work"
)

// A graph joins the items that share an option. It is what orders are chosen on.
//
// An order lists the primary items. Once a search has dealt with some first ones, all their
// options are decided. What is left to do then depends only on the frontier: the other items
// of those options. So if the frontier can be in n ways, there are at most n subproblems.
type graph struct {
	primary    int
	neighbours [][]int32
	links      int // the length of all those lists

	values  []entropy // of what can have become of an item
	choices []entropy // of its options
	// rulesOut is for an item that only colours its neighbours: how much it takes from their values.
	rulesOut []entropy
}

// An entropy is the logarithm of a number of ways, in sixteenths of a bit. It is whole,
// and made without math.Log, since all the machines of a sharded count must agree on it.
type entropy int

func entropyOf(ways int) entropy {
	power := float64(max(ways, 1))
	for range 4 {
		power *= power
	}
	return entropy(math.Ilogb(power))
}

// ways returns about the number that e stands for, or one that is as far out of reach and still adds up.
func (e entropy) ways() float64 {
	e = max(e, 0)
	return math.Ldexp(float64(16+e%16), int(min(e/16, 900))-4)
}

// newGraph returns an incomplete graph if the meter stops.
func newGraph(p *cover.Problem, meter *work.Meter) *graph {
	n := p.Items()
	g := &graph{primary: p.Primary(), neighbours: make([][]int32, n)}
	g.values, g.choices, g.rulesOut = make([]entropy, n), make([]entropy, n), make([]entropy, n)
	options := make([][]int32, n)
	colours := make([]uint64, n) // a bit for each, of which the lowest is for none
	for option := range p.Options() {
		for _, entry := range p.Option(option) {
			options[entry.Item] = append(options[entry.Item], int32(option))
			colours[entry.Item] |= 1 << min(entry.Colour, 1+entry.Colour%63)
		}
	}
	roles, _ := assignRoles(p)
	seenBy := slices.Repeat([]int{-1}, n)
	for item := 0; item < n && meter.Spend(10); item++ {
		if roles[item] == idle {
			continue
		}
		values := max(bits.OnesCount64(colours[item]), 2)
		if item < g.primary {
			least, most := p.Bounds(item)
			values = 1 + min(most, least+3) // a wide range is seldom all in use at once
		}
		g.values[item], g.choices[item] = entropyOf(values), entropyOf(len(options[item]))
		seenBy[item] = item
		for _, option := range options[item] {
			meter.Spend(5 + len(p.Option(int(option))))
			for _, entry := range p.Option(int(option)) {
				if seenBy[entry.Item] != item && roles[entry.Item] != idle {
					seenBy[entry.Item] = item
					g.neighbours[item] = append(g.neighbours[item], entry.Item)
				}
			}
		}
		g.links += len(g.neighbours[item])
	}
	for item, neighbours := range g.neighbours[:g.primary] {
		if !slices.ContainsFunc(neighbours, func(other int32) bool { return colours[other]&1 != 0 }) {
			g.rulesOut[item] = max(g.valuesOf(neighbours)-g.choices[item], 0)
		}
	}
	return g
}

func (g *graph) valuesOf(items []int32) (sum entropy) {
	for _, item := range items {
		sum += g.values[item]
	}
	return sum
}

// asSearched returns an order with the items moved up that a search takes out of turn:
// one that only colours its neighbours has no choice left once all those have a colour.
func (g *graph) asSearched(order []int32) []int32 {
	firstTouch, turns := g.firstTouches(order), make([]int, len(order))
	for step, item := range order {
		turns[item] = 2 * step
		if g.rulesOut[item] > 0 {
			last := slices.MaxFunc(g.neighbours[item], func(a, b int32) int { return firstTouch[a] - firstTouch[b] })
			turns[item] = min(turns[item], 2*firstTouch[last]+1)
		}
	}
	return sortedBy(turns)
}

// firstTouches returns for each item the first step of an order that is it or a neighbour.
func (g *graph) firstTouches(order []int32) []int {
	steps := make([]int, len(g.neighbours))
	for step, item := range slices.Backward(order) {
		steps[item] = step
		for _, other := range g.neighbours[item] {
			steps[other] = step
		}
	}
	return steps
}

// subproblems estimates how many a search in the given order meets: if it takes each as a
// whole, and if it counts independent parts apart. It goes backwards, as parts then only merge.
func (g *graph) subproblems(order []int32) (whole, apart float64) {
	// An item is in the frontier after the first step that touches it, until the last one.
	n, firstTouch := len(g.neighbours), g.firstTouches(order)
	parts := unions(slices.Repeat([]int32{-1}, n))
	frontierOf := make([]entropy, n) // each part's, by its leader
	joined := make([]int, n)         // how many of a primary item's neighbours are secondary ones in a part
	var frontier entropy
	for step, item := range slices.Backward(order) {
		parts[item] = item
		change := g.rulesOut[item]
		if firstTouch[item] < step {
			change += g.values[item]
		}
		for _, other := range g.neighbours[item] {
			switch {
			case parts[other] >= 0:
				if leader := parts.leader(other); leader != item {
					parts[leader] = item
					frontierOf[item] += frontierOf[leader]
				}
			case int(other) < g.primary:
				continue // it comes earlier
			default:
				parts[other] = item
				change += g.join(other, joined)
			}
			if firstTouch[other] == step {
				change -= g.values[other]
			}
		}
		frontier += change
		frontierOf[item] += change
		whole, apart = whole+frontier.ways(), apart+frontierOf[item].ways()
	}
	return whole, apart
}

// join returns what a secondary item adds to the frontier: its values, less those that
// are ruled out by the items whose neighbours are now all there.
func (g *graph) join(secondary int32, joined []int) entropy {
	added := g.values[secondary]
	for _, item := range g.neighbours[secondary] {
		joined[item]++
		if joined[item] == len(g.neighbours[item]) {
			added -= g.rulesOut[item]
		}
	}
	return added
}

// unions has for each item another of its set, nearer to the leader, or -1 if it is in none.
type unions []int32

func (u unions) leader(item int32) int32 {
	for u[item] != item {
		u[item] = u[u[item]]
		item = u[item]
	}
	return item
}

// corners returns the primary items, those whose neighbours have the fewest links first.
func (g *graph) corners() []int32 {
	links := make([]int, g.primary)
	for item := range links {
		for _, other := range g.neighbours[item] {
			links[item] += len(g.neighbours[other])
		}
	}
	return sortedBy(links)
}

// distances returns the fewest links from an item to each one, or 0 where there is no way.
func (g *graph) distances(from int32) []int {
	distances := make([]int, len(g.neighbours))
	for reached := []int32{from}; len(reached) > 0; reached = reached[1:] {
		for _, other := range g.neighbours[reached[0]] {
			if distances[other] == 0 && other != from {
				distances[other] = distances[reached[0]] + 1
				reached = append(reached, other)
			}
		}
	}
	return distances
}
