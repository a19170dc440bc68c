package puzzle

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"regexp"
	"strings"

	"github.com/packlab/packlab/puzzle/scan"
)

// This file reads one puzzle from JSON, or from JavaScript or Python literals.
//
// Its methods return an error when they have lost their place in the text. A wrong
// value they only note as the draft's fault, and read on: the puzzle's name may come
// later, and so may other puzzles on the same line.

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

// skipUnknown passes the value of a key that is none of the known ones. Unless that is a note, it is a fault.
func (d *draft) skipUnknown(key string, line int, known ...string) error {
	if d.fault == nil && !isNote(key) {
		d.note(line, unknownKey(key, known...))
	}
	if next := d.Peek(); next.Kind != '{' || next.Line != line { // on another line, it may be the next puzzle
		return d.SkipValue(d.indent)
	}
	return d.Fields(func(inner string, line int) error {
		if n := parseName(inner); n.exact && (n.meaning == "rotate" || n.meaning == "waste") {
			d.note(line, fmt.Errorf("%s is a rule, and would be lost inside %s", scan.Quote(inner), scan.Quote(key)))
		}
		return d.SkipValue(d.indent)
	})
}

// skipNull passes the next value if it is null.
func skipNull(in *scan.Scanner) bool {
	t := in.Peek()
	return t.Kind == scan.Word && (t.Is("null") || t.Is("None")) && in.Accept(scan.Word)
}

// readFields reads the object that is next, and records the line of each key in seen.
func (d *draft) readFields(seen map[string]int, read func(key string, line int) error) error {
	return d.Fields(func(key string, line int) error {
		if seen[key] > 0 && !isNote(key) {
			d.note(line, fmt.Errorf("%s is given twice", key))
		}
		if d.fault == nil && (len(seen) < 100 || !isNote(key)) { // so that endless keys take no memory
			seen[key] = line
		}
		return read(key, line)
	})
}

func (d *draft) readObject() error {
	first := d.Peek()
	d.start, d.indent = first.Line, max(first.Indent, 0)
	if first.Kind != '{' {
		return d.Expected("a puzzle in braces")
	}
	err := d.readFields(d.seen, d.readValue)
	if err == nil {
		d.checkKeys()
	}
	return err
}

// readValue reads the value of a puzzle's key.
func (d *draft) readValue(key string, line int) error {
	switch key {
	case "board":
		return d.readRows()
	case "pieces":
		return d.readList("the pieces as a list of [h, w]", d.readPiece)
	case "height", "width":
		return d.readNumber(key, func(text string) error { return d.setSide(key, text) })
	case "rotate":
		return d.readBool(key, func(value bool) { d.NoRotate = !value })
	case "waste":
		return d.readBool(key, func(value bool) { d.Waste = value })
	case "name", "expect", "tilings", "optimum":
		return d.readKnown(key)
	case "objects":
		return d.readList("the objects as a list", d.readSheet)
	case "items":
		return d.readList("the items as a list", d.readItem)
	}
	return d.skipUnknown(key, line,
		"board", "height", "width", "pieces", "rotate", "waste", "name", "expect", "tilings", "optimum")
}

// checkKeys notes what is missing, or at odds with the rest.
func (d *draft) checkKeys() {
	switch {
	case d.seen["pieces"] == 0 && d.seen["items"] == 0:
		d.note(d.start, errors.New("the puzzle has no list of pieces"))
	case d.seen["pieces"] > 0 && d.seen["items"] > 0:
		d.note(d.start, errors.New("the puzzle has both pieces and items"))
	}
}

// readNumber hands the text of the next value to set.
func (d *draft) readNumber(key string, set func(text string) error) error {
	if t := d.Peek(); t.Kind != scan.Word || t.Is("null") || t.Is("None") {
		return d.reject("the " + key + " as a number")
	}
	t := d.Take()
	d.note(t.Line, set(string(t.Text)))
	return nil
}

// into returns a function for readNumber that keeps the text.
func into(kept *string) func(string) error {
	return func(text string) error {
		*kept = text
		return nil
	}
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
	d.rows = []string{}
	return d.Items(func() error {
		if d.Peek().Kind != scan.String {
			return d.reject("a row in quotes")
		}
		t := d.Take()
		row := plainSpaces(string(t.Text))
		err := checkRow(row, len(d.rows)+1)
		if len(d.rows) == MaxGrid {
			return scan.At(t.Line, err)
		}
		if err != nil {
			d.note(t.Line, err)
			row = ""
		}
		d.rows = append(d.rows, row)
		return nil
	})
}

