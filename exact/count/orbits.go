package count

// Counting up to symmetry, by Burnside's lemma: the number of classes is the
// mean, over the board's symmetries, of the tilings that each leaves unchanged.
//
// Such a tiling is made of whole orbits of rectangles. Placing an orbit at a
// time leaves no skyline, so here a state has a bit for each cell. It has half
// the moves at most, which makes up for that.

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/packlab/packlab/exact/count/layers"
	"github.com/packlab/packlab/exact/count/positions"
	"github.com/packlab/packlab/internal/grid"
	"github.com/packlab/packlab/internal/reduce"
	"github.com/packlab/packlab/internal/sums"
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// Classes returns the number of tilings that differ under the rotations and
// reflections which keep the open cells, the pieces placed in advance and the set
// of the other pieces, given the number of all tilings.
func Classes(ctx context.Context, p *puzzle.Puzzle, all *big.Int, options puzzle.CountOptions,
) (*big.Int, puzzle.Stats, error) {
	ctx, pool := work.NewPool(ctx, options.MaxWork)
	n, err := classes(ctx, p, all, layerOptions(options))
	return n, puzzle.Stats{"work": pool.Work()}, cmp.Or(err, pool.Err())
}

func classes(ctx context.Context, p *puzzle.Puzzle, all *big.Int, options layers.Options) (*big.Int, error) {
	if all.Cmp(big.NewInt(1)) <= 0 {
		return all, nil
	}
	rest, placed, _ := reduce.Rest(p)
	board, shapes := grid.From(p.Board), rest.Shapes()
	// The layers start only as many threads as their budget has room for.
	const copies = 8 // of the board and of a state, outside the layers
	held := int64(copies * 8 * (len(board.Words) + board.W + 2*len(shapes)))
	if err := work.Afford(held, options.Memory); err != nil {
		return nil, err
	}
	options.Memory -= held
	meter := work.NewMeter(ctx, 0)
	open, box := crop(board, meter)
	group := symmetries(open, transposable(shapes), meter)
	if err := meter.Err(); err != nil {
		return nil, err
	}
	flipped := box.W > box.H
	for i, r := range placed {
		r.Row, r.Col = r.Row-box.Row, r.Col-box.Col
		if flipped {
			r = grid.Transposed(r)
		}
		placed[i] = r
		open.Flip(r)
	}
	group = slices.DeleteFunc(group, func(s symmetry) bool { return !s.keeps(placed, open.H, open.W) })

	sum := new(big.Int).Set(all)
	for i, s := range group[1:] {
		part := options
		if options.Progress != nil {
			parts := float64(len(group) - 1)
			part.Progress = func(fraction float64) { options.Progress((float64(i) + fraction) / parts) }
		}
		for q := range reduce.Cases(rest, reduce.Ambiguous(rest)) {
			fixed, err := fixedBy(ctx, s, open, q, flipped, part)
			if err != nil {
				return nil, err
			}
			sum.Add(sum, fixed)
		}
	}
	return sum.Quo(sum, big.NewInt(int64(len(group)))), nil
}

// transposable reports whether the pieces that may not turn are their own transposes.
func transposable(shapes []puzzle.Shape) bool {
	upright := map[puzzle.Shape]bool{}
	for _, s := range shapes {
		upright[s] = true
	}
	return !slices.ContainsFunc(shapes, func(s puzzle.Shape) bool {
		return !s.Turns && !upright[puzzle.Shape{H: s.W, W: s.H, Count: s.Count}]
	})
}

// fixedBy counts the tilings of open by the pieces of p that s leaves unchanged. If open is
// flipped, so are the pieces.
func fixedBy(ctx context.Context, s symmetry, open grid.Grid, p *puzzle.Puzzle, flipped bool, options layers.Options,
) (*big.Int, error) {
	shapes := withWaste(p)
	loose := len(p.Pieces) <= positions.MaxPieces && p.Spare() > p.Board.Area()/8
	if loose {
		shapes = p.Shapes()
	}
	o := orbits{symmetry: s, open: open, stock: newStock(shapes), shapeOf: map[[2]int]int{}}
	pieces := 0
	for i, shape := range shapes {
		pieces += shape.Count
		for _, sides := range shape.Orientations() {
			if flipped {
				sides = [2]int{sides[1], sides[0]}
			}
			o.orientations, o.shapeOf[sides] = append(o.orientations, orientation{i, sides[0], sides[1]}), i
			o.longest = max(o.longest, sides[1])
		}
	}
	if loose {
		o.meter = work.NewMeter(ctx, 0)
		return big.NewInt(o.countLoose(shapes, options.Memory)), o.meter.Err()
	}
	root := append(o.stock.full(shapes), open.Words...)
	newExpander := func(meter *work.Meter) layers.Expander {
		own := o
		own.meter = meter
		return own.expand
	}
	search := layers.Search{Root: root, MaxWords: len(root), MaxMoves: pieces + 1, NewExpander: newExpander}
	return layers.Count(ctx, search, options)
}

