package puzzle

import (
	"cmp"
	"slices"
)

// A tint is a colour for SVG, and one like it among a terminal's 256.
type tint struct {
	hex  string
	ansi int
}

// Tints are pale, so that black numbers and outlines carry the drawing in grey print too.
var (
	pieceTints = [...]tint{
		{"#a9cdf0", 153}, {"#ffd3a1", 223}, {"#b5e0b0", 151}, {"#f6b3b3", 217}, {"#d3c2f0", 183},
		{"#fbf0a6", 229}, {"#a8e3de", 116}, {"#f5c6e4", 218}, {"#dccbb2", 180}, {"#d9eba3", 193},
	}
	positiveTint = tint{"#ee7c62", 209}
	negativeTint = tint{"#62a0da", 111}
)

// tintTiles gives each tile a tint that none of its neighbours has, where one is
// left. Tiles go by falling perimeter: few that long can surround the next.
func tintTiles(board Board, tiles []tile) []tint {
	order := make([]int, len(tiles))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Compare(tiles[b].H+tiles[b].W, tiles[a].H+tiles[a].W)
	})
	// Each tile writes 1 + its tint on its rim. The array has a margin of one cell.
	// Along a vast side, one of its cells stands for several of the board's.
	const longest = 4096
	down, across := 1+(board.Height()-1)/longest, 1+(board.Width()-1)/longest
	stride := board.Width()/across + 3
	rims := make([]uint8, (board.Height()/down+3)*stride)
	walk := func(top, left, bottom, right int, visit func(cell *uint8)) {
		for col := left; col <= right; col++ {
			visit(&rims[top*stride+col])
			visit(&rims[bottom*stride+col])
		}
		for row := top; row <= bottom; row++ {
			visit(&rims[row*stride+left])
			visit(&rims[row*stride+right])
		}
	}
	tints := make([]tint, len(tiles))
	for turn, i := range order {
		r := tiles[i].Rect
		r = Rect{r.Row / down, r.Col / across, max(r.H/down, 1), max(r.W/across, 1)}
		var taken [1 + len(pieceTints)]bool
		walk(r.Row, r.Col, r.Row+r.H+1, r.Col+r.W+1, func(cell *uint8) { taken[*cell] = true })
		choice := turn % len(pieceTints)
		for tries := 0; taken[1+choice] && tries < len(pieceTints); tries++ {
			choice = (choice + 1) % len(pieceTints)
		}
		walk(r.Row+1, r.Col+1, r.Row+r.H, r.Col+r.W, func(cell *uint8) { *cell = uint8(1 + choice) })
		tints[i] = pieceTints[choice]
	}
	return tints
}
