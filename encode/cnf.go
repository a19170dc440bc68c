package encode

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/packlab/packlab/encode/cnf"
	"github.com/packlab/packlab/puzzle"
)

// An Encoding is a way of saying in clauses that placements do not overlap.
type Encoding string

// The encodings.
const (
	Pairwise   Encoding = "pairwise"   // a clause for each two placements on a cell
	Sequential Encoding = "sequential" // a chain of variables through each cell's placements
	Edge       Encoding = "edge"       // a variable for each border between two cells
	Wall       Encoding = "wall"       // Edge, with variables for runs of borders
)

// A Counter is a circuit that counts the placements of a shape.
type Counter string

// The counters.
const (
	Totalizer         Counter = "totalizer"
	SequentialCounter Counter = "sequential"
)

// CNFOptions tune ToCNF. The zero value is what measures best with gini.
type CNFOptions struct {
	Encoding Encoding // the default is Edge
	Counter  Counter  // the default is Totalizer
	// Exact bounds each shape's placements from above too. As the pieces and the
	// holes have equal areas, the lower bounds imply that. With waste it is always set.
	Exact  bool
	Memory int64 // the most bytes to allocate; 0 is 2 GiB
}

// A CNF is a puzzle as a formula. Variable i+1 is true if a piece lies on
// Rects[i]; the other variables are auxiliary. A tiling may thus have several
// models, which all agree on the first len(Rects) variables.
type CNF struct {
	Formula *cnf.Formula
	Rects   []puzzle.Rect
}

// ToCNF encodes a valid puzzle. It fails with the context's cause once that
// ends, and with puzzle.ErrMemory, before allocating, if the formula is too large.
func ToCNF(ctx context.Context, p *puzzle.Puzzle, options CNFOptions) (*CNF, error) {
	if err := options.complete(); err != nil {
		return nil, err
	}
	c, err := ToCover(ctx, p, CoverOptions{Memory: options.Memory})
	if err != nil {
		return nil, err
	}
	uses, err := transpose(ctx, c.Problem, options.Memory)
	if err != nil {
		return nil, err
	}
	pieces := c.Problem.Items() - p.Board.Area()
	firstCell, firstPiece := 0, p.Board.Area()
	if p.Waste {
		firstCell, firstPiece = pieces, 0
	}
	formula, err := build(ctx, len(c.Rects), uses.held, options.Memory, func(b *builder) {
		if !p.Waste && p.Spare() != 0 {
			// The lower bounds alone would let extra pieces fill the spare cells.
			b.add()
		}
		for cell := firstCell; cell < firstCell+p.Board.Area() && b.alive(); cell++ {
			if !p.Waste {
				b.add(uses.of(cell)...)
			}
			if options.Encoding == Pairwise || options.Encoding == Sequential {
				b.atMostOne(uses.of(cell), options.Encoding)
			}
		}
		if options.Encoding == Edge || options.Encoding == Wall {
			b.borders(p, c.Rects, options.Encoding)
		}
		for item := firstPiece; item < firstPiece+pieces && b.alive(); item++ {
			least, most := c.Problem.Bounds(item)
			if !options.Exact && !p.Waste {
				most = len(c.Rects)
			}
			b.between(uses.of(item), least, most, options.Counter)
		}
	})
	if err != nil {
		return nil, err
	}
	return &CNF{Formula: formula, Rects: c.Rects}, nil
}

// complete fills in the defaults, and refuses what is no choice at all.
func (o *CNFOptions) complete() error {
	switch o.Encoding {
	case "":
		o.Encoding = Edge
	case Pairwise, Sequential, Edge, Wall:
	default:
		return fmt.Errorf("no encoding is called %q; there are pairwise, sequential, edge and wall", o.Encoding)
	}
	switch o.Counter {
	case "":
		o.Counter = Totalizer
	case Totalizer, SequentialCounter:
	default:
		return fmt.Errorf("no counter is called %q; there are totalizer and sequential", o.Counter)
	}
	return nil
}

// Tiling is the way back: the rectangles of a model, for puzzle.Tiled or
// Puzzle.Assign. The model lists true literals in any order, as a solver's "v"
// lines do; all but the true placements are ignored.
func (c *CNF) Tiling(model []cnf.Lit) []puzzle.Rect {
	placed := slices.DeleteFunc(slices.Clone(model), func(lit cnf.Lit) bool { return lit < 1 || int(lit) > len(c.Rects) })
	slices.Sort(placed)
	var rects []puzzle.Rect
	for _, lit := range slices.Compact(placed) {
		rects = append(rects, c.Rects[lit-1])
	}
	return rects
}

// WriteDIMACS writes the formula, below comments that say which variable is
// which placement.
func (c *CNF) WriteDIMACS(w io.Writer) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, "c placements: variable, row, column, height, width")
	for i, r := range c.Rects {
		if _, err := fmt.Fprintln(out, "c", i+1, r.Row, r.Col, r.H, r.W); err != nil {
			return err
		}
	}
	if err := out.Flush(); err != nil {
		return err
	}
	return c.Formula.WriteDIMACS(w)
}
