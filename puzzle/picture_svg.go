package puzzle

import (
	"bufio"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Lengths in the drawing's own units, which are pixels unless it is very large.
const (
	svgMargin     = 6
	svgLine       = 20  // height of a line of the caption
	svgLetter     = 8   // a generous width for a letter of the caption
	svgTextWidth  = 400 // the least width of a panel that has a caption
	svgBoardSide  = 640 // a lone board is scaled to at least this, within svgCell
	svgSheetSide  = 300 // and each of several to this
	svgCell       = 40  // the largest side of a cell
	svgShownWidth = 1280

	svgInk   = "#22262b"
	svgSolid = "#636a73"
)

// WriteSVG writes one svg element that shows the pictures: a lone one by itself,
// several as a sheet with their puzzles' names. The element has no id, style
// sheet or link, so it can be a file or stand anywhere in an HTML page.
func WriteSVG(w io.Writer, pictures ...Picture) error {
	if len(pictures) == 0 {
		return errors.New("there is nothing to draw")
	}
	panels := make([]panel, len(pictures))
	columns := int(math.Ceil(math.Sqrt(float64(len(panels)))))
	var width, height, x, y int
	for i, pic := range pictures {
		d, err := pic.drawing()
		if err != nil {
			return err
		}
		if i%columns == 0 {
			x, y = 0, height
		}
		panels[i] = newPanel(d, len(panels) > 1)
		panels[i].x, panels[i].y = x+svgMargin, y+svgMargin
		x += panels[i].width + 2*svgMargin
		width, height = max(width, x), max(height, y+panels[i].height+2*svgMargin)
	}
	out := bufio.NewWriter(w)
	shown := min(width, svgShownWidth)
	fmt.Fprintf(out, `<svg xmlns="http://www.w3.org/2000/svg" role="img" width="%d" height="%d" viewBox="0 0 %d %d" `,
		shown, max(height*shown/width, 1), width, height)
	fmt.Fprintf(out, `font-family="Helvetica, Arial, sans-serif" fill="%s">`+"\n", svgInk)
	title := fmt.Sprintf("%d boards", len(panels))
	if p := panels[0]; len(panels) == 1 {
		title = cmp.Or(p.Name, fmt.Sprintf("A board of %d x %d", p.Board.Height(), p.Board.Width()))
	}
	fmt.Fprintf(out, "<title>%s</title>\n", escape(title))
	fmt.Fprintf(out, `<rect width="%d" height="%d" fill="#fff"/>`+"\n", width, height)
	for _, panel := range panels {
		panel.draw(out)
	}
	out.WriteString("</svg>\n")
	return out.Flush()
}

// A panel is a picture laid out: the board, then a legend, then lines of text.
type panel struct {
	drawing
	x, y, width, height int
	cell                int     // the side of a cell
	scale               float64 // below 1 if the board is too large for that side, and is shrunk
	font                float64 // the largest size of a label
	heaviest            float64 // the largest absolute weight in the witness
	legend              []int64
	lines               []string
}

func newPanel(d drawing, onSheet bool) panel {
	p, board, side, text := panel{drawing: d, font: 16}, d.Board, svgBoardSide, d.Caption
	if onSheet {
		side, text = svgSheetSide, strings.TrimSpace(d.Name+"\n"+text)
	}
	p.cell = min((side-1)/max(board.Height(), board.Width())+1, svgCell)
	p.scale = min(1, 2*float64(side)/float64(board.Width()), 16*float64(side)/float64(board.Height()))
	p.width, p.height = p.shown(board.Width()), p.shown(board.Height())
	if d.Caption != "" {
		p.width = max(p.width, svgTextWidth)
	}
	if d.hasGiven() {
		p.width, text = max(p.width, len(givenKey)*svgLetter), strings.TrimSpace(text+"\n"+givenKey)
	}
	p.lines = wrap(text, max(p.width/svgLetter, 4))
	p.height += len(p.lines) * svgLine
	if len(p.Marks) > 0 && !p.Faults {
		p.legend = legendOf(p.Marks)
		p.height += svgLine + svgMargin
	}
	for _, m := range p.Marks {
		p.heaviest = max(p.heaviest, math.Abs(float64(m.Weight)))
	}
	return p
}

// shown returns the length of so many cells in the drawing.
func (p panel) shown(cells int) int { return int(math.Ceil(float64(cells*p.cell) * p.scale)) }

// legendOf returns the weights that the legend explains: all of a few, or else the ends of the scale.
func legendOf(marks []Mark) []int64 {
	seen := map[int64]bool{0: true}
	for _, m := range marks {
		seen[m.Weight] = true
	}
	weights := slices.Sorted(maps.Keys(seen))
	if len(weights) > 5 || len(fmt.Sprint(weights)) > 24 {
		return slices.Compact([]int64{weights[0], 0, weights[len(weights)-1]})
	}
	return weights
}

func (p panel) draw(out *bufio.Writer) {
	fmt.Fprintf(out, `<g transform="translate(%d %d)">`+"\n", p.x, p.y)
	if p.scale < 1 {
		fmt.Fprintf(out, `<g transform="scale(%g)">`+"\n", p.scale)
	}
	p.drawBoard(out)
	if p.scale < 1 {
		out.WriteString("</g>\n")
	}
	height := p.shown(p.Board.Height())
	if p.legend != nil {
		height += svgLine + svgMargin
		p.drawLegend(out, height)
	}
	for i, line := range p.lines {
		fmt.Fprintf(out, `<text y="%d" font-size="14">%s</text>`+"\n", height+(i+1)*svgLine-2, escape(line))
	}
	out.WriteString("</g>\n")
}

func (p panel) drawBoard(out *bufio.Writer) {
	width, height := p.Board.Width()*p.cell, p.Board.Height()*p.cell
	stroke := 1 / p.scale
	if len(p.Tiles) > 0 {
		// Outlines and numbers shrink with the typical piece, or they would drown the rest.
		typical := math.Sqrt(float64(p.covered())/float64(len(p.Tiles))) * float64(p.cell)
		stroke, p.font = min(max(typical/30, 0.1), 1.5/p.scale), min(0.6*typical, p.font/p.scale)
	}
	p.drawWitness(out)
	// The grid shows through where no piece lies.
	if (!p.Solved || p.covered() < p.Board.Area()) && p.cell >= 6 {
		out.WriteString(`<path fill="none" stroke="#000" stroke-opacity=".18" d="`)
		for x := p.cell; x < width; x += p.cell {
			fmt.Fprintf(out, "M%d 0v%d", x, height)
		}
		for y := p.cell; y < height; y += p.cell {
			fmt.Fprintf(out, "M0 %dh%d", y, width)
		}
		out.WriteString("\"/>\n")
	}
	if solid := p.Board.SolidBlocks(); len(solid) > 0 {
		p.fill(out, svgSolid, solid)
	}
	p.drawTiles(out, stroke)
	fmt.Fprintf(out, `<rect width="%d" height="%d" fill="none" stroke="%s" stroke-width="%.2g"/>`+"\n",
		width, height, svgInk, stroke)
}

func (p panel) drawTiles(out *bufio.Writer, stroke float64) {
	if len(p.Tiles) == 0 {
		return
	}
	fmt.Fprintf(out, `<g stroke="%s" stroke-width="%.2g">`+"\n", svgInk, stroke)
	for i, tint := range tintTiles(p.Board, p.Tiles) {
		t := p.Tiles[i]
		x, y, w, h := t.Col*p.cell, t.Row*p.cell, t.W*p.cell, t.H*p.cell
		fmt.Fprintf(out, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`+"\n", x, y, w, h, tint.hex)
		if t.Given {
			// A second outline is seen at a glance, where the sign must be looked for.
			inset := min(2.5*stroke, float64(min(w, h))/5)
			fmt.Fprintf(out, `<rect x="%.2f" y="%.2f" width="%.2f" height="%.2f" fill="none"/>`+"\n",
				float64(x)+inset, float64(y)+inset, float64(w)-2*inset, float64(h)-2*inset)
		}
	}
	out.WriteString("</g>\n<g text-anchor=\"middle\">\n")
	for _, t := range p.Tiles {
		p.label(out, t.Rect, t.label(), 0)
	}
	out.WriteString("</g>\n")
}

// label writes text in the middle of r, as large as fits, and upwards if that is
// much larger. It writes nothing that would be smaller than least.
func (p panel) label(out *bufio.Writer, r Rect, text string, least float64) {
	fit := func(h, w int) float64 {
		return min(p.font, 0.8*float64(h*p.cell), 1.4*float64(w*p.cell)/float64(len(text)))
	}
	x, y := float64((2*r.Col+r.W)*p.cell)/2, float64((2*r.Row+r.H)*p.cell)/2
	size, turn := fit(r.H, r.W), ""
	if upwards := fit(r.W, r.H); size < 0.6*p.font && upwards > 1.3*size {
		size, turn = upwards, fmt.Sprintf(` transform="rotate(-90 %g %g)"`, x, y)
	}
	if size >= least {
		// Digits are about 0.7 em high; not every converter to PDF knows dominant-baseline.
		y += float64(0.35 * size)
		fmt.Fprintf(out, `<text x="%g" y="%.1f" font-size="%.3g"%s>%s</text>`+"\n", x, y, size, turn, text)
	}
}

func (p panel) drawWitness(out *bufio.Writer) {
	blocks := map[string][]Rect{}
	for _, m := range p.Marks {
		colour := p.colourOf(m.Weight)
		blocks[colour] = append(blocks[colour], m.Rect)
	}
	for _, colour := range slices.Sorted(maps.Keys(blocks)) {
		p.fill(out, colour, blocks[colour])
	}
	if p.legend == nil || p.cell < 16 {
		return
	}
	out.WriteString("<g text-anchor=\"middle\">\n")
	for _, m := range p.Marks {
		for i := range m.H * m.W {
			cell := Rect{Row: m.Row + i/m.W, Col: m.Col + i%m.W, H: 1, W: 1}
			if p.Board.Open(cell.Row, cell.Col) {
				p.label(out, cell, strconv.FormatInt(m.Weight, 10), 6)
			}
		}
	}
	out.WriteString("</g>\n")
}

// colourOf runs from blue through white at 0 to red, in a few steps either way.
func (p panel) colourOf(weight int64) string {
	const steps = 16
	full := positiveTint
	if weight < 0 {
		full = negativeTint
	}
	step := int(math.Ceil(steps * math.Abs(float64(weight)) / p.heaviest))
	rgb, _ := strconv.ParseInt(full.hex[1:], 16, 32)
	mix := func(shift int) int { return 255 - (255-int(rgb>>shift&255))*step/steps }
	return fmt.Sprintf("#%02x%02x%02x", mix(16), mix(8), mix(0))
}

func (p panel) drawLegend(out *bufio.Writer, baseline int) {
	fmt.Fprintf(out, `<text y="%d" font-size="14">Weights</text>`+"\n", baseline-4)
	x := 8 * svgLetter
	for _, weight := range p.legend {
		text := strconv.FormatInt(weight, 10)
		if len(text) > 9 {
			text = fmt.Sprintf("%.2e", float64(weight))
		}
		fmt.Fprintf(out, `<rect x="%d" y="%d" width="14" height="14" fill="%s" stroke="%s" stroke-width=".5"/>`,
			x, baseline-16, p.colourOf(weight), svgInk)
		fmt.Fprintf(out, `<text x="%d" y="%d" font-size="14">%s</text>`+"\n", x+18, baseline-4, text)
		x += 30 + svgLetter*len(text)
	}
}

// fill paints blocks as one path, so that no seam shows between them.
func (p panel) fill(out *bufio.Writer, colour string, blocks []Rect) {
	fmt.Fprintf(out, `<path fill="%s" d="`, colour)
	for _, r := range blocks {
		fmt.Fprintf(out, "M%d %dh%dv%dh-%[3]dz", r.Col*p.cell, r.Row*p.cell, r.W*p.cell, r.H*p.cell)
	}
	out.WriteString("\"/>\n")
}

// wrap breaks text into lines of at most width letters, at spaces where it can.
func wrap(text string, width int) []string {
	var lines []string
	for line := range strings.Lines(text) {
		for line = strings.TrimSpace(line); utf8.RuneCountInString(line) > width; {
			head := string([]rune(line)[:width])
			if space := strings.LastIndexByte(head, ' '); space > 0 {
				head = head[:space]
			}
			lines = append(lines, head)
			line = strings.TrimSpace(string([]rune(line)[utf8.RuneCountInString(head):]))
		}
		lines = append(lines, line)
	}
	return lines
}

func escape(text string) string {
	var escaped strings.Builder
	xml.EscapeText(&escaped, []byte(text)) // a Builder never fails
	return escaped.String()
}
