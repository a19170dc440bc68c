package loads

// This file is the dual simplex method, which goes on from where it was when pieces lose starts.
// There is an equation for each piece, whose shares add up to 1, and one for each tight column,
// whose load is the bin's height plus the excess. Other columns get theirs once they overflow.
//
// Products are converted before they are added, which forbids a fused multiply-add.

import (
	"math"
	"slices"

	"github.com/packlab/packlab/internal/memo"
)

const (
	mostTight = 80
	tolerance = 1e-7
	// tinyCost is about the most that a piece costs. Costs break ties, by pushing the wide pieces
	// left and the others right, which is also how they are easiest to stack.
	tinyCost = 2e-5
)

// A share is the variable for the part of a piece that has some option and start.
type share struct{ option, start int }

// none is the option of the other variables: the excess, and the slack of a column.
const none = -1

type basis struct {
	tight   []int   // the column of each equation past the pieces'
	basic   []share // the first is the excess, which is to be least
	values  []float64
	prices  []float64 // by equation
	inverse []float64 // a row for each basic variable, with room for all equations
}

type simplex struct {
	stride int       // of the inverse
	unit   float64   // heights count in the greatest
	slopes []float64 // of each option's cost, by its start
	solved bool      // the basis is the best

	// The tight columns in rising order, with a last one past them all, and their equations.
	columns, equations []int

	priced, pushed, direction []float64
	edges                     []edge
	rows                      []int
}

// An edge is where a basic share's load begins or ends.
type edge struct {
	column int
	row    int32
	ends   bool
}

func (p *Program) row(r int) []float64 { return p.inverse[r*p.stride:][:len(p.basic)] }

func (p *Program) cost(s share) float64 {
	slope := p.slopes[s.option]
	if slope < 0 {
		return float64(slope * float64(s.start+p.Options[s.option].W-p.width))
	}
	return float64(slope * float64(s.start))
}

// load returns what all of a share's piece would add to a column.
func (p *Program) load(s share, column int) float64 {
	if o := &p.Options[s.option]; s.start <= column && column < s.start+o.W {
		return float64(float64(o.H) * p.unit)
	}
	return 0
}

// cheapest returns the share of a run that costs least.
func (p *Program) cheapest(option int, r run) share {
	if p.slopes[option] < 0 {
		return share{option, p.Options[option].lastOf(r)}
	}
	return share{option, r.first}
}

// start makes the middle column the only tight one, and has each piece where that is best.
func (p *Program) start() {
	p.stride, p.unit = p.pieces+mostTight, 1
	for i, o := range p.Options {
		random := float64(memo.Mix(uint64(i))>>40+1<<24) / (1 << 25) // from a half to 1
		slope := math.Copysign(random*tinyCost/float64(p.width), float64(2*o.W-p.width-1))
		p.slopes, p.unit = append(p.slopes, slope), min(p.unit, 1/float64(o.H))
	}
	m, middle := p.pieces+1, p.width/2
	p.tight, p.basic, p.values = []int{middle}, make([]share, m), make([]float64, m)
	p.prices, p.inverse = slices.Repeat([]float64{math.Inf(1)}, m), make([]float64, m*p.stride)
	p.sortTight()
	for i := range p.Options {
		piece := p.Options[i].Piece
		for r := range p.runs(&p.Options[i]) {
			if s := p.cheapest(i, r); p.load(s, middle)+p.cost(s) < p.prices[piece] {
				p.basic[1+piece], p.prices[piece] = s, p.load(s, middle)+p.cost(s)
			}
		}
	}
	p.basic[0], p.values[0] = share{option: none}, -float64(p.height)*p.unit
	p.prices[p.pieces], p.row(0)[p.pieces] = 1, 1
	for piece := range p.pieces {
		load := p.load(p.basic[1+piece], middle)
		p.row(0)[piece], p.values[0] = load, p.values[0]+load
		p.row(1 + piece)[piece], p.values[1+piece] = 1, 1
	}
}

