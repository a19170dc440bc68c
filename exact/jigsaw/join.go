package jigsaw

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"
)

// A frame is the rectangle around some pieces.
type frame struct {
	reach    [4]int32 // how far they go in each direction
	furthest [4]int32 // a piece that goes so far
	closed   [4]bool  // some record has N that way
	edge     [4]int32 // if closed, the least reach of such a record
}

func newFrame() frame {
	return frame{reach: [4]int32{math.MinInt32, math.MinInt32, math.MinInt32, math.MinInt32}}
}

func (f *frame) include(piece int32, at spot) {
	for direction := range 4 {
		if reach := at.reach(direction); reach > f.reach[direction] {
			f.reach[direction], f.furthest[direction] = reach, piece
		}
	}
}

func (f *frame) close(direction int, at spot) {
	if reach := at.reach(direction); !f.closed[direction] || reach < f.edge[direction] {
		f.closed[direction], f.edge[direction] = true, reach
	}
}

// sound reports whether no piece lies beyond an edge.
func (f *frame) sound() bool {
	for direction, closed := range f.closed {
		if closed && f.edge[direction] < f.reach[direction] {
			return false
		}
	}
	return true
}

// A move carries a group from its own spots to the table.
type move struct {
	turn  int8
	shift spot
}

func (m move) of(s spot) spot { return s.turned(m.turn).plus(m.shift) }

// A table is where the groups come together.
type table struct {
	*assembly
	occupant map[spot]int32
	laid     []bool // by piece
	waiting  []link // sides of records not yet laid that name a lost piece that is
}

// join lays the first group, and then each group that mentions a lost piece
// which is already in place.
func (a *assembly) join() error {
	t := &table{assembly: a, occupant: make(map[spot]int32, len(a.spots)), laid: make([]bool, len(a.spots))}
	a.frame = newFrame()
	err := t.lay(a.groups[0], move{})
	for ; err == nil && len(t.waiting) > 0; t.waiting = t.waiting[1:] {
		if l := t.waiting[0]; !t.laid[l.piece] {
			err = t.lay(a.groups[a.groupOf[l.piece]], t.findMove(l))
		}
	}
	if err == nil && len(t.occupant) < len(a.spots) {
		return a.separateGroups()
	}
	return err
}

// findMove returns the move that brings l to its lost piece. If records may be
// turned there are four, but at most one is faultless: a record round the corner
// from one that is laid must name the same piece on the diagonal between them,
// and a record opposite must not. If none is, lay will find fault with the best.
func (t *table) findMove(l link) move {
	target := t.spots[t.links[l.piece][l.side]]
	turnedBy := func(turn int8) move { return move{turn, target.minus(t.beside(l.piece, int(l.side)).turned(turn))} }
	if !t.rotated {
		return turnedBy(0)
	}
	best, fewest := move{}, math.MaxInt
	for turn := range int8(4) {
		if faults := t.faults(t.groups[t.groupOf[l.piece]], turnedBy(turn)); faults < fewest {
			best, fewest = turnedBy(turn), faults
		}
	}
	return best
}

// faults counts the ways in which a group, so moved, would clash with what is laid.
func (t *table) faults(group []int32, m move) int {
	faults, f := 0, t.frame
	t.visit(group, m, &f, func(piece int32, at spot, _ int32) {
		if occupant, taken := t.occupant[at]; taken && occupant != piece || t.laid[piece] && t.spots[piece] != at {
			faults++
		}
	})
	if !f.sound() {
		faults++
	}
	return faults
}

// visit calls put for each record of a moved group and for each mention by it of
// a lost piece, and widens f to hold them.
func (t *table) visit(group []int32, m move, f *frame, put func(piece int32, at spot, by int32)) {
	for _, i := range group {
		here := m.of(t.spots[i])
		f.include(i, here)
		put(i, here, i)
		for side, j := range t.links[i] {
			if facing := (t.facing(i, side) + int(m.turn)) & 3; j == nobody {
				f.close(facing, here)
			} else if t.isLost(j) {
				f.include(j, here.plus(steps[facing]))
				put(j, here.plus(steps[facing]), i)
			}
		}
	}
}

// lay puts a group and the lost pieces that it mentions on the table.
func (t *table) lay(group []int32, m move) (err error) {
	t.visit(group, m, &t.frame, func(piece int32, at spot, by int32) {
		switch occupant, taken := t.occupant[at]; {
		case err != nil || taken && occupant == piece:
		case t.laid[piece]:
			others := t.mentionsOf(piece)
			other := others[slices.IndexFunc(others, func(l link) bool { return t.laid[l.piece] })]
			err = fmt.Errorf("the links form a loop: pieces %v and %v put the lost piece %v in different spots",
				t.id(other.piece), t.id(by), t.id(piece))
		case taken:
			err = fmt.Errorf("two pieces in one spot: the links put both %v and %v there", t.id(occupant), t.id(piece))
		default:
			t.occupant[at], t.laid[piece] = piece, true
			if t.isLost(piece) {
				t.spots[piece] = at
				t.waiting = append(t.waiting, t.mentionsOf(piece)...)
			}
		}
	})
	for _, i := range group {
		t.spots[i], t.turns[i] = m.of(t.spots[i]), (t.turns[i]+m.turn)&3
	}
	return err
}

// separateGroups returns the error that names the parts which not even lost pieces tie together.
func (a *assembly) separateGroups() error {
	ties := simple.NewUndirectedGraph()
	for _, mentions := range a.mentions {
		for _, l := range mentions[1:] {
			if g, h := a.groupOf[mentions[0].piece], a.groupOf[l.piece]; g != h {
				ties.SetEdge(simple.Edge{F: simple.Node(g), T: simple.Node(h)})
			}
		}
	}
	// The first group of each part counts the records of them all.
	sizes := make([]int, len(a.groups))
	for g, group := range a.groups {
		sizes[g] = len(group)
	}
	parts := len(a.groups)
	for _, component := range topo.ConnectedComponents(ties) {
		first, total := int64(len(sizes)), 0
		for _, node := range component {
			first, total = min(first, node.ID()), total+sizes[node.ID()]
			sizes[node.ID()] = 0
		}
		sizes[first], parts = total, parts-len(component)+1
	}
	const named = 5
	var names []string
	for g, size := range sizes {
		if size > 0 && len(names) < named {
			names = append(names, fmt.Sprintf("piece %v is in a group of %d", a.id(a.groups[g][0]), size))
		}
	}
	if parts > named {
		names = append(names, "...")
	}
	return fmt.Errorf("the pieces form %d separate groups: %s", parts, strings.Join(names, ", "))
}
