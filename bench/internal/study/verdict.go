package study

import (
	"fmt"
	"slices"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/stats"
)

const (
	// level is the greatest adjusted p-value that names a winner.
	level = 0.05
	// layoutNoise is the least ratio of costs that names one. Where a program lies
	// in memory can be worth a few percent on every board alike.
	layoutNoise = 1.05
)

// margin is the least ratio that is a lead. A packing's value is exact.
func (m Metric) margin() float64 {
	if m == Value {
		return 1
	}
	return layoutNoise
}

// conclude corrects all tests of all pairs as one family, and gives the verdicts.
func conclude(pairs []*Pair) {
	var tests []*Test
	for _, p := range pairs {
		tests = append(tests, &p.Speed, &p.Counts)
		if p.Packings != nil {
			tests = append(tests, &p.Packings.Sign)
		}
	}
	raw := make([]float64, len(tests))
	for i, test := range tests {
		raw[i] = test.P
	}
	for i, adjusted := range stats.Holm(raw) {
		tests[i].Holm = adjusted
	}
	for _, p := range pairs {
		p.giveVerdict(len(tests))
	}
}

func (p *Pair) giveVerdict(tests int) {
	p.Void = p.whyVoid()
	if p.Void != "" {
		p.Verdict = fmt.Sprintf("No verdict on %s and %s: %s.", p.A, p.B, p.Void)
		return
	}
	p.Winner, p.Verdict = p.finding()
	if p.Verdict == "" {
		p.Tie = p.whyTied(tests)
		p.Verdict = fmt.Sprintf("The data cannot tell %s and %s apart: %s.", p.A, p.B, p.Tie)
	} else if p.unconfirmed > 0 && !p.study.Metric.OfPackings() { // which, if they are true, might turn it round
		boards := document.Count(p.unconfirmed, "board")
		p.Verdict += " That takes the unconfirmed claims on " + boards + " for undecided."
	}
}

func (p *Pair) whyVoid() string {
	switch {
	case p.a.wrong:
		return p.A + " gave wrong answers"
	case p.b.wrong:
		return p.B + " gave wrong answers"
	case p.a.disputed:
		return "some answers of " + p.A + " are disputed"
	case p.b.disputed:
		return "some answers of " + p.B + " are disputed"
	case p.study.Metric.OfPackings() && p.Packings == nil:
		return "their timeouts differ"
	}
	return ""
}

// A lead is one way in which a side of a pair is ahead. The zero value is none.
type lead struct{ side, how string }

// finding returns no sentence if the data cannot tell.
func (p *Pair) finding() (winner, sentence string) {
	leads := []lead{p.cheaper()}
	if !p.study.Metric.OfPackings() {
		leads = append(leads, p.surer())
	}
	leads = slices.Compact(filter(leads, func(l lead) bool { return l.side != "" }))

	// Packings come first, as in the ranks. A lead in them that is shown wins, and
	// even one that may be chance denies the other side a win.
	tighter := p.tighter()
	shown := tighter.side != "" && p.Packings.Sign.Holm < level
	opposed := tighter.side != "" && describe(leads, p.other(tighter.side)) != ""
	if shown || opposed {
		leads = slices.Insert(leads, 0, tighter)
	}
	if len(leads) == 0 {
		return "", ""
	}
	first, second := leads[0].side, p.other(leads[0].side)
	ahead, behind := describe(leads, first), describe(leads, second)
	switch {
	case behind != "" && shown:
		return first, fmt.Sprintf("%s beats %s: it %s, though %[2]s %[4]s.", first, second, ahead, behind)
	case behind != "":
		return "", fmt.Sprintf("Neither wins: %s %s, but %s %s.", first, ahead, second, behind)
	case p.Packings != nil && !shown && !p.study.Metric.OfPackings():
		return first, fmt.Sprintf("%s, and %s beats %s: it %s.", p.packingsInShort(), first, second, ahead)
	}
	return first, fmt.Sprintf("%s beats %s: it %s.", first, second, ahead)
}

// describe joins the leads of one side.
func describe(leads []lead, side string) string {
	own := filter(leads, func(l lead) bool { return l.side == side })
	return document.All(distinct(own, func(l lead) string { return l.how }), len(own))
}

func (p *Pair) packingsInShort() string {
	better := p.Packings
	if better.A+better.B == 0 {
		return "Their packings are equally good"
	}
	return fmt.Sprintf("Neither is shown to pack better (%s on %d boards, %s on %d)", p.A, better.A, p.B, better.B)
}

// Surprising reports whether the data cannot tell, although the interval lies on one side of 1.
func (p *Pair) Surprising() bool { return p.Tie != "" && p.leans() }

// leans leaves out an interval of times to a proof that only measures the cutoff.
func (p *Pair) leans() bool { return p.High > 0 && (p.Low > 1 || p.High < 1) && !p.OneSided() }

// OneSided reports whether the ratio is of times to a proof, and no board has a proof from both.
func (p *Pair) OneSided() bool { return p.study.Packs() && p.study.Metric == Time && p.Both == 0 }

