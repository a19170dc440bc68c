package certify

// This file proves bounds: that a strip is too low, or that all boxes below some area are too small.

import (
	"context"
	"errors"
	"iter"
	"math"

	"github.com/packlab/packlab/internal/bin"
	"github.com/packlab/packlab/internal/sums"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/certificate"
	"github.com/packlab/packlab/puzzle/certificate/cases"
	"github.com/packlab/packlab/puzzle/work"
)

// A Proof is a bound, and its certificate.
type Proof struct {
	Bound       int
	Certificate []byte
}

// Bound proves that no packing of a strip or a box is below a bound. p is as puzzle.Unsized
// returns it. It also returns the work that it took, and its errors are those of Prove.
func Bound(ctx context.Context, p *puzzle.Puzzle, bound int, options puzzle.Options) (Proof, int64, error) {
	searching, pool := work.NewPool(ctx, options.MaxWork)
	text, err := refuteBelow(searching, p, bound, options)
	if err == nil {
		err = certificate.CheckBound(ctx, p, bound, text)
	}
	if err != nil {
		return Proof{}, pool.Work(), err
	}
	return Proof{bound, text}, pool.Work(), nil
}

// UpTo is Bound for a caller that would rather have a lower bound than none. With an error it
// returns the best that it has proved, if any. It goes in rounds, each with more work for a try.
// A round tries the bound itself, then climbs from below in growing steps, and then bisects.
func UpTo(ctx context.Context, p *puzzle.Puzzle, bound int, options puzzle.Options) (best Proof, _ int64, _ error) {
	const firstEffort = 20_000
	ctx, pool := work.NewPool(ctx, options.MaxWork)
	options.MaxWork = 0
	best, _, err := Bound(ctx, p, min(bound, byArea(p)), options)
	for options.MaxWork = firstEffort; err == nil && best.Bound < bound; options.MaxWork *= 4 {
		try, high := bound, bound
		for step := 1; err == nil && best.Bound < high; step = min(2*step, bound) {
			proof, _, failure := Bound(ctx, p, try, options)
			switch {
			case failure == nil:
				best = proof
			case errors.Is(failure, ErrTiled) || ctx.Err() != nil:
				err = failure
			case errors.Is(failure, work.ErrWork):
				high, err = try-1, pool.Err()
			default: // more work would not help
				high, bound = try-1, try-1
			}
			try = best.Bound + min(step, (high-best.Bound+1)/2)
		}
	}
	return best, pool.Work(), err
}

// byArea returns the bound that the pieces' area gives.
func byArea(p *puzzle.Puzzle) int {
	width := max(p.Width, 1)
	return (-p.Spare() + width - 1) / width
}

// refuteBelow returns what should be a certificate of a bound.
func refuteBelow(ctx context.Context, p *puzzle.Puzzle, bound int, options puzzle.Options) ([]byte, error) {
	if p.Width > 0 {
		if lower, err := p.In(bound-1, p.Width); err == nil && hasCells(lower) && plainly(lower) == nil {
			return refute(ctx, lower, puzzle.Result{}, options)
		}
	}
	return byCoordinates(ctx, p, func(all *cases.Bin, meter *work.Meter) iter.Seq[cases.Size] {
		below := all.Below(int64(bound), int64(p.Width))
		longest := int(math.Sqrt(float64(bound))) + 1 // of the shorter sides
		if p.Width > 0 || longest > longestSum {
			return below
		}
		return widened(below, all, longest, meter)
	}, options.Memory)
}

// longestSum bounds the memory of a set of sums.
const longestSum = 1 << 24

// ends returns a set with all the columns, up to a limit, at which a packing can end once its
// pieces are pushed left. A block is as good as a piece that reaches from column 0 to its end.
func ends(b *cases.Bin, limit int, meter *work.Meter) sums.Set {
	all := items(b)
	for _, k := range b.Blocks {
		all = append(all, bin.Item{Count: 1, Sizes: []puzzle.Piece{{W: int(k.Col + k.W)}}})
	}
	return bin.WidthSums(all, -1, limit, meter)
}

// widened returns fewer and larger boxes that cover the given ones. The shorter side of each
// grows to just below the next at which a packing can end, which gives the pieces no more room.
func widened(boxes iter.Seq[cases.Size], all *cases.Bin, longest int, meter *work.Meter) iter.Seq[cases.Size] {
	widths, heights := ends(all, longest, meter), ends(all.Transposed(), longest, meter)
	return func(yield func(cases.Size) bool) {
		var tall, wide cases.Size // the latest box of either kind
		for box := range boxes {
			side, possible, latest := &box.W, widths, &tall
			if box.H < box.W {
				side, possible, latest = &box.H, heights, &wide
			}
			if box.H <= latest.H && box.W <= latest.W {
				continue
			}
			for int(*side) < longest && !possible.Has(int(*side)+1) && meter.Err() == nil {
				*side++
			}
			if *latest = box; !yield(box) {
				return
			}
		}
	}
}
