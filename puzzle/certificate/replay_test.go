package certificate_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/packlab/packlab/puzzle/certificate"
)

func lines(steps string) []byte { return []byte(`{"version":2,"steps":[` + steps + `]}`) }

// says reports whether an error has some words, or is nil if there are none.
func says(err error, words string) bool {
	return (err == nil) == (words == "") && strings.Contains(fmt.Sprint(err), words)
}

func TestEachLineHoldsJustWhenItShould(t *testing.T) {
	const (
		squares = `"height":3,"width":3,"pieces":[[2,2],[2,2]]`
		placed  = `"height":3,"width":3,"pieces":[[2,2],{"size":[2,2],"at":[0,0]}]`
		crossed = `"height":3,"width":3,"pieces":[[1,3],[3,1]],"rotate":false`
		stacked = `"height":3,"width":3,"pieces":[{"size":[2,2],"at":[0,0]},{"size":[2,2],"at":[1,1]}]`
		turning = `"height":3,"width":3,"pieces":[[2,3],[2,2]]`
		thirds  = `"height":7,"width":10,"pieces":[[1,4],[2,4],[3,4],[4,4],[5,4]],"rotate":false`
		ledge   = `"board":["0",".","0","0","0"],"pieces":[[1,1],[3,1]]`
	)
	for _, c := range []struct{ puzzle, steps, fault string }{
		{squares, `["bin",3,3],["scale",1],["end"]`, ""},
		{squares, `["bin",3,3],["transpose"],["columns",0],["end"]`, ""},
		{squares, `["bin",9,3],["scale",1],["end"]`, "step 3: its case is not plainly impossible"},
		{squares, `["bin",2,3],["end"]`, "does not rule out 3 x 3"},
		{squares, `["bin",3,2],["end"],["bin",2,3],["end"]`, "does not rule out 3 x 3"},
		{squares, `["bin",3,3],["scale",0],["end"]`, "not plainly impossible"},
		{squares, `["bin",3,3],["scale",1,1],["end"]`, "2 weights for 1 sizes"},
		{squares, `["bin",3,3],["columns",1],["end"]`, "no kind 1"},
		{squares, `["bin",3,3],["columns",0],["split",2,1]`, "no piece 2"},
		{squares, `["bin",3,3],["columns",0],["split",1,10000000000000],["end"],["end"]`, ""},
		{squares, `["bin",3,3],["columns",0],["turn",0]`, "no piece 0 with two sizes"},
		{squares, `["bin",3,3],["columns",0],["rows"]`, "no start left"},
		{squares, `["bin",1,3],["columns",0]`, "impossible as it is"},
		{squares, `["bin",3,3],["columns",0],["peel"]`, "not for this kind of case"},
		{squares, `["bin",3,3],["bin",3,3]`, "not for this kind of case"},
		{squares, `["bin",3,3],["lay",0]`, "not for this kind of case"},
		{squares, `["bin",3,3],["columns",0],["split",0,1],["end"]`, "a case is open"},
		{squares, `["bin",3,3],["normal",0],["fold",2,1]`, "no piece 2"},
		{squares, `["bin",3,3],["normal",0],["fold",1,0],["weigh"],["end"],["weigh",1,1],["end"]`, ""},
		{thirds, `["bin",7,10],["columns",0],["weigh",3,1,6,1],["end"]`, ""},
		{thirds, `["bin",7,10],["columns",0],["weigh",0,1,9,1],["end"]`, "not plainly impossible"},
		{thirds, `["bin",8,10],["columns",0],["weigh",3,1,6,1],["end"]`, "not plainly impossible"},
		{thirds, `["bin",7,10],["columns",0],["weigh",2,1,5]`, "has no weight"},
		{thirds, `["bin",7,10],["columns",0],["weigh",2,1,2,1]`, "do not rise"},
		{thirds, `["bin",7,10],["columns",0],["weigh",10,1]`, "do not rise"},
		{placed, `["bin",3,3],["normal",0]`, "the bin has blocks"},
		{squares, `["end"]`, "step 1: no case is open"},
		{squares, ``, "does not rule out"},
		{placed, `["bin",3,3],["scale",1],["end"]`, "the bin has blocks"},
		{placed, `["bin",3,3],["peel"],["end"]`, "the bin has blocks"},
		{placed, `["bin",3,3],["release"],["scale",1],["end"]`, ""},
		{placed, `["bin",3,3],["clash",1,1]`, "no two blocks"},
		{stacked, `["bin",3,3],["clash",1,1]`, ""},
		{stacked, `["bin",3,3],["clash",1,2]`, "no two blocks"},
		{crossed, `["bin",3,3],["end"]`, "not plainly impossible"},
		{crossed, `["bin",3,3],["peel"],["end"]`, ""},
		{turning, `["bin",3,4],["columns",0],["turn",1],["end"],["end"]`, "step 5: its case is not"},
		{ledge, `["bin",5,1],["columns",0],["rows"],["lay",1]`, "the bar of piece 0 has room above it"},
		{ledge, `["bin",5,1],["columns",0],["rows"],["lay",0],["lay",0]`, "no bar that waits"},
		{`"width":2,"pieces":[[3,3]]`, `["bin",10000000000000,2],["end"]`, ""},
		{`"width":3,"pieces":[[3,3]]`, `["bin",10000000000000,2],["end"]`, "does not rule out"},
		{`"pieces":[[3,3]]`, `["bin",2,10000000000000],["end"]`, "does not rule out"},
	} {
		err := certificate.Check(t.Context(), parse(t, "{"+c.puzzle+"}"), lines(c.steps))
		if !says(err, c.fault) {
			t.Errorf("%s on %s: got %v, want %q", c.steps, c.puzzle, err, c.fault)
		}
	}
}

