package puzzle_test

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/packlab/packlab/puzzle"
)

// readTable reads a table whose lines end in "/", and returns the one thing that
// it yields, followed by the warnings.
func readTable(t testing.TB, table, layout string) string {
	t.Helper()
	options := puzzle.ReadOptions{Layout: layout, Unsized: true}
	items, warnings := readAll(t, strings.NewReader(strings.ReplaceAll(table, "/", "\n")), options)
	return strings.Join(append(items, warnings...), " ")
}

func TestPatterns(t *testing.T) {
	for _, c := range []struct{ layout, table, want string }{
		{"n; W H; w h copies", "2/4 3/4 1 1/2 2 2", openJSON},
		{"N;w,h;W,H,Demand;", "2/4 3/4 1 1/2 2 2", openJSON},
		{"H W n; _ h w value copies", "3 4 2/9 1 4 0.5 1/9 2 2 7 2", openJSON},
		{"_; _ n; W H; w h", "7/1 3/4 3/4 1/2 2/2 2", openJSON},
		{"W H; w h", "4 3/4 1/2 2/2 2", openJSON},
		{"n; W H; w h copies", "2 4 3 4 1 1 2 2 2", openJSON},
		{"n; W; w h", "1/5/4 1", `{"width":5,"pieces":[[1,4]]}`},
		{"n; w h", "1/4 1", `{"pieces":[[1,4]]}`},
		{"w h", "width,height/4,1", `{"pieces":[[1,4]]}`},
		{"width-first", "2 3 1 1 2 2 1 1", `{"width":2,"pieces":[[1,1],[2,2],[1,1]]}`},
		{"COUNT-FIRST", "2 3 1 1 2 2 1 1", `{"width":3,"pieces":[[2,1],[1,1]]}`},
	} {
		if got := readTable(t, c.table, c.layout); got != c.want {
			t.Errorf("%q as %q gave %s", c.table, c.layout, got)
		}
	}
}

var badLayouts = []struct{ layout, table, want string }{
	{"tall", "1", `no layout is called "tall"`},
	{"n; W H; w h copys", "1", `has the word "copys"`},
	{"W H; n", "1", "must end with the line of a piece"},
	{";", "1", "must end with the line of a piece"},
	{"W H; n w h", "1", "can have n only before its last line"},
	{"n; H; w h", "1", "has H without W"},
	{"n; W H; w h copies demand", "1", "names one number twice"},
	{"ins2d", "2 3 1 1 2 2 1 1", "promises 2 pieces in layout ins2d"},
	{"n; W H; w h copies", "2/4 3/4 1 1/2 2", "f:4: expected the 3 numbers of a piece"},
	{"n; W H; w h copies", "2/4 3/4 1 1/2 2 0", "f:4: piece 2 has a count of 0"},
	{"W H; w h", "4 3/4 1/#REF!,2/2 2", `f:3: expected a line of numbers, found "#REF!,2"`},
	{"W H; w h", "3/4 3/4 1/2 2/2 2", `the lines are not those of layout "W H; w h"`},
	{"", "2 3 1 1 2 2 1 1", "fit both width-first (W; n; w h) and count-first (n; W; id w h); choose with --layout"},
	{"", "3/4 3/1 4 1/2 2 2", "promises 3 pieces in layout count-size-id"}, // as many numbers as count-size has
	{"", "2/1/2 1/2 1/1/1 1/1 1", "a file holds one problem"},
	{"", "Set A/First, of two:/1 2/1 2/Second, of one:/2 2", `f:5: expected a line of numbers, found "Second, of one:": this is not one table`},
}

func TestBadLayouts(t *testing.T) {
	for _, c := range badLayouts {
		if got := readTable(t, c.table, c.layout); !strings.HasPrefix(got, "! ") || !strings.Contains(got, c.want) {
			t.Errorf("%q as %q gave %s, want %s", c.table, c.layout, got, c.want)
		}
	}
}

// unknownLayouts maps a table to its layout. Several have the lines of a known
// layout, or its count of numbers.
var unknownLayouts = map[string]string{
	"2/1 2 3/2 3 4":                 "n; id w h",
	"1/1 3 4":                       "n; id w h",
	"1 5 2 4/2 3 3 1/3 1 2 1":       "id w h copies",
	"3/4 1/2 2/2 2":                 "n; w h",
	"2/4 3/4 1 1/2 2 2":             "n; W H; w h copies",
	"2/3 3/1 1 5/2 2 1":             "n; W H; w h copies", // the widths look like ids
	"2/3 2/1 2 9/2 2 8":             "n; W H; w h _",
	"2/90 90/31 42 1302/50 20 1000": "n; W H; w h _",
	"2/9 9/3 7 2 35/8 2 2 40":       "n; W H; w h copies _",
	"9 9/2/3 7 350 2/8 2 400 2":     "W H; n; w h _ copies",
	"2/4/2 1 2/2 2 2":               "n; W; w h copies",
	"2/7/4 1 1/2 2 2":               "n; W; w h copies",
	"3/4/4 1/2 2/2 2":               "n; W; w h",
	"4/2/1 4 1/2 2 2":               "W; n; id w h",
	"4 3 2/4 1 1/2 2 2":             "W H n; w h copies",
	"1 2/4 3/4 1 1/2 2 2":           "_ n; W H; w h copies",
	"5 4/5 2/3 2/2 2":               "W H; w h",
}

