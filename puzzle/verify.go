package puzzle

import "fmt"

// Verify returns nil if solution is a tiling of p, and otherwise its first
// fault. It paints the pieces cell by cell and shares no code with any solver.
// Messages count pieces from 1, and rows and columns from 0 as a Placement does.
func Verify(p *Puzzle, solution Solution) error {
	if err := p.Validate(); err != nil {
		return err
	}
	if len(solution) != len(p.Pieces) {
		return fmt.Errorf("%d placements for %d pieces", len(solution), len(p.Pieces))
	}
	height, width := p.Board.Height(), p.Board.Width()
	covered := make([]bool, height*width)
	for i, at := range solution {
		h, w := p.Pieces[i].H, p.Pieces[i].W
		if at.Turned {
			if p.NoRotate {
				return fmt.Errorf("piece %d is turned, and pieces may not turn", i+1)
			}
			if p.Upright[i] {
				return fmt.Errorf("piece %d is turned, and may not turn", i+1)
			}
			h, w = w, h
		}
		if given, ok := p.Placed[i]; ok && at != given {
			return fmt.Errorf("piece %d is not where it was placed in advance", i+1)
		}
		if at.Row < 0 || at.Col < 0 || at.Row > height-h || at.Col > width-w {
			return fmt.Errorf("piece %d at row %d, column %d leaves the board", i+1, at.Row, at.Col)
		}
		for row := at.Row; row < at.Row+h; row++ {
			for col := at.Col; col < at.Col+w; col++ {
				if !p.Board.Open(row, col) {
					return fmt.Errorf("piece %d covers the solid cell at row %d, column %d", i+1, row, col)
				}
				if covered[row*width+col] {
					return fmt.Errorf("piece %d overlaps an earlier piece at row %d, column %d", i+1, row, col)
				}
				covered[row*width+col] = true
			}
		}
	}
	for cell, done := range covered {
		if row, col := cell/width, cell%width; !done && !p.Waste && p.Board.Open(row, col) {
			return fmt.Errorf("the cell at row %d, column %d stays open", row, col)
		}
	}
	return nil
}
