package layers

import (
	"github.com/packlab/packlab/internal/memo"
	"github.com/packlab/packlab/puzzle/work"
)

// A Share is one of Count parts of the paths, from 0: those whose state after a
// certain number of moves hashes to Index. The zero value is all of them.
type Share struct{ Index, Count int }

// depthOf returns that number of moves: the first whose layer has enough states to
// share evenly. It depends only on the search and on s.Count. All paths must have
// search.MaxMoves moves, so that each has a state at that depth.
func (s Share) depthOf(search Search, meter *work.Meter) int {
	const statesPerShare, mostWords = 256, 1 << 20
	expand, layer := search.NewExpander(meter), [][]uint64{search.Root}
	enough := min(statesPerShare*s.Count, mostWords/(search.MaxWords+8))
	for depth := 0; depth < search.MaxMoves-1; depth++ {
		if len(layer) >= enough {
			return depth
		}
		var next [][]uint64
		seen := map[uint64]bool{}
		for i := 0; i < len(layer) && meter.Spend(10); i++ {
			expand(layer[i], func(child []uint64, _ uint64) {
				if key := memo.Hash(child); !seen[key] && len(next) < enough {
					seen[key], next = true, append(next, append([]uint64{}, child...))
				}
			})
		}
		layer = next
	}
	return max(search.MaxMoves-1, 0)
}

func (s Share) has(state []uint64) bool {
	return memo.Hash(state)>>32%uint64(s.Count) == uint64(s.Index)
}
