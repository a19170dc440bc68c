package certificate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/packlab/packlab/puzzle"
)

// The rule sums is de Bruijn's kind of argument, with several colourings at once. It
// lists all totals that the pieces can have, if each may lie anywhere.

// residues are a weight in each colouring of a step, modulo its modulus.
type residues [maxColourings]int32

// sums holds if no choice of a placement for each piece has the residues of the free cells.
func (c *checker) sums(colourings []table, modulus int64) error {
	weights := make([]integral, len(colourings))
	for i, t := range colourings {
		weights[i] = c.weigh(t)
	}
	residuesOf := func(row, col int, size puzzle.Piece) (r residues) {
		for i := range weights {
			r[i] = int32((weights[i].of(row, col, size)%modulus + modulus) % modulus)
		}
		return r
	}
	type choice struct {
		among map[residues]bool
		count int64
	}
	var choices []choice
	for _, k := range c.kinds {
		among := map[residues]bool{}
		for _, size := range slices.Compact(k.sizes[:]) {
			for row := 0; row+size.H <= c.height; row++ {
				known := len(among)
				for col := 0; col+size.W <= c.width; col++ {
					if c.fits(row, col, size) {
						among[residuesOf(row, col, size)] = true
					}
				}
				if err := c.makeTotals(int64(len(among) - known)); err != nil {
					return err
				}
			}
		}
		choices = append(choices, choice{among, k.count})
	}
	// missing is what the free cells may lack after the pieces so far. It stays small
	// for longest if those with least choice go first.
	slices.SortStableFunc(choices, func(a, b choice) int { return cmp.Compare(len(a.among), len(b.among)) })
	missing := map[residues]bool{residuesOf(0, 0, puzzle.Piece{H: c.height, W: c.width}): true}
	last := map[residues]bool{{}: true}
	if n := len(choices) - 1; n >= 0 {
		last = choices[n].among
		choices[n].count--
	}
	for _, choice := range choices {
		for range choice.count {
			if err := c.makeTotals(int64(len(missing))*int64(len(choice.among)) + 1); err != nil {
				return err
			}
			missing = differences(missing, choice.among, len(weights), int32(modulus))
		}
	}
	for r := range missing {
		if last[r] {
			return errors.New("the pieces can make the residues of the free cells")
		}
	}
	return nil
}

// differences returns every a less every b, in their first n residues.
func differences(as, bs map[residues]bool, n int, modulus int32) map[residues]bool {
	all := make(map[residues]bool, len(as))
	for b := range bs {
		for a := range as {
			for i := range n {
				a[i] = (a[i] - b[i] + modulus) % modulus
			}
			all[a] = true
		}
	}
	return all
}

// makeTotals is told of each set of residues, before it can grow large.
func (c *checker) makeTotals(n int64) error {
	c.totals += n
	if c.totals > maxTotals {
		return fmt.Errorf("%w: the sums up to here take more than %d totals", ErrLimit, maxTotals)
	}
	return context.Cause(c.ctx)
}
