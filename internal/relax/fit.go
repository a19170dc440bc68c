// Package relax fits the linear relaxation of a tiling: it gives every placement
// a share, so that each shape's shares add up to its count and each open cell is
// covered once. Of all such fractional tilings it approaches the one of maximum
// entropy, as iterative proportional fitting (Deming and Stephan, 1940) does.
//
// We depart from that method in what we fit. A set of rectangles covers the
// open cells once exactly when, at every grid point, top-left and bottom-right
// corners less top-right and bottom-left ones add up to the same count for the
// holes' outline. So prices sit on grid points, not cells, and a placement's
// value is the signed sum of four prices whatever its area. Its share is
// proportional to 2^value. All prices then move at once, with momentum. A sweep
// costs a few vector instructions for every eight placements.
//
// Prices are integers, so each sweep is also an exact test: see Fit.Sweep.
package relax

import (
	"fmt"
	"math/bits"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

const (
	// maxPoints is the most grid points that a block can address.
	maxPoints = 1 << 24
	// damping slows the prices of points where hardly any corner lies.
	damping = one / 50
	// rate is the largest step of a price: it doubles or halves four shares.
	rate = 1 << priceBits
)

// An orientation owns the blocks from first up to end.
type orientation struct{ h, w, first, end int }

// A stock is a shape that has pieces left, with its one or two orientations.
type stock struct {
	shape, count int
	orientations [2]orientation // the second is empty if the shape does not turn
	terms        []term
	best         int32   // its largest value at the last sweep
	top          float32 // its largest share at the last sweep
}

// A Fit is the relaxation of one board, which may be loaded again and again with
// fewer open cells and pieces, keeping its prices.
type Fit struct {
	kernels
	meter  *work.Meter
	stride int // grid points in a row

	// By grid point.
	Prices   []int32
	velocity []int32
	target   []int32 // the outline's signed corner count, in shares
	planes   []int32 // four planes, zero between sweeps
	outline  []int32 // the points whose target is not zero

	stocks  []stock
	blocks  []block
	shares  []int32 // lanes for each block
	anchors grid.Grid
	line    []uint64 // one row of scratch
	offsets [4]int
	spare   int64 // the budget for members

	priced  []*Bound
	counted []float32 // by priced bound: the shares of its class
	terms   []term
	members []block
	descent descent

	// Entropy bounds that of any fractional tiling from above, and is the maximum once
	// the fit has converged. It is in the units of prices, and only Converge sets it.
	Entropy   int64
	Imbalance float32 // of the last sweep, in corners for each piece
	pieces    int
	Sweeps    int64
}

// points returns the length of the tables by grid point, with room for a block to overhang.
func points(open grid.Grid) int { return ((open.H+1)*(open.W+1) + 2*lanes) &^ (lanes - 1) }

// Bytes bounds the memory of a Fit.
func Bytes(open grid.Grid, shapes []puzzle.Shape) int64 {
	blocks := int64(0)
	for _, s := range shapes {
		for _, sides := range s.Orientations() {
			blocks += int64(max(0, open.H-sides[0]+1) * max(0, (open.W-sides[1])/lanes+1))
		}
	}
	return 88*int64(points(open)) + (4*lanes+16)*blocks
}

// New returns a Fit for tiling open, or parts of it, with shapes. It fails if
// the meter stops, or if the Fit would need more memory than its budget.
func New(open grid.Grid, shapes []puzzle.Shape, meter *work.Meter, memory int64) (*Fit, error) {
	n := points(open)
	if n > maxPoints {
		return nil, fmt.Errorf("%w: the relaxation takes at most %d grid points", work.ErrMemory, maxPoints)
	}
	if !meter.Afford(Bytes(open, shapes), memory) || !meter.Spend(3000+10*n) {
		return nil, meter.Err()
	}
	all := make([]int32, 7*n)
	return &Fit{
		kernels: fastest, meter: meter, stride: open.W + 1, anchors: grid.New(open.H, open.W),
		Prices: all[:n], velocity: all[n : 2*n], target: all[2*n : 3*n], planes: all[3*n:],
		line: make([]uint64, open.Stride), spare: (work.Budget(memory) - Bytes(open, shapes)) / 4,
		blocks: make([]block, 0, min(2*n, 2048)), outline: make([]int32, 0, min(n, 256)),
	}, nil
}

// Sweep computes the shares from the prices, and then improves the prices. It
// returns false if those that it started from prove that no tiling exists.
//
// The proof: the values of the placements of any tiling add up to the value of
// the outline, as all inner corners cancel. That cannot be if the outline is
// worth more than the best placement of every piece together.
func (f *Fit) Sweep() bool {
	if f.meter.Err() != nil {
		return true
	}
	possible := f.share(false)
	imbalance := f.adjust(f.Prices, f.velocity, f.target, f.planes, damping, rate)
	f.Imbalance = float32(imbalance) / float32(1024*f.pieces)
	f.meter.Spend(len(f.Prices)/2 + len(f.outline))
	return possible
}

// share computes the shares and adds them up at their corners and in their
// classes. It returns false if the proof of Sweep holds.
func (f *Fit) share(withEntropy bool) bool {
	if f.meter.Err() != nil {
		return true
	}
	f.Sweeps++
	n, slack, spread := len(f.Prices), -f.required(f.Prices), int64(0)
	clear(f.counted)
	for i := range f.stocks {
		s := &f.stocks[i]
		slack += int64(f.evaluate(s, f.Prices)) * int64(s.count)
		total := f.weigh(f.shares[s.orientations[0].first*lanes:s.orientations[1].end*lanes], s.best)
		s.top = min(float32(int64(s.count)<<shareBits)/float32(total), 16)
		if withEntropy {
			spread += int64(s.count) * (binaryLog(total/int64(s.count)+1) - shareBits<<priceBits)
		}
		for _, o := range &s.orientations {
			if down := o.h * f.stride; o.first < o.end {
				f.offsets = [4]int{0, n + o.w, 2*n + down, 3*n + down + o.w}
				f.spread(f.shares[o.first*lanes:], f.blocks[o.first:o.end], s.top, f.planes, &f.offsets)
			}
		}
		for _, t := range s.terms {
			f.counted[t.priced] += float32(f.total(f.shares[t.firstBlock*lanes:], f.members[t.first:t.end]) / one)
			f.meter.Spend(10 + t.end - t.first)
		}
		if !f.meter.Spend(60 + 5*(s.orientations[1].end-s.orientations[0].first)) {
			return true
		}
	}
	f.Entropy = slack + spread
	return slack >= 0
}

// Restore goes back to earlier prices, at rest.
func (f *Fit) Restore(prices []int32) {
	copy(f.Prices, prices)
	clear(f.velocity)
}

// Refutes reports whether the proof of Sweep holds for the given prices, none
// of which is beyond maxPrice. It spoils the shares.
func (f *Fit) Refutes(prices []int32) bool {
	slack := -f.required(prices)
	for i := range f.stocks {
		s := &f.stocks[i]
		if !f.meter.Spend(20 + 2*(s.orientations[1].end-s.orientations[0].first)) {
			return false
		}
		slack += int64(f.evaluate(s, prices)) * int64(s.count)
	}
	return slack < 0
}

// required returns the least that the values of a tiling's placements add up to:
// the value of the outline, and what the priced bounds promise.
func (f *Fit) required(prices []int32) (value int64) {
	for _, point := range f.outline {
		value += int64(f.target[point]>>shareBits) * int64(prices[point])
	}
	for _, b := range f.priced {
		value += int64(b.Sign()*b.Multiplier) * int64(b.Count)
	}
	return value
}

// evaluate overwrites the shares of s with values, and returns the best.
func (f *Fit) evaluate(s *stock, prices []int32) int32 {
	s.best = absent
	for _, o := range &s.orientations {
		if o.first < o.end {
			s.best = max(s.best, f.values(f.shares[o.first*lanes:], f.blocks[o.first:o.end], prices, o.w, o.h*f.stride))
		}
	}
	raised := false
	for _, t := range s.terms {
		if b := f.priced[t.priced]; b.Multiplier > 0 {
			f.raise(f.shares[t.firstBlock*lanes:], f.members[t.first:t.end], b.Sign()*b.Multiplier)
			f.meter.Spend(10 + t.end - t.first)
			raised = true
		}
	}
	if raised {
		s.best = f.largest(f.shares[s.orientations[0].first*lanes : s.orientations[1].end*lanes])
	}
	return s.best
}

// binaryLog returns the binary logarithm of a positive number, with 16 bits after the
// point. The fraction's is a cubic, good to 0.002. Unlike math.Log, it is the same on
// all processors.
func binaryLog(n int64) int64 {
	whole := bits.Len64(uint64(n)) - 1
	f := int64(uint64(n) << (64 - whole) >> 48)
	return int64(whole)<<16 + f*(93243-f*(37943-f*10236>>16)>>16)>>16
}
