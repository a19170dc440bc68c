// Package logarithm has natural logarithms that may steer a search: unlike those
// of math.Log, they are the same on all processors.
package logarithm

import (
	"sync"

	"github.com/packlab/packlab/puzzle"
)

// A Table has the logarithm of each length, and of the sum of two, to within 0.04.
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
