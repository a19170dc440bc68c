// Package logarithm has logarithms that may steer a search: unlike those
// of math.Log, they are the same on all processors.
package logarithm

import (
	"math/bits"
	"sync"

	"github.com/packlab/packlab/puzzle"
)

// A Table has the natural logarithm of each length, and of the sum of two, to within 0.04.
// That of 0 is 0.
type Table [2*puzzle.MaxSide + 1]float32

// Lengths returns the table, which it sums from quotients when it is first called.
var Lengths = sync.OnceValue(func() *Table {
	var log Table
	for i := 2; i < len(log); i++ {
		log[i] = log[i-1] + 2/float32(2*i-1)
	}
	return &log
})

// Binary returns the binary logarithm of a positive number, with 16 bits after the
// point. The fraction's is a cubic, good to 0.002.
func Binary(n int64) int64 {
	whole := bits.Len64(uint64(n)) - 1
	f := int64(uint64(n) << (64 - whole) >> 48)
	return int64(whole)<<16 + f*(93243-f*(37943-f*10236>>16)>>16)>>16
}
