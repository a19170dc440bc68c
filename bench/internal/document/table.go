package document

import (
	"slices"
	"unicode/utf8"
)

// A Table has a cell for each column in each row.
type Table struct {
	Caption string // a heading, among the other parts of its section
	Name    string // of a file that holds it alone
	Summary string // its caption there, which must say all that a reader needs
	Columns []Column
	Rows    [][]string
	// Keys is the number of columns that say what a row is about. If it is not 0, a table
	// that is too wide is cut into several, each of which starts with those.
	Keys int

	bold map[[2]int]bool // by row and column
}

// A Column of numbers is aligned to the right.
type Column struct {
	Name    string
	Group   string // if not empty, a heading that it shares with its neighbours
	Numeric bool
}

// Embolden makes a cell stand out.
func (t *Table) Embolden(row, column int) {
	if t.bold == nil {
		t.bold = map[[2]int]bool{}
	}
	t.bold[[2]int{row, column}] = true
}

// A Span is a column without a Group, or all the columns of one.
type Span struct {
	Group       string
	First, Size int
}

// Spans returns the table's columns, by their groups.
func (t Table) Spans() (spans []Span) {
	for i, column := range t.Columns {
		if last := len(spans) - 1; column.Group != "" && last >= 0 && spans[last].Group == column.Group {
			spans[last].Size++
		} else {
			spans = append(spans, Span{column.Group, i, 1})
		}
	}
	return spans
}

// Grouped reports whether some column has a Group.
func (t Table) Grouped() bool {
	return slices.ContainsFunc(t.Columns, func(c Column) bool { return c.Group != "" })
}

func (t Table) header() []string {
	var names []string
	for _, column := range t.Columns {
		names = append(names, column.Name)
	}
	return names
}

// marked returns the table with its cells in a format's own notation.
func (t Table) marked(escape, embolden func(string) string) Table {
	rows := make([][]string, len(t.Rows))
	for i, row := range t.Rows {
		rows[i] = escapeAll(row, escape)
	}
	for at := range t.bold {
		rows[at[0]][at[1]] = embolden(rows[at[0]][at[1]])
	}
	t.Rows, t.bold = rows, nil
	return t
}

// cuts returns the first column of each part of a table that is cut to a width, and then the number of
// columns. The width is in characters. Each part but the last has at least so many spans beside the keys.
func (t Table) cuts(width, spans int) []int {
	const padding = 2 // around a cell; a frame takes as much
	cuts, keys, used, taken := []int{t.Keys}, padding, 0, 0
	for _, span := range t.Spans() {
		need := t.widthOf(span) + padding*span.Size
		switch {
		case span.First < t.Keys:
			keys += need
		case t.Keys > 0 && taken >= spans && keys+used+need > width:
			cuts, used, taken = append(cuts, span.First), need, 1
		default:
			used, taken = used+need, taken+1
		}
	}
	return append(cuts, len(t.Columns))
}

// widthOf takes a group's heading to stand over its first column.
func (t Table) widthOf(span Span) (sum int) {
	widest := utf8.RuneCountInString(span.Group)
	for i := span.First; i < span.First+span.Size; i++ {
		widest = max(widest, utf8.RuneCountInString(t.Columns[i].Name))
		for _, row := range t.Rows {
			widest = max(widest, utf8.RuneCountInString(row[i]))
		}
		sum, widest = sum+widest, 0
	}
	return sum
}

// cut returns the parts of a table that is marked already, each with the keys in front.
func (t Table) cut(cuts []int) (parts []Table) {
	for i, end := range cuts[1:] {
		part := Table{Columns: slices.Concat(t.Columns[:t.Keys], t.Columns[cuts[i]:end])}
		for _, row := range t.Rows {
			part.Rows = append(part.Rows, slices.Concat(row[:t.Keys], row[cuts[i]:end]))
		}
		parts = append(parts, part)
	}
	return parts
}
