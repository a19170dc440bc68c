package cases

import (
	"fmt"
	"slices"
)

// maxPairs bounds the memory of a knapsack.
const maxPairs = 1 << 21

// A pair is the width and the weight of some pieces that lie side by side.
type pair struct{ width, weight int64 }

// A knapsack lists the pairs that fit a row and that no other beats in both respects
// (Nemhauser and Ullmann, "Discrete dynamic programming and capital allocation", 1969).
// Unlike a table, the list is short if the widths or the weights have few sums.
type knapsack struct {
	width   int64
	pairs   []pair    // both numbers rise
	scratch [2][]pair // for the lists that are being made
}

func newKnapsack(width int64) *knapsack { return &knapsack{width: width, pairs: []pair{{}}} }

func (k *knapsack) heaviest() int64 { return k.pairs[len(k.pairs)-1].weight }

// add brings in count equal pieces, each of which is one of the choices or stays out.
func (k *knapsack) add(choices []pair, count int, spend func(pairs int) error) error {
	for range count {
		next := k.pairs
		for i, choice := range choices {
			k.scratch[i] = k.merge(k.scratch[i][:0], next, choice)
			next = k.scratch[i]
		}
		if len(next) > maxPairs {
			return fmt.Errorf("%w: its knapsack has more than %d pairs", ErrLimit, maxPairs)
		}
		if slices.Equal(next, k.pairs) {
			return spend(len(next)) // more of them would change nothing either
		}
		k.pairs, k.scratch[len(choices)-1] = next, k.pairs
		if err := spend(len(next)); err != nil {
			return err
		}
	}
	return nil
}

// merge appends to out the unbeaten among others and among k's pairs with one more piece.
func (k *knapsack) merge(out, others []pair, piece pair) []pair {
	keep := func(p pair) {
		switch last := len(out) - 1; {
		case last >= 0 && p.weight <= out[last].weight:
		case last >= 0 && p.width == out[last].width:
			out[last] = p
		default:
			out = append(out, p)
		}
	}
	for _, p := range k.pairs {
		p = pair{p.width + piece.width, p.weight + piece.weight}
		if p.width > k.width {
			break
		}
		for ; len(others) > 0 && others[0].width <= p.width; others = others[1:] {
			keep(others[0])
		}
		keep(p)
	}
	for _, p := range others {
		keep(p)
	}
	return out
}
