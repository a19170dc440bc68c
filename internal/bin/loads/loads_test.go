package loads

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/packlab/packlab/internal/sums"
)

func free(int) bool { return true }

// small returns a program of a few pieces, of which some have two sizes, or only some starts.
func small(rng *rand.Rand) *Program {
	width, pieces, area := 4+rng.IntN(5), 3+rng.IntN(3), 0
	var options []Option
	for piece := range pieces {
		for range 1 + rng.IntN(2) {
			o := Option{Piece: piece, H: 1 + rng.IntN(6), W: 1 + rng.IntN(width)}
			if o.Last = width - o.W; rng.IntN(3) == 0 {
				o.Starts = sums.New(o.Last)
				o.Starts.Put(o.Last)
				o.Starts.Put(rng.IntN(o.Last + 1))
			}
			options = append(options, o)
		}
		area += options[len(options)-1].H * options[len(options)-1].W
	}
	return New(area/width+rng.IntN(4), width, pieces, options, free)
}

// each tries all starts of the pieces from one on, and calls found with those that overload no column.
func (p *Program) each(piece int, loads []int, chosen []share, found func([]share)) {
	if piece == p.pieces {
		found(chosen)
		return
	}
	for i, o := range p.Options {
		for start := 0; o.Piece == piece && start <= o.Last; start++ {
			more := slices.Clone(loads)
			for column := range o.W {
				more[start+column] += o.H
			}
			if p.allows(&o, start) && (o.Starts == nil || o.Starts.Has(start)) && slices.Max(more) <= p.height {
				p.each(piece+1, more, append(chosen, share{i, start}), found)
			}
		}
	}
}

// follow takes one case of a branch.
func (p *Program) follow(b Branch, second bool) {
	for i := range p.Options {
		switch o := &p.Options[i]; {
		case o.Piece != p.Options[b.Option].Piece:
		case b.Kind == Fold:
			p.Fold(b, second)
		case b.Kind == Turn && (i == b.Option) == second:
			o.Last = -1
		case b.Kind == Split && second:
			o.First = max(o.First, b.At)
		case b.Kind == Split:
			o.Last = min(o.Last, b.At-1)
		}
	}
}

// A random path goes down each tree. No way to place the pieces may be lost at any node, and
// where the program calls for no branch, its shares must be such a way.
func TestWeightsLoseNothingAndEndInWholePieces(t *testing.T) {
	seen := map[any]int{}
	for seed := range uint64(4000) {
		rng := rand.New(rand.NewPCG(seed, 0))
		p := small(rng)
		for depth, more := 0, true; more; depth++ {
			light, ways := p.Solve(), 0
			p.each(0, make([]int, p.width), nil, func(chosen []share) {
				ways++
				for _, s := range chosen {
					if first, last := p.Range(s.option); !light || s.start < first || s.start > last {
						t.Fatalf("seed %d: %v is lost at depth %d", seed, chosen, depth)
					}
				}
			})
			var b Branch
			switch b, more = p.Choose(); {
			case !light:
				seen["refuted"], more = seen["refuted"]+1, false
			case more && depth < 50:
				seen[b.Kind]++
				p.follow(b, rng.IntN(2) == 0)
			case ways == 0 || more:
				t.Fatalf("seed %d: at depth %d there are %d ways, and the branch is %+v", seed, depth, ways, b)
			default:
				seen["whole"]++
			}
		}
	}
	for _, kind := range []any{"refuted", "whole", Turn, Fold, Split} {
		if seen[kind] < 100 {
			t.Errorf("the sample is too thin: %v", seen)
		}
	}
}

// No row holds three of these, so five need 25 rows even when they are shared out. Their area needs 17.
func TestTheBoundIsTheSameAtAnyScale(t *testing.T) {
	for _, scale := range []int{1, 100, 10_000} {
		for height, want := range map[int]bool{24: false, 25: true} {
			var options []Option
			for piece := range 5 {
				options = append(options, Option{Piece: piece, H: 10, W: 34 * scale, Last: 66 * scale})
			}
			if p := New(height, 100*scale, 5, options, free); p.Solve() != want || p.Pivots > 300 {
				t.Errorf("%d rows at the scale %d: not %v, or after %d pivots", height, scale, want, p.Pivots)
			}
		}
	}
}
