package encode

// The encodings by the cell. They state the exact cover of cover.go, with a variable for
// each placement, and differ in how they keep two placements off one cell.

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/packlab/packlab/encode/cnf"
	"github.com/packlab/packlab/puzzle"
)

// toCells encodes p on its board, or else in a box with sides from least to most.
func toCells(ctx context.Context, given *puzzle.Puzzle, least, most Box, options CNFOptions) (*CNF, error) {
	p := *given
	if p.Board.Height() == 0 {
		open, err := given.In(most.H, most.W)
		if err != nil {
			return nil, err
		}
		p = *open
	}
	p.Waste = p.Waste && p.Spare() != 0
	c, err := ToCover(ctx, &p, CoverOptions{Memory: options.Memory})
	if err != nil {
		return nil, err
	}
	uses, err := transpose(ctx, c.Problem, options.Memory)
	if err != nil {
		return nil, err
	}
	cells, shapes := p.Board.Area(), c.Problem.Items()-p.Board.Area()
	firstCell, firstShape := 0, cells
	if p.Waste {
		firstCell, firstShape = shapes, 0
	}
	byBorders := options.Encoding == Edge || options.Encoding == Wall
	encoded := &CNF{decoder: placements(c.Rects)}
	encoded.Formula, err = build(ctx, len(c.Rects), uses.held, options, func(b *builder) {
		if !p.Waste && p.Spare() != 0 {
			// The lower bounds alone would let extra pieces fill the spare cells.
			b.add()
		}
		for cell := firstCell; cell < firstCell+cells && b.alive(); cell++ {
			if !p.Waste {
				b.add(uses.of(cell)...)
			}
			if !byBorders {
				b.atMostOne(uses.of(cell), options.Encoding)
			}
		}
		if byBorders {
			b.borders(&p, c.Rects, options.Encoding)
		}
		for shape := firstShape; shape < firstShape+shapes && b.alive(); shape++ {
			atLeast, atMost := c.Problem.Bounds(shape)
			if options.Bound != Exact && !p.Waste {
				atMost = len(c.Rects)
			}
			b.between(uses.of(shape), atLeast, atMost, options.Counter)
		}
		encoded.side = b.around(c.Rects, least, most)
		options.finish(b, encoded.side)
	})
	if err != nil {
		return nil, err
	}
	return encoded, nil
}

// around returns the sides of a box, from least to most, that holds all true placements.
func (b *builder) around(rects []puzzle.Rect, least, most Box) (side [2]integer) {
	for _, a := range axes {
		side[a] = b.newInteger(fromTo(least.sides()[a], most.sides()[a]))
		for i := 0; i < len(rects) && least != most && b.alive(); i++ {
			b.add(-cnf.Lit(i+1), side[a].atLeast(blockOf(rects[i]).end[a]))
		}
	}
	return side
}

// placements decode the encodings by the cell. Variable i+1 stands for the i-th.
type placements []puzzle.Rect

// chosen returns the true variables that are placements.
func (p placements) chosen(m model) model {
	n, _ := slices.BinarySearch(m, cnf.Lit(len(p)+1))
	return m[:n]
}

func (p placements) rects(m model) (rects []puzzle.Rect) {
	for _, v := range p.chosen(m) {
		rects = append(rects, p[v-1])
	}
	return rects
}

func (p placements) another(m model) (clause []cnf.Lit) {
	for _, v := range p.chosen(m) {
		clause = append(clause, -v)
	}
	return clause
}

func (p placements) explain(w io.Writer) {
	fmt.Fprintln(w, "c placements: variable, row, column, height, width")
	for i, r := range p {
		fmt.Fprintln(w, "c", i+1, r.Row, r.Col, r.H, r.W)
	}
}
