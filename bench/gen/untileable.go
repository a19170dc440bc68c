package gen

import "github.com/packlab/packlab/puzzle"

// noTiling proves its boards untileable by colouring them as a chessboard. A
// piece of odd area covers one cell more of its corners' colour, and any other
// piece covers both colours equally. Every odd piece is planted with black
// corners, so black cells outnumber white ones by the number of odd pieces. Two
// of those are then glued into an even one, and the rest cannot make up the lead.
func noTiling(rng *random, g goal) (draft, bool) {
	g.pieces++
	g.rule = func(r rect) bool { return r.H*r.W%2 == 0 || (r.Row+r.Col)%2 == 0 }
	d, ok := planted(scatter(rng, g))
	d.expect = puzzle.Infeasible
	return d, ok && glue(rng, g, &d, 1, func(p puzzle.Piece) bool { return p.H*p.W%2 == 1 })
}

// merged makes boards near the border between those with and without a tiling.
func merged(rng *random, g goal) (draft, bool) {
	pairs := ceilDiv(g.pieces, 12)
	g.pieces += pairs
	d, ok := planted(scatter(rng, g))
	d.expect = puzzle.Unknown
	return d, ok && glue(rng, g, &d, pairs, func(puzzle.Piece) bool { return true })
}

// glue joins pairs of eligible pieces along equal sides, wherever they were
// planted. Each new piece fits somewhere, so neither area nor fit refutes the board.
func glue(rng *random, g goal, d *draft, pairs int, eligible func(puzzle.Piece) bool) bool {
	fits := d.fitter(rng, g)
	for try := 1000 * pairs; try > 0 && pairs > 0; try-- {
		i, j := rng.below(len(d.pieces)), rng.below(len(d.pieces))
		a, b := d.pieces[i], d.pieces[j]
		if rng.coin() {
			a.H, a.W = a.W, a.H
		}
		if b.H != a.H {
			b.H, b.W = b.W, b.H
		}
		joined := puzzle.Piece{H: a.H, W: a.W + b.W}
		if i == j || a.H != b.H || joined.W > g.maxSide || !eligible(a) || !eligible(b) || !fits(joined) {
			continue
		}
		last := len(d.pieces) - 1
		d.pieces[i] = joined
		d.pieces[j] = d.pieces[last]
		d.pieces = d.pieces[:last]
		pairs--
	}
	return pairs == 0
}

// fitter returns a test of whether a piece fits at the corner of one that was planted. It may miss a place.
func (d draft) fitter(rng *random, g goal) func(puzzle.Piece) bool {
	open := paint(g.height, g.width, d.open)
	return func(p puzzle.Piece) bool {
		for range min(4*len(d.open), 500) {
			if r := pick(rng, d.open); open.Holds(rect{Row: r.Row, Col: r.Col, H: p.H, W: p.W}) {
				return true
			}
		}
		return false
	}
}
