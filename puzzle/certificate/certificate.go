// Package certificate checks proofs that a puzzle has no tiling, as puzzle.Verify
// checks tilings. It shares no code with any solver, and searches nothing.
//
// A certificate is a tree of cases, written in JSON as a list of steps. A split
// makes two cases, by how many pieces lie in some class of placements, and every
// other step ends a case with an argument in whole numbers. The shortest says that
// the areas do not agree:
//
//	{"version":1,"steps":[{"rule":"area"}]}
//
// docs/certificates.md specifies the format. To check a step costs about one pass
// over the board for each size of piece.
package certificate

import (
	"context"
	"errors"
	"fmt"

	"github.com/packlab/packlab/puzzle"
)

// MaxBytes is the length of the longest certificate.
const MaxBytes = 64 << 20

const (
	// maxCost bounds the passes of inner loops that a certificate may ask for.
	maxCost = 10_000_000_000
	// maxCells bounds the cells of all colourings of one step together.
	maxCells = puzzle.MaxGrid * puzzle.MaxGrid
	// maxTotals bounds the totals that all steps of the rule sums may make.
	maxTotals = 1 << 20
)

// ErrLimit is wrapped by the error for a certificate that is too long, or too
// costly to check. It may be a sound proof all the same.
var ErrLimit = errors.New("past a limit")

// Check returns nil if certificate proves that p has no tiling, and otherwise its
// first fault. Messages count steps from 1. If ctx ends first, the error wraps its cause.
func Check(ctx context.Context, p *puzzle.Puzzle, certificate []byte) error {
	if err := p.Validate(); err != nil {
		return err
	}
	if len(certificate) > MaxBytes {
		return fmt.Errorf("%w: it has more than %d bytes", ErrLimit, MaxBytes)
	}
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
	err := read(certificate, func(s *step) error {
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
		return errors.New("the steps end while a case is open")
	}
	return err
}

// charge adds a bound on the cost of checking s. No term can pass 2^57.
func (c *checker) charge(s *step, path []bound) error {
	cells, sizes := int64(c.height*c.width), int64(len(c.sizes))
	switch s.rule {
	case "nowhere":
		c.cost += 4*cells + int64(len(c.kinds))
	case "colouring":
		c.cost += (sizes + 1) * (cells + 20)
		for i := 0; i < len(path) && c.cost <= maxCost; i++ {
			k := path[i].class
			members := k.rows.count(c.height) * k.cols.count(c.width)
			c.cost += sizes + 20 + min(sizes, k.heights.count(c.height+1)*k.widths.count(c.width+1))*(int64(c.height)+members)
		}
	case "sums":
		if int64(len(s.colourings))*cells > maxCells {
			return fmt.Errorf("%w: its colourings have more than %d cells in all", ErrLimit, maxCells)
		}
		c.cost += (sizes + 1) * (cells + 20) * int64(40+10*len(s.colourings))
	}
	if c.cost > maxCost {
		return fmt.Errorf("%w: the steps up to here cost more than %d operations", ErrLimit, int64(maxCost))
	}
	return nil
}
