package puzzle_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/packlab/packlab/puzzle"
)

// readAll returns each puzzle as JSON and each error as "name! message".
func readAll(t testing.TB, r io.Reader, options puzzle.ReadOptions) (items []string) {
	t.Helper()
	options.File = "f"
	for p, err := range puzzle.Read(r, options) {
		if err != nil {
			unread, ok := errors.AsType[*puzzle.ReadError](err)
			if !ok || p != nil {
				t.Fatalf("Read yielded %v with an error of type %T", p, err)
			}
			items = append(items, unread.Name+"! "+err.Error())
			continue
		}
		if err := p.Validate(); err != nil && (!options.Unsized || p.Board.Height() > 0) {
			t.Fatalf("Read yielded an invalid puzzle: %v", err)
		}
		data, err := json.Marshal(p)
		if err != nil {
			t.Fatal(err)
		}
		items = append(items, string(data))
	}
	return items
}

func readText(t testing.TB, text string) []string {
	t.Helper()
	return readAll(t, strings.NewReader(text), puzzle.ReadOptions{})
}

const (
	raggedJSON = `{"board":[" 00 ","    "," 000"],"pieces":[[1,2],[1,2],[1,1]]}`
	openJSON   = `{"height":3,"width":4,"pieces":[[1,4],[2,2],[2,2]]}`
	ruledJSON  = `{"board":[" 00 "," 000"],` +
		`"pieces":[{"size":[1,2],"rotate":false},{"size":[1,2],"at":[0,1,1]}],"waste":true}`
)

