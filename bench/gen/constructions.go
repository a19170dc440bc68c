package gen

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/packlab/packlab/puzzle"
)

// This file has the textbook models of the exact-cover families, most of them from
// Knuth, The Art of Computer Programming, section 7.2.2.1. Each returns the text
// of its problem. The order of items and options steers every solver, so like the
// boards of a family, it must never change.

// A sheet collects the lines of a problem.
type sheet struct {
	primary, secondary []string
	options            strings.Builder
}

func (s *sheet) option(items ...string) { s.options.WriteString(strings.Join(items, " ") + "\n") }

func (s *sheet) text() string {
	items := s.primary
	if len(s.secondary) > 0 {
		items = slices.Concat(items, []string{"|"}, s.secondary)
	}
	return strings.Join(items, " ") + "\n" + s.options.String()
}

func numbered(prefix string, i int) string { return fmt.Sprint(prefix, i) }

type cell struct{ row, col int }

func (c cell) String() string { return fmt.Sprintf("%d,%d", c.row, c.col) }

// block returns the cells of a rectangle in reading order.
func block(h, w int) (cells []cell) {
	for i := range h * w {
		cells = append(cells, cell{i / w, i % w})
	}
	return cells
}

// cellNames puts prefix before the name of each cell of a board.
func cellNames(prefix string, h, w int) (names []string) {
	for _, c := range block(h, w) {
		names = append(names, prefix+c.String())
	}
	return names
}

// place adds an option for each position of a shape, whose least row and column
// are 0, on an h x w board. The option starts with the given items.
func (s *sheet) place(shape []cell, h, w int, items ...string) {
	for _, at := range block(h, w) {
		option := slices.Clone(items)
		for _, c := range shape {
			if c := (cell{at.row + c.row, at.col + c.col}); c.row < h && c.col < w {
				option = append(option, c.String())
			}
		}
		if len(option) == len(items)+len(shape) {
			s.option(option...)
		}
	}
}

// queens places n queens of which none attacks another. The central ranks and
// files come first, which is the order that suits Dancing Links best.
func queens(n int) string {
	var s sheet
	for k := range n {
		i := n/2 + (k+1)/2*(1-k%2*2)
		s.primary = append(s.primary, numbered("r", i), numbered("c", i))
	}
	for i := range 2*n - 1 {
		s.secondary = append(s.secondary, numbered("a", i), numbered("b", i))
	}
	for _, c := range block(n, n) {
		s.option(numbered("r", c.row), numbered("c", c.col), numbered("a", c.row+c.col), numbered("b", n-1-c.row+c.col))
	}
	return s.text()
}

// langford arranges two each of 1 to n so that k numbers lie between the two k's.
func langford(n int) string {
	var s sheet
	for k := 1; k <= n; k++ {
		s.primary = append(s.primary, numbered("d", k))
		for slot := 0; slot+k+1 < 2*n; slot++ {
			s.option(numbered("d", k), numbered("s", slot), numbered("s", slot+k+1))
		}
	}
	for slot := range 2 * n {
		s.primary = append(s.primary, numbered("s", slot))
	}
	return s.text()
}

// pentominoes tiles a rectangle that is w cells wide with the twelve pentominoes.
func pentominoes(w int) string {
	var s sheet
	h := 60 / w
	for i, drawing := range []string{
		".##/##./.#.", "#####", "####/#...", "##../.###", "###/##.", "###/.#./.#.",
		"#.#/###", "#../#../###", "#../##./.##", ".#./###/.#.", "####/.#..", "##./.#./.##",
	} {
		piece := "FILNPTUVWXYZ"[i : i+1]
		s.primary = append(s.primary, piece)
		for _, shape := range orientations(strings.Split(drawing, "/")) {
			s.place(shape, h, w, piece)
		}
	}
	s.primary = append(s.primary, cellNames("", h, w)...)
	return s.text()
}

