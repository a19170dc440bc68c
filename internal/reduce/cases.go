package reduce

import (
	"iter"
	"slices"

	"github.com/packlab/packlab/puzzle"
)

// Cases yields puzzles in which the chosen shapes no longer turn: one for each
// number of their pieces that lie turned. So each tiling of p belongs to just one
// case. Unless some pieces of p may turn and others not, the only case is p.
func Cases(p *puzzle.Puzzle, chosen func(puzzle.Shape) bool) iter.Seq[*puzzle.Puzzle] {
	return func(yield func(*puzzle.Puzzle) bool) {
		var kept, split []puzzle.Shape
		if len(p.Upright) > 0 {
			kept = p.Shapes()
			split = slices.DeleteFunc(slices.Clone(kept), func(s puzzle.Shape) bool { return !s.Turns || !chosen(s) })
		}
		if len(split) == 0 {
			yield(p)
			return
		}
		kept = slices.DeleteFunc(kept, func(s puzzle.Shape) bool { return s.Turns && chosen(s) })
		// turned counts up like an odometer.
		for turned := make([]int, len(split)+1); turned[len(split)] == 0; {
			shapes := slices.Clip(kept)
			for i, s := range split {
				asGiven := puzzle.Shape{H: s.H, W: s.W, Count: s.Count - turned[i]}
				shapes = append(shapes, asGiven, puzzle.Shape{H: s.W, W: s.H, Count: turned[i]})
			}
			if !yield(FromShapes(p.Board, shapes, p.Waste)) {
				return
			}
			i := 0
			for ; i < len(split) && turned[i] == split[i].Count; i++ {
				turned[i] = 0
			}
			turned[i]++
		}
	}
}

// Ambiguous returns a test for the shapes of p that may turn while other pieces of
// their size may not. A search over shapes would find one tiling several times,
// with a rectangle given now to the one shape and now to the other.
func Ambiguous(p *puzzle.Puzzle) func(puzzle.Shape) bool {
	sizes := map[puzzle.Piece]bool{}
	for i, upright := range p.Upright {
		sizes[p.Pieces[i]] = sizes[p.Pieces[i]] || upright
	}
	return func(s puzzle.Shape) bool {
		return s.Turns && (sizes[puzzle.Piece{H: s.H, W: s.W}] || sizes[puzzle.Piece{H: s.W, W: s.H}])
	}
}

// FromShapes is the inverse of Puzzle.Shapes.
func FromShapes(board puzzle.Board, shapes []puzzle.Shape, waste bool) *puzzle.Puzzle {
	turns := func(s puzzle.Shape) bool { return s.Turns && s.Count > 0 }
	p := &puzzle.Puzzle{Board: board, Waste: waste, NoRotate: !slices.ContainsFunc(shapes, turns)}
	for _, s := range shapes {
		for range s.Count {
			if !p.NoRotate && !s.Turns && s.H != s.W {
				if p.Upright == nil {
					p.Upright = map[int]bool{}
				}
				p.Upright[len(p.Pieces)] = true
			}
			p.Pieces = append(p.Pieces, puzzle.Piece{H: s.H, W: s.W})
		}
	}
	return p
}
