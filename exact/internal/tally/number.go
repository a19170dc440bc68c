// Package tally has what the depth-first counts of tilings and of exact covers share:
// numbers of any size that seldom allocate, a table that remembers them, and the
// exact random draws through which counts become uniform samples.
package tally

import (
	"encoding/binary"
	"math/big"
	"math/bits"
	"math/rand/v2"
)

// A Number is high<<64 + small. Nearly all fit the one word, and allocate nothing.
// A high part never changes, so numbers may share it. The zero value is 0.
type Number struct {
	small uint64
	high  *big.Int // nil for 0
}

// Of returns n as a Number.
func Of(n uint64) Number { return Number{small: n} }

// IsZero reports whether n is 0.
func (n Number) IsZero() bool { return n == Number{} }

// Plus returns n + m.
func (n Number) Plus(m Number) Number {
	sum, carry := bits.Add64(n.small, m.small, 0)
	if carry == 0 && m.high == nil {
		return Number{sum, n.high}
	}
	return Number{sum, addHigh(n.high, m.high, carry)}
}

func addHigh(a, b *big.Int, carry uint64) *big.Int {
	if a == nil && carry == 0 {
		return b
	}
	sum := new(big.Int).SetUint64(carry)
	for _, term := range [...]*big.Int{a, b} {
		if term != nil {
			sum.Add(sum, term)
		}
	}
	return sum
}

// Times returns n × m.
func (n Number) Times(m Number) Number {
	if m == Of(1) {
		return n
	}
	if over, product := bits.Mul64(n.small, m.small); over == 0 && n.high == nil && m.high == nil {
		return Of(product)
	}
	product := n.Big()
	product.Mul(product, m.Big())
	if product.IsUint64() {
		return Of(product.Uint64())
	}
	small := new(big.Int).SetUint64(1<<64 - 1)
	return Number{small.And(small, product).Uint64(), product.Rsh(product, 64)}
}

// Big returns n as a new big.Int.
func (n Number) Big() *big.Int {
	value := new(big.Int)
	if n.high != nil {
		value.Lsh(n.high, 64)
	}
	return value.Add(value, new(big.Int).SetUint64(n.small))
}

// Pick returns an index of weights, with a chance that is exactly in proportion to
// the weight there. Some weight must be positive.
func Pick(random *rand.Rand, weights ...*big.Int) int {
	total := new(big.Int)
	for _, weight := range weights {
		total.Add(total, weight)
	}
	rank := below(random, total)
	for i := 0; ; i++ {
		if rank.Sub(rank, weights[i]).Sign() < 0 {
			return i
		}
	}
}

// below returns one of the numbers from 0 up to limit, each with the same chance.
// It draws as many bits as limit has until they are less, which they are every other time at least.
func below(random *rand.Rand, limit *big.Int) *big.Int {
	if limit.IsUint64() {
		return new(big.Int).SetUint64(random.Uint64N(limit.Uint64()))
	}
	for {
		var digits []byte
		for 8*len(digits) < limit.BitLen() {
			digits = binary.BigEndian.AppendUint64(digits, random.Uint64())
		}
		n := new(big.Int).SetBytes(digits)
		if n.Rsh(n, uint(8*len(digits)-limit.BitLen())).Cmp(limit) < 0 {
			return n
		}
	}
}