// optimize pivots until the excess is least, and reports whether it has got there. It
// stops as soon as the excess is plainly more than nothing.
func (p *Program) optimize() bool {
	enough := float64(p.unit/100) + float64(tinyCost*float64(p.pieces))
	for range 20 * p.stride {
		steps := p.steps
		p.steps = 0
		if !p.spend(steps) || p.values[0] > enough {
			break
		}
		leaving := p.outOfBounds()
		if leaving == 0 {
			leaving = p.tighten()
		}
		if leaving == 0 {
			return true
		}
		entering, found := p.entering(leaving)
		if !found {
			if p.basic[leaving].option == none {
				p.loosen(leaving, len(p.basic)-1)
			}
			break
		}
		p.exchange(leaving, entering)
		p.Pivots++
	}
	return false
}

// outOfBounds returns the row of the variable that is furthest from being allowed, or 0.
// It measures by the steepest edge (Forrest and Goldfarb, 1992).
func (p *Program) outOfBounds() (worst int) {
	most := 0.0
	for r := 1; r < len(p.basic); r++ {
		s, value := p.basic[r], p.values[r]
		if math.Abs(value) < tolerance || value > 0 && p.allows(&p.Options[s.option], s.start) {
			continue
		}
		length := 0.0
		for _, x := range p.row(r) {
			length += float64(x * x)
		}
		if fault := value * value / length; fault > most {
			worst, most = r, fault
		}
		p.steps += len(p.basic)
	}
	p.steps += 5 * len(p.basic)
	return worst
}

// fullest returns the middle one of the columns with the greatest load, and that load.
func (p *Program) fullest() (column int, most float64) {
	// The edges are kept from the last call, as they are nearly in order.
	p.edges = slices.DeleteFunc(p.edges, func(e edge) bool { return int(e.row) >= len(p.basic) })
	for r := int32(len(p.edges)/2 + 1); int(r) < len(p.basic); r++ {
		p.edges = append(p.edges, edge{row: r}, edge{row: r, ends: true})
	}
	for i, e := range p.edges {
		s := p.basic[e.row]
		e.column = s.start
		if e.ends {
			e.column += p.Options[s.option].W
		}
		for ; i > 0 && p.edges[i-1].column > e.column; i-- {
			p.edges[i] = p.edges[i-1]
			p.steps += 2
		}
		p.edges[i] = e
	}
	load := 0.0
	for i, e := range p.edges[:len(p.edges)-1] {
		change := float64(p.values[e.row] * float64(p.Options[p.basic[e.row].option].H))
		if e.ends {
			change = -change
		}
		load += change
		if next := p.edges[i+1].column; next > e.column && load > most {
			column, most = (e.column+next-1)/2, load
		}
	}
	p.steps += 10 * len(p.edges)
	return column, most
}

// tighten gives an equation to the fullest column, if that overflows. It returns the row
// of its slack, which is basic and negative, or 0. By rounding, a tight column may seem to overflow.
func (p *Program) tighten() int {
	column, load := p.fullest()
	slack := p.values[0] - float64((load-float64(p.height))*p.unit)
	if slack > -tolerance || len(p.tight) == mostTight || slices.Contains(p.tight, column) {
		return 0
	}
	m := len(p.basic)
	p.tight, p.basic = append(p.tight, column), append(p.basic, share{option: none})
	p.values, p.prices = append(p.values, slack), append(p.prices, 0)
	p.inverse = slices.Grow(p.inverse, p.stride)[:(m+1)*p.stride]
	row := p.row(m)
	copy(row, p.row(0))
	p.row(0)[m] = 0
	for r := 1; r < m; r++ {
		p.row(r)[m] = 0
		p.subtract(row, p.row(r), p.load(p.basic[r], column))
	}
	row[m] = -1
	return m
}

func (p *Program) subtract(from, row []float64, times float64) {
	if math.Abs(times) < 1e-12 {
		return
	}
	from = from[:len(row)]
	for j, x := range row {
		from[j] -= float64(times * x)
	}
	p.steps += 5 + len(row)
}

