package outline

// This file is the scheme of the beam search. A state is a region and the pieces that are
// left, and a move lays one of those in the region's tightest corner. To price a region takes
// long, so a quick guess picks a few children for each place in the beam, and only those are built.

import (
	"github.com/packlab/packlab/internal/beam"
	"github.com/packlab/packlab/internal/memo"
	"github.com/packlab/packlab/puzzle"
)

// builtPerPlace is the number of children that are built for each that is kept.
const builtPerPlace = 3

// A state is a partial tiling.
type state struct {
	region    region
	left      set
	hash      uint64 // of the cells covered and the pieces used
	cost      float32
	stockCost float32 // the part of cost that is for the pieces, from any fixed zero
	site      site
}

// A placement is a puzzle.Rect in a quarter of the memory.
type placement struct{ row, col, h, w int16 }

func (p placement) rect() puzzle.Rect {
	return puzzle.Rect{Row: int(p.row), Col: int(p.col), H: int(p.h), W: int(p.w)}
}

type scheme struct {
	evaluator
	vertices beam.Store[vertex]
	sets     beam.Store[uint64]
	near     region // scratch
}

func newScheme(p *puzzle.Puzzle) *scheme {
	s := new(scheme)
	s.pieces, s.log = piecesOf(p), beam.Logs(puzzle.MaxGrid)
	s.hanging = make([]int16, p.Board.Width()+1)
	s.size, s.fitSomewhere = make([]float32, len(p.Pieces)), make(set, s.words)
	return s
}

// root returns the state that has all pieces left, or false if some corner of the board cannot be filled.
func (s *scheme) root(board region) (root state, alive bool) {
	root = state{region: board, left: make(set, s.words)}
	for piece := range int16(len(s.sides)) {
		root.left.flip(piece)
	}
	s.rescale(root.left)
	_, root.site, alive = s.ofRegion(board, root.left)
	return root, alive
}

// Enter scales the weights to the pieces that are left.
func (s *scheme) Enter(sample *state, _ int) (steps int) {
	s.vertices.Turn()
	s.sets.Turn()
	s.rescale(sample.left)
	return 200 + 10*len(s.sides)
}

// Expand offers each move that fits the site, at a guessed price.
func (s *scheme) Expand(parent *state, children *beam.List) (steps int) {
	left, run := parent.left, parent.site.run
	s.near = parent.region.appendSeenFrom(s.near[:0], parent.site)
	lengths := s.lengths(left)
	steps = 100 + 4*len(parent.region)
	for i, m := range s.moves {
		rest := [2]int16{run[down] - m.h, run[across] - m.w}
		if rest[across] < 0 {
			break
		}
		steps += 3
		ready := rest[down] >= 0 && s.isNext(m.piece, left)
		if !ready || !lengths.Has(int(rest[down])) || !lengths.Has(int(rest[across])) {
			continue
		}
		steps += 30 + 3*len(s.near)
		vertices, fits := s.near.change(m.h, m.w)
		cost := parent.cost - s.size[m.piece] + s.ofMove(vertices, run, rest, left)
		if !fits || cost >= children.Threshold {
			continue
		}
		steps += 50
		if children.IsNew(parent.hash + m.hash(parent.site)) {
			children.Offer(cost, int32(i))
		}
	}
	return steps
}

// hash adds up to the same for all moves that use the same pieces and cells.
func (m move) hash(at site) uint64 {
	v := verticesOf(at.place(m).rect())
	mix := func(v vertex) uint64 { return memo.Mix(uint64(v >> 1)) }
	return mix(v[0]) - mix(v[1]) - mix(v[2]) + mix(v[3]) + memo.Mix(1<<32+uint64(m.piece))
}

// Build is given the index of a move, and prices the child in full.
func (s *scheme) Build(parent *state, number int32) (child beam.Child[state, placement], steps int) {
	m, next := s.moves[number], &child.State
	child.Move = parent.site.place(m)

	firstVertex, firstWord := len(s.vertices.Items), len(s.sets.Items)
	s.vertices.Items = parent.region.appendWithout(s.vertices.Items, child.Move.rect())
	s.sets.Items = append(s.sets.Items, parent.left...)
	next.region, next.left = s.vertices.Items[firstVertex:], s.sets.Items[firstWord:]
	next.left.flip(m.piece)
	next.hash = parent.hash + m.hash(parent.site)
	next.stockCost = parent.stockCost - s.ofPiece(m.piece, next.left)

	cost, site, alive := s.ofRegion(next.region, next.left)
	next.cost, next.site = cost+next.stockCost, site
	child.Cost, child.Dead = next.cost, !alive
	size := len(parent.region)
	return child, 150 + size*(25+10*s.words+size/8)
}
