package certificate_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/packlab/packlab/puzzle"
	"github.com/packlab/packlab/puzzle/certificate"
	"github.com/packlab/packlab/puzzle/judge"
)

func parse(t testing.TB, text string) *puzzle.Puzzle {
	t.Helper()
	for p, err := range puzzle.Read(strings.NewReader(text), puzzle.ReadOptions{Unsized: true}) {
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
	panic("there is no puzzle in " + text)
}

func withSteps(steps string) string { return `{"version":1,"steps":[` + steps + `]}` }

// An example is a puzzle of the specification, and the answer that follows it.
type example struct {
	puzzle *puzzle.Puzzle
	answer puzzle.Answer
}

// The examples of version 1 come after the three of version 2.
const firstOfVersion1 = 3

func examples(t testing.TB) (all []example) {
	page, err := os.ReadFile("../../docs/certificate-format.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks := regexp.MustCompile("(?s)```json\r?\n(.*?)```").FindAllSubmatch(page, -1)
	for pair := range slices.Chunk(blocks, 2) {
		for answer, err := range puzzle.ReadAnswers(bytes.NewReader(pair[1][1]), "the page") {
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, example{parse(t, string(pair[0][1])), answer})
		}
	}
	if len(all) != 5 {
		t.Fatalf("the page has %d examples", len(all))
	}
	return all
}

func TestTheExamplesOfTheSpecification(t *testing.T) {
	all := examples(t)
	for _, e := range all {
		if verdict, err := judge.Answer(t.Context(), e.puzzle, e.answer); err != nil || !verdict.Certified {
			t.Errorf("%s: %v", e.answer.Certificate, err)
		}
	}
	// The page's sums are tight: each step fails by a hair with a multiplier of 3.
	e := all[firstOfVersion1]
	for edit, want := range map[[2]string]string{
		{`[4]},`, `[3]},`}:     "step 2: the pieces can be worth -4, and -4 is required",
		{"[4]}\n]", "[3]}\n]"}: "step 3: the pieces can be worth -1, and -1 is required",
	} {
		weaker := strings.Replace(strings.ReplaceAll(string(e.answer.Certificate), "\r", ""), edit[0], edit[1], 1)
		if err := certificate.Check(t.Context(), e.puzzle, []byte(weaker)); fmt.Sprint(err) != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestEachRuleHoldsJustWhenItShould(t *testing.T) {
	const (
		area, clash = `{"rule":"area"}`, `{"rule":"clash"}`
		tall        = `{"rule":"nowhere","size":[2,1]}`
		chessboard  = `{"rule":"colouring","weights":[[1,0],[0,1]],"multipliers":[]}`
		middle      = `{"rule":"colouring","weights":[[0,-1,0]],"multipliers":[]}`
		firstHole   = `{"rule":"sums","colourings":[[[1,1,1,0,0,0,0,0,0]]],"modulus":9}`
	)
	for _, c := range []struct {
		puzzle, step string
		holds        bool
	}{
		{`"board":["0"],"pieces":[[1,2]]`, area, true},
		{`"board":["00"],"pieces":[[1,2]]`, area, false},
		{`"board":["000"],"pieces":[[1,2]]`, area, true},
		{`"board":["000"],"pieces":[[1,2]],"waste":true`, area, false},
		{`"board":["0"],"pieces":[[1,2]],"waste":true`, area, true},
		{`"board":["00"],"pieces":[{"size":[1,1],"at":[0,0,0]},{"size":[1,1],"at":[0,0,0]}]`, clash, true},
		{`"board":["00"],"pieces":[{"size":[1,1],"at":[0,0,0]},{"size":[1,1],"at":[0,1,0]}]`, clash, false},
		{`"board":["0."],"pieces":[{"size":[1,1],"at":[0,1,0]}]`, clash, true},
		{`"board":["00"],"pieces":[{"size":[1,2],"at":[0,0,1]}]`, clash, true},
		{`"board":["00"],"pieces":[{"size":[1,2],"at":[9,9,0]}]`, clash, true},
		{`"board":["00"],"pieces":[[2,1]],"rotate":false`, tall, true},
		{`"board":["00"],"pieces":[{"size":[2,1],"rotate":false}]`, tall, true},
		{`"board":["00"],"pieces":[[2,1]]`, tall, false},
		{`"board":["00"],"pieces":[[1,2]],"rotate":false`, tall, false},
		{`"board":["000"],"pieces":[[1,2],{"size":[1,1],"at":[0,1,0]}]`, tall, true},
		{`"board":["000",".0."],"pieces":[[1,2],[1,2]]`, chessboard, true},
		{`"board":["000",".0."],"pieces":[[1,2]],"waste":true`, chessboard, false},
		{`"board":["000","000"],"pieces":[[1,2],[1,2],[1,2]]`, chessboard, false},
		{`"board":["000","000","000"],"pieces":[[2,2],[2,2]],"waste":true`, middle, true},
		{`"board":["000","000","000"],"pieces":[[2,2],[1,2]],"waste":true`, middle, false},
		{`"board":["000.00000"],"pieces":[[1,2],[1,2],[1,4]]`, firstHole, true},
		{`"board":["000.00000"],"pieces":[[1,2],[1,2],[1,3]],"waste":true`, firstHole, false},
		{`"board":["000.00000"],"pieces":[[1,2],[1,3],[1,3]]`, firstHole, false},
		{`"board":["."],"pieces":[]`, firstHole, false},
		{`"board":["."],"pieces":[]`, chessboard, false},
	} {
		err := certificate.Check(t.Context(), parse(t, "{"+c.puzzle+"}"), []byte(withSteps(c.step)))
		if (err == nil) != c.holds {
			t.Errorf("%s on %s: %v", c.step, c.puzzle, err)
		}
	}
}

func TestMalformedCertificatesAreRefused(t *testing.T) {
	const area, split = `{"rule":"area"}`, `{"rule":"split","class":[[1,1,1],[1,1,1],[0,0,1],[0,0,1]],"most":0}`
	colouring := func(weights string) string {
		return withSteps(`{"rule":"colouring","multipliers":[],"weights":` + weights + `}`)
	}
	p := parse(t, `{"board":["0"],"pieces":[[1,2]]}`) // so that every step which is read holds
	spaced := " {\"steps\" :[" + area + "],\n\"version\":1}\n"
	for _, text := range []string{withSteps(split + "," + area + "," + area), spaced, colouring(`[[-0]]`)} {
		if err := certificate.Check(t.Context(), p, []byte(text)); err != nil {
			t.Errorf("%s: %v", text, err)
		}
	}
	stuck := strings.Replace(split, "0,1]]", "0,0]]", 1)
	unbounded := split + `,{"rule":"colouring","weights":[[0]],"multipliers":[]},` + area
	manySums := `{"rule":"sums","colourings":[` + strings.Repeat("[[1]],", 16) + `[[1]]]}`
	for text, want := range map[string]string{
		``:                                     "expected { after 0 bytes",
		`null`:                                 "expected {",
		`{"steps":[` + area + `]}`:             "the keys version and steps",
		`{"version":3,"steps":[]}`:             "version 3 is not known",
		`{"version":1,"version":1}`:            "comes twice",
		`{"Version":1}`:                        "no key of a certificate",
		withSteps(area) + `{}`:                 "expected the end",
		withSteps(``):                          "a case is open",
		withSteps(area + `,`):                  "step 2: expected {",
		withSteps(area + "," + area):           "step 2: the proof is complete",
		withSteps(split + "," + area):          "a case is open",
		withSteps(`{"rule":"trust"}`):          `no rule is called "trust"`,
		withSteps(`{"rule":"area","most":1}`):  "its keys are [most rule]",
		withSteps(`{"rule":"nowhere"}`):        "its keys are [rule]",
		withSteps(`{"size":[1]}`):              "2 or more sides",
		withSteps(`{"class":[[1,1,1]]}`):       "4 or more spans",
		withSteps(`{"multipliers":[-1]}`):      "from 0 to 100000000000",
		withSteps(`{"modulus":1}`):             "from 2 to",
		withSteps(`{"colourings":[]}`):         "1 or more colourings",
		colouring(`[]`):                        "1 or more rows",
		colouring(`[[]]`):                      "1 or more weights",
		colouring(`[[1],[1,2]]`):               "no more than 1 weights",
		colouring(`[[1.0]]`):                   "whole number",
		colouring(`[[01]]`):                    "whole number",
		colouring(`[[100000000001]]`):          "whole number",
		colouring(`[[18446744073709551617]]`):  "whole number",
		colouring(strings.Repeat("[", 100000)): "whole number",
		withSteps(stuck):                       "step of 0",
		withSteps(unbounded):                   "0 multipliers for 1 bounds",
		withSteps(manySums):                    "more than 16",
	} {
		err := certificate.Check(t.Context(), p, []byte(text))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.200s: got %v, want %s", text, err, want)
		}
	}
}

// Any of these would take minutes or gigabytes if it were checked.
func TestCostlyCertificatesAreRefused(t *testing.T) {
	large := parse(t, `{"height":4096,"width":4096,"pieces":[[1,2]],"waste":true}`)
	vast := parse(t, `{"height":1000000,"width":1000000,"pieces":[[1,2]],"waste":true}`)
	varied := parse(t, `{"height":30,"width":30,"pieces":[[1,2]],"waste":true}`)
	const (
		split = `{"rule":"split","class":[[1,1,1],[1,1,1],[0,0,1],[0,0,1]],"most":0},`
		leaf  = `{"rule":"nowhere","size":[1,2]}`
		wild  = `{"rule":"sums","colourings":[[[1,1000,1000000,77777777,123456789]]],"modulus":1000000000}`
	)
	for _, c := range []struct {
		p    *puzzle.Puzzle
		text string
	}{
		{large, withSteps(strings.Repeat(split+leaf+",", 10000) + leaf)},
		{large, withSteps(`{"rule":"sums","colourings":[[[1]],[[1]]],"modulus":2}`)},
		{vast, withSteps(`{"rule":"clash"}`)},
		{vast, withSteps(leaf)},
		{varied, withSteps(wild)},
		{varied, strings.Repeat(" ", certificate.MaxBytes+1)},
	} {
		if err := certificate.Check(t.Context(), c.p, []byte(c.text)); !errors.Is(err, certificate.ErrLimit) {
			t.Errorf("%.100s: %v", c.text, err)
		}
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, e := range examples(t) {
		if _, err := judge.Answer(cancelled, e.puzzle, e.answer); !errors.Is(err, context.Canceled) {
			t.Errorf("a cancelled check ends with %v", err)
		}
	}
}

// The last case is false, as its pieces are worth over a million times 10^13. In 64 bits
// that would wrap round to below 0, and the case would pass.
func TestLargeNumbersDoNotWrapRound(t *testing.T) {
	const splits = 100
	p := parse(t, `{"height":1001,"width":1001,"pieces":[[1,1]],"waste":true}`)
	const split = `{"rule":"split","class":[[1,1,1],[1,1,1],[0,0,1],[0,0,1]],"most":0},{"rule":"clash"},`
	multipliers := strings.Repeat("100000000000,", splits-1) + "100000000000"
	steps := strings.Repeat(split, splits) + `{"rule":"colouring","weights":[[0]],"multipliers":[` + multipliers + `]}`
	p.Pieces, p.Placed = append(p.Pieces, puzzle.Piece{H: 1, W: 1}), map[int]puzzle.Placement{1: {Row: 2000}}
	err := certificate.Check(t.Context(), p, []byte(withSteps(steps)))
	if err == nil || !strings.Contains(err.Error(), "worth 10020000000000000000, and") {
		t.Errorf("got %v", err)
	}
}

// Whatever the text, no puzzle that has a tiling may be refuted, and what is
// accepted for a puzzle that every step refutes must be JSON.
func FuzzCheck(f *testing.F) {
	for _, e := range examples(f) {
		f.Add(e.answer.Certificate)
	}
	f.Add(lines(`["bin",4,4],["transpose"],["release"],["peel"],["columns",0],["turn",0],["end"],["rows"],["end"]`))
	f.Add(lines(`["bin",2,3],["clash",0,2],["bin",9,9],["end"]`))
	f.Add([]byte(withSteps(`{"rule":"split","class":[[1,2,1],[1,2,1],[0,9,2],[1,9,3]],"most":1},` +
		`{"rule":"nowhere","size":[2,4]},{"rule":"clash"}`)))
	f.Add([]byte(withSteps(`{"rule":"area"}`)))
	hopeless := parse(f, `{"board":["0"],"pieces":[[2,4],{"size":[1,1],"at":[3,3,0]}]}`)
	tiled := []*puzzle.Puzzle{
		parse(f, `{"height":4,"width":4,"pieces":[[2,4],[4,1],[2,1],[2,1]]}`),
		parse(f, `{"board":["000.000"],"pieces":[[1,2],[1,2]],"waste":true}`),
		parse(f, `{"board":["000","00."],"pieces":[{"size":[2,1],"rotate":false},[2,1],{"size":[1,1],"at":[0,2]}]}`),
		parse(f, `{"height":3,"width":4,"waste":true,"pieces":[[2,2],[2,2],[3,1]]}`),
	}
	strip := parse(f, `{"width":5,"pieces":[[2,3],[3,3],[1,2]]}`) // it fits 4 rows
	box := parse(f, `{"pieces":[[1,1],[2,2],[3,3]]}`)             // and this 3 x 5
	f.Fuzz(func(t *testing.T, text []byte) {
		for _, p := range tiled {
			if certificate.Check(t.Context(), p, text) == nil {
				t.Fatalf("%v has a tiling", p)
			}
		}
		if certificate.CheckBound(t.Context(), strip, 5, text) == nil {
			t.Fatal("the strip has a bound above its optimum")
		}
		if certificate.CheckBound(t.Context(), box, 16, text) == nil {
			t.Fatal("the box has a bound above its optimum")
		}
		if certificate.Check(t.Context(), hopeless, text) == nil && !json.Valid(text) {
			t.Fatal("it is not JSON")
		}
	})
}
