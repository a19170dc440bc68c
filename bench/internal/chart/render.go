package chart

import (
	"bytes"
	"fmt"
	"image/color"
	"io"
	"regexp"
	"strings"
	"sync"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/text/encoding/charmap"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"
)

// SVG renders the chart as one element, for a file or a page. Its text stays
// text, in the reader's fonts.
func (c *Chart) SVG() ([]byte, error) {
	canvas := &measuringCanvas{Canvas: vgsvg.New(width, c.height())}
	c.draw(draw.New(canvas))
	svg, err := content(canvas)
	svg = svg[max(bytes.Index(svg, []byte("<svg")), 0):]
	// Arial and Helvetica have the widths that the layout was made with. Any
	// other font is fitted to those, or its words would run into each other.
	svg = svgFont.ReplaceAll(svg, []byte("${1}font-family:Liberation Sans,Arial,Helvetica,sans-serif"))
	svg = svgText.ReplaceAllFunc(svg, func(start []byte) []byte {
		length := canvas.widths[0]
		canvas.widths = canvas.widths[1:]
		return fmt.Appendf(nil, `%stextLength="%.1f" lengthAdjust="spacingAndGlyphs" `, start, length)
	})
	return svg, err
}

var (
	svgFont = regexp.MustCompile(`(style=")font-family:Liberation Sans;font-variant:\w+;font-weight:\w+;font-style:\w+`)
	svgText = regexp.MustCompile(`<text `)
)

// A measuringCanvas notes the width of each piece of text that it draws.
type measuringCanvas struct {
	*vgsvg.Canvas
	widths []vg.Length
}

func (c *measuringCanvas) FillString(face font.Face, at vg.Point, text string) {
	c.widths = append(c.widths, face.Width(text))
	c.Canvas.FillString(face, at, text)
}

// repeatablePDF keeps the clock and map order out of PDF files. vgpdf hides its
// document, so only fpdf's defaults can do it.
var repeatablePDF sync.Once

// PDF renders the chart, with its font embedded as publishers ask.
func (c *Chart) PDF() ([]byte, error) {
	repeatablePDF.Do(func() {
		fpdf.SetDefaultCatalogSort(true)
		fpdf.SetDefaultCreationDate(time.Unix(0, 0).UTC())
		fpdf.SetDefaultModificationDate(time.Unix(0, 0).UTC())
	})
	canvas := vgpdf.New(width, c.height())
	c.draw(draw.New(westernCanvas{canvas}))
	return content(canvas)
}

// A westernCanvas writes text in Windows-1252. vgpdf embeds its fonts in that
// encoding but passes UTF-8 through, which would garble every µ.
type westernCanvas struct{ *vgpdf.Canvas }

func (c westernCanvas) FillString(face font.Face, at vg.Point, text string) {
	var encoded strings.Builder
	for _, r := range text {
		b, known := charmap.Windows1252.EncodeRune(r)
		if !known {
			b = '?'
		}
		encoded.WriteByte(b)
	}
	c.Canvas.FillString(face, at, encoded.String())
}

func content(canvas io.WriterTo) ([]byte, error) {
	var data bytes.Buffer
	_, err := canvas.WriteTo(&data)
	return data.Bytes(), err
}

func legendStyle() text.Style {
	handler := plot.DefaultTextHandler
	return text.Style{Color: color.Black, Font: sans(fontSize - 1), YAlign: text.YCenter, Handler: handler}
}

// layOutLegend flows the entries into lines, as words do. It returns the
// lower left corner of each, from the legend's upper left one, and the height of all.
func (c *Chart) layOutLegend() (corners []vg.Point, height vg.Length) {
	const indent = 40
	const slack = 1.15 // for a wider font, in a viewer that does not fit text to its length
	at := vg.Point{X: width}
	for _, entry := range c.legend {
		need := thumbWidth + slack*legendStyle().Width(entry.label) + 2*margin
		if at.X+need > width {
			at = vg.Point{X: indent, Y: at.Y - legendLine}
		}
		corners = append(corners, at)
		at.X += need
	}
	return corners, margin - at.Y
}

func (c *Chart) height() vg.Length {
	_, legend := c.layOutLegend()
	return height + legend
}

func (c *Chart) draw(page draw.Canvas) {
	page.SetColor(color.White)
	page.Fill(page.Path())
	corners, below := c.layOutLegend()
	c.plot.Draw(draw.Crop(page, margin, -2*margin, below+margin, -2*margin))
	for i, entry := range c.legend {
		corner := corners[i].Add(vg.Point{Y: below})
		box := vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: thumbWidth - 4, Y: legendLine})}
		thumb := draw.Canvas{Canvas: page.Canvas, Rectangle: box}
		for _, thumbnailer := range entry.thumbs {
			thumbnailer.Thumbnail(&thumb)
		}
		page.FillText(legendStyle(), corner.Add(vg.Point{X: thumbWidth, Y: legendLine/2.0 + 1}), entry.label)
	}
}
