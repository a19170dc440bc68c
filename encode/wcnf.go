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
)

// WriteWCNF writes a strip or a box, as puzzle.Unsized returns it, as weighted partial
// MaxSAT with a "p wcnf" line. The least cost is the least height or area. The default
// encoding is Order. It fails as NewBracket and ToCNF do, before it writes anything.
func WriteWCNF(ctx context.Context, w io.Writer, p *puzzle.Puzzle, options CNFOptions) error {
	bracket, err := NewBracket(p)
	if err != nil {
		return err
	}
	var value integer
	var paid cnf.Lit // always true, as a soft clause cannot be empty
	options.Encoding = cmp.Or(options.Encoding, Order)
	options.objective = func(b *builder, side [2]integer) {
		if value = side[down]; p.Width == 0 {
			value = b.area(side, bracket.Lower, bracket.Upper)
		}
		paid = b.newVar()
		b.add(paid)
	}
	c, err := ToCNFBetween(ctx, p, bracket.Least, bracket.Most(bracket.Upper), options)
	if err != nil {
		return err
	}
	out, top := bufio.NewWriter(w), value.most()+1
	fmt.Fprintf(out, "c the least cost is the least %s\n", objectiveOf(p))
	c.decoder.explain(out)
	fmt.Fprintf(out, "p wcnf %d %d %d\n", c.Formula.Variables(), c.Formula.Clauses()+len(value.lits), top)
	if err := c.Formula.WriteClauses(out, fmt.Sprint(top, " ")); err != nil {
		return err
	}
	// Each value that is reached costs the step up to it.
	fmt.Fprintln(out, value.least(), -paid, 0)
	for k := 1; k < len(value.lits); k++ {
		fmt.Fprintln(out, value.value(k)-value.value(k-1), -value.lits[k], 0)
	}
	return out.Flush()
}

func objectiveOf(p *puzzle.Puzzle) puzzle.Objective {
	if p.Width > 0 {
		return puzzle.Height
	}
	return puzzle.Area
}

// area returns a number that is at least the product of two sides, and keeps that
// from lower to upper. The sides can have a product in that range.
func (b *builder) area(side [2]integer, lower, upper int) integer {
	heights, widths := side[down], side[across]
	var products []int
	for i := 0; i < len(heights.values) && b.alive(); i++ {
		height := heights.value(i)
		b.add(heights.atLeast(height+1), widths.atLeast((lower+height-1)/height))
		for _, width := range above(widths.values, (lower-1)/height) {
			if height*width > upper {
				break
			}
			products = append(products, height*width)
			b.room -= valueBytes
		}
	}
	if !b.alive() {
		return constant(upper)
	}
	slices.Sort(products)
	area := b.newInteger(slices.Compact(products))
	for i := 0; i < len(heights.values) && b.alive(); i++ {
		scaled := integer{values: make([]int, len(widths.values)), lits: widths.lits}
		for k, width := range widths.values {
			scaled.values[k] = heights.value(i) * width
		}
		b.meter.Spend(len(widths.values))
		b.notAbove(heights.lits[i], scaled, area)
	}
	return area
}
