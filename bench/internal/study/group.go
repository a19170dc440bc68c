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

	const inPairs = "Head to head, two strategies meet on the boards that both ran."
	switch g := s.Overall; {
	case g.Shared == 0:
		s.warn("No board was run by every strategy, so each row of the totals covers its own boards, "+
			"and the rows are not ranked. %s", inPairs)
	case g.Shared < g.Size:
		s.warn("The strategies ran different boards, so totals and ranks cover only the shared ones: %d of %s. %s",
			g.Shared, document.Count(g.Size, "board"), inPairs)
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
		return cmp.Or(s.rank(a, b), cmp.Compare(a.Unconfirmed, b.Unconfirmed))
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
	return filter(boards, func(b *Board) bool { return len(b.results) == len(competitors) })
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

// rank orders two summaries of the same boards: by their packings, unless the metric is a
// measure of those, and then by their costs.
func (s *Study) rank(a, b *Summary) int {
	byMean := compareCosts(float64(a.Cost.Mean), float64(b.Cost.Mean))
	if s.Metric == Time {
		return cmp.Or(byGaps(a, b), byMean)
	}
	// PAR-2 has a price for an undecided run. The other metrics have none, so there the share
	// of runs that have earned a figure comes first.
	share := func(m *Summary) float64 {
		if math.IsNaN(float64(m.Cost.Mean)) {
			return -1
		}
		return float64(m.Cost.earned) / float64(m.Total)
	}
	byCost := cmp.Or(cmp.Compare(share(b), share(a)), byMean)
	if s.Metric.OfPackings() {
		return cmp.Or(byCost, byGaps(a, b), cmp.Compare(a.PAR2, b.PAR2))
	}
	return cmp.Or(byGaps(a, b), byCost)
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

// A Subtotal is a row of a table by family and number of pieces.
type Subtotal struct {
	Family       string     `json:"family"`
	FewestPieces int        `json:"fewest_pieces"`
	MostPieces   int        `json:"most_pieces"`
	Boards       []*Board   `json:"-"` // those that all its competitors ran, if there are any
	Summaries    []*Summary `json:"strategies"`
}

// Subtotals splits each family by the number of pieces. One in which most boards have a
// number of their own stays whole.
func (s *Study) Subtotals() (subtotals []Subtotal) {
	pieces := func(b *Board) int { return b.Pieces }
	for _, g := range s.Families {
		boards := slices.Clone(g.Boards)
		slices.SortStableFunc(boards, func(a, b *Board) int { return cmp.Compare(a.Pieces, b.Pieces) })
		parts := slices.Collect(stretches(boards, pieces))
		if 2*len(parts) > len(boards) {
			parts = [][]*Board{boards}
		}
		for _, part := range parts {
			subtotals = append(subtotals, s.Subtotal(g.Family, part))
		}
	}
	return subtotals
}

// Subtotal sums up the runs on some boards.
func (s *Study) Subtotal(family string, boards []*Board) Subtotal {
	boards = commonGround(boards)
	pieces := distinct(boards, func(b *Board) int { return b.Pieces })
	return Subtotal{family, slices.Min(pieces), slices.Max(pieces), boards, s.Summaries(boards...)}
}
