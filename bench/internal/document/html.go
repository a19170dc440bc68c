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
		"svg":  func(svg []byte) template.HTML { return template.HTML(svg) },
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, d)
}
