package study

import (
	"iter"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/packlab/packlab/bench/internal/stats"
)

const (
	// fewestBoards is the least that a test of costs or an interval is given for.
	// With fewer, even winning on every board could be chance: 2/2^5 > level.
	fewestBoards = 6
	// fewestDecided is how many of them one side must have decided. Boards on
	// which both ran out of time have a ratio of exactly 1, and show no spread.
	fewestDecided = 2
)

// A Pair compares two competitors on the boards that both ran, under the shorter of their cutoffs.
type Pair struct {
	A      string  `json:"a"`
	B      string  `json:"b"`
	Boards int     `json:"boards"`
	Cutoff float64 `json:"cutoff_seconds"`

	// Ratio is the geometric mean of B's cost over A's, on the Measured boards,
	// where both have one. Above 1, A is better. Without an interval, its ends are 0.
	Measured int     `json:"measured_boards"`
	Ratio    float64 `json:"speed_ratio,omitempty"`
	Low      float64 `json:"speed_ratio_low,omitempty"`
	High     float64 `json:"speed_ratio_high,omitempty"`
	Speed    Test    `json:"speed_test"`

	Both   int  `json:"both_decided"`
	OnlyA  int  `json:"only_a_decided"`
	OnlyB  int  `json:"only_b_decided"`
	Counts Test `json:"mcnemar_test"`

	// Packings is nil in a task that has none, and between different cutoffs, as a
	// run cannot be cut back to what it had earlier.
	Packings *Packings `json:"packings,omitempty"`

	Winner  string `json:"winner,omitempty"`
	Verdict string `json:"verdict"`
	Tie     string `json:"-"` // if the verdict is only that the data cannot tell, the reason
	Void    string `json:"-"` // why there is no verdict, if a competitor cannot be trusted

	study       *Study
	a, b        *Competitor
	boards      []*Board
	failed      bool // some board is charged the cutoff though time did not run out
	unconfirmed int  // boards on which either made a claim that does not count
}

// Packings count the boards on which each side of a pair has the better packing.
type Packings struct {
	A    int  `json:"a_better"`
	B    int  `json:"b_better"`
	Sign Test `json:"sign_test"`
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
				switch a, b := first.Competitor, second.Competitor; {
				case b.Baseline && !a.Baseline && a.Strategy == b.Strategy:
					g.Changes = append(g.Changes, s.newPair(a, b, g.Boards))
				case b.Baseline:
				case s.Reference == nil || s.Reference == a:
					g.Pairs = append(g.Pairs, s.newPair(a, b, g.Boards))
				case s.Reference == b:
					g.Pairs = append(g.Pairs, s.newPair(b, a, g.Boards))
				}
			}
		}
		pairs, changes = append(pairs, g.Pairs...), append(changes, g.Changes...)
	}
	conclude(pairs)
	conclude(changes)
}

func (s *Study) newPair(a, b *Competitor, boards []*Board) *Pair {
	p := &Pair{A: a.Label, B: b.Label, study: s, a: a, b: b, boards: boards}
	p.Cutoff, p.Speed.P = min(a.Cutoff, b.Cutoff), 1
	logRatios := make([]float64, 0, len(boards))
	for _, scores := range p.meetings() {
		a, b := scores[0], scores[1]
		p.Boards++
		if a.unconfirmed || b.unconfirmed {
			p.unconfirmed++
		}
		if logRatio := b.logCost - a.logCost; !math.IsNaN(logRatio) {
			logRatios, p.failed = append(logRatios, logRatio), p.failed || a.failed || b.failed
		}
		switch {
		case a.decided && b.decided:
			p.Both++
		case a.decided:
			p.OnlyA++
		case b.decided:
			p.OnlyB++
		}
	}
	p.Measured, p.Counts.P = len(logRatios), stats.McNemar(p.OnlyA, p.OnlyB)
	if p.Measured > 0 {
		p.Ratio = math.Exp(stat.Mean(logRatios, nil))
	}
	if p.Measured >= fewestBoards && (s.Metric.OfPackings() || p.Both+p.OnlyA+p.OnlyB >= fewestDecided) {
		low, high := stats.Interval(logRatios)
		p.Low, p.High, p.Speed.P = math.Exp(low), math.Exp(high), stats.PairedT(logRatios)
	}
	if s.Packs() && a.Cutoff == b.Cutoff {
		p.Packings = p.comparePackings()
	}
	return p
}

func (p *Pair) comparePackings() *Packings {
	var better Packings
	for _, scores := range p.meetings() {
		if a, b := scores[0].gap, scores[1].gap; a < b {
			better.A++
		} else if b < a {
			better.B++
		}
	}
	better.Sign.P = stats.McNemar(better.A, better.B) // which is the sign test
	return &better
}

// meetings yields the boards that both competitors ran, with A's score and B's.
func (p *Pair) meetings() iter.Seq2[*Board, [2]score] {
	return func(yield func(*Board, [2]score) bool) {
		ofA, ofB := p.study.scores(p.a, p.Cutoff), p.study.scores(p.b, p.Cutoff)
		for _, board := range p.boards {
			a, b := ofA[board.index], ofB[board.index]
			if !a.ran || !b.ran {
				continue
			}
			if !yield(board, [2]score{a, b}) {
				return
			}
		}
	}
}

// A Point is the costs of a pair on one board.
type Point struct {
	Board *Board
	A, B  float64
}

// Points returns a point for each of the Measured boards.
func (p *Pair) Points() (points []Point) {
	for board, scores := range p.meetings() {
		if a, b := math.Exp(scores[0].logCost), math.Exp(scores[1].logCost); !math.IsNaN(a + b) {
			points = append(points, Point{board, a, b})
		}
	}
	return points
}

// KeyPairs returns the overall pairs that say most: the reference's, if there is
// one. Otherwise a strategy with settings, such as auto:dive=off, is paired with
// its plain form if that ran, which shows what the settings are worth. The first
// of the other competitors is paired with the rest.
func (s *Study) KeyPairs() (pairs []*Pair) {
	if s.Reference != nil {
		return s.Overall.Pairs
	}
	varies := func(variant, plain *Competitor) bool {
		return variant.Setup.Base == plain.Strategy && len(variant.Setup.Settings) > 0
	}
	isVariant := map[*Competitor]bool{}
	for _, p := range s.Overall.Pairs {
		isVariant[p.a] = isVariant[p.a] || varies(p.a, p.b)
		isVariant[p.b] = isVariant[p.b] || varies(p.b, p.a)
	}
	var leader *Competitor
	for _, p := range s.Overall.Pairs {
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