// orientations returns the distinct turns and reflections of a drawing.
func orientations(rows []string) (shapes [][]cell) {
	for symmetry := range 8 {
		h, w := len(rows), len(rows[0])
		if symmetry&4 != 0 {
			h, w = w, h
		}
		shape := slices.DeleteFunc(block(h, w), func(c cell) bool {
			if symmetry&1 != 0 {
				c.row = h - 1 - c.row
			}
			if symmetry&2 != 0 {
				c.col = w - 1 - c.col
			}
			if symmetry&4 != 0 {
				c.row, c.col = c.col, c.row
			}
			return rows[c.row][c.col] != '#'
		})
		if !slices.ContainsFunc(shapes, func(seen []cell) bool { return slices.Equal(seen, shape) }) {
			shapes = append(shapes, shape)
		}
	}
	return shapes
}

// dominoTilings tiles a square with dominoes.
func dominoTilings(n int) string {
	s := sheet{primary: cellNames("", n, n)}
	s.place(block(1, 2), n, n)
	s.place(block(2, 1), n, n)
	return s.text()
}

// colourings colours the n x n grid graph properly with four colours. An edge is a
// primary item, whose options give its ends different colours.
func colourings(n int) string {
	const colours = 4
	s := sheet{secondary: cellNames("", n, n)}
	for _, from := range block(n, n) {
		for _, to := range []cell{{from.row, from.col + 1}, {from.row + 1, from.col}} {
			if max(to.row, to.col) == n {
				continue
			}
			edge := numbered("e", len(s.primary))
			s.primary = append(s.primary, edge)
			for _, pair := range block(colours, colours) {
				if pair.row != pair.col {
					s.option(edge, fmt.Sprintf("%v:%d", from, pair.row), fmt.Sprintf("%v:%d", to, pair.col))
				}
			}
		}
	}
	return s.text()
}

// rectangles tiles a square with a few shapes, each of which is one item with a
// multiplicity. Four shapes are dealt in turn, and one thin piece takes the cells left over.
func rectangles(n int) string {
	shapes := []puzzle.Piece{{H: 2, W: 3}, {H: 2, W: 2}, {H: 1, W: 3}, {H: 1, W: 4}}
	counts, left := map[puzzle.Piece]int{}, n*n
	for i := 0; left > 0; i++ {
		shape := shapes[i%len(shapes)]
		if shape.H*shape.W > left {
			shape = puzzle.Piece{H: 1, W: left}
		}
		counts[shape]++
		left -= shape.H * shape.W
	}
	var s sheet
	bySides := func(a, b puzzle.Piece) int { return cmp.Or(a.H-b.H, a.W-b.W) }
	for _, shape := range slices.SortedFunc(maps.Keys(counts), bySides) {
		name := fmt.Sprintf("%dx%d", shape.H, shape.W)
		s.primary = append(s.primary, fmt.Sprint(counts[shape], "|", name))
		s.place(block(shape.H, shape.W), n, n, name)
		if shape.H != shape.W {
			s.place(block(shape.W, shape.H), n, n, name)
		}
	}
	s.primary = append(s.primary, cellNames("", n, n)...)
	return s.text()
}

// fewestQueens dominate a board of each side.
var fewestQueens = []int{1: 1, 1, 1, 2, 3, 3, 4, 5, 5, 5, 5, 6}

// domination places the fewest queens by which each cell is taken or attacked.
func domination(n int) string {
	k := fewestQueens[n]
	s := sheet{primary: append([]string{fmt.Sprint(k, "|Q")}, cellNames(fmt.Sprintf("1:%d|", k), n, n)...)}
	for _, queen := range block(n, n) {
		option := []string{"Q"}
		for _, c := range block(n, n) {
			if down, across := c.row-queen.row, c.col-queen.col; down*across == 0 || down*down == across*across {
				option = append(option, c.String())
			}
		}
		s.option(option...)
	}
	return s.text()
}
