package study

import (
	"fmt"

	"github.com/packlab/packlab/bench/internal/stats"
	"github.com/packlab/packlab/bench/internal/units"
)

const (
	// level is the greatest adjusted p-value that names a winner.
	level = 0.05
	// margin is the least ratio that names one. Where a program lies in
	// memory can be worth a few percent on every board alike.
	margin = 1.05
)

// conclude corrects both tests of all pairs as one family, and gives the verdicts.
func conclude(pairs []*Pair) {
	var raw []float64
	for _, p := range pairs {
		raw = append(raw, p.Speed.P, p.Counts.P)
	}
	adjusted := stats.Holm(raw)
	for i, p := range pairs {
		p.Speed.Holm, p.Counts.Holm = adjusted[2*i], adjusted[2*i+1]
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
		p.Verdict += fmt.Sprintf(" That takes the unconfirmed claims on %s for undecided.", units.Count(p.unconfirmed, "board"))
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
	cheaper, cost := p.cheaper()
	surer, count := p.surer()
	switch {
	case cheaper != "" && surer == cheaper:
		return cheaper, fmt.Sprintf("%s beats %s: it %s and %s.", cheaper, p.other(cheaper), cost, count)
	case cheaper != "" && surer != "":
		return "", fmt.Sprintf("Neither wins: %s %s, but %s %s.", cheaper, cost, surer, count)
	case cheaper != "":
		return cheaper, fmt.Sprintf("%s beats %s: it %s.", cheaper, p.other(cheaper), cost)
	case surer != "":
		return surer, fmt.Sprintf("%s beats %s: it %s.", surer, p.other(surer), count)
	}
	return "", ""
}

func (p *Pair) whyTied() string {
	switch {
	case p.Boards < fewestBoards:
		return fmt.Sprintf(": a test needs %d boards, and they share %d", fewestBoards, p.Boards)
	case p.Measured < fewestBoards:
		return fmt.Sprintf(": a test needs %d boards, and both have a figure for %s on %d", fewestBoards, p.study.Metric.Noun, p.Measured)
	}
	return ", on " + units.Count(p.Boards, "board")
}

// cheaper returns the entrant that is shown to cost less, if any, and by how much.
func (p *Pair) cheaper() (label, claim string) {
	if p.Speed.Holm >= level {
		return "", ""
	}
	label, ratio, low, high := p.A, p.Ratio, p.Low, p.High
	if ratio < 1 {
		label, ratio, low, high = p.B, 1/ratio, 1/high, 1/low
	}
	factor, interval := units.Number(ratio), units.Number(low)+" to "+units.Number(high)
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

// surer returns the entrant that is shown to decide more boards, if any, and how many.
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

func (p *Pair) other(label string) string {
	if label == p.A {
		return p.B
	}
	return p.A
}
