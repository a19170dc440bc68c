package document

import (
	_ "embed" // for the page's template
	"encoding/base64"
	"html/template"
	"io"
)

//go:embed page.html
var pageTemplate string

// WriteHTML writes d as one page that has no script and loads nothing.
func (d Document) WriteHTML(w io.Writer) error {
	page, err := template.New("page").Funcs(template.FuncMap{
		"text": Visible,
		// As an image, an SVG keeps its ids and styles to itself, and can be saved.
		"image": func(svg []byte) template.URL {
			return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg))
		},
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, d)
}
