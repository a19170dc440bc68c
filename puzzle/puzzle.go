// Package puzzle defines the packing puzzle: a [Board] with holes, the pieces
// that must fill them, the [Solver] contract and the judge of every answer,
// [Verify]. It also reads and draws puzzles.
package puzzle

import (
	"errors"
	"fmt"
	"math/big"
)

// Limits on a puzzle.
const (
	MaxSide   = 4096    // cells along a side of a board or a piece
	MaxPieces = 100_000 // pieces in a puzzle
)

// A Piece is a rectangle H cells high and W wide. In JSON it is [h, w].
type Piece struct{ H, W int }

// A Puzzle asks for a tiling of the board's open cells that uses every piece
// once. Solvers never change it.
type Puzzle struct {
	Name     string
	Board    Board
	Pieces   []Piece
	NoRotate bool // pieces may not turn

	// What is known about the puzzle, for a harness to check. No solver reads it.
	Expect  Status   // Unknown if nothing is expected
	Tilings *big.Int // nil if the count is not known
}

// A Placement puts a piece's top-left cell at (Row, Col), counted from 0. A
// turned piece is W high and H wide. In JSON it is [row, col, 0 or 1].
type Placement struct {
	Row, Col int
	Turned   bool
}

// A Solution has one placement for each piece, in the pieces' order.
type Solution []Placement

// Validate reports what makes p no puzzle at all, or one past the limits.
// A puzzle without a tiling is valid.
func (p *Puzzle) Validate() error {
	if p.Board.Height() == 0 {
		return errors.New("the puzzle has no board")
	}
	if len(p.Pieces) > MaxPieces {
		return fmt.Errorf("%d pieces are past the limit of %d", len(p.Pieces), MaxPieces)
	}
	for i, piece := range p.Pieces {
		if side := min(piece.H, piece.W); side < 1 {
			return fmt.Errorf("piece %d has a side of %d", i+1, side)
		}
		if side := max(piece.H, piece.W); side > MaxSide {
			return fmt.Errorf("piece %d has a side of %d, past the limit of %d", i+1, side, MaxSide)
		}
	}
	return nil
}
