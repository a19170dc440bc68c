package brute

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/packlab/packlab/puzzle"
)

// Packings returns the tilings of a puzzle with any rules, each as its rectangles
// in a fixed order. It tries every piece everywhere, and gives up with nil, false
// after so many tries.
func Packings(p *puzzle.Puzzle, tries int) (found map[string]bool, ok bool) {
	cells := make([][]byte, p.Board.Height())
	for row, line := range p.Board.Rows() {
		cells[row] = []byte(line)
	}
	found, rects := map[string]bool{}, make([]puzzle.Rect, len(p.Pieces))
	var place func(i int)
	place = func(i int) {
		if i == len(rects) {
			if p.Waste || p.Spare() == 0 {
				found[Key(rects)] = true
			}
			return
		}
		for n := 0; n < 2*len(cells)*len(cells[0]) && tries > 0; n++ {
			at := puzzle.Placement{Row: n / 2 / len(cells[0]), Col: n / 2 % len(cells[0]), Turned: n%2 == 1}
			r := p.Pieces[i].At(at)
			given, placed := p.Placed[i]
			if placed && at != given || at.Turned && (!p.MayTurn(i) || !placed && r.H == r.W) {
				continue
			}
			if r.Row+r.H <= len(cells) && r.Col+r.W <= len(cells[0]) && isOpen(cells, r.Row, r.Col, r.H, r.W) {
				tries--
				rects[i] = r
				paint(cells, r.Row, r.Col, r.H, r.W, ' ')
				place(i + 1)
				paint(cells, r.Row, r.Col, r.H, r.W, '0')
			}
		}
	}
	place(0)
	if tries == 0 {
		return nil, false
	}
	return found, true
}

// Key writes rectangles down, alike in whatever order they come.
func Key(rects []puzzle.Rect) string {
	rects = slices.Clone(rects)
	slices.SortFunc(rects, func(a, b puzzle.Rect) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
	var key []byte
	for _, r := range rects {
		for _, n := range [...]int{r.Row, r.Col, r.H, r.W} {
			key = append(strconv.AppendInt(key, int64(n), 10), ' ')
		}
		key = append(key, '/')
	}
	return string(key)
}

// Model returns p as a puzzle.Puzzle.
func (p Puzzle) Model() *puzzle.Puzzle {
	board, err := puzzle.ParseBoard(p.Board...)
	if err != nil {
		panic(err)
	}
	model := &puzzle.Puzzle{Board: board, NoRotate: !p.Rotate}
	for _, piece := range p.Pieces {
		model.Pieces = append(model.Pieces, puzzle.Piece{H: piece[0], W: piece[1]})
	}
	return model
}

// WithRules is Random with, often, some pieces dropped for waste, some that may
// not turn, and some placed in advance.
func WithRules(seed uint64, side int) *puzzle.Puzzle {
	p, rng := Random(seed, side).Model(), rand.New(rand.NewPCG(seed, 1))
	p.Waste, p.Upright, p.Placed = rng.IntN(3) > 0, map[int]bool{}, map[int]puzzle.Placement{}
	if p.Waste && len(p.Pieces) > 1 {
		i := rng.IntN(len(p.Pieces))
		p.Pieces = slices.Delete(p.Pieces, i, i+1)
		if grown := &p.Pieces[rng.IntN(len(p.Pieces))]; p.Spare() >= grown.H {
			grown.W++
		}
	}
	upright := rng.IntN(2) == 0
	for i := range p.Pieces {
		if upright && rng.IntN(2) == 0 {
			p.Upright[i] = true
		}
		if rng.IntN(5*len(p.Pieces)) == 0 {
			p.Placed[i] = puzzle.Placement{Row: rng.IntN(2), Col: rng.IntN(3), Turned: p.MayTurn(i) && rng.IntN(2) == 0}
		}
	}
	return p
}
