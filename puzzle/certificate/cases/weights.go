package cases

// This file has the rules on Columns that go with a linear program, which gives weights to some
// columns. As a piece weighs about the same near either wall, they speak of its distance from one.

import (
	"errors"
	"fmt"
	"iter"
	"slices"
)

// Normal is Columns, and also says that each piece is a sum of widths away from the nearer wall.
// In a packing whose pieces are as near to the walls as they can be, that is so. It calls spend as Scaled does.
func (b *Bin) Normal(kind int, spend func(pairs int) error) (*Columns, error) {
	if len(b.Blocks) > 0 {
		return nil, errBlocks
	}
	c, err := b.Columns(kind)
	if err != nil {
		return nil, err
	}
	sums := newKnapsack(b.W / 2)
	for _, k := range b.Kinds {
		var widths []pair
		for _, size := range k.Sizes {
			widths = append(widths, pair{size.W, size.W})
		}
		if err := sums.add(widths, k.Count, spend); err != nil {
			return nil, err
		}
	}
	for _, sum := range sums.pairs {
		c.Distances = append(c.Distances, sum.width)
	}
	return c, nil
}

// normal returns the least and the greatest distance in a range that a piece may have. The first
// is past the last if there is none.
func (c *Columns) normal(least, most int64) (first, last int64) {
	if c.Distances == nil {
		return least, most
	}
	from, _ := slices.BinarySearch(c.Distances, least)
	to, _ := slices.BinarySearch(c.Distances, most+1)
	if from >= to {
		return 1, 0
	}
	return c.Distances[from], c.Distances[to-1]
}

// Fold returns the cases that a piece is less than some distance from a wall, and that it is not.
func (c *Columns) Fold(piece int, distance int64) (near, rest *Columns, err error) {
	if piece >= len(c.Pieces) {
		return nil, nil, fmt.Errorf("there is no piece %d", piece)
	}
	outer, inner := c.Pieces[piece], c.Pieces[piece]
	outer.Far, inner.Near = min(outer.Far, distance-1), max(inner.Near, distance)
	return c.with(piece, outer), c.with(piece, inner), nil
}

// sizes returns those that a piece still has.
func (c *Columns) sizes(p *Piece) []Size {
	if p.Turning {
		return c.bin.Kinds[p.Kind].Sizes
	}
	return []Size{p.Size}
}

// A weighting has some rising columns, and the weight of those before each and of all.
type weighting struct{ cols, before []int64 }

// Some places of a piece have one size and one weight, and start in the columns from first to last.
type places struct {
	Size
	first, last, weight int64
}

// places yields all at which a piece may lie.
func (c *Columns) places(piece int, w weighting) iter.Seq[places] {
	return func(yield func(places) bool) {
		p := &c.Pieces[piece]
		for _, size := range c.sizes(p) {
			room := c.bin.W - size.W
			first, last := max(p.First, p.Near), min(p.Last, room-p.Near)
			for start := first; start <= last; {
				end, weight := w.run(start, size)
				end = min(end, last)
				// Those of these starts that are nearer to the left wall, and then the others.
				near, far := c.normal(start, min(end, p.Far, room/2))
				if near <= far && !yield(places{size, near, far, weight}) {
					return
				}
				near, far = c.normal(room-end, min(room-start, p.Far, room/2))
				if near <= far && !yield(places{size, room - far, room - near, weight}) {
					return
				}
				start = end + 1
			}
		}
	}
}

// run returns the weight of a size at some start, and the last start at which it covers the same weighted columns.
func (w weighting) run(start int64, size Size) (last, weight int64) {
	from, _ := slices.BinarySearch(w.cols, start)
	to, _ := slices.BinarySearch(w.cols, start+size.W)
	last = MaxLength
	if from < len(w.cols) {
		last = w.cols[from]
	}
	if to < len(w.cols) {
		last = min(last, w.cols[to]-size.W)
	}
	return last, size.H * (w.before[to] - w.before[from])
}

// Weighed returns c without the places at which a piece is too heavy. The numbers are rising columns,
// each followed by its weight. A piece weighs its height times the weights of the columns that it
// covers, and all pieces together weigh no more than the bin's height times all weights.
func (c *Columns) Weighed(numbers []int64) (*Columns, error) {
	if len(numbers)%2 != 0 {
		return nil, errors.New("its last column has no weight")
	}
	w, total := weighting{before: []int64{0}}, int64(0)
	for pair := range slices.Chunk(numbers, 2) {
		if pair[0] >= c.bin.W || len(w.cols) > 0 && pair[0] <= w.cols[len(w.cols)-1] {
			return nil, errors.New("its columns do not rise within the bin")
		}
		total += pair[1]
		w.cols, w.before = append(w.cols, pair[0]), append(w.before, total)
	}
	if total > MaxArea/c.bin.H {
		return nil, fmt.Errorf("%w: the columns can hold a weight of more than %d", ErrLimit, int64(MaxArea))
	}
	next := c.clone()
	least, slack := make([]int64, len(c.Pieces)), c.bin.H*total
	for i := 0; i < len(least) && !next.empty; i++ {
		least[i] = MaxArea + 1
		for at := range c.places(i, w) {
			least[i] = min(least[i], at.weight)
		}
		slack -= least[i]
		next.empty = slack < 0
	}
	for i := 0; i < len(least) && !next.empty; i++ {
		p, sizes := &next.Pieces[i], make([]Size, 0, 2)
		p.First, p.Last = c.bin.W, 0
		for at := range c.places(i, w) {
			if at.weight <= least[i]+slack {
				p.First, p.Last = min(p.First, at.first), max(p.Last, at.last)
				sizes = slices.Compact(append(sizes, at.Size))
			}
		}
		if len(sizes) == 1 {
			p.Size, p.Turning = sizes[0], false
		}
	}
	next.narrow()
	return next, nil
}