func TestABoundNeedsAllThatIsBelowIt(t *testing.T) {
	const (
		strip   = `{"width":3,"pieces":[[2,2],[2,2]]}`
		box     = `{"pieces":[[2,2],[3,3]]}`
		upright = `{"pieces":[[2,2],[3,3],[1,2]],"rotate":false}`
		middle  = `{"version":1,"steps":[{"rule":"colouring","weights":[[0,-1,0]],"multipliers":[]}]}`
	)
	for _, c := range []struct {
		puzzle string
		bound  int
		text   []byte
		fault  string
	}{
		{strip, 0, lines(``), ""},
		{strip, 3, lines(``), ""},
		{strip, 4, lines(``), "does not rule out 3 x 3"},
		{strip, 4, lines(`["bin",3,3],["scale",1],["end"]`), ""},
		{strip, 5, lines(`["bin",3,3],["scale",1],["end"]`), "does not rule out 4 x 3"},
		{strip, 4, []byte(middle), ""},
		{strip, 5, []byte(middle), "the pieces can be worth"},
		{strip, 1, []byte(middle), "only a bound of a strip"},
		{box, 15, lines(``), ""},
		{box, 16, lines(``), "does not rule out 5 x 3"},
		{box, 15, []byte(middle), "only a bound of a strip"},
		{upright, 16, lines(`["bin",5,3],["peel"],["columns",0],["end"]`), "does not rule out 3 x 5"},
		{`{"pieces":[]}`, 0, lines(``), ""},
		{`{"pieces":[]}`, 1, lines(``), "no cells"},
		{`{"height":1,"width":1,"pieces":[[1,1]]}`, 1, lines(``), "has a board"},
	} {
		if err := certificate.CheckBound(t.Context(), parse(t, c.puzzle), c.bound, c.text); !says(err, c.fault) {
			t.Errorf("%s for %d on %s: got %v, want %q", c.text, c.bound, c.puzzle, err, c.fault)
		}
	}
}

