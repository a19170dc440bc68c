package gen

import (
	"crypto/sha256"
	"encoding/binary"
	"math/bits"
)

// A random is Steele, Lea and Flood's SplitMix64. It is spelled out here because
// math/rand does not promise that its derived methods keep their streams.
type random struct{ state uint64 }

func newRandom(name string) *random {
	sum := sha256.Sum256([]byte(name))
	return &random{binary.BigEndian.Uint64(sum[:])}
}

func (r *random) next() uint64 {
	r.state += 0x9e3779b97f4a7c15
	z := r.state
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// below returns a number from 0 to n-1. Its bias is under n in 2^64.
func (r *random) below(n int) int {
	high, _ := bits.Mul64(r.next(), uint64(n))
	return int(high)
}

// between returns a number from low to high, both included.
func (r *random) between(low, high int) int { return low + r.below(high-low+1) }

func (r *random) coin() bool { return r.below(2) == 0 }

func pick[T any](r *random, items []T) T { return items[r.below(len(items))] }

func shuffle[T any](r *random, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := r.below(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}
