package branch

// To forbid one placement changes a fit next to nothing, as its share moves to a
// neighbour. So proofs split on large classes, and on those about which a tiling has
// least choice. A piece whose height is a multiple of q covers the rows of each
// remainder modulo q equally, wherever it lies. It falls to the other pieces to make
// the rows of each remainder come out even, and there are few ways to do so in whole
// numbers. The same goes for columns, and for sharing the pieces among the holes.

import (
	"math"

	"github.com/packlab/packlab/internal/modular"
	"github.com/packlab/packlab/internal/relax"
	"github.com/packlab/packlab/puzzle"
)

const (
	// mostZones is the number of holes that get classes of their own.
	mostZones = 64
	// classBytes covers a class, its parts and its entry in a map.
	classBytes = 500
)

// A class is a relax.Class with what the search knows about it.
type class struct {
	relax.Class
	worth float32 // of a split on it, for the same loss of entropy
	share float32 // at the last fit
	pseudocost
}

// A part says which entries of an orientation's profile count for a class: every
// step-th row, column or zone from first on.
type part struct{ class, axis, first, step int }

// The axes of a profile.
const (
	byRow = iota
	byCol
	byZone
)

type classes struct {
	all     []class
	index   map[relax.Class]int // in all
	sizes   []puzzle.Piece      // in which pieces can lie
	turning bool                // some shape has two sizes
	parts   map[puzzle.Piece][]part
	zoneOf  []uint8 // by grid point; 0 is no zone
	profile relax.Profile
}

var anywhere = relax.Span{Last: puzzle.MaxGrid - 1, Step: 1}

// listClasses makes the classes for the whole board. The placements of 3 x 5 count for these:
//
//	all of 3 x 5                            if pieces turn, as otherwise their number is known
//	3 x 5 in one hole                       for each hole
//	3 x 5 with the top in an even row       and likewise for odd rows, for columns, and for each
//	3 x any with the top in an even row     longer period that does not divide the side
//	odd x any with the top in an even row
func (s *Search) listClasses() {
	if s.Periods < 2 || s.Probes == 0 {
		return
	}
	s.listSizes()
	s.profile = relax.Profile{Rows: make([]float32, s.open.H), Cols: make([]float32, s.open.W)}
	periods, zones := s.periods(), s.findZones()
	count := len(s.sizes) * (1 + len(zones) + 6*len(periods)*periods[len(periods)-1])
	if !s.meter.Afford(classBytes*int64(count), s.spare) {
		return
	}
	for _, size := range s.sizes {
		if s.turning {
			s.addClass(size, allOf(size), 1, part{axis: byRow, step: 1})
		}
		for i, z := range zones {
			c := allOf(size)
			c.Row = relax.Span{First: z.Row, Last: z.Row + z.H - 1, Step: 1}
			c.Col = relax.Span{First: z.Col, Last: z.Col + z.W - 1, Step: 1}
			s.addClass(size, c, 1, part{axis: byZone, first: 1 + i, step: 1 + mostZones})
		}
		for _, period := range periods {
			s.addPeriodic(size, byRow, size.H, period)
			s.addPeriodic(size, byCol, size.W, period)
		}
	}
}

func (s *Search) listSizes() {
	s.index, s.parts = map[relax.Class]int{}, map[puzzle.Piece][]part{}
	for _, shape := range s.shapes {
		s.turning = s.turning || shape.Turns
		for _, sides := range shape.Orientations() {
			if size := (puzzle.Piece{H: sides[0], W: sides[1]}); s.parts[size] == nil {
				s.sizes, s.parts[size] = append(s.sizes, size), []part{}
			}
		}
	}
}

func allOf(size puzzle.Piece) relax.Class {
	return relax.Class{H: relax.Only(size.H), W: relax.Only(size.W), Row: anywhere, Col: anywhere}
}

