package encode

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/packlab/packlab/encode/cnf"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A CNF is a puzzle as a formula. A model of it is given as its true literals, in any
// order, as in a solver's "v" lines. A tiling may have several models.
type CNF struct {
	Formula *cnf.Formula

	side    [2]integer // of the box
	decoder decoder
}

// A decoder knows what the variables of an encoding mean.
type decoder interface {
	rects(m model) []puzzle.Rect
	another(m model) []cnf.Lit // a clause, with constants, that rules out just m's packing
	explain(w io.Writer)       // writes DIMACS comments
}

// ToCNF encodes a valid puzzle. It fails with the context's cause once that
// ends, and with puzzle.ErrMemory, before allocating, if the formula is too large.
func ToCNF(ctx context.Context, p *puzzle.Puzzle, options CNFOptions) (*CNF, error) {
	box := Box{p.Board.Height(), p.Board.Width()}
	return toCNF(ctx, p, box, box, options)
}

// ToCNFBetween encodes the pieces of a strip or a box, as puzzle.Unsized returns it, in
// a rectangle whose sides are variables from least to most. CNF.Within then asks about
// any rectangle between the two. It fails as ToCNF does.
func ToCNFBetween(ctx context.Context, p *puzzle.Puzzle, least, most Box, options CNFOptions) (*CNF, error) {
	const longest = 1e9 // so that no area overflows
	if max(most.H, most.W) > longest {
		return nil, fmt.Errorf("%w: a rectangle of %d x %d is too large to encode", work.ErrMemory, most.H, most.W)
	}
	open := *p
	open.Waste = true
	return toCNF(ctx, &open, least, most, options)
}

func toCNF(ctx context.Context, p *puzzle.Puzzle, least, most Box, options CNFOptions) (*CNF, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	if options.Encoding = cmp.Or(options.Encoding, Edge); options.Encoding == Auto {
		options.Encoding = Edge
		if options.Counter == "" && options.Bound == "" && suitsOrder(p, most) {
			options.Encoding = Order
		}
	}
	if options.Encoding == Order {
		return toOrder(ctx, p, least, most, options)
	}
	return toCells(ctx, p, least, most, options)
}

// suitsOrder reports whether the order encoding is likely to beat the edge encoding, by their
// rough sizes. Without waste the two are level where edge is three times as large. With waste
// edge refutes next to nothing, and serves only for many small pieces, which make order large.
// The experiments encodings and sat-strips set both beside this choice.
func suitsOrder(p *puzzle.Puzzle, box Box) bool {
	if max(box.H, box.W) > puzzle.MaxGrid {
		return true
	}
	edge := 0.0
	for _, shape := range p.Shapes() {
		for _, size := range shape.Orientations() {
			edge += float64(max(0, box.H-size[0]+1) * max(0, box.W-size[1]+1) * shape.Area())
		}
	}
	order := float64(len(p.Pieces) * len(p.Pieces) * (box.H + box.W))
	if p.Waste {
		const small = 200_000
		return order <= max(small, 3*edge)
	}
	return 3*order <= edge
}

// Release hands over the formula, so that its memory is free once a solver has its own copy.
// After it, c can still read models.
func (c *CNF) Release() *cnf.Formula {
	f := c.Formula
	c.Formula = nil
	return f
}

// Tiling is the way back: the rectangles of a model, for puzzle.Tiled or Puzzle.Assign.
func (c *CNF) Tiling(model []cnf.Lit) []puzzle.Rect {
	return c.decoder.rects(newModel(model))
}

// Another returns a clause that rules out the packing of a model, and no other. To list
// each packing once with the order encoding, use the reductions of Reductions.ForListing.
func (c *CNF) Another(model []cnf.Lit) []cnf.Lit {
	return variablesOf(c.decoder.another(newModel(model)))
}

// Within returns the literals that keep all pieces inside a box, which is no smaller
// than the least that was encoded.
func (c *CNF) Within(box Box) []cnf.Lit {
	return variablesOf([]cnf.Lit{c.side[down].atMost(box.H), c.side[across].atMost(box.W)})
}

func variablesOf(lits []cnf.Lit) []cnf.Lit {
	return slices.DeleteFunc(lits, func(lit cnf.Lit) bool { return lit.Var() == always })
}

// WriteDIMACS writes the formula, below comments that say what its variables mean.
func (c *CNF) WriteDIMACS(w io.Writer) error {
	out := bufio.NewWriter(w)
	c.decoder.explain(out)
	if err := out.Flush(); err != nil {
		return err
	}
	return c.Formula.WriteDIMACS(w)
}
