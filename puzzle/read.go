package puzzle

import (
	"errors"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/packlab/packlab/puzzle/scan"
)

// ReadOptions say how to read puzzles. The zero value works.
type ReadOptions struct {
	File   string // the input's name, for messages
	Layout string // for a table of bare numbers: one of Layouts, or a pattern like theirs

	// Transpose swaps height and width, of the file's board and of every piece.
	Transpose bool
	// Height and Width, unless 0, are the sides of an open rectangle, for a file that
	// does not give them. They are not transposed. A file with other sides is refused.
	Height, Width int

	// These overrule the file. What it says is known of the puzzle is then dropped.
	Rotate *bool // if not nil, whether pieces may turn; one placed in advance stays as it lies
	Waste  bool  // open cells may stay empty

	// Unsized lets a puzzle have no Board, as for packlab.Minimize: a strip has only
	// a Width, and a box has not even that. A table without a height is then a strip.
	Unsized bool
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
		err = scan.At(e.Line, err)
	}
	return scan.InFile(e.File, err).Error()
}

func (e *ReadError) Unwrap() error { return e.Err }

// Read yields the puzzles in r, in order, each as soon as it has been read. It
// tells these forms apart by their first lines:
//
//   - JSON, ours or that of OR-Datasets: an object, an array of them, or one a line;
//   - rows under "board:", then a list after "pieces:";
//   - JavaScript or Python that assigns lists to board and pieces;
//   - a table of pieces under a header that names its columns;
//   - the bare numbers of the literature's [Layouts].
//
// A puzzle that cannot be read yields a [*ReadError] in its place, and reading
// goes on with the next. Input without any puzzle yields one too.
func Read(r io.Reader, options ReadOptions) iter.Seq2[*Puzzle, error] {
	return func(yield func(*Puzzle, error) bool) {
		in := reader{Scanner: scan.New(r, maxInput), options: options, yield: yield}
		in.read()
		if !in.yielded {
			in.fail(errors.New("there is no puzzle in it"))
		}
	}
}

// maxInput is the most bytes that one puzzle or answer may take up.
const maxInput = 256 << 20

// A reader holds what the readers of all forms share.
type reader struct {
	*scan.Scanner
	options ReadOptions
	layout  *layout // of the options, or nil

	yield   func(*Puzzle, error) bool
	yielded bool
	stopped bool // the caller wants no more
}

// emit yields the puzzle of a draft, or else the error in it.
func (in *reader) emit(d *draft, err error) {
	if in.stopped {
		return
	}
	var p *Puzzle
	if err == nil {
		p, err = d.build()
		err = scan.At(d.start, err)
	}
	if at, ok := err.(*scan.Error); ok {
		err = &ReadError{File: in.options.File, Line: at.Line, Name: d.Name, Err: at.Err}
	} else if err != nil {
		err = &ReadError{File: in.options.File, Name: d.Name, Err: err}
	}
	in.yielded = true
	in.stopped = !in.yield(p, err)
}

func (in *reader) fail(err error) { in.emit(&draft{}, err) }

// mostTitles is the number of lines that may stand above a puzzle.
const mostTitles = 1000

// read gathers lines until one gives its form away, and hands over to the reader of
// that form. If none does, the lines are a table.
func (in *reader) read() {
	var err error
	if in.layout, err = findLayout(in.options.Layout); err != nil {
		in.fail(err)
		return
	}
	var lines []textLine
	for next, ok := in.nextLine(lines); ok; next, ok = in.nextLine(lines) {
		if len(lines) < mostTitles && in.readForm(next, lines) {
			return
		}
		if len(lines) > mostTitles+MaxPieces {
			in.readTable(lines, scan.Errorf(next.number, "the table is past the limit of %d rows", MaxPieces))
			return
		}
		lines = append(lines, next)
		in.SkipLine()
	}
	in.readTable(lines, scan.At(in.Line(), in.Err()))
}

// The lines that give a form away.
var (
	jsonStart = regexp.MustCompile(`^(\[\s*)?(\{\s*(["'}]|\w+\s*:)|[{\[]\s*($|#|//|/\*)|\[\s*\]$)`)
	kataStart = regexp.MustCompile(`(?i)^(/\*.*?\*/\s*)?((let|const|var)\s+)?(board|pieces)\s*=\s*([\[(#/]|$)`)
)

