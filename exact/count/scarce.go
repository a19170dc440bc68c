package count

import (
	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/work"
)

// A scarceShape is a shape that fits no later hole, and all its places in this
// one. In a ragged hole a large piece has few, and a small piece can spoil them
// all long before the search gets there.
type scarceShape struct {
	shape  int
	places []puzzle.Rect // lowest first
}

// findScarce looks at the holes that are no rectangles and are cheap to scan.
func (p *model) findScarce(meter *work.Meter) {
	const mostSteps, mostPlaces, placeBytes = 1 << 22, 64, 64
	for _, h := range p.holes {
		steps := h.height * h.width * len(p.shapes)
		if h.below == nil || steps > mostSteps || !meter.Spend(4*steps) {
			continue
		}
		for i, shape := range p.shapes {
			if row := p.lastRow[i] - h.firstRow; row < 0 || row >= h.height {
				continue
			}
			if places := h.places(shape, mostPlaces); places != nil {
				h.scarce = append(h.scarce, scarceShape{i, places})
				p.held += int64(placeBytes * (1 + len(places)))
			}
		}
	}
}

// places returns where a shape fits, lowest first, or nil if in more than most.
func (h *hole) places(shape puzzle.Shape, most int) (places []puzzle.Rect) {
	if h.transposed {
		shape.H, shape.W = shape.W, shape.H
	}
	orientations := shape.Orientations()
	for row := h.height - 1; row >= 0; row-- {
		for _, sides := range orientations {
			deep := 0 // columns up to col
			for col := range h.width {
				if deep++; h.depth(row, col) < sides[0] {
					deep = 0
				} else if deep >= sides[1] {
					places = append(places, puzzle.Rect{Row: row, Col: col + 1 - sides[1], H: sides[0], W: sides[1]})
				}
			}
		}
		if len(places) > most {
			return nil
		}
	}
	return places
}

// hasRoom reports false if a shape has fewer places below s than pieces left.
func (c *cursor) hasRoom(s skyline) bool {
	for _, scarce := range c.hole.scarce {
		wanted := c.stock.fields[scarce.shape].get(c.state)
		for i := 0; wanted > 0; i++ {
			if i == len(scarce.places) {
				return false
			}
			if c.meter.Spend(4); s.isAbove(scarce.places[i]) {
				wanted--
			}
		}
	}
	return true
}

// isAbove reports whether no cell of r is covered.
func (s skyline) isAbove(r puzzle.Rect) bool {
	end := 0
	for _, seg := range s {
		if end += seg.width; end > r.Col && seg.level > r.Row {
			return false
		}
		if end >= r.Col+r.W {
			break
		}
	}
	return true
}
