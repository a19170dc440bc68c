package beam

import (
	"sync"

	"github.com/packlab/packlab/puzzle"
)

// A LogTable has the natural logarithm of each length, and of the sum of two, to within 0.04.
// That of 0 is 0. Unlike those of math.Log, they are the same on all processors.
type LogTable [2*puzzle.MaxGrid + 1]float32

// Logs returns the table, which it sums from quotients when it is first called.
var Logs = sync.OnceValue(func() *LogTable {
	var log LogTable
	for i := 2; i < len(log); i++ {
		log[i] = log[i-1] + 2/float32(2*i-1)
	}
	return &log
})
