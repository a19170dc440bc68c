// Package puzzle defines the packing puzzle: a [Board], the pieces
// that must fill its open cells, the [Solver] contract and the judge of every answer,
// [Verify]. It also reads and draws puzzles.
package puzzle

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
)

// Limits on a puzzle.
const (
	MaxSide   = 1_000_000 // cells along a side of an open rectangle, a strip or a piece
	MaxGrid   = 4096      // cells along a side of a board with solid cells, or for a method that works by the cell
	MaxPieces = 100_000   // pieces in a puzzle

	// These limit the rectangles of Puzzle.In. They are more than all pieces can need.
	maxBoxSide = 1 << 40
	maxBoxArea = 1 << 62
)

// A Piece is a rectangle H cells high and W wide. In JSON it is [h, w].
type Piece struct{ H, W int }

// At returns the cells that the piece covers at a placement.
func (p Piece) At(at Placement) Rect {
	if at.Turned {
		return Rect{Row: at.Row, Col: at.Col, H: p.W, W: p.H}
	}
	return Rect{Row: at.Row, Col: at.Col, H: p.H, W: p.W}
}

// A Puzzle asks for a tiling of the board's open cells that uses every piece
// once. Solvers never change it.
//
// A puzzle for packlab.Minimize has no Board. With a Width it asks for the lowest
// strip that holds the pieces, and without one for the box of least area.
type Puzzle struct {
	Name     string
	Board    Board
	Pieces   []Piece
	NoRotate bool // pieces may not turn

	// What is known about the puzzle, for a harness to check. No solver reads it.
	Expect  Status   // Unknown if nothing is expected
	Tilings *big.Int // nil if the count is not known
	Optimum int      // the least height of a strip or area of a box; 0 if it is not known

	Waste   bool              // open cells may stay empty; every piece is still placed
	Upright map[int]bool      // the pieces, by index, that may not turn although others may
	Placed  map[int]Placement // the pieces, by index, that are placed in advance
	Width   int               // of a strip
}

// MayTurn reports whether the i-th piece may turn.
func (p *Puzzle) MayTurn(i int) bool { return !p.NoRotate && !p.Upright[i] }

// Spare returns the number of open cells less the area of the pieces.
func (p *Puzzle) Spare() int {
	spare := p.Board.Area()
	for _, piece := range p.Pieces {
		spare -= piece.H * piece.W
	}
	return spare
}

// In returns the puzzle of packing p's pieces, with waste, into an open rectangle.
// It is what an answer of packlab.Minimize solves. A side may be past MaxSide; such a
// puzzle can be verified and drawn, but not solved or counted.
func (p *Puzzle) In(height, width int) (*Puzzle, error) {
	if p.Board.Height() == 0 && p.Width != 0 && width != p.Width {
		return nil, fmt.Errorf("the strip is %d wide, not %d", p.Width, width)
	}
	q := &Puzzle{Name: p.Name, Pieces: p.Pieces, NoRotate: p.NoRotate, Upright: p.Upright, Placed: p.Placed}
	q.Waste = true
	switch side := max(height, width); {
	case side <= MaxSide || min(height, width) < 1:
		var err error
		if q.Board, err = NewBoard(height, width, nil); err != nil {
			return nil, err
		}
	case side > maxBoxSide || height > maxBoxArea/width:
		return nil, fmt.Errorf("a rectangle of %d x %d is past 2^40 cells a side, or 2^62 in all", height, width)
	default:
		q.Board = Board{height: height, width: width, area: height * width}
	}
	return q, nil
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
	if h, w := p.Board.height, p.Board.width; max(h, w) > MaxSide {
		return fmt.Errorf("a board of %d x %d is past the limit of %d cells a side", h, w, MaxSide)
	}
	return p.validateAnySize()
}

func (p *Puzzle) validateAnySize() error {
	if p.Board.Height() == 0 {
		return errors.New("the puzzle has no board")
	}
	return p.validatePieces()
}

func (p *Puzzle) validatePieces() error {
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
		if at := p.Placed[i]; min(at.Row, at.Col) < 0 || max(at.Row, at.Col) >= MaxSide {
			return fmt.Errorf("piece %d is placed at row %d, column %d, which is on no board", i+1, at.Row, at.Col)
		} else if at.Turned && !p.MayTurn(i) {
			return fmt.Errorf("piece %d is placed turned, and may not turn", i+1)
		}
	}
	for _, i := range slices.Concat(slices.Sorted(maps.Keys(p.Upright)), slices.Sorted(maps.Keys(p.Placed))) {
		if i < 0 || i >= len(p.Pieces) {
			return fmt.Errorf("a rule names the index %d, and there are %d pieces", i, len(p.Pieces))
		}
	}
	return nil
}
