package axis

// This file joins the stacks of the columns and those of the rows to the beam's scheme.

import (
	"slices"

	"github.com/packlab/packlab/puzzle"
)

// Stackable reports whether the beam judges the states of an open rectangle by their stacks.
func Stackable(p *puzzle.Puzzle) bool {
	height, width := p.Board.Height(), p.Board.Width()
	tooLarge := func(piece puzzle.Piece) bool { return piece.H > height || piece.W > width }
	small := len(p.Pieces) <= maxBeamPieces && max(height, width) <= longestStack
	return p.NoRotate && small && !slices.ContainsFunc(p.Pieces, tooLarge)
}

// startStacks makes the stacks, and fits the prices of the empty board.
func (s *scheme) startStacks() (steps int) {
	s.columns = newStacks(s.sides, 0, bin{room: s.length, count: s.breadth})
	s.rows = newStacks(s.sides, 1, bin{room: s.breadth, count: s.length})
	s.prices = make([]float32, 2*len(s.sides))
	const rootSteps = 12
	for range rootSteps {
		_, spent := s.fitStacks(s.root().left, s.prices)
		steps += spent
	}
	return steps
}

// fitStacks takes a step on the prices of the columns and of the rows.
func (s *scheme) fitStacks(left uint64, prices []float32) (possible bool, steps int) {
	if possible, steps = s.columns.fit(left, prices); !possible {
		return false, steps
	}
	possible, spent := s.rows.fit(left, prices[len(s.sides):])
	return possible, steps + spent
}

// enterStacks fits the stacks of a state, and leaves it with the new prices, for its children.
func (s *scheme) enterStacks(of *state) (possible bool, steps int) {
	s.columns.bins, s.rows.bins = s.columns.bins[:0], s.rows.bins[:0]
	free := int32(0)
	for i, e := range of.events {
		next := s.length
		if i+1 < len(of.events) {
			next = of.events[i+1].at
		}
		free += e.gap
		s.columns.bins = append(s.columns.bins, bin{room: s.length - e.at, count: e.gap})
		s.rows.bins = append(s.rows.bins, bin{room: free, count: next - e.at})
	}
	prices := &s.stored.prices.Items
	*prices = append(*prices, of.prices...)
	of.prices = (*prices)[len(*prices)-len(of.prices):]
	return s.fitStacks(of.left, of.prices)
}

// ofStacks prices the entropies that a move leaves, and reports whether it leaves any.
func (s *scheme) ofStacks(m move) (cost float32, possible bool) {
	if s.columns == nil {
		return 0, true
	}
	columns := s.columns.after(m.piece, m.size)
	if columns < -roundingBits {
		return 0, false
	}
	rows := s.rows.after(m.piece, m.length)
	cost = s.ofEntropy(s.w[columnEntropy:], columns, s.columns, s.perSize)
	cost += s.ofEntropy(s.w[rowEntropy:], rows, s.rows, s.perLength)
	return cost, rows >= -roundingBits
}

// ofEntropy prices the entropy that a move leaves to some stacks, by their three terms.
func (e *evaluator) ofEntropy(w []float32, entropy float32, of *stacks, perSide float32) float32 {
	const leastMean = 0.15
	entropy = max(entropy, 0)
	return float32(w[0]*entropy*perSide) + float32(w[1]*log2(float64(entropy/of.open+leastMean))) +
		float32(w[2]*of.excess*perSide)
}
