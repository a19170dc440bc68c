package certificate

// This file checks version 1, which reasons by the cell. A split makes two cases, by how
// many pieces lie in some class of placements, and every other step ends a case. To check
// a step costs about one pass over the board for each size of piece.

import (
	"context"
	"errors"
	"fmt"

	"github.com/packlab/packlab/puzzle"
)

const (
	// maxCells bounds the cells of all colourings of one step together.
	maxCells = puzzle.MaxGrid * puzzle.MaxGrid
	// maxTotals bounds the totals that all steps of the rule sums may make.
	maxTotals = 1 << 20
)

// checkCells returns the first fault of a certificate of version 1.
func checkCells(ctx context.Context, p *puzzle.Puzzle, certificate []byte) error {
	// The first reading only adds up the cost, so that what is malformed or too
	// costly is refused before any work is done.
	c := newChecker(ctx, p)
	if err := walk(certificate, c.charge); err != nil {
		return err
	}
	return walk(certificate, c.check)
}

// A bound is one case of a split. With sign 1, at least count pieces lie in the
// class, and with sign -1, at most.
type bound struct {
	class       class
	sign, count int64
}

// walk calls visit for each step that ends a case, with the bounds that make up
// that case, outermost first. It fails unless the steps are exactly one tree.
func walk(certificate []byte, visit func(*step, []bound) error) error {
	var path []bound
	done := false
	err := read(certificate, (*reader).step, func(s *step) error {
		switch {
		case done:
			return errors.New("the proof is complete before it")
		case s.rule == "split":
			path = append(path, bound{s.class, -1, s.most})
			return nil
		case s.rule == "colouring" && len(s.multipliers) != len(path):
			return fmt.Errorf("it has %d multipliers for %d bounds", len(s.multipliers), len(path))
		}
		if err := visit(s, path); err != nil {
			return err
		}
		for len(path) > 0 && path[len(path)-1].sign == 1 {
			path = path[:len(path)-1]
		}
		done = len(path) == 0
		if !done {
			last := &path[len(path)-1]
			last.sign, last.count = 1, last.count+1
		}
		return nil
	})
	if err == nil && !done {
		return errOpen
	}
	return err
}

// charge adds a bound on the cost of checking s. No term can pass 2^57.
func (c *checker) charge(s *step, path []bound) error {
	if s.rule != "area" && max(c.height, c.width) > puzzle.MaxGrid {
		return fmt.Errorf("%w: the rule %s takes no board with a side past %d", ErrLimit, s.rule, puzzle.MaxGrid)
	}
	cells, sizes := int64(c.height)*int64(c.width), int64(len(c.sizes))
	switch s.rule {
	case "nowhere":
		c.cost += 4*cells + int64(len(c.kinds))
	case "colouring":
		c.cost += (sizes + 1) * (cells + 20)
		for i := 0; i < len(path) && c.cost <= MaxCost; i++ {
			k := path[i].class
			members := k.rows.count(c.height) * k.cols.count(c.width)
			counted := min(sizes, k.heights.count(c.height+1)*k.widths.count(c.width+1))
			c.cost += sizes + 20 + counted*(int64(c.height)+members)
		}
	case "sums":
		if int64(len(s.colourings))*cells > maxCells {
			return fmt.Errorf("%w: its colourings have more than %d cells in all", ErrLimit, maxCells)
		}
		c.cost += (sizes + 1) * (cells + 20) * int64(40+10*len(s.colourings))
	}
	return afford(c.cost)
}
