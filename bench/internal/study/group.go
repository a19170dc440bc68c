package study

import (
	"cmp"
	"math"
	"slices"

	"github.com/packlab/packlab/bench/internal/document"
)

// A Group is the figures for some boards: a family, or all.
type Group struct {
	Family string   `json:"family,omitempty"`
	Boards []*Board `json:"-"`
	Size   int      `json:"boards"`
	// Shared is the number of boards that all its competitors ran, which are those that
	// its summaries cover. If it is 0, each covers its own, and they are not ranked.
	Shared int `json:"shared_boards"`

	Summaries   []*Summary `json:"strategies"` // best first; the baseline's last
	VirtualBest *Summary   `json:"virtual_best"`
	// Pairs set the reference against each other competitor outside the baseline or,
	// without one, every two of those. They are in the order of Summaries.
	Pairs   []*Pair `json:"head_to_head"`
	Changes []*Pair `json:"against_baseline,omitempty"`

	// Anchor is the reference, or else the first competitor. It is nil if that ran
	// none of the boards, or if there is no ranking.
	Anchor *Competitor `json:"-"`
}

func (s *Study) group() {
	s.Overall = s.newGroup("", s.Boards)
	s.compare(s.Overall)

	members := map[string][]*Board{}
	for _, board := range s.Boards {
		members[board.Family] = append(members[board.Family], board)
	}
	for _, family := range distinct(s.Boards, func(b *Board) string { return b.Family }) {
		s.Families = append(s.Families, s.newGroup(family, members[family]))
	}
	s.compare(s.Families...)

	switch g := s.Overall; {
	case g.Shared == 0:
		s.warn("No board was run by every strategy, so each row of the totals covers its own boards, and the rows are not ranked. " +
			"Head to head, two strategies meet on the boards that both ran.")
	case g.Shared < g.Size:
		s.warn("The strategies ran different boards, so totals and ranks cover only the shared ones: %d of %s. "+
			"Head to head, two strategies meet on the boards that both ran.", g.Shared, document.Count(g.Size, "board"))
	}
	if len(s.Overall.Changes) == 0 && len(s.side(true)) > 0 {
		s.warn("The baseline has no strategy in common with these runs.")
	}
}

func (s *Study) newGroup(family string, boards []*Board) *Group {
	ground := commonGround(boards)
	g := &Group{Family: family, Boards: boards, Size: len(boards), Shared: len(shared(boards)),
		Summaries: s.Summaries(ground...), VirtualBest: s.virtualBest(ground)}
	only := onlyDecided(ground)
	for _, summary := range g.Summaries {
		summary.Only = only[summary.Competitor]
	}
	slices.SortStableFunc(g.Summaries, func(a, b *Summary) int {
		if order := cmp.Compare(a.Competitor.class(), b.Competitor.class()); order != 0 || g.Shared == 0 {
			return order
		}
		// Of two that are level, the one that has only claimed more is not the first.
		return cmp.Or(byGaps(a, b), s.rank(a, b), cmp.Compare(a.Unconfirmed, b.Unconfirmed))
	})
	anchor := cmp.Or(s.Reference, g.Summaries[0].Competitor)
	if g.Shared == 0 || anchor.Baseline || ground[0].results[anchor] == nil {
		return g
	}
	g.Anchor = anchor
	for _, summary := range g.Summaries {
		if !summary.Competitor.Baseline {
			summary.Relative = s.newPair(anchor, summary.Competitor, ground).Ratio
		}
	}
	return g
}

// shared returns the boards that were run by every competitor that ran any of them.
func shared(boards []*Board) []*Board {
	competitors := map[*Competitor]bool{}
	for _, board := range boards {
		for competitor := range board.results {
			competitors[competitor] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(boards), func(b *Board) bool { return len(b.results) < len(competitors) })
}

// commonGround returns the shared boards or, for want of any, all.
func commonGround(boards []*Board) []*Board {
	if common := shared(boards); len(common) > 0 {
		return common
	}
	return boards
}

// class orders competitors before their costs do. No speed makes up for a wrong answer.
func (e *Competitor) class() int {
	switch {
	case e.Baseline:
		return 2
	case e.wrong:
		return 1
	}
	return 0
}

// rank orders two summaries of the same boards. PAR-2 has a price for an
// undecided run. The other metrics have none, so there deciding comes first.
func (s *Study) rank(a, b *Summary) int {
	byMean := compareCosts(float64(a.Cost.Mean), float64(b.Cost.Mean))
	if s.Metric.Wall() {
		return byMean
	}
	// A strategy that has no figure cannot lead by it.
	share := func(m *Summary) float64 {
		if math.IsNaN(float64(m.Cost.Mean)) {
			return -1
		}
		return float64(m.Decided) / float64(m.Total)
	}
	return cmp.Or(cmp.Compare(share(b), share(a)), byMean)
}

// onlyDecided lists, for each competitor, the boards that it decided and that its
// rivals on its side of the baseline tried in vain.
func onlyDecided(boards []*Board) map[*Competitor][]string {
	only := map[*Competitor][]string{}
	for _, board := range boards {
		tried, deciders := map[bool]int{}, map[bool][]*Competitor{}
		for competitor, runs := range board.results {
			tried[competitor.Baseline]++
			if slices.ContainsFunc(runs, func(run *Run) bool { return run.Decided() }) {
				deciders[competitor.Baseline] = append(deciders[competitor.Baseline], competitor)
			}
		}
		for side, competitors := range deciders {
			if tried[side] > 1 && len(competitors) == 1 {
				only[competitors[0]] = append(only[competitors[0]], board.Label)
			}
		}
	}
	return only
}
