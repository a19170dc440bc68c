package puzzle

import (
	"fmt"
	"math/bits"
)

// A Board is a rectangle of cells, each open or solid. It never changes, so it
// may be copied and shared freely.
type Board struct {
	height, width, area int
	words               []uint64 // the rows, one after another, as AppendRow gives them; nil if vast
}

// Vast reports whether a side is past MaxGrid. All cells of such a board are open, and
// it stores none of them.
func (b Board) Vast() bool { return max(b.height, b.width) > MaxGrid }

// NewBoard returns a board whose open cells are those for which open returns true. Its
// sides may be up to MaxGrid. If open is nil, all cells are, and they may be up to MaxSide.
func NewBoard(height, width int, open func(row, col int) bool) (Board, error) {
	switch side := max(height, width); {
	case min(height, width) < 1:
		return Board{}, fmt.Errorf("a board of %d x %d has no cells", height, width)
	case side > MaxGrid && open != nil:
		return Board{}, fmt.Errorf("a board of %d x %d is past the limit of %d cells a side for one that is drawn",
			height, width, MaxGrid)
	case side > MaxSide:
		return Board{}, fmt.Errorf("a board of %d x %d is past the limit of %d cells a side", height, width, MaxSide)
	case side > MaxGrid:
		return Board{height: height, width: width, area: height * width}, nil
	}
	b := Board{height: height, width: width}
	b.words = make([]uint64, height*b.stride())
	for row := range height {
		words := b.row(row)
		for col := 0; col < width; col += 64 {
			word := ^uint64(0) >> max(0, col+64-width)
			for bit := 0; open != nil && bit < min(64, width-col); bit++ {
				if !open(row, col+bit) {
					word &^= 1 << bit
				}
			}
			words[col/64] = word
			b.area += bits.OnesCount64(word)
		}
	}
	return b, nil
}

func (b Board) stride() int          { return (b.width + 63) / 64 }
func (b Board) row(row int) []uint64 { return b.words[row*b.stride() : (row+1)*b.stride()] }

// ParseBoard returns the board that rows draw: '0' is open, and a space or '.'
// is solid. Short rows are padded with solid cells.
func ParseBoard(rows ...string) (Board, error) {
	width := 0
	for i, row := range rows {
		if err := checkCells(row); err != nil {
			return Board{}, fmt.Errorf("row %d: %w", i+1, err)
		}
		width = max(width, len(row))
	}
	return NewBoard(len(rows), width, func(row, col int) bool {
		return col < len(rows[row]) && rows[row][col] == '0'
	})
}

func checkCells(row string) error {
	for _, cell := range row {
		if cell != '0' && cell != ' ' && cell != '.' {
			return fmt.Errorf("%q is neither open (0) nor solid (space or .)", cell)
		}
	}
	return nil
}

// Height returns the number of rows.
func (b Board) Height() int { return b.height }

// Width returns the number of columns.
func (b Board) Width() int { return b.width }

// Open reports whether a cell is open. No cell outside the board is.
func (b Board) Open(row, col int) bool {
	inside := uint(row) < uint(b.height) && uint(col) < uint(b.width)
	return inside && (b.words == nil || b.words[row*b.stride()+col>>6]>>(col&63)&1 != 0)
}

// AppendRow appends one row as machine words, (Width+63)/64 of them. Bit col%64
// of word col/64 is set if that cell is open.
func (b Board) AppendRow(words []uint64, row int) []uint64 {
	if !b.Vast() {
		return append(words, b.row(row)...)
	}
	for col := 0; col < b.width; col += 64 {
		words = append(words, ^uint64(0)>>max(0, col+64-b.width))
	}
	return words
}

// Area returns the number of open cells.
func (b Board) Area() int { return b.area }

// Solid returns the number of solid cells.
func (b Board) Solid() int { return b.height*b.width - b.area }

// SolidBlocks covers the solid cells with runs, and joins equal runs of successive rows.
func (b Board) SolidBlocks() []Rect {
	if b.Solid() == 0 {
		return nil
	}
	var blocks []Rect
	latest := make([]int, b.Width()) // 1 + the last block that starts in each column
	for row := range b.Height() {
		for col := 0; col < b.Width(); col++ {
			start := col
			for col < b.Width() && !b.Open(row, col) {
				col++
			}
			switch i := latest[start] - 1; {
			case col == start:
			case i >= 0 && blocks[i].Row+blocks[i].H == row && blocks[i].W == col-start:
				blocks[i].H++
			default:
				blocks = append(blocks, Rect{Row: row, Col: start, H: 1, W: col - start})
				latest[start] = len(blocks)
			}
		}
	}
	return blocks
}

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