// readList reads a list that may have an item for each piece.
func (d *draft) readList(wanted string, item func() error) error {
	if !d.AtList() {
		return d.reject(wanted)
	}
	items := 0
	return d.Items(func() error {
		items++
		if items > MaxPieces {
			return scan.At(d.Peek().Line, errTooManyPieces)
		}
		return item()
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

// readPiece reads [h, w], or an object with that as its size.
func (d *draft) readPiece() error {
	piece, line := writtenPiece{count: "1"}, d.Peek().Line
	var err error
	if d.atObject() {
		err = d.readFields(map[string]int{}, func(key string, line int) error {
			return d.readPieceValue(&piece, key, line)
		})
	} else {
		err = d.readSize(&piece)
	}
	switch {
	case err != nil || d.fault != nil:
	case piece.w == "":
		d.note(line, fmt.Errorf(`piece %d has no size, as in {"size": [2, 3]}`, len(d.Pieces)+1))
	default:
		d.note(line, d.add(piece))
	}
	return err
}

func (d *draft) readPieceValue(piece *writtenPiece, key string, line int) error {
	switch key {
	case "size":
		return d.readSize(piece)
	case "count":
		return d.readNumber(key, into(&piece.count))
	case "rotate":
		return d.readBool(key, func(value bool) { piece.rotate = &value })
	case "at":
		if !d.AtList() {
			return d.reject("[row, col, turned] for at")
		}
		return d.readPlace(piece)
	}
	return d.skipUnknown(key, line, "size", "count", "rotate", "at")
}

// readPlace reads where a piece is placed in advance, as an answer would give it.
func (d *draft) readPlace(piece *writtenPiece) error {
	at, err := readPlacement(d.Scanner, fmt.Sprint("the place of piece ", len(d.Pieces)+1), true)
	piece.at = &at
	return err
}

// readSize reads [h, w].
func (d *draft) readSize(piece *writtenPiece) error {
	number, line := len(d.Pieces)+1, d.Peek().Line
	if !d.AtList() {
		return d.reject(fmt.Sprintf("piece %d as [h, w]", number))
	}
	err := d.Items(func() error {
		switch {
		case d.Peek().Kind != scan.Word:
			return d.reject(fmt.Sprintf("a side of piece %d as a number", number))
		case piece.h == "":
			piece.h = string(d.Take().Text)
		case piece.w == "":
			piece.w = string(d.Take().Text)
		default:
			const copies = `{"size": [2, 3], "count": 4}`
			return scan.Errorf(line, "piece %d has more than two sides; copies are written %s", number, copies)
		}
		return nil
	})
	if err == nil && piece.w == "" {
		d.note(line, fmt.Errorf("piece %d needs two sides, as in [2, 3]", number))
	}
	return err
}

// readKnown reads the puzzle's name, or what is known of it. Neither is a rule, so either may be null.
func (d *draft) readKnown(key string) error {
	if skipNull(d.Scanner) {
		return nil
	}
	t := d.Peek()
	text, isText := string(t.Text), (t.Kind == scan.String || t.Kind == scan.Word) && len(t.Text) <= scan.MaxText
	switch key {
	case "name":
		if !isText {
			return d.reject(fmt.Sprintf("a name in quotes, within the limit of %d bytes", scan.MaxText))
		}
		d.Name = strings.ToValidUTF8(text, "\ufffd")
	case "expect":
		if !isText || d.Expect.UnmarshalText([]byte(strings.ToLower(text))) != nil || d.Expect == Unknown {
			return d.reject(`"solved" or "infeasible" for expect`)
		}
	case "tilings":
		count, ok := new(big.Int).SetString(text, 10)
		if !isText || !ok || count.Sign() < 0 {
			return d.reject(fmt.Sprintf("a count of at most %d digits for tilings", scan.MaxText))
		}
		d.Tilings = count
	case "optimum":
		optimum, err := parsePositive(text)
		if !isText || err != nil {
			return d.reject("a whole number from 1 up for optimum")
		}
		d.Optimum = optimum
	}
	d.Take()
	return nil
}
