package puzzle

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/packlab/packlab/puzzle/scan"
)

// This file reads a list of pieces under a header that names its columns, as a
// spreadsheet saves it. Every line below the header is a piece or an error.

// A header is the line of a table that names its columns.
type header struct {
	index     int // among the lines
	delimiter rune
	cells     []string
	names     []name
}

// findHeader returns the last line that names two sides before the pieces begin. Next to a
// line of one number, which every named layout has, that is a remark on bare numbers.
func findHeader(lines []textLine) (h header, ok bool) {
	for i, l := range lines[:min(len(lines), mostTitles)] {
		if ok && h.hasTwoNumbers(l.text) {
			break
		}
		for _, delimiter := range "\t;,| " {
			if next := (header{index: i, delimiter: delimiter}); next.parse(l) {
				h, ok = next, true
				break
			}
		}
	}
	if !ok {
		return h, false
	}
	isLone := func(l textLine) bool { return strings.Trim(strings.Trim(l.text, " \t,;"), digits) == "" }
	above, below := lines[:h.index], lines[h.index+1:min(h.index+3, len(lines))]
	remark := lines[h.index].isComment() && slices.ContainsFunc(above, isLone)
	return h, !remark && !slices.ContainsFunc(below, isLone)
}

// hasTwoNumbers reports whether a line could be a piece.
func (h *header) hasTwoNumbers(text string) bool {
	return len(slices.DeleteFunc(h.split(textLine{text: text}), func(c string) bool { return !scan.IsNumber(c) })) >= 2
}

// parse splits a line at the header's delimiter, and reports whether it is a header.
func (h *header) parse(l textLine) bool {
	const longest = 4096
	if len(l.text) > longest || !strings.ContainsRune(l.text, h.delimiter) {
		return false
	}
	h.cells = h.split(l)
	if h.delimiter == ' ' && len(h.cells) > 0 && h.cells[0] == "#" {
		h.cells = h.cells[1:] // as NumPy writes a header
	}
	sides, exact := 0, false
	for _, cell := range h.cells {
		n := parseName(cell)
		if h.delimiter == ' ' && (n.meaning == "" || n.meaning == "at" || strings.ContainsAny(cell, ":,;")) {
			return false // a sentence such as "width x height in mm"
		}
		if n.isSide() {
			sides, exact = sides+1, exact || n.exact
		}
		h.names = append(h.names, n)
	}
	return sides >= 2 && exact
}

// newReader returns a reader of the records in lines. It forgives the quote in 12" shelf.
func (h *header) newReader(lines ...textLine) *csv.Reader {
	var text strings.Builder
	for _, l := range lines {
		if h.delimiter == ' ' {
			l.text = strings.Join(strings.Fields(l.text), " ")
		}
		text.WriteString(strings.TrimRight(l.text, " "))
		text.WriteByte('\n')
	}
	r := csv.NewReader(strings.NewReader(text.String()))
	r.Comma, r.FieldsPerRecord, r.LazyQuotes, r.TrimLeadingSpace = h.delimiter, -1, true, h.delimiter != '\t'
	return r
}

// split returns the cells of one line.
func (h *header) split(l textLine) []string {
	cells, _ := h.newReader(l).Read() // with lazy quotes, only an empty line fails
	return trimCells(cells)
}

func trimCells(cells []string) []string {
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	return cells
}

// records returns the rows in lines.
func (h *header) records(lines []textLine) (rows []tableRow, err error) {
	for r := h.newReader(lines...); ; {
		cells, err := r.Read()
		if err == io.EOF {
			return rows, nil
		} else if err != nil {
			return nil, err
		}
		start, _ := r.FieldPos(0)
		row := tableRow{lines[start-1], cells}
		if slices.ContainsFunc(cells, h.swallowsRow) {
			return nil, scan.Errorf(row.number, "a quote opens in %v, and takes in the rows below", row.textLine)
		}
		content := strings.Join(trimCells(cells), "")
		underlines := h.delimiter == '|' && strings.Trim(content, "-:") == "" // as in Markdown
		if content != "" && !underlines {
			rows = append(rows, row)
		}
	}
}

// swallowsRow reports whether a cell has several lines, of which one could be a piece.
func (h *header) swallowsRow(cell string) bool {
	return strings.Contains(cell, "\n") && slices.ContainsFunc(strings.Split(cell, "\n"), h.hasTwoNumbers)
}

