// Package modular looks for colourings modulo m that rule a tiling out.
//
// If every placement of a shape weighs the same modulo m, the pieces' total is known
// wherever they lie, and it must be that of the holes. Such a colouring exists, for
// some m, just if the holes are no sum of placements with whole coefficients that may
// be negative: a signed tiling (Conway and Lagarias, "Tiling with polyominoes and
// combinatorial group theory", 1990). No real weights can show that.
//
// The colourings form a module. Gaussian elimination finds generators for it: start
// with one for each cell, and for each placement in turn, cancel what they give it.
// The plentiful shapes go first. For the last few pieces it is then also tried to list
// every total that they can have, each lying whole in one place, which is Gomory's group
// relaxation ("On the relation between integer and noninteger solutions to linear
// programs", 1965). The cost is at worst cubic in the cells, and the memory quadratic.
package modular

import (
	"cmp"
	"slices"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

const (
	// maxPoints is the most grid points for which an elimination is worth its time.
	maxPoints = 65 * 65
	// maxModulus lets two residues add up in a byte.
	maxModulus = 128
)

// A Proof is some colourings, each by cell in reading order. Wherever the pieces lie,
// their weight differs from that of the holes in one of them, modulo Modulus.
type Proof struct {
	Colourings [][]int64
	Modulus    int
}

// Regular returns the area of the pieces that have a side which period divides. They
// are the ones whose weight is fixed in a pattern of that period.
func Regular(shapes []puzzle.Shape, period int) (area int) {
	for _, s := range shapes {
		if s.H%period == 0 || s.W%period == 0 {
			area += s.Count * s.Area()
		}
	}
	return area
}

// Refute returns a proof that shapes do not tile open, with the least power of a prime
// that gives one, or nil. It gives up at once on a board too large for it or its memory.
func Refute(open grid.Grid, shapes []puzzle.Shape, meter *work.Meter, memory int64) *Proof {
	points := (open.H + 1) * (open.W + 1)
	if points > maxPoints || work.Afford(int64(points*(points+1000)+totalsBytes), memory) != nil {
		return nil
	}
	shapes = slices.Clone(shapes)
	slices.SortStableFunc(shapes, func(a, b puzzle.Shape) int { return cmp.Compare(b.Count, a.Count) })
	for _, prime := range [...]int{2, 3, 5, 7, 11} {
		if 3*Regular(shapes, prime) < open.Count() {
			continue
		}
		highest := prime
		for highest*prime <= maxModulus {
			highest *= prime
		}
		// What fails modulo a power also fails modulo all higher ones.
		found := eliminate(open, shapes, highest, meter)
		for m := prime; found != nil && m < highest; m *= prime {
			if simpler := eliminate(open, shapes, m, meter); simpler != nil {
				return simpler
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

// A colouring has a price for each grid point, as in package relax: a rectangle weighs
// the signed sum of those at its corners. Last comes what the holes weigh beyond the
// pieces that are eliminated.
type colouring []uint8

// A module is the colourings in which all placements of each shape so far weigh the same.
type module struct {
	open       grid.Grid
	stride     int
	modulus    int
	residue    [1 << 16]uint8 // of every number that a product or a sum can be
	generators []colouring
	meter      *work.Meter

	weights []uint8 // by generator: scratch, as is support
	support []int32
}

func eliminate(open grid.Grid, shapes []puzzle.Shape, modulus int, meter *work.Meter) *Proof {
	m, left := newModule(open, modulus, meter), 0
	if m == nil {
		return nil
	}
	for _, s := range shapes {
		left += s.Count
	}
	var stages [][]colouring // the module before each of the last shapes
	for i := 0; i < len(shapes) && meter.Err() == nil; i++ {
		if left <= fewPieces {
			stages = append(stages, m.sample())
		}
		m.equalise(shapes[i])
		left -= shapes[i].Count
	}
	if meter.Err() != nil {
		return nil
	}
	if i := slices.IndexFunc(m.generators, func(g colouring) bool { return g[len(g)-1] != 0 }); i >= 0 {
		return m.proof(m.generators[i : i+1])
	}
	for i, colourings := range slices.Backward(stages) {
		if found := m.refutes(colourings, shapes[len(shapes)-len(stages)+i:]); found != nil {
			return found
		}
	}
	return nil
}

// newModule returns all colourings of the open cells. The prices at their bottom right
// corners are enough for that: in reading order, each sets the weight of one more cell.
// It returns nil if the meter stops.
func newModule(open grid.Grid, modulus int, meter *work.Meter) *module {
	stride := open.W + 1
	length := (open.H+1)*stride + 1
	// Paid in advance, so that in a portfolio others go first: it may take megabytes.
	if !meter.Spend(20_000 + 2*modulus*modulus + length*open.Count()/8) {
		return nil
	}
	m := &module{open: open, stride: stride, modulus: modulus, meter: meter}
	for n := range modulus * (modulus + 8) {
		m.residue[n] = uint8(n % modulus)
	}
	outline, room := make([]int, length), make([]uint8, length*open.Count())
	for c := range open.Corners {
		outline[c.Row*m.stride+c.Col] = c.Sign
	}
	for row, col := range open.All {
		g, point := colouring(room[:length]), (row+1)*m.stride+col+1
		g[point], g[length-1] = 1, m.residue[outline[point]+2*modulus]
		m.generators, room = append(m.generators, g), room[length:]
	}
	return m
}

// corners are the grid points of a placement: top left, top right, bottom left, bottom right.
type corners [4]int

// placements yields those of a shape.
func (m *module) placements(s puzzle.Shape) func(func(corners) bool) {
	return func(yield func(corners) bool) {
		anchors := grid.New(m.open.H, m.open.W)
		for _, sides := range s.Orientations() {
			m.open.Anchors(anchors, sides[0], sides[1])
			for row, col := range anchors.All {
				top, bottom := row*m.stride+col, (row+sides[0])*m.stride+col
				if !m.meter.Spend(20) || !yield(corners{top, top + sides[1], bottom, bottom + sides[1]}) {
					return
				}
			}
		}
	}
}

// weigh returns the weight of a placement, plus twice the modulus and perhaps more.
func (m *module) weigh(g colouring, p corners) int {
	return int(g[p[0]]) + int(g[p[3]]) + 2*m.modulus - int(g[p[1]]) - int(g[p[2]])
}

// equalise keeps the colourings in which every placement of s weighs what its first does.
func (m *module) equalise(s puzzle.Shape) {
	var first corners
	for p := range m.placements(s) {
		if first == (corners{}) {
			first = p
			continue
		}
		m.weights = m.weights[:0]
		differs := uint8(0)
		for _, g := range m.generators {
			weight := m.residue[uint16(m.weigh(g, p)+4*m.modulus-m.weigh(g, first))]
			m.weights, differs = append(m.weights, weight), differs|weight
		}
		m.meter.Spend(5 * len(m.generators))
		if differs != 0 {
			m.cancel()
		}
	}
	for _, g := range m.generators {
		lacking := (m.modulus - s.Count%m.modulus) * int(m.residue[m.weigh(g, first)])
		g[len(g)-1] = m.residue[int(g[len(g)-1])+lacking]
	}
}

// cancel replaces the generators by ones of the submodule in which m.weights is 0.
// As the modulus is a power of a prime, the weight with the fewest factors of that
// divides all others, so its generator can cancel them. It is then multiplied by
// just enough to cancel itself.
func (m *module) cancel() {
	pivot, order := 0, 1 // the least multiple of the pivot's weight that is 0
	for i, weight := range m.weights {
		if m.residue[int(weight)*order] == 0 {
			continue
		}
		for pivot = i; m.residue[int(weight)*order] != 0; {
			order++
		}
	}
	var factor [maxModulus]int // that cancels each weight
	for f := range order {
		factor[m.residue[(m.modulus-f)*int(m.weights[pivot])]] = f
	}
	by := m.generators[pivot]
	m.support = m.support[:0]
	for point, price := range by {
		if price != 0 {
			m.support = append(m.support, int32(point))
		}
	}
	steps := 3*order + len(by) + 2*len(m.weights)
	for i, weight := range m.weights {
		if g, f := m.generators[i], factor[weight]; weight != 0 && i != pivot {
			for _, point := range m.support {
				g[point] = m.residue[uint16(int(g[point])+f*int(by[point]))]
			}
			steps += 2 * len(m.support)
		}
	}
	remains := uint8(0)
	for _, point := range m.support {
		by[point] = m.residue[order*int(by[point])]
		remains |= by[point]
	}
	if remains == 0 {
		m.generators = slices.Delete(m.generators, pivot, pivot+1)
	}
	m.meter.Spend(steps)
}
