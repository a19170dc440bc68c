package skyline

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/packlab/packlab/internal/brute"
	"github.com/packlab/packlab/puzzle"
)

// tiny returns a small open board with random pieces of its area, which tile it
// about half the time.
func tiny(t testing.TB, seed uint64) (*puzzle.Puzzle, brute.Puzzle) {
	rng := rand.New(rand.NewPCG(seed, 0))
	height, width := 2+rng.IntN(7), 2+rng.IntN(7)
	if rng.IntN(3) == 0 {
		width = height
	}
	oracle := brute.Puzzle{Board: slices.Repeat([]string{strings.Repeat("0", width)}, height), Rotate: rng.IntN(3) > 0}
	var pieces []puzzle.Piece
	for left := height * width; left > 0; {
		piece := puzzle.Piece{H: 1 + rng.IntN(min(height, 5)), W: 1 + rng.IntN(min(width, 5))}
		if len(pieces) > 0 && rng.IntN(3) == 0 {
			piece = pieces[rng.IntN(len(pieces))]
		}
		if piece.H*piece.W <= left {
			left -= piece.H * piece.W
			pieces, oracle.Pieces = append(pieces, piece), append(oracle.Pieces, [2]int{piece.H, piece.W})
		}
	}
	p := open(t, height, width, pieces)
	p.NoRotate = !oracle.Rotate
	return p, oracle
}

// Verdicts would hide an unsound bound, as most tilings have many mirror images and
// rearrangements. So every state on the way to any tiling is put to every bound.
func TestBoundsPassEveryStateThatCanBeCompleted(t *testing.T) {
	live, cut := 0, 0
	for seed := range uint64(1500) {
		p, oracle := tiny(t, seed)
		if len(p.Pieces) > 8 {
			continue
		}
		b := newBox(p)
		var completes func(o skyline, stock []shape) bool
		completes = func(o skyline, stock []shape) (can bool) {
			if len(o) == 1 {
				return true
			}
			v := o.tightest()
			for i, l := range stock {
				rest := slices.Clone(stock)
				rest[i].count--
				rest = slices.DeleteFunc(rest, func(l shape) bool { return l.count == 0 })
				for turn := range b.orientations(l) {
					w, h := turn.sides(l)
					can = w <= v.width && h <= v.room && completes(o.appendFilled(nil, &v, w, h), rest) || can
				}
			}
			passes := b.largestFit(o, stock) && b.enoughSmall(o, stock) && o.isMadeOf(shortSums(stock, b.turns))
			switch {
			case can && !passes:
				t.Fatalf("%+v: skyline %v with %v is cut, but can be completed", oracle, o, stock)
			case can:
				live++
			case !passes:
				cut++
			}
			return can
		}
		if completes(emptySkyline(b.width, b.height), b.shapes) != (oracle.Count(1) > 0) {
			t.Fatalf("filling valleys and brute force disagree on %+v", oracle)
		}
	}
	if min(live, cut) < 10_000 {
		t.Errorf("only %d live and %d cut states were seen", live, cut)
	}
}

func TestExhaustiveSearchTilesLongSides(t *testing.T) {
	for seed := range uint64(100) {
		p := dissection{height: 300, width: 1000, pieces: 9, wheels: 0.5, noRotate: seed%2 == 0}.cut(t, seed)
		if result := solve(t, with("beam=off,glue=off"), p, puzzle.Options{}); result.Status != puzzle.Solved {
			t.Fatalf("%v: %v, %s", p.Pieces, result.Status, result.Reason)
		}
	}
}

// The partridge puzzle has k squares of side k for k up to n, and no tiling for n from 2 to 7.
func partridge(t testing.TB, n int) *puzzle.Puzzle {
	var pieces []puzzle.Piece
	for k := 1; k <= n; k++ {
		pieces = append(pieces, slices.Repeat([]puzzle.Piece{{H: k, W: k}}, k)...)
	}
	return open(t, n*(n+1)/2, n*(n+1)/2, pieces)
}

func TestPartridgeIsRefuted(t *testing.T) {
	for n := 2; n <= 6; n++ {
		result := solve(t, New(), partridge(t, n), puzzle.Options{})
		if result.Status != puzzle.Infeasible || result.Reason == "" {
			t.Errorf("partridge %d: %v, %q", n, result.Status, result.Reason)
		}
	}
}
