// Package loads is the linear relaxation of giving each piece its columns in an open bin. A piece
// may be shared out among its sizes and starts, and the fullest column is to be as low as it can
// (Boschetti and Montaletti, "An exact algorithm for the two-dimensional strip-packing problem",
// 2010). The prices are weights on a few columns. If the pieces outweigh those columns wherever
// they lie, there is no packing.
//
// Rounding cannot make that claim false, as the weights become integers and are checked exactly.
// Time and memory do not grow with the width of the bin.
package loads

import (
	"iter"
	"math"
	"slices"

	"github.com/packlab/packlab/internal/sums"
)

// Past these, a node takes milliseconds and a weight could overflow.
const (
	MostPieces  = 256
	LongestSide = 1 << 29
)

// Worth is the part of the time for a search by the program, beside one without it. The more
// different pieces there are, the less hope that other has.
func Worth(shapes int) int64 { return int64(1 + shapes*shapes/400) }

// An Option is one size of a piece. It starts in a column from First to Last, if there is any.
type Option struct {
	Piece, H, W int
	First, Last int
	Starts      sums.Set // the only columns in which it may start, or nil for all
}

// A Reach is the least and the most columns between a piece and the wall that is nearer to it.
type Reach struct{ Near, Far int }

// A Node is what a search must put back when it backs up. Below a node, pieces may only lose starts.
type Node struct {
	Reaches []Reach // by piece
	basis
}

// A Program follows a search, which keeps the ranges of its Options up to date.
type Program struct {
	Node
	Options []Option // each piece has one or two
	Pivots  int

	// Solve gives whole weights to some columns. A piece weighs its height times the weights of
	// those that it covers, and a column holds at most the bin's height times its weight.
	before []int64 // the weight of the tight columns before each, and of all
	least  []int64 // of each piece
	slack  int64   // by how much the columns outweigh the pieces, each where it is lightest

	height, width, pieces int
	spend                 func(steps int) bool
	steps                 int // that are not yet spent
	simplex
}

// New returns the program of a bin, for pieces that are numbered from 0 and each have some start.
// It pays for its work by spend, and cuts that short once the answer is false.
func New(height, width, pieces int, options []Option, spend func(steps int) bool) *Program {
	p := &Program{Options: options, height: height, width: width, pieces: pieces, spend: spend}
	p.Reaches, p.least = slices.Repeat([]Reach{{0, width}}, pieces), make([]int64, pieces)
	p.start()
	return p
}

// Bytes is about the memory of the current node, with room to grow.
func (p *Program) Bytes() int { return 8 * p.stride * (len(p.basic) + 24) }

// Save makes n a copy of the current node, in its own memory.
func (p *Program) Save(n *Node) {
	n.Reaches = append(n.Reaches[:0], p.Reaches...)
	n.tight, n.basic = append(n.tight[:0], p.tight...), append(n.basic[:0], p.basic...)
	n.values, n.prices = append(n.values[:0], p.values...), append(n.prices[:0], p.prices...)
	n.inverse = append(n.inverse[:0], p.inverse...)
	p.steps += 100 + len(p.inverse)/4
}

// A run is some starts of an option, from all of which it covers the same tight columns.
type run struct {
	first, last int
	from, to    int // the columns, by their places in rising order
}

func (p *Program) distance(o *Option, start int) int { return min(start, p.width-o.W-start) }

func (p *Program) allows(o *Option, start int) bool {
	reach, distance := p.Reaches[o.Piece], p.distance(o, start)
	return o.First <= start && start <= o.Last && reach.Near <= distance && distance <= reach.Far
}

// runs yields all starts of an option, from left to right.
func (p *Program) runs(o *Option) iter.Seq[run] {
	return func(yield func(run) bool) {
		reach, room := p.Reaches[o.Piece], p.width-o.W
		r, last := run{first: max(o.First, reach.Near)}, min(o.Last, room-reach.Near)
		for r.first <= last {
			if o.Starts != nil {
				r.first = o.Starts.Ceiling(r.first)
			}
			if r.first > reach.Far && r.first < room-reach.Far {
				r.first = room - reach.Far
				continue
			}
			if r.first > last {
				return
			}
			for p.columns[r.from] < r.first {
				r.from++
			}
			for p.columns[r.to] < r.first+o.W {
				r.to++
			}
			r.last = min(last, p.columns[r.from], p.columns[r.to]-o.W)
			if r.first <= reach.Far && reach.Far < room-reach.Far {
				r.last = min(r.last, reach.Far)
			}
			p.steps += 12
			if !yield(r) {
				return
			}
			r.first = r.last + 1
		}
	}
}

// lastOf returns the last start of a run.
func (o *Option) lastOf(r run) int {
	if o.Starts == nil {
		return r.last
	}
	return o.Starts.Floor(r.last)
}

// Solve finds the best weights that it can, and reports whether the pieces are light enough by them.
func (p *Program) Solve() bool {
	const whole, nowhere = 1 << 24, 1 << 54 // all weights together, and more than a piece can weigh
	p.solved = p.optimize()
	p.sortTight()
	total := 1e-9
	for _, equation := range p.equations {
		total += max(p.prices[equation], 0)
	}
	p.before = append(p.before[:0], 0)
	for k, equation := range p.equations {
		weight := int64(0)
		if price := p.prices[equation] / total; price > 0 {
			weight = int64(math.Round(price * whole))
		}
		p.before = append(p.before, p.before[k]+weight)
	}
	for piece := range p.least {
		p.least[piece] = nowhere
	}
	for i := range p.Options {
		o := &p.Options[i]
		for r := range p.runs(o) {
			p.least[o.Piece] = min(p.least[o.Piece], p.weight(o, r))
		}
	}
	p.slack = int64(p.height) * p.before[len(p.tight)]
	for _, least := range p.least {
		p.slack -= least
	}
	return p.slack >= 0
}

func (p *Program) weight(o *Option, r run) int64 {
	return int64(o.H) * (p.before[r.to] - p.before[r.from])
}

// Weights yields the columns to which Solve has given a weight, from left to right, with that weight.
func (p *Program) Weights(yield func(column int, weight int64) bool) {
	for k := range p.tight {
		if weight := p.before[k+1] - p.before[k]; weight > 0 && !yield(p.columns[k], weight) {
			return
		}
	}
}

// Range returns the first and the last start at which an option leaves enough for the other
// pieces, by those weights. The first is past the last if there is none.
func (p *Program) Range(option int) (first, last int) {
	o := &p.Options[option]
	first, last = p.width, -1
	for r := range p.runs(o) {
		if p.weight(o, r) <= p.least[o.Piece]+p.slack {
			first, last = min(first, r.first), o.lastOf(r)
		}
	}
	return first, last
}
