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
	if err := checkCells(row); err != nil {
		return err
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
