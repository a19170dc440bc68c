package study

import (
	"maps"
	"slices"
)

// A Sweep follows the competitors as one parameter of a family varies.
type Sweep struct {
	Family    string // empty if the sweep is over all boards
	Parameter string
	Values    []float64    // ascending
	Boards    [][]*Board   // for each value
	Summaries [][]*Summary // for each value, of the competitors that ran any of its boards
}

// A Grid shows where the hard boards lie as two parameters of a family vary.
type Grid struct {
	Family string
	X, Y   string
	Xs, Ys []float64
	Cells  [][]*Summary // of the virtual best, by y and then x, perhaps of no runs
}

// Sweeps returns a sweep for each parameter that varies within a family. If
// none does, it sweeps the size over all boards: open cells, an exact cover's options,
// or the pieces of a strip or a box.
func (s *Study) Sweeps() (sweeps []Sweep) {
	for _, g := range s.Families {
		for _, parameter := range swept(g.Boards) {
			sweeps = append(sweeps, s.sweep(g.Family, parameter, split(g.Boards, parameter)))
		}
	}
	if len(sweeps) > 0 {
		return sweeps
	}
	bySize := func(name string, size func(*Board) int) {
		if bands := bandsOfSize(s.Boards, size); len(bands) > 1 {
			sweeps = append(sweeps, s.sweep("", name, bands))
		}
	}
	bySize("open cells", func(b *Board) int { return b.Cells })
	bySize("options", func(b *Board) int { return b.Options })
	if s.Packs() {
		bySize("pieces", func(b *Board) int { return b.Pieces })
	}
	return sweeps
}

func (s *Study) sweep(family, parameter string, boards map[float64][]*Board) Sweep {
	sweep := Sweep{Family: family, Parameter: parameter, Values: slices.Sorted(maps.Keys(boards))}
	for _, value := range sweep.Values {
		sweep.Boards = append(sweep.Boards, boards[value])
		sweep.Summaries = append(sweep.Summaries, s.Summaries(commonGround(boards[value])...))
	}
	return sweep
}

// Grids returns a grid for every two parameters that vary independently within a family.
func (s *Study) Grids() []Grid {
	var grids []Grid
	for _, g := range s.Families {
		parameters := swept(g.Boards)
		for i, x := range parameters {
			for _, y := range parameters[i+1:] {
				if grid, crossed := s.grid(g, x, y); crossed {
					grids = append(grids, grid)
				}
			}
		}
	}
	return grids
}

// grid also reports whether the parameters are crossed, and do not just move together.
func (s *Study) grid(g *Group, x, y string) (grid Grid, crossed bool) {
	rows := split(g.Boards, y)
	grid = Grid{Family: g.Family, X: x, Y: y}
	grid.Xs, grid.Ys = slices.Sorted(maps.Keys(split(g.Boards, x))), slices.Sorted(maps.Keys(rows))
	filled := 0
	for _, value := range grid.Ys {
		var row []*Summary
		cells := split(rows[value], x)
		for _, value := range grid.Xs {
			row = append(row, s.virtualBest(cells[value]))
		}
		grid.Cells, filled = append(grid.Cells, row), filled+len(cells)
	}
	return grid, filled > max(len(grid.Xs), len(grid.Ys))
}

// swept returns the parameters that have several values among boards.
func swept(boards []*Board) []string {
	first, varies := map[string]float64{}, map[string]bool{}
	for _, board := range boards {
		for name, value := range board.Parameters {
			if earlier, met := first[name]; !met {
				first[name] = value
			} else if earlier != value {
				varies[name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(varies))
}

// split sorts the boards that have a parameter by its value.
func split(boards []*Board, parameter string) map[float64][]*Board {
	parts := map[float64][]*Board{}
	for _, board := range boards {
		if value, has := board.Parameters[parameter]; has {
			parts[value] = append(parts[value], board)
		}
	}
	return parts
}

// bandsOfSize sorts the boards that have a size into bands, each under the size of its middle
// board. It returns none if the boards are too few for the bands to have medians worth the name.
func bandsOfSize(boards []*Board, size func(*Board) int) map[float64][]*Board {
	const fewestInABand = 3 // on average
	boards = filter(boards, func(b *Board) bool { return size(b) > 0 })
	bySize := map[float64][]*Board{}
	for _, band := range bands(boards, func(b *Board) float64 { return float64(size(b)) }) {
		bySize[float64(size(band[(len(band)-1)/2]))] = band
	}
	if len(boards) < fewestInABand*len(bySize) {
		return nil
	}
	return bySize
}
