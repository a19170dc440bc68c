// Package chart draws the few kinds of plot that a report has, in one style,
// as SVG and PDF. It takes any data: none, one point, zeros on a logarithmic axis.
package chart

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/packlab/packlab/bench/internal/document"
)

// A Chart is a plot with its legend underneath, where it hides no data.
type Chart struct {
	plot   *plot.Plot
	legend []entry
}

type entry struct {
	label  string
	thumbs []plot.Thumbnailer
}

// A Point is in the units of the axes. One beyond an axis is drawn at its end.
type Point = plotter.XY

// A Series is one line or cloud of points.
type Series struct {
	Label  string
	Style  int // picks colour, dashes and marker; Reference is apart from all others
	Points []Point
}

// Reference is the style of a series that the others are measured against.
const Reference = -1

// Sizes, in points. The width suits a page's column at about 9 point type.
const (
	width      = 400
	height     = 260
	margin     = 6
	fontSize   = 10
	legendLine = 13
	thumbWidth = 26
)

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

// shorten fits a name into a plot. It cuts the middle, since settings come last.
func shorten(name string) string {
	const half = 30
	if runes := []rune(document.Visible(name)); len(runes) > 2*half {
		return string(runes[:half-1]) + "…" + string(runes[len(runes)-half:])
	}
	return document.Visible(name)
}

func newChart(x, y Axis) *Chart {
	p := plot.New()
	x.apply(&p.X)
	y.apply(&p.Y)
	return &Chart{plot: p}
}

func (c *Chart) addGrid(x, y Axis) {
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{Y: 222}, color.Gray{Y: 222}
	c.plot.Add(grid, edges{x.Edge, y.Edge})
}

// edges draws the named lines at the right and the top of a plot.
type edges struct{ right, top string }

func (e edges) Plot(c draw.Canvas, _ *plot.Plot) {
	line := draw.LineStyle{Color: color.Gray{Y: 110}, Width: 0.5, Dashes: []vg.Length{3, 2}}
	if e.right != "" {
		c.StrokeLine2(line, c.Max.X, c.Min.Y, c.Max.X, c.Max.Y)
	}
	if e.top != "" {
		c.StrokeLine2(line, c.Min.X, c.Max.Y, c.Max.X, c.Max.Y)
		style := legendStyle()
		style.Color, style.YAlign = line.Color, text.YBottom
		c.FillText(style, vg.Point{X: c.Min.X + 3, Y: c.Max.Y + 3}, e.top)
	}
}

// look returns the line and the marker of a style. Colours are from Okabe and
// Ito's set for colour-blind readers; dashes and markers tell series apart in grey.
func look(style int) (draw.LineStyle, draw.GlyphStyle) {
	if style == Reference {
		grey := color.Gray{Y: 110}
		return draw.LineStyle{Color: grey, Width: 1, Dashes: []vg.Length{1, 2}}, draw.GlyphStyle{Color: grey, Shape: draw.RingGlyph{}}
	}
	colours := []uint32{0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000}
	dashes := [][]vg.Length{nil, {5, 2}, {6, 2, 1.5, 2}}
	shapes := []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.CrossGlyph{},
		draw.RingGlyph{}, draw.SquareGlyph{}, draw.TriangleGlyph{}, draw.PlusGlyph{}}
	rgb := colours[style%len(colours)]
	colour := color.RGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 255}
	return draw.LineStyle{Color: colour, Width: 1.3, Dashes: dashes[style/len(colours)%len(dashes)]},
		draw.GlyphStyle{Color: colour, Radius: 2.5, Shape: shapes[style%len(shapes)]}
}

// Lines joins the points of each series, and marks a few.
func Lines(x, y Axis, series []Series) *Chart { return lines(x, y, series, plotter.NoStep) }

// Steps draws each series as a step function that keeps its value up to the next point.
func Steps(x, y Axis, series []Series) *Chart { return lines(x, y, series, plotter.PostStep) }

