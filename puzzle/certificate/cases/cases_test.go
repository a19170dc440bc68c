package cases

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/packlab/packlab/internal/brute"
)

func free(int) error { return nil }

// crowded returns a small bin, and whether it has a packing.
func crowded(seed uint64) (b *Bin, fits bool) {
	p := brute.Crowded(seed, 4+int(seed%3))
	if seed%4 == 0 {
		p = brute.WithRules(seed, 4)
	}
	all, _ := Of(p)
	return all.Resized(Largest(p)), brute.Fits(p)
}

func randomWeights(b *Bin, rng *rand.Rand) (weights []int64) {
	for _, k := range b.Kinds {
		for _, size := range k.Sizes {
			weights = append(weights, max(0, size.W+rng.Int64N(3)-1))
		}
	}
	return weights
}

// A wanderer applies any rule that it may, with random numbers, until a case is closed or decided.
type wanderer struct{ *rand.Rand }

func (w wanderer) bin(b *Bin) (closed bool) {
	if b.Impossible() || len(b.Kinds) == 0 {
		return b.Impossible()
	}
	next, err := b.Transposed(), error(nil)
	switch w.IntN(8) {
	case 0:
		next = b.Released()
	case 1:
		next, err = b.Peeled()
	case 2:
		next, err = b.Scaled(randomWeights(b, w.Rand), free)
	case 3, 4:
		if c, err := b.Normal(w.IntN(len(b.Kinds)), free); err == nil {
			return w.columns(c)
		}
	case 5, 6:
		c, _ := b.Columns(w.IntN(len(b.Kinds)))
		return w.columns(c)
	}
	if err != nil {
		next = b
	}
	return w.bin(next)
}

func (w wanderer) columns(c *Columns) (closed bool) {
	if c.Impossible() {
		return true
	}
	switch w.IntN(6) {
	case 0, 1:
		next, _ := c.Weighed(someColumns(c, w.Rand))
		return w.columns(next)
	case 2:
		near, rest, _ := c.Fold(w.IntN(len(c.Pieces)), w.Int64N(3))
		near, _ = near.Weighed(nil)
		rest, _ = rest.Weighed(nil)
		return w.columns(near) && w.columns(rest)
	}
	for _, i := range w.Perm(len(c.Pieces)) {
		p := c.Pieces[i]
		switch {
		case p.Turning && (p.First == p.Last || w.IntN(2) == 0):
			one, other, _ := c.Turn(i)
			return w.columns(one) && w.columns(other)
		case p.First < p.Last:
			one, other, _ := c.Split(i, p.First+1+w.Int64N(p.Last-p.First))
			return w.IntN(4) == 0 && w.stack(c) || w.columns(one) && w.columns(other)
		}
	}
	return w.stack(c)
}

func (w wanderer) stack(c *Columns) (closed bool) {
	r, _ := c.Rows()
	return w.rows(r)
}

func (w wanderer) rows(r *Rows) (closed bool) {
	if r.Impossible() {
		return true
	}
	for _, i := range w.Perm(len(r.Bars)) {
		if laid, lower, err := r.Lay(r.Bars[i].Piece); err == nil {
			return w.rows(laid) && w.rows(lower)
		}
	}
	return false
}

// A prover keeps to a few ways of using the rules, and a certificate need not.
func TestNoUseOfTheRulesRefutesAPacking(t *testing.T) {
	packed, refuted := 0, 0
	for seed := range uint64(6000) {
		b, fits := crowded(seed)
		switch closed := (wanderer{rand.New(rand.NewPCG(seed, 0))}).bin(b); {
		case closed && fits:
			t.Fatalf("seed %d: %+v has a packing", seed, b)
		case closed:
			refuted++
		case fits:
			packed++
		}
	}
	if packed < 2000 || refuted < 500 {
		t.Errorf("the sample is too thin: %d packed, and %d refuted", packed, refuted)
	}
}

// heaviest tries every row of the pieces from the n-th of some kind on.
func heaviest(kinds []Kind, nth int, weights []int64, width int64) int64 {
	switch {
	case len(kinds) == 0:
		return 0
	case nth == kinds[0].Count:
		return heaviest(kinds[1:], 0, weights[len(kinds[0].Sizes):], width)
	}
	most := heaviest(kinds, nth+1, weights, width)
	for i, size := range kinds[0].Sizes {
		if size.W <= width {
			most = max(most, weights[i]+heaviest(kinds, nth+1, weights, width-size.W))
		}
	}
	return most
}

