package relax

import (
	"math/bits"
	"slices"
)

const (
	lanes = 8

	// Prices are fixed-point exponents of two, and shares fixed-point fractions.
	priceBits = 16
	shareBits = 20
	one       = 1 << shareBits

	// maxPrice keeps the sum of four prices, and the difference of two such prices, in range.
	maxPrice = 1<<27 - 1

	// absent is the value of a lane without a placement: below every real one.
	absent = -1 << 30
)

// A block is up to eight placements of one orientation whose top-left cells are
// consecutive: the cell's index times 256, plus one bit for each that exists.
type block = uint32

// kernels are the inner loops. Every set gives the same results, bit for bit:
// sums are of integers, and each floating-point operation is rounded on its own.
// All lengths are multiples of lanes.
type kernels struct {
	values    func(values []int32, blocks []block, prices []int32, right, down int) int32
	weigh     func(values []int32, best int32) int64
	spread    func(weights []int32, blocks []block, scale float32, planes []int32, offsets *[4]int)
	adjust    func(prices, velocity, target, planes []int32, damping int32, rate float32) uint32
	nextAbove func(shares []int32, threshold int32) int

	// For bounds.
	raise   func(values []int32, members []block, amount int32)
	largest func(values []int32) int32
	total   func(shares []int32, members []block) float32

	// For Converge.
	slope     func(gradient, scale []float32, target, planes []int32, damping int32) uint32
	dot       func(a, b []float32) float32
	addScaled func(to, from []float32, factor float32)
	multiply  func(to, a, b []float32, factor float32)
	move      func(prices []int32, step []float32, factor float32)
}

var (
	portable = kernels{
		valuesGo, weighGo, spreadGo, adjustGo, nextAboveGo, raiseGo, largestGo, totalGo,
		slopeGo, dotGo, addScaledGo, multiplyGo, moveGo,
	}
	fastest = portable
)

// valuesGo writes the value of each placement, the signed sum of the prices of
// its corners, and returns the largest. right and down are the distances from a
// placement's first corner to the others.
func valuesGo(values []int32, blocks []block, prices []int32, right, down int) int32 {
	best := int32(absent)
	for i, b := range blocks {
		out := values[i*lanes:][:lanes]
		for lane := range out {
			out[lane] = absent
		}
		for mask := uint8(b); mask != 0; mask &= mask - 1 {
			lane := bits.TrailingZeros8(mask)
			at := int(b>>8) + lane
			out[lane] = prices[at] - prices[at+right] - prices[at+down] + prices[at+down+right]
			best = max(best, out[lane])
		}
	}
	return best
}

// weighGo replaces each value v by about one * 2^(v-best), and returns their sum.
// The fraction's power is a parabola, good to 0.3%.
func weighGo(values []int32, best int32) (total int64) {
	for i, v := range values {
		below := uint32(best - v)
		f := below >> (priceBits - 10) & 1023
		values[i] = int32((one - f*(688-176*f>>10)) >> (below >> priceBits))
		total += int64(values[i])
	}
	return total
}

// spreadGo scales the weights to shares, and adds each share at its placement's
// corners: in four planes, one for each kind of corner, so that no two stores overlap.
func spreadGo(weights []int32, blocks []block, scale float32, planes []int32, offsets *[4]int) {
	for i, b := range blocks {
		for mask := uint8(b); mask != 0; mask &= mask - 1 {
			lane := bits.TrailingZeros8(mask)
			share := int32(float32(float32(weights[i*lanes+lane]) * scale))
			weights[i*lanes+lane] = share
			for _, offset := range offsets {
				planes[int(b>>8)+lane+offset] += share
			}
		}
	}
}

// balance returns how far the corners at a point are off its target, and how many they are.
func balance(point int, target, planes []int32, damping int32) (off, traffic int32) {
	n := len(target)
	plus, minus := planes[point]+planes[3*n+point], planes[n+point]+planes[2*n+point]
	traffic = (plus+minus+max(target[point], -target[point]))&(1<<30-1) + damping
	return max(min(target[point]-plus+minus, traffic), -traffic), traffic
}

// adjustGo moves each point's price one step against its imbalance, empties the
// planes, and returns the total imbalance in 1024ths. damping is added to the
// traffic at a point, and rate is the step for a point that is wholly off.
func adjustGo(prices, velocity, target, planes []int32, damping int32, rate float32) (imbalance uint32) {
	for i := range prices {
		off, traffic := balance(i, target, planes, damping)
		imbalance += uint32(max(off, -off)) >> (shareBits - 10)
		step := int32(float32(float32(off) / float32(traffic) * rate))
		velocity[i] += step - velocity[i]>>2
		prices[i] = max(min(prices[i]+velocity[i], maxPrice), -maxPrice)
	}
	clear(planes)
	return imbalance
}

// nextAboveGo returns where the first block with a share above threshold starts, or len(shares).
func nextAboveGo(shares []int32, threshold int32) int {
	for i, share := range shares {
		if share > threshold {
			return i &^ (lanes - 1)
		}
	}
	return len(shares)
}

func raiseGo(values []int32, members []block, amount int32) {
	for _, m := range members {
		for mask := uint8(m); mask != 0; mask &= mask - 1 {
			values[int(m>>8)*lanes+bits.TrailingZeros8(mask)] += amount
		}
	}
}

func largestGo(values []int32) int32 { return slices.Max(values) }

func totalGo(shares []int32, members []block) float32 {
	var sums [lanes]float32
	for _, m := range members {
		for mask := uint8(m); mask != 0; mask &= mask - 1 {
			lane := bits.TrailingZeros8(mask)
			sums[lane] += float32(shares[int(m>>8)*lanes+lane])
		}
	}
	return fold(sums)
}

// fold adds up lanes in the order of the vector instructions.
func fold(s [lanes]float32) float32 {
	return ((s[0] + s[4]) + (s[1] + s[5])) + ((s[2] + s[6]) + (s[3] + s[7]))
}

// slopeGo is like adjustGo, but leaves the step to its caller: it writes each
// point's imbalance and the inverse of its traffic.
func slopeGo(gradient, scale []float32, target, planes []int32, damping int32) (imbalance uint32) {
	for i := range gradient {
		off, traffic := balance(i, target, planes, damping)
		imbalance += uint32(max(off, -off)) >> (shareBits - 10)
		gradient[i], scale[i] = float32(off)/one, one/float32(traffic)
	}
	clear(planes)
	return imbalance
}

func dotGo(a, b []float32) float32 {
	var sums [lanes]float32
	for i := range a {
		sums[i%lanes] += float32(a[i] * b[i])
	}
	return fold(sums)
}

func addScaledGo(to, from []float32, factor float32) {
	for i := range to {
		to[i] += float32(from[i] * factor)
	}
}

func multiplyGo(to, a, b []float32, factor float32) {
	for i := range to {
		to[i] = float32(a[i]*b[i]) * factor
	}
}

func moveGo(prices []int32, step []float32, factor float32) {
	for i := range prices {
		prices[i] = max(min(prices[i]+int32(float32(step[i]*factor)), maxPrice), -maxPrice)
	}
}