// whyTied gives the reason for which the data cannot tell, given the number of tests that were made.
func (p *Pair) whyTied(tests int) string {
	metric, tighter := p.study.Metric, p.tighter()
	switch {
	case p.Boards < fewestBoards:
		return fmt.Sprintf("a test needs %d boards, and they share %d", fewestBoards, p.Boards)
	case p.leans():
		return p.whyNotShown(tests)
	case tighter.side != "" && p.Packings.Sign.P < level:
		return fmt.Sprintf("%s %s, but p is %.2g once corrected for all %d tests",
			tighter.side, tighter.how, p.Packings.Sign.Holm, tests)
	case tighter.side != "":
		return fmt.Sprintf("%s %s, which may be chance", tighter.side, tighter.how)
	case p.Measured < fewestBoards:
		return fmt.Sprintf("a test needs %d boards, and both have a figure for %s on %d",
			fewestBoards, metric.Noun(), p.Measured)
	case p.Packings != nil && (p.High == 0 || p.OneSided()):
		return "neither packs better more often, and their proofs are too few for a test"
	case p.High == 0:
		return "they decide too few boards for a test"
	}
	return fmt.Sprintf("on %s, the ratio's interval includes 1", document.Count(p.Boards, "board"))
}

func (p *Pair) whyNotShown(tests int) string {
	side, _, low, high := p.oriented()
	format := p.study.Metric.FormatRatio
	interval := fmt.Sprintf("the interval of %s to %s favours %s", format(low), format(high), side)
	if p.study.Packs() && p.study.Metric == Time {
		interval = "in the time to a proof, " + interval
	}
	if p.Speed.Holm < level {
		return interval + fmt.Sprintf(", but one under %v can come from where a program lies in memory", layoutNoise)
	}
	return fmt.Sprintf("%s, but it is for one test alone, and p is %.2g once corrected for all %d",
		interval, p.Speed.Holm, tests)
}

// oriented returns the side that costs less, with the ratio and its interval as that side sees them.
func (p *Pair) oriented() (side string, ratio, low, high float64) {
	if p.Ratio < 1 {
		return p.B, 1 / p.Ratio, 1 / p.High, 1 / p.Low
	}
	return p.A, p.Ratio, p.Low, p.High
}

// cheaper returns the lead of the side that is shown to cost less, if any.
func (p *Pair) cheaper() lead {
	metric := p.study.Metric
	side, ratio, low, high := p.oriented()
	if p.Speed.Holm >= level || low <= metric.margin() {
		return lead{}
	}
	format := document.Number
	if metric == Value {
		format = func(ratio float64) string { return document.Percent(1 - 1/ratio) }
	}
	interval := format(low) + " to " + format(high)
	switch {
	case p.Measured < p.Boards:
		interval += fmt.Sprintf(", on %d of %d boards", p.Measured, p.Boards)
	case p.failed && metric == Time:
		interval += ", with failures charged the cutoff"
	}
	switch {
	case metric == Value:
		return lead{side, fmt.Sprintf("is lower in %s by %s (%s)", p.study.Task.Name, format(ratio), interval)}
	case metric != Time:
		return lead{side, fmt.Sprintf("is lower in %s by a factor of %s (%s)", metric.Noun(), format(ratio), interval)}
	case !p.study.Packs():
		return lead{side, fmt.Sprintf("is %s× as fast (%s)", format(ratio), interval)}
	case p.OneSided() && p.decidesMore().side == side: // the ratio would only measure the cutoff
		return p.decidesMore()
	}
	return lead{side, fmt.Sprintf("is %s× as fast to a proof (%s)", format(ratio), interval)}
}

// surer returns the lead of the side that is shown to decide more boards, if any.
func (p *Pair) surer() lead {
	if p.Counts.Holm >= level {
		return lead{}
	}
	return p.decidesMore()
}

func (p *Pair) decidesMore() lead {
	if p.study.Packs() {
		return p.leadIn("proves more boards", p.Both+p.OnlyA, p.Both+p.OnlyB)
	}
	return p.leadIn("decides more boards", p.Both+p.OnlyA, p.Both+p.OnlyB)
}

// tighter returns the lead of the side that has the better packing on more boards, be it by chance.
// The primal integral has weighed the packings already.
func (p *Pair) tighter() lead {
	if p.Packings == nil || p.study.Metric == PrimalIntegral {
		return lead{}
	}
	return p.leadIn("packs better on more boards", p.Packings.A, p.Packings.B)
}

// leadIn returns the lead of the side that has the greater count.
func (p *Pair) leadIn(what string, a, b int) lead {
	how := fmt.Sprintf("%s (%d to %d)", what, max(a, b), min(a, b))
	switch {
	case a > b:
		return lead{p.A, how}
	case b > a:
		return lead{p.B, how}
	}
	return lead{}
}

func (p *Pair) other(label string) string {
	if label == p.A {
		return p.B
	}
	return p.A
}
