package brute

import (
	"math/rand/v2"

	"github.com/packlab/packlab/puzzle"
)

// Unsized returns a strip or a box of a few pieces under any rules.
func Unsized(seed uint64) *puzzle.Puzzle {
	rng := rand.New(rand.NewPCG(seed, 4))
	p := &puzzle.Puzzle{NoRotate: rng.IntN(3) == 0, Width: rng.IntN(2) * (4 + rng.IntN(3))}
	for len(p.Pieces) < 3+int(seed%3) {
		piece := puzzle.Piece{H: 1 + rng.IntN(4), W: 1 + rng.IntN(4)}
		p.Pieces = append(p.Pieces, []puzzle.Piece{piece, piece}[:1+rng.IntN(2)]...)
	}
	if rng.IntN(3) == 0 {
		p.Upright = map[int]bool{rng.IntN(3): true}
	}
	if rng.IntN(4) == 0 {
		p.Placed = map[int]puzzle.Placement{0: {Row: rng.IntN(3), Col: rng.IntN(5 - p.Pieces[0].W)}}
	}
	return p
}

// Optimum returns the least height of a strip or area of a box. It tries all values
// from 1 up, and for a box all shapes of that area.
func Optimum(p *puzzle.Puzzle) int {
	for value := 1; ; value++ {
		for width := 1; width <= max(value, p.Width); width++ {
			height := value / p.Value(1, width)
			if height == 0 || p.Value(height, width) != value {
				continue
			}
			if box, err := p.In(height, width); err == nil && box.Spare() >= 0 && Fits(box) {
				return value
			}
		}
	}
}
