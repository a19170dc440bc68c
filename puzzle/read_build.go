package puzzle

import (
	"cmp"
	"errors"
	"fmt"
)

// This file turns a finished draft into a puzzle, under the options of the reading.

// build returns the puzzle, as the options want it.
func (d *draft) build() (*Puzzle, error) {
	d.settleTurning()
	if err := d.validatePieces(); err != nil {
		return nil, err
	}
	if err := d.settleBoard(); err != nil {
		return nil, err
	}
	if d.options.Waste && !d.Waste {
		d.Waste, d.Expect, d.Tilings = true, Unknown, nil
	}
	if rotate := d.options.Rotate; rotate != nil {
		d.overruleTurning(*rotate)
	}
	return new(d.Puzzle), nil
}

// settleTurning joins the puzzle's rule and those of its pieces into NoRotate and Upright.
func (d *draft) settleTurning() {
	rotate := !d.NoRotate
	for _, own := range d.ownRotate {
		d.NoRotate = d.NoRotate && !own
	}
	for i := range d.Pieces {
		own, hasOwn := d.ownRotate[i]
		if !d.NoRotate && !own && (hasOwn || !rotate) {
			d.Upright = with(d.Upright, i, true)
		}
	}
}

// overruleTurning frees every piece or none. A piece that is placed turned in advance
// stays free: how it lies is part of the puzzle, and no solver's choice.
func (d *draft) overruleTurning(rotate bool) {
	if rotate && !d.NoRotate && d.Upright == nil || !rotate && d.NoRotate {
		return
	}
	d.forget()
	d.NoRotate, d.Upright = false, nil
	if rotate {
		return
	}
	for i := range d.Pieces {
		if !d.Placed[i].Turned {
			d.Upright = with(d.Upright, i, true)
		}
	}
	if len(d.Upright) == len(d.Pieces) {
		d.NoRotate, d.Upright = true, nil
	}
}

// forget drops what the file says is known, once the puzzle is no longer the file's.
func (d *draft) forget() { d.Expect, d.Tilings, d.Optimum = Unknown, nil, 0 }

const stripHint = `"packlab minimize" finds the lowest strip, and --board gives both sides`

// settleBoard makes the Board, or the Width of a strip, of the file's sides and the options'.
func (d *draft) settleBoard() (err error) {
	if err := cmp.Or(d.settleRows(), d.settlePerfect()); err != nil {
		return err
	}
	if d.options.Transpose {
		if err := d.transpose(); err != nil {
			return err
		}
	}
	heightErr, widthErr := d.supply("height", &d.height, d.options.Height), d.supply("width", &d.width, d.options.Width)
	switch err := cmp.Or(heightErr, widthErr); {
	case err != nil || d.rows != nil:
		return err
	case d.height > 0 && d.width == 0 && d.options.Transpose:
		return errors.New("transposed, the strip has a height and no width; to swap only the pieces' sides, " +
			"swap w and h in --layout")
	case d.height > 0 && d.width == 0:
		return errors.New("the puzzle has no board, and a height without a width")
	case d.height > 0:
		d.Board, err = NewBoard(d.height, d.width, nil)
		return err
	case !d.options.Unsized && d.width > 0:
		return errors.New("the puzzle has no board, and a width without a height; " + stripHint)
	case !d.options.Unsized:
		return errors.New(`the puzzle has no board; --board gives one, and "packlab minimize" finds the smallest box`)
	case d.seen["waste"] > 0 && !d.Waste && !d.options.Waste:
		return errors.New("the puzzle forbids waste and has no board, but a strip or a box may leave cells empty")
	}
	d.Width = d.width
	return nil
}

// settleRows makes the Board of the rows, if there are any.
func (d *draft) settleRows() (err error) {
	if d.rows == nil {
		return nil
	}
	if d.Board, err = ParseBoard(d.rows...); err != nil {
		return err
	}
	height, width := d.Board.Height(), d.Board.Width()
	d.height, d.width = cmp.Or(d.height, height), cmp.Or(d.width, width)
	if d.height != height || d.width != width {
		return fmt.Errorf("the rows make a board of %d x %d, but height and width say %d x %d",
			height, width, d.height, d.width)
	}
	return nil
}

// settlePerfect gives a table without a height the one that its pieces fill exactly.
func (d *draft) settlePerfect() error {
	if !d.perfect || d.options.Unsized || d.options.Height > 0 {
		return nil
	}
	area := areaOf(d.Pieces)
	if area%d.width != 0 {
		return fmt.Errorf("no perfect packing exists: the pieces' area of %d is not a multiple of the width %d; %s",
			area, d.width, stripHint)
	}
	d.height = area / d.width
	return nil
}

func areaOf(pieces []Piece) (area int) {
	for _, piece := range pieces {
		area += piece.H * piece.W
	}
	return area
}

// transpose mirrors the puzzle in its diagonal. It has as many tilings as before, but is another strip.
func (d *draft) transpose() (err error) {
	d.height, d.width = d.width, d.height
	for i, piece := range d.Pieces {
		d.Pieces[i] = Piece{H: piece.W, W: piece.H}
	}
	for i, at := range d.Placed {
		d.Placed[i] = Placement{Row: at.Col, Col: at.Row, Turned: at.Turned}
	}
	if d.height+d.width > 0 {
		d.Optimum = 0
	}
	if drawn := d.Board; d.rows != nil {
		d.Board, err = NewBoard(d.height, d.width, func(row, col int) bool { return drawn.Open(col, row) })
	}
	return err
}

// supply gives the board a side from the options, unless the file has it already.
func (d *draft) supply(name string, side *int, option int) error {
	switch {
	case option == 0 || option == *side:
		return nil
	case option < 0 || option > MaxSide:
		return fmt.Errorf("a %s is from 1 to %d, not %d", name, MaxSide, option)
	case *side != 0:
		return fmt.Errorf("the file's board has a %s of %d, and %d is asked for; --board and --width are "+
			"for a file that lacks the side", name, *side, option)
	}
	*side = option
	d.forget()
	return nil
}
