package encode

// A layout is a puzzle as the models with coordinates see it: pieces to position, and
// blocks to keep clear of. Nothing in it grows with the area of an open board.

import (
	"cmp"
	"slices"

	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// An axis is a direction on the board.
type axis int

const (
	down   axis = iota // of rows and heights
	across             // of columns and widths
)

var axes = [...]axis{down, across}

func (a axis) other() axis { return 1 - a }

// A pair has a number for each axis.
type pair [2]int

// A Box is an open rectangle.
type Box struct{ H, W int }

func (b Box) sides() pair { return pair{b.H, b.W} }

// A block is a rectangle that does not move.
type block struct{ start, end pair }

func blockOf(r puzzle.Rect) block { return block{pair{r.Row, r.Col}, pair{r.Row + r.H, r.Col + r.W}} }

func (b block) length(a axis) int { return b.end[a] - b.start[a] }

func (b block) meets(c block) bool {
	return b.start[down] < c.end[down] && c.start[down] < b.end[down] &&
		b.start[across] < c.end[across] && c.start[across] < b.end[across]
}

// A loose piece is one that is not placed in advance.
type loose struct {
	index int    // among the puzzle's pieces
	ways  []pair // the one or two sizes in which it fits; of two, the second is turned
	twin  bool   // the piece before it has the same ways
}

func (l loose) shortest(a axis) int { return min(l.ways[0][a], l.ways[len(l.ways)-1][a]) }
func (l loose) longest(a axis) int  { return max(l.ways[0][a], l.ways[len(l.ways)-1][a]) }
func (l loose) area() int           { return l.ways[0][down] * l.ways[0][across] }

type layout struct {
	least, most pair    // the sides of the box, which are equal if it is a board
	pieces      []loose // the largest first, and equal ones together
	placed      []puzzle.Rect
	blocks      []block // the placed pieces, then the solid cells
	filled      int     // the cells of all pieces and blocks
	hopeless    bool    // there plainly is no packing, and the rest may be incomplete
}

// newLayout lays p out in a box with sides from least to most. It fails if the meter stops.
func newLayout(p *puzzle.Puzzle, least, most Box, meter *work.Meter) (*layout, error) {
	l := &layout{least: least.sides(), most: most.sides(), filled: p.Board.Solid()}
	for i, piece := range p.Pieces {
		l.filled += piece.H * piece.W
		if at, ok := p.Placed[i]; ok {
			l.placed = append(l.placed, piece.At(at))
			l.blocks = append(l.blocks, blockOf(piece.At(at)))
		} else if ways := waysIn(most, piece, p.MayTurn(i)); len(ways) > 0 {
			l.pieces = append(l.pieces, loose{index: i, ways: ways})
		} else {
			l.hopeless = true
		}
	}
	slices.SortStableFunc(l.pieces, compareLoose)
	for i := 1; i < len(l.pieces); i++ {
		l.pieces[i].twin = compareLoose(l.pieces[i-1], l.pieces[i]) == 0
	}
	for _, r := range p.Board.SolidBlocks() {
		l.blocks = append(l.blocks, blockOf(r))
	}
	for i := 0; i < len(l.placed) && meter.Spend(len(l.blocks)); i++ {
		b := l.blocks[i]
		outside := b.end[down] > most.H || b.end[across] > most.W
		l.hopeless = l.hopeless || outside || slices.ContainsFunc(l.blocks[i+1:], b.meets)
	}
	return l, meter.Err()
}

// waysIn returns the sizes in which a piece fits a box.
func waysIn(box Box, piece puzzle.Piece, mayTurn bool) []pair {
	ways := []pair{{piece.H, piece.W}}
	if mayTurn && piece.H != piece.W {
		ways = append(ways, pair{piece.W, piece.H})
	}
	return slices.DeleteFunc(ways, func(size pair) bool { return size[down] > box.H || size[across] > box.W })
}

func compareLoose(a, b loose) int {
	return cmp.Or(b.area()-a.area(), b.longest(across)-a.longest(across), len(a.ways)-len(b.ways))
}

// spare returns the cells that stay empty in a box.
func (l *layout) spare(box pair) int { return box[down]*box[across] - l.filled }
