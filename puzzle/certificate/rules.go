package certificate

// Each rule here shows that no tiling meets the bounds of one case. All but the first
// two are about what is left once the pieces placed in advance lie on the board. Waste
// is a piece of 1 x 1 for each spare cell, so a tiling covers every free cell.

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/packlab/packlab/puzzle"
)

// A kind is some equal pieces.
type kind struct {
	sizes [2]puzzle.Piece // as they may lie; twice the same if they may not turn
	count int64
}

type checker struct {
	ctx           context.Context
	puzzle        *puzzle.Puzzle
	height, width int
	spare         int
	kinds         []kind
	sizes         []puzzle.Piece // of all kinds, each once
	cost, totals  int64

	// Set when they are first needed.
	free  integral // 1 for each free cell
	clash bool

	weights integral
	line    []int64 // values by column
}

func newChecker(ctx context.Context, p *puzzle.Puzzle) *checker {
	c := &checker{ctx: ctx, puzzle: p, height: p.Board.Height(), width: p.Board.Width(), spare: p.Spare()}
	index, seen := map[[2]puzzle.Piece]int{}, map[puzzle.Piece]bool{}
	add := func(sizes [2]puzzle.Piece, count int) {
		if _, known := index[sizes]; !known {
			index[sizes], c.kinds = len(c.kinds), append(c.kinds, kind{sizes: sizes})
		}
		c.kinds[index[sizes]].count += int64(count)
		for _, size := range sizes {
			if !seen[size] {
				seen[size], c.sizes = true, append(c.sizes, size)
			}
		}
	}
	for i, piece := range p.Pieces {
		short, long := min(piece.H, piece.W), max(piece.H, piece.W)
		switch _, placed := p.Placed[i]; {
		case placed:
		case p.MayTurn(i):
			add([2]puzzle.Piece{{H: short, W: long}, {H: long, W: short}}, 1)
		default:
			add([2]puzzle.Piece{piece, piece}, 1)
		}
	}
	if unit := (puzzle.Piece{H: 1, W: 1}); p.Waste && c.spare > 0 {
		add([2]puzzle.Piece{unit, unit}, c.spare)
	}
	return c
}

func (c *checker) check(s *step, path []bound) error {
	if s.rule == "area" {
		if c.spare == 0 || c.spare > 0 && c.puzzle.Waste {
			return errors.New("the areas agree")
		}
		return nil
	}
	if c.free.sums == nil {
		c.layPlaced()
	}
	switch s.rule {
	case "clash":
		if !c.clash {
			return errors.New("the pieces placed in advance do not clash")
		}
		return nil
	case "nowhere":
		return c.nowhere(s.size)
	case "colouring":
		return c.colouring(s.weights, s.multipliers, path)
	}
	return c.sums(s.colourings, s.modulus)
}

// An integral has, for each grid point, the sum of the cells above and to the left
// of it. The sum of any rectangle is then four of its entries.
type integral struct {
	sums   []int64
	stride int
}

func (t integral) of(row, col int, size puzzle.Piece) int64 {
	top, bottom := row*t.stride+col, (row+size.H)*t.stride+col
	return (t.sums[bottom+size.W] - t.sums[bottom]) - (t.sums[top+size.W] - t.sums[top])
}

func (t integral) total() int64 { return t.sums[len(t.sums)-1] }

// integrate returns the integral of cell, in the memory of old if that has any.
func (c *checker) integrate(old integral, cell func(row, col int) int64) integral {
	t := integral{old.sums, c.width + 1}
	if t.sums == nil {
		t.sums = make([]int64, (c.height+1)*t.stride)
	}
	for row := range c.height {
		above, below, sum := t.sums[row*t.stride+1:], t.sums[(row+1)*t.stride+1:], int64(0)
		for col := range c.width {
			sum += cell(row, col)
			below[col] = above[col] + sum
		}
	}
	return t
}

