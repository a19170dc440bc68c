package bitboard

import (
	"math/rand/v2"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// lubyUnit is the number of dead ends that the shortest run may meet.
const lubyUnit = 20

// Restart repeats noisy runs on the Luby schedule until one decides the puzzle
// or the meter stops. It also returns the number of runs.
func (e *Engine) Restart(seed uint64) (Outcome, int) {
	noise := rand.NewPCG(seed, 1)
	for runs := 1; ; runs++ {
		if outcome := e.Run(lubyUnit*work.Luby(runs), noise); outcome != Cut || e.meter.Err() != nil {
			return outcome, runs
		}
	}
}

// Finish is one short run, set up as cheaply as can be, for a search of another
// kind that has few pieces left. It returns the tiling if it finds one.
func Finish(open grid.Grid, shapes []puzzle.Shape, deadEnds int, noise *rand.PCG, meter *work.Meter, memory int64) ([]puzzle.Rect, Outcome) {
	e := New(open, shapes, Config{NoShapes: true, NoLearn: true, NoMemory: true}, meter, memory)
	if outcome := e.Run(deadEnds, noise); outcome != Found {
		return nil, outcome
	}
	return e.Rects(), Found
}