// addPeriodic adds the classes of a size that start in every period-th row or column.
func (s *Search) addPeriodic(size puzzle.Piece, axis, side, period int) {
	if side%period == 0 || !s.meter.Spend(20*len(s.sizes)) {
		return
	}
	sameSide := narrowed(s.sizes, axis, relax.Only(side))
	sameRemainder := narrowed(s.sizes, axis, relax.Span{First: side % period, Last: puzzle.MaxGrid, Step: period})
	// A longer period has more classes, and a split on one leaves the others to do.
	worth := float32(math.Sqrt(8 / float64(period*period*period)))
	phases := period
	if period == 2 && !s.turning {
		phases = 1 // the odd class has just the pieces that the even one has not
	}
	for phase := range phases {
		lines := [2]relax.Span{anywhere, anywhere}
		lines[axis].First, lines[axis].Step = phase, period
		for _, c := range [...]relax.Class{allOf(size), sameSide, sameRemainder} {
			c.Row, c.Col = lines[byRow], lines[byCol]
			s.addClass(size, c, worth, part{axis: axis, first: phase, step: period})
		}
	}
}

// addClass makes a part of the placements of one size count for the class c, which may be new.
func (s *Search) addClass(size puzzle.Piece, c relax.Class, worth float32, counted part) {
	i, known := s.index[c]
	if !known {
		i, s.index[c] = len(s.all), len(s.all)
		s.all = append(s.all, class{Class: c, worth: worth})
	}
	if parts := s.parts[size]; len(parts) == 0 || parts[len(parts)-1].class != i {
		counted.class = i
		s.parts[size] = append(parts, counted)
	}
	s.meter.Spend(150)
}

// narrowed returns a class of the sizes whose side along an axis is in span. Its
// spans are as short as they can be, so that equal classes are written alike.
func narrowed(sizes []puzzle.Piece, axis int, span relax.Span) relax.Class {
	spans := [2]relax.Span{{First: puzzle.MaxGrid, Step: 1}, {First: puzzle.MaxGrid, Step: 1}}
	for _, size := range sizes {
		if sides := [...]int{size.H, size.W}; span.Has(sides[axis]) {
			for i, side := range sides {
				spans[i].First, spans[i].Last = min(spans[i].First, side), max(spans[i].Last, side)
			}
		}
	}
	if spans[axis].First < spans[axis].Last {
		spans[axis].Step = span.Step
	}
	return relax.Class{H: spans[0], W: spans[1]}
}

// periods returns the short periods, and the longer ones that divide a side of many pieces.
func (s *Search) periods() (periods []int) {
	for q := 2; q <= 12; q++ {
		if q <= s.Periods || 2*modular.Regular(s.shapes, q) >= s.open.Count() {
			periods = append(periods, q)
		}
	}
	return periods
}

// findZones returns the bounding boxes of the holes that have theirs to themselves,
// if there are several holes.
func (s *Search) findZones() (zones []puzzle.Rect) {
	for hole := range s.open.Holes(s.meter, s.spare) {
		box, others := hole.Box, -hole.Cells.Count()
		for cell := range box.H * box.W {
			if s.open.At(box.Row+cell/box.W, box.Col+cell%box.W) {
				others++
			}
		}
		if others == 0 {
			zones = append(zones, box)
		}
		if !s.meter.Spend(4*box.H*box.W) || len(zones) == mostZones {
			break
		}
	}
	if len(zones) < 2 {
		return nil
	}
	s.zoneOf, s.profile.Zones = make([]uint8, len(s.fit.Prices)), make([]float32, 1+len(zones))
	for i, z := range zones {
		for cell := range z.H * z.W {
			if row, col := z.Row+cell/z.W, z.Col+cell%z.W; s.open.At(row, col) {
				s.zoneOf[row*(s.open.W+1)+col] = uint8(1 + i)
			}
		}
	}
	return zones
}

// shareOut sets the share of each class from the last fit.
func (s *Search) shareOut() {
	if len(s.all) == 0 {
		return
	}
	for i := range s.all {
		s.all[i].share = 0
	}
	for p := range s.fit.Profiles(&s.profile, s.zoneOf) {
		axes, parts := [...][]float32{p.Rows, p.Cols, p.Zones}, s.parts[puzzle.Piece{H: p.H, W: p.W}]
		for _, part := range parts {
			sum, entries := float32(0), axes[part.axis]
			for i := part.first; i < len(entries); i += part.step {
				sum += entries[i]
			}
			s.all[part.class].share += sum
		}
		s.meter.Spend(len(parts) * (4 + (len(p.Rows)+len(p.Cols))/8))
	}
}
