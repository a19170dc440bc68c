package cases

// This file has the cases that stack the cores of the pieces. Their columns are known, so
// that is the scheduling of jobs on fixed machines, and the rule is that of Giffler and
// Thompson ("Algorithms for solving production-scheduling problems", 1960).

import (
	"errors"
	"fmt"
	"slices"
)

// A Bar is the core of a piece. Its Row is the first at which it may still start.
type Bar struct {
	Piece int
	Block
}

// Meets reports whether two rectangles share a column.
func (b Block) Meets(other Block) bool { return b.Col < other.Col+other.W && other.Col < b.Col+b.W }

// Rows is the case that the bars can be stacked, and that some stacking with the least sum
// of rows has the bars that are laid where they were laid, and no other above its Row.
// At that row, a bar is clear of the blocks, and below each laid bar that it meets.
type Rows struct {
	Bars []Bar // that are not laid yet, by falling Row
	bin  *Bin
}

// Rows returns the case that the cores of c can be stacked.
func (c *Columns) Rows() (*Rows, error) {
	if c.empty {
		return nil, errors.New("some piece has no start left")
	}
	r := &Rows{bin: c.bin}
	for i, p := range c.Pieces {
		if from, to := p.Core(); from < to {
			r.add(Bar{i, Block{0, from, Size{p.H, to - from}}}, 0)
		}
	}
	return r, nil
}

// add puts in a bar, at the first row from a given one at which it overlaps no block.
func (r *Rows) add(bar Bar, row int64) {
	for _, k := range r.bin.Blocks {
		if bar.Meets(k) && k.Row < row+bar.H {
			row = max(row, k.Row+k.H)
		}
	}
	bar.Row = row
	i := len(r.Bars)
	for r.Bars = append(r.Bars, bar); i > 0 && r.Bars[i-1].Row < row; i-- {
		r.Bars[i], r.Bars[i-1] = r.Bars[i-1], bar
	}
}

// Lay returns the cases that the bar of a piece starts at its Row, and that it does not.
// No bar that it meets may have room above that row. So in the first case all those lie
// below it. In the second it lies below one of them, or it could move up.
func (r *Rows) Lay(piece int) (laid, lower *Rows, err error) {
	i := slices.IndexFunc(r.Bars, func(b Bar) bool { return b.Piece == piece })
	if i < 0 {
		return nil, nil, fmt.Errorf("piece %d has no bar that waits", piece)
	}
	bar, soonest := r.Bars[i], r.bin.H
	laid = &Rows{make([]Bar, 0, len(r.Bars)), r.bin}
	for _, other := range r.Bars {
		switch {
		case other == bar:
		case !other.Meets(bar.Block):
			laid.add(other, other.Row)
		case other.Row+other.H <= bar.Row:
			return nil, nil, fmt.Errorf("the bar of piece %d has room above it", other.Piece)
		default:
			laid.add(other, max(other.Row, bar.Row+bar.H))
			soonest = min(soonest, other.Row+other.H)
		}
	}
	lower = &Rows{make([]Bar, 0, len(r.Bars)), r.bin}
	for _, other := range r.Bars {
		if r.twins(bar, other) {
			other.Row = soonest
		}
		lower.add(other, other.Row)
	}
	return laid, lower, nil
}

// twins reports whether two bars can swap rows in any stacking. A bar is its own twin.
func (r *Rows) twins(a, b Bar) bool {
	differs := func(k Block) bool { return a.Meets(k) != b.Meets(k) }
	return a.Row == b.Row && a.H == b.H && !slices.ContainsFunc(r.bin.Blocks, differs) &&
		!slices.ContainsFunc(r.Bars, func(other Bar) bool { return differs(other.Block) })
}

// Impossible reports whether, in some column, the bars that start no higher than some row
// are together too high for the rest of the bin. The fullest columns are those where a bar begins.
func (r *Rows) Impossible() bool {
	for _, first := range r.Bars {
		height := int64(0)
		for _, b := range r.Bars {
			if b.Col <= first.Col && first.Col < b.Col+b.W {
				height += b.H
				if b.Row+height > r.bin.H {
					return true
				}
			}
		}
	}
	return false
}