func TestTheKnapsackFindsTheHeaviestRow(t *testing.T) {
	for seed := range uint64(1000) {
		all, _ := Of(brute.Crowded(seed, 12))
		b := all.Released().Resized(Size{12, 12})
		weights := randomWeights(b, rand.New(rand.NewPCG(seed, 0)))
		scaled, err := b.Scaled(weights, free)
		if want := heaviest(b.Kinds, 0, weights, b.W); err != nil || scaled.W != want {
			t.Fatalf("%+v with the weights %v gives %+v, %v; want a width of %d", b, weights, scaled, err, want)
		}
	}
}

// freeHeight and narrowed are the words of the specification, one column at a time.
func freeHeight(b *Bin, pieces []Piece, col int64) int64 {
	height := b.H
	for _, k := range b.Blocks {
		if k.Col <= col && col < k.Col+k.W {
			height -= k.H
		}
	}
	for _, p := range pieces {
		if p.Last <= col && col < p.First+p.W {
			height -= p.H
		}
	}
	return height
}

func narrowed(b *Bin, pieces []Piece) (_ []Piece, empty bool) {
	barred := func(p Piece, start int64) bool {
		for col := start; col < start+p.W; col++ {
			if (col < p.Last || col >= p.First+p.W) && freeHeight(b, pieces, col) < p.H {
				return true
			}
		}
		return false
	}
	for col := range b.W {
		empty = empty || freeHeight(b, pieces, col) < 0
	}
	if empty || slices.ContainsFunc(pieces, func(p Piece) bool { return p.First > p.Last }) {
		return nil, true
	}
	for i, p := range pieces {
		switch {
		case barred(p, p.First) || i > 0 && pieces[i-1].Kind == p.Kind && pieces[i-1].First > p.First:
			pieces[i].First++
		case barred(p, p.Last) || i+1 < len(pieces) && pieces[i+1].Kind == p.Kind && pieces[i+1].Last < p.Last:
			pieces[i].Last--
		default:
			continue
		}
		return narrowed(b, pieces)
	}
	return pieces, false
}

func TestNarrowingIsAsSpecified(t *testing.T) {
	changed := 0
	for seed := range uint64(3000) {
		p, rng := brute.Crowded(seed, 12), rand.New(rand.NewPCG(seed, 0))
		all, _ := Of(p)
		b := all.Resized(Largest(p))
		c, err := b.Columns(0)
		for depth := 0; err == nil && !c.empty && depth < 12; depth++ {
			i, before := rng.IntN(len(c.Pieces)), slices.Clone(c.Pieces)
			piece := &before[i]
			piece.First += rng.Int64N(piece.Last - piece.First + 1)
			piece.Last -= rng.Int64N(piece.Last - piece.First + 1)
			c = c.with(i, *piece)
			want, empty := narrowed(b, slices.Clone(before))
			if c.empty != empty || !empty && !slices.Equal(c.Pieces, want) {
				t.Fatalf("%+v: %v became %v, want %v", b, before, c.Pieces, want)
			}
			if !slices.Equal(before, want) {
				changed++
			}
		}
	}
	if changed < 3000 {
		t.Errorf("only %d cases were narrowed", changed)
	}
}

func TestBelowCoversEverySmallerBox(t *testing.T) {
	for seed := range uint64(300) {
		p := brute.WithRules(seed, 4)
		all, _ := Of(p)
		bound := all.area().Int64() + int64(seed%20)
		listed := slices.Collect(all.Below(bound, 0))
		turns := len(all.Blocks) == 0 && !slices.ContainsFunc(all.Kinds, isUpright)
		for h := int64(1); h < bound; h++ {
			for w := int64(1); h*w < bound; w++ {
				covers := func(s Size) bool { return s.H >= h && s.W >= w || turns && s.H >= w && s.W >= h }
				if !all.Resized(Size{h, w}).Impossible() && !slices.ContainsFunc(listed, covers) {
					t.Fatalf("%+v: %d x %d is not within any of %v", all, h, w, listed)
				}
			}
		}
		for _, size := range listed {
			if size.H*size.W >= bound || all.Resized(size).Impossible() {
				t.Fatalf("%+v: %v need not be ruled out for a bound of %d", all, size, bound)
			}
		}
	}
}
