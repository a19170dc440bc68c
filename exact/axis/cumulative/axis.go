package cumulative

// This file lays out the axis: where each piece may start, and the columns into
// which those starts cut it. The search knows only these columns, and not cells.
//
// If there is a packing, take the one whose pieces are nearest to the side walls:
// the widest piece as near to one as it can be, then the second widest, and so on,
// a piece that may turn counting by its lesser width. Only starts that this packing
// could have are kept.

import (
	"cmp"
	"math"
	"slices"

	"github.com/packlab/packlab/internal/bin"
	"github.com/packlab/packlab/internal/sums"
	"github.com/packlab/packlab/puzzle"
)

// A layout is one size of one item, and the columns that it would cover. A column
// counts as covered if its beginning is, as no piece can start in the rest of it.
type layout struct {
	h, w, length int32    // length is the least that the columns it covers add up to
	slenderness  float64  // h / w
	starts       sums.Set // in cells
	at           []column // for each column, and one past the last

	item, size, copies int
}

// A column says, in columns, how a layout stands to one of them. Where there is no
// such start, it has -1 or the number of columns.
type column struct {
	end            int32 // the first that it does not cover if it starts here
	previous, next int32 // the nearest starts, this column included
	clear          int32 // the last start from which it ends before this column
}

func (l *layout) area() int { return int(l.h) * int(l.length) }

// An option is one size of one piece. Its fields are other options, or -1.
type option struct {
	other         int // the piece's other size
	before, after int // the same size of the equal pieces before and after this one
	layout
}

type axis struct {
	height  int32
	cuts    []int32  // column c is from cuts[c] up to cuts[c+1]
	solid   [][]run  // in each column, from the top; nil if the bin is open
	options []option // in falling order of height
	above   []int32  // how many options are above each height, up to the greatest
}

// A run is the rows from top up to bottom.
type run struct{ top, bottom int32 }

// higher returns the number of options that are higher than the given height.
func (a *axis) higher(height int) int { return int(a.above[min(height, len(a.above)-1)]) }

// layOut makes the axis along the width of m. It reports false if it was stopped.
func (s *search) layOut(m model) bool {
	if !s.afford(len(m.items)*m.w/4 + 8*m.w) {
		return false
	}
	layouts, cuts := s.findStarts(m)
	if layouts == nil {
		return false
	}
	for x := range cuts.Between(0, m.w-1) {
		s.cuts = append(s.cuts, int32(x))
	}
	columns := len(s.cuts)
	s.height, s.cuts = int32(m.h), append(s.cuts, int32(m.w))
	for i := range layouts {
		if !s.afford(16*columns+400*layouts[i].copies) || !s.spend(200+8*columns) {
			return false
		}
		s.measure(&layouts[i])
	}
	s.listOptions(layouts, len(m.items))
	return m.solid.Area == 0 || s.findSolid(m)
}

// findStarts returns every size with the cells at which it may start, and all cells
// at which a column begins.
//
// A piece in the left half of the bin cannot move left, or it would be nearer to the
// wall. So it starts at a sum of other pieces' widths from the wall or from a solid
// cell, and likewise in the right half (Côté and Iori, "The meet-in-the-middle
// principle for cutting and packing problems", 2018).
func (s *search) findStarts(m model) (layouts []layout, cuts sums.Set) {
	cuts, fromRight := sums.New(m.w), sums.New(m.w)
	for corner := range m.solid.Blocks.Corners {
		col := m.solid.Cols[corner.Col]
		cuts.Put(col)
		fromRight.Put(m.w - col)
		s.cost += 10
	}
	edges, few := [2]sums.Set{slices.Clone(cuts), fromRight}, bin.FewSums(m.items, m.w)
	var normal [2]sums.Set
	for i, item := range m.items {
		// With many items, one set of sums serves all.
		for side := 0; side < 2 && (few || i == 0); side++ {
			if !s.normal {
				normal[side] = sums.All(m.w)
				continue
			}
			normal[side] = slices.Clone(edges[side])
			for j, other := range m.items {
				if few && j == i {
					other.Count--
				}
				other.AddWidths(normal[side], m.w, s.meter)
			}
		}
		for j, size := range item.Sizes {
			starts, room, gap := sums.New(m.w), m.w-size.W, 0
			if few && m.solid.Area == 0 && s.normal {
				gap = m.uselessGap(item, size.H)
			}
			found := 2
			put := func(x int) {
				starts.Put(x)
				cuts.Put(x)
				found++
			}
			put(0)
			put(room)
			for distance := range normal[0].Between(gap+1, room/2) {
				put(distance)
			}
			for distance := range normal[1].Between(gap+1, (room-1)/2) {
				put(room - distance)
			}
			if !s.spend(4*found + len(starts) + 10*len(m.items)) {
				return nil, nil
			}
			h, w := int32(size.H), int32(size.W)
			layouts = append(layouts, layout{item: i, size: j, copies: item.Count, h: h, w: w, starts: starts})
		}
	}
	return layouts, cuts
}

