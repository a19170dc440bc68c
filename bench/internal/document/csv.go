package document

import (
	"encoding/csv"
	"io"
	"strings"
)

// A Sheet writes CSV cell by cell, under a header that it takes from the names in its first row.
type Sheet struct {
	out         *csv.Writer
	header, row []string
	begun       bool
}

// NewSheet returns a Sheet that writes to w.
func NewSheet(w io.Writer) *Sheet { return &Sheet{out: csv.NewWriter(w)} }

// Number adds a cell that holds a number, or is empty.
func (s *Sheet) Number(name, number string) {
	if !s.begun {
		s.header = append(s.header, Visible(name))
	}
	s.row = append(s.row, number)
}

// Text adds a cell of text. What a spreadsheet would take for a formula gets an apostrophe in front.
func (s *Sheet) Text(name, text string) {
	text = Visible(text)
	if start := strings.TrimSpace(text); start != "" && strings.Contains("=+-@", start[:1]) {
		text = "'" + text
	}
	s.Number(name, text)
}

// EndHeader drops the first row, which was there only to name the columns.
func (s *Sheet) EndHeader() {
	s.out.Write(s.header) // Close reports any error
	s.row, s.begun = s.row[:0], true
}

// EndRow writes the cells that have been added.
func (s *Sheet) EndRow() {
	row := s.row
	if !s.begun {
		s.EndHeader()
	}
	s.out.Write(row)
	s.row = row[:0]
}

// Close writes what is left, and returns the first error.
func (s *Sheet) Close() error {
	s.out.Flush()
	return s.out.Error()
}
