package cases

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/packlab/packlab/internal/brute"
)

// someColumns returns the numbers of a step that weighs a few columns.
func someColumns(c *Columns, rng *rand.Rand) (numbers []int64) {
	for col := range c.bin.W {
		if rng.Int64N(c.bin.W) < 3 {
			numbers = append(numbers, col, rng.Int64N(4))
		}
	}
	return numbers
}

// eachPlace and weighed are the words of the specification, one start at a time.
func eachPlace(c *Columns, p Piece, numbers []int64, yield func(size Size, start, weight int64)) {
	for _, size := range c.sizes(&p) {
		for start := p.First; start <= min(p.Last, c.bin.W-size.W); start++ {
			distance, weight := min(start, c.bin.W-size.W-start), int64(0)
			for pair := range slices.Chunk(numbers, 2) {
				if start <= pair[0] && pair[0] < start+size.W {
					weight += size.H * pair[1]
				}
			}
			normal := c.Distances == nil || slices.Contains(c.Distances, distance)
			if normal && p.Near <= distance && distance <= p.Far {
				yield(size, start, weight)
			}
		}
	}
}

func weighed(c *Columns, numbers []int64) (pieces []Piece, empty bool) {
	slack, least := int64(0), slices.Repeat([]int64{1 << 40}, len(c.Pieces))
	for pair := range slices.Chunk(numbers, 2) {
		slack += c.bin.H * pair[1]
	}
	for i, p := range c.Pieces {
		eachPlace(c, p, numbers, func(_ Size, _, weight int64) { least[i] = min(least[i], weight) })
		slack -= least[i]
	}
	if slack < 0 {
		return nil, true
	}
	for i, p := range c.Pieces {
		var sizes []Size
		var starts []int64
		eachPlace(c, p, numbers, func(size Size, start, weight int64) {
			if weight <= least[i]+slack {
				sizes, starts = slices.Compact(append(sizes, size)), append(starts, start)
			}
		})
		if p.First, p.Last = slices.Min(starts), slices.Max(starts); len(sizes) == 1 {
			p.Size, p.Turning = sizes[0], false
		}
		pieces = append(pieces, p)
	}
	return narrowed(c.bin, pieces)
}

func TestWeighingIsAsSpecified(t *testing.T) {
	changed := 0
	for seed := range uint64(3000) {
		p, rng := brute.Wide(seed, 5, 14), rand.New(rand.NewPCG(seed, 0))
		all, _ := Of(p)
		b := all.Resized(Size{int64(-p.Spare()/11 + 1), 14})
		c, err := b.Columns(0)
		if seed%2 == 0 {
			c, err = b.Normal(0, free)
		}
		for depth := 0; err == nil && !c.empty && depth < 6; depth++ {
			numbers, before := someColumns(c, rng), c.Pieces
			want, empty := weighed(c, numbers)
			if c, err = c.Weighed(numbers); err != nil || c.empty != empty || !empty && !slices.Equal(c.Pieces, want) {
				t.Fatalf("%+v: by %v, %v became %+v, %v; want %v", b, numbers, before, c, err, want)
			}
			if !empty && !slices.Equal(before, want) {
				changed++
			}
			near, rest, _ := c.Fold(rng.IntN(len(c.Pieces)), rng.Int64N(4))
			c = []*Columns{near, rest}[rng.IntN(2)]
		}
	}
	if changed < 500 {
		t.Errorf("only %d cases were narrowed", changed)
	}
}
