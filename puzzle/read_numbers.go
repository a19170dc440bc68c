package puzzle

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/packlab/packlab/puzzle/scan"
)

// The literature has dozens of ways to write a table of bare numbers, and one that is
// read in the wrong way is another puzzle. So a table is read only in a layout that
// its lines fit exactly, and a refusal describes the table and suggests nothing.

const digits = "0123456789"

// A tableRow is a line, split into cells.
type tableRow struct {
	textLine
	cells []string
}

func (r tableRow) allNumbers() bool {
	return len(r.cells) > 0 && !slices.ContainsFunc(r.cells, func(c string) bool { return !scan.IsNumber(c) })
}

// readNumbers reads a table of bare numbers, in the layout of the options or else in a named one.
func (d *draft) readNumbers(lines []textLine) error {
	titles, rows, err := splitTable(lines, d.layout)
	if err != nil {
		return err
	}
	if err := refuseRules(titles); err != nil {
		return err
	}
	l := d.layout
	if l == nil {
		if l, err = d.recognise(titles, rows); err != nil {
			return err
		}
	} else if len(rows) == 1 && l.counted() {
		rows = breakLine(rows[0], l)
	}
	if err := cmp.Or(checkTitles(titles, l), checkShape(rows, l)); err != nil {
		return err
	}
	return d.readRowsAs(rows, l)
}

// checkTitles makes sure that nothing is lost with the titles of a table whose rows are not
// counted: not a first row with a slip or a note in it, and not a header that is only partly known.
func checkTitles(titles []textLine, l *layout) error {
	if l.counted() {
		return nil
	}
	for _, title := range titles {
		if strings.ContainsAny(title.text, digits) {
			return scan.Errorf(title.number, `%v is no line of the layout %v; begin a title with "# "`, title, l)
		}
		cells := splitCells(title.trimmed(), true)
		for i, cell := range cells {
			if r := parseName(cell).role(); len(cells) == len(l.row) && r != roleIgnored && r != l.row[i] {
				return scan.Errorf(title.number, "the header contradicts the layout %v in %s", l, scan.Quote(cell))
			}
		}
	}
	return nil
}

// spacedNumbers matches a line in which something else than a comma separates two numbers.
var spacedNumbers = regexp.MustCompile(`^[-+\d.,;eE"\s]*\d"?[\s;]+"?\d[-+\d.,;eE"\s]*$`)

// splitTable parts lines into the titles at the top and the rows below them. given may be nil.
func splitTable(lines []textLine, given *layout) (titles []textLine, rows []tableRow, err error) {
	// Where blanks or semicolons separate the numbers, 60,5 and 1,200 are one number each.
	commas := !slices.ContainsFunc(lines, func(l textLine) bool { return spacedNumbers.MatchString(l.text) })
	for _, l := range lines {
		row := tableRow{l, splitCells(l.trimmed(), commas)}
		labelled := given != nil && len(row.cells) == len(given.row) && isRow(row.cells, given.row)
		switch {
		case row.allNumbers() || labelled:
			rows = append(rows, row)
		case isTableComment(row, given):
		case rows == nil:
			titles = append(titles, l)
		case len(titles) > 0 && len(rows[len(rows)-1].cells) == 1 && len(rows[0].cells) == 1:
			return nil, nil, noForm(titles[0]) // such as rows of a board that lack their heading
		default:
			return nil, nil, scan.Errorf(l.number, "expected a line of numbers, found %v; a file holds one table, "+
				`and one with labels needs a header such as "name,width,height"`, l)
		}
	}
	if rows == nil {
		return nil, nil, noForm(append(titles, lines[0])[0])
	}
	return titles, rows, nil
}

// splitCells splits a line up to its # comment. Unless commas separate, they may still follow a number.
func splitCells(text string, commas bool) (cells []string) {
	if i := strings.IndexByte(text[min(1, len(text)):], '#'); i >= 0 && unicode.IsSpace(rune(text[i])) {
		text = text[:i]
	}
	separates := func(r rune) bool { return unicode.IsSpace(r) || r == ';' || r == ',' && commas }
	for cell := range strings.FieldsFuncSeq(text, separates) {
		cell = strings.Trim(cell, ",")
		if last := len(cell) - 1; last > 0 && cell[0] == '"' && cell[last] == '"' {
			cell = cell[1:last]
		}
		if cell != "" {
			cells = append(cells, cell)
		}
	}
	return cells
}

// isTableComment tells a comment from a spoilt row, such as one that starts with a
// spreadsheet's #REF! or with the label "# 1". Where rows are counted, the count does that.
func isTableComment(row tableRow, given *layout) bool {
	if given == nil || given.counted() || !strings.ContainsAny(row.text, digits) || !row.isComment() {
		return row.isComment()
	}
	labelled := given.row[0] == roleIgnored && isRow(row.cells[1:], given.row)
	return strings.HasPrefix(row.trimmed(), "# ") && !labelled
}

// breakLine cuts a table that is written on one line into the lines of its layout.
func breakLine(row tableRow, l *layout) (rows []tableRow) {
	for cells := row.cells; len(cells) > 0; {
		length := min(len(l.line(len(rows))), len(cells))
		rows, cells = append(rows, tableRow{row.textLine, cells[:length]}), cells[length:]
	}
	return rows
}

