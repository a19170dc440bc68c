package relax

// A branching search adds bounds to the relaxation, such as "at most 3 pieces of
// 2x5 start in an even row". One that settles which placements are used just
// removes the others. Any other gets a Lagrange multiplier, which is added to the
// value of each placement that it counts, or taken from it.

import (
	"math"

	"github.com/packlab/packlab/puzzle"
)

// A Span is the numbers First, First+Step, First+2*Step, ... up to Last.
type Span struct{ First, Last, Step int }

// Only returns the span of one number.
func Only(n int) Span { return Span{n, n, 1} }

// Has reports whether n is in the span.
func (s Span) Has(n int) bool {
	return s.First <= n && n <= s.Last && (s.Step == 1 || (n-s.First)%s.Step == 0)
}

// A Class is the placements whose height, width, top row and left column are in four spans.
type Class struct{ H, W, Row, Col Span }

// Has reports whether r is in the class.
func (c *Class) Has(r puzzle.Rect) bool {
	return c.HasSize(r.H, r.W) && c.Row.Has(r.Row) && c.Col.Has(r.Col)
}

// HasSize reports whether the class takes in placements of h x w.
func (c *Class) HasSize(h, w int) bool { return c.H.Has(h) && c.W.Has(w) }

// Touches reports whether the class takes in some orientation of a shape.
func (c *Class) Touches(s puzzle.Shape) bool {
	return c.HasSize(s.H, s.W) || s.Turns && c.HasSize(s.W, s.H)
}

// A Bound says that at most, or at least, Count of the pieces that are left lie in a class.
type Bound struct {
	Class
	Count   int
	AtLeast bool

	// Load sets Effect, and a fit moves Multiplier, which is never negative.
	Effect     Effect
	Multiplier int32
}

// An Effect is how a bound enters the fit.
type Effect int8

// The effects.
const (
	Met      Effect = iota // it holds in any case
	Excludes               // no placement of the class is used
	Confines               // the shapes that the class touches use no other placement
	Priced                 // through its multiplier
)

// Sign is 1 if the bound rewards the placements of its class, and otherwise -1.
func (b *Bound) Sign() int32 {
	if b.AtLeast {
		return 1
	}
	return -1
}

func (b *Bound) effectOn(shapes []puzzle.Shape) Effect {
	switch {
	case b.Count <= 0 && b.AtLeast:
		return Met
	case b.Count <= 0:
		return Excludes
	}
	pieces := 0
	for _, s := range shapes {
		if b.Touches(s) {
			pieces += s.Count
		}
	}
	switch {
	case b.AtLeast && pieces == b.Count:
		return Confines
	case !b.AtLeast && pieces <= b.Count:
		return Met
	}
	return Priced
}

// A term is the placements of one orientation that one priced bound counts: the
// members from first up to end. A member is like a block, but with the index of a
// block of the orientation in place of a cell's.
type term struct {
	priced, first, end int
	firstBlock         int
}

// columns returns a row of the board in which the columns of span are set.
func (f *Fit) columns(span Span) []uint64 {
	clear(f.line)
	for col := span.First; col <= min(span.Last, f.anchors.W-1); col += span.Step {
		f.line[col>>6] |= 1 << (col & 63)
	}
	return f.line
}

// restrict clears the anchors of the placements of shape, lying h x w, that b rules out.
func (f *Fit) restrict(b *Bound, shape puzzle.Shape, h, w int) {
	switch inside := b.HasSize(h, w); {
	case b.Effect == Excludes && inside:
		line := f.columns(b.Col)
		for row := b.Row.First; row <= min(b.Row.Last, f.anchors.H-1); row += b.Row.Step {
			for i, word := range line {
				f.anchors.Row(row)[i] &^= word
			}
			f.meter.Spend(4 * len(line))
		}
	case b.Effect == Confines && b.Touches(shape):
		line := f.columns(b.Col)
		for row := range f.anchors.H {
			words := f.anchors.Row(row)
			if !inside || !b.Row.Has(row) {
				clear(words)
			}
			for i, word := range line {
				words[i] &= word
			}
		}
		f.meter.Spend(6 * len(f.anchors.Words))
	}
}

// addTerms lists the members of each priced bound among the placements of o.
func (f *Fit) addTerms(o orientation) {
	for k, b := range f.priced {
		if !b.HasSize(o.h, o.w) {
			continue
		}
		line, first := f.columns(b.Col), len(f.members)
		row, rowStart, inside := 0, 0, b.Row.Has(0)
		for i, blk := range f.blocks[o.first:o.end] {
			for int(blk>>8) >= rowStart+f.stride {
				row, rowStart = row+1, rowStart+f.stride
				inside = b.Row.Has(row)
			}
			col := int(blk>>8) - rowStart
			if mask := uint8(blk) & uint8(line[col>>6]>>(col&63)); inside && mask != 0 {
				f.members = append(f.members, block(i)<<8|block(mask))
			}
		}
		f.terms = append(f.terms, term{k, first, len(f.members), o.first})
		f.meter.Spend(30 + 3*(o.end-o.first))
	}
}

// maxMultiplier keeps every value, with all its multipliers, above absent.
func (f *Fit) maxMultiplier() int32 { return math.MaxInt32 / 8 / int32(max(1, len(f.priced))) }
