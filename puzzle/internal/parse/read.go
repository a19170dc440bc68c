package parse

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"iter"
	"regexp"
	"strings"

	"github.com/packlab/packlab/puzzle/scan"
)

// Options are puzzle.ReadOptions.
type Options struct {
	File    string
	Warn    func(string)
	Layout  string
	Unsized bool
}

// Puzzles yields the puzzles in r, and at least one thing. With an error, which is
// a *scan.Error if one line is at fault, comes as much of the puzzle as was read.
func Puzzles(r io.Reader, options Options) iter.Seq2[Puzzle, error] {
	return func(yield func(Puzzle, error) bool) {
		in := reader{Scanner: scan.New(r, maxInput), options: options, warned: map[string]bool{}, yield: yield}
		in.read()
		if !in.yielded {
			in.fail(errors.New("there is no puzzle in it"))
		}
	}
}

// Object reads one JSON object, which may be a strip or a box, and warns of nothing.
func Object(data []byte) (Puzzle, error) {
	d := draft{reader: &reader{Scanner: scan.New(bytes.NewReader(data), maxInput), options: Options{Unsized: true}}}
	err := d.readObject()
	if err := cmp.Or(err, d.fault); err != nil {
		return Puzzle{}, errors.Unwrap(err) // its line counts from the object, not from the caller's file
	}
	return d.Puzzle, d.check(true)
}

// A reader holds what the parsers of all forms share.
type reader struct {
	*scan.Scanner
	options Options
	warned  map[string]bool

	yield   func(Puzzle, error) bool
	yielded bool
	stopped bool // the caller wants no more
}

// emit yields a puzzle, or the error in it.
func (in *reader) emit(p Puzzle, err error) {
	if in.stopped {
		return
	}
	if err == nil {
		err = scan.At(p.Start, p.check(in.options.Unsized))
	}
	in.yielded = true
	in.stopped = !in.yield(p, err)
}

func (in *reader) fail(err error) { in.emit(Puzzle{}, err) }

// warn says each thing once for a file, as a batch may repeat it on every line.
func (in *reader) warn(line int, message string) {
	const most = 100
	if in.options.Warn == nil || in.warned[message] || len(in.warned) == most {
		return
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

// errorCell is what a spreadsheet writes in place of a number. It starts no comment.
var errorCell = regexp.MustCompile(`^#(N/A|DIV/0!|VALUE!|REF!|NUM!|NAME\?)\s*[\s,;]\s*\d`)

// A title is a line that came before the form was known.
type title struct {
	line int
	text string
}

// String describes the title for a message.
func (t title) String() string {
	if strings.ContainsRune(t.text, 0) {
		return "NUL bytes, as in a binary file or UTF-16 without a byte-order mark"
	}
	return scan.Quote(t.text)
}

// formFollows reports whether one of the next lines gives a form away. A list of
// pieces above that is a title, and no puzzle without rows.
func (in *reader) formFollows() bool {
	for line := range strings.FieldsFuncSeq(in.PeekText(), func(r rune) bool { return r == '\n' || r == '\r' }) {
		line = strings.TrimSpace(line)
		if jsonStart.MatchString(line) || typedStart.MatchString(line) || kataStart.MatchString(line) || len(cellsOf(0, line)) > 1 {
			return true
		}
	}
	return false
}

// read finds the form of the input and hands over to its parser. Bare numbers
// are known only at the end, because a title may be a number too.
func (in *reader) read() {
	given, err := findLayout(in.options.Layout)
	if err != nil {
		in.fail(err)
		return
	}
	const mostTitles, longestTitle = 1000, 1000
	var titles []title
	var numbers table
	inComment := false
	for ; len(titles) < mostTitles && !numbers.overflows(); in.SkipLine() {
		whole, ok := in.PeekLine()
		if !ok {
			break
		}
		line, clipped := strings.TrimSpace(strings.Trim(plainSpaces(whole), "\ufeff\x1a")), len(whole) > scan.MaxText
		switch cells := cellsOf(in.Line(), line); {
		case strings.Trim(line, "\t ,;\"") == "" && !clipped: // also an empty row of a spreadsheet
		case inComment:
			inComment = !strings.Contains(line, "*/")
		case strings.HasPrefix(line, "#") && !errorCell.MatchString(line) || strings.HasPrefix(line, "//") || strings.HasPrefix(line, "```"):
		case cells != nil:
			numbers.add(cells, clipped)
		case jsonStart.MatchString(line) || line == "":
			in.readBatch(append(titles, numbers.asTitles()...))
			return
		case typedStart.MatchString(line) || startsPieces(titles, line) && !in.formFollows():
			in.emit(in.readTyped(append(titles, numbers.asTitles()...)))
			return
		case kataStart.MatchString(line):
			in.readKata(titles)
			return
		case strings.HasPrefix(line, "/*"):
			inComment = !strings.Contains(line, "*/")
		default:
			titles = append(titles, title{in.Line(), strings.Clone(line[:min(len(line), longestTitle)])})
		}
	}
	switch {
	case in.Err() != nil && !numbers.overflows():
		in.fail(scan.At(in.Line(), in.Err()))
	case numbers.plausible(titles):
		in.emit(in.readTable(&numbers, titles, given))
	case len(titles) > 0:
		in.fail(scan.Errorf(titles[0].line, `expected JSON, rows on the lines below "board:", `+
			`"board = [...]" or a table of numbers, found %v`, titles[0]))
	}
}