// uselessGap returns a distance from the wall within which a piece of the given height
// lies only if it touches the wall. All pieces narrow enough for that gap fit into it
// together, one above the other. So the piece can move to the wall, and they to its
// other side (Korf, 2003). As they are narrower, that packing is nearer to the walls.
func (m model) uselessGap(item bin.Item, height int) int {
	narrowest := func(item bin.Item) puzzle.Piece {
		return slices.MinFunc(item.Sizes, func(a, b puzzle.Piece) int { return a.W - b.W })
	}
	width := narrowest(item).W
	var stacks []puzzle.Piece
	for _, other := range m.items {
		if size := narrowest(other); size.W < width {
			stacks = append(stacks, puzzle.Piece{H: size.H * other.Count, W: size.W})
		}
	}
	slices.SortFunc(stacks, func(a, b puzzle.Piece) int { return a.W - b.W })
	for _, stack := range stacks {
		height -= stack.H
		if height < 0 {
			return stack.W - 1
		}
	}
	return width - 1
}

// measure fills in a layout's columns.
func (a *axis) measure(l *layout) {
	columns := int32(len(a.cuts) - 1)
	l.at, l.length, l.slenderness = make([]column, columns+1), math.MaxInt32, float64(l.h)/float64(l.w)
	end, previous := int32(0), int32(-1)
	for c := range columns {
		for ; end < columns && a.cuts[end] < a.cuts[c]+l.w; end++ {
			l.at[end].clear = previous
		}
		if l.starts.Has(int(a.cuts[c])) {
			for earlier := previous + 1; earlier <= c; earlier++ {
				l.at[earlier].next = c
			}
			previous, l.length = c, min(l.length, a.cuts[end]-a.cuts[c])
		}
		l.at[c].end, l.at[c].previous = end, previous
	}
	for c := previous + 1; c <= columns; c++ {
		l.at[c].next = columns
	}
}

// listOptions makes an option of each layout for each of its pieces.
func (a *axis) listOptions(layouts []layout, items int) {
	slices.SortStableFunc(layouts, func(a, b layout) int { return int(cmp.Or(b.h-a.h, b.w-a.w)) })
	firstOf := slices.Repeat([]int{-1}, items)
	for _, l := range layouts {
		twin := firstOf[l.item]
		firstOf[l.item] = len(a.options)
		for k := range l.copies {
			i, o := len(a.options), option{layout: l, other: -1, before: -1, after: -1}
			if twin >= 0 {
				o.other, a.options[twin+k].other = twin+k, i
			}
			if k > 0 {
				o.before, a.options[i-1].after = i-1, i
			}
			a.options = append(a.options, o)
		}
	}
	for i, o := range slices.Backward(a.options) {
		for len(a.above) < int(o.h) {
			a.above = append(a.above, int32(i+1))
		}
	}
	a.above = append(a.above, 0)
}

// findSolid lists the solid cells of each column. All cells across a column are alike.
func (s *search) findSolid(m model) bool {
	s.solid = make([][]run, len(s.cuts)-1)
	byColumn := m.solid.Transposed()
	for c := range s.solid {
		block := byColumn.Rows.Index(int(s.cuts[c]))
		if block >= byColumn.Blocks.H {
			break
		}
		for top, blocks := range byColumn.Blocks.Runs(block) {
			s.solid[c] = append(s.solid[c], run{int32(m.solid.Rows[top]), int32(m.solid.Rows[top+blocks])})
		}
		if !s.afford(24+16*len(s.solid[c])) || !s.spend(20*len(s.solid[c])+20*byColumn.Blocks.Stride) {
			return false
		}
	}
	return true
}
