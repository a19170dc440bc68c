package bitcover

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/packlab/packlab/encode/cover"
	"github.com/packlab/packlab/puzzle/work"
)

// A plan is how a problem is searched. It has no effect on the count, and depends on
// nothing but the problem, so that all shards have the same.
type plan struct {
	*model
	inOrder bool   // to branch on the first item, and not on the scarcest
	apart   bool   // to look for independent parts in every subproblem
	sweep   *sweep // if not nil, it takes the place of the kernel's own search

}

// An ordering is an order of the primary items, with an estimate of the subproblems of a search in it.
type ordering struct {
	items       []int32
	subproblems float64
	apart       bool // the estimate needs independent parts to be counted apart
}

// A planner looks for a plan, with a small share of the work that the best so far would take.
//
// A count can be quick for two reasons. Either the frontier of some order is narrow, so that the
// same few subproblems recur; or the choices hinder each other so much that the tree is small.
// The graph measures the first, and random probes the second.
type planner struct {
	problem *cover.Problem
	graph   *graph
	meter   *work.Meter

	corners   []int32 // the primary items, the most remote first
	narrowest ordering
	treeSteps float64 // of the smallest tree, or infinite if the subproblems are fewer
}

const (
	planningShare   = 1.0 / 16
	mostPlanning    = 200e6 // steps
	subproblemSteps = 100   // for one that a frontier allows, of which many never arise
	smoothRounds    = 24
	splitCost       = 8 // of a subproblem that is searched for parts, in those that are not
)

// newPlan returns a plan that is of no use if the meter stops.
func newPlan(p *cover.Problem, meter *work.Meter) *plan {
	given := sortedBy(make([]int, p.Primary()))
	if planningBytes(p) == 0 {
		return &plan{model: compile(p, given, meter)}
	}
	r := &planner{problem: p, graph: newGraph(p, meter), meter: meter, treeSteps: math.Inf(1)}
	if meter.Err() != nil {
		return nil
	}
	r.corners, r.narrowest = r.graph.corners(), r.assess(given)
	grown := r.grow(r.corners)
	// For a search that takes the scarcest item, a file's order often has merits that no frontier shows.
	const clearlyNarrower = 16
	if grown.subproblems*clearlyNarrower < r.narrowest.subproblems {
		given = grown.items
	}
	r.consider(grown)
	scarcestFirst := &plan{model: compile(p, given, meter)}
	if steps := scarcestFirst.probe(16, r.narrowest.subproblems, meter); steps <= r.narrowest.subproblems {
		r.treeSteps = steps
	}
	if r.hasTime() {
		r.eliminate()
	}
	if r.treeSteps > r.narrowest.subproblems {
		return r.byFrontier()
	}
	return r.byTree(scarcestFirst, given, grown.items)
}

// planningBytes bounds the memory of a planner. It is 0 if the graph of p would take too long to make.
func planningBytes(p *cover.Problem) int64 {
	const linkBytes, itemBytes, entryBytes = 64, 512, 64
	var pairs int64
	for option := range p.Options() {
		pairs += int64(len(p.Option(option))) * int64(len(p.Option(option)))
	}
	items := int64(p.Items())
	links := min(pairs, items*items)
	if pairs == 0 || pairs > mostPlanning || links > mostPlanning/50 {
		return 0
	}
	return links*linkBytes + items*itemBytes + int64(p.Entries())*entryBytes
}

// hasTime reports whether planning has had less than its share.
func (r *planner) hasTime() bool {
	// Another order seldom changes a tree as much as it does a frontier.
	count := min(subproblemSteps*r.narrowest.subproblems, r.treeSteps/8)
	return r.meter.Err() == nil && float64(r.meter.Steps()) < min(planningShare*count, mostPlanning)
}

func (r *planner) assess(items []int32) ordering {
	r.meter.Spend(8*r.graph.links + 20*len(items))
	items = r.graph.asSearched(items)
	whole, apart := r.graph.subproblems(items)
	return ordering{items, min(whole, splitCost*apart), splitCost*apart < whole}
}

// consider reports whether o is the narrowest so far, and keeps it if so.
func (r *planner) consider(o ordering) bool {
	narrower := o.subproblems < r.narrowest.subproblems
	if narrower {
		r.narrowest = o
	}
	return narrower
}

func (r *planner) grow(starts []int32) ordering {
	r.meter.Spend(50*r.graph.links + 100*len(starts))
	return r.assess(r.graph.grow(starts))
}

func (r *planner) eliminate() {
	if items, subproblems := r.graph.eliminate(r.meter); items != nil {
		r.consider(r.assess(items))
		r.consider(ordering{items, splitCost * subproblems, true})
	}
}

// byFrontier returns the plan to branch in the narrowest order that it finds. It tries the rows
// between corners, and regions that grow from a random item or from where the last one ended.
func (r *planner) byFrontier() *plan {
	const mostCorners, patience = 8, 24
	const straightness = 1.5 // large pieces fit a straight front in fewer ways than its items suggest
	for i := 1; i < min(len(r.corners), mostCorners) && r.hasTime(); i++ {
		r.meter.Spend(4 * r.graph.links)
		r.consider(r.assess(r.graph.rows(r.corners[0], r.corners[i])))
	}
	random, starts := rand.New(rand.NewPCG(0, 0)), slices.Clone(r.narrowest.items)
	for try, last := 0, patience; try < last && r.hasTime(); try++ {
		if try%2 == 0 {
			slices.Reverse(starts)
		} else {
			random.Shuffle(len(starts), func(i, j int) { starts[i], starts[j] = starts[j], starts[i] })
		}
		grown := r.grow(starts)
		if r.consider(grown) {
			last = patience + 8*try
		}
		copy(starts, grown.items)
	}
	if r.hasTime() && !r.narrowest.apart {
		straight := r.assess(r.graph.smooth(r.problem, r.narrowest.items, smoothRounds, r.meter))
		straight.subproblems /= straightness
		r.consider(straight)
	}
	o := r.narrowest
	return &plan{model: compile(r.problem, o.items, r.meter), inOrder: true, apart: o.apart}
}

// byTree returns the plan whose tree the probes find the smallest: best, which takes the scarcest item,
// or a sweep. That may start with the scarcest item too, which is how a file often breaks a symmetry.
func (r *planner) byTree(best *plan, given, grown []int32) *plan {
	const width, clearlySmaller = 256, 0.7
	// To try a sweep costs about four times what planning has so far, and often saves most of the count.
	if r.meter.Err() != nil || !best.plain || r.treeSteps < 5*float64(r.meter.Steps()) {
		return best
	}
	r.treeSteps = best.probe(width/4, math.Inf(1), r.meter)
	straight := r.graph.smooth(r.problem, grown, smoothRounds, r.meter)
	_, sizes := assignRoles(r.problem)
	scarcest := slices.MinFunc(straight, func(a, b int32) int { return sizes[a] - sizes[b] })
	others := slices.DeleteFunc(slices.Clone(straight), func(item int32) bool { return item == scarcest })
	bar := r.treeSteps
	for i, items := range [][]int32{straight, append([]int32{scarcest}, others...), given} {
		if i > 0 && !r.hasTime() {
			break
		}
		p := &plan{model: compile(r.problem, items, r.meter), inOrder: true}
		if p.sweep = newSweep(p.model, r.meter); p.sweep == nil {
			break
		}
		steps := p.probe(width, bar, r.meter)
		if steps < bar {
			best, r.treeSteps, bar = p, steps, clearlySmaller*steps
		}
	}
	return best
}
