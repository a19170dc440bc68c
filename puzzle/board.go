package puzzle

import (
	"fmt"
	"unicode/utf8"

	"github.com/packlab/packlab/internal/grid"
)

// A Board is a rectangle of cells, each open or solid. It never changes, so it
// may be copied and shared freely.
type Board struct{ open grid.Grid }

// NewBoard returns a board whose open cells are those for which open returns
// true. If open is nil, all are.
func NewBoard(height, width int, open func(row, col int) bool) (Board, error) {
	if min(height, width) < 1 {
		return Board{}, fmt.Errorf("a board of %d x %d has no cells", height, width)
	}
	if max(height, width) > MaxSide {
		return Board{}, fmt.Errorf("a board of %d x %d is past the limit of %d cells a side", height, width, MaxSide)
	}
	g := grid.New(height, width)
	if open == nil {
		g.Flip(Rect{H: height, W: width})
		return Board{g}, nil
	}
	for row := range height {
		for col := range width {
			if open(row, col) {
				g.Set(row, col)
			}
		}
	}
	return Board{g}, nil
}

// ParseBoard returns the board that rows draw: '0' is open, and a space or '.'
// is solid. Short rows are padded with solid cells.
func ParseBoard(rows ...string) (Board, error) {
	width := 0
	for i, row := range rows {
		for _, cell := range row {
			if cell != '0' && cell != ' ' && cell != '.' {
				return Board{}, fmt.Errorf("row %d: %q is neither a hole (0) nor solid (space or .)", i+1, cell)
			}
		}
		width = max(width, utf8.RuneCountInString(row))
	}
	return NewBoard(len(rows), width, func(row, col int) bool {
		return col < len(rows[row]) && rows[row][col] == '0'
	})
}

// Height returns the number of rows.
func (b Board) Height() int { return b.open.H }

// Width returns the number of columns.
func (b Board) Width() int { return b.open.W }

// Open reports whether a cell is open. No cell outside the board is.
func (b Board) Open(row, col int) bool { return b.open.At(row, col) }

// AppendRow appends one row as machine words, (Width+63)/64 of them. Bit col%64
// of word col/64 is set if that cell is open.
func (b Board) AppendRow(words []uint64, row int) []uint64 { return append(words, b.open.Row(row)...) }

// Area returns the number of open cells.
func (b Board) Area() int { return b.open.Count() }

// Rows draws the board as ParseBoard reads it, with spaces for solid cells.
func (b Board) Rows() []string {
	rows, line := make([]string, b.Height()), make([]byte, b.Width())
	for row := range rows {
		for col := range line {
			line[col] = ' '
			if b.Open(row, col) {
				line[col] = '0'
			}
		}
		rows[row] = string(line)
	}
	return rows
}
