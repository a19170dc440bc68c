// Package parse reads puzzles and answers in every form that package puzzle
// documents. It yields plain structs, of which that package makes its own.
package parse

import (
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/packlab/packlab/puzzle/scan"
)

// The limits of package puzzle. They are checked as the text goes by, so that
// endless input is refused early and at its line.
const (
	maxSide   = 4096
	maxPieces = 100_000
	maxInput  = 256 << 20 // bytes that one puzzle or answer may take up
)

var errTooManyPieces = fmt.Errorf("the pieces are past the limit of %d", maxPieces)

// A Puzzle is what a file says. Its board is Rows, or if that is nil an open
// rectangle. A strip has no Height, and a box has no Width either.
type Puzzle struct {
	Start         int // the line at which to report a fault of the whole
	Name          string
	Rows          []string
	Height, Width int
	Pieces        []Piece

	NoRotate, Waste bool

	Expect  string // "solved", "infeasible" or empty
	Tilings *big.Int
	Optimum int
}

// A Piece is a rectangle, with the rules that it has of its own.
type Piece struct {
	H, W   int
	Rotate *bool      // nil if the puzzle's rule holds
	At     *Placement // nil unless it is placed in advance
}

// A Placement is [row, col, turned].
type Placement struct {
	Row, Col int
	Turned   bool
}

// MayTurn reports whether a piece of p may turn.
func (p *Puzzle) MayTurn(piece Piece) bool {
	if piece.Rotate != nil {
		return *piece.Rotate
	}
	return !p.NoRotate
}

// area returns the number of cells that the pieces cover.
func (p *Puzzle) area() int {
	area := 0
	for _, piece := range p.Pieces {
		area += piece.H * piece.W
	}
	return area
}

// check finds the faults that show only once all of p is read.
func (p *Puzzle) check(unsized bool) error {
	for i, piece := range p.Pieces {
		switch at := piece.At; {
		case at == nil:
		case min(at.Row, at.Col) < 0 || max(at.Row, at.Col) >= maxSide:
			return fmt.Errorf("piece %d is placed at row %d, column %d, which is on no board", i+1, at.Row, at.Col)
		case at.Turned && !p.MayTurn(piece):
			return fmt.Errorf("piece %d is placed turned, and may not turn", i+1)
		}
	}
	switch {
	case p.Rows != nil || p.Height > 0 && p.Width > 0:
		return nil
	case p.Height > 0:
		return errors.New("the puzzle has no board, and a height without a width")
	case unsized:
		return nil
	case p.Width > 0:
		return errors.New("the puzzle has no board, and a width without a height; " + stripHint)
	}
	return errors.New(`the puzzle has no board, nor a height and a width; "packlab minimize" finds the smallest box`)
}

const stripHint = `"packlab minimize" finds the lowest strip`

// addPieces appends copies of the piece whose sides are written h and w.
func (p *Puzzle) addPieces(h, w, copies string) error {
	number := len(p.Pieces) + 1
	count, err := parsePositive(copies)
	if err != nil {
		return fmt.Errorf("piece %d has a count of %w", number, err)
	}
	if count > maxPieces-len(p.Pieces) {
		return errTooManyPieces
	}
	var sides [2]int
	for i, text := range [2]string{h, w} {
		sides[i], err = parseSide(text)
		if err != nil {
			return fmt.Errorf("piece %d has a side of %w", number, err)
		}
	}
	for range count {
		p.Pieces = append(p.Pieces, Piece{H: sides[0], W: sides[1]})
	}
	return nil
}

// setSide sets the board's "height" or "width".
func (p *Puzzle) setSide(name, text string) error {
	side, err := parseSide(text)
	switch {
	case err != nil:
		return fmt.Errorf("the board has a %s of %w", name, err)
	case name == "height":
		p.Height = side
	default:
		p.Width = side
	}
	return nil
}

// setPublishedHeight sets the height as the literature gives it. Its strips have
// -1, 0 or some huge number there, so what is no side at all makes a strip.
func (p *Puzzle) setPublishedHeight(text string, unsized bool) error {
	err := p.setSide("height", text)
	if err == nil || unsized {
		return nil
	}
	return fmt.Errorf("%w; %s", err, stripHint)
}

// parsePositive reads a number from 1 up. Its errors follow "has a count of".
func parsePositive(text string) (int, error) {
	n, err := scan.Whole(text)
	if err == nil && n < 1 {
		return 0, fmt.Errorf("%d", n)
	}
	return n, err
}

// parseSide reads a side of a piece or a board. Its errors follow "has a side of".
func parseSide(text string) (int, error) {
	side, err := parsePositive(text)
	if side > maxSide {
		return 0, fmt.Errorf("%d, past the limit of %d", side, maxSide)
	}
	return side, err
}

// checkRow refuses what cannot be the count-th row of a board.
func checkRow(row string, count int) error {
	if count > maxSide {
		return fmt.Errorf("the board is past the limit of %d rows", maxSide)
	}
	for _, cell := range row {
		if cell != '0' && cell != ' ' && cell != '.' {
			return fmt.Errorf("%q is neither a hole (0) nor solid (space or .)", cell)
		}
	}
	if len(row) > maxSide {
		return fmt.Errorf("the row is past the limit of %d cells", maxSide)
	}
	return nil
}

// plainSpaces undoes what a web page does to the spaces of a row.
func plainSpaces(row string) string { return strings.ReplaceAll(row, "\u00a0", " ") }

// readPlacement reads [row, col, turned], which messages call what. If the
// orientation is optional, [row, col] lies unturned.
func readPlacement(in *scan.Scanner, what string, optional bool) (Placement, error) {
	if !in.AtList() {
		return Placement{}, in.Expected("a placement as [row, col, turned]")
	}
	line, values := in.Peek().Line, make([]int, 0, 3)
	err := in.Items(func() error {
		if in.Peek().Kind != scan.Word || len(values) == 3 {
			return in.Expected("three numbers for a placement")
		}
		value, err := scan.Whole(string(in.Take().Text))
		if err != nil {
			return scan.Errorf(line, "%s has %w", what, err)
		}
		values = append(values, value)
		return nil
	})
	if err != nil {
		return Placement{}, err
	}
	if optional && len(values) == 2 {
		values = append(values, 0)
	}
	if len(values) != 3 || values[2]&^1 != 0 {
		return Placement{}, scan.Errorf(line, "%s is not [row, col, turned] with turned 0 or 1", what)
	}
	return Placement{values[0], values[1], values[2] == 1}, nil
}