func lines(x, y Axis, series []Series, kind plotter.StepKind) *Chart {
	x, y = fit(x, y, series)
	c := newChart(x, y)
	c.addGrid(x, y)
	for _, s := range series {
		points := visible(x, y, s.Points)
		line, marks := &plotter.Line{XYs: points, StepStyle: kind}, &plotter.Scatter{XYs: points}
		line.LineStyle, marks.GlyphStyle = look(s.Style)
		if kind != plotter.NoStep {
			marks.XYs = spaced(points)
		}
		if len(points) > 0 {
			c.plot.Add(line, marks)
		}
		c.legend = append(c.legend, entry{shorten(s.Label), []plot.Thumbnailer{line, marks}})
	}
	return c
}

// spaced returns a handful of the points, the last among them.
func spaced(points []Point) (few []Point) {
	for i := len(points) - 1; i >= 0; i -= len(points)/5 + 1 {
		few = append(few, points[i])
	}
	return few
}

// Scatter draws each series as a cloud over the diagonal. Both axes get one range.
func Scatter(x, y Axis, series []Series) *Chart {
	x, y = fit(x, y, series)
	x.Min, x.Max = min(x.Min, y.Min), max(x.Max, y.Max)
	y.Min, y.Max = x.Min, x.Max
	c := newChart(x, y)
	c.addGrid(x, y)
	diagonal := &plotter.Line{XYs: []Point{{X: x.Min, Y: y.Min}, {X: x.Max, Y: y.Max}}}
	diagonal.LineStyle, _ = look(Reference)
	c.plot.Add(diagonal)
	for _, s := range series {
		cloud := &plotter.Scatter{XYs: visible(x, y, s.Points)}
		_, cloud.GlyphStyle = look(s.Style)
		c.plot.Add(cloud)
		if s.Label != "" {
			c.legend = append(c.legend, entry{shorten(s.Label), []plot.Thumbnailer{cloud}})
		}
	}
	return c
}

// visible brings points inside the axes, and drops those that fall on an earlier
// one, so that a plot's size is bounded however many runs it shows.
func visible(x, y Axis, points []Point) []Point {
	var kept []Point
	taken := map[[2]int]bool{}
	for i, point := range points {
		point = Point{X: min(max(point.X, x.Min), x.Max), Y: min(max(point.Y, y.Min), y.Max)}
		spot := [2]int{int(x.share(point.X) * width / 2), int(y.share(point.Y) * height / 2)}
		if !taken[spot] || i == len(points)-1 {
			kept, taken[spot] = append(kept, point), true
		}
	}
	return kept
}

// A Tile is one cell of a heat map.
type Tile struct {
	Value float64 // positive; shaded on a logarithmic scale
	Text  string  // empty for a cell that has no data
}

// Heat draws tiles, given by row from the bottom, with each axis's ticks as their headings.
func Heat(x, y Axis, tiles [][]Tile) *Chart {
	c := newChart(x.categories(), y.categories())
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
				box := vg.Rectangle{Min: vg.Point{X: atX(x - 0.49), Y: atY(y - 0.49)}, Max: vg.Point{X: atX(x + 0.49), Y: atY(y + 0.49)}}
				drawTile(c, box, tile.Text, scale.share(tile.Value))
			}
		}
	}
}

func drawTile(c draw.Canvas, box vg.Rectangle, label string, heat float64) {
	mix := func(cold, hot float64) uint8 { return uint8(cold + (hot-cold)*heat) }
	c.SetColor(color.RGBA{R: mix(255, 150), G: mix(243, 25), B: mix(214, 10), A: 255})
	c.Fill(box.Path())
	style := text.Style{Color: color.Black, Font: sans(fontSize - 1), XAlign: text.XCenter, YAlign: text.YCenter, Handler: plot.DefaultTextHandler}
	if heat > 0.6 {
		style.Color = color.White
	}
	style.Font.Size *= min(1, 0.9*box.Size().X/style.Width(label), 0.9*box.Size().Y/style.Height(label))
	c.FillText(style, box.Min.Add(box.Size().Scale(0.5)), label)
}
