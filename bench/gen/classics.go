package gen

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/packlab/packlab/puzzle"
)

// classicSize is the size at which the classics are best known.
const classicSize = 8

func (f *family) classicBoard(size int) (*puzzle.Puzzle, error) {
	size = cmp.Or(size, classicSize)
	p, err := f.classic(size)
	if err != nil {
		return nil, err
	}
	p.Name = fmt.Sprintf("%s-%d", f.name, size)
	return p, nil
}

// partridge rests on 1³ + ... + n³ = (1 + ... + n)².
func partridge(order int) (*puzzle.Puzzle, error) {
	side := order * (order + 1) / 2
	if side > puzzle.MaxPieces { // there are as many as that
		return nil, fmt.Errorf("%d pieces are past the limit of %d", side, puzzle.MaxPieces)
	}
	board, err := puzzle.NewBoard(side, side, nil)
	if err != nil {
		return nil, err
	}
	p := &puzzle.Puzzle{Board: board}
	for k := 1; k <= order; k++ {
		p.Pieces = append(p.Pieces, slices.Repeat([]puzzle.Piece{{H: k, W: k}}, k)...)
	}
	// These orders have been searched in full: OEIS A381976.
	switch {
	case order == 1 || order == 8 || order == 9:
		p.Expect = puzzle.Solved
	case order < 8:
		p.Expect = puzzle.Infeasible
	}
	return p, nil
}

// mutilated lacks two cells of one colour, and a domino covers one of each.
func mutilated(side int) (*puzzle.Puzzle, error) {
	if side%2 != 0 || side < 4 {
		return nil, errors.New("size must be even and at least 4")
	}
	return dominoes(side, side*side-2, puzzle.Infeasible, func(row, col int) bool {
		return row+col != 0 && row+col != 2*(side-1)
	})
}

// aztec has 2^(n(n+1)/2) tilings, as Elkies, Kuperberg, Larsen and Propp showed.
func aztec(order int) (*puzzle.Puzzle, error) {
	p, err := dominoes(2*order, 2*order*(order+1), puzzle.Solved, func(row, col int) bool {
		return abs(2*row+1-2*order)+abs(2*col+1-2*order) <= 2*order
	})
	if err == nil {
		p.Tilings = new(big.Int).Lsh(big.NewInt(1), uint(order*(order+1)/2))
	}
	return p, err
}

func dominoes(side, area int, expect puzzle.Status, open func(row, col int) bool) (*puzzle.Puzzle, error) {
	if area/2 > puzzle.MaxPieces {
		return nil, fmt.Errorf("%d dominoes are past the limit of %d pieces", area/2, puzzle.MaxPieces)
	}
	board, err := puzzle.NewBoard(side, side, open)
	pieces := slices.Repeat([]puzzle.Piece{{H: 1, W: 2}}, area/2)
	return &puzzle.Puzzle{Board: board, Pieces: pieces, Expect: expect}, err
}