// samples maps each way of writing a puzzle to the puzzle.
var samples = map[string]string{
	raggedJSON: raggedJSON,
	openJSON:   openJSON,
	"[\n  {\n    \"board\": [\".00.\", \"\", \".000\"],\n" +
		"    \"pieces\": [[1, 2], [1.0, 2], [1, 1]]\n  }\n]\n": raggedJSON,
	"// mine\n{board: [' 00', '', '\\u0020000',], pieces: [[1,2],[1,2],[1,1],], " +
		"rotate: true, name: null}\n": raggedJSON,
	"```json\n{\"board\": [\"0000\", \"0000\", \"0000\"], \"width\": 4, " +
		"\"pieces\": [[1,4],[2,2],[2,2]]}\n```\n": openJSON,
	"  board:\n   00\n\n   000\n  pieces: 1x2*2 1x1\n":                                                      raggedJSON,
	" board:\n 00\n\n 000\npieces: 1x2*2 1x1\n":                                                             raggedJSON,
	"board:\n.00.\n\n.000\npieces: 1x2*2 1x1\n":                                                             raggedJSON,
	"\n\nMy board: the 2nd\n2024\n\nboard:\n 00\n\n\u00a0000   \npieces:\n  1 × 2 * 2, # dominoes\n  1x1\n": raggedJSON,
	"let board = [' 00 ', '    ', \" 000\"]; let pieces = [[1,2], [1,2], [1,1]];\n":                         raggedJSON,
	"/* Example\n 1 */\nconst pieces = [[1,2],[1,2],[1,1],]\n" +
		"var board = [\n' 00 ', // it's\n'    ',\n' 000',\n]\n": raggedJSON,
	"board = [' 00 ','    ',' 000'];\npieces = [[1,2],[1,2],[1,1]];\n\n" +
		"solve_puzzle(board,pieces); // [[0,1,0],[2]]\n": raggedJSON,
	"# 1\nboard = (\n\t' 00 ',\n\t'    ',\n\t' 000')\npieces = [(1,2),(1,2),(1,1)]\n" +
		"print(solve_puzzle(board, pieces)) # [[\n": raggedJSON,

	"2\n4 3\n1 4 1 1 1 0\n2 2 2 2 2 0\n":                                        openJSON,
	"2\n4 -1\n1 4 1 1 1 0\n2 2 2 2 2 0\n":                                       openJSON,
	"3\n4 3\n4\t1\n2\t2\n2\t2\n":                                                openJSON,
	"E3\n4\n3\n4 1\n2 2\n2 2\n":                                                 openJSON,
	"Instance A\n4\n3\n4 1 \n2 2 \n\n2 2\n":                                     openJSON,
	"     3\n     4\n     1     4     1\n 2 2 2\n 3 2 2\n":                      openJSON,
	"3\n4 3\n1 4 1\n2 2 2\n3 2 2\n":                                             openJSON,
	"3\n4 3\n0 4 1\n1 2 2\n2 2 2\n":                                             openJSON,
	"4 3\n3\n4 1\n2 2\n2 2\n":                                                   openJSON,
	"\"3\",\"\"\n,\n\"4\",\"3\"\n\"\",\"\"\n,4,1\n2,2\n2,2\n;;\n":               openJSON,
	"3.000e+00\n4.000e+00 3.000e+00\n4.000e+00 1.000e+00\n2e0 2e0\n0.2e1 2.0\n": openJSON,
	"Pieces:\n3,,\n4,3,\n4,1,\n2,2,\n2,2,\n":                                    openJSON,

	"board: 3 x 4\npieces: 1x4 2x2*2\n":                         openJSON,
	"board:\u00a03x4\npieces:\u00a01x4\u00a02x2*2":              openJSON,
	"Title\nwidth: 4\nheight = 3 # rows\npieces:\n1x4\n2x2*2\n": openJSON,
	"pieces: 1x4 2x2*2\nheight: 3\nwidth: 4\nwaste: no\n":       openJSON,

	`{"Objects":[{"Length":4,"Height":3,"Stock":null,"Cost":12}],"Items":[{"Length":4,"Height":1},` + "\n" +
		`{"Height":2.0,"Length":2,"Demand":2,"DemandMax":null,"Value":4}]}`: openJSON,

	ruledJSON: ruledJSON,
	"{\n'board': ['.00.', '.000'], 'waste': True, 'rotate': False,\n" +
		"'pieces': [\n[1,2],\n{\n'at': [0,1,1], 'rotate': True, 'size': [1,2]\n},\n]\n}": ruledJSON,

	"waste: yes\nboard:\n.00.\n.000\npieces: 1x2 upright, 1x2 at 0,1 turned\n":        ruledJSON,
	"board:\n.00.\n.000\nwaste: true\npieces:\n1x2 upright\n1x2 turned at (0, 1)\n":   ruledJSON,
	"  board:\n  .00.\n  .000\n  pieces: 1x2 upright 1x2 at [0,1,1]\n  waste = yes\n": ruledJSON,

	"rotate: no\nboard:\n00\npieces: 1x1 at 0 1, 1x1": "" +
		`{"height":1,"width":2,"pieces":[{"size":[1,1],"at":[0,1,0]},[1,1]],"rotate":false}`,
	"board = ['00']\npieces = [{size: [1,1], at: [0,1]}, {size: [1,1]}]": "" +
		`{"height":1,"width":2,"pieces":[{"size":[1,1],"at":[0,1,0]},[1,1]]}`,
}

func TestEveryFormAsPeopleSaveIt(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			encoder := unicode.UTF16(order, unicode.UseBOM).NewEncoder()
			encoded, _ := encoder.String(strings.ReplaceAll(text, "\n", "\r\n"))
			return encoded
		}
	}
	for name, save := range map[string]func(string) string{
		"as it is":        func(text string) string { return text },
		"byte-order mark": func(text string) string { return "\ufeff" + text },
		"UTF-16LE":        utf16(unicode.LittleEndian),
		"UTF-16BE":        utf16(unicode.BigEndian),
		"CRLF":            strings.NewReplacer("\n", "\r\n").Replace,
		"CR":              strings.NewReplacer("\n", "\r").Replace,
		"trailing blanks": strings.NewReplacer("\n", " \t \n").Replace,
		"no last newline": func(text string) string { return strings.TrimSuffix(text, "\n") },
		"blank lines":     func(text string) string { return "\n \n" + text + "\n\n" },
		"upper case":      func(text string) string { return strings.ReplaceAll(strings.ToUpper(text), `\U`, `\u`) },
	} {
		for text, want := range samples {
			text = save(text)
			for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
				if got := readAll(t, r, puzzle.ReadOptions{}); !slices.Equal(got, []string{want}) {
					t.Errorf("%s: %q gave %q", name, text, got)
				}
			}
		}
	}
}

