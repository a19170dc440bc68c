package certify

// This file rules out one bin after another, in the steps of version 2. It tries weights
// first, then tightens the bin, and then has weights and a search along each axis take turns.

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/packlab/packlab/heuristic/bestfit/stairs"
	"github.com/packlab/packlab/internal/bin"
	"github.com/packlab/packlab/internal/bin/loads"
	"github.com/packlab/packlab/internal/portfolio"
	"github.com/packlab/packlab/internal/steps"
	"github.com/packlab/packlab/internal/sums"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/certificate"
	"github.com/packlab/packlab/puzzle/certificate/cases"
	"github.com/packlab/packlab/puzzle/work"
)

var errTooLong = fmt.Errorf("%w: the proof grew too long to be checked", certificate.ErrLimit)

// bins lists the sizes that are to be ruled out for some pieces and blocks.
type bins func(all *cases.Bin, meter *work.Meter) iter.Seq[cases.Size]

func oneBin(size cases.Size) bins {
	return func(*cases.Bin, *work.Meter) iter.Seq[cases.Size] { return slices.Values([]cases.Size{size}) }
}

// byCoordinates returns a certificate that the pieces of p fit none of some bins.
func byCoordinates(ctx context.Context, p *puzzle.Puzzle, sizes bins, memory int64) ([]byte, error) {
	all, err := cases.Of(p)
	if err != nil {
		return nil, err
	}
	meter := work.NewMeter(ctx, 0)
	var lines steps.Lines
	for size := range sizes(all, meter) {
		proof, err := refuteBin(ctx, all.Resized(size), meter, work.Budget(memory))
		if err != nil {
			return nil, err
		}
		lines = append(lines.With("bin", size.H, size.W), proof...)
		if len(lines) > certificate.MaxBytes {
			return nil, errTooLong
		}
	}
	return lines.Certificate(), nil
}

// A view is a bin, and the steps that have led to it.
type view struct {
	*cases.Bin
	lines steps.Lines
}

func (v view) then(b *cases.Bin, rule string, numbers ...int64) view {
	return view{b, slices.Clip(v.lines).With(rule, numbers...)}
}

func (v view) transposed() view { return v.then(v.Transposed(), "transpose") }

// upright returns v, or its transpose if that is narrower.
func (v view) upright() view {
	if v.W > v.H {
		return v.transposed()
	}
	return v
}

func (v view) end() steps.Lines { return v.then(nil, "end").lines }

func refuteBin(ctx context.Context, b *cases.Bin, meter *work.Meter, memory int64) (steps.Lines, error) {
	if !meter.Afford(1000*int64(b.Parts()), memory) || !meter.Spend(500*b.Parts()) {
		return nil, meter.Err()
	}
	v := view{Bin: b}
	if proof := clash(b.Blocks, meter); proof != nil {
		return proof, nil
	}
	if proof := v.outweigh(meter); proof != nil {
		return proof, nil
	}
	if len(v.Blocks) == 0 {
		v = v.withoutStairs(meter, memory).tightened(meter)
	}
	switch {
	case v.Impossible():
		return v.end(), nil
	case meter.Err() != nil:
		return nil, meter.Err()
	}
	transposed := v.transposed()
	weights := func(ctx context.Context) ([]byte, error) {
		meter := work.NewMeter(ctx, 0)
		if proof := v.outweigh(meter); proof != nil {
			return proof, nil
		}
		return transposed.outweigh(meter), meter.Err()
	}
	memory = memory/3 + 1
	across, down := &searcher{view: v, memory: memory}, &searcher{view: transposed, memory: memory}
	members := []portfolio.Member[outcome]{across.against(down), down.against(across), member(weights, favour, 0)}
	if suitsWeighing(v.Bin) {
		weighing := &searcher{view: v.upright(), memory: memory, weighs: true}
		members = append(members, member(weighing.run, favour*loads.Worth(len(v.Kinds)), 0))
	}
	return first(ctx, members...)
}

// clash returns a proof that two blocks overlap, or nil.
func clash(blocks []cases.Block, meter *work.Meter) steps.Lines {
	for i, upper := range blocks {
		for _, k := range blocks[i+1:] {
			if k.Row >= upper.Row+upper.H || !meter.Spend(3) {
				break
			}
			if k.Meets(upper) {
				return steps.Lines{}.With("clash", k.Row, max(k.Col, upper.Col))
			}
		}
	}
	return nil
}

// items returns the kinds as package bin has them.
func items(b *cases.Bin) []bin.Item {
	items := make([]bin.Item, len(b.Kinds))
	for i, k := range b.Kinds {
		items[i].Count = k.Count
		for _, size := range k.Sizes {
			items[i].Sizes = append(items[i].Sizes, puzzle.Piece{H: int(size.H), W: int(size.W)})
		}
	}
	return items
}

