package chart

import (
	"image/color"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Style is the look of a series. Dashes and markers tell styles apart in grey too.
type Style struct {
	line   draw.LineStyle
	marker draw.GlyphStyle // without a Shape for none
}

// The first colours for strategies are from Okabe and Ito's set for colour-blind readers, and from Tol's.
var (
	strategyColours = [...]uint32{
		0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0x56b4e9, 0x882255, 0x999933, 0x332288,
		0xe69f00, 0x000000, 0x8c510a, 0xa64dff, 0xee2266, 0x44aa00, 0x00bfbf, 0x778899,
	}
	otherColours = [...]uint32{0x44546a, 0xcc3344, 0x33a6a6, 0x8c5a2b, 0xaa44cc, 0x5c9e1f, 0xb8a000, 0x3377ee}
)

// So many styles of each kind differ in colour.
const (
	Strategies = len(strategyColours)
	Others     = len(otherColours)
)

// Strategy returns the nth style for strategies.
func Strategy(n int) Style { return nth(n, strategyColours[n%Strategies]) }

// Other returns the nth style for what is no strategy, such as a family.
func Other(n int) Style { return nth(n, otherColours[n%Others]) }

// Guide is the style of a line that the others are measured against.
func Guide() Style {
	return Style{line: draw.LineStyle{Color: color.Gray{Y: 110}, Width: 1, Dashes: []vg.Length{1, 2}}}
}

// Faint is the style of series that are too many to tell apart.
func Faint() Style { return Style{line: draw.LineStyle{Color: color.Gray{Y: 190}, Width: 0.6}} }

func nth(n int, rgb uint32) Style {
	dashes := [][]vg.Length{nil, {5, 2}, {6, 2, 1.5, 2}}
	shapes := []draw.GlyphDrawer{
		draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{},
		draw.RingGlyph{}, draw.SquareGlyph{}, draw.TriangleGlyph{},
	}
	colour := color.RGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 255}
	return Style{
		line:   draw.LineStyle{Color: colour, Width: 1.3, Dashes: dashes[n/len(shapes)%len(dashes)]},
		marker: draw.GlyphStyle{Color: colour, Radius: 2.5, Shape: shapes[n%len(shapes)]},
	}
}
