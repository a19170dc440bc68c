package certificate

// Each rule here shows that no tiling meets the bounds of one case. All but the first
// two are about what is left once the pieces placed in advance lie on the board. Waste
// is a piece of 1 x 1 for each spare cell, so a tiling covers every free cell.

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/packlab/packlab/puzzle"
)

func (c *checker) check(s *step, path []bound) error {
	if s.rule == "area" {
		if c.spare == 0 || c.spare > 0 && c.puzzle.Waste {
			return errors.New("the areas agree")
		}
		return nil
	}
	if c.free.sums == nil {
		c.layPlaced()
	}
	switch s.rule {
	case "clash":
		if !c.clash {
			return errors.New("the pieces placed in advance do not clash")
		}
		return nil
	case "nowhere":
		return c.nowhere(puzzle.Piece{H: int(s.size[0]), W: int(s.size[1])})
	case "colouring":
		return c.colouring(s.weights, s.multipliers, path)
	}
	return c.sums(s.colourings, s.modulus)
}

// nowhere holds if a piece that may lie as size has no placement.
func (c *checker) nowhere(size puzzle.Piece) error {
	for _, k := range c.kinds {
		if slices.Contains(k.sizes[:], size) && !c.fitsSomewhere(k.sizes[0]) && !c.fitsSomewhere(k.sizes[1]) {
			return context.Cause(c.ctx)
		}
	}
	return fmt.Errorf("no piece of %dx%d is without a placement", size.H, size.W)
}

func (c *checker) fitsSomewhere(size puzzle.Piece) bool {
	for row := 0; row+size.H <= c.height; row++ {
		for col := 0; col+size.W <= c.width; col++ {
			if c.fits(row, col, size) {
				return true
			}
		}
	}
	return false
}

// colouring holds if the pieces are worth less than any tiling of the case would be,
// even when each lies where it is worth most.
//
// A value cannot overflow. It has at most 2^24 weights and 2^21 multipliers, each
// below 2^37. The totals are big.Ints.
func (c *checker) colouring(t table, multipliers []int64, path []bound) error {
	weights := c.weigh(t)
	best := make(map[puzzle.Piece]int64, len(c.sizes))
	for _, size := range c.sizes {
		if c.ctx.Err() != nil {
			return context.Cause(c.ctx)
		}
		best[size] = c.best(size, weights, multipliers, path)
	}
	required, offered := big.NewInt(weights.total()), new(big.Int)
	var a, b big.Int
	for i, bound := range path {
		required.Add(required, a.Mul(a.SetInt64(bound.sign*multipliers[i]), b.SetInt64(bound.count)))
	}
	for _, k := range c.kinds {
		value := max(best[k.sizes[0]], best[k.sizes[1]])
		if value == math.MinInt64 {
			return nil // the piece has no placement
		}
		offered.Add(offered, a.Mul(a.SetInt64(value), b.SetInt64(k.count)))
	}
	if offered.Cmp(required) >= 0 {
		return fmt.Errorf("the pieces can be worth %v, and %v is required", offered, required)
	}
	return nil
}

// best returns the largest value of a placement of a size, or math.MinInt64 if there is none.
func (c *checker) best(size puzzle.Piece, weights integral, multipliers []int64, path []bound) int64 {
	var counting []int // the bounds that count placements of this size
	for i := range path {
		if k := &path[i].class; multipliers[i] > 0 && k.heights.has(size.H) && k.widths.has(size.W) {
			counting = append(counting, i)
		}
	}
	best, line := int64(math.MinInt64), make([]int64, max(0, c.width-size.W+1))
	for row := 0; row+size.H <= c.height; row++ {
		clear(line)
		for _, i := range counting {
			if b := &path[i]; b.class.rows.has(row) {
				for col := b.class.cols.first; col <= b.class.cols.last && col < len(line); col += b.class.cols.step {
					line[col] += b.sign * multipliers[i]
				}
			}
		}
		for col, extra := range line {
			if value := weights.of(row, col, size) + extra; value > best && c.fits(row, col, size) {
				best = value
			}
		}
	}
	return best
}
