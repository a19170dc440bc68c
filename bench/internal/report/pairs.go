package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/study"
)

// This file has the sections that set two strategies against each other.

func (r report) headToHead() document.Section {
	// Every pair of many strategies would bury the ones that matter.
	pairs := r.Overall.Pairs
	if len(pairs) > few {
		pairs = r.KeyPairs()
	}
	table := r.pairTable("head to head", []*study.Group{r.Overall}, func(*study.Group) []*study.Pair { return pairs })
	return document.Section{Title: "Head to head", Items: findings(pairs), Tables: unlessEmpty(table), Text: []string{r.pairLegend()}}
}

func (r report) headToHeadInBrief() document.Section {
	return document.Section{Title: "Head to head, with 95% intervals", Items: verdicts(r.KeyPairs())}
}

func (r report) changes() document.Section {
	section := document.Section{Title: "Against the baseline", Items: verdicts(r.Overall.Changes)}
	if len(section.Items) > 0 && !r.options.Brief {
		section.Items, section.Text = findings(r.Overall.Changes), []string{r.pairLegend()}
		section.Tables = []document.Table{r.pairTable("baseline", r.groups(), func(g *study.Group) []*study.Pair { return g.Changes })}
	}
	return section
}

// splitTies returns the verdicts that say something, and the pairs that are tied.
// The pairs that have no verdict for one reason share a sentence.
func splitTies(pairs []*study.Pair) (sentences []string, ties []*study.Pair) {
	void := map[string]int{}
	for _, pair := range pairs {
		void[pair.Void]++
	}
	for _, pair := range pairs {
		switch n := void[pair.Void]; {
		case pair.Tie != "":
			ties = append(ties, pair)
		case pair.Void == "" || n == 1:
			sentences = append(sentences, pair.Verdict)
		case n > 1:
			sentences, void[pair.Void] = append(sentences, fmt.Sprintf("No verdict on %d pairs: %s.", n, pair.Void)), 0
		}
	}
	return sentences, ties
}

// findings are the verdicts that go above a table of the pairs, which names the ties.
func findings(pairs []*study.Pair) []string {
	sentences, ties := splitTies(pairs)
	switch {
	case len(ties) == 1:
		return append(sentences, ties[0].Verdict)
	case len(ties) > 1 && len(sentences) == 0:
		return []string{"The data cannot tell any of these pairs apart."}
	}
	return sentences
}

// verdicts names every pair, with one sentence for all the ties of a strategy.
func verdicts(pairs []*study.Pair) []string {
	sentences, ties := splitTies(pairs)
	for len(ties) > 0 {
		first := ties[0]
		alike := func(p *study.Pair) bool { return p.A == first.A && p.Tie == first.Tie }
		var rivals []string
		for _, pair := range ties {
			if alike(pair) {
				rivals = append(rivals, pair.B)
			}
		}
		sentence := first.Verdict
		if len(rivals) > 1 {
			sentence = fmt.Sprintf("The data cannot tell %s apart from %s%s.", first.A, document.All(rivals, few), first.Tie)
		}
		sentences, ties = append(sentences, sentence), slices.DeleteFunc(ties, alike)
	}
	return sentences
}

func (r report) pairLegend() string {
	ratio := "A ratio above 1 means that A is faster. It is the geometric mean over boards, with seeds reduced to their median " +
		"and undecided runs at the cutoff, so it understates a lead over a strategy that times out."
	if metric := r.Metric; !metric.Wall() {
		ratio = fmt.Sprintf("A ratio above 1 means that A is lower in %s. It is the geometric mean over the boards that both decided "+
			"and measured, with seeds reduced to their median.", metric.Noun)
	}
	if r.Task.Name.Minimizes() {
		ratio = "A side packs better on a board if its median " + string(r.Task.Name) + " is lower, and a sign test compares those boards. " + ratio
	}
	return ratio + " Its 95% interval is Student's, widened for skew. The p-values, of a paired t-test on the logarithms and of " +
		"McNemar's exact test on boards decided, have Holm's correction. A pair without a winner need not be equal: read the interval."
}

func (r report) pairTable(name string, groups []*study.Group, pairs func(*study.Group) []*study.Pair) document.Table {
	tested := "speed"
	if metric := r.Metric; !metric.Wall() {
		tested = metric.Noun
	}
	table := document.Table{Name: name, Summary: "Head to head, with " + r.limits() + " for each run. " + r.pairLegend(),
		Columns: columns("family", "A", "B", "#packs better", "#p (packs)", "#ratio", "#interval", "#p ("+tested+")", "#decided", "#p (decided)", "winner")}
	for _, g := range groups {
		family := g.Family
		if len(groups) > 1 {
			family = cmp.Or(family, "(all)")
		}
		for _, p := range pairs(g) {
			interval, speed, winner := absent, absent, absent
			if p.High > 0 {
				interval, speed = document.Number(p.Low)+" to "+document.Number(p.High), probability(p.Speed.Holm)
			}
			switch p.Winner {
			case p.A:
				winner = "A"
			case p.B:
				winner = "B"
			}
			better, sign := absent, absent
			if p.Packings != nil {
				better, sign = fmt.Sprintf("%d : %d", p.Packings.A, p.Packings.B), probability(p.Packings.Sign.Holm)
			}
			decided := fmt.Sprintf("%d : %d of %d", p.Both+p.OnlyA, p.Both+p.OnlyB, p.Boards)
			table.Rows = append(table.Rows, []string{family, p.A, p.B, better, sign, ifKnown(p.Ratio, times), interval, speed, decided, probability(p.Counts.Holm), winner})
		}
	}
	return dropIdle(table, "family", "packs better", "p (packs)")
}

func probability(p float64) string {
	if p < 0.001 {
		return "< 0.001"
	}
	return strconv.FormatFloat(p, 'f', 3, 64)
}

const lossesShown = 10

// loser is the competitor whose losses are listed: the reference, or else the first. It may be nil.
func (r report) loser() *study.Competitor { return cmp.Or(r.Reference, r.Overall.Anchor) }

func (r report) losses() document.Section {
	loser := r.loser()
	if loser == nil || r.options.Brief && r.Reference == nil {
		return document.Section{}
	}
	title := "The boards on which " + loser.Label + " loses most"
	legend := fmt.Sprintf("The figures are the median %s over seeds. Boards that %s left undecided come first.", r.Metric.Noun, loser.Label)
	if r.Task.Name.Minimizes() {
		legend = fmt.Sprintf("The figures are the median %s to a proof and the mean gap, over seeds. Boards on which %s packs worse come first.", r.Metric.Noun, loser.Label)
	}
	table := document.Table{Name: "losses", Summary: title + ". " + legend,
		Columns: columns("board", "family", "#"+loser.Label, "best rival", "#its "+r.Metric.Noun, "#ratio")}
	for _, loss := range r.Losses(loser, lossesShown) {
		summaries := r.Summaries(loss.Board)
		own, ratio := summaryOf(loser, summaries), absent
		switch {
		case !loss.RivalCost.Finite(): // it has only packed better
		case loss.Ratio.Finite():
			ratio = times(float64(loss.Ratio))
		case r.outOfTime(own):
			ratio = "> " + times(own.Cutoff/max(float64(loss.RivalCost), study.Resolution))
		}
		table.Rows = append(table.Rows, []string{loss.Board.Label, loss.Board.Family,
			r.costCell(own), loss.Rival.Label, r.costCell(summaryOf(loss.Rival, summaries)), ratio})
	}
	return document.Section{Title: title, Tables: unlessEmpty(table), Text: []string{legend}}
}
