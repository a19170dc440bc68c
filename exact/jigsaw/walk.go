package jigsaw

import (
	"fmt"
	"slices"
)

// Directions go clockwise, so a quarter turn adds one.
const (
	north = iota
	east
	south
	west
)

var compass = [4]string{"north", "east", "south", "west"}

// A spot is a place on the table. Rows grow to the south, columns to the east.
type spot struct{ row, col int32 }

var steps = [4]spot{north: {-1, 0}, east: {0, 1}, south: {1, 0}, west: {0, -1}}

func (s spot) plus(t spot) spot  { return spot{s.row + t.row, s.col + t.col} }
func (s spot) minus(t spot) spot { return spot{s.row - t.row, s.col - t.col} }

// reach is how far s lies in a direction.
func (s spot) reach(direction int) int32 {
	return s.row*steps[direction].row + s.col*steps[direction].col
}

// turned returns s after clockwise quarter turns about the origin.
func (s spot) turned(quarters int8) spot {
	for range quarters & 3 {
		s = spot{s.col, -s.row}
	}
	return s
}

// nobody is the index of None.
const nobody = -1

// An assembly knows pieces by index: first the records in their order, then the
// lost pieces in the order of their first mention.
type assembly struct {
	pieces  []Piece
	rotated bool

	links    [][4]int32 // by record, the indices of its Sides
	lost     []ID
	mentions [][]link // by lost piece, the sides of the records that name it

	// A record's spot and turn are those within its group, until that is laid.
	spots   []spot
	turns   []int8
	groups  [][]int32
	groupOf []int32

	frame frame
}

// A link is one side of one record.
type link struct {
	piece int32
	side  int8
}

func (a *assembly) isLost(i int32) bool { return int(i) >= len(a.pieces) }

func (a *assembly) id(i int32) ID {
	if a.isLost(i) {
		return a.lost[int(i)-len(a.pieces)]
	}
	return a.pieces[i].ID
}

func (a *assembly) mentionsOf(i int32) []link { return a.mentions[int(i)-len(a.pieces)] }

// facing returns the direction in which a side of a record points.
func (a *assembly) facing(i int32, side int) int { return (side + int(a.turns[i])) & 3 }

// beside returns the spot that a side of a record points at.
func (a *assembly) beside(i int32, side int) spot { return a.spots[i].plus(steps[a.facing(i, side)]) }

func (a *assembly) sideName(side int) string {
	if a.rotated {
		return fmt.Sprintf("on its %s side", [...]string{"first", "second", "third", "fourth"}[side])
	}
	return "to its " + compass[side]
}

// index turns IDs into indices, and so finds the lost pieces.
func (a *assembly) index() error {
	indexOf := make(map[ID]int32, len(a.pieces))
	for i, piece := range a.pieces {
		if piece.ID == None {
			return fmt.Errorf("record %d has no id", i+1)
		}
		if first, repeated := indexOf[piece.ID]; repeated {
			return fmt.Errorf("the id %v is repeated, in records %d and %d", piece.ID, first+1, i+1)
		}
		indexOf[piece.ID] = int32(i)
	}
	a.links = make([][4]int32, len(a.pieces))
	for i, piece := range a.pieces {
		for side, id := range piece.Sides {
			a.links[i][side] = nobody
			if id == None {
				continue
			}
			j, known := indexOf[id]
			if !known {
				if len(indexOf) == MaxPieces {
					return errTooMany
				}
				j = int32(len(indexOf))
				indexOf[id], a.lost, a.mentions = j, append(a.lost, id), append(a.mentions, nil)
			}
			a.links[i][side] = j
			if a.isLost(j) {
				lost := int(j) - len(a.pieces)
				a.mentions[lost] = append(a.mentions[lost], link{int32(i), int8(side)})
			}
		}
	}
	return nil
}

// backSide returns the side by which the neighbour on a side of i names i in turn.
func (a *assembly) backSide(i int32, side int) (int, error) {
	j, back := a.links[i][side], (side+2)&3
	if a.rotated {
		back = slices.Index(a.links[j][:], i)
	}
	switch {
	case i == j:
		return 0, fmt.Errorf("the links form a loop: piece %v has itself %s", a.id(i), a.sideName(side))
	case back < 0:
		return 0, fmt.Errorf("a one-way link: piece %v has %v %s, but piece %[2]v does not have %[1]v",
			a.id(i), a.id(j), a.sideName(side))
	case a.links[j][back] != i:
		return 0, fmt.Errorf("a one-way link: piece %v has %v %s, but piece %[2]v has %[4]v %s",
			a.id(i), a.id(j), a.sideName(side), a.pieces[j].Sides[back], a.sideName(back))
	}
	return back, nil
}

// walk lays out each group around its first record, breadth first.
func (a *assembly) walk() error {
	// One-way links go first: a mistyped id would otherwise show as some distant symptom.
	for i, links := range a.links {
		for side, j := range links {
			if j == nobody || a.isLost(j) {
				continue
			}
			if _, err := a.backSide(int32(i), side); err != nil {
				return err
			}
		}
	}
	a.spots, a.turns = make([]spot, len(a.pieces)+len(a.lost)), make([]int8, len(a.pieces))
	a.groupOf = slices.Repeat([]int32{nobody}, len(a.pieces))
	queue := make([]int32, 0, len(a.pieces))
	for first := range int32(len(a.pieces)) {
		if a.groupOf[first] != nobody {
			continue
		}
		start, group := len(queue), int32(len(a.groups))
		queue, a.groupOf[first] = append(queue, first), group
		for next := start; next < len(queue); next++ {
			i := queue[next]
			for side, j := range a.links[i] {
				if j == nobody || a.isLost(j) {
					continue
				}
				if a.groupOf[j] == nobody {
					back, _ := a.backSide(i, side)
					a.spots[j], a.turns[j] = a.beside(i, side), int8(a.facing(i, side)+2-back)&3
					queue, a.groupOf[j] = append(queue, j), group
				}
				// Each link is checked from both ends, which also checks the turns.
				if a.spots[j] != a.beside(i, side) {
					return fmt.Errorf("the links form a loop: piece %v has %v %s, "+
						"but other links put piece %[2]v elsewhere", a.id(i), a.id(j), a.sideName(side))
				}
			}
		}
		a.groups = append(a.groups, queue[start:])
	}
	return nil
}
