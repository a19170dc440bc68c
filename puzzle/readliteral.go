package puzzle

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/packlab/packlab/internal/input/scan"
)

// A draft is a puzzle being read from JSON, JavaScript or Python literals.
//
// Its methods return an error when they have lost their place in the text. A
// wrong value they only note, and read on: the puzzle's name may come later, and
// so may other puzzles on the same line.
type draft struct {
	*reader
	Puzzle
	line, indent  int // of its first token
	seen          map[string]bool
	rows          []string
	height, width int
	fault         error // the first wrong value
}

func (d *draft) note(line int, err error) {
	if d.fault == nil && err != nil {
		d.fault = &scan.Error{Line: line, Err: err}
	}
}

// reject notes that the next value is not what is wanted, and passes it.
func (d *draft) reject(wanted string) error {
	err := d.Expected(wanted)
	if d.SkipValue(d.indent) != nil {
		return err
	}
	d.fault = cmp.Or(d.fault, err)
	return nil
}

func (d *draft) readObject() error {
	first := d.Peek()
	if d.line, d.indent = first.Line, max(first.Indent, 0); first.Kind != '{' {
		return d.Expected("a puzzle in braces")
	}
	if err := d.Fields(d.readField); err != nil {
		return err
	}
	d.finish()
	return nil
}

var fieldReaders = map[string]func(*draft) error{
	"board":   (*draft).readRows,
	"pieces":  (*draft).readPieces,
	"height":  func(d *draft) error { return d.readSide("height", &d.height) },
	"width":   func(d *draft) error { return d.readSide("width", &d.width) },
	"name":    (*draft).readName,
	"rotate":  (*draft).readRotate,
	"expect":  (*draft).readExpect,
	"tilings": (*draft).readTilings,
}

func (d *draft) readField(key string, line int) error {
	read, known := fieldReaders[key]
	switch t := d.Peek(); {
	case !known:
		d.warn(line, fmt.Sprintf("the key %s is ignored", scan.Quote(key)))
	case d.seen[key]:
		d.note(line, fmt.Errorf("%s is given twice", key))
	case t.Kind == scan.Word && (t.Is("null") || t.Is("None")):
	default:
		if d.seen == nil {
			d.seen = map[string]bool{}
		}
		d.seen[key] = true
		return read(d)
	}
	return d.SkipValue(d.indent)
}

func (d *draft) readRows() error {
	if !d.AtList() {
		return d.reject("the board as a list of rows")
	}
	return d.Items(func() error {
		if d.Peek().Kind != scan.String {
			return d.reject("a row in quotes")
		}
		t := d.Take()
		row := plainSpaces(string(t.Text))
		err := checkRow(row, len(d.rows)+1)
		if len(d.rows) == MaxSide {
			return &scan.Error{Line: t.Line, Err: err}
		}
		if err != nil {
			d.note(t.Line, err)
			row = ""
		}
		d.rows = append(d.rows, row)
		return nil
	})
}

func (d *draft) readPieces() error {
	if !d.AtList() {
		return d.reject("the pieces as a list of [h, w]")
	}
	count := 0
	return d.Items(func() error {
		line := d.Peek().Line
		if count++; count > MaxPieces {
			return &scan.Error{Line: line, Err: errTooManyPieces}
		}
		if !d.AtList() {
			return d.reject(fmt.Sprintf("piece %d as [h, w]", count))
		}
		sides := make([]string, 0, 2)
		err := d.Items(func() error {
			if len(sides) == 2 && d.Peek().Kind == scan.Word {
				return scan.Errorf(line, "piece %d has more than two sides", count)
			}
			if d.Peek().Kind != scan.Word {
				return d.reject(fmt.Sprintf("a side of piece %d as a number", count))
			}
			sides = append(sides, string(d.Take().Text))
			return nil
		})
		if err == nil && len(sides) == 2 {
			d.note(line, d.addPieces(sides[0], sides[1], 1))
		} else if err == nil {
			d.note(line, fmt.Errorf("piece %d needs two sides, as in [2, 3]", count))
		}
		return err
	})
}

func (d *draft) readSide(key string, side *int) (err error) {
	if d.Peek().Kind != scan.Word {
		return d.reject("the " + key + " as a number")
	}
	t := d.Take()
	if *side, err = parseSide(string(t.Text)); err != nil {
		d.note(t.Line, fmt.Errorf("the board has a %s of %w", key, err))
	}
	return nil
}

func (d *draft) readName() error {
	if t := d.Peek(); t.Kind != scan.String && t.Kind != scan.Word || len(t.Text) > scan.MaxText {
		return d.reject(fmt.Sprintf("a name in quotes, within the limit of %d bytes", scan.MaxText))
	}
	d.Name = strings.ToValidUTF8(string(d.Take().Text), "\ufffd")
	return nil
}

func (d *draft) readRotate() error {
	if t := d.Peek(); !t.Is("true") && !t.Is("false") {
		return d.reject("true or false for rotate")
	}
	d.NoRotate = d.Take().Is("false")
	return nil
}

func (d *draft) readExpect() error {
	for _, status := range []Status{Solved, Infeasible} {
		if d.Peek().Is(status.String()) {
			d.Take()
			d.Expect = status
			return nil
		}
	}
	return d.reject(`"solved" or "infeasible" for expect`)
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

// finish makes the board, and notes what is missing.
func (d *draft) finish() {
	var err error
	switch {
	case d.fault != nil:
	case d.seen["board"]:
		d.Board, err = ParseBoard(d.rows...)
		h, w := d.Board.Height(), d.Board.Width()
		if err == nil && (cmp.Or(d.height, h) != h || cmp.Or(d.width, w) != w) {
			err = fmt.Errorf("the rows make a board of %d x %d, but height and width say %d x %d", h, w, cmp.Or(d.height, h), cmp.Or(d.width, w))
		}
	case d.seen["height"] && d.seen["width"]:
		d.Board, err = NewBoard(d.height, d.width, nil)
	default:
		err = errors.New("the puzzle has no board, nor a height and a width")
	}
	if d.note(d.line, err); !d.seen["pieces"] {
		d.note(d.line, errors.New("the puzzle has no list of pieces"))
	}
}
