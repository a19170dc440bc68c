package task

import (
	"cmp"
	"strings"
	"testing"

	"github.com/packlab/packlab/bench/internal/record"
)

// hear returns whom a bench asks about a solver's claim, in order, if every opinion ends with a status.
func hear(name record.Task, kind record.Kind, by record.Strategy, claim, opinion record.Run) string {
	t, _ := Find(name)
	known, asked := record.Instance{Kind: kind}, []string{}
	claim.Strategy, opinion.Timeout = by.Base, 5
	runs := []*Witness{{Run: claim, By: &by}}
	for {
		t.Judge(known, runs...)
		referee, ok := t.NextReferee(known, runs, Doubted(runs), 5)
		if !ok {
			return strings.Join(asked, ", ")
		}
		opinion.Strategy, opinion.Below = referee.Name(), claim.Bound
		asked, runs = append(asked, referee.Name()), append(runs, new(Opinion(opinion)))
	}
}

func TestWhoGivesSecondOpinions(t *testing.T) {
	var (
		auto, axis = record.Strategy{Base: "auto"}, record.Strategy{Base: "axis"}
		mine       = record.Strategy{Base: "mine", Command: []string{"./mine"}}
		wrapper    = record.Strategy{Base: "mine", Command: []string{"packlab"}, Wraps: "axis"}
		timeout    = record.Run{Status: record.Timeout}
		denial     = record.Run{Status: record.Infeasible}
		certified  = record.Run{Status: record.Infeasible, Certified: true}
		optimal    = record.Run{Status: record.Solved, Packing: record.Packing{Height: 5, Width: 1, Value: 5, Bound: 5}}
		open       = record.Run{Status: record.Timeout, Packing: record.Packing{Bound: 4}}
		seven      = record.Run{Status: record.Counted, Count: "7"}
		eight      = record.Run{Status: record.Counted, Count: "8"}
	)
	const puzzle, cover = record.Puzzle, record.Cover
	for name, c := range map[string]struct{ got, want string }{
		"a stranger":              {hear(record.Solve, puzzle, mine, denial, denial), "auto"},
		"all, if none answers":    {hear(record.Solve, puzzle, mine, denial, timeout), "auto, sat, dlx"},
		"auto's certificate":      {hear(record.Solve, puzzle, auto, denial, certified), "auto --certify"},
		"not auto's word":         {hear(record.Solve, puzzle, auto, denial, denial), "auto --certify, sat"},
		"nor for its member":      {hear(record.Height, puzzle, axis, optimal, optimal), "auto --certify, sat"},
		"nor for a wrapper":       {hear(record.Height, puzzle, wrapper, optimal, optimal), "auto --certify, sat"},
		"only a proof of a bound": {hear(record.Height, puzzle, mine, open, timeout), "auto --certify"},
		"a stranger's count":      {hear(record.Count, cover, mine, seven, seven), "auto"},
		"a disputed count":        {hear(record.Count, puzzle, mine, seven, eight), "auto, dlx"},
		"a built-in's count":      {hear(record.Count, puzzle, auto, seven, eight), ""},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %q, want %q", name, c.got, c.want)
		}
	}
	if got := hear(record.Solve, cover, auto, denial, denial); !strings.HasSuffix(got, "sat") {
		t.Errorf("auto on an exact cover: got %q", got)
	}
}

func TestAnOpinionIsGotAgainOnlyIfThatMayHelp(t *testing.T) {
	strip := func(value, bound int) record.Packing {
		return record.Packing{Height: value, Width: 1, Value: value, Bound: bound}
	}
	height, _ := Find(record.Height)
	for name, c := range map[string]struct {
		opinion record.Run
		again   bool
	}{
		"it had less time":       {record.Run{Status: record.Timeout, Limits: record.Limits{Timeout: 2}}, true},
		"it had as much":         {record.Run{Status: record.Timeout, Limits: record.Limits{Timeout: 5}}, false},
		"it ran out of memory":   {record.Run{Status: record.Memout, Limits: record.Limits{Timeout: 2}}, false},
		"it beat an older bound": {record.Run{Status: record.Unknown, Packing: strip(9, 0), Below: 10}, true},
	} {
		c.opinion.Strategy, c.opinion.Below = "sat", cmp.Or(c.opinion.Below, 9)
		runs := []*Witness{
			{Run: record.Run{Status: record.Solved, Packing: strip(9, 9)}, By: &record.Strategy{Base: "auto"}},
			new(Opinion(record.Run{Key: record.Key{Strategy: "auto --certify"}, Status: record.Crash, Below: 9})),
			new(Opinion(c.opinion)),
		}
		height.Judge(record.Instance{}, runs...)
		if _, again := height.NextReferee(record.Instance{}, runs, Doubted(runs), 5); again != c.again {
			t.Errorf("%s: got %v", name, again)
		}
	}
}