// readCSV reads the table that has the given header among its lines.
func (d *draft) readCSV(lines []textLine, h header) error {
	d.start = lines[h.index].number
	isFence := func(l textLine) bool { return l.trimmed() == "```" }
	rows, err := h.records(slices.DeleteFunc(lines[h.index+1:], isFence))
	if err != nil {
		return err
	}
	if len(rows) == 0 {
		return scan.Errorf(d.start, "no piece follows the header")
	}
	meant, err := h.roles(rows)
	if err == nil && d.layout != nil {
		err = h.checkLayout(meant, d.layout)
	}
	if err != nil {
		return scan.At(d.start, err)
	}
	for _, title := range lines[:h.index] {
		if isRow(h.split(title), meant) {
			return scan.Errorf(title.number, "%v looks like a piece, but stands above the header", title)
		}
	}
	for _, row := range rows {
		if err := cmp.Or(h.checkCells(row, meant), d.addRow(row.cells, meant)); err != nil {
			return scan.At(row.number, err)
		}
	}
	if last := rows[len(rows)-1]; endsInSums(rows, meant) {
		return scan.Errorf(last.number, "every row is a piece, but %v has the sums of the rows above; "+
			"delete it, or move it up if it is a piece", last.textLine)
	}
	if d.options.Width > 0 {
		return refuseRules(lines[:h.index])
	}
	return refuseRules(lines[:h.index], "height", "width")
}

// endsInSums reports whether the last row adds up the others. As sides may do that by chance,
// the row must also lack the label that the one above has, or add up several quantities too.
func endsInSums(rows []tableRow, meant []role) bool {
	above, last := rows[:len(rows)-1], rows[len(rows)-1]
	addsUp := func(r role) bool {
		sum := 0
		for _, row := range above {
			n, _ := scan.Whole(pick(row.cells, meant, r)) // every row has been read as a piece
			sum += n
		}
		n, _ := scan.Whole(pick(last.cells, meant, r))
		return n == sum
	}
	if len(above) < 2 || !addsUp(roleWidth) || !addsUp(roleHeight) {
		return false
	}
	lacksLabel := last.cells[0] == "" && above[len(above)-1].cells[0] != ""
	return lacksLabel || len(above) > 2 && slices.Contains(meant, roleCopies) && addsUp(roleCopies)
}

// roles returns the role of each column.
func (h *header) roles(rows []tableRow) ([]role, error) {
	meant := make([]role, len(h.cells))
	if err := h.assignSides(meant); err != nil {
		return nil, err
	}
	for column, n := range h.names {
		r := n.role()
		if r != roleCopies && r != roleRotate {
			continue
		}
		if other := slices.Index(meant, r); other >= 0 {
			return nil, fmt.Errorf("the columns %s and %s mean the same", h.quote(other), h.quote(column))
		}
		if column == 0 && len(rows) > 1 && vagueCount.MatchString(h.cells[0]) && numbersRows(rows, 0) {
			return nil, fmt.Errorf(`the column %s may only number the rows; call it "id" or "quantity"`, h.quote(0))
		}
		meant[column] = r
	}
	for column := range meant {
		if meant[column] != roleIgnored {
			continue
		}
		if err := h.checkNotes(column, meant, rows); err != nil {
			return nil, err
		}
	}
	return meant, nil
}

func (h *header) quote(column int) string { return scan.Quote(h.cells[column]) }

// assignSides finds the two sides. A length or a depth is the side that the other is not,
// and beside a depth, the length is the width.
func (h *header) assignSides(meant []role) error {
	var sides []int
	for column, n := range h.names {
		if n.isSide() && n.exact {
			sides = append(sides, column)
		}
	}
	if len(sides) > 2 {
		return fmt.Errorf("the columns %s, %s and %s are all sides, and a piece has two; call the others notes",
			h.quote(sides[0]), h.quote(sides[1]), h.quote(sides[2]))
	}
	if len(sides) < 2 {
		column := slices.IndexFunc(h.names, func(n name) bool { return n.isSide() && !n.exact })
		return fmt.Errorf("the column %s is unknown; did you mean %q?", h.quote(column), h.names[column].meaning)
	}
	across := func(column int) int {
		return slices.Index([]string{"width", "length", "depth", "height"}, h.names[column].meaning)
	}
	slices.SortFunc(sides, func(a, b int) int { return across(a) - across(b) })
	switch w, other := h.names[sides[0]], h.names[sides[1]]; {
	case w.meaning == other.meaning:
		return fmt.Errorf("the columns %s and %s mean the same", h.quote(sides[0]), h.quote(sides[1]))
	case w.unit != other.unit && w.unit != "" && other.unit != "":
		return fmt.Errorf("the columns %s and %s have different units", h.quote(sides[0]), h.quote(sides[1]))
	}
	meant[sides[0]], meant[sides[1]] = roleWidth, roleHeight
	return nil
}

