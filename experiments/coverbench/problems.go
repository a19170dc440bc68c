package main

import (
	"fmt"
	"slices"
	"strings"
)

// A problem is the text of an exact-cover problem, in Knuth's format.
type problem struct{ name, text string }

// standardProblems returns one problem of each kind, as large as lets all the
// programs get through them in about a minute.
func standardProblems() []problem {
	return []problem{
		queens(15),
		langford(12),
		pentominoes(4, 15),
		dominoes(12, 12),
		colourings(6, 4),
		packing(7, 7, []rectangles{{1, 1, 2}, {3, 1, 3}, {2, 1, 4}, {3, 2, 2}, {3, 2, 3}}),
		domination(8, 5),
	}
}

// A sheet collects the lines of a problem.
type sheet struct {
	primary, secondary []string
	options            strings.Builder
}

func (s *sheet) option(items ...string) { s.options.WriteString(strings.Join(items, " ") + "\n") }

func (s *sheet) problem(format string, sizes ...any) problem {
	items := s.primary
	if len(s.secondary) > 0 {
		items = slices.Concat(items, []string{"|"}, s.secondary)
	}
	return problem{fmt.Sprintf(format, sizes...), strings.Join(items, " ") + "\n" + s.options.String()}
}

func label(prefix string, i int) string { return fmt.Sprint(prefix, i) }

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
func queens(n int) problem {
	var s sheet
	for k := range n {
		i := n/2 + (k+1)/2*(1-k%2*2)
		s.primary = append(s.primary, label("r", i), label("c", i))
	}
	for i := range 2*n - 1 {
		s.secondary = append(s.secondary, label("a", i), label("b", i))
	}
	for _, c := range block(n, n) {
		s.option(label("r", c.row), label("c", c.col), label("a", c.row+c.col), label("b", n-1-c.row+c.col))
	}
	return s.problem("queens %d", n)
}

// langford arranges two each of 1 to n so that k numbers lie between the two k's.
func langford(n int) problem {
	var s sheet
	for k := 1; k <= n; k++ {
		s.primary = append(s.primary, label("d", k))
		for slot := 0; slot+k+1 < 2*n; slot++ {
			s.option(label("d", k), label("s", slot), label("s", slot+k+1))
		}
	}
	for slot := range 2 * n {
		s.primary = append(s.primary, label("s", slot))
	}
	return s.problem("Langford %d", n)
}

// pentominoes tiles a board with the twelve pentominoes.
func pentominoes(h, w int) problem {
	var s sheet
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
	return s.problem("pentominoes %dx%d", h, w)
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

// dominoes tiles a board with dominoes.
func dominoes(h, w int) problem {
	s := sheet{primary: cellNames("", h, w)}
	s.place(block(1, 2), h, w)
	s.place(block(2, 1), h, w)
	return s.problem("dominoes %dx%d", h, w)
}

// colourings colours the n x n grid graph properly. An edge is a primary item,
// whose options give its ends different colours.
func colourings(n, colours int) problem {
	s := sheet{secondary: cellNames("", n, n)}
	for _, from := range block(n, n) {
		for _, to := range []cell{{from.row, from.col + 1}, {from.row + 1, from.col}} {
			if max(to.row, to.col) == n {
				continue
			}
			edge := label("e", len(s.primary))
			s.primary = append(s.primary, edge)
			for _, pair := range block(colours, colours) {
				if pair.row != pair.col {
					s.option(edge, fmt.Sprintf("%v:%d", from, pair.row), fmt.Sprintf("%v:%d", to, pair.col))
				}
			}
		}
	}
	return s.problem("%d-colourings %dx%d", colours, n, n)
}

type rectangles struct{ count, h, w int }

// packing tiles a board with so many rectangles of each size.
func packing(h, w int, pieces []rectangles) problem {
	var s sheet
	for _, r := range pieces {
		name := fmt.Sprintf("%dx%d", r.h, r.w)
		s.primary = append(s.primary, fmt.Sprint(r.count, "|", name))
		s.place(block(r.h, r.w), h, w, name)
		if r.h != r.w {
			s.place(block(r.w, r.h), h, w, name)
		}
	}
	s.primary = append(s.primary, cellNames("", h, w)...)
	return s.problem("rectangles %dx%d", h, w)
}

// domination places k queens so that each cell is taken or attacked.
func domination(n, k int) problem {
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
	return s.problem("%d queens dominate %dx%d", k, n, n)
}
