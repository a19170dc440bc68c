package certificate

// The puzzle as a checker sees it: its free cells, and its loose pieces.

import (
	"context"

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
}

func newChecker(ctx context.Context, p *puzzle.Puzzle) *checker {
	c := &checker{ctx: ctx, puzzle: p, height: p.Board.Height(), width: p.Board.Width(), spare: p.Spare()}
	index, seen := map[[2]puzzle.Piece]int{}, map[puzzle.Piece]bool{}
	add := func(sizes [2]puzzle.Piece, count int) {
		if _, known := index[sizes]; !known {
			index[sizes] = len(c.kinds)
			c.kinds = append(c.kinds, kind{sizes: sizes})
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

func (c *checker) integrate(cell func(row, col int) int64) integral {
	t := integral{make([]int64, (c.height+1)*(c.width+1)), c.width + 1}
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
	pieces := c.integrate(func(row, col int) int64 {
		if corners[row] == nil {
			return 0
		}
		return int64(corners[row][col])
	})
	c.free = c.integrate(func(row, col int) int64 {
		room := -pieces.sums[(row+1)*pieces.stride+col+1]
		if c.puzzle.Board.Open(row, col) {
			room++
		}
		c.clash = c.clash || room < 0
		return max(room, 0)
	})
}

// fits reports whether a rectangle that is inside the board has only free cells.
func (c *checker) fits(row, col int, size puzzle.Piece) bool {
	return c.free.of(row, col, size) == int64(size.H*size.W)
}

// weigh returns the integral of the weights that a table, repeated, gives the free cells.
func (c *checker) weigh(t table) integral {
	return c.integrate(func(row, col int) int64 {
		return t[row%len(t)][col%len(t[0])] * c.free.of(row, col, puzzle.Piece{H: 1, W: 1})
	})
}
