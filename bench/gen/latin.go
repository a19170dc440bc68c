package gen

import (
	"fmt"
	"slices"
)

// A square has a symbol, from 0, in each cell.
type square [][]int

// latinCompletion empties so many cells of a random Latin square. These are the "quasigroups
// with holes" of Achlioptas, Gomes, Kautz and Selman ("Generating satisfiable problem instances", 2000).
func latinCompletion(rng *random, side, empty int) (string, error) {
	return completion(rng, randomLatin(rng, side), 0, empty), nil
}

// sudoku empties so many cells of a random sudoku. It may then have several solutions.
func sudoku(rng *random, side, empty int) (string, error) {
	box := 1
	for box*box < side {
		box++
	}
	if box*box != side {
		return "", fmt.Errorf("size is the side of the grid, a square number such as 9, 16 or 25, not %d", side)
	}
	return completion(rng, randomSudoku(rng, box), box, empty), nil
}

// randomLatin adds one row after another, each a random matching of the columns with
// the symbols that they lack. By Hall's theorem there always is one.
func randomLatin(rng *random, side int) (rows square) {
	lacks := make([][]int, side)
	for col := range lacks {
		lacks[col] = upTo(side)
	}
	for range side {
		row, columnOf := make([]int, side), slices.Repeat([]int{-1}, side)
		var tried []bool
		var match func(col int) bool
		match = func(col int) bool {
			for _, symbol := range lacks[col] {
				if tried[symbol] {
					continue
				}
				if tried[symbol] = true; columnOf[symbol] < 0 || match(columnOf[symbol]) {
					row[col], columnOf[symbol] = symbol, col
					return true
				}
			}
			return false
		}
		columns := upTo(side)
		shuffle(rng, columns)
		for _, col := range columns {
			shuffle(rng, lacks[col])
			tried = make([]bool, side)
			match(col)
		}
		for col, symbol := range row {
			lacks[col] = slices.DeleteFunc(lacks[col], func(s int) bool { return s == symbol })
		}
		rows = append(rows, row)
	}
	return rows
}

// randomSudoku stirs a regular grid. Two rows of one band may trade their symbols in any
// set of columns in which they have the same ones, and likewise two columns.
func randomSudoku(rng *random, box int) square {
	side := box * box
	grid := make(square, side)
	for _, c := range block(side, side) {
		grid[c.row] = append(grid[c.row], (c.row%box*box+c.row/box+c.col)%side)
	}
	for range 100 {
		for range 4 * side {
			band := box * rng.below(box)
			a, b := grid[band+rng.below(box)], grid[band+rng.below(box)]
			col := rng.below(side)
			for lost := a[col]; ; {
				next := slices.Index(a, b[col])
				if a[col], b[col] = b[col], a[col]; a[col] == lost {
					break
				}
				col = next
			}
		}
		for row := range side {
			for col := range row {
				grid[row][col], grid[col][row] = grid[col][row], grid[row][col]
			}
		}
	}
	return grid
}

// completion is the problem of refilling so many random cells of a square, whose boxes have
// the given side, or 0. It has an item for each empty cell, and for each symbol that a row,
// column or box lacks. An option is a symbol that the filled cells allow in an empty one.
func completion(rng *random, full square, box, empty int) string {
	side := len(full)
	cells := upTo(side * side)
	shuffle(rng, cells)
	cells = slices.Sorted(slices.Values(cells[:empty]))
	name := func(kind string, a, b int) string { return fmt.Sprintf("%s%d_%d", kind, a, b) }
	itemsOf := func(cell, symbol int) []string {
		row, col := cell/side, cell%side
		items := []string{name("p", row, col), name("r", row, symbol), name("c", col, symbol)}
		if box > 0 {
			items = append(items, name("b", row/box*box+col/box, symbol))
		}
		return items
	}

	var s sheet
	wanted := map[string]bool{}
	for _, cell := range cells {
		for _, item := range itemsOf(cell, full[cell/side][cell%side]) {
			s.primary, wanted[item] = append(s.primary, item), true
		}
	}
	slices.Sort(s.primary) // or neighbours in the list would give the solution away
	for _, cell := range cells {
		for symbol := range side {
			items := itemsOf(cell, symbol)
			if !slices.ContainsFunc(items, func(item string) bool { return !wanted[item] }) {
				s.option(items...)
			}
		}
	}
	return s.text()
}

func upTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}
