package study

import (
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/packlab/packlab/bench/internal/stats"
	"github.com/packlab/packlab/bench/internal/units"
)

const (
	// level is the greatest adjusted p-value that names a winner.
	level = 0.05
	// margin is the least speed ratio that names one. Where a program lies in
	// memory can be worth a few percent on every board alike.
	margin = 1.05
	// FewestBoards is the least that a speed test or an interval is given for.
	// With fewer, even winning on every board could be chance: 2/2^5 > level.
	FewestBoards = 6
)

// A Pair compares two entrants on the boards that both ran, under the shorter of their cutoffs.
type Pair struct {
	A      string  `json:"a"`
	B      string  `json:"b"`
	Boards int     `json:"boards"`
	Cutoff float64 `json:"cutoff_seconds"`

	// Ratio is the geometric mean of B's time over A's: above 1, A is faster.
	Ratio  float64 `json:"speed_ratio,omitempty"`
	Low    float64 `json:"speed_ratio_low,omitempty"`
	High   float64 `json:"speed_ratio_high,omitempty"`
	Speed  Test    `json:"speed_test"`
	Both   int     `json:"both_decided"`
	OnlyA  int     `json:"only_a_decided"`
	OnlyB  int     `json:"only_b_decided"`
	Counts Test    `json:"mcnemar_test"`

	Winner  string `json:"winner,omitempty"`
	Verdict string `json:"verdict"`

	a, b   *Entrant
	boards []*Board
}

// A Test has its p-value before and after Holm's correction.
type Test struct {
	P    float64 `json:"p"`
	Holm float64 `json:"p_holm"`
}

// compare fills in the pairs of groups. All their tests are corrected together,
// so that looking at many families finds no more false winners than looking at one.
func (s *Study) compare(groups ...*Group) {
	var pairs, changes []*Pair
	for _, g := range groups {
		g.Pairs = []*Pair{}
		for i, first := range g.Summaries {
			for _, second := range g.Summaries[i+1:] {
				switch a, b := first.Entrant, second.Entrant; {
				case !b.Baseline:
					g.Pairs = append(g.Pairs, newPair(a, b, g.Boards))
				case !a.Baseline && a.Strategy == b.Strategy:
					g.Changes = append(g.Changes, newPair(a, b, g.Boards))
				}
			}
		}
		pairs, changes = append(pairs, g.Pairs...), append(changes, g.Changes...)
	}
	conclude(pairs)
	conclude(changes)
	if len(s.Overall.Changes) == 0 && len(s.side(true)) > 0 {
		s.warn("The baseline has no strategy in common with these runs.")
	}
}

func newPair(a, b *Entrant, boards []*Board) *Pair {
	p := &Pair{A: a.Label, B: b.Label, Cutoff: min(a.Cutoff, b.Cutoff), Speed: Test{P: 1}, a: a, b: b, boards: boards}
	var logRatios []float64
	for _, point := range p.Points() {
		logRatios = append(logRatios, math.Log(point.B)-math.Log(point.A))
		switch {
		case point.decidedA && point.decidedB:
			p.Both++
		case point.decidedA:
			p.OnlyA++
		case point.decidedB:
			p.OnlyB++
		}
	}
	if p.Boards = len(logRatios); p.Boards > 0 {
		p.Ratio = math.Exp(stat.Mean(logRatios, nil))
	}
	if p.Boards >= FewestBoards {
		low, high := stats.Bootstrap(logRatios)
		p.Low, p.High, p.Speed.P = math.Exp(low), math.Exp(high), stats.PairedT(logRatios)
	}
	p.Counts.P = stats.McNemar(p.OnlyA, p.OnlyB)
	return p
}

// A Point is the times of a pair on one board.
type Point struct {
	Board              *Board
	A, B               float64
	decidedA, decidedB bool
}

// Points returns a point for each board that both entrants ran.
func (p *Pair) Points() []Point {
	var points []Point
	for _, board := range p.boards {
		if a, b := board.results[p.a], board.results[p.b]; a != nil && b != nil {
			point := Point{Board: board}
			point.A, point.decidedA = a.reduce(p.Cutoff)
			point.B, point.decidedB = b.reduce(p.Cutoff)
			points = append(points, point)
		}
	}
	return points
}

