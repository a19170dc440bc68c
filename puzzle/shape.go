package puzzle

import (
	"cmp"
	"fmt"
	"slices"
)

// A Shape stands for Count equal pieces, H cells high and W wide. A search over
// shapes never tries two orders of equal pieces.
type Shape struct {
	H, W, Count int
	// Turns says that the pieces may also lie W high and H wide. Then H < W: a
	// square never turns.
	Turns bool
}

// Area is the number of cells that one piece of the shape covers.
func (s Shape) Area() int { return s.H * s.W }

// Orientations lists the ways in which the shape may lie, as {height, width}.
func (s Shape) Orientations() [][2]int {
	if s.Turns {
		return [][2]int{{s.H, s.W}, {s.W, s.H}}
	}
	return [][2]int{{s.H, s.W}}
}

// A Rect is a block of cells, H high and W wide, whose top-left cell is (Row, Col).
type Rect struct{ Row, Col, H, W int }

// Shapes groups the pieces, largest area first. The order of the pieces has no
// effect on it, nor has the order of their sides if they may turn.
func (p *Puzzle) Shapes() []Shape {
	var shapes []Shape
	for _, key := range p.sortedKeys(len(p.Pieces), p.piece) {
		if last := len(shapes) - 1; last >= 0 && shapes[last].H == key.h && shapes[last].W == key.w {
			shapes[last].Count++
			continue
		}
		shapes = append(shapes, Shape{H: key.h, W: key.w, Count: 1, Turns: !p.NoRotate && key.h != key.w})
	}
	return shapes
}

// Assign hands out rects, in any order, to the pieces of the same sizes. It is
// the way back from a search over shapes, and does not look for overlaps.
func (p *Puzzle) Assign(rects []Rect) (Solution, error) {
	if len(rects) != len(p.Pieces) {
		return nil, fmt.Errorf("%d rectangles for %d pieces", len(rects), len(p.Pieces))
	}
	pieces := p.sortedKeys(len(p.Pieces), p.piece)
	placed := p.sortedKeys(len(rects), func(i int) Piece { return Piece{rects[i].H, rects[i].W} })
	solution := make(Solution, len(rects))
	for i, piece := range pieces {
		rect := rects[placed[i].index]
		if placed[i].h != piece.h || placed[i].w != piece.w {
			return nil, fmt.Errorf("a rectangle of %dx%d stands where a piece of %dx%d is due", rect.H, rect.W, piece.h, piece.w)
		}
		solution[piece.index] = Placement{rect.Row, rect.Col, rect.H != p.Pieces[piece.index].H}
	}
	return solution, nil
}

// Rects returns the cells that each piece covers in a solution, which must have
// a placement for each piece. It is the inverse of Assign.
func (p *Puzzle) Rects(solution Solution) []Rect {
	rects := make([]Rect, len(solution))
	for i, at := range solution {
		h, w := p.Pieces[i].H, p.Pieces[i].W
		if at.Turned {
			h, w = w, h
		}
		rects[i] = Rect{Row: at.Row, Col: at.Col, H: h, W: w}
	}
	return rects
}

func (p *Puzzle) piece(i int) Piece { return p.Pieces[i] }

// A shapeKey is the index-th of some rectangles, as its shape lies unturned.
type shapeKey struct{ h, w, index int }

func (p *Puzzle) sortedKeys(n int, size func(int) Piece) []shapeKey {
	keys := make([]shapeKey, n)
	for i := range keys {
		s := size(i)
		if !p.NoRotate && s.H > s.W {
			s.H, s.W = s.W, s.H
		}
		keys[i] = shapeKey{s.H, s.W, i}
	}
	slices.SortFunc(keys, func(a, b shapeKey) int {
		return cmp.Or(b.h*b.w-a.h*a.w, b.w-a.w, a.index-b.index)
	})
	return keys
}