func TestOptionalKeys(t *testing.T) {
	const all = `{"name":"é😀\n\"","height":1,"width":2,"pieces":[[1,2]],"rotate":false,` +
		`"expect":"solved","tilings":"573147844013817084101"}`
	escaped := strings.Replace(all, "é😀", `\u00e9\ud83d\ude00`, 1)
	if got := readText(t, escaped); !slices.Equal(got, []string{all}) {
		t.Errorf("got %q", got)
	}
	var p puzzle.Puzzle
	if err := json.Unmarshal([]byte(escaped), &p); err != nil || p.Name != "é😀\n\"" || !p.NoRotate {
		t.Errorf("Unmarshal gave %+v, %v", p, err)
	}
	if err := json.Unmarshal([]byte(`{"height":1}`), &p); err == nil {
		t.Error("Unmarshal took half a puzzle")
	}
}

func TestUnsized(t *testing.T) {
	const strip, box = `{"width":5,"pieces":[[1,4],[2,2]]}`, `{"pieces":[[1,4],[2,2]]}`
	const ruled = `{"name":"a","width":5,"pieces":[{"size":[1,4],"rotate":false,"at":[1,0,0]},[2,2]],"optimum":4}`
	for text, want := range map[string]string{
		strip:                        strip,
		box:                          box,
		ruled:                        ruled,
		"width: 5\npieces: 1x4 2x2":  strip,
		"pieces: 1x4 2x2":            box,
		"Pieces:\n 1 x 4\n 2 x 2":    box,
		"5\n2\n4 1\n2 2":             strip,
		"4\n2\n4 1\n2 2":             `{"width":4,"pieces":[[1,4],[2,2]]}`,
		"2\n5 -1\n4 1\n2 2":          strip,
		"2\n5 0\n4 1\n2 2":           strip,
		"2\n5 99999999999\n4 1\n2 2": strip,
		"2\n5 9\n4 1\n2 2":           `{"height":9,"width":5,"pieces":[[1,4],[2,2]]}`,

		`{"Objects":[{"Length":5,"Height":null}],"Items":[{"Length":4,"Height":1},{"Length":2,"Height":2}]}`:    strip,
		`{"Objects":[{"Length":5,"Height":9999999}],"Items":[{"Length":4,"Height":1},{"Length":2,"Height":2}]}`: strip,
		`{"Objects":[],"Items":[{"Length":4,"Height":1},{"Length":2,"Height":2}]}`:                              box,
	} {
		if got := readUnsized(t, text, puzzle.ReadOptions{}); got != want {
			t.Errorf("%q gave %q", text, got)
		}
		var p puzzle.Puzzle
		err := json.Unmarshal([]byte(want), &p)
		if again, _ := json.Marshal(p); err != nil || string(again) != want {
			t.Errorf("%s came back as %s, %v", want, again, err)
		}
		if sized := readText(t, text)[0]; !json.Valid([]byte(sized)) && !strings.Contains(sized, "packlab minimize") {
			t.Errorf("without Unsized, %q gave %q", text, sized)
		}
	}
	if err := json.Unmarshal([]byte(`{"height":5,"pieces":[]}`), new(puzzle.Puzzle)); err == nil {
		t.Error("a height without a width was read")
	}
}

