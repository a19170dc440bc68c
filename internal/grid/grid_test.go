package grid

import (
	"math/rand/v2"
	"testing"

	"github.com/packlab/packlab/puzzle"
)

func TestWordOperationsMatchCellByCell(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	for range 300 {
		height, width := 1+rng.IntN(6), []int{1, 7, 63, 64, 65, 128, 200}[rng.IntN(7)]
		rect := func() puzzle.Rect {
			r := puzzle.Rect{Row: rng.IntN(height), Col: rng.IntN(width)}
			r.H, r.W = 1+rng.IntN(height-r.Row), 1+rng.IntN(width-r.Col)
			return r
		}
		g, set := New(height, width), map[[2]int]bool{}
		for _, r := range []puzzle.Rect{{H: height, W: width}, rect(), rect()} {
			g.Flip(r)
			for i := range r.H * r.W {
				cell := [2]int{r.Row + i/r.W, r.Col + i%r.W}
				set[cell] = !set[cell]
			}
		}
		size, anchors := rect(), New(height, width)
		g.Anchors(anchors, size.H, size.W)
		for cell := range height * width {
			row, col, fits := cell/width, cell%width, true
			for i := range size.H * size.W {
				fits = fits && set[[2]int{row + i/size.W, col + i%size.W}]
			}
			end, limit := col, col+1+rng.IntN(width+70)
			for end < limit && g.At(row, end) == g.At(row, col) {
				end++
			}
			if got := g.RunEnd(row, col, limit); got != end {
				t.Fatalf("the run from row %d, column %d ends at %d, not %d", row, col, end, got)
			}
			if g.At(row, col) != set[[2]int{row, col}] || anchors.At(row, col) != fits ||
				g.Holds(puzzle.Rect{Row: row, Col: col, H: size.H, W: size.W}) != fits {
				t.Fatalf("wrong at row %d, column %d for %dx%d", row, col, size.H, size.W)
			}
		}
	}
}
