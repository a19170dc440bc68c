package chart

import (
	"bytes"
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

// SVG renders the chart. Its text stays text, in the reader's fonts.
func (c *Chart) SVG() ([]byte, error) {
	canvas := vgsvg.New(width, c.height())
	c.draw(draw.New(canvas))
	svg, err := content(canvas)
	// Arial and Helvetica have the widths that the layout was made with.
	fonts := regexp.MustCompile(`(style=")font-family:Liberation Sans;font-variant:\w+;font-weight:\w+;font-style:\w+`)
	return fonts.ReplaceAll(svg, []byte("${1}font-family:Liberation Sans,Arial,Helvetica,sans-serif")), err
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
	return text.Style{Color: color.Black, Font: sans(fontSize - 1), YAlign: text.YCenter, Handler: plot.DefaultTextHandler}
}

// legendGrid returns the width of the legend's columns, and how many fit side by side.
func (c *Chart) legendGrid() (columnWidth vg.Length, columns int) {
	for _, entry := range c.legend {
		columnWidth = max(columnWidth, legendStyle().Width(entry.label))
	}
	columnWidth += thumbWidth + 2*margin
	return columnWidth, max(int((width-2*margin)/columnWidth), 1)
}

func (c *Chart) height() vg.Length {
	_, columns := c.legendGrid()
	return vg.Length(height + (len(c.legend)+columns-1)/columns*legendLine + margin)
}

func (c *Chart) draw(page draw.Canvas) {
	page.SetColor(color.White)
	page.Fill(page.Path())
	below := c.height() - height
	c.plot.Draw(draw.Crop(page, margin, -2*margin, below+margin, -margin))

	columnWidth, columns := c.legendGrid()
	left := max((width-columnWidth*vg.Length(min(columns, len(c.legend))))/2, 0) + margin
	for i, entry := range c.legend {
		corner := vg.Point{X: left + columnWidth*vg.Length(i%columns), Y: below - vg.Length(i/columns+1)*legendLine}
		thumb := draw.Canvas{Canvas: page.Canvas, Rectangle: vg.Rectangle{Min: corner, Max: corner.Add(vg.Point{X: thumbWidth - 4, Y: legendLine})}}
		for _, thumbnailer := range entry.thumbs {
			thumbnailer.Thumbnail(&thumb)
		}
		page.FillText(legendStyle(), corner.Add(vg.Point{X: thumbWidth, Y: legendLine/2.0 + 1}), entry.label)
	}
}
