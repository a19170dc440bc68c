package puzzle_test

import (
	"strings"
	"testing"

	"github.com/packlab/packlab/puzzle"
)

// readNumbers reads a table whose lines end in "/".
func readNumbers(t testing.TB, table, layout string) string {
	t.Helper()
	return readUnsized(t, strings.ReplaceAll(table, "/", "\n"), puzzle.ReadOptions{Layout: layout})
}

type layoutCase struct{ layout, table, want string }

var goodLayouts = []layoutCase{
	{"n; W H; w h copies", "2/4 3/4 1 1/2 2 2", openJSON},
	{"N;w,h;W,H,Demand;", "2/4 3/4 1 1/2 2 2", openJSON},
	{"H W n; _ h w value copies", "3 4 2/9 1 4 0.5 1/9 2 2 7 2", openJSON},
	{"_; _ n; W H; w h", "7/1 3/4 3/4 1/2 2/2 2", openJSON},
	{"W H; w h", "# set 2/4, 3/4 1 # long/# 9 9/2 2/2 2", openJSON},
	{"n; W H; w h copies", "2 4 3 4 1 1 2 2 2", openJSON},
	{"n; W; w h", "1/5/4 1", `{"width":5,"pieces":[[1,4]]}`},
	{"n; w h", "1/4 1", `{"pieces":[[1,4]]}`},
	{"w h copies", "X,Y,Qty/60,40,2/80,30,1", parts},
	{"id w h copies", "#1,60,40,2/b,80,30,1", parts},
	{"width-first", "2 3 1 1 2 2 1 1", `{"width":2,"pieces":[[1,1],[2,2],[1,1]]}`},
	{"COUNT-FIRST", "2 3 1 1 2 2 1 1", `{"width":3,"pieces":[[2,1],[1,1]]}`},
	{"count-size-id", "3/4 3/10 4 1/30 2 2/20 2 2", openJSON},

	{"", "width height/3/4 3/4 1/2 2/2 2", openJSON},
	{"", "#n/3/# width height/4 3/# width height/4 1/2 2/2 2", openJSON},
	{"", "2 3/2/2 1/2 2", `{"height":3,"width":2,"pieces":[[1,2],[2,2]]}`}, // W is n
	{"", "1/3 3/1 3 3", `{"height":3,"width":3,"pieces":[[3,3]]}`},
	{"", "5/9/1 2 1/2 2 1/3 2 1/4 2 1/5 2 1", `{"width":9,"pieces":[[1,2],[1,2],[1,2],[1,2],[1,2]]}`},
}

func TestLayouts(t *testing.T) {
	for _, c := range goodLayouts {
		if got := readNumbers(t, c.table, c.layout); got != c.want {
			t.Errorf("%q as %q gave %s", c.table, c.layout, got)
		}
	}
}

var badLayouts = []layoutCase{
	{"tall", "1", `no layout is called "tall"`},
	{"n; W H; w h copys", "1", `has the word "copys"`},
	{"W H; n", "1", "must end with the line of a piece"},
	{";", "1", "must end with the line of a piece"},
	{"W H; n w h", "1", "can have n only before its last line"},
	{"n; H; w h", "1", "has H without W"},
	{"n; W H; w h copies demand", "1", "names one number twice"},

	// A layout that is given must fit.
	{"ins2d", "2 3 1 1 2 2 1 1", "expected 6 numbers in layout ins2d"},
	{"count-size", "2/1 2 3/2 3 4", "f:2: expected 2 numbers in layout count-size"},
	{"n; W H; w h copies", "2/4 3/4 1 1/2 2", "f:4: expected 3 numbers"},
	{"n; W H; w h copies", "2/4 3/4 1 1/2 2 0", "f:4: piece 2 has a count of 0"},
	{"W H; w h", "4 3", "ends before the first piece"},

	// No row is lost, and no number is torn apart.
	{"W H; w h", "4 3/4 1/#REF!,2/2 2", `f:3: expected a line of numbers, found "#REF!,2"`},
	{"w h", "4 l/2 2", `f:1: "4 l" is no line of the layout`},
	{"w h copies", "12,6,2,oak/9,6,2", `f:1: "12,6,2,oak" is no line of the layout`},
	{"w h copies", "Qty,X,Y/2,6,4", `f:1: the header contradicts the layout "w h copies" in "Qty"`},
	{"id w h", "# 1,12,6/2,9,6", "f:1: "},
	{"w h copies", "60,5;40/30,5;20", "expected 3 numbers"},
	{"w h", "60,5;40", `"60,5", which is a fraction`},
	{"w h", "1,200\t600", `"1,200" may have a thousands separator`},
	{"w h", "1.000;2", `"1.000" may have a thousands separator`},
	{"", "1/1,200/600 400", "f:"},
	{"", "Foo;Bar/60,5;40/30,5;20", `"60,5", which is a fraction`},
	{"", "no rotation/3/4 3/4 1/2 2/2 2", `did you mean "rotate"?`},

	// Nothing is guessed from the count of numbers, or from a column that may be ids.
	{"", "3 4 3 4 1 2 2 2 2", "The table has 1 line of 9 numbers."},
	{"", "8 6/2/2 5 17 1/6 2 15 2/5 2 19 1/5 1 14 2", "1 line of 1 number, then 4 lines of 4 numbers"},
	{"", "3/4 3/1 4 1/2 2 2", "promises 3 pieces in layout count-size-id"},
	{"", "2/4 3/4 1 1/2 2 2", "the first column may be no id"},
	{"", "2/3 3/1 1 5/2 2 1", "the first column may be no id"},
	{"", "2/9 9/1 4 1/2 2 2", "the first column may be no id"},
	{"", "5/9/1 1 1/2 2 1/3 3 1/4 4 1/5 5 3", "the first column may be no id"}, // squares
	{"", "5/15 2/1 2 7/2 2 7/3 2 7/4 2 7/5 2 7", "the first column may be no id"},
	{"", "2/4 3/7 4 1 1 1 0/7 2 2 2 2 0", "the first column may be no id"},
	{"", "Set A/First, of two:/1 2/1 2/Second, of one:/2 2", "f:5: expected a line of numbers"},
}

func TestBadLayouts(t *testing.T) {
	for _, c := range badLayouts {
		if got := readNumbers(t, c.table, c.layout); !strings.HasPrefix(got, "! ") || !strings.Contains(got, c.want) {
			t.Errorf("%q as %q gave %s, want %s", c.table, c.layout, got, c.want)
		}
	}
}

// FuzzLayout demands that any pattern and table give a valid puzzle or an error.
func FuzzLayout(f *testing.F) {
	for _, c := range append(goodLayouts, badLayouts...) {
		f.Add(c.table, c.layout)
	}
	for table := range savedTables {
		f.Add(table, "w h copies")
	}
	f.Fuzz(func(t *testing.T, table, layout string) {
		if readNumbers(t, table, layout) == "" {
			t.Error("neither a puzzle nor an error")
		}
	})
}
