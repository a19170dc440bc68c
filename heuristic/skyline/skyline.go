// Package skyline tiles boards whose open cells form one rectangle. It keeps
// only the outline of what it has placed, so its cost depends on the number of
// pieces and not on the number of cells. docs/skyline.md explains the methods.
package skyline

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/packlab/packlab/internal/work"
	"github.com/packlab/packlab/puzzle"
)

// Solver is the skyline strategy. The zero value uses all its ideas.
type Solver struct {
	NoExact bool // leave out the exhaustive search, and so never answer Infeasible
	NoBeam  bool // leave out the beam search
	NoPrune bool // the exhaustive search cuts no branch by sums, areas or symmetry
	NoLearn bool // the beam search learns nothing from the pieces that were left over
}

// Solve implements puzzle.Solver. It gives up at once unless the open cells form one rectangle.
func (s Solver) Solve(ctx context.Context, p *puzzle.Puzzle, options puzzle.Options) (puzzle.Result, error) {
	open, ok := openRectangle(p.Board)
	if !ok {
		return puzzle.Result{Reason: "gave up: the open cells do not form one rectangle", Stats: puzzle.Stats{"work": 0}}, nil
	}
	if s.NoBeam && (s.NoExact || len(p.Pieces) > maxExactPieces) {
		return puzzle.Result{Reason: "gave up: no search that suits the puzzle is switched on", Stats: puzzle.Stats{"work": 0}}, nil
	}
	meter := work.NewMeter(ctx, options.MaxWork)
	b := newBox(p, open)
	memory := min(work.Budget(options.Memory)/4, 64<<20)
	beam := newBeam(b, meter, rand.New(rand.NewPCG(options.Seed, 0)), !s.NoLearn)
	exact := newExact(b, meter, !s.NoPrune, memory)
	stats := func() puzzle.Stats { return puzzle.Stats{"work": meter.Work(), "nodes": beam.nodes + exact.nodes} }
	boxes := [2]*box{b, b.transposed()}
	width := 2.0
	for round := 0; meter.Spend(1000); round++ {
		start := meter.Steps()
		if !s.NoBeam {
			if rects := beam.run(boxes[round%2], int(width)); rects != nil {
				if round%2 == 1 {
					transpose(rects)
				}
				return puzzle.Tiled(p, b.toBoard(rects), stats())
			}
			width = min(width*tune[17]+1, float64(1+memory/beam.bytesPerState()))
		}
		if !s.NoExact && b.pieces <= maxExactPieces {
			steps := meter.Steps() - start
			if s.NoBeam {
				steps = 1 << 60
			} else if b.pieces > 30 {
				steps /= 16
			}
			switch rects, result := exact.run(steps); result {
			case tiled:
				return puzzle.Tiled(p, b.toBoard(rects), stats())
			case refuted:
				reason := fmt.Sprintf("an exhaustive search of %d partial tilings found that none can be completed", exact.nodes)
				return puzzle.Result{Status: puzzle.Infeasible, Reason: reason, Stats: stats()}, nil
			}
		}
	}
	return puzzle.Stopped(meter.Err(), stats()), nil
}
