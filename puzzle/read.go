package puzzle

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/packlab/packlab/internal/input/scan"
)

// maxInput is the limit on the bytes that one puzzle may take up in a file.
const maxInput = 256 << 20

// ReadOptions say how to read puzzles. The zero value works.
type ReadOptions struct {
	File   string       // the input's name, for messages
	Warn   func(string) // told of anything that is ignored
	Layout string       // one of Layouts, for a file of bare numbers that fits several
}

// A ReadError stands for one puzzle that could not be read.
type ReadError struct {
	File string
	Line int    // from 1, or 0 if no one line is at fault
	Name string // the puzzle's name, if reading got so far
	Err  error
}

func (e *ReadError) Error() string {
	err := e.Err
	if e.Line > 0 {
		err = &scan.Error{Line: e.Line, Err: err}
	}
	return scan.InFile(e.File, err).Error()
}

func (e *ReadError) Unwrap() error { return e.Err }

// Read yields the puzzles in r, in order, each as soon as it has been read. It
// tells these forms apart by their first lines:
//
//   - JSON: an object, an array of them, or one a line;
//   - rows under "board:", then a list after "pieces:";
//   - JavaScript or Python that assigns lists to board and pieces;
//   - the bare numbers of the literature's [Layouts].
//
// A puzzle that cannot be read yields a [*ReadError] in its place, and reading
// goes on with the next. Input without any puzzle yields one too.
func Read(r io.Reader, options ReadOptions) iter.Seq2[*Puzzle, error] {
	return func(yield func(*Puzzle, error) bool) {
		in := reader{Scanner: scan.New(r, maxInput), options: options, yield: yield}
		in.read()
		if !in.yielded {
			in.emit(nil, errors.New("there is no puzzle in it"))
		}
	}
}

// A reader holds what the parsers of all forms share.
type reader struct {
	*scan.Scanner
	options ReadOptions
	warned  map[string]bool

	yield   func(*Puzzle, error) bool
	yielded bool
	stopped bool // the caller wants no more
}

// emit yields a puzzle or its error. With an error, p may be nil or partly read.
func (in *reader) emit(p *Puzzle, err error) {
	if in.stopped {
		return
	}
	in.yielded = true
	if err == nil {
		in.stopped = !in.yield(p, nil)
		return
	}
	located := &ReadError{File: in.options.File, Err: err}
	if at, ok := err.(*scan.Error); ok {
		located.Line, located.Err = at.Line, at.Err
	}
	if p != nil {
		located.Name = p.Name
	}
	in.stopped = !in.yield(nil, located)
}

// warn says each thing once for a file, as a batch may repeat it on every line.
func (in *reader) warn(line int, message string) {
	const most = 100
	if in.options.Warn == nil || in.warned[message] || len(in.warned) == most {
		return
	}
	if in.warned == nil {
		in.warned = map[string]bool{}
	}
	in.warned[message] = true
	in.options.Warn(scan.InFile(in.options.File, scan.Errorf(line, "%s", message)).Error())
}

// The lines that give a form away, once trimmed. Any line before one is a title.
var (
	jsonStart  = regexp.MustCompile(`^(\[\s*)?(\{\s*(["'}]|\w+\s*:)|[{\[]\s*($|#|//|/\*)|\[\s*\]$)`)
	typedStart = regexp.MustCompile(`(?i)^board\s*:\s*(#.*)?$`)
	kataStart  = regexp.MustCompile(`(?i)^(/\*.*?\*/\s*)?((let|const|var)\s+)?(board|pieces)\s*=\s*([\[(#/]|$)`)
)

// A title is a line that came before the form was known.
type title struct {
	line    int
	excerpt string
}

