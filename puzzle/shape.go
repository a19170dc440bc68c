package puzzle

import (
	"cmp"
	"errors"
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
// effect on it, nor has the order of their sides if they may turn. It takes no
// notice of Placed.
func (p *Puzzle) Shapes() []Shape {
	var shapes []Shape
	for _, key := range sortedKeys(len(p.Pieces), func(i int) (Piece, bool) { return p.Pieces[i], p.MayTurn(i) }) {
		last := len(shapes) - 1
		if last < 0 || shapes[last].H != key.h || shapes[last].W != key.w || shapes[last].Turns != key.turns {
			shapes = append(shapes, Shape{H: key.h, W: key.w, Turns: key.turns})
		}
		shapes[len(shapes)-1].Count++
	}
	return shapes
}

// Assign hands out rects, in any order, to the pieces of the same sizes. It is
// the way back from a search over shapes, and does not look for overlaps.
func (p *Puzzle) Assign(rects []Rect) (Solution, error) {
	if len(rects) != len(p.Pieces) {
		return nil, fmt.Errorf("%d rectangles for %d pieces", len(rects), len(p.Pieces))
	}
	if len(p.Upright)+len(p.Placed) > 0 {
		return p.assignByRules(rects)
	}
	pieces := sortedKeys(len(rects), func(i int) (Piece, bool) { return p.Pieces[i], !p.NoRotate })
	placed := sortedKeys(len(rects), func(i int) (Piece, bool) { return Piece{rects[i].H, rects[i].W}, !p.NoRotate })
	solution := make(Solution, len(rects))
	for i, piece := range pieces {
		rect := rects[placed[i].index]
		if placed[i].h != piece.h || placed[i].w != piece.w {
			return nil, fmt.Errorf("a rectangle of %dx%d stands where a piece of %dx%d is due", rect.H, rect.W, piece.h,
				piece.w)
		}
		solution[piece.index] = Placement{rect.Row, rect.Col, rect.H != p.Pieces[piece.index].H}
	}
	return solution, nil
}

// assignByRules serves first the pieces with the least choice.
func (p *Puzzle) assignByRules(rects []Rect) (Solution, error) {
	solution, owed, free := make(Solution, len(rects)), map[Rect]bool{}, map[Piece][]Rect{}
	for i, at := range p.Placed {
		solution[i], owed[p.Pieces[i].At(at)] = at, true
	}
	for _, r := range rects {
		if owed[r] {
			delete(owed, r)
		} else {
			free[Piece{r.H, r.W}] = append(free[Piece{r.H, r.W}], r)
		}
	}
	if len(owed) > 0 {
		return nil, errors.New("no rectangle stands where a piece is placed in advance")
	}
	for _, turning := range [...]bool{false, true} {
		for i, piece := range p.Pieces {
			if _, placed := p.Placed[i]; placed || p.MayTurn(i) != turning {
				continue
			}
			size := piece
			if turning && len(free[size]) == 0 {
				size = Piece{piece.W, piece.H}
			}
			if len(free[size]) == 0 {
				return nil, fmt.Errorf("no rectangle is left for piece %d, of %dx%d", i+1, piece.H, piece.W)
			}
			solution[i], free[size] = Placement{free[size][0].Row, free[size][0].Col, size != piece}, free[size][1:]
		}
	}
	return solution, nil
}

// Rects returns the cells that each piece covers in a solution, which must have
// a placement for each piece. It is the inverse of Assign.
func (p *Puzzle) Rects(solution Solution) []Rect {
	rects := make([]Rect, len(solution))
	for i, at := range solution {
		rects[i] = p.Pieces[i].At(at)
	}
	return rects
}

// A shapeKey is the index-th of some rectangles, as its shape lies unturned.
type shapeKey struct {
	h, w, index int
	turns       bool
}

func sortedKeys(n int, piece func(int) (size Piece, mayTurn bool)) []shapeKey {
	keys := make([]shapeKey, n)
	for i := range keys {
		s, mayTurn := piece(i)
		if mayTurn && s.H > s.W {
			s.H, s.W = s.W, s.H
		}
		keys[i] = shapeKey{s.H, s.W, i, mayTurn && s.H != s.W}
	}
	slices.SortFunc(keys, func(a, b shapeKey) int {
		switch order := cmp.Or(b.h*b.w-a.h*a.w, b.w-a.w); {
		case order != 0 || a.turns == b.turns:
			return cmp.Or(order, a.index-b.index)
		case a.turns:
			return 1
		}
		return -1
	})
	return keys
}