var offeredPattern = regexp.MustCompile(`--layout "([^"]*)" would fit`)

func TestRefusalOffersAPattern(t *testing.T) {
	for table, want := range unknownLayouts {
		got := readTable(t, table, "")
		if offer := offeredPattern.FindStringSubmatch(got); !strings.HasPrefix(got, "! ") || offer == nil || offer[1] != want {
			t.Errorf("%q gave %s, want an offer of %s", table, got, want)
		}
		if got := readTable(t, table, want); !json.Valid([]byte(got)) {
			t.Errorf("%q as %q gave %s", table, want, got)
		}
	}
}

func TestGuessIsNamed(t *testing.T) {
	for table, want := range map[string]string{
		"3 4 3 4 1 2 2 2 2":             openJSON + " f:1: the layout count-size (n; W H; w h) is assumed",
		"2 3 2/2 2 1/2":                 `{"height":2,"width":3,"pieces":[[2,2],[2,1]]} f:1: the layout count-size`,
		"3 2 4/2 2 2/1 2 1":             `{"height":4,"width":2,"pieces":[[2,2],[1,2],[1,2]]} f:1: the layout count-size`, // the 2 seems to count the rows
		"3 4 3/4 1/2 2/2 2":             openJSON + " f:1: the layout count-size",
		"3/4 3/10 4 1/30 2 2/20 2 2":    openJSON + " f:1: the layout count-size-id",
		"2/4 3/7 4 1 1 1 0/7 2 2 2 2 0": openJSON + " f:1: the layout ins2d",
		"3/4/10 4 1/20 2 2/30 2 2":      `{"width":4,"pieces":[[1,4],[2,2],[2,2]]} f:1: the layout count-first`,
		"3/4/1 4 1/1 2 2/1 2 2":         `{"width":4,"pieces":[[1,4],[2,2],[2,2]]} f:1: the layout count-first`,
		"2/4/1.1 4 1/1.2 2 2":           `{"width":4,"pieces":[[1,4],[2,2]]} f:1: the layout count-first`,
		"2/1/7 1 2/7 1 3":               `{"width":1,"pieces":[[2,1],[3,1]]} f:1: the layout count-first`,
		"3/4 3/4 1 2/2 2/2":             openJSON + " f:1: the layout count-size (", // it begins like count-size-id
		"2/9 9/1 4 1/2 2 2":             `{"height":9,"width":9,"pieces":[[1,4],[2,2]]} f:1: the layout count-size-id`,
	} {
		if got := readTable(t, table, ""); !strings.HasPrefix(got, want) {
			t.Errorf("%q gave %s, want %s", table, got, want)
		}
	}
}

func TestDoubtfulCellsAreNamed(t *testing.T) {
	for table, want := range map[string]string{
		"4 l/2 2":     `{"pieces":[[2,2]]} f:1: "4 l" is taken for a title`,
		"1.000;2":     `{"pieces":[[2,1]]} f:1: the point in 1.000 is read as a decimal point`,
		"1.000 2.000": `{"pieces":[[2,1]]}`,
	} {
		if got := readTable(t, table, "w h"); got != want {
			t.Errorf("%q gave %s, want %s", table, got, want)
		}
	}
}

func TestGivenLayoutIsObeyed(t *testing.T) {
	const want = `{"height":2,"width":1,"pieces":[[2,3],[4,3]]} f:1: the lines are not those of layout count-size (n; W H; w h); --layout "n; id w h"`
	if got := readTable(t, "2/1 2 3/2 3 4", "count-size"); !strings.HasPrefix(got, want) {
		t.Errorf("got %s", got)
	}
}

func TestLinesOutweighTheCount(t *testing.T) {
	for table, want := range map[string]string{
		"2 3/2/2 1/2 2": `{"height":3,"width":2,"pieces":[[1,2],[2,2]]}`, // W is n
		"1/3 3/1 3 3":   `{"height":3,"width":3,"pieces":[[3,3]]}`,       // as many numbers as count-first has

		"10/3 3/0 1 1/1 1 1/2 1 1/3 1 1/4 1 1/5 1 1/6 1 1/7 1 1/8 1 1/9 1 1": `{"height":3,"width":3,"pieces":[` + strings.Repeat("[1,1],", 9) + "[1,1]]}",
	} {
		if got := readTable(t, table, ""); got != want {
			t.Errorf("%q gave %s, want %s", table, got, want)
		}
	}
}

// FuzzLayout demands that no pattern and table cause a panic, and that a pattern
// which a refusal offers meets no such refusal itself.
func FuzzLayout(f *testing.F) {
	for table, layout := range unknownLayouts {
		f.Add(table, layout)
		f.Add(table, "")
	}
	for _, c := range badLayouts {
		f.Add(c.table, c.layout)
	}
	f.Fuzz(func(t *testing.T, table, layout string) {
		offer := offeredPattern.FindStringSubmatch(readTable(t, table, layout))
		if offer == nil {
			return
		}
		if got := readTable(t, table, offer[1]); strings.Contains(got, "layout") {
			t.Errorf("%q as %q gave %s", table, offer[1], got)
		}
	})
}
