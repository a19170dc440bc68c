package bitboard

import (
	"math/bits"

	"github.com/packlab/packlab/puzzle"
)

func (s *scores) ofSize(shape puzzle.Shape) int32 {
	return int32((s.area*log2(shape.Area()) + s.length*log2(max(shape.H, shape.W))) >> 8)
}

// log2 is the binary logarithm in 256ths, linear between powers of two.
func log2(n int) int {
	whole := bits.Len(uint(n)) - 1
	return whole<<8 + int(int64(n)<<8>>whole) - 256
}

// offer scores a move and pushes it, unless it leaves a shape without room.
func (e *Engine) offer(m move) {
	r, own := e.rect(m), e.orientations[m.orientation].shape
	scores, harm := &e.config.scores, 0
	if e.scarce.words > 0 {
		harm = e.scarce.harm(r, own, e.shapes)
	}
	e.meter.Spend(25 + 2*e.scarce.words + 2*len(e.scarce.shapes))
	if harm < 0 {
		return
	}
	if e.config.Order {
		s := &e.shapes[own]
		m.score = s.size + s.weight - int32(scores.corner*e.board.roughening(r)+harm*scores.harm>>8)
	}
	if e.rng != nil {
		// Noise with an exponential tail, so that any order can occur.
		x := e.rng.Uint64()
		m.score += int32((bits.TrailingZeros64(x)<<8 + int(x>>56)) * scores.noise >> 8)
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

// Reweigh changes the weight of each shape, which adds to the score of its moves and
// is 0 at first. next is told how many of the shape's pieces the last run was left
// with at its deepest point.
func (e *Engine) Reweigh(next func(weight, left, count int) int) {
	for _, m := range e.deepest {
		e.shapes[e.orientations[m.orientation].shape].left--
	}
	for i := range e.shapes {
		s := &e.shapes[i]
		s.weight, s.left = int32(next(int(s.weight), s.left, s.Count)), s.Count
	}
	e.meter.Spend(4 * (len(e.deepest) + len(e.shapes)))
}
