package cases

import (
	"iter"
	"slices"
)

// Below lists the bins that a proof must rule out to show that no packing of b's pieces has a
// value below a bound, which is from 1 to MaxArea. The value is the height of a strip of a given
// width, or if that is 0, the area of a box. Every smaller bin lies within one of those listed, or is
// impossible as it is, or is the transpose of such a bin where that makes no difference.
// They come in the order of their shorter sides. b is as Of returns it.
func (b *Bin) Below(bound, width int64) iter.Seq[Size] {
	return func(yield func(Size) bool) {
		area, fits := b.area().Int64(), b.fitsEach()
		if width > 0 {
			if size := (Size{bound - 1, width}); fits(size) && size.H >= (area+width-1)/width {
				yield(size)
			}
			return
		}
		symmetric := len(b.Blocks) == 0 && !slices.ContainsFunc(b.Kinds, isUpright)
		for short := int64(1); bound > area && short*short < bound; short++ {
			long := (bound - 1) / short
			if short*long < area {
				continue
			}
			if size := (Size{long, short}); fits(size) && !yield(size) {
				return
			}
			if size := (Size{short, long}); !symmetric && fits(size) && !yield(size) {
				return
			}
		}
	}
}

func isUpright(k Kind) bool { return len(k.Sizes) == 1 && k.Sizes[0].H != k.Sizes[0].W }

// fitsEach returns a test, in constant time, of whether a bin has room for each piece and block by itself.
func (b *Bin) fitsEach() func(Size) bool {
	var least, turning Size // of what cannot turn; the shorter and the longer side of what can
	for _, k := range b.Blocks {
		least = Size{max(least.H, k.Row+k.H), max(least.W, k.Col+k.W)}
	}
	for _, k := range b.Kinds {
		if s := k.Sizes[0]; len(k.Sizes) == 1 {
			least = Size{max(least.H, s.H), max(least.W, s.W)}
		} else {
			turning = Size{max(turning.H, s.H), max(turning.W, s.W)}
		}
	}
	return func(s Size) bool {
		return s.H >= least.H && s.W >= least.W && min(s.H, s.W) >= turning.H && max(s.H, s.W) >= turning.W
	}
}
