// Package missing names the absent pieces of a labelled jigsaw, as in TopCoder's
// MissingPuzzlePiece. Rows are lettered A to Z, then AA, AB and so on, and columns
// are numbered from 1: the last piece of 4 x 14 is D14.
//
// It takes time linear in the labels and the pieces, and one bit a piece.
package missing

import (
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"

	"github.com/packlab/packlab/puzzle/scan"
)

// MaxPieces is the limit on rows times columns.
const MaxPieces = 10_000_000

// Label names the piece at a row and a column, both counted from 0.
func Label(row, col int) string {
	var buffer [40]byte
	label := buffer[:0]
	for n := row + 1; n > 0; n = (n - 1) / 26 {
		label = append(label, byte('A'+(n-1)%26))
	}
	slices.Reverse(label)
	return string(strconv.AppendInt(label, int64(col)+1, 10))
}

// Find returns the labels of a puzzle of rows by cols that are not among labels,
// row by row. Case does not matter. A repeated, malformed or out-of-range label
// is an error.
func Find(rows, cols int, labels []string) ([]string, error) {
	t, err := newTally(rows, cols)
	if err != nil {
		return nil, err
	}
	for _, label := range labels {
		if err := t.add([]byte(label)); err != nil {
			return nil, err
		}
	}
	return slices.Collect(t.absent), nil
}

// Read is [Find] for labels in a stream, and holds none of them in memory. White
// space or commas separate them, and they may be quoted and in brackets. file is
// the stream's name, for messages.
func Read(rows, cols int, r io.Reader, file string) (iter.Seq[string], error) {
	t, err := newTally(rows, cols)
	if err != nil {
		return nil, err
	}
	const longestGap = 256 << 20 // between two labels, so that endless blanks end
	s := scan.New(r, longestGap)
	err = s.Each(func(token *scan.Token, _ int) error {
		if len(token.Text) > scan.MaxText {
			return scan.Errorf(token.Line, "%v is past the limit of %d bytes", token, scan.MaxText)
		}
		for label := range token.Parts {
			if err := t.add(label); err != nil {
				return &scan.Error{Line: token.Line, Err: err}
			}
			s.Mark()
		}
		return nil
	})
	if err != nil {
		return nil, scan.InFile(file, err)
	}
	return t.absent, nil
}

// A tally has bit row*cols+col set for each label seen.
type tally struct {
	rows, cols int
	seen       []uint64
}

func newTally(rows, cols int) (*tally, error) {
	if rows < 1 || cols < 1 {
		return nil, fmt.Errorf("a puzzle of %d x %d has no pieces", rows, cols)
	}
	if rows > MaxPieces/cols {
		return nil, fmt.Errorf("a puzzle of %d x %d is past the limit of %d pieces", rows, cols, MaxPieces)
	}
	return &tally{rows, cols, make([]uint64, (rows*cols+63)/64)}, nil
}

func (t *tally) add(label []byte) error {
	row, col, ok := parse(label)
	if !ok {
		return fmt.Errorf("%s is no label; one is letters and then a number, such as B12", scan.Quote(string(label)))
	}
	if row > t.rows || col < 1 || col > t.cols {
		return fmt.Errorf("label %s is out of range; the labels run from A1 to %s",
			scan.Quote(string(label)), Label(t.rows-1, t.cols-1))
	}
	bit := (row-1)*t.cols + col - 1
	if t.has(bit) {
		return fmt.Errorf("label %s is repeated", Label(row-1, col-1))
	}
	t.seen[bit/64] |= 1 << (bit % 64)
	return nil
}

func (t *tally) has(bit int) bool { return t.seen[bit/64]>>(bit%64)&1 != 0 }

// parse counts from 1. Numbers stop growing just past the limit, so none overflows.
func parse(label []byte) (row, col int, ok bool) {
	const lowerCase = 'a' - 'A'
	letters := 0
	for ; letters < len(label) && 'a' <= label[letters]|lowerCase && label[letters]|lowerCase <= 'z'; letters++ {
		row = min(26*row+int(label[letters]|lowerCase-'a')+1, MaxPieces+1)
	}
	for _, digit := range label[letters:] {
		if digit < '0' || digit > '9' {
			return 0, 0, false
		}
		col = min(10*col+int(digit-'0'), MaxPieces+1)
	}
	return row, col, 0 < letters && letters < len(label)
}

func (t *tally) absent(yield func(string) bool) {
	for bit := range t.rows * t.cols {
		if !t.has(bit) && !yield(Label(bit/t.cols, bit%t.cols)) {
			return
		}
	}
}
