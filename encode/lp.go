package encode

import (
	"bufio"
	"context"
	"fmt"
	"io"
)

// WriteLP writes the problem as a 0-1 program in CPLEX's LP format, which CBC,
// GLPK and their peers read: a variable for each option, named as in
// x7_r0c3_2x5 after its number, top-left cell and size, and a constraint for
// each item. It needs half as much memory again as the problem, and fails with
// puzzle.ErrMemory if the two exceed memory bytes (0 is 2 GiB).
func (c *Cover) WriteLP(ctx context.Context, w io.Writer, memory int64) error {
	uses, err := transpose(ctx, c.Problem, memory)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(w, 1<<16)
	variable := func(before string, option int) error {
		r := c.Rects[option]
		_, err := fmt.Fprintf(out, "%sx%d_r%dc%d_%dx%d", before, option+1, r.Row, r.Col, r.H, r.W)
		return err
	}
	// Readers refuse an empty sum and an empty section, which "zero" fills.
	fmt.Fprint(out, "\\ An exact cover: any feasible point is a tiling.\n")
	fmt.Fprint(out, "Minimize\n nothing: zero\nSubject To\n fixed: zero = 0\n")
	for item := range c.Problem.Items() {
		fmt.Fprintf(out, " cover_%s:", c.Problem.Name(item))
		if len(uses.of(item)) == 0 {
			fmt.Fprint(out, " zero")
		}
		for i, lit := range uses.of(item) {
			const termsInLine = 6 // some readers stop at 255 bytes
			before := " + "
			if i > 0 && i%termsInLine == 0 {
				before = "\n  + "
			}
			if err := variable(before, int(lit-1)); err != nil {
				return err
			}
		}
		relation, bound := "<=", 1
		if item < c.Problem.Primary() {
			least, most := c.Problem.Bounds(item)
			relation, bound = "=", least
			if most > least { // and no tiling can reach it
				relation = ">="
			}
		}
		fmt.Fprintln(out, "", relation, bound)
	}
	fmt.Fprint(out, "Binary\n zero")
	for option := range c.Rects {
		if err := variable("\n ", option); err != nil {
			return err
		}
	}
	fmt.Fprint(out, "\nEnd\n")
	return out.Flush()
}
