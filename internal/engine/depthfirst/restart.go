package depthfirst

import (
	"math/rand/v2"

	"github.com/packlab/packlab/internal/primitive/luby"
)

// lubyUnit is the number of dead ends that the shortest run may meet.
const lubyUnit = 20

// Restart repeats noisy runs on the Luby schedule until one decides the puzzle
// or the meter stops. It also returns the number of runs.
func (e *Engine) Restart(seed uint64) (Outcome, int) {
	noise := rand.NewPCG(seed, 1)
	for runs := 1; ; runs++ {
		if outcome := e.Run(lubyUnit*luby.Term(runs), noise); outcome != Cut || e.meter.Err() != nil {
			return outcome, runs
		}
	}
}