// layPlaced finds the free cells, and whether the pieces placed in advance clash.
func (c *checker) layPlaced() {
	// Each piece is +1 and -1 at its corners, so that the integral counts the pieces on a cell.
	corners := make([][]int32, c.height+1)
	mark := func(row, col int, sign int32) {
		row = min(row, c.height)
		if corners[row] == nil {
			corners[row] = make([]int32, c.width+1)
		}
		corners[row][min(col, c.width)] += sign
	}
	for i, at := range c.puzzle.Placed {
		r := c.puzzle.Pieces[i].At(at)
		c.clash = c.clash || r.Row+r.H > c.height || r.Col+r.W > c.width
		mark(r.Row, r.Col, 1)
		mark(r.Row, r.Col+r.W, -1)
		mark(r.Row+r.H, r.Col, -1)
		mark(r.Row+r.H, r.Col+r.W, 1)
	}
	pieces := c.integrate(integral{}, func(row, col int) int64 {
		if corners[row] == nil {
			return 0
		}
		return int64(corners[row][col])
	})
	c.free = c.integrate(integral{}, func(row, col int) int64 {
		room := -pieces.sums[(row+1)*pieces.stride+col+1]
		if c.puzzle.Board.Open(row, col) {
			room++
		}
		c.clash = c.clash || room < 0
		return max(room, 0)
	})
	c.weights, c.line = pieces, make([]int64, c.width) // the first only for its memory
}

// fits reports whether a rectangle that is inside the board has only free cells.
func (c *checker) fits(row, col int, size puzzle.Piece) bool {
	return c.free.of(row, col, size) == int64(size.H*size.W)
}

// weigh returns the integral of the weights that a table, repeated, gives the free cells.
func (c *checker) weigh(old integral, t table) integral {
	var line []int64
	at := 0
	return c.integrate(old, func(row, col int) int64 {
		if col == 0 {
			line = t.numbers[row%(len(t.numbers)/t.width)*t.width:][:t.width]
		}
		at++
		if col == 0 || at == len(line) {
			at = 0
		}
		return line[at] * c.free.of(row, col, puzzle.Piece{H: 1, W: 1})
	})
}

// nowhere holds if a piece that may lie as size has no placement.
func (c *checker) nowhere(size puzzle.Piece) error {
	for _, k := range c.kinds {
		if slices.Contains(k.sizes[:], size) && !c.fitsSomewhere(k.sizes[0]) && !c.fitsSomewhere(k.sizes[1]) {
			return context.Cause(c.ctx)
		}
	}
	return fmt.Errorf("no piece of %dx%d is without a placement", size.H, size.W)
}

func (c *checker) fitsSomewhere(size puzzle.Piece) bool {
	for row := 0; row+size.H <= c.height; row++ {
		for col := 0; col+size.W <= c.width; col++ {
			if c.fits(row, col, size) {
				return true
			}
		}
	}
	return false
}

// colouring holds if the pieces are worth less than any tiling of the case would be,
// even when each lies where it is worth most.
//
// A value cannot overflow. It has at most 2^24 weights, and fewer than 2^21 multipliers
// as a split takes over 32 bytes; and maxNumber is below 2^37. The totals are big.Ints.
func (c *checker) colouring(weights table, multipliers []int64, path []bound) error {
	c.weights = c.weigh(c.weights, weights)
	best := make(map[puzzle.Piece]int64, len(c.sizes))
	for _, size := range c.sizes {
		if c.ctx.Err() != nil {
			return context.Cause(c.ctx)
		}
		best[size] = c.best(size, multipliers, path)
	}
	required, offered := big.NewInt(c.weights.total()), new(big.Int)
	var a, b big.Int
	for i, bound := range path {
		required.Add(required, a.Mul(a.SetInt64(bound.sign*multipliers[i]), b.SetInt64(bound.count)))
	}
	for _, k := range c.kinds {
		value := max(best[k.sizes[0]], best[k.sizes[1]])
		if value == math.MinInt64 {
			return nil // the piece has no placement
		}
		offered.Add(offered, a.Mul(a.SetInt64(value), b.SetInt64(k.count)))
	}
	if offered.Cmp(required) >= 0 {
		return fmt.Errorf("the pieces can be worth %v, and %v is required", offered, required)
	}
	return nil
}

// best returns the largest value of a placement of a size, or math.MinInt64 if there is none.
func (c *checker) best(size puzzle.Piece, multipliers []int64, path []bound) int64 {
	var counting []int // the bounds that count placements of this size
	for i := range path {
		if k := &path[i].class; multipliers[i] > 0 && k.heights.has(size.H) && k.widths.has(size.W) {
			counting = append(counting, i)
		}
	}
	best, line := int64(math.MinInt64), c.line[:max(0, c.width-size.W+1)]
	for row := 0; row+size.H <= c.height; row++ {
		clear(line)
		for _, i := range counting {
			if b := &path[i]; b.class.rows.has(row) {
				for col := b.class.cols.first; col <= b.class.cols.last && col < len(line); col += b.class.cols.step {
					line[col] += b.sign * multipliers[i]
				}
			}
		}
		for col, extra := range line {
			if value := c.weights.of(row, col, size) + extra; value > best && c.fits(row, col, size) {
				best = value
			}
		}
	}
	return best
}
