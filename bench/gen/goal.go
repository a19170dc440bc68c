package gen

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/packlab/packlab/puzzle"
)

// The defaults are stated for the largest board of the original puzzle.
const (
	envelopeSize = 24
	envelopeSide = 12
)

// A goal is a Spec with nothing left open: what a construction must deliver.
type goal struct {
	height, width    int
	fill             int // in thousandths; 0 leaves it to the construction
	pieces           int
	minSide, maxSide int
	thin             bool            // every piece is one cell wide
	rule             func(rect) bool // a further demand on each piece, or nil
}

// check refuses parameters that the family does not use or that mean nothing.
func (f *family) check(s Spec) error {
	if s.Count < 0 {
		return fmt.Errorf("count cannot be %d", s.Count)
	}
	if 0 < s.Pieces && s.Pieces < f.fewest {
		return fmt.Errorf("it needs at least %d pieces", f.fewest)
	}
	for _, parameter := range []struct {
		name               string
		value, least, most float64
	}{
		{"size", float64(s.Size), 1, puzzle.MaxGrid},
		{"fill", s.Fill, 0.001, 1},
		{"pieces", float64(s.Pieces), 1, puzzle.MaxPieces},
		{"min_side", float64(s.MinSide), 1, puzzle.MaxGrid},
		{"max_side", float64(s.MaxSide), 1, puzzle.MaxGrid},
	} {
		switch {
		case parameter.value == 0:
		case !slices.Contains(f.uses, parameter.name):
			return fmt.Errorf("it has no %s, only %s", parameter.name, strings.Join(f.uses, ", "))
		case !(parameter.least <= parameter.value && parameter.value <= parameter.most):
			return fmt.Errorf("%s is from %.10g to %.10g, not %.10g", parameter.name, parameter.least, parameter.most,
				parameter.value)
		}
	}
	return nil
}

// resolve fills in the defaults. They keep the mean area of a piece as it is at
// size 24, but give way to what the spec does say, and to the limits.
func (f *family) resolve(s Spec) goal {
	size := cmp.Or(s.Size, envelopeSize)
	g := goal{height: size, width: size, thin: f.thin}
	g.fill = cmp.Or(int(math.Round(s.Fill*1000)), f.fill)
	g.minSide = cmp.Or(s.MinSide, min(max(f.minSide, 1), cmp.Or(s.MaxSide, size), max(size/3, 1)))
	area := cmp.Or(g.area(), size*size*3/4)

	scaled := f.pieces * size * size / (envelopeSize * envelopeSize)
	scaled = min(max(scaled, min(size+1, f.pieces)), puzzle.MaxPieces) // small boards need smaller pieces
	longest := max(envelopeSide, 2*g.minSide)
	if mean := area / cmp.Or(s.Pieces, scaled); size > envelopeSize && g.thin {
		longest = max(longest, 2*mean)
	} else if size > envelopeSize {
		longest = max(longest, 3*squareRoot(mean))
	}
	g.maxSide = min(cmp.Or(s.MaxSide, longest), size)

	middling := (g.minSide + g.maxSide) * (g.minSide + g.maxSide) / 4
	if g.thin {
		middling = (2*g.maxSide + 2) / 3
	}
	small := min(middling, g.minSide*(g.minSide+2))
	enough, fitting := ceilDiv(area, middling), min(area/small, puzzle.MaxPieces)
	usual := min(max(scaled, enough), fitting)
	g.pieces = cmp.Or(s.Pieces, max(usual, f.fewest, 1))
	return g
}

// label names the family, the size, and the parameters that are not at their defaults.
func (f *family) label(g goal) string {
	usual := f.resolve(Spec{Size: g.height})
	label := fmt.Sprintf("%s-%d", f.name, g.height)
	if g.fill != usual.fill {
		label += fmt.Sprintf("-fill%v", float64(g.fill)/1000)
	}
	if g.pieces != usual.pieces {
		label += fmt.Sprintf("-pieces%d", g.pieces)
	}
	if g.minSide != usual.minSide || g.maxSide != usual.maxSide {
		label += fmt.Sprintf("-sides%dto%d", g.minSide, g.maxSide)
	}
	return label
}

func (g goal) String() string {
	text := fmt.Sprintf("size %d, %d pieces, sides from %d to %d", g.height, g.pieces, g.minSide, g.maxSide)
	if g.fill != 0 {
		text += fmt.Sprintf(" and fill %v", float64(g.fill)/1000)
	}
	return text
}

// area is the number of cells that should be open.
func (g goal) area() int { return (g.height*g.width*g.fill + 500) / 1000 }

// slack is how far from area a board may be. A full board has none.
func (g goal) slack() int {
	if g.fill == 1000 {
		return 0
	}
	return max(g.height*g.width/50, 3)
}

// possible refuses what arithmetic alone rules out.
func (g goal) possible() error {
	if g.minSide > g.maxSide {
		return errors.New("min_side is more than max_side or size")
	}
	least, most := g.pieces*g.minSide*g.minSide, g.pieces*g.maxSide*g.maxSide
	if g.thin {
		most = g.pieces * g.maxSide
	}
	open := cmp.Or(g.area(), g.height*g.width)
	if least > open+g.slack() || most < g.area()-g.slack() {
		return fmt.Errorf("%d pieces with sides from %d to %d cover from %d to %d cells, and the board is to have %d",
			g.pieces, g.minSide, g.maxSide, least, most, open)
	}
	return nil
}

// attempts is how often a construction may fail before the goal is given up.
// Small boards are cheap to retry and are the ones that need luck.
func (g goal) attempts() int { return min(max(100_000/(g.pieces+g.height*g.width/64), 4), 2000) }

// allows reports whether r may be a piece.
func (g goal) allows(r rect) bool {
	short, long := min(r.H, r.W), max(r.H, r.W)
	return g.minSide <= short && long <= g.maxSide && (short == 1 || !g.thin) && (g.rule == nil || g.rule(r))
}

// met is the last word on every draft, so a construction need only try.
func (g goal) met(pieces []puzzle.Piece, open int) bool {
	for _, piece := range pieces {
		if !g.allows(rect{H: piece.H, W: piece.W}) {
			return false
		}
	}
	return len(pieces) == g.pieces && (g.fill == 0 || abs(open-g.area()) <= g.slack())
}
