package gen

// The families in this file each lean on one weakness that a solver may have.

// loosestFill is the most that scatter reaches without crowding, in thousandths.
const loosestFill = 800

// plant makes a ragged or a dissected board, as ragged and dissected boards are
// hard for different solvers.
func plant(rng *random, g goal) []rect {
	if g.fill <= loosestFill && rng.coin() {
		return scatter(rng, g)
	}
	return carve(rng, g)
}

func fat(rng *random, g goal) (draft, bool) { return planted(plant(rng, g)) }

func noTurning(rng *random, g goal) (draft, bool) {
	d, ok := planted(plant(rng, g))
	d.noRotate = true
	return d, ok
}

func noUnits(rng *random, g goal) (draft, bool) {
	g.rule = func(r rect) bool { return r.H*r.W > 1 }
	d, ok := planted(plant(rng, g))
	return d, ok && g.met(d.pieces, totalArea(d.open))
}

// manyUnits plants half of the pieces, and crumbs of their edges make the rest.
func manyUnits(rng *random, g goal) (draft, bool) {
	half := g
	half.pieces = max(g.pieces/2, 1)
	rects := plant(rng, half)
	for try := 0; rects != nil && len(rects) < g.pieces && try < 100*g.pieces; try++ {
		i, v := rng.below(half.pieces), view(rng.below(views))
		if edge, rest := cut(v.to(rects[i]), 1); rest.H > 0 && len(rects)+edge.W <= g.pieces {
			rects[i] = v.from(rest)
			for col := range edge.W {
				rects = append(rects, v.from(rect{Row: edge.Row, Col: edge.Col + col, H: 1, W: 1}))
			}
		}
	}
	return planted(rects)
}

func thin(rng *random, g goal) (draft, bool) {
	if g.fill <= loosestFill && rng.coin() {
		return planted(scatter(rng, g))
	}
	return planted(keep(rng, g, lay(rng, g, drawSizes(rng, g))))
}

func fewShapes(rng *random, g goal) (draft, bool) {
	// Shapes of about this area, laid densely, give a few more pieces than are wanted.
	mean := g.meanArea()
	var palette []rect
	for range rng.between(2, 4) {
		h := rng.between(g.minSide, min(max(squareRoot(mean)+1, g.minSide), g.maxSide))
		w := rng.between(ceilDiv(mean, 2), mean*3/2) / h
		palette = append(palette, rect{H: h, W: min(max(w, g.minSide), g.maxSide)})
	}
	rects := keep(rng, g, lay(rng, g, palette))
	// A palette of small shapes would leave a sparse and easy board.
	if roomy := min(g.height*g.width, g.pieces*g.maxSide*g.maxSide); 3*totalArea(rects) < 2*roomy {
		return draft{}, false
	}
	return planted(rects)
}

// symmetric plants a quarter of the board and repeats it. Half of the boards are
// then stirred, so that their pieces no longer come in fours.
func symmetric(rng *random, g goal) (draft, bool) {
	size, quarter := g.height, g
	quarter.height, quarter.width, quarter.pieces = size/2, size-size/2, g.pieces/4
	if quarter.height < g.minSide {
		return draft{}, false
	}
	// Quarters of a board of odd size are oblong, and only fit as a pinwheel.
	mirrored := size%2 == 0 && rng.coin()
	var rects []rect
	for _, r := range plant(rng, quarter) {
		for turn := range 4 {
			rects = append(rects, r)
			switch {
			case !mirrored:
				r = rect{Row: r.Col, Col: size - r.Row - r.H, H: r.W, W: r.H}
			case turn%2 == 0:
				r.Col = size - r.Col - r.W
			default:
				r.Row = size - r.Row - r.H
			}
		}
	}
	rects = split(rng, g, rects)
	if rng.coin() {
		stir(rng, g, rects)
	}
	return planted(rects)
}

// smallHoles dissects a board that is one cell larger, and takes the last row
// and column of each part for a wall. Some pieces of the parts are made solid.
func smallHoles(rng *random, g goal) (draft, bool) {
	walled := goal{height: g.height + 1, width: g.width + 1, fill: 1000, maxSide: g.maxSide + 1}
	walled.minSide = min(3, walled.maxSide)
	least, _ := walled.capacity(walled.whole())
	walled.pieces = max(g.pieces/4, least)
	holes := carve(rng, walled)
	for i := range holes {
		holes[i].H--
		holes[i].W--
	}
	// Rectangular holes are easy, and so is filling up with 1x1 pieces.
	crowded := g
	crowded.pieces += g.pieces / 3
	crowded.rule = func(r rect) bool { return r.H*r.W > 1 || 5*g.pieces > g.height*g.width }
	rects := split(rng, crowded, holes)
	stir(rng, crowded, rects)
	return planted(keep(rng, g, rects))
}
