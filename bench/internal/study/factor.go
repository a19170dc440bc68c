package study

// This file has what may explain why one strategy wins: the board, the settings and the counters.

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/packlab/packlab/bench/internal/record"
)

// A Factor is a column of the table of runs that wins can be set against.
type Factor struct {
	Name    string
	Numeric bool
	Of      func(*Run) string // empty for a run that has no value
}

// Exactly writes a number without rounding it, and nothing for what is no number.
func Exactly(x float64) string {
	if !Figure(x).Finite() {
		return ""
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// features describe a board by numbers. Each is NaN where it means nothing or is not on record.
var features = []struct {
	name string
	of   func(*Board) float64
}{
	{"board_height", func(b *Board) float64 { return known(b.Height) }},
	{"board_width", func(b *Board) float64 { return known(b.Width) }},
	{"cells", func(b *Board) float64 { return known(b.Cells) }},
	{"pieces", func(b *Board) float64 { return known(b.Pieces) }},
	{"shapes", func(b *Board) float64 { return known(b.Shapes) }},
	{"fill", (*Board).fill},
	{"spare", func(b *Board) float64 { return b.room() - known(b.PieceArea) }},
	{"holes", func(b *Board) float64 { return known(b.Holes) }},
	{"items", func(b *Board) float64 { return known(b.Items) }},
	{"options", func(b *Board) float64 { return known(b.Options) }},
}

func known(n int) float64 {
	if n == 0 {
		return math.NaN()
	}
	return float64(n)
}

// room is the open cells of the board, or the area of the best known strip or box.
func (b *Board) room() float64 {
	if b.Height > 0 {
		return known(b.Cells)
	}
	return known(b.Best) * float64(max(b.Width, 1))
}

// fill is that of package gen: the share of the room that the pieces cover if there may be waste,
// and otherwise the share of the board's rectangle that is open.
func (b *Board) fill() float64 {
	if b.Height == 0 || slices.Contains(b.Rules, record.Waste) {
		return known(b.PieceArea) / b.room()
	}
	return b.room() / (float64(b.Height) * float64(b.Width))
}

// Factors returns the boards' features and parameters, the strategies' settings, and all counters.
func (s *Study) Factors() (factors []Factor) {
	ofBoards := func(name string, value func(*Board) float64) {
		texts := make([]string, len(s.Boards))
		for i, board := range s.Boards {
			texts[i] = Exactly(value(board))
		}
		factors = append(factors, Factor{name, true, func(run *Run) string { return texts[run.Board.index] }})
	}
	for _, feature := range features {
		ofBoards(feature.name, feature.of)
	}
	parameters, settings := map[string]float64{}, map[string]string{}
	for _, board := range s.Boards {
		maps.Copy(parameters, board.Parameters)
	}
	for _, competitor := range s.Competitors {
		maps.Copy(settings, competitor.Setup.Settings)
	}
	for _, name := range slices.Sorted(maps.Keys(parameters)) {
		ofBoards("parameter."+name, func(b *Board) float64 { return b.parameter(name) })
	}
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		factors = append(factors, s.settingFactor(name))
	}
	for _, name := range countersOf(s.records) {
		counter := Metric(counterPrefix + name)
		factors = append(factors, Factor{string(counter), true, func(run *Run) string {
			if value, counted := run.Stats[name]; counted {
				return strconv.FormatInt(value, 10)
			}
			return ""
		}})
	}
	return factors
}

// parameter returns NaN for one that the board's generator was not given.
func (b *Board) parameter(name string) float64 {
	if value, given := b.Parameters[name]; given {
		return value
	}
	return math.NaN()
}

func (s *Study) settingFactor(name string) Factor {
	values, numeric := map[*Competitor]string{}, true
	for _, competitor := range s.Competitors {
		if value := cmp.Or(competitor.Setup.Settings[name], competitor.defaultOf(name)); value != unstated {
			values[competitor], numeric = value, numeric && Figure(number(value)).Finite()
		}
	}
	return Factor{"setting." + name, numeric, func(run *Run) string { return values[run.Competitor] }}
}

// number returns NaN for text that is none.
func number(text string) float64 {
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return math.NaN()
	}
	return x
}

// Wins say who has the best run on a board with a seed, as a factor varies.
type Wins struct {
	Factor  string `json:"column"`
	Numeric bool   `json:"-"`
	Bands   []Band `json:"bands"`
}

