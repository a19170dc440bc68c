package gen

// This file has the ten standard classes of two-dimensional packing, as strips.
// Classes 1 to 6 are Berkey and Wang's (1987), and 7 to 10 are Martello and Vigo's
// (1998). We draw from their distributions: the published instances are other draws.

import (
	"cmp"
	"fmt"

	"github.com/packlab/packlab/puzzle"
)

var classFamilies = []family{
	uniformClass(1, 10, 10),
	uniformClass(2, 30, 10),
	uniformClass(3, 40, 35),
	uniformClass(4, 100, 35),
	uniformClass(5, 100, 100),
	uniformClass(6, 300, 100),
	mixedClass(7, 0),
	mixedClass(8, 1),
	mixedClass(9, 2),
	mixedClass(10, 3),
}

// classPieces is the least of the five numbers of pieces that the literature uses.
const classPieces = 20

// A pieceType draws each side evenly, from that of least to that of most.
type pieceType struct {
	name        string
	least, most puzzle.Piece
}

func (t pieceType) draw(rng *random) puzzle.Piece {
	return puzzle.Piece{H: rng.between(t.least.H, t.most.H), W: rng.between(t.least.W, t.most.W)}
}

// mixedTypes are the pieces of classes 7 to 10, whose strips are 100 wide.
var mixedTypes = []pieceType{
	{"wide", puzzle.Piece{H: 1, W: 67}, puzzle.Piece{H: 50, W: 100}},
	{"tall", puzzle.Piece{H: 67, W: 1}, puzzle.Piece{H: 100, W: 50}},
	{"large", puzzle.Piece{H: 50, W: 50}, puzzle.Piece{H: 100, W: 100}},
	{"small", puzzle.Piece{H: 1, W: 1}, puzzle.Piece{H: 50, W: 50}},
}

func uniformClass(number, width, longest int) family {
	only := pieceType{least: unit, most: puzzle.Piece{H: longest, W: longest}}
	return class(number, width, fmt.Sprint("sides from 1 to ", longest), only.draw)
}

// mixedClass draws its own type 7 times in 10, and each of the other three once.
func mixedClass(number, own int) family {
	draw := func(rng *random) puzzle.Piece {
		lot := rng.below(10)
		if lot >= len(mixedTypes) {
			lot = own
		}
		return mixedTypes[lot].draw(rng)
	}
	return class(number, 100, "mostly "+mixedTypes[own].name+" pieces", draw)
}

func class(number, width int, description string, draw func(*random) puzzle.Piece) family {
	build := func(rng *random, spec Spec) (*puzzle.Puzzle, error) {
		pieces := make([]puzzle.Piece, cmp.Or(spec.Pieces, classPieces))
		for i := range pieces {
			pieces[i] = draw(rng)
		}
		return &puzzle.Puzzle{Width: width, Pieces: pieces, NoRotate: true}, nil
	}
	return family{
		name:    fmt.Sprint("class", number),
		summary: fmt.Sprintf("a standard strip, %d wide, with %s", width, description),
		uses:    []string{"pieces"},
		waste:   build,
	}
}