func TestRulesReachTheModel(t *testing.T) {
	var p puzzle.Puzzle
	const text = `{"width":9,"rotate":false,"waste":true,"optimum":7,` +
		`"pieces":[[1,2],{"size":[3,4],"rotate":true,"at":[5,6,1]}]}`
	want := puzzle.Puzzle{Width: 9, Waste: true, Optimum: 7, Pieces: []puzzle.Piece{{H: 1, W: 2}, {H: 3, W: 4}},
		Upright: map[int]bool{0: true}, Placed: map[int]puzzle.Placement{1: {Row: 5, Col: 6, Turned: true}}}
	if err := json.Unmarshal([]byte(text), &p); err != nil || !reflect.DeepEqual(p, want) {
		t.Errorf("got %+v, %v", p, err)
	}
}

var badInputs = map[string]string{
	"":                                      "f: there is no puzzle in it",
	"[]":                                    "f: there is no puzzle in it",
	"\nhello":                               `f:2: expected JSON, rows on the lines below "board:"`,
	"{\x00\"\x00":                           "UTF-16 without a byte-order mark",
	"{\"board\":[\"0\",\n\"0#\"]}":          "f:2: '#' is neither open (0) nor solid (space or .)",
	`{"board":"00","pieces":[]}`:            `f:1: expected the board as a list of rows, found the string "00"`,
	`{"board":[],"pieces":[]}`:              "f:1: a board of 0 x 0 has no cells",
	`{"board":["00"]}`:                      "f:1: the puzzle has no list of pieces",
	`{"height":2,"pieces":[]}`:              "f:1: the puzzle has no board",
	`{"board":["0"],"width":2,"pieces":[]}`: "the rows make a board of 1 x 1, but height and width say 1 x 2",
	`{"height":1000001}`:                    "the board has a height of 1000001, past the limit of 1000000",
	`{"width":1,"width":1}`:                 "width is given twice",
	"{\"pieces\":[[1,1],\r\n[0,1]]}":        "f:2: piece 2 has a side of 0",
	`{"pieces":[[1,-2]]}`:                   "piece 1 has a side of -2",
	`{"pieces":[[1,1.5]]}`:                  `piece 1 has a side of "1.5", which is a fraction; use a smaller unit`,
	`{"pieces":[[1,18446744073709551617]]}`: "which is past every limit",
	`{"pieces":[[1]]}`:                      "piece 1 needs two sides",
	`{"pieces":[[1,2,3]]}`:                  "piece 1 has more than two sides",
	`{"pieces":[1,2]}`:                      "expected piece 1 as [h, w]",
	`{"rotate":"no"}`:                       "expected true or false for rotate",
	`{"expect":"unknown"}`:                  `expected "solved" or "infeasible"`,
	`{"tilings":"-1"}`:                      "expected a count",
	`{"name":"a\q"}`:                        `found a \ that begins no escape`,
	"{\"name\":\"a\n": "" +
		"f:1: expected a name in quotes, within the limit of 65536 bytes, found a string that is not closed",
	"{\n\"pieces\":[[1,1]\n\n": "f:2: expected ',' or ']', found the end of the input",

	`{"waste":1}`:                                             "expected true or false for waste",
	`{"optimum":0}`:                                           "a whole number from 1 up for optimum",
	`{"pieces":[{"rotate":false}]}`:                           "piece 1 has no size",
	`{"pieces":[{"size":[1,1],"size":[1,2]}]}`:                "size is given twice",
	`{"pieces":[[1,1],{"size":[1,1],"at":[0,0,2]}]}`:          "the place of piece 2 is not [row, col, turned]",
	`{"pieces":[{"size":[1,1],"at":[-1,0]}]}`:                 "piece 1 is placed at row -1, column 0",
	`{"pieces":[{"size":[1,2],"at":[0,0,1]}],"rotate":false}`: "piece 1 is placed turned, and may not turn",
	`{"width":2,"pieces":[]}`:                                 `"packlab minimize" finds the lowest strip`,
	`{"pieces":[]}`:                                           `"packlab minimize" finds the smallest box`,

	`{"Objects":[{"Length":1},{"Length":2}],"Items":[]}`:           "several objects to cut from",
	`{"Objects":[{"Height":1}],"Items":[]}`:                        "the object has no Length",
	`{"Items":[{"Length":1}]}`:                                     "piece 1 needs a Length and a Height",
	`{"Items":[{"Length":1,"Height":1,"Demand":0,"DemandMax":2}]}`: "piece 1 may be left out",
	`{"Items":[{"Length":1.5,"Height":1}]}`:                        `piece 1 has a side of "1.5"`,

	"board:\n00\nwaste: maybe\npieces: 1x2":          `f:3: expected yes or no for waste, found "maybe"`,
	"board:\n00\nwaste:\npieces: 1x2":                "f:3: waste needs a value on its line",
	"waste: no\nboard:\n00\npieces: 1x2\nwaste: yes": "f:5: waste is given twice",
	"board:\n00\nwidth: 3\npieces: 1x2":              "the rows make a board of 1 x 2, but",
	"board:\n00\nwaste: yes\n00\npieces: 1x2":        `f:4: expected "pieces:", found "00"`,
	"board:\n00\npieces: 1x2 turned":                 "f:3: piece 1 is turned but not placed",
	"board:\n00\npieces: 1x1*2 at 0,0":               "f:3: piece 1 has several copies in one place",
	"board:\n00\npieces: 1x1 at 0, 1x1":              "f:3: expected the row and the column of piece 1",
	"board:\n00\npieces: 1x2 upright at 0,0 turned":  "piece 1 is placed turned, and may not turn",
	"board\n00\npieces: 1x2":                         `f:2: rows need the line "board:" above them`,
	"board: 000\npieces: 1x3":                        `f:1: expected a height and a width such as 4x6`,
	"width: ten\npieces: 1x2":                        `f:1: the board has a width of "ten"`,
	"board: 1x2\npieces: 1x2 uprihgt":                `f:2: expected a piece such as`,
	"pieces: 1x2\nboard: 1x2":                        "f:2: the board must come before the pieces",

	"board:\n00\n0O\npieces: 1x2":       "f:3: 'O' is neither open",
	"board:\n00\n":                      `f:1: no line "pieces:" follows this board`,
	"board:\n00\npieces:":               `f:3: no piece follows "pieces:"`,
	"board:\n00\npieces: 1x1\n1x":       "f:4: expected a piece such as 1x2, 1x2*3",
	"board:\n00\npieces: 1x1x2":         `found "1x1x2"`,
	"board:\n00\npieces: 1x1 2":         `found "2"`,
	"board:\n00\npieces: 1x2*0":         "f:3: piece 1 has a count of 0",
	"board:\n00\npieces: 1x2*100001":    "f:3: the pieces are past the limit of 100000",
	"board:\n00\npieces: 1x2\nboard:\n": "f:4: a second board begins",

	"board = ['00']\n":                                  "f:1: the puzzle has no list of pieces",
	"board = ['0'\n'0']\npieces = []":                   "f:2: expected ',' or ']'",
	"board = ['00']\npieces = [[1,1]] * 2":              "f:2: expected the end of the statement",
	"board = ['00']\npieces = [[1,1]]\npieces.push([])": "f:3: pieces must be given whole",
	"board = ['00']\npieces = [[1,2]]\nsolve_puzzle(b":  "f:3: expected the rest of the statement",

	"3\n4 3\n4 1\n2 2\n":              "f:4: line 1 promises 3 pieces in layout count-size",
	"3\n4 3\n4 1\n2 2\n2":             "f:5: expected 2 numbers in layout count-size (n; W H; w h), found 1",
	"3\n4 3\n1 4 1 1 1 0\n":           "promises 3 pieces in layout ins2d", // as many numbers as count-size has
	"1\n4 3\n4 0\n":                   "f:3: piece 1 has a side of 0",
	"1\n4.5 3\n4 3\n":                 `f:2: the board has a width of "4.5"`,
	"1\n4 0\n4 3\n":                   "f:2: the board has a height of 0",
	"4\n2\n4 1\n2 x\n":                `f:4: expected a line of numbers, found "2 x"`,
	"4\n2\n4 1\n3 1\n":                "f:1: no perfect packing exists: the pieces' area of 7",
	"999999\n4 3\n4 1\n":              "promises 999999 pieces",
	"1\n4 3\n1 1 1 999999 999999 0\n": "f:3: the pieces are past the limit",
	"1\n4 3\n\"1,200\",3\n":           "f:3: expected a line of numbers",
	"1\n4 3\n2.5e0 3\n":               "which is a fraction",
	"5\n":                             "f:1: these numbers are in none of the layouts",
}

