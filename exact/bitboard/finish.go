package bitboard

import (
	"math/rand/v2"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// Finish is one short run, set up as cheaply as can be, for a search of another
// kind that has few pieces left. It returns the tiling if it finds one.
func Finish(
	open grid.Grid, shapes []puzzle.Shape, deadEnds int, noise *rand.PCG, meter *work.Meter, memory int64,
) ([]puzzle.Rect, Outcome) {
	plain := New()
	plain.Shapes, plain.Memory = false, false
	e := plain.Engine(open, shapes, meter, memory)
	if outcome := e.Run(deadEnds, noise); outcome != Found {
		return nil, outcome
	}
	return e.Rects(), Found
}
