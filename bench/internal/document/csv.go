package document

import (
	"encoding/csv"
	"io"
	"strings"
)

// WriteCSV writes t under a header line. Text that a spreadsheet would take for
// a formula gets an apostrophe in front.
func (t Table) WriteCSV(w io.Writer) error {
	lines := [][]string{escapeAll(t.header(), Visible)}
	for _, row := range t.Rows {
		cells := escapeAll(row, Visible)
		for i, cell := range cells {
			if start := strings.TrimSpace(cell); !t.Columns[i].Numeric && strings.IndexAny(start, "=+-@") == 0 {
				cells[i] = "'" + cell
			}
		}
		lines = append(lines, cells)
	}
	return csv.NewWriter(w).WriteAll(lines)
}
