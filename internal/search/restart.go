package search

import (
	"math/bits"
	"math/rand/v2"
)

// lubyUnit is the number of dead ends that the shortest run may meet.
const lubyUnit = 20

// Luby returns the i-th term, from 1, of 1 1 2 1 1 2 4 1 1 2 ...: the restart
// schedule of Luby, Sinclair and Zuckerman (1993), which is within a logarithmic
// factor of the best for any distribution of run times.
func Luby(i int) int {
	for i&(i+1) != 0 {
		i -= 1<<(bits.Len(uint(i))-1) - 1
	}
	return (i + 1) / 2
}

// Restart repeats noisy runs on the Luby schedule until one decides the puzzle
// or the meter stops. It also returns the number of runs.
func (e *Engine) Restart(seed uint64) (Outcome, int) {
	noise := rand.NewPCG(seed, 1)
	for runs := 1; ; runs++ {
		if outcome := e.Run(lubyUnit*Luby(runs), noise); outcome != Cut || e.meter.Err() != nil {
			return outcome, runs
		}
	}
}
