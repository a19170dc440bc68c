package puzzle

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/packlab/packlab/puzzle/scan"
)

// A draft is a puzzle while it is being read, in any form. The limits are checked
// as the text goes by, so that endless input is refused early and at its line.
type draft struct {
	*reader
	Puzzle // build sets its Board, Width and Upright

	start         int            // the line at which to report a fault of the whole
	seen          map[string]int // the line of each key that has been read
	rows          []string       // of the board; if nil, that is an open rectangle
	height, width int            // 0 if not given
	perfect       bool           // a missing height is the one that the pieces fill, unless strips are read
	ownRotate     map[int]bool   // for the pieces that say so themselves, whether they may turn

	// For the forms that read on after a wrong value: see read_json.go.
	indent int   // of the puzzle's first token
	fault  error // the first wrong value
}

func (in *reader) newDraft(start int) *draft {
	return &draft{reader: in, start: start, seen: map[string]int{}, ownRotate: map[int]bool{}}
}

var errTooManyPieces = fmt.Errorf("the pieces are past the limit of %d", MaxPieces)

// A writtenPiece is what a file says of one piece and its copies.
type writtenPiece struct {
	h, w, count string
	rotate      *bool      // nil if the puzzle's rule holds
	at          *Placement // nil unless it is placed in advance
}

// add appends the copies of a piece.
func (d *draft) add(piece writtenPiece) error {
	number := len(d.Pieces) + 1
	h, heightErr := parseSide(piece.h)
	w, widthErr := parseSide(piece.w)
	if err := cmp.Or(widthErr, heightErr); err != nil {
		return fmt.Errorf("piece %d has a side of %w", number, err)
	}
	count, err := parsePositive(piece.count)
	switch {
	case err != nil:
		return fmt.Errorf("piece %d has a count of %w", number, err)
	case count > MaxPieces-len(d.Pieces):
		return errTooManyPieces
	case piece.at != nil && count > 1:
		return fmt.Errorf("piece %d has several copies in one place", number)
	case piece.at != nil:
		d.Placed = with(d.Placed, len(d.Pieces), *piece.at)
	}
	for range count {
		if piece.rotate != nil {
			d.ownRotate[len(d.Pieces)] = *piece.rotate
		}
		d.Pieces = append(d.Pieces, Piece{H: h, W: w})
	}
	return nil
}

// with sets a key in a map that may be nil, as those of a plain puzzle are.
func with[V any](m map[int]V, key int, value V) map[int]V {
	if m == nil {
		m = map[int]V{}
	}
	m[key] = value
	return m
}

// checkRow refuses what cannot be the count-th row of a board.
func checkRow(row string, count int) error {
	if count > MaxGrid {
		return fmt.Errorf("the board is past the limit of %d rows", MaxGrid)
	}
	for _, cell := range row {
		if cell != '0' && cell != ' ' && cell != '.' {
			return fmt.Errorf("%q is neither a hole (0) nor solid (space or .)", cell)
		}
	}
	if len(row) > MaxGrid {
		return fmt.Errorf("the row is past the limit of %d cells", MaxGrid)
	}
	return nil
}

// setSide sets the board's "height" or "width".
func (d *draft) setSide(name, text string) error {
	side, err := parseSide(text)
	if err != nil {
		return fmt.Errorf("the board has a %s of %w", name, err)
	}
	given := &d.width
	if name == "height" {
		given = &d.height
	}
	if *given != 0 {
		return fmt.Errorf("%s is given twice", name)
	}
	*given = side
	return nil
}

// setPublishedHeight sets the height as the literature gives it. Its strips have
// -1 there, or 0 or some huge number, which is bad input where no strip is wanted.
func (d *draft) setPublishedHeight(text string) error {
	height, err := scan.Whole(text)
	if err != nil || 1 <= height && height <= MaxSide {
		return d.setSide("height", text)
	}
	if height == -1 || d.options.Unsized || d.options.Height > 0 {
		return nil
	}
	return fmt.Errorf("%w; %s", d.setSide("height", text), stripHint)
}

// build returns the puzzle, as the options want it.
func (d *draft) build() (*Puzzle, error) {
	if err := d.settleTurning(); err != nil {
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
func (d *draft) settleTurning() error {
	rotate := !d.NoRotate
	for _, own := range d.ownRotate {
		d.NoRotate = d.NoRotate && !own
	}
	for i := range d.Pieces {
		own, hasOwn := d.ownRotate[i]
		if !d.NoRotate && !own && (hasOwn || !rotate) {
			d.Upright = with(d.Upright, i, true)
		}
		switch at := d.Placed[i]; {
		case min(at.Row, at.Col) < 0 || max(at.Row, at.Col) >= MaxSide:
			return fmt.Errorf("piece %d is placed at row %d, column %d, which is on no board", i+1, at.Row, at.Col)
		case at.Turned && !d.MayTurn(i):
			return fmt.Errorf("piece %d is placed turned, and may not turn", i+1)
		}
	}
	return nil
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

// ParseSize reads the sides of a rectangle, written HxW.
func ParseSize(text string) (height, width int, err error) {
	h, w, ok := strings.Cut(plainTimes.Replace(text), "x")
	if !ok {
		return 0, 0, fmt.Errorf("expected a height and a width such as 4x6, found %s", scan.Quote(text))
	}
	h, w = strings.TrimSpace(h), strings.TrimSpace(w)
	var d draft
	err = cmp.Or(refuseThousands(h, w), d.setSide("height", h), d.setSide("width", w))
	return d.height, d.width, err
}

var plainTimes = strings.NewReplacer("X", "x", "×", "x")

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
	switch {
	case errors.Is(err, scan.ErrFraction):
		return 0, fmt.Errorf("%w; use a smaller unit, in which every side is a whole number", err)
	case side > MaxSide:
		return 0, fmt.Errorf("%d, past the limit of %d", side, MaxSide)
	}
	return side, err
}

var thousands = regexp.MustCompile(`^[1-9]\d{0,2}([.,' \x{202f}’]\d{3})+$`)

// refuseThousands refuses numbers such as 1,200 and 1.000, which mean one thing in
// one country and another in the next. Only JSON and code leave no doubt.
func refuseThousands(numbers ...string) error {
	for _, text := range numbers {
		if thousands.MatchString(text) {
			return fmt.Errorf("%s may have a thousands separator or be a fraction; write it in plain digits, "+
				"and in a smaller unit if it is a fraction", scan.Quote(text))
		}
	}
	return nil
}
