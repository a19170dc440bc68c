package gen

import "github.com/packlab/packlab/puzzle"

// A near miss is a tight tiling in which two pieces have then changed shape. It has
// few tilings or none, and seldom a simple reason for that, so these are the boards
// that tell good strategies apart.

// nearMiss returns the construction that spoils the tilings of plant. On half of its
// boards the pieces may not turn.
func nearMiss(plant func(*random, goal) []rect) func(*random, goal) (draft, bool) {
	return func(rng *random, g goal) (draft, bool) {
		d, _ := planted(plant(rng, g))
		d.expect, d.noRotate = puzzle.Unknown, rng.coin()
		return d, len(d.pieces) == g.pieces && reshapeTwo(rng, g, d)
	}
}

// reshapeTwo changes each side of one piece by up to 2, and lets another make up the
// area. Both still fit somewhere.
func reshapeTwo(rng *random, g goal, d draft) bool {
	fits := d.fitter(rng, g)
	allowed := func(p puzzle.Piece) bool { return g.allows(rect{H: p.H, W: p.W}) && fits(p) }
	for range 200 {
		a, b := &d.pieces[rng.below(len(d.pieces))], &d.pieces[rng.below(len(d.pieces))]
		first := puzzle.Piece{H: a.H + rng.between(-2, 2), W: a.W + rng.between(-2, 2)}
		area, h := a.H*a.W+b.H*b.W-first.H*first.W, rng.between(1, g.maxSide)
		second := puzzle.Piece{H: h, W: area / h}
		changed := area != a.H*a.W && area != b.H*b.W
		if a != b && changed && area%h == 0 && allowed(first) && allowed(second) {
			*a, *b = first, second
			return true
		}
	}
	return false
}

// dense returns the first pieces that lay puts down, if they cover most of the board.
func dense(rng *random, g goal, palette []rect) []rect {
	rects := lay(rng, g, palette)
	if len(rects) < g.pieces || 4*totalArea(rects[:g.pieces]) < 3*g.height*g.width {
		return nil
	}
	return rects[:g.pieces]
}

// meanArea is that of a piece, if the pieces leave an eighth of the board.
func (g goal) meanArea() int { return max(g.height*g.width*7/8/g.pieces, 1) }

// sized returns the piece of h x w, or the nearest that the goal allows.
func (g goal) sized(h, w int) rect {
	return rect{H: min(max(h, 1), g.maxSide), W: min(max(w, 1), g.maxSide)}
}

func denseBars(rng *random, g goal) []rect {
	var palette []rect
	for length := rng.between(g.meanArea()/3, g.meanArea()*2/3); length <= g.meanArea()+1; length++ {
		palette = append(palette, g.sized(1, length), g.sized(2, length))
	}
	return dense(rng, g, palette)
}

func denseShapes(rng *random, g goal) []rect {
	var palette []rect
	for range rng.between(2, 5) {
		side := rng.between(1, squareRoot(g.meanArea())+1)
		area := rng.between(ceilDiv(g.meanArea(), 3), g.meanArea())
		palette = append(palette, g.sized(side, area))
	}
	return dense(rng, g, palette)
}

func denseBlocks(rng *random, g goal) []rect {
	var palette []rect
	side := squareRoot(g.meanArea())
	least, most := rng.between(ceilDiv(side, 2), side), rng.between(side+1, 2*side)
	for h := least; h <= most; h++ {
		for w := h; w <= most; w++ {
			palette = append(palette, g.sized(h, w))
		}
	}
	return dense(rng, g, palette)
}

func denseSquares(rng *random, g goal) []rect {
	var palette []rect
	mean := squareRoot(g.meanArea())
	for side := rng.between(1, mean); side <= 2*mean+1; side++ {
		palette = append(palette, g.sized(side, side))
	}
	return dense(rng, g, palette)
}

// fatCuts is a guillotine dissection whose pieces are up to 3 wide at the least.
func fatCuts(rng *random, g goal) []rect {
	g.minSide = min(rng.between(1, 3), g.maxSide)
	return guillotine(rng, g)
}

// rooms divides the board by walls into equal holes, and cuts those at random.
func rooms(rng *random, g goal) []rect {
	room := g.sized(rng.between(g.maxSide/4, g.maxSide*2/3), rng.between(g.maxSide/3, g.maxSide))
	var holes []rect
	for room.Row = 0; room.Row+room.H <= g.height; room.Row += room.H + 1 {
		for room.Col = 0; room.Col+room.W <= g.width; room.Col += room.W + 1 {
			holes = append(holes, room)
		}
	}
	g.minSide = rng.between(1, 2)
	return split(rng, g, holes)
}