// readForm reads the rest of the input, if the next line tells its form.
func (in *reader) readForm(next textLine, above []textLine) bool {
	switch text := next.trimmed(); {
	case jsonStart.MatchString(text) || text == "": // which is an indent too long to see past
		in.readBatch(withoutComments(above))
	case startsTyped(text, above):
		d := in.newDraft(next.number)
		in.emit(d, d.readTyped(text, withoutComments(above)))
	case kataStart.MatchString(text):
		in.readKata(withoutComments(above))
	default:
		return false
	}
	return true
}

// A textLine is a line that was read before the form of the input was known.
type textLine struct {
	number int
	text   string // with its blanks, as a leading tab is an empty cell; clipped a little past scan.MaxText
}

func (l textLine) trimmed() string { return strings.TrimSpace(l.text) }
func (l textLine) clipped() bool   { return len(l.text) > scan.MaxText }

func (l textLine) isComment() bool {
	text := l.trimmed()
	return strings.HasPrefix(text, "#") || strings.HasPrefix(text, "//") || strings.HasPrefix(text, "```")
}

// String describes the line for a message.
func (l textLine) String() string {
	if strings.ContainsRune(l.text, 0) {
		return "NUL bytes, as in a binary file or UTF-16 without a byte-order mark"
	}
	if !utf8.ValidString(l.text) && !l.clipped() {
		return scan.Quote(l.trimmed()) + " (this is not UTF-8; save the file as that)"
	}
	return scan.Quote(l.trimmed())
}

func withoutComments(lines []textLine) []textLine {
	return slices.DeleteFunc(slices.Clone(lines), textLine.isComment)
}

// nextLine peeks at the next line that says anything. It passes empty lines, a
// spreadsheet's empty rows, and /* comments */ that have nothing but comments above them.
func (in *reader) nextLine(above []textLine) (textLine, bool) {
	atTop := len(above) == 0 || above[0].isComment() && above[len(above)-1].isComment()
	for inComment := false; ; in.SkipLine() {
		text, ok := in.PeekLine()
		next := textLine{in.Line(), strings.Trim(plainSpaces(text), "\ufeff\x1a")}
		opens := atTop && strings.HasPrefix(next.trimmed(), "/*") && !kataStart.MatchString(next.trimmed())
		switch {
		case !ok:
			return textLine{}, false
		case inComment || opens:
			inComment = !strings.Contains(text, "*/")
		case strings.Trim(next.text, " \t\f,;\"") != "" || next.clipped():
			return next, true
		}
	}
}

// plainSpaces undoes what a web page does to the spaces of a line.
func plainSpaces(text string) string { return strings.ReplaceAll(text, "\u00a0", " ") }

// readTable reads a table with a header or without. cut is what ended the lines early, or nil.
func (in *reader) readTable(lines []textLine, cut error) {
	if len(lines) == 0 && cut == nil {
		return
	}
	if i := slices.IndexFunc(lines, textLine.clipped); i >= 0 {
		cut = scan.Errorf(lines[i].number, "the line is past the limit of %d bytes", scan.MaxText)
	}
	header, hasHeader := findHeader(lines)
	hasNumbers := slices.ContainsFunc(lines, func(l textLine) bool { return strings.ContainsAny(l.text, digits) })
	titles := withoutComments(lines)
	d := in.newDraft(0)
	switch {
	case !hasHeader && !hasNumbers && len(titles) > 0:
		in.fail(noForm(titles[0]))
	case cut != nil:
		in.fail(cut)
	case hasHeader:
		in.emit(d, d.readCSV(lines, header))
	case len(titles) > 0 || hasNumbers:
		in.emit(d, d.readNumbers(lines))
	}
}

// noForm is the error for input that is in none of the forms.
func noForm(first textLine) error {
	return scan.Errorf(first.number, `expected JSON, rows on the lines below "board:", "board = [...]", `+
		`a header such as "width,height,quantity" or a table of numbers, found %v`, first)
}
