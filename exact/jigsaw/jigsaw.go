// Package jigsaw assembles a rectangular jigsaw from records of each piece's
// neighbours, as in TopCoder's solveJigsaw, and also when records are lost or turned.
//
// A walk along the links lays out each group of records that are linked to one
// another, and checks every link on the way. Groups are then joined at the lost
// pieces that they both mention. Time and memory are linear in the records.
package jigsaw

import (
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/packlab/packlab/exact/missing"
)

// MaxPieces is the limit on the pieces of a jigsaw, lost ones included.
const MaxPieces = 10_000_000

// An ID names a piece.
type ID uint64

// None stands for no neighbour, and is no piece's ID.
const None ID = math.MaxUint64

// String returns the number, or N for None.
func (id ID) String() string {
	if id == None {
		return "N"
	}
	return strconv.FormatUint(uint64(id), 10)
}

// MarshalJSON writes the number, or null for None.
func (id ID) MarshalJSON() ([]byte, error) {
	if id == None {
		return []byte("null"), nil
	}
	return strconv.AppendUint(nil, uint64(id), 10), nil
}

// A Piece is one record: an ID, and the neighbours to the north, east, south and west.
type Piece struct {
	ID    ID
	Sides [4]ID
}

// Options say how to read the records. The zero value works.
type Options struct {
	// Rotated means that each record lists its neighbours clockwise from an
	// unknown side. The first record is taken to lie unturned.
	Rotated bool
}

// A Grid is an assembled jigsaw.
type Grid struct {
	Rows int `json:"rows"`
	Cols int `json:"cols"`
	// Order has the IDs row by row, lost pieces included. It has None where no
	// record mentions the piece.
	Order []ID `json:"order"`
	// Turns, if the records were Rotated, says for each piece of Order which way
	// the first side of its record faces: 0 north, 1 east, 2 south, 3 west, or -1
	// if the record is lost.
	Turns []int `json:"turns,omitempty"`
	// Missing lists the pieces that have no record, row by row.
	Missing []Gap `json:"missing,omitempty"`
	// OpenEdges names the edges, such as "south", along which every record is
	// lost. The jigsaw may have gone on beyond them.
	OpenEdges []string `json:"open_edges,omitempty"`
}

// A Gap is the place of a piece that has no record.
type Gap struct {
	ID ID     `json:"id"` // None if no record mentions it
	At string `json:"at"` // its label: B3 is the third piece of the second row
}

func (g Gap) String() string {
	if g.ID == None {
		return "a piece that no record mentions is missing at " + g.At
	}
	return fmt.Sprintf("piece %v is missing at %s", g.ID, g.At)
}

// Solve assembles the pieces, which may come in any order. Its error names the
// pieces that are inconsistent.
func Solve(pieces []Piece, options Options) (Grid, error) {
	switch {
	case len(pieces) == 0:
		return Grid{}, errors.New("there are no pieces")
	case len(pieces) > MaxPieces:
		return Grid{}, errTooMany
	}
	a := &assembly{pieces: pieces, rotated: options.Rotated}
	for _, step := range []func() error{a.index, a.walk, a.join, a.checkOutline} {
		if err := step(); err != nil {
			return Grid{}, err
		}
	}
	return a.grid()
}

var errTooMany = fmt.Errorf("the jigsaw is past the limit of %d pieces", MaxPieces)

// checkOutline makes sure that every N lies on the rectangle around all the
// pieces. Any spot left empty inside it then borders on lost pieces alone.
func (a *assembly) checkOutline() error {
	for i, piece := range a.pieces {
		for side, neighbour := range piece.Sides {
			facing := a.facing(int32(i), side)
			if neighbour == None && a.spots[i].reach(facing) != a.frame.reach[facing] {
				return fmt.Errorf("the outline is no rectangle: piece %v has no neighbour %s, "+
					"yet piece %v lies beyond that edge",
					piece.ID, a.sideName(side), a.id(a.frame.furthest[facing]))
			}
		}
	}
	return nil
}

// grid writes the assembly out.
func (a *assembly) grid() (Grid, error) {
	reach := func(side int) int { return int(a.frame.reach[side]) }
	g := Grid{Rows: reach(north) + reach(south) + 1, Cols: reach(west) + reach(east) + 1}
	if g.Rows > MaxPieces/g.Cols {
		return Grid{}, fmt.Errorf("the pieces span %d x %d: %w", g.Rows, g.Cols, errTooMany)
	}
	g.Order = make([]ID, g.Rows*g.Cols)
	turns := make([]int, len(g.Order))
	for cell := range g.Order {
		g.Order[cell], turns[cell] = None, -1
	}
	for i, at := range a.spots {
		cell := (int(at.row)+reach(north))*g.Cols + int(at.col) + reach(west)
		g.Order[cell] = a.id(int32(i))
		if !a.isLost(int32(i)) {
			turns[cell] = int(a.turns[i])
		}
	}
	for cell, turn := range turns {
		if turn < 0 {
			g.Missing = append(g.Missing, Gap{g.Order[cell], missing.Label(cell/g.Cols, cell%g.Cols)})
		}
	}
	for side, name := range compass {
		if !a.frame.closed[side] {
			g.OpenEdges = append(g.OpenEdges, name)
		}
	}
	if a.rotated {
		g.Turns = turns
	}
	return g, nil
}
