package skyline

import (
	"math/rand/v2"

	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// repairFrom is the number of pieces from which a failed run is too dear to throw away.
const repairFrom = 500

// beams runs ever wider beams, in turn on a box and on its transpose.
type beams struct {
	beam            *beamSearch
	boxes           [2]*box
	repairs         bool
	runs            int
	width, maxWidth int
	credit          int64 // the steps that it is owed, negative after a long run
}

// A partial tiling is the best that a run reached: a tiling, or the start of one.
type partial struct {
	moves    []placement
	leftover []shape // empty for a tiling
}

func newBeams(b *box, meter *work.Meter, rng *rand.Rand, memory int64) *beams {
	beam := newBeam(b, meter, rng)
	maxWidth := int(max(1, memory/beam.bytesPerState()))
	return &beams{
		beam: beam, boxes: [2]*box{b, b.transposed()}, repairs: b.pieces >= repairFrom,
		width: min(2, maxWidth), maxWidth: maxWidth,
	}
}

// run searches for so many steps on average, and returns a tiling or nil.
func (s *beams) run(steps int64) []puzzle.Rect {
	beam, meter := s.beam, s.beam.meter
	for s.credit += steps; s.credit > 0 && meter.Err() == nil; s.runs++ {
		start := meter.Steps()
		beam.box = s.boxes[s.runs%2]
		d := beam.run(nil, s.width, beam.pieces)
		if s.repairs {
			d = s.repair(d, meter.Steps()-start)
		}
		if len(d.leftover) == 0 {
			rects := make([]puzzle.Rect, len(d.moves))
			for i, m := range d.moves {
				rects[i] = m.rect()
			}
			if s.runs%2 == 1 {
				transpose(rects)
			}
			return rects
		}
		s.credit -= meter.Steps() - start
		s.width = s.wider(s.width)
	}
	return nil
}

// wider returns the width for the next run. One that kept every state needs no more.
func (s *beams) wider(width int) int {
	if !s.beam.narrow {
		return width
	}
	return min(width+1+width/4, s.maxWidth)
}

// repair takes back the last moves of a partial tiling, mostly a few and now and then
// many, and searches on from there with a beam that is wide where that
// ended. It keeps what gets as far, and goes on for about so many steps.
func (s *beams) repair(d partial, steps int64) partial {
	beam, meter := s.beam, s.beam.meter
	deadline := meter.Steps() + steps
	for width := s.width; len(d.leftover) > 0 && meter.Steps() < deadline && meter.Err() == nil; {
		back := 8
		for back < len(d.moves) && beam.rng.IntN(5) < 3 {
			back *= 2
		}
		width = s.wider(width)
		if next := beam.run(d.moves[:max(0, len(d.moves)-back)], width, len(d.moves)); len(next.moves) >= len(d.moves) {
			d = next
		}
	}
	return d
}
