package puzzle

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// WriteText draws the picture with box-drawing characters, three to a cell. A
// tiling too large for that is drawn without the rows and columns in which no
// piece begins, and a line says so. If that is still too large, the line is all.
func WriteText(w io.Writer, pic Picture, options TextOptions) error {
	d, err := pic.drawing()
	if err != nil {
		return err
	}
	const tallest = 200
	widest, board, out := (cmp.Or(options.Width, 200)-1)/3, d.Board, bufio.NewWriter(w)
	tight := d.Solved && len(d.Tiles) > 0 && (board.Height() > tallest || board.Width() > widest)
	rows, cols := d.lines(tight, max(tallest, widest)+1)
	if len(rows) > tallest || len(cols) > widest {
		fmt.Fprintf(out, "(%d x %d is too large to draw as text; SVG shows it)\n", board.Height(), board.Width())
		return out.Flush()
	}
	sheet := newSheet(board, rows, cols)
	var notes []string
	if tight {
		notes = append(notes, fmt.Sprintf("%d x %d, not to scale", board.Height(), board.Width()))
	}
	if d.Solved && d.covered() < board.Area() {
		sheet.dotOpenCells()
		notes = append(notes, emptySign+" empty")
	}
	if d.hasGiven() {
		notes = append(notes, givenKey)
	}
	sheet.addWitness(d.Marks, d.Faults)
	sheet.addTiles(d.Tiles, tintTiles(board, d.Tiles))
	sheet.write(out, options.Color)
	if notes != nil {
		fmt.Fprintf(out, "(%s)\n", strings.Join(notes, "; "))
	}
	return out.Flush()
}

const emptySign = "·"

// lines returns the rows and the columns to draw: all of them up to some number, or
// if tight only those that differ from the one before.
func (d drawing) lines(tight bool, most int) (rows, cols []int) {
	blocks := []Rect{{H: d.Board.Height(), W: d.Board.Width()}}
	if tight {
		blocks = append(blocks, d.Board.SolidBlocks()...)
		for _, t := range d.Tiles {
			blocks = append(blocks, t.Rect)
		}
	} else {
		for i := range most {
			blocks = append(blocks, Rect{Row: min(i, d.Board.Height()), Col: min(i, d.Board.Width())})
		}
	}
	newRow, newCol := map[int]bool{}, map[int]bool{}
	for _, r := range blocks {
		newRow[r.Row], newRow[r.Row+r.H] = true, true
		newCol[r.Col], newCol[r.Col+r.W] = true, true
	}
	// The last of each is the board's far edge.
	return slices.Sorted(maps.Keys(newRow))[:len(newRow)-1], slices.Sorted(maps.Keys(newCol))[:len(newCol)-1]
}

// A sheet is a drawing in characters. Cell (i, j) is the two glyphs from column
// 3j+1 of line 2i+1, and the glyphs around it are its walls, if it has any.
type sheet struct {
	board      Board
	rows, cols []int // the board's rows and columns that are drawn
	glyphs     [][]glyph
}

type glyph struct {
	letter rune
	walls  int // the directions in which a line leaves it
	ansi   int // the background, or 0
}

const (
	wallUp = 1 << iota
	wallDown
	wallLeft
	wallRight
)

var wallLetters = []rune(" ╵╷│╴┘┐┤╶└┌├─┴┬┼")

// newSheet draws the frame, the solid cells and the outlines of the holes.
func newSheet(board Board, rows, cols []int) *sheet {
	s := &sheet{board, rows, cols, make([][]glyph, 2*len(rows)+1)}
	for y := range s.glyphs {
		s.glyphs[y] = slices.Repeat([]glyph{{letter: '░'}}, 3*len(cols)+1)
	}
	s.outline(0, 0, 2*len(rows), 3*len(cols))
	for i, row := range rows {
		for j, col := range cols {
			open := board.Open(row, col)
			if open {
				s.paint(2*i, 3*j, 2*i+2, 3*j+3, 0)
			}
			if i > 0 && open != board.Open(rows[i-1], col) {
				s.outline(2*i, 3*j, 2*i, 3*j+3)
			}
			if j > 0 && open != board.Open(row, cols[j-1]) {
				s.outline(2*i, 3*j, 2*i+2, 3*j)
			}
		}
	}
	return s
}

