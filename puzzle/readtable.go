package puzzle

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/packlab/packlab/internal/input/scan"
)

// A layout is one way in which the literature writes a full rectangle and its
// pieces as bare numbers: two lines of header, then n rows.
type layout struct {
	name   string
	header [2][]string
	row    []string
}

var layouts = []layout{
	{"ins2d", [2][]string{{"n"}, {"W", "H"}}, []string{"id", "w", "h", "demand", "max_copies", "profit"}},
	{"count-size", [2][]string{{"n"}, {"W", "H"}}, []string{"w", "h"}},
	{"width-first", [2][]string{{"W"}, {"n"}}, []string{"w", "h"}},
	{"count-first", [2][]string{{"n"}, {"W"}}, []string{"id", "w", "h"}},
}

// Layouts names the tables of bare numbers that [Read] knows. With n pieces of
// w by h on a board W wide and H high, and a semicolon for a line's end, they are:
//
//	ins2d        n; W H; n lines of id w h demand max_copies profit
//	count-size   n; W H; n lines of w h
//	width-first  W; n; n lines of w h
//	count-first  n; W; n lines of id w h
//
// Where H is absent or -1, it is the pieces' area divided by W.
func Layouts() []string {
	var names []string
	for _, l := range layouts {
		names = append(names, l.name)
	}
	return names
}

func (l layout) String() string {
	return fmt.Sprintf("%s (%s; %s; n lines of %s)", l.name, strings.Join(l.header[0], " "), strings.Join(l.header[1], " "), strings.Join(l.row, " "))
}

func (l layout) head() []string { return slices.Concat(l.header[:]...) }

// A table is all the lines that hold only numbers.
type table struct {
	cells   []cell
	lengths []int // the number of cells on each such line
	clipped int   // a line that was too long to read whole, or 0
}

type cell struct {
	text string
	line int
}

// add takes a line if it holds only numbers, of any kind: a fraction or a
// negative number then gets a message of its own.
func (t *table) add(line int, text string, clipped bool) bool {
	if !strings.ContainsAny(text[:min(len(text), 1)], "0123456789+-") {
		return false
	}
	text, _, _ = strings.Cut(text, "#")
	fields := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' })
	for _, field := range fields {
		if strings.Trim(field, "0123456789+-.eE") != "" || !strings.ContainsAny(field, "0123456789") {
			return false
		}
	}
	for _, field := range fields {
		const longest = 50 // past any number that is read, and what a message shows
		t.cells = append(t.cells, cell{strings.Clone(field[:min(len(field), longest)]), line})
		if len(field) > longest {
			t.cells[len(t.cells)-1].text += "~"
		}
	}
	t.lengths = append(t.lengths, len(fields))
	if clipped {
		t.clipped = line
	}
	return true
}

// overflows reports whether the table is too large for any layout.
func (t *table) overflows() bool {
	return t.clipped > 0 || len(t.lengths) > MaxPieces+3 || len(t.cells) > 6*MaxPieces+3
}

// plausible tells a table from text that has a few numbers in it, such as rows
// of a board that lack their heading.
func (t *table) plausible(titles []title) bool {
	return len(t.cells) > 0 && (len(titles) == 0 || len(t.cells) > len(t.lengths))
}

func (t *table) asTitles() []title {
	var titles []title
	first := 0
	for _, length := range t.lengths {
		titles = append(titles, title{t.cells[first].line, scan.Quote(t.cells[first].text)})
		first += length
	}
	return titles
}

// linedAs reports whether the first lines have as many numbers as l puts on them.
func (t *table) linedAs(l layout) bool {
	return len(t.lengths) >= 3 && slices.Equal(t.lengths[:3], []int{len(l.header[0]), len(l.header[1]), len(l.row)})
}

// countedAs reports whether there are as many numbers as l needs, on whatever lines.
func (t *table) countedAs(l layout) bool {
	head := l.head()
	if len(t.cells) < len(head) {
		return false
	}
	n, err := scan.Whole(t.cells[slices.Index(head, "n")].text)
	return err == nil && len(t.cells) == len(head)+n*len(l.row)
}