// read finds the form of the input and hands over to its parser. Bare numbers
// are known only at the end, because a title may be a number too.
func (in *reader) read() {
	if layout := in.options.Layout; layout != "" && !slices.Contains(Layouts(), layout) {
		in.emit(nil, fmt.Errorf("no layout is called %q; there are %s", layout, strings.Join(Layouts(), ", ")))
		return
	}
	const mostTitles = 1000
	var titles []title
	var numbers table
	inComment := false
	for ; len(titles) < mostTitles && !numbers.overflows(); in.SkipLine() {
		whole, ok := in.PeekLine()
		if !ok {
			break
		}
		line := strings.TrimSpace(strings.Trim(whole, "\ufeff\x1a"))
		switch {
		case line == "" && len(whole) <= scan.MaxText:
		case inComment:
			inComment = !strings.Contains(line, "*/")
		case strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//") || strings.HasPrefix(line, "```"):
		case numbers.add(in.Line(), line, len(whole) > scan.MaxText):
		case jsonStart.MatchString(line) || line == "":
			in.readJSON(append(titles, numbers.asTitles()...))
			return
		case typedStart.MatchString(line):
			in.emit(in.readTyped())
			return
		case kataStart.MatchString(line):
			in.readKata()
			return
		case strings.HasPrefix(line, "/*"):
			inComment = !strings.Contains(line, "*/")
		case strings.ContainsRune(line, 0):
			titles = append(titles, title{in.Line(), "NUL bytes, as in a binary file or UTF-16 without a byte-order mark"})
		default:
			titles = append(titles, title{in.Line(), scan.Quote(line)})
		}
	}
	switch {
	case in.Err() != nil && !numbers.overflows():
		in.emit(nil, &scan.Error{Line: in.Line(), Err: in.Err()})
	case numbers.plausible(titles):
		in.emit(in.readTable(&numbers, titles))
	case len(titles) > 0:
		in.emit(nil, scan.Errorf(titles[0].line, `expected JSON, rows on the lines below "board:", `+
			`"board = [...]" or a table of numbers, found %s`, titles[0].excerpt))
	}
}

// checkRow refuses what cannot be the count-th row of a board.
func checkRow(row string, count int) error {
	if count > MaxSide {
		return fmt.Errorf("the board is past the limit of %d rows", MaxSide)
	}
	for _, cell := range row {
		if cell != '0' && cell != ' ' && cell != '.' {
			return fmt.Errorf("%q is neither a hole (0) nor solid (space or .)", cell)
		}
	}
	if len(row) > MaxSide {
		return fmt.Errorf("the row is past the limit of %d cells", MaxSide)
	}
	return nil
}

// plainSpaces undoes what a web page does to the spaces of a row.
func plainSpaces(row string) string { return strings.ReplaceAll(row, "\u00a0", " ") }

// parseSide reads a side of a piece or a board. Its errors follow "has a side of".
func parseSide(text string) (int, error) {
	side, err := scan.Whole(text)
	switch {
	case err != nil:
		return 0, err
	case side < 1:
		return 0, fmt.Errorf("%d", side)
	case side > MaxSide:
		return 0, fmt.Errorf("%d, past the limit of %d", side, MaxSide)
	}
	return side, nil
}

// addPieces appends copies of the piece whose sides are written h and w.
func (p *Puzzle) addPieces(h, w string, copies int) error {
	if copies > MaxPieces-len(p.Pieces) {
		return errTooManyPieces
	}
	var sides [2]int
	for i, text := range [2]string{h, w} {
		var err error
		if sides[i], err = parseSide(text); err != nil {
			return fmt.Errorf("piece %d has a side of %w", len(p.Pieces)+1, err)
		}
	}
	for range copies {
		p.Pieces = append(p.Pieces, Piece{sides[0], sides[1]})
	}
	return nil
}

// parseCopies reads how often the next piece of p is repeated.
func (p *Puzzle) parseCopies(text string) (int, error) {
	copies, err := scan.Whole(text)
	if err == nil && copies < 1 {
		err = fmt.Errorf("%d", copies)
	}
	if err != nil {
		return 0, fmt.Errorf("piece %d has a count of %w", len(p.Pieces)+1, err)
	}
	return copies, nil
}

var errTooManyPieces = fmt.Errorf("the pieces are past the limit of %d", MaxPieces)

// errOr returns what ended the input early, or else the given message.
func errOr(in *scan.Scanner, message string) error {
	if err := in.Err(); err != nil {
		return err
	}
	return errors.New(message)
}
