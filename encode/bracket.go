package encode

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A Bracket says where the optimum of a strip or a box lies, so that a model of it can be
// finite. It is plain on purpose: all that is better is the work of the model's solver.
type Bracket struct {
	Lower   int           // no packing has a smaller value, by the area and the longest pieces
	Upper   int           // the value of Packing
	Packing []puzzle.Rect // on shelves
	Least   Box           // no packing is lower, or narrower

	puzzle *puzzle.Puzzle
	turns  bool // a packing may be turned as a whole
	widest Box  // no packing that is pushed together is higher, or wider
}

// NewBracket brackets a puzzle as puzzle.Unsized returns it. It fails if there
// is nothing to minimize: no piece, or no box that holds them all.
func NewBracket(p *puzzle.Puzzle) (*Bracket, error) {
	if len(p.Pieces) == 0 {
		return nil, errors.New("there are no pieces to pack")
	}
	if reason := reduce.Misplaced(p, 0, p.Width); reason != "" {
		return nil, errors.New(reason)
	}
	b := &Bracket{puzzle: p, turns: p.Width == 0 && len(p.Placed) == 0}
	var placed []puzzle.Rect
	var pieces []loose
	area, endToEnd := 0, Box{}
	for i, piece := range p.Pieces {
		area += piece.H * piece.W
		if at, ok := p.Placed[i]; ok {
			placed = append(placed, piece.At(at))
			continue
		}
		l := loose{ways: waysIn(Box{math.MaxInt, cmp.Or(p.Width, math.MaxInt)}, piece, p.MayTurn(i))}
		if len(l.ways) == 0 {
			return nil, fmt.Errorf("piece %d (%dx%d) is wider than the strip, of %d", i+1, piece.H, piece.W, p.Width)
		}
		pieces = append(pieces, l)
		b.Least = Box{max(b.Least.H, l.shortest(down)), max(b.Least.W, l.shortest(across))}
		endToEnd = Box{endToEnd.H + l.longest(down), endToEnd.W + l.longest(across)}
		b.turns = b.turns && (p.MayTurn(i) || piece.H == piece.W)
	}
	fixed := Around(placed)
	b.Least = Box{max(b.Least.H, fixed.H), max(b.Least.W, fixed.W, p.Width)}
	b.widest = Box{fixed.H + endToEnd.H, fixed.W + endToEnd.W}

	widths := []int{p.Width}
	if p.Width > 0 {
		b.Least.H = max(b.Least.H, (area+p.Width-1)/p.Width)
		b.Lower = b.Least.H
	} else {
		b.Lower, widths = max(area, b.Least.H*b.Least.W), nil
		for _, stretch := range []float64{1, 1.1, 1.2, 1.5, 2, 0.5} {
			widths = append(widths, max(b.Least.W, int(stretch*math.Sqrt(float64(area)))))
		}
	}
	for _, width := range widths {
		packing := append(shelves(pieces, fixed.H, width), placed...)
		if value := b.Value(Around(packing)); b.Packing == nil || value < b.Upper {
			b.Upper, b.Packing = value, packing
		}
	}
	return b, nil
}

// Around returns the least box that starts at row 0 and column 0, and holds rects.
func Around(rects []puzzle.Rect) (box Box) {
	for _, r := range rects {
		box = Box{max(box.H, r.Row+r.H), max(box.W, r.Col+r.W)}
	}
	return box
}

// Value returns the height of a strip, or the area of a box.
func (b *Bracket) Value(box Box) int { return b.puzzle.Value(box.H, box.W) }

// Most returns sides that some best packing keeps within, if its value is at most the given one.
func (b *Bracket) Most(value int) Box {
	if b.puzzle.Width > 0 {
		return Box{value, b.puzzle.Width}
	}
	return Box{min(value/b.Least.W, b.widest.H), min(value/b.Least.H, b.widest.W)}
}

// Boxes returns boxes with values from lower to upper, the squarest first. If no packing is
// below lower and some is at most upper, one of them holds a packing. It fails as ToCNF does.
func (b *Bracket) Boxes(ctx context.Context, lower, upper int, memory int64) ([]Box, error) {
	if b.puzzle.Width > 0 {
		return []Box{b.Most(upper)}, nil
	}
	meter := work.NewMeter(ctx, 0)
	l, err := newLayout(b.puzzle, b.Least, b.Most(upper), meter)
	if err != nil || l.hopeless {
		return nil, err
	}
	heights := ruler{layout: l, axis: down, normal: true, meter: meter, memory: memory}.sides()
	widths := ruler{layout: l, axis: across, normal: true, meter: meter, memory: memory}.sides()
	var boxes []Box
	for _, height := range slices.Backward(heights) {
		wider := above(widths, upper/height)
		if len(wider) == len(widths) {
			continue // a higher box is as wide
		}
		box := Box{height, widths[len(widths)-len(wider)-1]}
		if widths = wider; box.H*box.W >= lower && !(b.turns && box.H > box.W) {
			boxes = append(boxes, box)
		}
	}
	slices.SortStableFunc(boxes, func(x, y Box) int { return x.H + x.W - y.H - y.W })
	return boxes, meter.Err()
}

// shelves packs pieces below a row by first fit with decreasing heights (Coffman, Garey,
// Johnson and Tarjan, 1980). Each lies as flat as the width allows.
func shelves(pieces []loose, row, width int) []puzzle.Rect {
	rects := make([]puzzle.Rect, len(pieces))
	for i, piece := range pieces {
		for _, size := range piece.ways {
			if size[across] <= width && size[across] > rects[i].W {
				rects[i] = puzzle.Rect{H: size[down], W: size[across]}
			}
		}
	}
	slices.SortFunc(rects, func(a, b puzzle.Rect) int { return cmp.Or(b.H-a.H, b.W-a.W) })
	const mostOpen = 256 // shelves, so that the cost is linear
	var open []pair      // where the next piece on each would start
	for i, r := range rects {
		k := slices.IndexFunc(open, func(next pair) bool { return next[across]+r.W <= width })
		if k < 0 {
			open = append(open[max(0, len(open)-mostOpen):], pair{row, 0})
			k, row = len(open)-1, row+r.H
		}
		rects[i].Row, rects[i].Col = open[k][down], open[k][across]
		open[k][across] += r.W
	}
	return rects
}
