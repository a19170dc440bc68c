// Package draw draws a board with its pieces, in characters or as SVG. It takes
// plain structs, which package puzzle has checked.
package draw

import (
	"slices"
	"strconv"
)

// A Picture is a board and what lies on it. No tile or mark leaves the board.
type Picture struct {
	Name, Caption string
	Board         Board
	Tiles         []Tile
	Solved        bool   // Tiles are all the pieces, so that any other open cell is waste
	Marks         []Mark // the witness that there is no tiling
	Faults        bool   // the marks point out cells, and are no colouring
}

// A Board is a puzzle.Board.
type Board interface {
	Height() int
	Width() int
	Area() int
	Open(row, col int) bool
}

// A Rect is a block of cells, H high and W wide, whose top-left cell is (Row, Col).
type Rect struct{ Row, Col, H, W int }

// A Tile is a piece in its place.
type Tile struct {
	Rect
	Number int  // from 1
	Given  bool // it was placed in advance
}

// A Mark gives a weight other than 0 to each cell of a block.
type Mark struct {
	Rect
	Weight int64
}

// givenSign follows the number of a piece that was placed in advance.
const (
	givenSign = "*"
	givenKey  = givenSign + " placed in advance"
)

func (t Tile) label() string {
	if t.Given {
		return strconv.Itoa(t.Number) + givenSign
	}
	return strconv.Itoa(t.Number)
}

func (pic Picture) hasGiven() bool {
	return slices.ContainsFunc(pic.Tiles, func(t Tile) bool { return t.Given })
}

// covered returns the area of the tiles.
func (pic Picture) covered() int {
	area := 0
	for _, t := range pic.Tiles {
		area += t.H * t.W
	}
	return area
}

// solidBlocks covers the solid cells with runs, and joins equal runs of successive rows.
func solidBlocks(b Board) []Rect {
	if b.Area() == b.Height()*b.Width() {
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
