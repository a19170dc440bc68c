package minimize

// This file keeps the boxes that are still open: not refuted, and smaller than the
// best packing. Those of one width are a strip. What does not fit at some height
// fits at no lower one, so a strip needs only its lowest open height.
//
// To minimize the area, there is a strip for each length of the box's shorter side.
// Only sums of the pieces' sides are lengths worth trying, since pieces that are
// pushed up and left as far as they go all end at such sums.

import (
	"math"
	"slices"

	"github.com/packlab/packlab/internal/bin"
	"github.com/packlab/packlab/internal/sums"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

type frontier struct {
	width int                         // of the puzzle's strip, or 0 for a box
	area  int                         // of the pieces
	value func(height, width int) int // that is to be least
	best  int                         // the height or area of the best packing

	strips []*strip
	// complete says that every open box is in some strip. Until then, only the area bounds them.
	complete bool
}

// A strip is the boxes of one width.
type strip struct {
	*side
	width, low int
	bounded    bool // some search has taken on its bound

	stride int   // from low to the height that is to be refuted next
	cost   int64 // the work of the last refutation
}

// A side is the puzzle as it stands, or transposed.
type side struct {
	problem    bin.Problem
	transposed bool
	heights    lengths
}

// box returns the strip's box of a given height, as the puzzle stands.
func (s *strip) box(height int) (h, w int) {
	if s.transposed {
		return s.width, height
	}
	return height, s.width
}

// mostStrips bounds the memory and the time of an update. It binds only for areas
// of billions of cells.
const mostStrips = 1 << 15

// open lists the strips, once there is a packing to beat.
func (f *frontier) open(p bin.Problem, meter *work.Meter) {
	f.complete = true
	if f.width > 0 {
		f.add(&side{problem: p, heights: newLengths(p, f.best, meter)}, f.width, 0)
		return
	}
	sides := []*side{{problem: p}, {problem: p.Transposed(), transposed: true}}
	longest := f.best / min(narrowest(p), narrowest(sides[1].problem))
	sides[0].heights = newLengths(p, longest, meter)
	sides[1].heights = newLengths(sides[1].problem, longest, meter)
	// If every piece may turn, so may the box.
	upright := func(s puzzle.Shape) bool { return !s.Turns && s.H != s.W }
	symmetric := p.Plain() && !slices.ContainsFunc(p.Shapes, upright)
	for i, s := range sides {
		widths, least, tallest := sides[1-i].heights, narrowest(s.problem), narrowest(sides[1-i].problem)
		first := len(f.strips)
		for width := widths.atMost(int(math.Sqrt(float64(f.best)))); width >= least; width = widths.atMost(width - 1) {
			if len(f.strips)-first == mostStrips {
				f.complete = false
				break
			}
			f.add(s, width, max(width+i, tallest))
		}
		if symmetric {
			break
		}
	}
	meter.Spend(100 * len(f.strips))
}

func (f *frontier) add(s *side, width, low int) {
	low = max(low, s.problem.H, (f.area+width-1)/width)
	f.strips = append(f.strips, &strip{side: s, width: width, low: s.heights.atLeast(low)})
}

// narrowest returns the least width of a box that has room for each piece by itself.
func narrowest(p bin.Problem) int {
	width := p.W
	for _, s := range p.Shapes {
		if s.Turns {
			s.W = s.H
		}
		width = max(width, s.W)
	}
	return width
}

func (f *frontier) isOpen(s *strip, height int) bool {
	return s.low <= height && f.value(height, s.width) < f.best
}

// below returns the greatest height at which a strip's value is less than the given
// one, but no less than its lowest open height.
func (f *frontier) below(s *strip, value int) int {
	return max(s.low, s.heights.atMost(min((value-1)/f.value(1, s.width), endless)))
}

// lowest returns the strip with the smallest open box among those wanted, or nil.
func (f *frontier) lowest(wanted func(*strip) bool) (lowest *strip) {
	least := math.MaxInt
	for _, s := range f.strips {
		if value := f.value(s.low, s.width); value < least && wanted(s) {
			lowest, least = s, value
		}
	}
	return lowest
}

// bound returns a value that no packing is below.
func (f *frontier) bound() int {
	if !f.complete {
		width := max(f.width, 1)
		return (f.area + width - 1) / width
	}
	if s := f.lowest(func(*strip) bool { return true }); s != nil {
		return f.value(s.low, s.width)
	}
	return f.best
}

// Lengths include every sum of the heights of some pieces. They are the multiples of
// unit, but for those up to limit units that are known to be no such sum.
type lengths struct {
	unit, limit int
	sums        sums.Set
}

func newLengths(p bin.Problem, limit int, meter *work.Meter) lengths {
	shapes := slices.Clone(p.Shapes)
	for _, r := range p.Placed { // it is as good as a piece that reaches up to row 0
		shapes = append(shapes, puzzle.Shape{H: r.Row + r.H, Count: 1})
	}
	var l lengths
	for i, s := range shapes {
		if !s.Turns {
			shapes[i].W = s.H
		}
		l.unit = sums.GCD(sums.GCD(l.unit, s.H), shapes[i].W)
	}
	pieces, affordableWords := p.Pieces()+len(p.Placed), 1<<18
	if pieces <= FewPieces { // their sums are far apart, and so worth knowing at any scale
		affordableWords = 1 << 23
	}
	l.limit = min(limit/l.unit, 64*affordableWords/pieces)
	l.sums = sums.New(l.limit)
	for _, s := range shapes {
		l.sums.Add(s.Count, s.H/l.unit, s.W/l.unit)
	}
	meter.Spend(3 * pieces * len(l.sums))
	return l
}

func (l lengths) atLeast(length int) int {
	units := (length + l.unit - 1) / l.unit
	if sum := l.sums.Ceiling(units); sum <= l.limit {
		return sum * l.unit
	}
	return max(units, l.limit+1) * l.unit
}

func (l lengths) atMost(length int) int {
	units := max(length, 0) / l.unit
	if units <= l.limit {
		units = l.sums.Floor(units)
	}
	return units * l.unit
}
