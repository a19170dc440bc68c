package document

import (
	_ "embed" // for the page's template
	"html/template"
	"io"
)

//go:embed page.html
var pageTemplate string

// WriteHTML writes d as one page that has no script and loads nothing.
func (d Document) WriteHTML(w io.Writer) error {
	page, err := template.New("page").Funcs(template.FuncMap{
		"text": Visible,
		"rows": htmlRows,
		"svg":  func(svg []byte) template.HTML { return template.HTML(svg) },
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, d)
}

// htmlRows is far quicker than a template, for a table that may have a row for each board.
func htmlRows(t Table) template.HTML {
	escape := func(cell string) string { return template.HTMLEscapeString(Visible(cell)) }
	var p page
	for _, row := range t.marked(escape, func(cell string) string { return "<strong>" + cell + "</strong>" }).Rows {
		p.WriteString("<tr>")
		for i, cell := range row {
			start := "<td>"
			if t.Columns[i].Numeric {
				start = `<td class="number">`
			}
			p.WriteString(start + cell + "</td>")
		}
		p.line("</tr>")
	}
	return template.HTML(p.String())
}