// checkShape makes sure that a table has the lines of a layout, and as many as it promises.
func checkShape(rows []tableRow, l *layout) error {
	for i, row := range rows {
		if wanted := len(l.line(i)); len(row.cells) != wanted {
			return scan.Errorf(row.number, "expected %d numbers in layout %v, found %d in %v",
				wanted, l, len(row.cells), row.textLine)
		}
	}
	pieces, last := len(rows)-len(l.head), rows[len(rows)-1].number
	if pieces < 1 {
		return scan.Errorf(last, "the table ends before the first piece of the layout %v", l)
	}
	for i, meant := range l.head {
		count := pick(rows[i].cells, meant, roleRows)
		if n, err := scan.Whole(count); count != "" && (err != nil || n != pieces) {
			return scan.Errorf(last, "line %d promises %.20s pieces in layout %v, and there are %d",
				rows[i].number, count, l, pieces)
		}
	}
	return nil
}

// readRowsAs reads a table that has passed checkShape.
func (d *draft) readRowsAs(rows []tableRow, l *layout) error {
	d.start = rows[0].number
	for i, meant := range l.head {
		width, height := pick(rows[i].cells, meant, roleWidth), pick(rows[i].cells, meant, roleHeight)
		err := refuseThousands(width, height)
		if width != "" {
			d.start = rows[i].number
			err = cmp.Or(err, d.setSide("width", width))
		}
		if height != "" {
			err = cmp.Or(err, d.setPublishedHeight(height))
		}
		if err != nil {
			return scan.At(rows[i].number, err)
		}
	}
	d.perfect = d.width > 0 && d.height == 0
	for _, row := range rows[len(l.head):] {
		if err := d.addRow(row.cells, l.row); err != nil {
			return scan.At(row.number, err)
		}
	}
	return nil
}

// recognise returns the named layout that a table fits.
func (d *draft) recognise(titles []textLine, rows []tableRow) (*layout, error) {
	if len(titles) > 0 && !slices.ContainsFunc(rows, func(row tableRow) bool { return len(row.cells) > 1 }) {
		return nil, noForm(titles[0])
	}
	line := rows[0].number
	reason := fmt.Errorf("these numbers are in none of the layouts %s", strings.Join(Layouts(), ", "))
	if len(titles) > 0 {
		reason = fmt.Errorf("%v names no two of width, height and length, and %w", titles[len(titles)-1], reason)
	}
	for _, l := range layouts {
		if !beginsLike(rows, l) {
			continue
		}
		if fault, ok := errors.AsType[*scan.Error](checkShape(rows, l)); ok {
			line, reason = fault.Line, fault.Err
		} else if l.row[0] == roleIgnored && !d.hasIDs(rows, l) {
			reason = fmt.Errorf("the first column may be no id, so the layout need not be %v", l)
		} else {
			return l, nil
		}
	}
	for _, row := range rows {
		for _, cell := range row.cells {
			if _, err := parseSide(cell); errors.Is(err, scan.ErrFraction) && len(rows[0].cells) > 1 {
				return nil, scan.Errorf(row.number, "%w, and among them is %w", reason, err)
			}
		}
	}
	return nil, scan.Errorf(line, `%w. The table has %s. Put a header such as "width,height,quantity" above a list `+
		`of pieces, or give --layout a pattern. That names the numbers line by line, with ; between the lines and `+
		`the line of a piece last: %s`, reason, describeShape(rows), patternWords)
}

// beginsLike reports whether the lines up to the first piece have as many numbers as a layout puts on them.
func beginsLike(rows []tableRow, l *layout) bool {
	for i := range len(l.head) + 1 {
		if i == len(rows) || len(rows[i].cells) != len(l.line(i)) {
			return false
		}
	}
	return true
}

// hasIDs reports whether the first column plainly numbers the rows. The lines alone
// cannot tell "id w h" from "w h copies" and "w h value", which are as common, and a few
// widths may run from 1 up by chance, as those of many squares do by design.
func (d *draft) hasIDs(rows []tableRow, l *layout) bool {
	pieces := rows[len(l.head):]
	if !numbersRows(pieces, 0) {
		return false
	}
	readAs := func(meant ...role) (area, height, width int) {
		other := d.newDraft(0)
		if other.readRowsAs(rows, &layout{head: l.head, row: meant}) != nil {
			return -1, 0, 1
		}
		return areaOf(other.Pieces), other.height, other.width
	}
	area, height, width := readAs(l.row...)
	asCopies, _, _ := readAs(roleWidth, roleHeight, roleCopies)
	asValues, _, _ := readAs(roleWidth, roleHeight, roleIgnored)
	switch board := height * width; {
	case len(l.row) > 3 || area == board || area < 0: // the last is a fault that will be named
		return true
	case numbersRows(pieces, 1) || asCopies == board || asValues == board:
		return false
	}
	const enough = 5 // rows
	return len(pieces) >= enough || height == 0 && area%width == 0
}

// numbersRows reports whether a column counts the rows, from 0 or from 1.
func numbersRows(rows []tableRow, column int) bool {
	first := 0
	for i, row := range rows {
		if column >= len(row.cells) {
			return false
		}
		n, err := scan.Whole(row.cells[column])
		if i == 0 {
			first = n
		}
		if err != nil || n != first+i {
			return false
		}
	}
	return first == 0 || first == 1
}

// describeShape says how many numbers the lines have, as in "1 line of 2 numbers, then 4 of 3".
func describeShape(rows []tableRow) string {
	const most = 5
	var runs []string
	for len(rows) > 0 && len(runs) < most {
		cells, lines := len(rows[0].cells), 1
		for lines < len(rows) && len(rows[lines].cells) == cells {
			lines++
		}
		runs, rows = append(runs, plural(lines, "line")+" of "+plural(cells, "number")), rows[lines:]
	}
	if len(rows) > 0 {
		runs = append(runs, "more")
	}
	return strings.Join(runs, ", then ")
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
