package axis

// This file is a relaxation by which the beam judges a state. Each column that is not yet
// full must be filled by a stack of different pieces whose lengths add up to its room, and a
// piece of size 3 must be in 3 of those stacks. Forget that these are neighbours, and what is
// left is the cutting-stock problem (Gilmore and Gomory, "A linear programming approach to the
// cutting-stock problem", 1961). The rows give another, with lengths and sizes swapped.
//
// The beam wants to know how much freedom that problem has, so we fit its fractional solution
// of greatest entropy, as package relax does for cells. Each piece has a price, and a stack
// is as likely as 2 to the power of its pieces' prices. Any prices bound the entropy from
// above, and a state takes over those of its parent, so one step towards the best is enough.
// A step costs about pieces x room operations.
//
// The arithmetic is rough, and so proves nothing. As in cost.go, no product may be fused with a sum.

import (
	"math"
	"math/bits"
)

const (
	// longestStack is the longest side of a board on which stacks are worth their time.
	longestStack = 127
	// roundingBits is how far below 0 the rough logarithms may put an entropy that is 0.
	roundingBits = 0.5
	// mostPrice keeps the weight of all stacks within a float64.
	mostPrice = 14
	// mostTerms does the same for the sum in shareOut, whose later terms are tiny or mere noise.
	mostTerms = 32
	// A share stays 1/4096 away from 0 and from 1. These are the bits of those numbers.
	leastShare, mostShare = 0x39800000, 0x3f7ff000
)

// A bin is so many columns, or rows, that have the same room.
type bin struct{ room, count int32 }

// stacks is the relaxation of either the columns or the rows, for pieces that cannot turn.
type stacks struct {
	lengths [maxBeamPieces]int32
	sizes   [maxBeamPieces]float32

	// For the state at hand.
	bins    []bin                    // in the order in which the next piece covers them
	open    float32                  // their counts together
	weights [maxBeamPieces]float64   // by piece
	most    int32                    // room
	rooms   [maxBeamPieces]uint8     // by bin
	ways    [256]float64             // by room: the weight of all stacks that fill it; 0 where a room wraps round
	with    [maxBeamPieces]float64   // by bin: the weight of those that have some piece
	inverse [maxBeamPieces]float64   // by bin: of the weight of all
	shares  [][maxBeamPieces]float32 // by piece and bin: the part of the stacks that have it
	entropy float32                  // in bits
	excess  float32                  // a guess at how far better prices would lower that
}

// newStacks returns the relaxation of an empty board. The pieces' first sides lie along the
// columns, and their second along the rows.
func newStacks(sides [][2]int32, along int, board bin) *stacks {
	s := &stacks{bins: []bin{board}, shares: make([][maxBeamPieces]float32, len(sides))}
	for piece, pair := range sides {
		s.lengths[piece], s.sizes[piece] = pair[along], float32(pair[1-along])
	}
	return s
}

// fit takes one step towards the best prices, and sets the entropy and the shares from
// those that it started with. It returns false if the bins cannot be filled.
func (s *stacks) fit(left uint64, prices []float32) (possible bool, steps int) {
	steps = s.weigh(left, prices)
	for i, b := range s.bins {
		if s.ways[b.room] == 0 {
			return false, steps
		}
		s.inverse[i] = 1 / s.ways[b.room]
		s.entropy += float32(float32(b.count) * log2(s.ways[b.room]))
	}
	if s.entropy < -roundingBits {
		return false, steps
	}
	s.excess = 0
	for ; left != 0; left &= left - 1 {
		piece := bits.TrailingZeros64(left) & 63
		// A step of Newton's method, of 2.2 at most, to the price at which as many stacks have it as should.
		held, variance := s.shareOut(piece)
		lack := s.sizes[piece] - held
		change := 2.2 * lack / (variance + variance + float32(math.Abs(float64(lack))) + 0.1)
		if price := prices[piece] + change; -mostPrice < price && price < mostPrice {
			prices[piece] = price
		}
		s.excess += float32(change * lack)
		steps += 10 + 12*len(s.bins)
	}
	return true, steps
}