// shapeOf returns the shape of some equal pieces. If they have two sizes, it takes those as each other's transpose.
func shapeOf(item bin.Item) puzzle.Shape {
	return puzzle.Shape{H: item.Sizes[0].H, W: item.Sizes[0].W, Count: item.Count, Turns: len(item.Sizes) > 1}
}

// problem returns a bin without its blocks. Once that has been scaled, it is only a likeness.
func problem(b *cases.Bin) bin.Problem {
	p := bin.Problem{H: int(b.H), W: int(b.W)}
	for _, item := range items(b) {
		p.Shapes = append(p.Shapes, shapeOf(item))
	}
	return p
}

func byWidth(_ bin.Item, size puzzle.Piece) int { return size.W }

// commonFactor returns the greatest that the items' weights have, or 1 if all are 0.
func commonFactor(items []bin.Item, weight bin.Weights) (unit int) {
	for _, item := range items {
		for _, size := range item.Sizes {
			unit = sums.GCD(unit, weight(item, size))
		}
	}
	return max(unit, 1)
}

// scaled returns v with the given weights, in their lowest terms, in place of its items' widths.
func (v view) scaled(items []bin.Item, weight bin.Weights, meter *work.Meter) (view, error) {
	var weights []int64
	unit := commonFactor(items, weight)
	for _, item := range items {
		for _, size := range item.Sizes {
			weights = append(weights, int64(weight(item, size)/unit))
		}
	}
	b, err := v.Scaled(weights, forPairs(meter))
	return v.then(b, "scale", weights...), err
}

// forPairs pays for the lists of a knapsack.
func forPairs(meter *work.Meter) func(int) error {
	return func(pairs int) error {
		meter.Spend(20 + 8*pairs)
		return meter.Err()
	}
}

// outweigh returns a proof that the pieces weigh more than the rows can hold, or nil.
func (v view) outweigh(meter *work.Meter) steps.Lines {
	if v.Impossible() {
		return v.end()
	}
	if len(v.Blocks) > 0 {
		v = v.then(v.Released(), "release")
	}
	items := items(v.Bin)
	weights := bin.Overweight(items, int(v.H), int(v.W), meter)
	if weights == nil {
		return nil
	}
	if v, err := v.scaled(items, weights, meter); err == nil && v.Impossible() {
		return v.end()
	}
	return nil
}

// withoutStairs drops the narrow pieces of the stairs, and peels the wide ones.
func (v view) withoutStairs(meter *work.Meter, memory int64) view {
	u := v.upright()
	s := stairs.Build(problem(u.Bin), meter, memory)
	if s.Height == 0 {
		return v
	}
	rest := map[puzzle.Shape]bool{}
	for _, shape := range s.Rest {
		rest[shape] = true
	}
	scaled, err := u.scaled(items(u.Bin), func(item bin.Item, size puzzle.Piece) int {
		switch {
		case rest[shapeOf(item)]:
			return size.W
		case 2*int64(item.Sizes[len(item.Sizes)-1].W) > u.W:
			return int(u.W)
		}
		return 0
	}, meter)
	if err != nil {
		return v
	}
	if scaled.Impossible() {
		return scaled
	}
	peeled, _ := scaled.Peeled()
	return scaled.then(peeled, "peel")
}

// tightened lifts and peels along both axes for as long as that changes anything. The bin
// that it returns has a packing only if v's has.
func (v view) tightened(meter *work.Meter) view {
	tightest := v
	for calm := 0; calm < 2 && !tightest.Impossible() && meter.Spend(1000*len(v.Kinds)); calm++ {
		if lifted, changed := v.lifted(meter); changed {
			v, tightest, calm = lifted, lifted, -1
		}
		if peeled, _ := v.Peeled(); peeled.H < v.H && !v.Impossible() {
			v = v.then(peeled, "peel")
			tightest, calm = v, -1
		}
		v = v.transposed()
	}
	return tightest
}

// lifted divides the widths by their common factor, and lifts them.
func (v view) lifted(meter *work.Meter) (_ view, changed bool) {
	items := items(v.Bin)
	unit := commonFactor(items, byWidth)
	for _, item := range items {
		for i := range item.Sizes {
			item.Sizes[i].W /= unit
		}
	}
	if _, changed := bin.Lift(items, int(v.W)/unit, meter); !changed && unit == 1 {
		return v, false
	}
	lifted, err := v.scaled(items, byWidth, meter)
	return lifted, err == nil
}
