package gen

import (
	"crypto/sha256"
	"fmt"
	"math"
	"testing"

	"github.com/packlab/packlab/puzzle"
)

// If this fails, published experiments no longer reproduce. Undo the change.
func TestTheClassesNeverChange(t *testing.T) {
	hash := sha256.New()
	for _, family := range classFamilies {
		for _, pieces := range []int{0, 60} {
			for _, p := range boards(t, Spec{Family: family.name, Pieces: pieces, Count: 2, Seed: 7}) {
				fmt.Fprintln(hash, p.Name, p.Pieces, p.Width, p.NoRotate)
			}
		}
	}
	if got, want := fmt.Sprintf("%.8x", hash.Sum(nil)), "0cf0e4c0506466af"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheClassesHaveTheirDistributions(t *testing.T) {
	// The mean width and height of a wide, a tall, a large and a small piece are
	// 83.5 and 25.5, 25.5 and 83.5, 75 and 75, and 25.5 and 25.5.
	mixed := func(own float64) float64 { return 0.6*own + 0.1*(83.5+25.5+75+25.5) }
	for i, want := range []struct {
		width, longest int
		meanW, meanH   float64
	}{
		{10, 10, 5.5, 5.5}, {30, 10, 5.5, 5.5}, {40, 35, 18, 18}, {100, 35, 18, 18},
		{100, 100, 50.5, 50.5}, {300, 100, 50.5, 50.5},
		{100, 100, mixed(83.5), mixed(25.5)}, {100, 100, mixed(25.5), mixed(83.5)},
		{100, 100, mixed(75), mixed(75)}, {100, 100, mixed(25.5), mixed(25.5)},
	} {
		const n = 20_000
		p := boards(t, Spec{Family: fmt.Sprint("class", i+1), Pieces: n})[0]
		var sum puzzle.Piece
		shortest, longest := math.MaxInt, 0
		for _, piece := range p.Pieces {
			sum.H, sum.W = sum.H+piece.H, sum.W+piece.W
			shortest, longest = min(shortest, piece.H, piece.W), max(longest, piece.H, piece.W)
		}
		if p.Width != want.width || !p.NoRotate || len(p.Pieces) != n || shortest != 1 || longest != want.longest {
			t.Errorf("%s is %d wide, with sides from %d to %d", p.Name, p.Width, shortest, longest)
		}
		w, h := float64(sum.W)/n, float64(sum.H)/n
		if math.Abs(w/want.meanW-1) > 0.02 || math.Abs(h/want.meanH-1) > 0.02 {
			t.Errorf("%s has a mean width of %.1f and height of %.1f, want %+v", p.Name, w, h, want)
		}
	}
}
