package gen

import (
	"context"
	"slices"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// The constructions in stress.go give their boards these traits. A board that is
// made in another way, such as by changing one of theirs, must be tested for them.

var unit = puzzle.Piece{H: 1, W: 1}

func hasFewShapes(p *puzzle.Puzzle, _ goal) bool { return len(p.Shapes()) <= 4 }

func hasNoUnit(p *puzzle.Puzzle, _ goal) bool { return !slices.Contains(p.Pieces, unit) }

func forbidsTurning(p *puzzle.Puzzle, _ goal) bool { return p.NoRotate }

func isHalfUnits(p *puzzle.Puzzle, _ goal) bool {
	others := slices.DeleteFunc(slices.Clone(p.Pieces), func(piece puzzle.Piece) bool { return piece == unit })
	return len(others) <= max(len(p.Pieces)/2, 1)
}

func isSymmetric(p *puzzle.Puzzle, _ goal) bool {
	last, mirrored, turned := p.Board.Height()-1, true, true
	for row, col := range grid.From(p.Board).All {
		mirrored = mirrored && p.Board.Open(last-row, col) && p.Board.Open(row, last-col)
		turned = turned && p.Board.Open(col, last-row)
	}
	return mirrored || turned
}

// hasSmallHoles reports whether no hole is higher or wider than a piece may be.
func hasSmallHoles(p *puzzle.Puzzle, g goal) bool {
	open, meter := grid.From(p.Board), work.NewMeter(context.Background(), 0)
	for row, col, ok := open.Next(0); ok; row, col, ok = open.Next(row) {
		hole := grid.Bounds(open.TakeCluster(row, col, nil, p.Board.Area(), meter))
		if max(hole.H, hole.W) > g.maxSide {
			return false
		}
	}
	return true
}
