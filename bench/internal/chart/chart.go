// Package chart draws the few kinds of plot that a report has, in one style,
// as SVG and PDF. It takes any data: none, one point, zeros on a logarithmic axis.
package chart

import (
	"image/color"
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
	Label  string // empty for none in the legend
	Style  Style
	Points []Point
	Bars   []Bar
}

// A Bar is a vertical range, which shows the spread around a point.
type Bar struct{ X, Low, High float64 }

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
	x.apply(&p.X, func(label string) vg.Length { return (legendStyle().Width(label) + margin) / (0.8 * width) })
	y.apply(&p.Y, func(string) vg.Length { return 0.075 })
	return &Chart{plot: p}
}

func (c *Chart) addGrid(x, y Axis) {
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{Y: 222}, color.Gray{Y: 222}
	c.plot.Add(grid, cutoffs{x, y})
}

// cutoffs draws the lines at the axes' cutoffs, and names the horizontal one.
type cutoffs struct{ x, y Axis }

func (e cutoffs) Plot(c draw.Canvas, p *plot.Plot) {
	atX, atY := p.Transforms(&c)
	line := draw.LineStyle{Color: color.Gray{Y: 110}, Width: 0.5, Dashes: []vg.Length{3, 2}}
	if e.x.Cutoff != 0 {
		c.StrokeLine2(line, atX(e.x.Cutoff), c.Min.Y, atX(e.x.Cutoff), c.Max.Y)
	}
	if e.y.Cutoff != 0 {
		y := atY(e.y.Cutoff)
		c.StrokeLine2(line, c.Min.X, y, c.Max.X, y)
		style := legendStyle()
		style.Color, style.YAlign = line.Color, text.YBottom
		c.FillText(style, vg.Point{X: c.Min.X + 3, Y: y + 3}, "cutoff "+e.y.format(e.y.Cutoff))
	}
}

// Lines marks the points of each series, and joins them unless x has Categories.
func Lines(x, y Axis, series []Series) *Chart { return lines(x, y, series, plotter.NoStep) }

// Steps draws each series as a step function that keeps its value up to the next point.
func Steps(x, y Axis, series []Series) *Chart { return lines(x, y, series, plotter.PostStep) }

func lines(x, y Axis, series []Series, kind plotter.StepKind) *Chart {
	x, y = fit(x, y, series)
	if kind == plotter.NoStep {
		series = dodge(x, series)
		x.Min, x.Max = x.at(-widestDodge), x.at(1+widestDodge)
	}
	c := newChart(x, y)
	c.addGrid(x, y)
	// The first series matters most, so it is drawn last, on top.
	for _, s := range slices.Backward(series) {
		points := visible(x, y, s.Points)
		if len(points) == 0 {
			continue
		}
		line := &plotter.Line{XYs: points, StepStyle: kind, LineStyle: s.Style.line}
		marks := &plotter.Scatter{XYs: points, GlyphStyle: s.Style.marker}
		if kind != plotter.NoStep {
			marks.XYs = spaced(points)
		}
		for _, bar := range s.Bars {
			ends := visible(x, y, []Point{{X: bar.X, Y: bar.Low}, {X: bar.X, Y: bar.High}})
			c.plot.Add(&plotter.Line{XYs: ends, LineStyle: draw.LineStyle{Color: s.Style.line.Color, Width: 0.6}})
		}
		var thumbs []plot.Thumbnailer
		if !x.unordered {
			c.plot.Add(line)
			thumbs = append(thumbs, line)
		}
		if s.Style.marker.Shape != nil {
			c.plot.Add(marks)
			thumbs = append(thumbs, marks)
		}
		if s.Label != "" {
			c.legend = slices.Insert(c.legend, 0, entry{shorten(s.Label), thumbs})
		}
	}
	return c
}

// widestDodge is the furthest that dodge moves a series, as a share of the axis.
const widestDodge = 0.025

// dodge moves the series a little apart, so that no point or bar hides another.
func dodge(x Axis, series []Series) []Series {
	series = slices.Clone(series)
	step := min(0.008, 2*widestDodge/float64(len(series)+1))
	for i := range series {
		s, shift := &series[i], step*(float64(i)-float64(len(series)-1)/2)
		move := func(value float64) float64 { return x.at(x.share(value) + shift) }
		s.Points, s.Bars = slices.Clone(s.Points), slices.Clone(s.Bars)
		for j := range s.Points {
			s.Points[j].X = move(s.Points[j].X)
		}
		for j := range s.Bars {
			s.Bars[j].X = move(s.Bars[j].X)
		}
	}
	return series
}

// spaced returns a handful of the points, the first and the last among them.
func spaced(points []Point) (few []Point) {
	for i := len(points) - 1; i > 0; i -= len(points)/5 + 1 {
		few = append(few, points[i])
	}
	return append(few, points[0])
}

// Scatter draws each series as a cloud over the diagonal. Both axes get one range.
func Scatter(x, y Axis, series []Series) *Chart {
	x, y = fit(x, y, series)
	x.Min, x.Max = min(x.Min, y.Min), max(x.Max, y.Max)
	y.Min, y.Max = x.Min, x.Max
	c := newChart(x, y)
	c.addGrid(x, y)
	diagonal := &plotter.Line{XYs: []Point{{X: x.Min, Y: y.Min}, {X: x.Max, Y: y.Max}}, LineStyle: Guide().line}
	c.plot.Add(diagonal)
	for _, s := range series {
		if len(s.Points) == 0 {
			continue
		}
		cloud := &plotter.Scatter{XYs: visible(x, y, s.Points), GlyphStyle: s.Style.marker}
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
