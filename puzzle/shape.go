package puzzle

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/packlab/packlab/internal/grid"
)

// A Shape stands for equal pieces. Its fields are H, W and Count, all int, and
// Turns, which is true if the pieces may also lie W high and H wide. Then
// H < W: a square never turns.
type Shape = grid.Shape

// A Rect is a block of cells. Its fields are Row and Col, the top-left cell,
// and H and W, all int.
type Rect = grid.Rect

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
