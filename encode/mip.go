package encode

// A strip as a mixed-integer program, in the textbook's way: coordinates are variables,
// and for each two pieces a binary variable switches on each of four inequalities. Its
// size is the square of the number of pieces, whatever their sides.

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// WriteStripLP writes a strip, as puzzle.Unsized returns it, in CPLEX's LP format. The
// objective is the height. It fails as NewBracket does, and with puzzle.ErrMemory if the
// file would be larger than memory bytes (0 is 2 GiB), before it writes anything.
func WriteStripLP(ctx context.Context, w io.Writer, p *puzzle.Puzzle, memory int64) error {
	if p.Width == 0 {
		return errors.New("the area of a box is a product of two variables, which no linear model can state; " +
			"wcnf and mzn can")
	}
	const pairBytes = 300
	if err := work.Afford(int64(len(p.Pieces)*len(p.Pieces)/2)*pairBytes, memory); err != nil {
		return err
	}
	bracket, err := NewBracket(p)
	if err != nil {
		return err
	}
	l, err := newLayout(p, bracket.Least, bracket.Most(bracket.Upper), work.NewMeter(ctx, 0))
	if err != nil {
		return err
	}
	m := mip{Writer: bufio.NewWriterSize(w, 1<<16), layout: l, puzzle: p, all: l.pieces}
	for i, piece := range p.Pieces {
		if at, ok := p.Placed[i]; ok {
			r := piece.At(at)
			m.all = append(m.all, loose{index: i, ways: []pair{{r.H, r.W}}})
		}
	}
	fmt.Fprint(m, "\\ The lowest strip. Piece i, from 1, has its top-left cell at row_i and col_i.\n")
	fmt.Fprint(m, "\\ It is turned if there is a turned_i, and that is 1.\n")
	fmt.Fprint(m, "Minimize\n lowest: height\nSubject To\n")
	m.constraints()
	m.declarations()
	return m.Flush()
}

type mip struct {
	*bufio.Writer
	*layout
	puzzle *puzzle.Puzzle
	all    []loose // the loose pieces, then those placed in advance
}

var (
	coordinateNames = [...]string{down: "row", across: "col"}
	relationNames   = [...]string{down: "above", across: "left"}
)

func coordinate(piece loose, a axis) string {
	return fmt.Sprint(coordinateNames[a], "_", piece.index+1)
}

// end returns the terms that, with the piece's unturned length, add up to where it ends.
func end(piece loose, a axis) string {
	if len(piece.ways) == 1 {
		return coordinate(piece, a)
	}
	gain := piece.ways[1][a] - piece.ways[0][a]
	sign := map[bool]string{true: "+", false: "-"}[gain > 0]
	return fmt.Sprintf("%s %s %d turned_%d", coordinate(piece, a), sign, max(gain, -gain), piece.index+1)
}

// A relation says that one piece ends before another starts.
type relation struct {
	first, second loose
	axis          axis
}

func (r relation) String() string {
	return fmt.Sprintf("%s_%d_%d", relationNames[r.axis], r.first.index+1, r.second.index+1)
}

// eachPair calls do with the relations that two pieces may have, of which they need one.
func (m mip) eachPair(do func([]relation)) {
	for i, first := range m.pieces {
		equal := true
		for _, second := range m.all[i+1:] {
			equal = equal && second.twin
			var relations []relation
			for _, a := range axes {
				if first.shortest(a)+second.shortest(a) > m.most[a] {
					continue
				}
				relations = append(relations, relation{first, second, a})
				if !equal || a != down { // equal pieces lie in order from the top
					relations = append(relations, relation{second, first, a})
				}
			}
			do(relations)
		}
		if m.Flush() != nil {
			return
		}
	}
}

func (m mip) constraints() {
	for i, piece := range m.all {
		n, size := piece.index+1, piece.ways[0]
		fmt.Fprintf(m, " bottom_%d: %s - height <= %d\n", n, end(piece, down), -size[down])
		fmt.Fprintf(m, " side_%d: %s <= %d\n", n, end(piece, across), m.most[across]-size[across])
		if given := m.puzzle.Pieces[piece.index]; size[down] != given.H {
			fmt.Fprintf(m, " must_turn_%d: turned_%d = 1\n", n, n)
		}
		if piece.twin {
			fmt.Fprintf(m, " order_%d: %s - %s <= 0\n", n, coordinate(m.all[i-1], down), coordinate(piece, down))
		}
	}
	m.eachPair(func(relations []relation) {
		for _, r := range relations {
			a, large := r.axis, m.most[r.axis]
			fmt.Fprintf(m, " if_%s: %s - %s + %d %s <= %d\n",
				r, end(r.first, a), coordinate(r.second, a), large, r, large-r.first.ways[0][a])
		}
		fmt.Fprintf(m, " apart_%d_%d: %s", relations[0].first.index+1, relations[0].second.index+1, relations[0])
		for _, r := range relations[1:] {
			fmt.Fprint(m, " + ", r)
		}
		fmt.Fprint(m, " >= 1\n")
	})
}

func (m mip) declarations() {
	fmt.Fprintf(m, "Bounds\n %d <= height <= %d\n", m.least[down], m.most[down])
	for _, piece := range m.all {
		at, placed := m.puzzle.Placed[piece.index]
		for _, a := range axes {
			if placed {
				fmt.Fprintf(m, " %s = %d\n", coordinate(piece, a), pair{at.Row, at.Col}[a])
			} else {
				fmt.Fprintf(m, " 0 <= %s <= %d\n", coordinate(piece, a), m.most[a]-piece.shortest(a))
			}
		}
	}
	fmt.Fprint(m, "General\n height\n")
	for _, piece := range m.all {
		fmt.Fprintf(m, " %s %s\n", coordinate(piece, down), coordinate(piece, across))
	}
	section := "Binary\n" // which may not be empty
	binary := func(name any) {
		fmt.Fprint(m, section, " ", name, "\n")
		section = ""
	}
	for _, piece := range m.pieces {
		if len(piece.ways) > 1 {
			binary(fmt.Sprint("turned_", piece.index+1))
		}
	}
	m.eachPair(func(relations []relation) {
		for _, r := range relations {
			binary(r)
		}
	})
	fmt.Fprint(m, "End\n")
}
