package relax

import "slices"

// Prices on grid points and weights on cells are two forms of one thing: a
// point's price is the weight of all cells above and to the left of it. Weights
// are by cell, in reading order.

// Weights returns the cell weights that prices stand for.
func (f *Fit) Weights(prices []int32) []int32 {
	width := f.stride - 1
	weights := make([]int32, f.anchors.H*width)
	for cell := range weights {
		at := cell + cell/width
		weights[cell] = prices[at] - prices[at+1] - prices[at+f.stride] + prices[at+f.stride+1]
	}
	f.meter.Spend(4 * len(weights))
	return weights
}

// RefutedBy reports whether the proof of Sweep holds for the given cell weights,
// which are small. It overwrites scratch, which is as long as Prices. Large sums
// wrap round, which can only make the answer unreliable: check it.
func (f *Fit) RefutedBy(weights, scratch []int32) bool {
	width := f.stride - 1
	clear(scratch)
	for row := range f.anchors.H {
		above, below, sum := scratch[row*f.stride+1:], scratch[(row+1)*f.stride+1:], int32(0)
		for col, weight := range weights[row*width:][:width] {
			sum += weight
			below[col] = above[col] + sum
		}
	}
	f.meter.Spend(2 * len(weights))
	return f.Refutes(scratch)
}

// Simplify divides prices and multipliers that refute by the largest power of 4 that
// it can, so that they still do.
func (f *Fit) Simplify() {
	exact := slices.Clone(f.Prices)
	for _, b := range f.priced {
		exact = append(exact, b.Multiplier)
	}
	for shift := priceBits + 2; shift >= 0; shift -= 2 {
		half := int32(1) << shift >> 1
		for i := range f.Prices {
			f.Prices[i] = (exact[i] + half) >> shift
		}
		for k, b := range f.priced {
			b.Multiplier = (exact[len(f.Prices)+k] + half) >> shift
		}
		if !f.meter.Spend(len(exact)) || f.Refutes(f.Prices) {
			return
		}
	}
}
