package puzzle_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/packlab/packlab/puzzle"
)

var answerSamples = map[string]string{
	"\ufeff[[0,0,1],\r\n [2,0,0],] // mine\n[]": "" +
		"{ solved [{0 0 true} {2 0 false}]};{ solved []};",
	`{"name":"a","solution":[[1,2,0]],"stats":{"nodes":1}}`:              "{a solved [{1 2 false}]};",
	`[{"status":"unknown","solution":null}, {"solution":[(0,0,0)]}]`:     "{ unknown []};{ solved [{0 0 false}]};",
	"a: infeasible: no room\n\nb: solved\n┌──┐\n│ 1│\n└──┘\n[[0,0,0]]\n": "{a infeasible []};{b solved [{0 0 false}]};",

	`{"height":3,"width":4,"bound":2,"optimal":false,"solution":[]}`: "{ solved []}3 4 2 false;",
	`{"height":null,"solution":[],"certificate":null}`:               "{ solved []};",
	`{"height":3.0,"width":4,"bound":2.5,"solution":[]}`:             "{ solved []}3 4 2 false;",
	`{"height":1,"width":1,"bound":5000000000,"solution":[]}`:        "{ solved []}1 1 5000000000 false;",
	"solved: 3 x 4, bound 2\n[]\n{\"certificate\":7}\n[]":            "{ solved []}3 4 2 false7;{ solved []};",
	"a: solved, tiling 1\n[]\n\"[b\": solved, tiling 1\n[]":          "{a solved []};{[b solved []};",

	`{"height":"tall","solution":[]}`:     `f:1: expected a whole number for height, found the string "tall"`,
	`{"bound":[1],"solution":[]}`:         "f:1: expected a number for bound, found '['",
	`{"optimal":"yes","solution":[]}`:     `f:1: expected true or false for optimal, found the string "yes"`,
	`{"bound":9,"bound":1,"solution":[]}`: "f:1: bound is given twice",
	`{"placements":[[0,0,0]]}`:            `f:1: the answer has no solution; did you mean "solution" for "placements"?`,

	"a: solved: 3 x 4, optimal\n[]\nsolved\n[]\nsolved: 5 x 6, bound 4\n[]": "" +
		"{a solved []}3 4 0 true;{ solved []};{ solved []}5 6 4 false;",
	`{"certificate": {"A": ["\u00e9", 1.0]} , "status":"infeasible"}`: `{ infeasible []}{"A": ["\u00e9", 1.0]};`,

	"":                  "f:1: expected an answer such as [[0,0,1], [2,0,0]], found none",
	"\n[[0,0,2]]":       "f:2: placement 1 is not [row, col, turned] with turned 0 or 1",
	"[[0,0,0],[0,0]]":   "f:1: placement 2 is not [row, col, turned] with turned 0 or 1",
	"[[0.5,0,0]]":       `f:1: placement 1 has "0.5", which is a fraction`,
	"[[0,0,0]":          "f:1: expected ',' or ']', found the end of the input",
	`{"board":["000"]}`: "f:1: this is no answer: it has neither a status nor a solution",
}

func readAnswers(text string) (got string) {
	for a, err := range puzzle.ReadAnswers(strings.NewReader(text), "f") {
		if err != nil {
			return got + err.Error()
		}
		got += fmt.Sprintf("{%s %s %v}", a.Name, a.Status, a.Solution)
		if a.Height != 0 || a.Width != 0 {
			got += fmt.Sprint(a.Height, a.Width, a.Bound, a.Optimal)
		}
		got += string(a.Certificate) + ";"
	}
	return got
}

func TestReadAnswers(t *testing.T) {
	for text, want := range answerSamples {
		if got := readAnswers(text); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestLargeCertificateIsKeptWhole(t *testing.T) {
	cells, weights := strings.Repeat("01", 1<<17), strings.Repeat("-12,\n", 1<<17)
	certificate := `{"cells":"` + cells + `","weights":[` + weights + "3]}"
	answer := `{"status":"infeasible","certificate":` + certificate + "}\n"
	if got := readAnswers(answer + answer); got != strings.Repeat("{ infeasible []}"+certificate+";", 2) {
		t.Errorf("got %d bytes for two certificates of %d", len(got), len(certificate))
	}
}

func FuzzReadAnswers(f *testing.F) {
	for text := range answerSamples {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if readAnswers(text) == "" {
			t.Error("neither an answer nor an error")
		}
	})
}