func TestMalformedLinesAreRejected(t *testing.T) {
	p := parse(t, `{"board":["0"],"pieces":[[1,2]]}`)
	for text, fault := range map[string]string{
		` {"steps": [ ["bin", 1, 1], ["end" ] ], "version": 2} `:  "",
		string(lines(`["bin",1,1],["end"],["bin",-0,0],["end"]`)): "",

		`{"steps":[["bin",1,1],["end"]]}`:               "the keys version and steps",
		`{"version":2}`:                                 "the keys version and steps",
		`{"steps":[[[`:                                  "expected }",
		`{"version":2,"steps":null}`:                    "expected [",
		`{"version":1,"steps":[["end"]]}`:               "expected {",
		string(lines(`{"rule":"area"}`)):                "expected [",
		string(lines(`[]`)):                             `expected "`,
		string(lines(`["trust"]`)):                      `no rule is called "trust"`,
		string(lines(`["bin",1]`)):                      "it has 1 numbers, and the rule bin has 2",
		string(lines(`["bin",1,1],["end",0]`)):          "the rule end has 0",
		string(lines(`["bin",1,1,]`)):                   "whole number",
		string(lines(`["bin",1,-1]`)):                   "whole number",
		string(lines(`["bin",1,1e0]`)):                  "whole number",
		string(lines(`["bin",1,10000000000001]`)):       "whole number",
		string(lines(`["bin",1,18446744073709551617]`)): "whole number",
	} {
		if err := certificate.Check(t.Context(), p, []byte(text)); !says(err, fault) {
			t.Errorf("%s: got %v, want %q", text, err, fault)
		}
	}
}

func TestCostlyLinesAreRefused(t *testing.T) {
	dots := func(count int) string {
		return fmt.Sprintf(`{"height":1000000,"width":1000000,"pieces":[{"size":[1,1],"count":%d}]}`, count)
	}
	const bin = `["bin",1000000,1000000],`
	var powers, weights []string // whose sums all differ
	for i := range 22 {
		powers, weights = append(powers, fmt.Sprintf("[%d,1]", i+1)), append(weights, fmt.Sprint(1<<i))
	}
	rods := `{"rotate":false,"pieces":[` + strings.Join(powers, ",") + `]}`
	doubling := `["scale",` + strings.Join(weights, ",") + `],`
	for _, c := range []struct{ puzzle, steps, fault string }{
		{dots(3000), bin + `["columns",0]`, "no more than 2048"},
		{dots(2000), bin + `["columns",0],` + strings.Repeat(`["split",0,0],`, 2000) + `["end"]`, "open at once"},
		{dots(2000), bin + `["columns",0],` + strings.Repeat(`["split",0,0],["end"],`, 2000) + `["end"]`, "operations"},
		{dots(2), bin + `["scale",10000000000000]`, "a row can weigh"},
		{dots(2), `["bin",10000000000000,1000000],["columns",0]`, "cells"},
		{dots(2), bin + `["columns",0],["weigh",0,10000000000000]`, "hold a weight"},
		{dots(2), bin + `["columns",0],["weigh"` + strings.Repeat(",0", 400_002) + `]`, "numbers"},
		{rods, bin + doubling + doubling + `["end"]`, "pairs"},
	} {
		err := certificate.Check(t.Context(), parse(t, c.puzzle), lines(c.steps))
		if !errors.Is(err, certificate.ErrLimit) || !says(err, c.fault) {
			t.Errorf("%.100s: got %v, want %s", c.steps, err, c.fault)
		}
	}
}

// The pieces fit a million rows exactly. With these weights, both areas are 10^19, which is past an int64.
func TestLargeAreasDoNotWrapRound(t *testing.T) {
	p := parse(t, `{"width":1000000,"pieces":[{"size":[500000,500000],"count":4}]}`)
	for height, holds := range map[int]bool{922_337: true, 999_999: true, 1_000_000: false, 1_844_675: false} {
		text := lines(fmt.Sprintf(`["bin",%d,1000000],["scale",5000000000000],["end"]`, height))
		if err := certificate.CheckBound(t.Context(), p, height+1, text); (err == nil) != holds {
			t.Errorf("%d rows: %v", height, err)
		}
	}
}
