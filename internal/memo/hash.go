package memo

// This file scrambles machine words, alike on every machine. No search trusts a hash
// with a proof: it only says where to look.

import "math/bits"

// Mix scrambles x, so that sums and exclusive ors of its results make good hashes.
func Mix(x uint64) uint64 {
	x = (x + 1) * 0x9e3779b97f4a7c15
	x = (x ^ x>>32) * 0xd6e8feb86659fd93
	return x ^ x>>32
}

// Hash hashes a sequence, with one multiplication a word.
func Hash(words []uint64) uint64 {
	hash := uint64(len(words))
	for _, word := range words {
		high, low := bits.Mul64(hash^word^0xa0761d6478bd642f, 0x9e3779b97f4a7c15)
		hash = high ^ low
	}
	return Mix(hash)
}
