package bitcover

import (
	"math/big"
	"math/bits"
)

// A tally is the number high<<64 + small. Nearly all fit the one word, and
// allocate nothing. A high part never changes, so tallies may share it.
type tally struct {
	small uint64
	high  *big.Int // nil for 0
}

func (t tally) plus(u tally) tally {
	sum, carry := bits.Add64(t.small, u.small, 0)
	if carry == 0 && u.high == nil {
		return tally{sum, t.high}
	}
	return tally{sum, addHigh(t.high, u.high, carry)}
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

func (t tally) bigInt() *big.Int {
	n := new(big.Int)
	if t.high != nil {
		n.Lsh(t.high, 64)
	}
	return n.Add(n, new(big.Int).SetUint64(t.small))
}
