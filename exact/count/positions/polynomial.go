package positions

import (
	"encoding/binary"
	"math/big"
	"math/bits"
)

// A wide is an integer modulo 2^128. The ways along one axis are at most MaxSide^MaxPieces,
// which is less, so they come out exactly whatever overflows on the way.
type wide struct{ high, low uint64 }

func (a wide) plus(b wide) wide {
	low, carry := bits.Add64(a.low, b.low, 0)
	return wide{a.high + b.high + carry, low}
}

func (a wide) negatedIf(negate bool) wide {
	if negate {
		return wide{^a.high, ^a.low}.plus(wide{low: 1})
	}
	return a
}

func (a wide) minus(b wide) wide { return a.plus(b.negatedIf(true)) }

func (a wide) times(b wide) wide {
	high, low := bits.Mul64(a.low, b.low)
	return wide{high + a.high*b.low + a.low*b.high, low}
}

func (a wide) big() *big.Int {
	return new(big.Int).SetBytes(binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, a.high), a.low))
}

func wideOf(n *big.Int) wide {
	digits := new(big.Int).Abs(n).FillBytes(make([]byte, 16))
	return wide{binary.BigEndian.Uint64(digits), binary.BigEndian.Uint64(digits[8:])}.negatedIf(n.Sign() < 0)
}

// A polynomial is known by its values at 0, 1, 2 and so on, which are more than its degree.
type polynomial struct {
	values [MaxPieces]wide
	points int
}

// one returns the constant 1, with room for a degree below points.
func one(points int) polynomial {
	p := polynomial{points: points}
	for x := range points {
		p.values[x].low = 1
	}
	return p
}

// times returns the polynomial p(x)·s(x+shift).
func (p polynomial) times(s *prefixSum, shift int) polynomial {
	for x := range p.points {
		p.values[x] = p.values[x].times(s.at(x + shift))
	}
	return p
}

// A prefixSum is the sum of a polynomial from some start up to x, without x. By Newton's
// formula that is a constant plus the sum of its j-th differences at 0, times x choose j+1.
type prefixSum struct {
	differences polynomial
	constant    wide
	binomials   binomials
}

func (p polynomial) sumFrom(start int, b binomials) *prefixSum {
	for order := 1; order < p.points; order++ {
		for x := p.points - 1; x >= order; x-- {
			p.values[x] = p.values[x].minus(p.values[x-1])
		}
	}
	s := &prefixSum{differences: p, binomials: b}
	s.constant = s.at(start).negatedIf(true)
	return s
}

func (s *prefixSum) at(x int) wide {
	sum, choose := s.constant, s.binomials.of(x)
	for j := range s.differences.points {
		sum = sum.plus(s.differences.values[j].times(choose[j]))
	}
	return sum
}

// binomials remembers x choose 1, 2, 3 and so on, where x may be negative.
type binomials map[int]*[MaxPieces]wide

func (b binomials) of(x int) *[MaxPieces]wide {
	const most = 1 << 14
	if row := b[x]; row != nil {
		return row
	}
	if len(b) == most {
		clear(b)
	}
	row, n := new([MaxPieces]wide), big.NewInt(1)
	for j := range row {
		n.Mul(n, big.NewInt(int64(x-j)))
		row[j] = wideOf(n.Quo(n, big.NewInt(int64(j+1))))
	}
	b[x] = row
	return row
}
