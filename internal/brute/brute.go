// Package brute is the tests' oracle: a count of tilings too simple to be
// wrong, and tiny random puzzles to try it on. It shares no logic with a solver.
package brute

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// A Puzzle is a board drawn with '0' for open cells, and pieces as {h, w}. It
// marshals to the JSON of a puzzle.Puzzle.
type Puzzle struct {
	Board  []string `json:"board"`
	Pieces [][2]int `json:"pieces"`
	Rotate bool     `json:"rotate"`
}

// Count returns the number of tilings, equal pieces being interchangeable. It
// stops at limit, unless that is 0.
func (p Puzzle) Count(limit int) int {
	cells := make([][]byte, len(p.Board))
	for row, line := range p.Board {
		cells[row] = []byte(line)
	}
	key := func(h, w int) [2]int {
		if p.Rotate && h > w {
			return [2]int{w, h}
		}
		return [2]int{h, w}
	}
	stock, left := map[[2]int]int{}, len(p.Pieces)
	for _, piece := range p.Pieces {
		stock[key(piece[0], piece[1])]++
	}
	width, count := len(cells[0]), 0
	var cover func(cell int)
	cover = func(cell int) {
		row, col := cell/width, cell%width
		switch {
		case limit > 0 && count >= limit:
		case row == len(cells):
			if left == 0 {
				count++
			}
		case cells[row][col] != '0':
			cover(cell + 1)
		default:
			for h := 1; row+h <= len(cells); h++ {
				for w := 1; col+w <= width && isOpen(cells, row, col, h, w); w++ {
					if k := key(h, w); stock[k] > 0 {
						stock[k]--
						left--
						paint(cells, row, col, h, w, ' ')
						cover(cell + 1)
						paint(cells, row, col, h, w, '0')
						left++
						stock[k]++
					}
				}
			}
		}
	}
	cover(0)
	return count
}

func isOpen(cells [][]byte, row, col, h, w int) bool {
	for i := range h * w {
		if cells[row+i/w][col+i%w] != '0' {
			return false
		}
	}
	return true
}

func paint(cells [][]byte, row, col, h, w int, with byte) {
	for i := range h * w {
		cells[row+i/w][col+i%w] = with
	}
}

// Random returns a puzzle of at most side x side cells whose pieces have the
// area of its holes. It plants a tiling, and then often recuts pieces without
// regard to the board, so that puzzles with and without a tiling are both common.
func Random(seed uint64, side int) Puzzle {
	rng := rand.New(rand.NewPCG(seed, 0))
	height, width := side-rng.IntN(side)*rng.IntN(side)/side, side-rng.IntN(side)*rng.IntN(side)/side
	free, board := make([][]byte, height), make([][]byte, height)
	for row := range height {
		free[row], board[row] = make([]byte, width), make([]byte, width)
	}
	paint(free, 0, 0, height, width, '0')
	paint(board, 0, 0, height, width, ' ')

	p := Puzzle{Rotate: rng.IntN(4) > 0, Pieces: [][2]int{}}
	solid, longest := rng.IntN(3)*12, 2+rng.IntN(3)
	for cell := range height * width {
		row, col := cell/width, cell%width
		if free[row][col] != '0' || rng.IntN(100) < solid {
			continue
		}
		h, w := min(1+rng.IntN(longest), height-row), min(1+rng.IntN(longest), width-col)
		for !isOpen(free, row, col, h, w) {
			w--
		}
		if h*w == 1 && solid > 0 && rng.IntN(2) == 0 {
			continue
		}
		paint(free, row, col, h, w, ' ')
		paint(board, row, col, h, w, '0')
		p.Pieces = append(p.Pieces, [2]int{h, w})
	}
	for range min(rng.IntN(4), len(p.Pieces)/2) {
		rng.Shuffle(len(p.Pieces), func(i, j int) { p.Pieces[i], p.Pieces[j] = p.Pieces[j], p.Pieces[i] })
		a, b := p.Pieces[0], p.Pieces[1]
		area := a[0]*a[1] + b[0]*b[1]
		if h := 1 + rng.IntN(3); area%h == 0 && area/h <= side {
			p.Pieces = append(p.Pieces[2:], [2]int{h, area / h})
		} else {
			p.Pieces[0] = [2]int{a[1], a[0]}
		}
	}
	for _, line := range board {
		p.Board = append(p.Board, string(line))
	}
	return p
}

// Dissected cuts an open rectangle into a few pieces, often thick ones. One time in
// three it then recuts a piece, which may leave no tiling.
func Dissected(seed uint64) Puzzle {
	rng := rand.New(rand.NewPCG(seed, 1))
	height := 2 + rng.IntN(9)
	width := []int{height, 2 + rng.IntN(9)}[rng.IntN(2)]
	rows := slices.Repeat([]string{strings.Repeat("0", width)}, height)
	p := Puzzle{Board: rows, Pieces: [][2]int{{height, width}}, Rotate: rng.IntN(3) > 0}
	for range 3 + rng.IntN(7) {
		i, side := rng.IntN(len(p.Pieces)), rng.IntN(2)
		if part := p.Pieces[i]; part[side] > 1 {
			part[side] = 1 + rng.IntN(part[side]-1)
			p.Pieces[i][side] -= part[side]
			p.Pieces = append(p.Pieces, part)
		}
	}
	if piece := &p.Pieces[rng.IntN(len(p.Pieces))]; rng.IntN(3) == 0 && piece[0]%2 == 0 {
		*piece = [2]int{piece[0] / 2, 2 * piece[1]}
	}
	return p
}

// NearMiss returns an open rectangle of at most side x side cells, cut into pieces of
// which few are thin. Two of those are then recut, so that a proof that there is no
// tiling, if there is none, is seldom a plain colouring.
func NearMiss(seed uint64, side int) Puzzle {
	rng := rand.New(rand.NewPCG(seed, 2))
	height, width := side-rng.IntN(3), side-rng.IntN(3)
	rows := slices.Repeat([]string{strings.Repeat("0", width)}, height)
	p := Puzzle{Board: rows, Pieces: [][2]int{{height, width}}, Rotate: rng.IntN(3) == 0}
	for range 3 * side {
		piece, axis := &p.Pieces[rng.IntN(len(p.Pieces))], rng.IntN(2)
		if cut := 2 + rng.IntN(2); piece[axis] > cut && (piece[axis] > cut+1 || rng.IntN(4) == 0) {
			other := *piece
			piece[axis], other[axis] = cut, other[axis]-cut
			p.Pieces = append(p.Pieces, other)
		}
	}
	for range 50 {
		i, k := rng.IntN(len(p.Pieces)), rng.IntN(len(p.Pieces))
		h, w, other := 1+rng.IntN(4), 1+rng.IntN(4), 1+rng.IntN(4)
		rest := p.Pieces[i][0]*p.Pieces[i][1] + p.Pieces[k][0]*p.Pieces[k][1] - h*w
		if i != k && rest > 0 && rest%other == 0 && rest/other <= width {
			p.Pieces[i], p.Pieces[k] = [2]int{h, w}, [2]int{other, rest / other}
			break
		}
	}
	return p
}