// choose goes by the lines where it can. By the count of numbers alone, a file
// that was cut off could pass for another layout.
func (t *table) choose(named string) (layout, error) {
	var counted []layout
	for _, l := range layouts {
		if l.name == named || named == "" && t.linedAs(l) {
			return l, nil
		}
		if t.countedAs(l) {
			counted = append(counted, l)
		}
	}
	switch line := t.cells[0].line; len(counted) {
	case 0:
		return layout{}, scan.Errorf(line, "these numbers are cut off, or in none of the layouts %s", joinLayouts(layouts, ", "))
	case 1:
		return counted[0], nil
	default:
		return layout{}, scan.Errorf(line, "these numbers fit both %s; choose with --layout", joinLayouts(counted, " and "))
	}
}

func joinLayouts(list []layout, separator string) string {
	var texts []string
	for _, l := range list {
		texts = append(texts, l.String())
	}
	return strings.Join(texts, separator)
}

// readTable makes a puzzle of the numbers. Titles may stand above them.
func (in *reader) readTable(t *table, titles []title) (*Puzzle, error) {
	for _, title := range titles {
		if title.line > t.cells[0].line {
			return nil, scan.Errorf(title.line, "expected a line of numbers, found %s", title.excerpt)
		}
	}
	if t.clipped > 0 {
		return nil, scan.Errorf(t.clipped, "the line is past the limit of %d bytes", scan.MaxText)
	}
	if t.overflows() {
		return nil, &scan.Error{Line: t.cells[len(t.cells)-1].line, Err: errTooManyPieces}
	}
	l, err := t.choose(in.options.Layout)
	if err != nil {
		return nil, err
	}
	if err := t.checkCount(l); err != nil {
		return nil, err
	}
	p, head := new(Puzzle), l.head()
	for row := range slices.Chunk(t.cells[len(head):], len(l.row)) {
		column := func(name string) string { return row[slices.Index(l.row, name)].text }
		copies := 1
		if slices.Contains(l.row, "demand") {
			copies, err = p.parseCopies(column("demand"))
		}
		if err == nil {
			err = p.addPieces(column("h"), column("w"), copies)
		}
		if err != nil {
			return nil, &scan.Error{Line: row[0].line, Err: err}
		}
	}
	width, height := t.cells[slices.Index(head, "W")], "-1"
	if i := slices.Index(head, "H"); i >= 0 {
		height = t.cells[i].text
	}
	if p.Board, err = tableBoard(height, width.text, p.Pieces); err != nil {
		return nil, &scan.Error{Line: width.line, Err: err}
	}
	return p, nil
}

// checkCount makes sure that the table has the n rows that its header promises.
func (t *table) checkCount(l layout) error {
	head, last := l.head(), t.cells[len(t.cells)-1].line
	if len(t.cells) < len(head) {
		return scan.Errorf(last, "the header of layout %v is cut off", l)
	}
	count := t.cells[slices.Index(head, "n")]
	n, err := scan.Whole(count.text)
	switch {
	case err != nil:
		return scan.Errorf(count.line, "the number of pieces is %w", err)
	case n < 1:
		return scan.Errorf(count.line, "the number of pieces is %d", n)
	case n > MaxPieces:
		return &scan.Error{Line: count.line, Err: errTooManyPieces}
	}
	if t.linedAs(l) {
		for i, length := range t.lengths[2:] {
			if length != len(l.row) {
				return scan.Errorf(t.cells[len(head)+i*len(l.row)].line, "expected the %d numbers %s, found %d", len(l.row), strings.Join(l.row, " "), length)
			}
		}
	}
	if !t.countedAs(l) {
		return scan.Errorf(last, "line %d promises %d pieces in layout %v, and there are %.7g",
			count.line, n, l, float64(len(t.cells)-len(head))/float64(len(l.row)))
	}
	return nil
}

func tableBoard(heightText, widthText string, pieces []Piece) (Board, error) {
	width, err := parseSide(widthText)
	if err != nil {
		return Board{}, fmt.Errorf("the board has a width of %w", err)
	}
	if heightText == "-1" {
		area := 0
		for _, piece := range pieces {
			area += piece.H * piece.W
		}
		if area%width != 0 {
			return Board{}, fmt.Errorf("no perfect packing exists: the pieces' area of %d is not a multiple of the width %d", area, width)
		}
		return NewBoard(area/width, width, nil)
	}
	height, err := parseSide(heightText)
	if err != nil {
		return Board{}, fmt.Errorf("the board has a height of %w", err)
	}
	return NewBoard(height, width, nil)
}