// outline draws a box, which may be flat, through the given glyphs.
func (s *sheet) outline(y0, x0, y1, x1 int) {
	for x := x0; x < x1; x++ {
		for _, y := range [2]int{y0, y1} {
			s.glyphs[y][x].walls |= wallRight
			s.glyphs[y][x+1].walls |= wallLeft
		}
	}
	for y := y0; y < y1; y++ {
		for _, x := range [2]int{x0, x1} {
			s.glyphs[y][x].walls |= wallDown
			s.glyphs[y+1][x].walls |= wallUp
		}
	}
}

// paint blanks a block of glyphs, both ends included.
func (s *sheet) paint(y0, x0, y1, x1, ansi int) {
	for y := y0; y <= y1; y++ {
		for x := x0; x <= x1; x++ {
			s.glyphs[y][x].letter, s.glyphs[y][x].ansi = ' ', ansi
		}
	}
}

// print centres text between the walls at x0 and x1, if it fits.
func (s *sheet) print(y, x0, x1 int, text string) {
	if letters, room := []rune(text), x1-x0-1; len(letters) <= room {
		for i, letter := range letters {
			s.glyphs[y][x0+1+(room-len(letters)+1)/2+i].letter = letter
		}
	}
}

// dotOpenCells marks every open cell as empty, until a tile is painted over it.
func (s *sheet) dotOpenCells() {
	for i, row := range s.rows {
		for j, col := range s.cols {
			if s.board.Open(row, col) {
				s.print(2*i+1, 3*j, 3*j+3, emptySign)
			}
		}
	}
}

func (s *sheet) addTiles(tiles []tile, tints []tint) {
	y := func(row int) int { i, _ := slices.BinarySearch(s.rows, row); return 2 * i }
	x := func(col int) int { j, _ := slices.BinarySearch(s.cols, col); return 3 * j }
	for i, t := range tiles {
		y0, x0, y1, x1 := y(t.Row), x(t.Col), y(t.Row+t.H), x(t.Col+t.W)
		s.outline(y0, x0, y1, x1)
		s.paint(y0+1, x0+1, y1-1, x1-1, tints[i].ansi)
		if !t.Given || len(t.label()) < x1-x0 {
			s.print((y0+y1)/2, x0, x1, t.label())
			continue
		}
		// The sign goes above the number, or in its place if there is only one line.
		s.print((y0+y1)/2, x0, x1, strconv.Itoa(t.Number))
		s.print(y0+1, x0, x1, fmt.Sprintf("%*s", x1-x0-1, givenSign))
	}
}

// addWitness writes ## in the cells at fault, or else each cell's weight. If
// some weight is too long for a cell, all show just their signs.
func (s *sheet) addWitness(marks []Mark, faults bool) {
	long := slices.ContainsFunc(marks, func(m Mark) bool { return m.Weight < -9 || m.Weight > 99 })
	for _, m := range marks {
		text, sign, tint := strconv.FormatInt(m.Weight, 10), "+", positiveTint
		if m.Weight < 0 {
			sign, tint = "-", negativeTint
		}
		if faults {
			text = "##"
		} else if long {
			text = sign
		}
		for i := range m.H * m.W {
			if row, col := m.Row+i/m.W, m.Col+i%m.W; s.board.Open(row, col) {
				s.paint(2*row+1, 3*col+1, 2*row+1, 3*col+2, tint.ansi)
				s.print(2*row+1, 3*col, 3*col+3, text)
			}
		}
	}
}

func (s *sheet) write(out *bufio.Writer, color bool) {
	for _, line := range s.glyphs {
		var text strings.Builder
		ansi := 0 // every line ends in a wall, which resets it
		for _, g := range line {
			if g.walls != 0 {
				g = glyph{letter: wallLetters[g.walls]}
			}
			switch {
			case !color || g.ansi == ansi:
			case g.ansi == 0:
				text.WriteString("\x1b[0m")
			default:
				fmt.Fprintf(&text, "\x1b[38;5;16;48;5;%dm", g.ansi)
			}
			ansi = g.ansi
			text.WriteRune(g.letter)
		}
		fmt.Fprintln(out, &text)
	}
}
