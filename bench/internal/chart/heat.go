package chart

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Tile is one cell of a heat map.
type Tile struct {
	Value float64 // positive; shaded on a logarithmic scale
	Text  string  // empty for a cell that has no data
}

// Heat draws tiles, given by row from the bottom, on two axes of Categories.
func Heat(x, y Axis, tiles [][]Tile) *Chart {
	c := newChart(x, y)
	c.plot.Add(heatMap(tiles))
	return c
}

type heatMap [][]Tile

func (h heatMap) Plot(c draw.Canvas, p *plot.Plot) {
	low, high := math.Inf(1), 0.0
	for _, tile := range slices.Concat(h...) {
		if tile.Text != "" {
			low, high = min(low, tile.Value), max(high, tile.Value)
		}
	}
	// Less than a factor of ten is not worth the darkest shade.
	scale := Axis{Log: true, Min: low, Max: max(high, 10*low)}
	atX, atY := p.Transforms(&c)
	for row, tiles := range h {
		for column, tile := range tiles {
			if tile.Text != "" {
				x, y := float64(column), float64(row)
				corner := func(off float64) vg.Point { return vg.Point{X: atX(x + off), Y: atY(y + off)} }
				drawTile(c, vg.Rectangle{Min: corner(-0.49), Max: corner(0.49)}, tile.Text, scale.share(tile.Value))
			}
		}
	}
}

func drawTile(c draw.Canvas, box vg.Rectangle, label string, heat float64) {
	mix := func(cold, hot float64) uint8 { return uint8(cold + (hot-cold)*heat) }
	c.SetColor(color.RGBA{R: mix(255, 150), G: mix(243, 25), B: mix(214, 10), A: 255})
	c.Fill(box.Path())
	style := legendStyle()
	style.XAlign = text.XCenter
	if heat > 0.6 {
		style.Color = color.White
	}
	style.Font.Size *= min(1, 0.9*box.Size().X/style.Width(label), 0.9*box.Size().Y/style.Height(label))
	c.FillText(style, box.Min.Add(box.Size().Scale(0.5)), label)
}