// A Band is the runs in which a factor has one value, or a range of them.
type Band struct {
	Values string         `json:"values"`
	Middle float64        `json:"-"`    // one that some run has, if they are numbers
	Runs   map[string]int `json:"runs"` // by the competitor's label
	Won    map[string]int `json:"wins"`
}

// Wins sets the wins on the shared boards against a factor, whose prefix may be left out. Runs that
// are level all win, unless they have got nowhere. No run of a competitor that was ever wrong does.
func (s *Study) Wins(name string) (Wins, error) {
	family := Factor{Name: "family", Of: func(run *Run) string { return run.Board.Family }}
	factors := filter(append(s.Factors(), family), s.hasValues)
	i := slices.IndexFunc(factors, func(f Factor) bool { return f.Name == name || strings.HasSuffix(f.Name, "."+name) })
	if i < 0 {
		names := distinct(factors, func(f Factor) string { return f.Name })
		return Wins{}, fmt.Errorf("no run has a value for %q; the columns here are %s", name, quoteSome(names))
	}
	if s.Overall.Shared == 0 || len(s.side(false)) < 2 {
		return Wins{}, fmt.Errorf("to set wins against %q takes two strategies, and boards that all have run", name)
	}
	factor := factors[i]
	var runs []*Run
	won := map[*Run]bool{}
	for contest := range s.contests(shared(s.Boards)) {
		runs = append(runs, filter(contest, func(run *Run) bool { return factor.Of(run) != "" })...)
		for _, run := range s.winners(contest) {
			won[run] = true
		}
	}
	wins := Wins{Factor: factor.Name, Numeric: factor.Numeric}
	for _, part := range factor.split(runs) {
		band := Band{Values: factor.span(part), Runs: map[string]int{}, Won: map[string]int{}}
		band.Middle = number(factor.Of(part[(len(part)-1)/2]))
		for _, run := range part {
			band.Runs[run.Competitor.Label]++
			if won[run] {
				band.Won[run.Competitor.Label]++
			}
		}
		wins.Bands = append(wins.Bands, band)
	}
	return wins, nil
}

func (s *Study) hasValues(factor Factor) bool {
	return slices.ContainsFunc(s.side(false), func(c *Competitor) bool {
		return slices.ContainsFunc(c.Runs, func(run *Run) bool { return factor.Of(run) != "" })
	})
}

func (s *Study) winners(contest []*Run) []*Run {
	contest = filter(contest, func(run *Run) bool {
		return !run.Competitor.wrong && (run.Packed() || Figure(run.Cost).Finite() && run.Decided())
	})
	if len(contest) == 0 {
		return nil
	}
	best := slices.MinFunc(contest, s.compareRuns)
	return filter(contest, func(run *Run) bool { return s.compareRuns(run, best) == 0 })
}

func (f Factor) split(runs []*Run) (parts [][]*Run) {
	if f.Numeric {
		return bands(runs, func(run *Run) float64 { return number(f.Of(run)) })
	}
	for _, value := range distinct(runs, f.Of) {
		parts = append(parts, filter(runs, func(run *Run) bool { return f.Of(run) == value }))
	}
	return parts
}

// span names the values of some runs, which are in order.
func (f Factor) span(runs []*Run) string {
	short := func(run *Run) string {
		if !f.Numeric {
			return f.Of(run)
		}
		return Exactly(math.Round(1e4*number(f.Of(run))) / 1e4)
	}
	return strings.Join(slices.Compact([]string{short(runs[0]), short(runs[len(runs)-1])}), " to ")
}

// bands sorts items by a value, and returns those of each value or, if there are many values or
// rare ones, a few bands of about equal population.
func bands[T any](items []T, value func(T) float64) (parts [][]T) {
	const mostValues, bandCount = 10, 6
	members := map[float64][]T{}
	for _, item := range items {
		x := value(item)
		members[x] = append(members[x], item)
	}
	apart := len(members) <= mostValues
	for _, alike := range members { // a band of one or two would show only noise
		apart = apart && 3*len(alike)*len(members) >= len(items)
	}
	var band []T
	taken := 0
	for _, x := range slices.Sorted(maps.Keys(members)) {
		band, taken = append(band, members[x]...), taken+len(members[x])
		if apart || len(band)*bandCount >= len(items) || taken == len(items) {
			parts, band = append(parts, band), nil
		}
	}
	return parts
}
