// Package positions counts, lists and draws the packings of a few pieces by where the pieces
// lie, so that empty cells cost nothing.
//
// The packings are split by how many pieces of each shape are turned. Each such mix is counted with
// equal pieces told apart, and then divided by their orders. On a rectangle with few obstacles that
// is done an axis at a time, at a cost that does not depend on any length. On a ragged board all
// pieces but one are tried everywhere.
//
// A result means nothing once the meter has stopped.
package positions

import (
	"iter"
	"math"
	"math/big"
	"slices"

	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// MaxPieces is the most that are counted. Each one more costs about fifty times as much.
const MaxPieces = 6

// A piece lies one way, with its top-left cell in a block of the board.
type piece struct {
	h, w    int
	corners puzzle.Rect
}

// A Counter is a puzzle that is ready to be counted.
type Counter struct {
	// Steps estimates the work of a count. It is infinite if there are too many pieces or obstacles.
	Steps float64
	Bytes int64 // and its memory

	height, width int
	shapes        []puzzle.Shape // of the pieces that are not placed
	placed        []puzzle.Rect
	obstacles     []puzzle.Rect // those, or the solid cells
	open          grid.Grid     // has words only if the count goes by cells
	meter         *work.Meter
	binomials     binomials
	counts        []*big.Int // of each mix, once a draw has needed them
}

// New returns the counter of p, which may have placed pieces only if its board is vast.
func New(p *puzzle.Puzzle, meter *work.Meter) *Counter {
	c := &Counter{Steps: math.Inf(1), height: p.Board.Height(), width: p.Board.Width(), meter: meter}
	pieces := len(p.Pieces) - len(p.Placed)
	if pieces > MaxPieces {
		return c
	}
	free := &puzzle.Puzzle{Upright: map[int]bool{}}
	for i, piece := range p.Pieces {
		if at, placed := p.Placed[i]; placed {
			c.placed = append(c.placed, piece.At(at))
			continue
		}
		free.Upright[len(free.Pieces)] = !p.MayTurn(i)
		free.Pieces = append(free.Pieces, piece)
	}
	c.shapes, c.obstacles, c.binomials = free.Shapes(), c.placed, binomials{}
	byCells := math.Inf(1)
	if p.Board.Solid() > 0 {
		c.open = grid.From(p.Board)
		c.obstacles = solidBlocks(c.open, meter)
		byCells = stepsByCells(c.open, pieces)
	}
	if c.Steps, c.Bytes = costByAxes(pieces, len(c.obstacles)); c.Steps <= byCells {
		c.open = grid.Grid{}
	} else {
		c.Steps, c.Bytes = byCells, bytesByCells(c.open)
	}
	for _, s := range c.shapes {
		if s.Turns {
			c.Steps *= float64(s.Count + 1)
		}
	}
	return c
}

// solidBlocks covers the solid cells with rectangles. It gives up when they are too many for a signature.
func solidBlocks(open grid.Grid, meter *work.Meter) (blocks []puzzle.Rect) {
	solid := open.Clone()
	solid.Flip(puzzle.Rect{H: open.H, W: open.W})
	for row, col, more := solid.Next(0); more && len(blocks) <= signatureBits; row, col, more = solid.Next(row) {
		r := puzzle.Rect{Row: row, Col: col, H: 1, W: solid.RunEnd(row, col, solid.W) - col}
		for solid.Holds(puzzle.Rect{Row: row + r.H, Col: col, H: 1, W: r.W}) {
			r.H++
		}
		solid.Clear(r)
		meter.Spend(10 * r.H * solid.Stride)
		blocks = append(blocks, r)
	}
	return blocks
}

// mixes returns each choice of how many pieces are turned in which all fit. Equal pieces are adjacent.
func (c *Counter) mixes() (mixes [][]piece) {
	var extend func(mix []piece, shapes []puzzle.Shape)
	extend = func(mix []piece, shapes []puzzle.Shape) {
		if len(shapes) == 0 {
			largestFirst := func(a, b piece) int { return slices.Compare([]int{b.h * b.w, b.h}, []int{a.h * a.w, a.h}) }
			mixes = append(mixes, slices.SortedFunc(slices.Values(mix), largestFirst))
			return
		}
		s := shapes[0]
		for turned := 0; turned == 0 || s.Turns && turned <= s.Count; turned++ {
			extend(slices.Concat(mix, c.pieces(s.H, s.W, s.Count-turned), c.pieces(s.W, s.H, turned)), shapes[1:])
		}
	}
	extend(nil, c.shapes)
	sticksOut := func(p piece) bool { return p.h > c.height || p.w > c.width }
	return slices.DeleteFunc(mixes, func(mix []piece) bool { return slices.ContainsFunc(mix, sticksOut) })
}

func (c *Counter) pieces(h, w, n int) []piece {
	return slices.Repeat([]piece{{h, w, puzzle.Rect{H: c.height - h + 1, W: c.width - w + 1}}}, n)
}

// Counts yields the share of the work that is done, and the packings that were counted since the last
// time, for the index-th of so many shards, from 0.
func (c *Counter) Counts(index, shards int) iter.Seq2[float64, *big.Int] {
	return func(yield func(float64, *big.Int) bool) {
		mixes := c.mixes()
		for i := index; i < len(mixes) && c.meter.Err() == nil; i += max(shards, 1) {
			if !yield(float64(i+1)/float64(len(mixes)), c.packings(mixes[i])) {
				return
			}
		}
	}
}

// packings counts the ways to place a mix, of which those that swap equal pieces are one.
func (c *Counter) packings(mix []piece) *big.Int {
	n, equals := c.ways(mix), int64(1)
	for i := 1; i < len(mix); i++ {
		equals++
		if mix[i] != mix[i-1] {
			equals = 1
		}
		n.Quo(n, big.NewInt(equals))
	}
	return n
}

// ways counts the ways to place pieces that are all told apart.
func (c *Counter) ways(pieces []piece) *big.Int {
	if c.open.Words != nil && len(pieces) > 0 {
		return c.waysByCells(pieces)
	}
	return c.waysByAxes(pieces)
}
