package study

import (
	"cmp"
	"math"
	"slices"
)

// This file picks out the boards that are worth a look.

// Hardest returns the n boards that took longest, by the mean over competitors of
// the logarithm of their time. The baseline has no say.
func (s *Study) Hardest(n int) []*Board {
	var boards []*Board
	hardness, competitors := map[*Board]float64{}, s.side(false)
	for _, board := range s.Boards {
		sum, count := 0.0, 0.0
		for _, competitor := range competitors {
			if runs := board.results[competitor]; runs != nil {
				sum, count = sum+math.Log(runs.timeUpTo(competitor.Cutoff)), count+1
			}
		}
		if count > 0 {
			boards, hardness[board] = append(boards, board), sum/count
		}
	}
	slices.SortStableFunc(boards, func(a, b *Board) int { return cmp.Compare(hardness[b], hardness[a]) })
	return boards[:min(n, len(boards))]
}

// A Loss is a board on which a rival did better than some competitor.
type Loss struct {
	Board *Board
	Rival *Competitor // the best there
	// The medians over seeds, and the loser's over the rival's. The loser's and
	// the ratio are +Inf if it did not decide the board. The ratio is NaN if neither did.
	Cost, RivalCost, Ratio Figure
	Gap, RivalGap          Figure // medians too
}

// Losses returns the n boards on which a competitor is furthest behind the best of
// the others: in its packing, and then in its cost, starting with those that it left
// undecided. A competitor whose answers cannot be trusted is no rival.
func (s *Study) Losses(loser *Competitor, n int) (losses []Loss) {
	rivals := filter(s.Competitors, func(c *Competitor) bool { return c != loser && !c.wrong && !c.disputed })
	for _, board := range s.Boards {
		if board.results[loser] == nil {
			continue
		}
		loss := s.lossOn(board, loser, rivals)
		slower := loss.Gap == loss.RivalGap && float64(loss.Ratio) > s.Metric.margin()
		if loss.Rival != nil && (loss.Gap > loss.RivalGap || slower) {
			losses = append(losses, loss)
		}
	}
	slices.SortStableFunc(losses, func(a, b Loss) int {
		byGap := cmp.Compare(b.Gap-b.RivalGap, a.Gap-a.RivalGap)
		return cmp.Or(byGap, cmp.Compare(b.Ratio, a.Ratio), cmp.Compare(a.RivalCost, b.RivalCost))
	})
	return losses[:min(n, len(losses))]
}

// lossOn sets a competitor against the best of its rivals, which it may well have beaten.
func (s *Study) lossOn(board *Board, loser *Competitor, rivals []*Competitor) Loss {
	figures := func(runs result) (gap, cost Figure) {
		if s.Metric == PrimalIntegral { // which has weighed the packings already
			return 0, Figure(runs.cost())
		}
		return Figure(runs.gap()), Figure(runs.cost())
	}
	none := Figure(math.Inf(1))
	loss := Loss{Board: board, RivalCost: none, RivalGap: none}
	loss.Gap, loss.Cost = figures(board.results[loser])
	for _, rival := range rivals {
		runs := board.results[rival]
		if runs == nil {
			continue
		}
		gap, cost := figures(runs)
		if cmp.Or(cmp.Compare(gap, loss.RivalGap), compareCosts(float64(cost), float64(loss.RivalCost))) < 0 {
			loss.Rival, loss.RivalGap, loss.RivalCost = rival, gap, cost
		}
	}
	least := Figure(s.Metric.Least())
	loss.Ratio = max(loss.Cost, least) / max(loss.RivalCost, least)
	return loss
}