func TestErrorsGiveLineAndCause(t *testing.T) {
	for text, want := range badInputs {
		got := readText(t, text)
		if len(got) != 1 || !strings.Contains(got[0], "! f") || !strings.Contains(got[0], want) {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

// However a line of a batch is spoilt, and wherever it stands, it costs one answer.
func TestBadLineCostsNoOther(t *testing.T) {
	const line = `{"name":"x","meta":{"a":[1]},"board":["00"],"pieces":[[1,1],{"size":[1,1],"at":[0,0,0]}]}`
	bad := []string{"not json", "42", "[1,2]", "null", "}", "\x00\x00"}
	bad = append(bad, `{"pieces":[[0,1]]}`, `{"a" 1} {`, `{"pieces":[[1,1]]]]}`)
	for cut := 1; cut < len(line); cut++ {
		bad = append(bad, line[:cut])
	}
	for _, spoilt := range bad {
		for place := range 3 {
			lines := []string{openJSON, openJSON, openJSON}
			lines[place] = spoilt
			got := readText(t, strings.Join(lines, "\n")+"\n")
			if len(got) == 3 && strings.Contains(got[place], fmt.Sprintf("! f:%d: ", place+1)) {
				got[place] = spoilt
			}
			if !slices.Equal(got, lines) {
				t.Errorf("%q on line %d gave %q", spoilt, place+1, got)
			}
		}
	}
}

func TestBatches(t *testing.T) {
	for text, want := range map[string][]string{
		`[{"pieces":[[0,1]],"name":"d"},7,` + openJSON + "]": {
			"d! f:1: piece 1 has a side of 0", `! f:1: expected a puzzle in braces, found "7"`, openJSON,
		},
		"[\n {\n  \"a\" 1,\n  \"b\": {}\n },\n " + openJSON + "\n]": {
			`! f:3: expected ':' after "a", found "1"`, openJSON,
		},
		"[" + openJSON + ",\n": {
			openJSON, "! f:1: expected ']' to close the array of puzzles, found the end of the input",
		},
		openJSON + "\n\ufeff" + openJSON + openJSON: {
			openJSON, openJSON, openJSON,
		},
		"board=['00']\npieces=[[1,2]]\nboard=['0']\npieces=[[1,1]]": {
			`{"height":1,"width":2,"pieces":[[1,2]]}`, `{"height":1,"width":1,"pieces":[[1,1]]}`,
		},
	} {
		if got := readText(t, text); !slices.Equal(got, want) {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

// repeating never ends.
type repeating struct {
	text string
	at   int
}

func (r *repeating) Read(p []byte) (int, error) {
	n := copy(p, r.text[r.at:])
	r.at = (r.at + n) % len(r.text)
	return n, nil
}

func TestEndlessInputIsRefused(t *testing.T) {
	for _, c := range []struct{ head, body, want string }{
		{`{"pieces":[`, "[1,1],", "limit of 100000"},
		{`{"board":[`, `"0",`, "limit of 4096 rows"},
		{`{"name":"`, "a", "limit of 256 MiB"},
		{`{"note":`, "[", "nested past the limit"},
		{"board:\n", "0\n", "limit of 4096 rows"},
		{"board:\n", "0", "limit of 4096 cells"},
		{"board:\n0\npieces:", " 1x1", "limit of 100000"},
		{`{"Items":[`, `{"Length":1,"Height":1},`, "limit of 100000"},
		{"pieces: 1x1\n", "1x1 upright\n", "limit of 100000"},
		{"", "1 2\n", "limit of 100000"},
		{"width,height\n", "1,2\n", "limit of 100000"},
		{"", "#\n", "limit of 100000"},
		{"", "1 ", "limit of 65536 bytes"},
		{"", "y\n", "expected JSON"},
		{"", "\n", "limit of 2000000 lines"},
		{"{\n", "//\n", "limit of 2000000 lines"},
		{"board:\n0\npieces:", "#\n", "limit of 2000000 lines"},
		{"board = ['0']\n", "#\n", "limit of 2000000 lines"},
	} {
		r := io.MultiReader(strings.NewReader(c.head), &repeating{text: strings.Repeat(c.body, 4096)})
		for _, err := range puzzle.Read(r, puzzle.ReadOptions{}) {
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%q then %q for ever gave %v, want %q", c.head, c.body, err, c.want)
			}
			break
		}
	}
}

func TestLimitsThemselvesAreAllowed(t *testing.T) {
	row := strings.Repeat("0", puzzle.MaxGrid) + "\n"
	rows := row + strings.Repeat("0\n", puzzle.MaxGrid-1)
	text := fmt.Sprintf("board:\n%spieces: 4096x4096 1x1*%d", rows, puzzle.MaxPieces-1)
	for p, err := range puzzle.Read(strings.NewReader(text), puzzle.ReadOptions{}) {
		if err != nil || p.Board.Area() != 2*puzzle.MaxGrid-1 || len(p.Pieces) != puzzle.MaxPieces {
			t.Errorf("the largest puzzle was misread: %v", err)
		}
	}
}

func TestEveryFormTakesTheLongestSide(t *testing.T) {
	const want = `{"height":1000000,"width":999999,"pieces":[[1000000,999999]]}`
	for _, text := range []string{
		want,
		"board: 1000000x999999\npieces: 1000000x999999",
		"pieces = [[1000000, 999999]]",
		"width,height\n999999,1000000",
		"999999\n1\n999999 1000000",
		`{"Objects":[{"Length":999999,"Height":1e6}],"Items":[{"Length":999999,"Height":1e6}]}`,
	} {
		got := readAll(t, strings.NewReader(text), puzzle.ReadOptions{Height: puzzle.MaxSide, Width: 999_999})
		if !slices.Equal(got, []string{want}) {
			t.Errorf("%q gave %q", text, got)
		}
	}
}

func TestPuzzleIsYieldedBeforeMoreIsRead(t *testing.T) {
	asked := false
	more := readerFunc(func([]byte) (int, error) { asked = true; return 0, errors.New("the disk failed") })
	var failure error
	for _, err := range puzzle.Read(io.MultiReader(strings.NewReader(openJSON+"\n"), more), puzzle.ReadOptions{}) {
		if failure = err; err == nil && asked {
			t.Error("Read waited for the next line")
		}
	}
	if failure == nil || !strings.Contains(failure.Error(), "the disk failed") {
		t.Errorf("the failure came out as %v", failure)
	}
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// FuzzRead demands of any input at least one item, no panic, the same items
// however the bytes arrive, and puzzles that read back as they are written.
func FuzzRead(f *testing.F) {
	for _, seeds := range []map[string]string{samples, badInputs, savedTables, badTables, refusedRules} {
		for text := range seeds {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, options := range []puzzle.ReadOptions{{}, {Unsized: true}} {
			items := readAll(t, strings.NewReader(text), options)
			slowly := readAll(t, iotest.OneByteReader(strings.NewReader(text)), options)
			if len(items) == 0 || !slices.Equal(items, slowly) {
				t.Fatalf("got %q, and byte by byte %q", items, slowly)
			}
			for _, item := range items {
				again := readAll(t, strings.NewReader(item), options)
				if json.Valid([]byte(item)) && !slices.Equal(again, []string{item}) {
					t.Fatalf("%s does not read back", item)
				}
			}
		}
	})
}
