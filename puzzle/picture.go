package puzzle

import (
	"cmp"
	"errors"
	"io"
	"strings"

	"github.com/packlab/packlab/puzzle/internal/draw"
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

// WriteText draws the picture with box-drawing characters, three to a cell. A
// tiling too large for that is drawn without the rows and columns in which no
// piece begins, and a line says so. If that is still too large, the line is all.
func WriteText(w io.Writer, pic Picture, options TextOptions) error {
	plain, err := pic.plain()
	if err != nil {
		return err
	}
	return draw.Text(w, plain, cmp.Or(options.Width, 200), options.Color)
}

// WriteSVG writes one svg element that shows the pictures: a lone one by itself,
// several as a sheet with their puzzles' names. The element has no id, style
// sheet or link, so it can be a file or stand anywhere in an HTML page.
func WriteSVG(w io.Writer, pictures ...Picture) error {
	if len(pictures) == 0 {
		return errors.New("there is nothing to draw")
	}
	var all []draw.Picture
	for _, pic := range pictures {
		plain, err := pic.plain()
		if err != nil {
			return err
		}
		all = append(all, plain)
	}
	return draw.SVG(w, all)
}

// plain returns what there is to draw, and refuses what cannot be drawn truthfully.
func (pic Picture) plain() (draw.Picture, error) {
	p, solved := pic.Puzzle, pic.Result.Status == Solved
	err := p.validateAnySize()
	if solved {
		err = Verify(p, pic.Result.Solution)
	}
	if err != nil {
		return draw.Picture{}, err
	}
	plain := draw.Picture{Name: p.Name, Caption: pic.caption(), Board: p.Board, Solved: solved, Faults: true}
	for i, piece := range p.Pieces {
		at, given := p.Placed[i]
		if solved {
			at = pic.Result.Solution[i]
		}
		if r, visible := clip(piece.At(at), p.Board); visible && (solved || given) {
			plain.Tiles = append(plain.Tiles, draw.Tile{Rect: r, Number: i + 1, Given: given})
		}
	}
	if pic.Result.Status != Infeasible {
		return plain, nil
	}
	for _, m := range pic.Result.Witness {
		if r, visible := clip(m.Rect, p.Board); visible && m.Weight != 0 {
			plain.Marks = append(plain.Marks, draw.Mark{Rect: r, Weight: m.Weight})
		}
		plain.Faults = plain.Faults && m.Weight == 1
	}
	return plain, nil
}

// clip returns the part of r that lies on the board, if any does.
func clip(r Rect, board Board) (part draw.Rect, visible bool) {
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