// crop returns the bounding box of the set cells, and its cells, transposed if that is narrower.
func crop(board grid.Grid, meter *work.Meter) (open grid.Grid, box puzzle.Rect) {
	var ends []puzzle.Rect
	for row := range board.H {
		for col, width := range board.Runs(row) {
			ends = append(ends[:min(len(ends), 1)], puzzle.Rect{Row: row, Col: col, H: 1, W: width})
			ends[0] = grid.Bounds(ends)
		}
		if !meter.Spend(4 * board.W) {
			return open, box
		}
	}
	box = ends[0]
	open = grid.New(max(box.H, box.W), min(box.H, box.W))
	flipped := box.W > box.H
	for row := 0; row < open.H && meter.Spend(3*open.W); row++ {
		for col := range open.W {
			if flipped && board.At(box.Row+col, box.Col+row) || !flipped && board.At(box.Row+row, box.Col+col) {
				open.Set(row, col)
			}
		}
	}
	return open, box
}

// orbits searches the tilings that one symmetry leaves unchanged. A state is the
// stock and the uncovered cells.
type orbits struct {
	open         grid.Grid
	stock        stock
	orientations []orientation
	shapeOf      map[[2]int]int // by height and width
	longest      int            // width of a piece

	symmetry symmetry
	meter    *work.Meter
	child    []uint64
}

func (o *orbits) cells(state []uint64) grid.Grid {
	cells := o.open
	cells.Words = state[o.stock.words:]
	return cells
}

func (o *orbits) expand(state []uint64, emit func([]uint64, uint64)) {
	open := o.cells(state)
	if _, _, more := open.Next(0); !more {
		emit(nil, 1)
		return
	}
	corner, ok := o.chooseCorner(state)
	for i := 0; ok && i < len(o.orientations) && o.meter.Spend(5); i++ {
		l := o.orientations[i]
		rect := puzzle.Rect{Row: corner.Row, Col: corner.Col, H: l.h, W: l.w}
		if l.w <= corner.W && o.stock.fields[l.shape].get(state) > 0 && open.Holds(rect) {
			o.child = append(o.child[:0], state...)
			if o.place(o.child, l.shape, rect) {
				emit(o.child, 1)
			}
		}
	}
}

// chooseCorner returns the narrowest run of cells that has none above it, as
// chooseValley does. It reports false if some run is no sum of widths.
func (o *orbits) chooseCorner(state []uint64) (corner puzzle.Rect, ok bool) {
	across := sums.Zero
	for _, l := range o.orientations {
		across = across.With(o.stock.fields[l.shape].get(state), l.w, l.w)
	}
	open := o.cells(state)
	for row := 0; row < open.H && o.meter.Spend(10*open.Stride); row++ {
		if row > 0 && slices.Equal(open.Row(row), open.Row(row-1)) {
			continue
		}
		for col, width := range open.Runs(row) {
			if !across.Has(width) {
				return corner, false
			}
			if !ok || width < min(corner.W, o.longest) && !open.At(row-1, col) && !open.At(row-1, col+width-1) {
				corner, ok = puzzle.Rect{Row: row, Col: col, H: 1, W: width}, true
			}
		}
	}
	return corner, ok
}

// place covers first and its images. It reports false if they overlap or their
// pieces are used up.
func (o *orbits) place(state []uint64, shape int, first puzzle.Rect) bool {
	open := o.cells(state)
	for rect := first; o.meter.Spend(30 + len(state) + 4*rect.H*open.Stride); {
		own, exists := shape, true
		if rect.H != first.H {
			own, exists = o.shapeOf[[2]int{rect.H, rect.W}]
		}
		left := o.stock.fields[own]
		if !exists || left.get(state) == 0 || !open.Holds(rect) {
			break
		}
		left.add(state, -1)
		open.Flip(rect)
		rect = o.symmetry.apply(rect, open.H, open.W)
		if rect == first {
			return true
		}
	}
	return false
}
