package jigsaw

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/packlab/packlab/puzzle/scan"
)

// Read reads records of the form "id north east south west", with N for no
// neighbour. They may come one a line, below a title or not, or in brackets as
// strings or as lists, as JSON and TopCoder write them. A header that names the four
// sides gives the order of the fields. file is the input's name, for messages.
func Read(r io.Reader, file string) ([]Piece, error) {
	const longestRecord = 256 << 20 // with the blanks before it, so that endless ones end
	in := reader{Scanner: scan.New(r, longestRecord), columns: []int{0, 1, 2, 3, 4}}
	in.skipTitles()
	err := in.Each(in.visit)
	if err == nil {
		err = in.endRecord()
	}
	if err == nil && len(in.pieces) == 0 {
		err = errors.New(`there is no record in it, such as "17 24 N 85 26"`)
	}
	if err != nil {
		return nil, scan.InFile(file, err)
	}
	return in.pieces, nil
}

type reader struct {
	*scan.Scanner
	pieces  []Piece
	columns []int // where in a record the id is, and then each side from north on
	fields  []ID  // of the record being read
	line    int   // where it began
}

// noTitle matches a line that begins as data does, or that ends as a record
// does: a record with a mistyped id must not be dropped as a title.
var noTitle = regexp.MustCompile(`(?i)^\s*([-+\d\[({]|/\*|["']\s*\d|\x00)|([\s,;]+(\d+|N)){4}\W*$`)

func (in *reader) skipTitles() {
	const most = 1000
	for range most {
		line, ok := in.PeekLine()
		if !ok || len(line) > scan.MaxText || noTitle.MatchString(line) && !strings.HasPrefix(line, "#") {
			return
		}
		in.readHeader(line)
		in.SkipLine()
	}
}

// sideWords are the names of a record's sides, by their place in it.
var sideWords = map[string]int{
	"north": 1, "n": 1, "top": 1, "up": 1, "east": 2, "e": 2, "right": 2,
	"south": 3, "s": 3, "bottom": 3, "down": 3, "west": 4, "w": 4, "left": 4,
}

// readHeader takes the order of the fields from a title that names each side once.
// Among five words the other one is the id, which otherwise comes first.
func (in *reader) readHeader(line string) {
	words := strings.FieldsFunc(strings.ToLower(line), func(r rune) bool { return !unicode.IsLetter(r) })
	var order []int
	for _, word := range words {
		if side := sideWords[word]; side > 0 {
			order = append(order, side)
		}
	}
	if !slices.Equal(slices.Sorted(slices.Values(order)), []int{1, 2, 3, 4}) {
		return
	}
	id := 0
	if len(words) == 5 {
		id = slices.IndexFunc(words, func(word string) bool { return sideWords[word] == 0 })
	}
	for column, field := range slices.Insert(order, id, 0) {
		in.columns[field] = column
	}
}

func (in *reader) visit(t *scan.Token, depth int) error {
	// A line's end ends a record, unless that has brackets of its own.
	if t.Indent >= 0 && depth < 2 {
		if err := in.endRecord(); err != nil {
			return err
		}
	}
	switch t.Kind {
	case ',', ';':
		if len(in.fields) < 5 {
			return nil
		}
		return in.endRecord()
	case scan.Word, scan.String:
		before := len(in.fields)
		for part := range t.Parts {
			if err := in.addField(part, t.Line); err != nil {
				return &scan.Error{Line: t.Line, Err: err}
			}
		}
		if len(in.fields) <= before+1 {
			return nil
		}
	}
	return in.endRecord()
}

func (in *reader) addField(text []byte, line int) error {
	isID := len(in.fields) == in.columns[0]
	if len(in.fields) == 0 {
		in.line = line
	}
	if len(in.fields) == 5 {
		return fmt.Errorf("the record of piece %v has more than four neighbours", in.fields[0])
	}
	if !isID && (len(text) == 1 && (text[0] == 'N' || text[0] == 'n') || bytes.EqualFold(text, []byte("null"))) {
		in.fields = append(in.fields, None)
		return nil
	}
	id, err := strconv.ParseUint(strings.TrimSuffix(string(text), ".0"), 10, 64) // as a spreadsheet may write it
	switch {
	case errors.Is(err, strconv.ErrRange) || err == nil && ID(id) == None:
		return fmt.Errorf("the id %s is past the limit of %v", scan.Quote(string(text)), None-1)
	case err != nil && isID:
		return fmt.Errorf("%s is no id; one is a whole number from 0 up", scan.Quote(string(text)))
	case err != nil:
		return fmt.Errorf("%s is neither an id, a whole number from 0 up, nor N", scan.Quote(string(text)))
	}
	in.fields = append(in.fields, ID(id))
	return nil
}

func (in *reader) endRecord() error {
	switch {
	case len(in.fields) == 0:
		return nil
	case len(in.fields) < 5:
		return scan.Errorf(in.line, `the record of piece %v has %d of the 5 fields "id north east south west"`,
			in.fields[0], len(in.fields))
	case len(in.pieces) == MaxPieces:
		return &scan.Error{Line: in.line, Err: errTooMany}
	}
	piece := Piece{ID: in.fields[in.columns[0]]}
	for side := range piece.Sides {
		piece.Sides[side] = in.fields[in.columns[1+side]]
	}
	in.pieces = append(in.pieces, piece)
	in.fields = in.fields[:0]
	in.Mark()
	return nil
}