var (
	// vagueCount matches the names of a quantity that are also those of a row's number.
	vagueCount = regexp.MustCompile(`(?i)^(n|items|parts|pieces)\W*$`)
	// amount matches a quantity as people type it, such as 2x or 3 pcs.
	amount = regexp.MustCompile(`^([x×] ?\d+|\d+ ?([x×]|pcs?|pieces?|off|ea|each|times|stk|stück)\.?)$`)
)

// mostlyAmounts reports whether at least half of the values could be quantities.
func mostlyAmounts(values []string) bool {
	amounts := 0
	for _, value := range values {
		if scan.IsNumber(value) || amount.MatchString(value) {
			amounts++
		}
	}
	return 2*amounts >= len(values)
}

// checkNotes refuses a column that is not read, unless it plainly holds labels or notes.
func (h *header) checkNotes(column int, meant []role, rows []tableRow) error {
	var values []string
	for _, row := range rows {
		if column < len(row.cells) && row.cells[column] != "" {
			values = append(values, strings.ToLower(row.cells[column]))
		}
	}
	all := func(is func(string) bool) bool {
		return !slices.ContainsFunc(values, func(value string) bool { return !is(value) })
	}
	isTruth := func(value string) bool { _, ok := truthWords[value]; return ok }
	isUnit := func(value string) bool { return slices.Contains(units, value) }
	beforeSides := column < slices.Index(meant, roleWidth) && column < slices.Index(meant, roleHeight)

	n, hint := h.names[column], ""
	switch {
	case values == nil || n.meaning == "note":
	case n.isTurning():
		hint = `did you mean "rotate", with yes for a piece that may turn?`
	case n.meaning == "count":
		hint = `did you mean "quantity"?`
	case all(isUnit) && len(slices.Compact(values)) > 1:
		hint = "every side must be in one unit"
	case all(isTruth) || n.exact && n.isRule() || n.meaning != "" && mostlyAmounts(values):
		hint = "it looks like a rule that a table cannot give"
	case !mostlyAmounts(values) || beforeSides && numbersRows(rows, column):
	case !slices.Contains(meant, roleCopies):
		hint = `it holds numbers; did you mean "quantity"?`
	case h.cells[column] == "" && !beforeSides:
		hint = "it holds numbers and has no name"
	}
	if hint == "" {
		return nil
	}
	return fmt.Errorf(`the column %s cannot be read: %s (a column called "note" is passed over)`, h.quote(column), hint)
}

// checkLayout refuses a layout that says something else than the header.
func (h *header) checkLayout(meant []role, l *layout) error {
	for len(meant) > len(l.row) && meant[len(meant)-1] == roleIgnored {
		meant = meant[:len(meant)-1]
	}
	if len(l.head) > 0 || !slices.Equal(meant, l.row) {
		return fmt.Errorf("the header contradicts the layout %v; a table with a header needs no --layout", l)
	}
	return nil
}

// checkCells refuses a row whose cells may have slipped into other columns.
func (h *header) checkCells(row tableRow, meant []role) error {
	extra := row.cells[min(len(h.cells), len(row.cells)):]
	// In 1,200,600,2, under Width,Height,Qty,Note, only the empty note is left over.
	endsInNote := h.delimiter == ',' && meant[len(meant)-1] == roleIgnored
	slipped := strings.Join(extra, "") != "" || len(extra) > 0 && endsInNote
	if slipped || h.delimiter == ' ' && len(row.cells) < len(h.cells) {
		return fmt.Errorf("%v has %d cells, and the header has %d; write numbers in plain digits, with no "+
			"thousands separator and in a unit that needs no fraction, and put text in quotes",
			row.textLine, len(row.cells), len(h.cells))
	}
	for column, r := range meant {
		if r != roleIgnored && (column >= len(row.cells) || row.cells[column] == "") {
			return fmt.Errorf("every row is a piece, but %v has nothing under %s", row.textLine, h.quote(column))
		}
	}
	return nil
}
