package study

import (
	"cmp"
	"math"
	"slices"
)

// This file picks out the boards that are worth a look.

// Hardest returns the n boards that took longest, by the mean over entrants of
// the logarithm of their time. The baseline has no say.
func (s *Study) Hardest(n int) []*Board {
	var boards []*Board
	hardness, entrants := map[*Board]float64{}, s.side(false)
	for _, board := range s.Boards {
		sum, count := 0.0, 0.0
		for _, entrant := range entrants {
			if runs := board.results[entrant]; runs != nil {
				sum, count = sum+math.Log(runs.timeUpTo(entrant.Cutoff)), count+1
			}
		}
		if count > 0 {
			boards, hardness[board] = append(boards, board), sum/count
		}
	}
	slices.SortStableFunc(boards, func(a, b *Board) int { return cmp.Compare(hardness[b], hardness[a]) })
	return boards[:min(n, len(boards))]
}

// A Loss is a board on which a rival did better than some entrant.
type Loss struct {
	Board *Board
	Rival *Entrant // the best there
	// The medians over seeds, and the loser's over the rival's. The loser's and
	// the ratio are +Inf if it did not decide the board.
	Cost, RivalCost, Ratio Figure
}

// Losses returns the n boards on which an entrant is furthest behind the best of
// the others, starting with those that it left undecided. An entrant whose
// answers cannot be trusted is no rival.
func (s *Study) Losses(loser *Entrant, n int) (losses []Loss) {
	for _, board := range s.Boards {
		if board.results[loser] == nil {
			continue
		}
		loss := Loss{Board: board, Cost: Figure(board.results[loser].cost()), RivalCost: Figure(math.Inf(1))}
		for _, rival := range s.Entrants {
			if runs := board.results[rival]; runs != nil && rival != loser && !rival.wrong && !rival.disputed {
				if cost := Figure(runs.cost()); cost < loss.RivalCost {
					loss.Rival, loss.RivalCost = rival, cost
				}
			}
		}
		least := Figure(s.Metric.Least)
		loss.Ratio = max(loss.Cost, least) / max(loss.RivalCost, least)
		if loss.Rival != nil && loss.Ratio > margin {
			losses = append(losses, loss)
		}
	}
	slices.SortStableFunc(losses, func(a, b Loss) int {
		return cmp.Or(cmp.Compare(b.Ratio, a.Ratio), cmp.Compare(a.RivalCost, b.RivalCost))
	})
	return losses[:min(n, len(losses))]
}
