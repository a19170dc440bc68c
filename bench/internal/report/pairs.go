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
	// Verdicts on the others are for the table alone, unless they would surprise its reader.
	key := map[*study.Pair]bool{}
	for _, pair := range r.KeyPairs() {
		key[pair] = true
	}
	spelt := slices.DeleteFunc(slices.Clone(pairs), func(p *study.Pair) bool { return !key[p] && !p.Surprising() })
	table := r.pairTable("head to head", []*study.Group{r.Overall}, func(*study.Group) []*study.Pair { return pairs })
	section := document.Section{Title: "Head to head", Items: verdicts(spelt), Tables: unlessEmpty(table)}
	section.Text = []string{r.pairLegend()}
	return section
}

func (r report) headToHeadInBrief() document.Section {
	return document.Section{Title: "Head to head, with 95% intervals", Items: verdicts(r.KeyPairs())}
}

func (r report) changes() document.Section {
	section := document.Section{Title: "Against the baseline", Items: verdicts(r.Overall.Changes)}
	if len(section.Items) > 0 && !r.options.Brief {
		table := r.pairTable("baseline", r.groups(), func(g *study.Group) []*study.Pair { return g.Changes })
		section.Tables, section.Text = []document.Table{table}, []string{r.pairLegend()}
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
			sentences = append(sentences, fmt.Sprintf("No verdict on %d pairs: %s.", n, pair.Void))
			void[pair.Void] = 0
		}
	}
	return sentences, ties
}

// verdicts names every pair, with one sentence for all the ties of a strategy that have one reason.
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
			others := document.All(rivals, few)
			sentence = fmt.Sprintf("The data cannot tell %s apart from %s: %s.", first.A, others, first.Tie)
		}
		sentences, ties = append(sentences, sentence), slices.DeleteFunc(ties, alike)
	}
	return sentences
}

func (r report) pairLegend() string {
	legend := fmt.Sprintf("A ratio above 1 means that A is lower in %s. It is the geometric mean over the boards "+
		"on which both have a figure, with seeds reduced to their median.", r.noun())
	if r.Metric == study.Time {
		legend = "A ratio above 1 means that A decides boards sooner. It is the geometric mean over boards, " +
			"with seeds reduced to their median and undecided runs at the cutoff."
	}
	if r.Packs() {
		legend = fmt.Sprintf("A side packs better on a board if its median %s is lower. %s", r.Task.Name, legend)
	}
	return legend + " The interval is a 95% one, for each pair alone. The p-values have Holm's correction for all " +
		"tests together, so an interval can exclude 1 and yet name no winner. A pair without one need not be equal."
}

func (r report) pairTable(name string, groups []*study.Group, pairs func(*study.Group) []*study.Pair) document.Table {
	tested, decided := r.noun(), "decided"
	if r.Metric == study.Time {
		tested = "speed"
	}
	if r.Packs() {
		decided = "proved"
	}
	table := document.Table{Name: name}
	table.Summary = "Head to head, with " + r.limits() + " for each run. " + r.pairLegend()
	table.Columns = headings("family", "A", "B", "#packs better", "#p (packs)", "#ratio", "#interval",
		"#p ("+tested+")", "#"+decided, "#p ("+decided+")", "winner")
	for _, g := range groups {
		family := g.Family
		if len(groups) > 1 {
			family = cmp.Or(family, "(all)")
		}
		for _, p := range pairs(g) {
			table.Rows = append(table.Rows, append([]string{family, p.A, p.B}, r.pairCells(p)...))
		}
	}
	return dropIdle(table, "family", "packs better", "p (packs)", "ratio", "interval", "p ("+tested+")",
		decided, "p ("+decided+")")
}

func (r report) pairCells(p *study.Pair) []string {
	better, sign := absent, absent
	if p.Packings != nil {
		better, sign = fmt.Sprintf("%d : %d", p.Packings.A, p.Packings.B), probability(p.Packings.Sign.Holm)
	}
	ratio, interval, speed := ifKnown(p.Ratio, r.times), absent, absent
	if p.High > 0 {
		interval = r.Metric.FormatRatio(p.Low) + " to " + r.Metric.FormatRatio(p.High)
		speed = probability(p.Speed.Holm)
	}
	if p.OneSided() { // they would only measure the cutoff
		ratio, interval, speed = absent, absent, absent
	}
	decided, surer := absent, absent
	if !r.Metric.OfPackings() {
		decided = fmt.Sprintf("%d : %d of %d", p.Both+p.OnlyA, p.Both+p.OnlyB, p.Boards)
		surer = probability(p.Counts.Holm)
	}
	winner := map[string]string{"": absent, p.A: "A", p.B: "B"}[p.Winner]
	return []string{better, sign, ratio, interval, speed, decided, surer, winner}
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
	legend := fmt.Sprintf("%s over seeds. The greatest losses come first.", r.cellNoun())
	table := document.Table{Name: "losses", Summary: title + ". " + legend}
	table.Columns = headings("board", "family", "#"+loser.Label, "best rival", "#its figure", "#ratio")
	provesNothing := !slices.ContainsFunc(loser.Runs, (*study.Run).Decided)
	for _, loss := range r.Losses(loser, lossesShown) {
		summaries := r.Summaries(loss.Board)
		own, rival, ratio := summaryOf(loser, summaries), summaryOf(loss.Rival, summaries), absent
		switch {
		case r.Packs() && r.Metric == study.Time && loss.Gap == loss.RivalGap && provesNothing:
			continue // a heuristic has not lost by lacking a proof
		case !loss.RivalCost.Finite(): // it has only packed better
		case loss.Ratio.Finite():
			ratio = r.times(float64(loss.Ratio))
		case r.outOfTime(own):
			ratio = "> " + r.times(own.Cutoff/max(float64(loss.RivalCost), study.Resolution))
		}
		row := []string{loss.Board.Label, loss.Board.Family, r.costCell(own)}
		table.Rows = append(table.Rows, append(row, loss.Rival.Label, r.costCell(rival), ratio))
	}
	return document.Section{Title: title, Tables: unlessEmpty(dropIdle(table, "ratio")), Text: []string{legend}}
}
