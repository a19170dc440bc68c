package puzzle_test

import (
	"strings"
	"testing"

	"github.com/packlab/packlab/puzzle"
)

// refusedRules maps a rule that cannot be obeyed as it is written to what its refusal says.
var refusedRules = map[string]string{
	`{"rotation":false,"pieces":[]}`:             `the key "rotation" is unknown; did you mean "rotate"?`,
	`{"allowRotation":false,"pieces":[]}`:        `did you mean "rotate"?`,
	`{"no_rotate":true,"pieces":[]}`:             `did you mean "rotate"?`,
	`{"allow_waste":true,"pieces":[]}`:           `did you mean "waste"?`,
	`{"meta":{"rotate":false},"pieces":[]}`:      `"rotate" is a rule, and would be lost inside "meta"`,
	`{"widht":4,"pieces":[]}`:                    `did you mean "width"?`,
	`{"peices":[]}`:                              `did you mean "pieces"?`,
	`{"kerf":3,"pieces":[]}`:                     "packlab has no such rule",
	`{"max_cost":3,"pieces":[]}`:                 "is unknown",
	`{"blade_thickness":3,"pieces":[]}`:          "is unknown",
	`{"pieces":[{"size":[1,2],"pos":[0,0]}]}`:    "the keys here are size, count, rotate, at",
	`{"frobnicate":3,"pieces":[]}`:               "the keys here are board, height, width, pieces",
	`{"width":null,"pieces":[]}`:                 `expected the width as a number, found "null"`,
	`{"rotate":null,"pieces":[]}`:                "expected true or false for rotate",
	`{"width":4,"waste":false,"pieces":[]}`:      "forbids waste and has no board",
	`{"pieces":[[1,2]],"items":[]}`:              "both pieces and items",
	`{"pieces":[{"size":[1,2],"quantity":5}]}`:   `did you mean "count"?`,
	`{"pieces":[{"size":[1,2],"count":null}]}`:   "expected the count as a number",
	`{"pieces":[{"size":[1,2],"upright":true}]}`: `did you mean "rotate"?`,
	`{"pieces":[{"size":[1,2],"x":3}]}`:          `did you mean "at"?`,
	`{"pieces":[{"w":1,"h":2}]}`:                 `did you mean "size"?`,

	`{"pieces":[{"size":[1,2],"count":2,"at":[0,0]}]}`: "several copies in one place",

	`{"Items":[{"Length":1,"Height":2,"Depth":3}]}`:     "packlab packs in two dimensions",
	`{"Items":[{"Length":1,"Height":2,"Quantity":3}]}`:  `did you mean "Demand"?`,
	`{"Items":[{"Length":1,"Height":2,"Demand":null}]}`: "expected the demand as a number",
	`{"Items":[{"Width":1,"Height":2}]}`:                `did you mean "Length"?`,

	"rotate: never\nboard:\n00\npieces: 1x2":      `f:1: expected yes or no for rotate, found "never"`,
	"rotation: no\nboard:\n00\npieces: 1x2":       `f:1: "rotation: no" looks like a rule`,
	"No rotation!\nboard:\n00\npieces: 1x2":       `did you mean "rotate"?`,
	"board:\n00\nallow waste: yes\npieces: 1x2":   `did you mean "waste"?`,
	"board:\n00\npieces: 1x2\nrotation = off":     `f:4: "rotation = off" looks like a rule`,
	"board:\n00\npieces: 1x2\nfoo: 3":             "one of the settings waste, rotate, height and width",
	"width: 3\nboard:\n00\npieces: 1x2":           "but height and width say 1 x 3",
	"board: 3x3\nboard:\n00\npieces: 1x2":         "but height and width say 3 x 3",
	"guillotine: yes\nboard: 1x2\npieces: 1x2":    "packlab has no such rule",
	"overlap: yes\nboard: 1x2\npieces: 1x2":       "looks like a rule",
	"Pieces may not turn\npieces: 1x2":            `did you mean "rotate"?`,
	"waste allowed\nboard: 1x2\npieces: 1x2":      `did you mean "waste"?`,
	"Fixed orientation\npieces: 1x2":              `did you mean "rotate"?`,
	"upright only\npieces: 1x2":                   `did you mean "rotate"?`,
	"Rotation disabled\npieces: 1x2":              `did you mean "rotate"?`,
	"pieces: 40x60,5":                             "for a fraction or for thousands",
	"widht: 4\npieces: 1x2":                       `did you mean "width"?`,
	"width: 4\nhieght: 4\npieces: 1x2":            `did you mean "height"?`,
	"sheet: 4x4\npieces: 1x2":                     `did you mean "board"?`,
	"pieces: 1.200x600":                           "may have a thousands separator",
	"waste = True\nboard = ['00']\npieces = []":   `f:1: "waste = True" looks like a rule`,
	"board = ['00']\nlet rotate = 0\npieces = []": `f:2: "rotate = 0" looks like a rule`,
	"pieces = [[1,2]]\nwidth = 4":                 `did you mean "width"?`,

	"board = ['0']\npieces = []\nsolve(board, pieces, allow_rotation=False)": `did you mean "rotate"?`,
	"board = ['0']\npieces = []\nlet options = {canRotate: false}":           `did you mean "rotate"?`,
	"options = {'rotate': False}\nboard = ['0']\npieces = []":                `did you mean "rotate"?`,
	"board = ['0']\npieces = [[1,1]]\ndel pieces[0]":                         "pieces must be given whole",
	"board = ['0']\npieces = []\nif (more) { pieces.push([1,1]) }":           "pieces must be given whole",
}

