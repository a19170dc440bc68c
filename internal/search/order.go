package search

import (
	"math/bits"

	"github.com/packlab/packlab/internal/grid"
)

// The terms of a move's score, found by coordinate search on generated boards.
// They decide only the order in which moves are tried.
const (
	areaScore   = 320 // for each doubling of the piece's area
	lengthScore = 64  // for each doubling of its longer side
	cornerScore = 128 // for each corner that the outline loses
	harmScore   = 800 // against taking all the places of one scarce piece
	noiseScore  = 32  // the mean of the noise, about
	lessonScore = 100 // for a shape that a run left wholly unplaced
	lessonLife  = 16  // in runs
)

func sizeScore(s grid.Shape) int32 {
	return int32((areaScore*log2(s.Area()) + lengthScore*log2(max(s.H, s.W))) >> 8)
}

// log2 is the binary logarithm in 256ths, linear between powers of two.
func log2(n int) int {
	whole := bits.Len(uint(n)) - 1
	return whole<<8 + int(int64(n)<<8>>whole) - 256
}

// offer scores a move and pushes it, unless it leaves a shape without room.
func (e *Engine) offer(m move) {
	r, own := e.rect(m), e.orientations[m.orientation].shape
	harm := 0
	if e.scarce.words > 0 {
		harm = e.scarce.harm(r, own, e.shapes)
	}
	if e.meter.Spend(25 + 2*e.scarce.words + 2*len(e.scarce.shapes)); harm < 0 {
		return
	}
	if !e.config.NoOrder {
		s := &e.shapes[own]
		m.score = s.size + s.weight - int32(cornerScore*e.board.roughening(r)+harm*harmScore>>8)
	}
	if e.rng != nil {
		// Noise with an exponential tail, so that any order can occur.
		x := e.rng.Uint64()
		m.score += int32((bits.TrailingZeros64(x)<<8 + int(x>>56)) * noiseScore >> 8)
	}
	e.moves = append(e.moves, m)
}

// takeBest swaps the best move to the front and returns it. Most nodes try few
// of their moves, so this beats sorting.
func takeBest(moves []move) move {
	best := 0
	for i := range moves {
		if moves[i].score > moves[best].score {
			best = i
		}
	}
	moves[0], moves[best] = moves[best], moves[0]
	return moves[0]
}

// learn promotes the shapes that the run was left with at its deepest point, by
// the share of their pieces that was left. Older lessons fade.
func (e *Engine) learn() {
	for _, m := range e.deepest {
		e.shapes[e.orientations[m.orientation].shape].left--
	}
	for i := range e.shapes {
		s := &e.shapes[i]
		s.weight += int32(lessonScore*s.left/s.Count) - s.weight/lessonLife
		s.left = s.Count
	}
	e.meter.Spend(4 * (len(e.deepest) + len(e.shapes)))
}
