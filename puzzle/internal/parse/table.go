package parse

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/packlab/packlab/puzzle/scan"
)

// A table is all the lines that hold only numbers.
type table struct {
	lines   [][]cell
	cells   []cell // the same, without line breaks
	clipped int    // a line that was too long to read whole, or 0
}

type cell struct {
	text string
	line int
}

// is reports whether the cell holds the number n.
func (c cell) is(n int) bool {
	value, err := scan.Whole(c.text)
	return err == nil && value == n
}

func isSeparator(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' }

// cellsOf returns the numbers of a line, or nil if it holds anything else. They
// may be of any kind: a fraction or a negative number gets a message of its own.
func cellsOf(line int, text string) []cell {
	text, _, _ = strings.Cut(text, "#")
	var cells []cell
	for field := range strings.FieldsFuncSeq(text, isSeparator) {
		if last := len(field) - 1; last > 0 && field[0] == '"' && field[last] == '"' {
			field = field[1:last]
		}
		if field == "" {
			continue
		}
		if strings.Trim(field, "0123456789+-.eE") != "" || !strings.ContainsAny(field, "0123456789") {
			return nil
		}
		if cells == nil && strings.ContainsAny(field[:1], ".eE") {
			return nil // a row of a board, or a title such as E3
		}
		const longest = 50 // past any number that is read, and what a message shows
		if len(field) > longest {
			field = field[:longest] + "~"
		}
		cells = append(cells, cell{strings.Clone(field), line})
	}
	return cells
}

func (t *table) add(cells []cell, clipped bool) {
	t.lines, t.cells = append(t.lines, cells), append(t.cells, cells...)
	if clipped {
		t.clipped = cells[0].line
	}
}

// overflows reports whether the table is too large for any layout.
func (t *table) overflows() bool {
	const most = maxPieces + 100 // lines, with room for a header
	return t.clipped > 0 || len(t.lines) > most || len(t.cells) > 8*most
}

// plausible tells a table from text that has a few numbers in it, such as rows
// of a board that lack their heading.
func (t *table) plausible(titles []title) bool {
	return len(t.cells) > 0 && (len(titles) == 0 || len(t.cells) > len(t.lines))
}

func (t *table) asTitles() []title {
	var titles []title
	for _, line := range t.lines {
		titles = append(titles, title{line[0].line, line[0].text})
	}
	return titles
}

// readTable makes a puzzle of the numbers, in the given layout if that is not
// nil. Titles may stand above them.
func (in *reader) readTable(t *table, titles []title, given *layout) (Puzzle, error) {
	first, last := t.cells[0].line, t.cells[len(t.cells)-1].line
	for _, title := range titles {
		if title.line > first {
			return Puzzle{}, scan.Errorf(title.line, "expected a line of numbers, found %v: this is not one table with a title. "+
				`If it has prose or several problems, copy one problem's numbers to a file of their own, as in "n; W H; w h"`, title)
		}
	}
	if t.clipped > 0 {
		return Puzzle{}, scan.Errorf(t.clipped, "the line is past the limit of %d bytes", scan.MaxText)
	}
	if t.overflows() {
		return Puzzle{}, scan.At(last, errTooManyPieces)
	}
	in.warnOfThousands(t)
	if given != nil {
		return in.readAs(*given, t, titles)
	}
	l, sure, err := t.recognise()
	if err != nil {
		return Puzzle{}, scan.At(first, err)
	}
	if !sure {
		in.warn(first, fmt.Sprintf("the layout %v is assumed; --layout confirms it or gives another", l))
	}
	return in.readAs(l, t, titles)
}

// readAs makes the puzzle that the table is in layout l, or says what else would fit.
func (in *reader) readAs(l layout, t *table, titles []title) (Puzzle, error) {
	if fault, ok := t.check(l).(*scan.Error); ok {
		return Puzzle{}, scan.Errorf(fault.Line, "%w%s", fault.Err, t.advice())
	}
	if !t.linedAs(l) && t.hasOtherRows(l) {
		in.warn(t.cells[0].line, fmt.Sprintf("the lines are not those of layout %v%s", l, t.advice()))
	}
	// Without a count, nothing would miss a first row that has a slip in it.
	if n := len(titles); n > 0 && !slices.Contains(l.head(), rowCount) && strings.ContainsAny(titles[n-1].text, "0123456789") {
		in.warn(titles[n-1].line, fmt.Sprintf("%v is taken for a title", titles[n-1]))
	}
	return t.puzzle(l, in.options.Unsized)
}

// warnOfThousands warns of 1.000 in a table of otherwise plain numbers, as in much
// of Europe that is a thousand.
func (in *reader) warnOfThousands(t *table) {
	plain := slices.ContainsFunc(t.cells, func(c cell) bool { return !strings.Contains(c.text, ".") })
	if i := slices.IndexFunc(t.cells, func(c cell) bool { return strings.HasSuffix(c.text, ".000") }); i >= 0 && plain {
		in.warn(t.cells[i].line, fmt.Sprintf("the point in %s is read as a decimal point", t.cells[i].text))
	}
}

// linedAs reports whether the first lines have as many numbers as l puts on them.
func (t *table) linedAs(l layout) bool {
	lines := append(slices.Clip(l.header), l.row)
	return len(t.lines) >= len(lines) &&
		slices.EqualFunc(t.lines[:len(lines)], lines, func(have []cell, want []role) bool { return len(have) == len(want) })
}

// check makes sure that the table has the rows that l and its header promise. If
// the header counts them, it forgives other line breaks than l's.
func (t *table) check(l layout) error {
	head, last := l.head(), t.cells[len(t.cells)-1].line
	if len(t.cells) < len(head) {
		return scan.Errorf(last, "the header of layout %v is cut off", l)
	}
	count, counted := pick(t.cells, head, rowCount)
	n, err := parsePositive(count.text)
	switch {
	case counted && err != nil:
		return scan.Errorf(count.line, "the number of pieces is %w", err)
	case n > maxPieces:
		return scan.At(count.line, errTooManyPieces)
	case t.linedAs(l):
		for _, row := range t.lines[len(l.header):] {
			if len(row) != len(l.row) {
				return scan.Errorf(row[0].line, "expected the %d numbers of a piece in layout %v, found %d", len(l.row), l, len(row))
			}
		}
	case !counted:
		return scan.Errorf(t.cells[0].line, "the lines are not those of layout %v", l)
	}
	if rest := len(t.cells) - len(head); counted && rest != n*len(l.row) {
		return scan.Errorf(last, "line %d promises %d pieces in layout %v, and there are %.7g", count.line, n, l, float64(rest)/float64(len(l.row)))
	}
	return nil
}

// pick returns the cell that has a role, if any has.
func pick(cells []cell, meanings []role, wanted role) (cell, bool) {
	if i := slices.Index(meanings, wanted); i >= 0 {
		return cells[i], true
	}
	return cell{}, false
}

// puzzle makes the puzzle of a table that has passed check.
func (t *table) puzzle(l layout, unsized bool) (Puzzle, error) {
	p, head := Puzzle{Start: t.cells[0].line}, l.head()
	for row := range slices.Chunk(t.cells[len(head):], len(l.row)) {
		h, _ := pick(row, l.row, height)
		w, _ := pick(row, l.row, width)
		count, _ := pick(row, l.row, copies)
		if err := p.addPieces(h.text, w.text, cmp.Or(count.text, "1")); err != nil {
			return Puzzle{}, scan.At(row[0].line, err)
		}
	}
	w, hasWidth := pick(t.cells, head, width)
	if !hasWidth {
		return p, nil
	}
	p.Start = w.line
	if err := p.setSide("width", w.text); err != nil {
		return Puzzle{}, scan.At(w.line, err)
	}
	switch h, hasHeight := pick(t.cells, head, height); {
	case hasHeight && !h.is(-1):
		err := p.setPublishedHeight(h.text, unsized)
		return p, scan.At(h.line, err)
	case unsized:
	case p.area()%p.Width != 0:
		return Puzzle{}, scan.Errorf(w.line, "no perfect packing exists: the pieces' area of %d is not a multiple of the width %d; %s", p.area(), p.Width, stripHint)
	default:
		p.Height = p.area() / p.Width
	}
	return p, nil
}