func (p *Program) sortTight() {
	p.columns, p.equations = p.columns[:0], p.equations[:0]
	for k, column := range p.tight {
		place, _ := slices.BinarySearch(p.columns, column)
		p.columns, p.equations = slices.Insert(p.columns, place, column), slices.Insert(p.equations, place, p.pieces+k)
	}
	p.columns = append(p.columns, math.MaxInt32)
	p.steps += 30 * len(p.tight)
}

// accumulate returns the sums of a row over the tight columns before each.
func (p *Program) accumulate(sums, row []float64, times float64) []float64 {
	sums = append(sums[:0], 0)
	for k, equation := range p.equations {
		sums = append(sums, sums[k]+float64(row[equation]*times))
	}
	return sums
}

// entering moves the prices as far as they can go towards bringing a basic variable to 0, and
// returns the variable that stops them. If that is a slack, its start is its equation.
func (p *Program) entering(leaving int) (entering share, found bool) {
	const bias = 1e-11 // of equal ratios, it favours the greater pivot
	row, sign := p.row(leaving), math.Copysign(1, p.values[leaving])
	p.sortTight()
	p.priced, p.pushed = p.accumulate(p.priced, p.prices, p.unit), p.accumulate(p.pushed, row, sign*p.unit)
	least := math.Inf(1)
	for i := range p.Options {
		o := &p.Options[i]
		height, price, own := float64(o.H), p.prices[o.Piece], float64(sign*row[o.Piece])
		for r := range p.runs(o) {
			pivot := own - float64(height*(p.pushed[r.to]-p.pushed[r.from]))
			if pivot < tolerance {
				continue
			}
			s := p.cheapest(i, r)
			reduced := p.cost(s) - price + float64(height*(p.priced[r.to]-p.priced[r.from])) + bias
			if reduced < least*pivot {
				entering, found, least = s, true, reduced/pivot
			}
		}
	}
	for _, equation := range p.equations {
		if pivot, reduced := -sign*row[equation], p.prices[equation]+bias; pivot >= tolerance && reduced < least*pivot {
			entering, found, least = share{none, equation}, true, reduced/pivot
		}
	}
	if found {
		p.subtract(p.prices, row, -sign*max(least, 0))
	}
	p.steps += 5 * len(p.Options)
	return entering, found
}

// exchange brings a variable into the basis, in place of the one in some row.
func (p *Program) exchange(leaving int, entering share) {
	p.direction = p.direction[:0]
	if entering.option == none {
		for r := range p.basic {
			p.direction = append(p.direction, -p.row(r)[entering.start])
		}
	} else {
		o := &p.Options[entering.option]
		from, _ := slices.BinarySearch(p.columns, entering.start)
		to, _ := slices.BinarySearch(p.columns, entering.start+o.W)
		for r := range p.basic {
			row, sum := p.row(r), 0.0
			for _, equation := range p.equations[from:to] {
				sum += row[equation]
			}
			p.direction = append(p.direction, row[o.Piece]-float64(float64(o.H)*p.unit*sum))
		}
		p.steps += len(p.basic) * (5 + to - from)
	}
	row, scale := p.row(leaving), 1/p.direction[leaving]
	for j := range row {
		row[j] *= scale
	}
	p.basic[leaving], p.values[leaving] = entering, p.values[leaving]*scale
	for r, times := range p.direction {
		if r != leaving {
			p.subtract(p.row(r), row, times)
			p.values[r] -= float64(times * p.values[leaving])
		}
	}
	if entering.option == none {
		p.loosen(leaving, entering.start)
	}
}

// loosen drops the equation of a column whose slack is basic in some row. The last of each takes their place.
func (p *Program) loosen(row, equation int) {
	last := len(p.basic) - 1
	copy(p.row(row), p.row(last))
	p.basic[row], p.values[row] = p.basic[last], p.values[last]
	for r := range last {
		p.row(r)[equation] = p.row(r)[last]
	}
	p.tight[equation-p.pieces], p.prices[equation] = p.tight[last-p.pieces], p.prices[last]
	p.tight, p.prices = p.tight[:last-p.pieces], p.prices[:last]
	p.basic, p.values, p.inverse = p.basic[:last], p.values[:last], p.inverse[:last*p.stride]
}
