package positions

// Two rectangles overlap just if they do so along both axes. A signature has a bit for each pair of
// a piece and another piece or an obstacle, which is set if they overlap along one axis. So the
// packings are the pairs of a choice of rows and a choice of columns whose signatures share no bit,
// and it is enough to know how many choices along an axis have each signature.
//
// That is a sum over one position after another. As a piece x slides along, the signature s changes
// only where the piece starts or stops overlapping another. If p(x) is the weight of a position, and
// P(x) the sum of those before x, then summing by parts gives
//
//	Σ p(x)·[s(x)]  =  P(last+1)·[s(last)]  −  Σ P(x)·([s(x)] − [s(x−1)])
//
// with a term only for each change. In the first term the piece is fixed at the wall, and in the
// others at a known distance from another piece, whose weight then takes the factor P. All weights
// are polynomials. For k pieces there are about (2k+1)^(k−1) terms, whatever the lengths.

import (
	"math"
	"math/big"
	"slices"

	"github.com/packlab/packlab/puzzle"
)

const signatureBits = 64

// A body is some pieces at fixed distances, with one position that is still to be summed over.
// Body 0 is the board, which lies at 0.
type body struct {
	first, last int
	weight      polynomial
}

// A pair has its bit in the signature if body a's position less b's is from least to most, where a > b.
type pair struct {
	bit         uint64
	a, b        int
	least, most int
}

// A term is a signature that is added or taken away.
type term struct {
	signature uint64
	negative  bool
}

// costByAxes estimates the steps and the memory for one mix.
func costByAxes(pieces, obstacles int) (steps float64, bytes int64) {
	const termSteps, signatureBytes = 40, 100
	if pieces*(pieces-1)/2+pieces*obstacles > signatureBits {
		return math.Inf(1), 0
	}
	terms, signatures := 2.0, 1.0
	for i := range pieces {
		terms *= float64(1 + 2*(pieces-1+2*obstacles))
		signatures *= float64(1 + 2*(i+obstacles))
	}
	return float64(termSteps*terms) + float64(signatures*signatures), int64(min(2*signatureBytes*signatures, 1<<60))
}

func (c *Counter) waysByAxes(pieces []piece) *big.Int {
	rows := c.signatures(pieces, func(r puzzle.Rect) (start, length int) { return r.Row, r.H })
	columns := c.signatures(pieces, func(r puzzle.Rect) (start, length int) { return r.Col, r.W })
	total := new(big.Int)
	for i := 0; i < len(rows) && c.meter.Spend(200+2*len(columns)); i++ {
		var apart wide
		for _, column := range columns {
			if column.signature&rows[i].signature == 0 {
				apart = apart.plus(column.ways)
			}
		}
		product := apart.big()
		total.Add(total, product.Mul(product, rows[i].ways.big()))
	}
	return total
}

// A class is the choices of positions along an axis that have one signature.
type class struct {
	signature uint64
	ways      wide
}

// signatures returns the classes along the axis that along picks from a rectangle, in no order.
func (c *Counter) signatures(pieces []piece, along func(puzzle.Rect) (start, length int)) (classes []class) {
	s := summation{Counter: c, ways: map[uint64]wide{}}
	bodies := []body{{weight: one(1)}}
	var pairs []pair
	var lengths []int
	for i, p := range pieces {
		first, positions := along(p.corners)
		_, length := along(puzzle.Rect{H: p.h, W: p.w})
		for j, other := range lengths {
			pairs = append(pairs, pair{1 << len(pairs), i + 1, j + 1, 1 - length, other - 1})
		}
		for _, obstacle := range c.obstacles {
			start, other := along(obstacle)
			pairs = append(pairs, pair{1 << len(pairs), i + 1, 0, start + 1 - length, start + other - 1})
		}
		bodies = append(bodies, body{first, first + positions - 1, one(len(pieces))})
		lengths = append(lengths, length)
	}
	s.sum(bodies, pairs, []term{{}})
	for signature, ways := range s.ways {
		if ways != (wide{}) {
			classes = append(classes, class{signature, ways})
		}
	}
	return classes
}

type summation struct {
	*Counter
	ways map[uint64]wide // by signature
}

// sum adds the positions of the bodies to the ways. The terms have the bits that are settled.
func (s *summation) sum(bodies []body, pairs []pair, terms []term) {
	if !s.meter.Spend(200 + 20*len(terms) + 10*len(pairs)) {
		return
	}
	moving := len(bodies) - 1
	if moving == 0 {
		for _, t := range terms {
			s.ways[t.signature] = s.ways[t.signature].plus(bodies[0].weight.values[0].negatedIf(t.negative))
		}
		return
	}
	b := bodies[moving]
	before := b.weight.sumFrom(b.first, s.binomials)

	// The term of the wall.
	rest := slices.Clone(bodies[:moving])
	rest[0].weight = rest[0].weight.times(before, b.last+1)
	s.sum(rest, fixed(pairs, moving, 0, b.last), with(terms, overlaps(pairs, moving, 0, b.last), false))

	// The terms of the changes, in which the body is at a distance from another.
	for other, o := range bodies[:moving] {
		for _, distance := range changes(pairs, moving, other) {
			first, last := max(o.first, b.first+1-distance), min(o.last, b.last-distance)
			if first > last {
				continue
			}
			copy(rest, bodies)
			rest[other] = body{first, last, o.weight.times(before, distance)}
			s.sum(rest, fixed(pairs, moving, other, distance), slices.Concat(
				with(terms, overlaps(pairs, moving, other, distance), true),
				with(terms, overlaps(pairs, moving, other, distance-1), false)))
		}
	}
}

// changes returns the distances of body a from b at which they overlap otherwise than at one less.
func changes(pairs []pair, a, b int) (distances []int) {
	for _, p := range pairs {
		if p.a == a && p.b == b {
			distances = append(distances, p.least, p.most+1)
		}
	}
	slices.Sort(distances)
	return slices.Compact(distances)
}

// overlaps returns the bits of the pairs of two bodies at a distance.
func overlaps(pairs []pair, a, b, distance int) (bits uint64) {
	for _, p := range pairs {
		if p.a == a && p.b == b && p.least <= distance && distance <= p.most {
			bits |= p.bit
		}
	}
	return bits
}

// with returns terms with more bits, and maybe the other sign.
func with(terms []term, bits uint64, negate bool) []term {
	result := make([]term, len(terms))
	for i, t := range terms {
		result[i] = term{t.signature | bits, t.negative != negate}
	}
	return result
}

// fixed returns the pairs that are not settled once body a is part of b, at a distance.
//
// A step of a may change its overlap with several bodies at once. That is taken as one change after
// another, the last body's first. So towards the bodies before b, it has not made the step yet.
func fixed(pairs []pair, a, b, distance int) (rest []pair) {
	for _, p := range pairs {
		switch {
		case p.a != a:
			rest = append(rest, p)
		case p.b < b:
			rest = append(rest, pair{p.bit, b, p.b, p.least - (distance - 1), p.most - (distance - 1)})
		case p.b > b:
			rest = append(rest, pair{p.bit, p.b, b, distance - p.most, distance - p.least})
		}
	}
	return rest
}
