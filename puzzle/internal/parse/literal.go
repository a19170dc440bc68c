package parse

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strings"

	"github.com/packlab/packlab/puzzle/scan"
)

// A draft is a puzzle being read from JSON, JavaScript or Python literals.
//
// Its methods return an error when they have lost their place in the text. A
// wrong value they only note, and read on: the puzzle's name may come later, and
// so may other puzzles on the same line.
type draft struct {
	*reader
	Puzzle
	indent  int            // of its first token
	seen    map[string]int // the line of each key that has been read
	fault   error          // the first wrong value
	dataset *draft         // what the keys of OR-Datasets say, if there are any
}

func (d *draft) note(line int, err error) { d.fault = cmp.Or(d.fault, scan.At(line, err)) }

// reject notes that the next value is not what is wanted, and passes it.
func (d *draft) reject(wanted string) error {
	unwanted := d.Expected(wanted)
	if err := d.SkipValue(d.indent); err != nil {
		return unwanted
	}
	d.fault = cmp.Or(d.fault, unwanted)
	return nil
}

// A fieldReader reads the value of a key, or returns errUnknownKey.
type fieldReader func(key string, line int) error

var errUnknownKey = errors.New("the key is unknown")

// readField has read take the value that is next, unless that is null, and
// records its key in seen.
func (d *draft) readField(seen map[string]int, key string, line int, read fieldReader) error {
	switch t := d.Peek(); {
	case seen[key] > 0:
		d.note(line, fmt.Errorf("%s is given twice", key))
	case t.Kind == scan.Word && (t.Is("null") || t.Is("None")):
	default:
		if err := read(key, line); err != errUnknownKey {
			seen[key] = line
			return err
		}
		d.ignore(key, line)
	}
	return d.SkipValue(d.indent)
}

func (d *draft) ignore(key string, line int) {
	d.warn(line, fmt.Sprintf("the key %s is ignored", scan.Quote(key)))
}

// readFields reads the object that is next, and returns the line of each known key.
func (d *draft) readFields(read fieldReader) (map[string]int, error) {
	seen := map[string]int{}
	return seen, d.Fields(func(key string, line int) error { return d.readField(seen, key, line, read) })
}

func (d *draft) readObject() (err error) {
	first := d.Peek()
	d.Start, d.indent = first.Line, max(first.Indent, 0)
	if first.Kind != '{' {
		return d.Expected("a puzzle in braces")
	}
	d.seen, err = d.readFields(d.readValue)
	if err == nil {
		d.finish()
	}
	return err
}

// readValue is the fieldReader of a puzzle.
func (d *draft) readValue(key string, line int) error {
	switch key {
	case "board":
		return d.readRows()
	case "pieces":
		return d.readPieces()
	case "height", "width":
		return d.readNumber(key, func(text string) error { return d.setSide(key, text) })
	case "name":
		return d.readName()
	case "rotate":
		return d.readBool(key, func(value bool) { d.NoRotate = !value })
	case "waste":
		return d.readBool(key, func(value bool) { d.Waste = value })
	case "expect":
		return d.readExpect()
	case "tilings":
		return d.readTilings()
	case "optimum":
		return d.readNumber(key, d.setOptimum)
	case "objects", "items":
		return d.readDataset(key)
	}
	return errUnknownKey
}

func (d *draft) readNumber(key string, set func(text string) error) error {
	if d.Peek().Kind != scan.Word {
		return d.reject("the " + key + " as a number")
	}
	t := d.Take()
	d.note(t.Line, set(string(t.Text)))
	return nil
}

func (d *draft) readBool(key string, set func(bool)) error {
	if t := d.Peek(); !t.Is("true") && !t.Is("false") {
		return d.reject("true or false for " + key)
	}
	set(d.Take().Is("true"))
	return nil
}

func (d *draft) readRows() error {
	if !d.AtList() {
		return d.reject("the board as a list of rows")
	}
	d.Rows = []string{}
	return d.Items(func() error {
		if d.Peek().Kind != scan.String {
			return d.reject("a row in quotes")
		}
		t := d.Take()
		row := plainSpaces(string(t.Text))
		err := checkRow(row, len(d.Rows)+1)
		if len(d.Rows) == maxSide {
			return scan.At(t.Line, err)
		}
		if err != nil {
			d.note(t.Line, err)
			row = ""
		}
		d.Rows = append(d.Rows, row)
		return nil
	})
}

// readList reads a list that may have an item for each piece, numbered from 1.
func (d *draft) readList(wanted string, item func(number int) error) error {
	if !d.AtList() {
		return d.reject(wanted)
	}
	number := 0
	return d.Items(func() error {
		number++
		if number > maxPieces {
			return scan.At(d.Peek().Line, errTooManyPieces)
		}
		return item(number)
	})
}

