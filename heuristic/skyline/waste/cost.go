package waste

// This file guesses how hard a state is to finish: about minus the log of the chance that it
// can be. The cost has three parts: for having few spare cells, for each piece that is left,
// and for each stretch of the skyline. Lengths count in the mean sides of the pieces left, so
// one set of weights suits every scale.
//
// Most flaws of a stretch can be mended in two ways: by luck, when some sides happen to add
// up, or by wasting cells. A flaw costs the less of the two.

import (
	"math"

	"github.com/packlab/packlab/internal/sums"
)

// weights are those of the terms of the cost. TestFit fits them.
type weights struct {
	// Spare cells cost -Stake x (pieces left + Later) x log(spare + Slack x the pieces' sides).
	Stake, Later, Slack float32
	// A piece costs by the logs of its sides, by its longer side and by its area,
	Short, Long, Length, Area float32
	// and by its part of the bin's width and of the room that is left: plain, squared, and past half.
	Wide, Wider, OverHalf, Tall, Taller float32
	// The room above a stretch costs by luck, the more so if it is wide and low,
	Room, RoomWidth, RoomReach float32
	// or a part of that if one piece nearly fills it, plus what that leaves over.
	RoomFit, RoomLoss float32
	// A step up to a neighbour costs by luck, more if it is tall or slight, or by filling it.
	Step, StepTall, StepSlight, StepFill float32
	// A valley costs by luck, the more so if it is narrow and deep, or as a room does.
	Valley, Narrow, NarrowFrom, Deep, ValleyFit, ValleyLoss float32
	// Ledge is for a narrow stretch that is no valley.
	Ledge float32
	// These are for cells that no piece can fill, and that no sum of sides reaches.
	Lost, RoomSum, ValleySum float32
	// Scarce widths cost -(Scarce + ScarceLeft x pieces left) x log(their slack + an ease of the same form).
	Scarce, ScarceLeft, Ease, EaseLeft float32

	LowFirst float32 // how much a valley's level counts beside its width, in choosing one
	Noise    float32 // the most that a run adds to the cost of a shape
	Grain    float32 // states whose costs differ by less than its inverse may count as one
}

var fitted = weights{
	Stake: 0.88, Later: 0.83, Slack: 0.1,
	Short: 0.14, Long: 0.33, Length: 0.42, Area: 0.15,
	Wide: 0.51, Wider: 0.97, OverHalf: 1.2, Tall: 2.9, Taller: 1.2,
	Room: 1, RoomWidth: 0.28, RoomReach: 0.29, RoomFit: 0.52, RoomLoss: 2.9,
	Step: 1, StepTall: 0.54, StepSlight: 0.19, StepFill: 0.58,
	Valley: 0.95, Narrow: 0.3, NarrowFrom: 0.8, Deep: 0.21, ValleyFit: 0.18, ValleyLoss: 0.62,
	Ledge: 0.082, Lost: 0.8, RoomSum: 0.8, ValleySum: 0.93,
	Scarce: 2, ScarceLeft: 0.3, Ease: 0.05, EaseLeft: 0.001,
	LowFirst: 0.13, Noise: 0.072, Grain: 57,
}

// An evaluator prices the children of one state.
type evaluator struct {
	weights
	height, width   int32 // of the bin
	widths, heights order
	noise           []float32 // by shape

	// For the level at hand.
	left         int
	meanH, meanW side
	stake, slack float32
	prices       []float32 // of having each way's piece left
	dearest      float32

	// For the state at hand.
	byWidth, byHeight []uint64 // the ways that are left
	across, down      sums.Set // of their widths and of their heights, or empty
	cell              float32  // the cost of wasting one
}

// A side is a length, in the forms in which the cost needs it.
type side struct{ length, inverse, log float32 }

func sideOf(length float32) side { return side{length, 1 / length, log2(length)} }

// mul stops the compiler from fusing a product with a sum, which only some processors do.
func mul(a, b float32) float32 { return float32(a * b) }

// log2 is the binary logarithm, but linear between powers of two.
func log2(x float32) float32 { return mul(float32(int32(math.Float32bits(x))-127<<23), 1.0/(1<<23)) }

// ln is the natural logarithm less a constant, smooth and alike on all processors.
func ln(x float32) float32 {
	fraction, exponent := math.Frexp(float64(x))
	z := float32((fraction - math.Sqrt2/2) / (fraction + math.Sqrt2/2))
	return mul(float32(exponent), math.Ln2) + mul(z, 2+mul(mul(z, z), 2.0/3))
}

