package skyline

import (
	"slices"

	"github.com/packlab/packlab/puzzle"
)

// A size is a width and a height, in that order.
type size [2]int32

func (s size) turned() size { return size{s[1], s[0]} }

// A block is a piece, or a rectangle glued from smaller blocks: a pair, or a
// pinwheel of four arms round a hub.
//
//	+---+--+    +---+      +-----+---+
//	| 0 |1 |    | 0 |      |  0  |   |
//	+---+--+    +---+      +--+--+ 1 |
//	            | 1 |      |  |4 |   |
//	            +---+      |3 +--+---+
//	                       |  |  2   |
//	                       +--+------+
type block struct {
	size       size
	first, hub size // of parts 0 and 4 as they lie in the block; these fix the rest
	parts      [5]int32
	count      int32   // of parts: 0, 2 or 5
	gain       float32 // the energy that gluing it released
	place      int32   // its index in forest.loose, while it is there
}

// A forest holds every piece in exactly one loose block, and finds loose blocks by side.
type forest struct {
	blocks []block
	unused []int32 // indices of blocks
	loose  []int32

	// with[axis][side] lists the loose blocks that can lie with that side along
	// the axis. If pieces turn, both axes share one table.
	with [2][][]int32
}

func newForest(b *box) *forest {
	f := &forest{blocks: make([]block, 0, 2*b.pieces)}
	sides := 2*b.longestSide() + 1 // a sum of two sides may be looked up
	f.with[0] = make([][]int32, sides)
	f.with[1] = f.with[0]
	if !b.turns {
		f.with[1] = make([][]int32, sides)
	}
	for _, l := range b.shapes {
		for range l.count {
			f.blocks = append(f.blocks, block{size: size{l.w, l.h}})
			f.enter(int32(len(f.blocks) - 1))
		}
	}
	return f
}

// otherSide returns the side of block i that is not the given one.
func (f *forest) otherSide(i int32, side int32) int32 {
	return f.blocks[i].size[0] + f.blocks[i].size[1] - side
}

// join adds b, whose parts must be loose.
func (f *forest) join(b block) {
	for _, part := range b.parts[:b.count] {
		f.leave(part)
	}
	if len(f.unused) == 0 {
		f.unused, f.blocks = append(f.unused, int32(len(f.blocks))), append(f.blocks, block{})
	}
	i := f.unused[len(f.unused)-1]
	f.unused, f.blocks[i] = f.unused[:len(f.unused)-1], b
	f.enter(i)
}

// split undoes the join that made the loose block i.
func (f *forest) split(i int32) {
	f.leave(i)
	b := &f.blocks[i]
	for _, part := range b.parts[:b.count] {
		f.enter(part)
	}
	f.unused = append(f.unused, i)
}

// splitAll undoes all joins.
func (f *forest) splitAll() {
	for place := 0; place < len(f.loose); {
		if i := f.loose[place]; f.blocks[i].count > 0 {
			f.split(i)
		} else {
			place++
		}
	}
}

func (f *forest) enter(i int32) {
	b := &f.blocks[i]
	b.place, f.loose = int32(len(f.loose)), append(f.loose, i)
	for axis, side := range b.size {
		f.with[axis][side] = append(f.with[axis][side], i)
	}
}

func (f *forest) leave(i int32) {
	b, last := &f.blocks[i], f.loose[len(f.loose)-1]
	f.loose[b.place], f.blocks[last].place = last, b.place
	f.loose = f.loose[:len(f.loose)-1]
	for axis, side := range b.size {
		list := f.with[axis][side]
		list[slices.Index(list, i)] = list[len(list)-1]
		f.with[axis][side] = list[:len(list)-1]
	}
}

// appendPieces appends the pieces of block i, which lies at r, turned or not.
func (f *forest) appendPieces(dst []puzzle.Rect, i int32, r puzzle.Rect) []puzzle.Rect {
	b := &f.blocks[i]
	if b.count == 0 {
		return append(dst, r)
	}
	w, h, x, y := int(b.size[0]), int(b.size[1]), int(b.first[0]), int(b.first[1])
	rects := []puzzle.Rect{{H: y, W: x}}
	switch {
	case b.count == 5:
		left, bottom := x-int(b.hub[0]), y+int(b.hub[1])
		rects = append(rects,
			puzzle.Rect{Col: x, H: bottom, W: w - x},
			puzzle.Rect{Row: bottom, Col: left, H: h - bottom, W: w - left},
			puzzle.Rect{Row: y, H: h - y, W: left},
			puzzle.Rect{Row: y, Col: left, H: bottom - y, W: x - left})
	case x < w:
		rects = append(rects, puzzle.Rect{Col: x, H: h, W: w - x})
	default:
		rects = append(rects, puzzle.Rect{Row: y, H: h - y, W: w})
	}
	if r.W != w {
		transpose(rects)
	}
	for k, part := range rects {
		part.Row, part.Col = r.Row+part.Row, r.Col+part.Col
		dst = f.appendPieces(dst, b.parts[k], part)
	}
	return dst
}