var puzzleKey = regexp.MustCompile(`(?i)\b(board|pieces|items)["']?\s*:`)

// atObject reports whether an object that belongs to this puzzle is next, and not
// the puzzle on the line after one that was cut off.
func (d *draft) atObject() bool {
	t := d.Peek()
	if t.Kind != '{' || t.Indent < 0 || t.Indent > d.indent {
		return t.Kind == '{'
	}
	rest, _ := d.PeekLine()
	return !puzzleKey.MatchString(rest)
}

func (d *draft) readPieces() error {
	return d.readList("the pieces as a list of [h, w]", func(number int) error {
		if d.atObject() {
			return d.readPieceObject(number)
		}
		return d.readSize(number)
	})
}

// readSize reads [h, w], and adds that piece.
func (d *draft) readSize(number int) error {
	if !d.AtList() {
		return d.reject(fmt.Sprintf("piece %d as [h, w]", number))
	}
	line, sides := d.Peek().Line, make([]string, 0, 2)
	err := d.Items(func() error {
		if d.Peek().Kind != scan.Word {
			return d.reject(fmt.Sprintf("a side of piece %d as a number", number))
		}
		if len(sides) == 2 {
			return scan.Errorf(line, "piece %d has more than two sides", number)
		}
		sides = append(sides, string(d.Take().Text))
		return nil
	})
	switch {
	case err != nil:
	case len(sides) == 2:
		d.note(line, d.addPieces(sides[0], sides[1], "1"))
	default:
		d.note(line, fmt.Errorf("piece %d needs two sides, as in [2, 3]", number))
	}
	return err
}

// readPieceObject reads a piece that has rules of its own.
func (d *draft) readPieceObject(number int) error {
	var rotate *bool
	var at *Placement
	line := d.Peek().Line
	seen, err := d.readFields(func(key string, _ int) error {
		switch key {
		case "size":
			return d.readSize(number)
		case "rotate":
			return d.readBool(key, func(value bool) { rotate = &value })
		case "at":
			placement, err := readPlacement(d.Scanner, fmt.Sprint("the place of piece ", number), true)
			at = &placement
			return err
		}
		return errUnknownKey
	})
	switch {
	case err != nil || d.fault != nil:
	case seen["size"] == 0:
		d.note(line, fmt.Errorf(`piece %d has no size, as in {"size": [2, 3]}`, number))
	default:
		piece := &d.Pieces[len(d.Pieces)-1]
		piece.Rotate, piece.At = rotate, at
	}
	return err
}

func (d *draft) readName() error {
	if t := d.Peek(); t.Kind != scan.String && t.Kind != scan.Word || len(t.Text) > scan.MaxText {
		return d.reject(fmt.Sprintf("a name in quotes, within the limit of %d bytes", scan.MaxText))
	}
	d.Name = strings.ToValidUTF8(string(d.Take().Text), "\ufffd")
	return nil
}

func (d *draft) readExpect() error {
	if t := d.Peek(); !t.Is("solved") && !t.Is("infeasible") {
		return d.reject(`"solved" or "infeasible" for expect`)
	}
	d.Expect = strings.ToLower(string(d.Take().Text))
	return nil
}

func (d *draft) readTilings() error {
	text := d.Peek().Text
	count, ok := new(big.Int).SetString(string(text), 10)
	if !ok || count.Sign() < 0 || len(text) > scan.MaxText {
		return d.reject(fmt.Sprintf("a count of at most %d digits for tilings", scan.MaxText))
	}
	d.Take()
	d.Tilings = count
	return nil
}

func (d *draft) setOptimum(text string) (err error) {
	d.Optimum, err = parsePositive(text)
	if err != nil {
		return fmt.Errorf("the puzzle has an optimum of %w", err)
	}
	return nil
}

// finish notes what is missing, or at odds with the rest.
func (d *draft) finish() {
	height, width := len(d.Rows), 0
	for _, row := range d.Rows {
		width = max(width, len(row))
	}
	if h, w := cmp.Or(d.Height, height), cmp.Or(d.Width, width); d.Rows != nil && (h != height || w != width) {
		d.note(d.Start, fmt.Errorf("the rows make a board of %d x %d, but height and width say %d x %d", height, width, h, w))
	}
	d.adoptDataset()
	if d.seen["pieces"] == 0 && d.seen["items"] == 0 {
		d.note(d.Start, errors.New("the puzzle has no list of pieces"))
	}
}
