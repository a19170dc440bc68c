package grid

import "math/bits"

// A Corner is a grid point where the outline of the set cells turns. Its sign is
// the number of set cells to its top left and bottom right, less the other two: so
// it is 1 or -1, or twice that where two cells touch only at the point. The signs
// of regions that do not overlap add up to those of their union.
type Corner struct{ Row, Col, Sign int }

// Corners yields the corners in reading order.
func (g Grid) Corners(yield func(Corner) bool) {
	for row := 0; row <= g.H; row++ {
		var carryAbove, carryBelow uint64
		for i := 0; i<<6 <= g.W; i++ {
			var above, below uint64
			if i < g.Stride && row > 0 {
				above = g.Words[(row-1)*g.Stride+i]
			}
			if i < g.Stride && row < g.H {
				below = g.Words[row*g.Stride+i]
			}
			aboveLeft, belowLeft := above<<1|carryAbove, below<<1|carryBelow
			carryAbove, carryBelow = above>>63, below>>63
			odd, diagonal := above^below^aboveLeft^belowLeft, (above^below)&(above^aboveLeft)
			for turns := odd | diagonal; turns != 0; turns &= turns - 1 {
				at := bits.TrailingZeros64(turns) & 63
				sign := int(below>>at&1 + aboveLeft>>at&1 - above>>at&1 - belowLeft>>at&1)
				if !yield(Corner{row, i<<6 + at, sign}) {
					return
				}
			}
		}
	}
}
