package outline

// This file is the beam search. Each level fills one corner of every state in
// every way. A quick guess picks a few children for each place in the beam, and
// only those are built and priced in full.

import (
	"slices"

	"github.com/packlab/packlab/internal/beam"
	"github.com/packlab/packlab/internal/memo"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// builtPerPlace is the number of children that are built for each that is kept.
const builtPerPlace = 3

// A state is a partial tiling.
type state struct {
	hash       uint64 // of the cells covered and the pieces used
	first, end int32  // its region in the level's list
	cost       float32
	stockCost  float32 // the part of cost that is for the pieces, from any fixed zero
	site       site
	link       link
}

// A link is the move that led to a state, and the state that it was made in.
type link struct {
	parent         int32
	row, col, h, w int16
}

// A level holds states with equally many pieces.
type level struct {
	states   []state
	vertices region
	left     set // each state's pieces, end to end
}

type beamSearch struct {
	evaluator
	board  region
	meter  *work.Meter
	nodes  int64
	narrow bool // the last run had to drop states

	level, built    level
	guessed, priced beam.List
	links           [][]link // by level
	near            region   // scratch
}

func newBeam(board region, p *puzzle.Puzzle, meter *work.Meter) *beamSearch {
	b := &beamSearch{board: board, meter: meter, links: make([][]link, len(p.Pieces))}
	b.pieces, b.log, b.hanging = piecesOf(p), beam.Logs(), make([]int16, p.Board.Width()+1)
	b.size, b.housed = make([]float32, len(p.Pieces)), make(set, b.words)
	meter.Spend(1000 + 100*len(b.moves) + 10*len(b.sieves))
	return b
}

func (b *beamSearch) leftIn(l *level, state int) set { return l.left[state*b.words:][:b.words] }

// search makes one run with so many states a level, and returns a tiling or nil.
func (b *beamSearch) search(width int) []puzzle.Rect {
	l := &b.level
	l.vertices, l.left = append(l.vertices[:0], b.board...), append(l.left[:0], make(set, b.words)...)
	for piece := range int16(len(b.sides)) {
		l.left.flip(piece)
	}
	b.rescale(l.left)
	_, first, alive := b.ofRegion(b.board, l.left)
	l.states, b.narrow = append(l.states[:0], state{end: int32(len(b.board)), site: first}), false
	for depth := 0; alive && depth < len(b.sides); depth++ {
		b.rescale(b.leftIn(l, 0))
		b.guessed.Reset(min(builtPerPlace*width, len(l.states)*len(b.moves)+1))
		for i := 0; i < len(l.states) && alive; i++ {
			alive = b.meter.Spend(b.expand(i))
		}
		b.advance(depth, width)
		alive = len(l.states) > 0 && b.meter.Spend(200+10*len(b.sides))
	}
	if !alive {
		return nil
	}
	rects, i := make([]puzzle.Rect, len(b.links)), int32(0)
	for depth, links := range slices.Backward(b.links) {
		k := links[i]
		rects[depth], i = puzzle.Rect{Row: int(k.row), Col: int(k.col), H: int(k.h), W: int(k.w)}, k.parent
	}
	return rects
}

// expand offers the children of a state at a guessed price, and returns the steps that it took.
func (b *beamSearch) expand(index int) (steps int) {
	b.nodes++
	s, left := &b.level.states[index], b.leftIn(&b.level, index)
	b.near = b.level.vertices[s.first:s.end].appendSeenFrom(b.near[:0], s.site)
	lengths := b.lengths(left)
	steps = 100 + 4*int(s.end-s.first)
	for i, m := range b.moves {
		rest := [2]int16{s.site.run[down] - m.h, s.site.run[across] - m.w}
		if rest[across] < 0 {
			break
		}
		steps += 3
		if rest[down] < 0 || !left.has(m.piece) || b.twins.has(m.piece) && left.has(m.piece-1) ||
			!lengths.Has(int(rest[down])) || !lengths.Has(int(rest[across])) {
			continue
		}
		steps += 30 + 3*len(b.near)
		vertices, fits := b.near.change(m.h, m.w)
		cost := s.cost - b.size[m.piece] + b.ofMove(vertices, s.site.run, rest, left)
		if !fits || cost >= b.guessed.Threshold {
			continue
		}
		steps += 50
		if b.guessed.IsNew(s.hash + m.hash(s.site)) {
			b.guessed.Offer(beam.Candidate{Cost: cost, Parent: int32(index), Move: int32(i)})
		}
	}
	return steps
}

// hash adds up to the same for all moves that use the same pieces and cells.
func (m move) hash(at site) uint64 {
	v := verticesOf(at.rect(m))
	mix := func(v vertex) uint64 { return memo.Mix(uint64(v >> 1)) }
	return mix(v[0]) - mix(v[1]) - mix(v[2]) + mix(v[3]) + memo.Mix(1<<32+uint64(m.piece))
}

// advance builds and prices the children that were guessed best, and keeps the cheapest.
func (b *beamSearch) advance(depth, width int) {
	l, n, guessed := &b.level, &b.built, b.guessed.Trim()
	n.states, n.vertices, n.left = n.states[:0], n.vertices[:0], n.left[:0]
	b.priced.Reset(min(width, len(guessed)+1))
	b.narrow = b.narrow || len(guessed) > width
	for _, c := range guessed {
		parent, m := &l.states[c.Parent], b.moves[c.Move]
		if size := int(parent.end - parent.first); !b.meter.Spend(150 + size*(25+10*b.words+size/8)) {
			break
		}
		r, first := parent.site.rect(m), len(n.vertices)
		n.vertices = l.vertices[parent.first:parent.end].appendWithout(n.vertices, r)
		n.left = append(n.left, b.leftIn(l, int(c.Parent))...)
		left := b.leftIn(n, len(n.states))
		left.flip(m.piece)
		stockCost := parent.stockCost - b.ofPiece(m.piece, left)
		cost, site, alive := b.ofRegion(n.vertices[first:], left)
		cost += stockCost
		if !alive || cost >= b.priced.Threshold {
			n.vertices, n.left = n.vertices[:first], n.left[:len(n.left)-b.words]
			continue
		}
		b.priced.Offer(beam.Candidate{Cost: cost, Move: int32(len(n.states))})
		n.states = append(n.states, state{
			hash: parent.hash + m.hash(parent.site), first: int32(first), end: int32(len(n.vertices)),
			cost: cost, stockCost: stockCost, site: site, link: link{c.Parent, int16(r.Row), int16(r.Col), m.h, m.w},
		})
	}
	l.states, l.left, b.links[depth] = l.states[:0], l.left[:0], b.links[depth][:0]
	l.vertices, n.vertices = n.vertices, l.vertices
	for _, c := range b.priced.Trim() {
		l.states, l.left = append(l.states, n.states[c.Move]), append(l.left, b.leftIn(n, int(c.Move))...)
		b.links[depth] = append(b.links[depth], n.states[c.Move].link)
	}
}
