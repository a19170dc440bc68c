// Package document lays out text, tables and pictures for a terminal, Markdown,
// LaTeX, HTML or a spreadsheet. Every string in a document is plain text, and
// each writer sees to it that it stays so.
package document

import (
	"io"
	"strconv"
	"strings"
	"unicode"
)

// A Document is a title, some lines under it, and sections.
type Document struct {
	Title    string
	Lead     []string
	Sections []Section
}

// A Section shows whichever of its parts it has, in this order.
type Section struct {
	Title    string // in a terminal, it may be empty
	Alert    bool   // the reader must not miss it
	Items    []string
	Tables   []Table
	Text     []string // paragraphs, which explain what is above them or introduce what is below
	Commands []Command
	Figures  []Figure
}

// A Command is one line for a POSIX shell.
type Command struct{ Label, Line string }

// A Figure is a picture. HTML holds its SVG; Markdown and LaTeX link to its files.
type Figure struct {
	Caption string
	Name    string // of its files, without an extension: letters, digits and hyphens
	SVG     []byte // one svg element, which is trusted
	Link    string // the path to its files, without an extension; empty if they are not saved
	PDF     bool   // whether one of them is a PDF
}

// Visible spells out the characters that would steer a terminal, break a line
// or reorder the text around them.
func Visible(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' }) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return out.String()
}

func escapeAll(cells []string, escape func(string) string) []string {
	escaped := make([]string, len(cells))
	for i, cell := range cells {
		escaped[i] = escape(cell)
	}
	return escaped
}

// A page gathers output, so that there is one write and one error to look at.
type page struct{ strings.Builder }

func (p *page) line(parts ...string) {
	for _, part := range parts {
		p.WriteString(part)
	}
	p.WriteByte('\n')
}

func (p *page) writeTo(w io.Writer) error {
	_, err := io.WriteString(w, p.String())
	return err
}