// weigh adds up the stacks for each room, and starts the entropy with what the pieces pay.
func (s *stacks) weigh(left uint64, prices []float32) (steps int) {
	s.most, s.open, s.entropy = 0, 0, 0
	for i, b := range s.bins {
		s.rooms[i], s.most, s.open = uint8(b.room), max(s.most, b.room), s.open+float32(b.count)
	}
	ways := s.ways[:s.most+1]
	clear(ways)
	ways[0] = 1
	for ; left != 0; left &= left - 1 {
		piece := bits.TrailingZeros64(left) & 63
		weight := exp2(prices[piece])
		s.weights[piece] = weight
		s.entropy -= float32(prices[piece] * s.sizes[piece])
		with := ways[min(s.lengths[piece], s.most+1):]
		without := ways[:len(with)]
		for i := len(with) - 1; i >= 0; i-- {
			with[i] += float64(weight * without[i])
		}
		steps += 8 + len(with)/2
	}
	return steps
}

// shareOut sets the shares of a piece. It returns how many stacks have it, and the variance of that.
//
// The stacks with the piece weigh its weight times the shorter ones without it, which unfolds into an
// alternating sum. Four bins share one loop, as most of the time would go on mispredicting its end.
func (s *stacks) shareOut(piece int) (held, variance float32) {
	length, weight := s.lengths[piece], s.weights[piece]
	most := min(s.most, mostTerms*length)
	for i := 0; i < len(s.bins); i += 4 {
		rooms := [4]uint8(s.rooms[i:])
		var a, b, c, d float64
		for factor, taken := weight, length; taken <= most; factor, taken = factor*-weight, taken+length {
			a += float64(factor * s.ways[rooms[0]-uint8(taken)])
			b += float64(factor * s.ways[rooms[1]-uint8(taken)])
			c += float64(factor * s.ways[rooms[2]-uint8(taken)])
			d += float64(factor * s.ways[rooms[3]-uint8(taken)])
		}
		*(*[4]float64)(s.with[i:]) = [4]float64{a, b, c, d}
	}
	shares := &s.shares[piece]
	for i, b := range s.bins {
		// Clamping the bits needs no branch.
		word := int32(math.Float32bits(float32(s.with[i&63] * s.inverse[i&63])))
		share := math.Float32frombits(uint32(min(max(word, leastShare), mostShare)))
		shares[i&63] = share
		part := float32(float32(b.count) * share)
		held, variance = held+part, variance+float32(part*(1-share))
	}
	return held, variance
}

// after bounds the entropy that is left once a piece covers the first columns of the bins.
// It falls by how unlikely it is that just those stacks have the piece.
func (s *stacks) after(piece uint8, covered int32) float32 {
	entropy, shares := s.entropy, &s.shares[piece]
	for i, b := range s.bins {
		inside, share := min(covered, b.count), shares[i&63]
		if inside > 0 {
			entropy += float32(float32(inside) * log2(float64(share)))
			covered -= inside
		}
		entropy += float32(float32(b.count-inside) * log2(float64(1-share)))
	}
	return entropy
}

// log2 is good to 0.001, and unlike math.Log2 it is the same on all processors.
func log2(x float64) float32 {
	word := math.Float64bits(x)
	return float32(int32(word>>52)-1023) + fractionLogs[word>>42&1023]
}

// exp2 is its inverse.
func exp2(power float32) float64 {
	fixed := int32(power * 1024)
	return math.Float64frombits(uint64(fixed>>10+1023)<<52 | fractionPowers[fixed&1023])
}

// The binary logarithms of 1 to 2 in 1,024 steps, and the fraction bits of the powers of 2 from 0 to 1.
var fractionLogs, fractionPowers = func() (logs [1024]float32, powers [1024]uint64) {
	const root = 1.0006771306930664 // of 2, the 1,024th
	log, power := 0.0, 1.0
	for i := range 1024 {
		logs[i], powers[i] = float32(log), math.Float64bits(power)&(1<<52-1)
		log, power = log+math.Log2E/(1024.5+float64(i)), power*root
	}
	return logs, powers
}()
