package beam

import (
	"sync"

	"github.com/packlab/packlab/puzzle"
)

// Logs returns the natural logarithms of the numbers up to at least most and puzzle.MaxGrid, to
// within 0.04. That of 0 is 0. Unlike those of math.Log, they are the same on all processors.
func Logs(most int) []float32 {
	if most <= puzzle.MaxGrid {
		return shortLogs()
	}
	return sumLogs(most)
}

var shortLogs = sync.OnceValue(func() []float32 { return sumLogs(puzzle.MaxGrid) })

func sumLogs(most int) []float32 {
	logs, sum := make([]float32, most+1), 0.0
	for i := 2; i <= most; i++ {
		sum += 2 / float64(2*i-1)
		logs[i] = float32(sum)
	}
	return logs
}