// conclude corrects both tests of all pairs as one family, and gives the verdicts.
func conclude(pairs []*Pair) {
	var raw []float64
	for _, p := range pairs {
		raw = append(raw, p.Speed.P, p.Counts.P)
	}
	adjusted := stats.Holm(raw)
	for i, p := range pairs {
		p.Speed.Holm, p.Counts.Holm = adjusted[2*i], adjusted[2*i+1]
		p.Winner, p.Verdict = p.verdict()
	}
}

func (p *Pair) verdict() (winner, sentence string) {
	for _, entrant := range []*Entrant{p.a, p.b} {
		if entrant.wrong {
			return "", fmt.Sprintf("No verdict on %s and %s: %s gave wrong answers.", p.A, p.B, entrant.Label)
		}
	}
	faster, speed := p.faster()
	surer, count := p.surer()
	switch {
	case faster != "" && surer == faster:
		return faster, fmt.Sprintf("%s beats %s: it %s and %s.", faster, p.other(faster), speed, count)
	case faster != "" && surer != "":
		return "", fmt.Sprintf("Neither wins: %s %s, but %s %s.", faster, speed, surer, count)
	case faster != "":
		return faster, fmt.Sprintf("%s beats %s: it %s.", faster, p.other(faster), speed)
	case surer != "":
		return surer, fmt.Sprintf("%s beats %s: it %s.", surer, p.other(surer), count)
	case p.Boards < FewestBoards:
		return "", fmt.Sprintf("The data cannot tell %s and %s apart: a test needs %d boards, and they share %d.", p.A, p.B, FewestBoards, p.Boards)
	}
	return "", fmt.Sprintf("The data cannot tell %s and %s apart, on %s.", p.A, p.B, units.Count(p.Boards, "board"))
}

// faster returns the entrant that is shown to be faster, if any, and by how much.
func (p *Pair) faster() (label, claim string) {
	label, ratio, low, high := p.A, p.Ratio, p.Low, p.High
	if ratio < 1 {
		label, ratio, low, high = p.B, 1/ratio, 1/high, 1/low
	}
	if p.Speed.Holm >= level || low <= margin {
		return "", ""
	}
	return label, fmt.Sprintf("is %s× as fast (%s to %s)", units.Number(ratio), units.Number(low), units.Number(high))
}

// surer returns the entrant that is shown to decide more boards, if any, and how many.
func (p *Pair) surer() (label, claim string) {
	if p.Counts.Holm >= level {
		return "", ""
	}
	if label = p.A; p.OnlyB > p.OnlyA {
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

// Leaders returns the pairs that set the group's first entrant against each other one.
func (g *Group) Leaders() []*Pair {
	n := 0
	for n < len(g.Pairs) && g.Pairs[n].a == g.Pairs[0].a {
		n++
	}
	return g.Pairs[:n]
}

// KeyPairs returns the pairs that say most. A strategy with settings, such as
// auto:dive=off, is paired with its plain form if that ran, which shows what the
// settings are worth. The first of the other entrants is paired with the rest.
func (g *Group) KeyPairs() (pairs []*Pair) {
	varies := func(variant, plain *Entrant) bool { return strings.HasPrefix(variant.Strategy, plain.Strategy+":") }
	isVariant := map[*Entrant]bool{}
	for _, p := range g.Pairs {
		isVariant[p.a] = isVariant[p.a] || varies(p.a, p.b)
		isVariant[p.b] = isVariant[p.b] || varies(p.b, p.a)
	}
	var leader *Entrant
	for _, p := range g.Pairs {
		plain := !isVariant[p.a] && !isVariant[p.b]
		if plain && leader == nil {
			leader = p.a
		}
		if plain && p.a == leader || varies(p.a, p.b) || varies(p.b, p.a) {
			pairs = append(pairs, p)
		}
	}
	return pairs
}