// less is min without its care for NaN, which costs a third of the time here.
func less(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

func positive(a float32) float32 { return -less(-a, 0) }

// rescale prepares for a level, given one of its states.
func (e *evaluator) rescale(ways []way, sample *state, left int) {
	var heights, widths, count, open int
	for i := range members(sample.left, len(ways)) {
		heights, widths, count = heights+int(ways[i].h), widths+int(ways[i].w), count+1
	}
	for _, s := range sample.skyline {
		open += int(s.width) * int(e.height-s.level)
	}
	e.left = left
	e.meanH, e.meanW = sideOf(float32(heights)/float32(count)), sideOf(float32(widths)/float32(count))
	e.stake = mul(e.Stake, float32(left)+e.Later)
	e.slack = mul(mul(e.Slack, float32(left)), e.meanH.length+e.meanW.length)
	e.dearest = -math.MaxFloat32
	for i, w := range ways {
		e.prices[i] = e.ofPiece(w, ways[w.other], float32(open+1)/float32(e.width)) + e.noise[w.shape]
	}
	for i := range members(sample.left, len(ways)) {
		e.dearest = max(e.dearest, e.prices[i])
	}
}

// ofPiece is the cost of having a piece left, given its ways and the mean room above the skyline.
func (e *evaluator) ofPiece(a, b way, room float32) float32 {
	h, w := mul(float32(a.h), e.meanH.inverse), mul(float32(a.w), e.meanW.inverse)
	short, long := min(h, w), max(h, w)
	size := mul(e.Short, log2(short)) + mul(e.Long, log2(long)) + mul(e.Length, long) + mul(e.Area, mul(h, w))

	across, down := float32(min(a.w, b.w))/float32(e.width), less(2, float32(min(a.h, b.h))/room)
	wide := mul(across, e.Wide+mul(e.Wider, across)) + mul(e.OverHalf, mul(positive(across-0.5), 2*h))
	return size + wide + mul(down, e.Tall+mul(e.Taller, down))
}

// ofSpare is the cost of having so many spare cells. It also sets the cost of wasting one more.
func (e *evaluator) ofSpare(spare int) float32 {
	cells := float32(spare) + e.slack
	e.cell = e.stake / cells
	return -mul(e.stake, ln(cells))
}

// ofSkyline is the cost of the stretches between both ends.
func (e *evaluator) ofSkyline(skyline []stretch) (cost float32) {
	for i := 1; i < len(skyline)-1; i++ {
		cost += e.ofStretch(skyline[i], skyline[i-1].level, skyline[i+1].level)
	}
	return cost
}

// ofStretch is the cost of a stretch whose neighbours have the given levels.
func (e *evaluator) ofStretch(at stretch, left, right int32) float32 {
	room, row := e.height-at.level, mul(float32(at.width), e.cell) // row is the cost of wasting one
	fit := e.heights.floor(e.byHeight, room)
	if fit == 0 {
		return mul(mul(row, float32(room)), e.Lost)
	}
	luck := e.Room + mul(e.RoomWidth, mul(float32(at.width), e.meanW.inverse))
	luck /= 1 + mul(e.RoomReach, mul(float32(room), e.meanH.inverse))
	cost := less(luck, mul(luck, e.RoomFit)+mul(mul(row, float32(room-fit)), e.RoomLoss))
	if fit < room {
		cost += mul(mul(row, unreachable(e.down, room)), e.RoomSum)
	}
	for _, neighbour := range [2]int32{left, right} {
		if at.level < neighbour && neighbour < e.height {
			cost += e.ofStep(float32(neighbour-at.level), row)
		}
	}
	narrowness := e.meanW.log - log2(float32(at.width))
	if depth := min(left, right) - at.level; depth > 0 {
		return cost + e.ofValley(at.width, float32(depth), narrowness)
	}
	return cost + mul(e.Ledge, positive(narrowness))
}

func (e *evaluator) ofStep(rise, row float32) float32 {
	tallness := log2(rise) - e.meanH.log
	luck := e.Step + mul(e.StepTall, positive(tallness)) + mul(e.StepSlight, positive(-tallness))
	return less(luck, mul(mul(row, rise), e.StepFill))
}

func (e *evaluator) ofValley(width int32, depth, narrowness float32) float32 {
	column := mul(depth, e.cell) // the cost of wasting one
	lost, fit := mul(mul(column, float32(width)), e.Lost), e.widths.floor(e.byWidth, width)
	if fit == 0 {
		return lost
	}
	deepness := 1 + mul(e.Deep, less(3, mul(depth, e.meanH.inverse)))
	luck := e.Valley + mul(mul(e.Narrow, positive(narrowness+e.NarrowFrom)), deepness)
	besideFit := mul(mul(float32(width-fit), less(depth, e.meanH.length)), e.cell)
	cost := less(luck, mul(luck, e.ValleyFit)+mul(besideFit, e.ValleyLoss))
	if fit < width {
		cost += mul(mul(column, unreachable(e.across, width)), e.ValleySum)
	}
	return less(cost, lost)
}

// unreachable returns how much of a length no sum of sides fills, or 0 if that is not known.
func unreachable(sides sums.Set, length int32) float32 {
	if int(length) >= 64*len(sides) {
		return 0
	}
	return float32(int(length) - sides.Floor(int(length)))
}
