package puzzle

import (
	"slices"
	"strconv"
	"strings"
)

// A Picture shows a board and what a search made of it: the tiling, with pieces
// numbered from 1, or the witness that there is none. With a zero Result it
// shows the board alone. Pieces placed in advance are always shown, and marked.
type Picture struct {
	Puzzle *Puzzle
	Result Result
}

// TextOptions say how to draw in characters. The zero value works.
type TextOptions struct {
	Color bool // fill the pieces with ANSI colours; the outlines stay
	Width int  // the columns to stay within; 0 is 200
}

// drawing returns what there is to draw, and refuses what cannot be drawn truthfully.
func (pic Picture) drawing() (drawing, error) {
	p, solved := pic.Puzzle, pic.Result.Status == Solved
	err := p.validateAnySize()
	if solved {
		err = Verify(p, pic.Result.Solution)
	}
	if err != nil {
		return drawing{}, err
	}
	d := drawing{Name: p.Name, Caption: pic.caption(), Board: p.Board, Solved: solved, Faults: true}
	for i, piece := range p.Pieces {
		at, given := p.Placed[i]
		if solved {
			at = pic.Result.Solution[i]
		}
		if r, visible := clip(piece.At(at), p.Board); visible && (solved || given) {
			d.Tiles = append(d.Tiles, tile{Rect: r, Number: i + 1, Given: given})
		}
	}
	if pic.Result.Status != Infeasible {
		return d, nil
	}
	for _, m := range pic.Result.Witness {
		if r, visible := clip(m.Rect, p.Board); visible && m.Weight != 0 {
			d.Marks = append(d.Marks, Mark{Rect: r, Weight: m.Weight})
		}
		d.Faults = d.Faults && m.Weight == 1
	}
	return d, nil
}

// clip returns the part of r that lies on the board, if any does.
func clip(r Rect, board Board) (part Rect, visible bool) {
	part.Row, part.Col = max(r.Row, 0), max(r.Col, 0)
	part.H, part.W = min(r.Row+r.H, board.Height())-part.Row, min(r.Col+r.W, board.Width())-part.Col
	return part, part.H > 0 && part.W > 0
}

// caption says why there is no tiling to show, on one line.
func (pic Picture) caption() string {
	reason := strings.Join(strings.Fields(pic.Result.Reason), " ")
	switch {
	case pic.Result.Status == Infeasible:
		return strings.TrimSuffix("No tiling: "+reason, ": ")
	case pic.Result.Status == Unknown && reason != "":
		return "Undecided: " + reason
	}
	return ""
}

// A drawing is a board and what lies on it. No tile or mark leaves the board.
type drawing struct {
	Name, Caption string
	Board         Board
	Tiles         []tile
	Solved        bool   // Tiles are all the pieces, so that any other open cell is waste
	Marks         []Mark // the witness that there is no tiling; none weighs 0
	Faults        bool   // the marks point out cells, and are no colouring
}

// A tile is a piece in its place.
type tile struct {
	Rect
	Number int  // from 1
	Given  bool // it was placed in advance
}

// givenSign follows the number of a piece that was placed in advance.
const (
	givenSign = "*"
	givenKey  = givenSign + " placed in advance"
)

func (t tile) label() string {
	if t.Given {
		return strconv.Itoa(t.Number) + givenSign
	}
	return strconv.Itoa(t.Number)
}

func (d drawing) hasGiven() bool {
	return slices.ContainsFunc(d.Tiles, func(t tile) bool { return t.Given })
}

// covered returns the area of the tiles.
func (d drawing) covered() int {
	area := 0
	for _, t := range d.Tiles {
		area += t.H * t.W
	}
	return area
}