func TestRuleIsObeyedOrRefused(t *testing.T) { checkRefusals(t, refusedRules) }

func TestNotesArePassedOver(t *testing.T) {
	const dominoes = `{"height":2,"width":2,"pieces":[[1,2],[1,2]]}`
	for _, text := range []string{
		`{"comment":"a","comment":"b","source":{"x":[1]},"$schema":"s","board":["00","00"],"pieces":[[1,2],[1,2]]}`,
		`{"height":2,"width":2,"expect":null,"pieces":[{"label":"door","count":2,"size":[1,2]}]}`,
		`{"Objects":[{"Length":2,"Height":2,"Cost":4}],"Items":[{"Length":2,"Height":1,"Demand":2,"DemandMax":9}]}`,
		"Perfect\nAuthor: me\nRotation test: the second\nSize: 2x2\nBoard: my first\nboard:\n00\n00\npieces: 1x2*2",
		"debug = True\nwidth = 2\nboard = ['00', '00']\npieces = [[1,2], [1,2]]\nprint(pieces.length)",
	} {
		if got := readUnsized(t, text, puzzle.ReadOptions{}); got != dominoes {
			t.Errorf("%q gave %s", text, got)
		}
	}
}

func TestOptions(t *testing.T) {
	type options = puzzle.ReadOptions
	const list, strip = "w,h\n3,1", `{"width":3,"pieces":[[1,3]],"optimum":1}`
	for _, c := range []struct {
		options    options
		text, want string
	}{
		{options{Height: 2, Width: 5}, list, `{"height":2,"width":5,"pieces":[[1,3]]}`},
		{options{Width: 5, Unsized: true}, list, `{"width":5,"pieces":[[1,3]]}`},
		{options{Width: 3, Unsized: true}, strip, strip},
		{options{Height: 2, Width: 3}, strip, `{"height":2,"width":3,"pieces":[[1,3]]}`},
		{options{Height: 2, Width: 3}, "3\n1\n2 1", `{"height":2,"width":3,"pieces":[[1,2]]}`},
		{options{Width: 5, Unsized: true}, strip, "the file's board has a width of 3, and 5 is asked for"},
		{options{Height: 2, Width: 2}, "board:\n00\npieces: 1x2", "has a height of 1, and 2 is asked for"},
		{options{Width: -1}, list, "a width is from 1 to"},

		{options{Transpose: true, Height: 2, Width: 5}, list, `{"height":2,"width":5,"pieces":[[3,1]]}`},
		{options{Transpose: true}, "4\n1\n4 1", `{"height":4,"width":1,"pieces":[[4,1]]}`},
		{options{Transpose: true, Unsized: true}, `{"height":4,"pieces":[[1,3]]}`, `{"width":4,"pieces":[[3,1]]}`},
		{options{Transpose: true, Unsized: true}, strip, "transposed, the strip has a height and no width"},
		{
			options{Transpose: true}, "board:\n000\n..0\npieces: 2x1 at 0,2, 1x2 upright",
			`{"board":["0 ","0 ","00"],"pieces":[{"size":[1,2],"at":[2,0,0]},{"size":[2,1],"rotate":false}]}`,
		},
		{
			options{Transpose: true}, `{"height":1,"width":2,"pieces":[[1,2]],"tilings":"1","optimum":1}`,
			`{"height":2,"width":1,"pieces":[[2,1]],"tilings":"1"}`,
		},

		{options{Rotate: new(false), Unsized: true}, strip, `{"width":3,"pieces":[[1,3]],"rotate":false}`},
		{options{Rotate: new(true), Unsized: true}, strip, strip},
		{options{Rotate: new(true), Unsized: true}, "pieces: 1x2 upright", `{"pieces":[[1,2]]}`},
		{
			options{Rotate: new(false), Unsized: true}, "pieces: 1x2 at 0,0 turned 1x2",
			`{"pieces":[{"size":[1,2],"at":[0,0,1]},{"size":[1,2],"rotate":false}]}`,
		},
		{
			options{Waste: true}, `{"height":1,"width":2,"pieces":[[1,1]],"expect":"infeasible"}`,
			`{"height":1,"width":2,"pieces":[[1,1]],"waste":true}`,
		},
	} {
		got := readAll(t, strings.NewReader(c.text), c.options)[0]
		if got != c.want && (c.want[0] == '{' || !strings.Contains(got, c.want)) {
			t.Errorf("%q with %+v gave %s, want %s", c.text, c.options, got, c.want)
		}
	}
}
