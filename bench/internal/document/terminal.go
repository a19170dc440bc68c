package document

import (
	"io"
	"strings"
	"unicode/utf8"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/tw"
)

// terminalWidth is the number of columns that a terminal is taken to have.
const terminalWidth = 100

// WriteTerminal writes d as plain text, without its figures.
func (d Document) WriteTerminal(w io.Writer) error {
	var p page
	p.line(Visible(d.Title))
	for _, text := range d.Lead {
		p.wrap("", text)
	}
	for _, section := range d.Sections {
		if err := p.terminalSection(section); err != nil {
			return err
		}
	}
	return p.writeTo(w)
}

func (p *page) terminalSection(s Section) error {
	if s.Alert {
		s.Title = strings.ToUpper(s.Title)
	}
	if s.Title != "" {
		p.line("\n", Visible(s.Title))
	}
	for _, item := range s.Items {
		p.wrap("  • ", item)
	}
	for i, table := range s.Tables {
		if table.Caption != "" {
			if i > 0 || len(s.Items) > 0 {
				p.line()
			}
			p.wrap("  ", table.Caption)
		}
		table = table.marked(Visible, func(cell string) string { return "[" + cell + "]" })
		for _, part := range table.cut(table.cuts(terminalWidth, 1)) {
			if err := p.terminalTable(part); err != nil {
				return err
			}
		}
	}
	for _, text := range s.Text {
		p.wrap("  ", text)
	}
	for _, command := range s.Commands {
		p.line("  # ", Visible(command.Label), "\n  ", Visible(command.Line))
	}
	return nil
}

// wrap writes a paragraph whose lines hang from its first one's prefix.
func (p *page) wrap(prefix, text string) {
	line := ""
	for word := range strings.SplitSeq(Visible(text), " ") {
		if line != "" && utf8.RuneCountInString(prefix+line+word) > terminalWidth {
			p.line(prefix, strings.TrimRight(line, " "))
			prefix, line = strings.Repeat(" ", utf8.RuneCountInString(prefix)), ""
		}
		line += word + " "
	}
	p.line(prefix, strings.TrimRight(line, " "))
}

func (p *page) terminalTable(t Table) error {
	var alignment tw.CellAlignment
	for _, column := range t.Columns {
		side := tw.AlignLeft
		if column.Numeric {
			side = tw.AlignRight
		}
		alignment.PerColumn = append(alignment.PerColumn, side)
	}
	table := tablewriter.NewTable(p,
		tablewriter.WithRendition(tw.Rendition{
			Symbols:  tw.NewSymbols(tw.StyleRounded),
			Settings: tw.Settings{Separators: tw.Separators{BetweenColumns: tw.Off}},
		}),
		tablewriter.WithHeaderAutoFormat(tw.Off), tablewriter.WithEastAsian(tw.Off), tablewriter.WithTrimSpace(tw.Off),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone), tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithHeaderAlignmentConfig(alignment), tablewriter.WithRowAlignmentConfig(alignment))
	header := escapeAll(t.header(), Visible)
	if t.Grouped() {
		above := make([]string, len(header))
		for _, span := range t.Spans() {
			above[span.First] = Visible(span.Group)
		}
		for i := range header {
			header[i] = above[i] + "\n" + header[i]
		}
	}
	table.Header(header)
	for _, row := range t.Rows {
		if err := table.Append(row); err != nil {
			return err
		}
	}
	return table.Render()
}
