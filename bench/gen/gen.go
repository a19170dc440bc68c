// Package gen makes seeded boards, and classic exact-cover problems, to measure solvers on.
//
// A [Spec] gives the same boards on every machine and in every release: the
// package has its own random stream and steers by integers alone. Most families
// plant a tiling and then hide it, by shuffling and turning the pieces.
package gen

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/packlab/packlab/puzzle"
)

// A Spec asks for boards of one family. A parameter left at zero takes the
// family's default, which scales with Size. It is an error to set one that the
// family does not use.
type Spec struct {
	Family string
	Count  int    // how many boards; 0 is 1. A larger count only adds boards
	Seed   uint64 // 0 is a seed like any other

	Size    int     // the board's side, or the order of partridge and aztec
	Fill    float64 // the share of cells that are open, met to within 0.02 or three cells
	Pieces  int     // the number of pieces, met exactly
	MinSide int     // no piece has a shorter side
	MaxSide int     // no piece has a longer side
}

// A Family is a kind of board.
type Family struct {
	Name    string
	Summary string
}

// Families lists the kinds of board. [CoverFamilies] has those of exact-cover problem,
// and [WasteFamilies] those with waste.
func Families() []Family { return described(families) }

func described(families []family) []Family {
	list := make([]Family, len(families))
	for i, f := range families {
		list[i] = Family{f.name, f.summary}
	}
	return list
}

// Generate yields the boards that spec asks for, or stops at an error that says
// why there are none. Boards of different specs have different names. Expect is
// set wherever the verdict is known. A classic, such as partridge, has one board
// of each size, whatever the count and the seed.
func Generate(spec Spec) iter.Seq2[*puzzle.Puzzle, error] {
	return func(yield func(*puzzle.Puzzle, error) bool) {
		f, err := findFamily(spec.Family)
		if err != nil {
			yield(nil, err)
			return
		}
		count := max(spec.Count, 1)
		if f.classic != nil {
			count = 1
		}
		for index := range count {
			p, err := f.board(spec, index)
			if err != nil {
				yield(nil, fmt.Errorf("family %s: %w", f.name, err))
				return
			}
			if !yield(p, nil) {
				return
			}
		}
	}
}

// Admits reports whether p is within the limits of the boards that spec asks for: their
// size, fill, number of pieces and sides, and what is special about the family's
// boards and pieces. It says nothing of p's tilings. A classic, or a family with
// waste, admits no board.
func (spec Spec) Admits(p *puzzle.Puzzle) bool {
	f, err := findFamily(spec.Family)
	if err != nil || f.build == nil || f.check(spec) != nil {
		return false
	}
	g := f.resolve(spec)
	sized := p.Board.Height() == g.height && p.Board.Width() == g.width
	return sized && g.met(p.Pieces, p.Board.Area()) && (f.trait == nil || f.trait(p, g))
}

func findFamily(name string) (*family, error) {
	var names []string
	for _, f := range slices.Concat(families, wasteFamilies) {
		if f.name == name {
			return &f, nil
		}
		names = append(names, f.name)
	}
	for _, f := range coverFamilies {
		if f.name == name {
			return nil, fmt.Errorf("family %s has exact-cover problems, and no boards", name)
		}
		names = append(names, f.name)
	}
	return nil, fmt.Errorf("no family is called %q; there are %s", name, strings.Join(names, ", "))
}

// board makes the index-th board of spec.
func (f *family) board(spec Spec, index int) (*puzzle.Puzzle, error) {
	if err := f.check(spec); err != nil {
		return nil, err
	}
	if f.classic != nil {
		return f.classicBoard(spec.Size)
	}
	if f.waste != nil {
		return f.wasteBoard(spec, index)
	}
	goal := f.resolve(spec)
	if err := goal.possible(); err != nil {
		return nil, err
	}
	// The name holds every parameter, so it can be the source of the stream.
	name := fmt.Sprintf("%s-s%d-%03d", f.label(goal), spec.Seed, index)
	rng := newRandom(name)
	for range goal.attempts() {
		if d, ok := f.build(rng, goal); ok && goal.met(d.pieces, totalArea(d.open)) {
			return d.puzzle(rng, name, goal.height)
		}
	}
	const advice = "try a lower fill, another number of pieces or a wider range of sides"
	return nil, fmt.Errorf("found no board with %s; %s", goal, advice)
}

// A draft is a puzzle that still shows how it was made.
type draft struct {
	open     []rect // disjoint blocks that make up the holes
	pieces   []puzzle.Piece
	noRotate bool
	expect   puzzle.Status
}

// planted returns the draft whose pieces are those of a tiling.
func planted(tiling []rect) (draft, bool) {
	d := draft{open: tiling, expect: puzzle.Solved}
	for _, r := range tiling {
		d.pieces = append(d.pieces, puzzle.Piece{H: r.H, W: r.W})
	}
	return d, tiling != nil
}

// puzzle shuffles and turns the pieces, so that they say nothing of their places.
func (d draft) puzzle(rng *random, name string, size int) (*puzzle.Puzzle, error) {
	shuffle(rng, d.pieces)
	for i, piece := range d.pieces {
		if !d.noRotate && rng.coin() {
			d.pieces[i] = puzzle.Piece{H: piece.W, W: piece.H}
		}
	}
	board, err := puzzle.NewBoard(size, size, paint(size, size, d.open).At)
	return &puzzle.Puzzle{Name: name, Board: board, Pieces: d.pieces, NoRotate: d.noRotate, Expect: d.expect}, err
}
