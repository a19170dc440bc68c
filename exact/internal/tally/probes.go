package tally

import "math/rand/v2"

// Probes estimate the number of nodes at each depth of a search tree, without bias. Knuth's probe
// (Estimating the efficiency of backtrack programs, 1975) follows one random child of each node.
// These follow a random sample of all the children of the last sample, so they seldom die early.
// Their random numbers are fixed: equal trees get equal estimates.
type Probes struct {
	width      int
	random     *rand.Rand
	last, next [][]uint64
	children   int     // that were added since the last sample
	weight     float64 // the nodes that each of those stands for
}

// NewProbes returns probes with samples of at most width nodes. The first nodes to add are the roots.
func NewProbes(width int) *Probes {
	return &Probes{width: width, random: rand.New(rand.NewPCG(uint64(width), 0)), weight: 1}
}

// Add shows the probes a node of the next depth. They keep a copy, or nothing.
func (p *Probes) Add(node []uint64) {
	i := p.children
	p.children++
	if i >= p.width {
		i = p.random.IntN(p.children)
	}
	if i >= p.width {
		return
	}
	if i == len(p.next) {
		p.next = append(p.next, nil)
	}
	p.next[i] = append(p.next[i][:0], node...)
}

// Descend returns a sample of the nodes that were added, which holds until the next
// call, and the number of nodes of that depth that each stands for.
func (p *Probes) Descend() (sample [][]uint64, weight float64) {
	size := min(p.children, p.width)
	if size > 0 {
		p.weight = p.weight * float64(p.children) / float64(size)
	}
	p.last, p.next, p.children = p.next, p.last, 0
	return p.last[:size], p.weight
}
