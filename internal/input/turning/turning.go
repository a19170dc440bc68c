// Package turning overrides what a file says about turning a puzzle's pieces. What
// the file claims of the puzzle was known under the other rule, and is dropped.
package turning

import "github.com/packlab/packlab/puzzle"

// Forbid spares the pieces that are placed turned in advance: how those lie is part
// of the puzzle, and no solver's choice.
func Forbid(p *puzzle.Puzzle) {
	if p.NoRotate {
		return
	}
	p.Upright = map[int]bool{}
	for i := range p.Pieces {
		if !p.Placed[i].Turned {
			p.Upright[i] = true
		}
	}
	if len(p.Upright) == len(p.Pieces) {
		p.NoRotate, p.Upright = true, nil
	}
	forget(p)
}

// Allow frees every piece that is not placed in advance.
func Allow(p *puzzle.Puzzle) {
	if p.NoRotate || len(p.Upright) > 0 {
		p.NoRotate, p.Upright = false, nil
		forget(p)
	}
}

func forget(p *puzzle.Puzzle) { p.Expect, p.Tilings, p.Optimum = puzzle.Unknown, nil, 0 }
