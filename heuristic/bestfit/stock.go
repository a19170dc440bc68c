package bestfit

// This file picks the piece for a gap. The pieces are threaded on one list for
// each width and one for each height, in the search's order. So a choice costs a
// look at the head of each width's list, and a walk along two lists.

import (
	"cmp"
	"math"
	"slices"

	"github.com/packlab/packlab/puzzle"
)

// A matching says which fits are preferred to the order.
type matching int

const (
	matchNone  matching = iota
	matchWidth          // a piece as wide as the gap, and best of all level with its neighbours
	matchBoth           // or else a piece that is level with the higher neighbour
)

// An option is one way to lie for a batch of equal pieces. Up to some hundreds of
// pieces, each is a batch by itself.
type option struct {
	h, w, batch int32
	lists       [2]int32 // the list of its width, and that of its height
}

// end is the place, past all options, at which each list ends.
const end = math.MaxInt32

type stock struct {
	order  []option
	sizes  []int32 // of the batches
	left   []int32 // in each batch
	widths []int32 // in rising order; the i-th has list i
	// byHeight has the list of each height up to the greatest.
	byHeight []int32
	heads    []int32
	next     [2][]int32 // on the two lists of each place in the order
	room     int32      // from the skyline's lowest level to the end of the bin; it only falls
	steps    int
}

func newStock(shapes []puzzle.Shape) (s stock) {
	pieces := 0
	for _, shape := range shapes {
		pieces += shape.Count
	}
	batch, tallest := 1+pieces/512, 0
	for _, shape := range shapes {
		for count := shape.Count; count > 0; count -= batch {
			for _, sides := range shape.Orientations() {
				s.order = append(s.order, option{h: int32(sides[0]), w: int32(sides[1]), batch: int32(len(s.sizes))})
				s.widths, tallest = append(s.widths, int32(sides[1])), max(tallest, sides[0])
			}
			s.sizes = append(s.sizes, int32(min(count, batch)))
		}
	}
	slices.Sort(s.widths)
	s.widths = slices.Compact(s.widths)
	empty := int32(len(s.widths)) // the list of every height that no piece has
	lists := empty + 1
	s.byHeight = slices.Repeat([]int32{empty}, tallest+1)
	for i, o := range s.order {
		if s.byHeight[o.h] == empty {
			s.byHeight[o.h] = lists
			lists++
		}
		width, _ := slices.BinarySearch(s.widths, o.w)
		s.order[i].lists = [2]int32{int32(width), s.byHeight[o.h]}
	}
	s.left, s.heads = make([]int32, len(s.sizes)), make([]int32, lists)
	s.next = [2][]int32{make([]int32, len(s.order)), make([]int32, len(s.order))}
	return s
}

// sort puts the options in falling order of a key.
func (s *stock) sort(key func(h, w int) int) {
	slices.SortFunc(s.order, func(a, b option) int {
		if order := cmp.Compare(key(int(b.h), int(b.w)), key(int(a.h), int(a.w))); order != 0 {
			return order
		}
		return int(cmp.Or(b.w-a.w, a.batch-b.batch))
	})
	s.steps += 150 * len(s.order)
}

// refill puts all pieces back, and threads the lists.
func (s *stock) refill() {
	copy(s.left, s.sizes)
	for i := range s.heads {
		s.heads[i] = end
	}
	for i, o := range slices.Backward(s.order) {
		s.next[0][i], s.heads[o.lists[0]] = s.heads[o.lists[0]], int32(i)
		s.next[1][i], s.heads[o.lists[1]] = s.heads[o.lists[1]], int32(i)
	}
	s.steps += 5 * len(s.order)
}

// follow returns the place that a link leads to. It unlinks on its way the options
// that are used up, or too high for the rest of the bin.
func (s *stock) follow(link *int32, next []int32) int32 {
	i := *link
	for i != end && (s.left[s.order[i].batch] == 0 || s.order[i].h > s.room) {
		i = next[i]
	}
	*link = i
	s.steps += 5
	return i
}

// choose returns the place of the best option for a gap, or end if none fits.
func (s *stock) choose(g *gap, match matching) int32 {
	lists, exact := slices.BinarySearch(s.widths, g.width)
	if exact && match >= matchWidth {
		if i := s.asWide(g, lists); i != end {
			return i
		}
	} else if exact {
		lists++
	}
	if match == matchBoth {
		if i := s.asHigh(g); i != end {
			return i
		}
	}
	first := int32(end)
	s.steps += lists
	for list, head := range s.heads[:lists] {
		if head >= first {
			continue
		}
		i := s.follow(&s.heads[list], s.next[0])
		for i < first && !g.holds(s.order[i]) {
			i = s.follow(&s.next[0][i], s.next[0])
		}
		first = min(first, i)
	}
	return first
}

// asWide returns the option on a list that is level with the most neighbours of the gap.
func (s *stock) asWide(g *gap, list int) int32 {
	first := int32(end)
	for i := s.follow(&s.heads[list], s.next[0]); i != end; i = s.follow(&s.next[0][i], s.next[0]) {
		switch o := s.order[i]; {
		case !g.holds(o):
		case o.h == g.left || o.h == g.right:
			return i
		default:
			first = min(first, i)
		}
	}
	return first
}

// asHigh returns the first option that fits and is level with the higher neighbour.
func (s *stock) asHigh(g *gap) int32 {
	height := int(max(g.left, g.right))
	if height >= len(s.byHeight) {
		return end
	}
	i := s.follow(&s.heads[s.byHeight[height]], s.next[1])
	for i != end && (s.order[i].w > g.width || !g.holds(s.order[i])) {
		i = s.follow(&s.next[1][i], s.next[1])
	}
	return i
}
