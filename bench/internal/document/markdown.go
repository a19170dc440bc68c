package document

import (
	"io"
	"net/url"
	"strings"
)

// WriteMarkdown writes d in GitHub's dialect, with those figures that are saved.
func (d Document) WriteMarkdown(w io.Writer) error {
	var p page
	p.line("# ", markdownBlock(d.Title))
	for _, text := range d.Lead {
		p.line("\n", markdownBlock(text))
	}
	for _, section := range d.Sections {
		p.markdownSection(section)
	}
	return p.writeTo(w)
}

func (p *page) markdownSection(s Section) {
	p.line("\n## ", markdownBlock(s.Title))
	if len(s.Items) > 0 {
		p.line()
	}
	for _, item := range s.Items {
		p.line("- ", markdownBlock(item))
	}
	for _, table := range s.Tables {
		p.markdownTable(table)
	}
	for _, text := range s.Text {
		p.line("\n", markdownBlock(text))
	}
	if len(s.Commands) > 0 {
		// Only a line that starts with backticks could close the fence, and none does.
		p.line("\n```sh")
		for _, command := range s.Commands {
			p.line("# ", Visible(command.Label), "\n", Visible(command.Line))
		}
		p.line("```")
	}
	for _, figure := range s.Figures {
		if figure.Link != "" {
			link := url.URL{Path: figure.Link + ".svg"}
			p.line("\n![", figure.Name, "](", link.String(), ")\n\n", markdownBlock(figure.Caption))
		}
	}
}

func (p *page) markdownTable(t Table) {
	if t.Caption != "" {
		p.line("\n### ", markdownBlock(t.Caption))
	}
	header := t.header()
	for _, span := range t.Spans() {
		if span.Group != "" { // no cell can span columns
			header[span.First] = span.Group + ": " + header[span.First]
		}
	}
	p.line("\n| ", strings.Join(escapeAll(header, markdownInline), " | "), " |")
	for _, column := range t.Columns {
		if column.Numeric {
			p.WriteString("|--:")
		} else {
			p.WriteString("|---")
		}
	}
	p.line("|")
	for _, row := range t.marked(markdownInline, func(cell string) string { return "**" + cell + "**" }).Rows {
		p.line("| ", strings.Join(row, " | "), " |")
	}
}

func markdownInline(text string) string {
	var out strings.Builder
	text = Visible(text)
	for i, r := range text {
		switch {
		case r == '<':
			out.WriteString("&lt;")
		case r == '&':
			out.WriteString("&amp;")
		case strings.ContainsRune("\\`*_[]|~$#", r),
			// These two would start a link.
			strings.HasPrefix(text[i:], "://"), r == '.' && strings.HasSuffix(text[:i], "www"):
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// markdownBlock also disarms what would start a list, a quotation, a rule or code.
func markdownBlock(text string) string {
	text = strings.TrimLeft(markdownInline(text), " ")
	rest := strings.TrimLeft(text, "0123456789")
	markers := "-+=>"
	if rest != text {
		markers = ".)"
	}
	if rest != "" && strings.Contains(markers, rest[:1]) {
		return strings.TrimSuffix(text, rest) + `\` + rest
	}
	return text
}
