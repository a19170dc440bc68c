package study

import (
	"fmt"

	"github.com/packlab/packlab/bench/internal/document"
	"github.com/packlab/packlab/bench/internal/stats"
)

const (
	// level is the greatest adjusted p-value that names a winner.
	level = 0.05
	// margin is the least ratio that names one. Where a program lies in
	// memory can be worth a few percent on every board alike.
	margin = 1.05
)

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
		p.giveVerdict()
	}
}

func (p *Pair) giveVerdict() {
	p.Void = p.whyVoid()
	if p.Void != "" {
		p.Verdict = fmt.Sprintf("No verdict on %s and %s: %s.", p.A, p.B, p.Void)
		return
	}
	p.Winner, p.Verdict = p.finding()
	if p.Verdict == "" {
		p.Tie = p.whyTied()
		p.Verdict = fmt.Sprintf("The data cannot tell %s and %s apart%s.", p.A, p.B, p.Tie)
	} else if p.unconfirmed > 0 { // which, if they are true, might turn it round
		p.Verdict += fmt.Sprintf(" That takes the unconfirmed claims on %s for undecided.", document.Count(p.unconfirmed, "board"))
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
	}
	return ""
}

// finding returns no sentence if the data cannot tell.
func (p *Pair) finding() (winner, sentence string) {
	var leaders []string
	claims := map[string][]string{}
	note := func(label, claim string) {
		if label != "" && claims[label] == nil {
			leaders = append(leaders, label)
		}
		claims[label] = append(claims[label], claim)
	}
	note(p.cheaper())
	note(p.surer())
	// Packings come first in the ranks, so even a lead in them that may be chance denies the other side a win.
	if tighter, claim := p.tighter(); tighter != "" && (p.Packings.Sign.Holm < level || claims[p.other(tighter)] != nil) {
		note(tighter, claim)
	}
	all := func(label string) string { return document.All(claims[label], len(claims[label])) }
	switch len(leaders) {
	case 0:
		return "", ""
	case 1:
		return leaders[0], fmt.Sprintf("%s beats %s: it %s.", leaders[0], p.other(leaders[0]), all(leaders[0]))
	}
	return "", fmt.Sprintf("Neither wins: %s %s, but %s %s.", leaders[0], all(leaders[0]), leaders[1], all(leaders[1]))
}

func (p *Pair) whyTied() string {
	switch {
	case p.Boards < fewestBoards:
		return fmt.Sprintf(": a test needs %d boards, and they share %d", fewestBoards, p.Boards)
	case p.Measured < fewestBoards:
		return fmt.Sprintf(": a test needs %d boards, and both have a figure for %s on %d", fewestBoards, p.study.Metric.Noun, p.Measured)
	}
	return ", on " + document.Count(p.Boards, "board")
}

// cheaper returns the competitor that is shown to cost less, if any, and by how much.
func (p *Pair) cheaper() (label, claim string) {
	if p.Speed.Holm >= level {
		return "", ""
	}
	label, ratio, low, high := p.A, p.Ratio, p.Low, p.High
	if ratio < 1 {
		label, ratio, low, high = p.B, 1/ratio, 1/high, 1/low
	}
	factor, interval := document.Number(ratio), document.Number(low)+" to "+document.Number(high)
	switch {
	case low <= margin:
		return "", ""
	case p.Measured < p.Boards:
		interval += fmt.Sprintf(", on %d of %d boards", p.Measured, p.Boards)
	case p.failed:
		interval += ", with failures charged the cutoff"
	}
	if metric := p.study.Metric; !metric.Wall() {
		return label, fmt.Sprintf("is lower in %s by a factor of %s (%s)", metric.Noun, factor, interval)
	}
	return label, fmt.Sprintf("is %s× as fast (%s)", factor, interval)
}

// surer returns the competitor that is shown to decide more boards, if any, and how many.
func (p *Pair) surer() (label, claim string) {
	if p.Counts.Holm >= level {
		return "", ""
	}
	label = p.A
	if p.OnlyB > p.OnlyA {
		label = p.B
	}
	return label, fmt.Sprintf("decides more boards (%d to %d)", p.Both+max(p.OnlyA, p.OnlyB), p.Both+min(p.OnlyA, p.OnlyB))
}

// tighter returns the competitor that has the better packing on more boards, if any, and on how many.
func (p *Pair) tighter() (label, claim string) {
	better := p.Packings
	if better == nil || better.A == better.B {
		return "", ""
	}
	label = p.A
	if better.B > better.A {
		label = p.B
	}
	return label, fmt.Sprintf("packs better on more boards (%d to %d)", max(better.A, better.B), min(better.A, better.B))
}

func (p *Pair) other(label string) string {
	if label == p.A {
		return p.B
	}
	return p.A
}
