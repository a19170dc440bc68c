package puzzle_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/packlab/packlab/puzzle"
)

// readUnsized returns all that a text yields, as one string.
func readUnsized(t testing.TB, text string, options puzzle.ReadOptions) string {
	t.Helper()
	options.Unsized = true
	return strings.Join(readAll(t, strings.NewReader(text), options), " ")
}

// parts is two pieces 60 wide and 40 high, and one 80 wide and 30 high.
const parts = `{"pieces":[[40,60],[40,60],[30,80]]}`

// savedTables maps ways to save a list of parts to the puzzle.
var savedTables = map[string]string{
	"Width,Height,Qty\n60,40,2\n80,30,1\n":                         parts,
	"copies;HEIGHT;width\r\n2;40;60\r\n1;30;80":                    parts,
	"w\th\tn\n60\t40\t2\n80\t30\t1\n":                              parts,
	"width  height  count\n   60      40      2\n80 30 1 \n":       parts,
	"# width height count\n6e+01 4e+01 2e+00\n80 30 1\n":           parts,
	"| Width | Height |\n| 60 | 40 |\n| 60 | 40 |\n| 80 | 30 |":    parts,
	"```csv\nwidth,height\n60,40\n60,40\n80,30\n```\n":             parts,
	"Length,Width,Quantity\n40,60,2\n30,80,1\n":                    parts,
	"Length,Height,Demand\n60,40,2\n80,30,1\n":                     parts,
	"Breite;Höhe;Stück\n60,0;40,00;2\n80;30;1\n":                   parts,
	"Width (mm),height_mm,No. of pieces\n60.0,40.0,2.0\n80,30,1":   parts,
	"partWidth, Part Height , QTY.\n 60, 40, 2\n 80, 30, 1\n":      parts,
	"\"Width\",\"Height\",\"Qty\"\n\"60\",\"40\",\"2\"\n80,30,1":   parts,
	"sep=;\nOrder 17;;\n2024-01-05\n;;\nW;H;Pcs\n60;40;2\n80;30;1": parts,
	"Parts by width and height\nW,H,Qty\n\n60,40,2\n,,\n80,30,1":   parts,
	",W,H,Qty,\n,60,40,2,\n,80,30,1,\n":                            parts,
	",W,H\n0,60,40\n1,60,40\n2,80,30\n":                            parts,
	"W,H,Qty\n60,40,2,\n80,30,1,\n":                                parts,
	"Label\tW\tH\tQty\n\t60\t40\t2\nb\t80\t30\t1\n":                parts,
	"#,W,H,Qty\n#1,60,40,2\n# 2,80,30,1\n":                         parts,
	"Part,W,H,Qty\n// a,60,40,2\n/* b,80,30,1\n":                   parts,
	"W,H,Qty,Note\n60,40,2,oak\n80,30,1\n":                         parts,
	"Name,W,H,Qty\n12\" shelf,60,40,2\n\"a, \"\"b\"\"\",80,30,1":   parts,
	"W,H,Qty,Note\n60,40,2,\"two\n\nlines\"\n80,30,1,\n":           parts,
	"Name,W,H,Qty\n\"two\nlines\",60,40,2\nb,80,30,1\n":            parts,
	"Parts (width, height)\nW,H,Qty (pcs)\n60,40,2\n80,30,1\n":     parts,
	"Position,B,H,Order Qty\n10,60,40,2\n20,80,30,1\n":             parts,
	"Part No,W,H,Price\n7,60,40,1.5\n7,60,40,1.5\n9,80,30,2\n":     parts,
	"Drawing,W,H,Qty,Unit\n17,60,40,2,mm\n4,80,30,1,mm\n":          parts,

	"| W | H | Qty |\n|---|--:|:-:|\n| 60 | 40 | 2 |\n| 80 | 30 | 1 |": parts,
	"N°;Largeur;Hauteur\n1;60;40\n2;60;40\n3;80;30\n":                  parts,

	"Name,W,H\na,1,1\nb,1,1\nc,2,2\n":   `{"pieces":[[1,1],[1,1],[2,2]]}`,
	"B;H;Drehen\n6;4;nein\n8;3;ja\n":    `{"pieces":[{"size":[4,6],"rotate":false},[3,8]]}`,
	"W,H,Can rotate\n6,4,no\n8,3,Yes\n": `{"pieces":[{"size":[4,6],"rotate":false},[3,8]]}`,
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	for text, want := range savedTables {
		if got := readUnsized(t, text, puzzle.ReadOptions{}); got != want {
			t.Errorf("%q gave %s", text, got)
		}
	}
}

var badTables = map[string]string{
	"W,H\n":                  "f:1: no piece follows the header",
	"W;H\n60,5;40\n":         `f:2: piece 1 has a side of "60,5", which is a fraction; use a smaller unit`,
	"W,H\n60,40.25\n":        `"40.25", which is a fraction`,
	"W,H\n60,5,40\n":         "has 3 cells, and the header has 2",
	"W\tH\n1,200\t600\n":     `f:2: "1,200" may have a thousands separator`,
	"W;H\n1.000;600\n":       `"1.000" may have a thousands separator`,
	"W;H\n1 200;600\n":       `"1 200" may have a thousands separator`,
	"W,H,Q\n6,4,\"1,000\"\n": `"1,000" may have a thousands separator`,
	"W,H\n60 cm,40\n":        `"60 cm", which is not a whole number`,

	"W,H,Qty,Note\n1,200,600,2,\n":      "has 5 cells, and the header has 4",
	"W,H,Qty,\n1,200,600,2\n":           "it holds numbers and has no name",
	"id w h\n60 40\n":                   "has 2 cells, and the header has 3",
	"W,H,Qty\n60,40,\n":                 `has nothing under "Qty"`,
	"W,H,Qty\n60,40,0\n":                "has a count of 0",
	"Name,W,H\na,60,40\nTotal,,\n":      `f:3: every row is a piece, but "Total,," has nothing under "W"`,
	"Name,W,H\nSheet,9,9\na,6,4\n":      `this one says "Sheet"; give a sheet by --board`,
	"Name,W,H\na,6,4\nTotal:,6,4\n":     `f:3: every row is a piece, but this one says "Total:"`,
	"W,H\n60,40\n#80,30\n":              `f:3: piece 2 has a side of "#80"`,
	"60,40\nW,H\n80,30\n":               `f:1: "60,40" looks like a piece, but stands above the header`,
	"W,H,Note\n6,4,\"\n8,3,\"\n":        "f:2: a quote opens",
	"W,H,Note\n6,4,\"oak\n8,3,pine\n":   "f:2: a quote opens",
	"Rotation,no\nW,H\n6,4\n":           `did you mean "rotate"?`,
	"width: 10\nW,H\n6,4\n":             "--width",
	"Length,Width,Height\n6,4,2\n":      "are all sides, and a piece has two",
	"W,Width\n6,4\n":                    "mean the same",
	"W,H,Qty,Count\n6,4,1,2\n":          "mean the same",
	"W (mm),H (cm)\n6,4\n":              "have different units",
	"W,H,Unit\n6,4,mm\n6,4,cm\n":        "every side must be in one unit",
	"Width,Heigth\n6,4\n":               `the column "Heigth" is unknown; did you mean "height"?`,
	"W,H,Quantiy\n6,4,2\n":              `did you mean "quantity"?`,
	"W,H,Number\n6,4,1\n8,3,2\n":        `it holds numbers; did you mean "quantity"?`,
	"W,H,Piece\n6,4,2\n":                `did you mean "quantity"?`,
	"W,H,Qty,Enabled\n6,4,2,0\n":        "looks like a rule",
	"W,H,Grain\n6,4,along\n":            `did you mean "rotate"`,
	"W,H,No rotation\n6,4,yes\n":        `did you mean "rotate"`,
	"W,H,Rotate\n6,4,never\n":           "expected yes or no",
	"W,H,Qty,Kerf\n6,4,1,3\n":           "looks like a rule",
	"W,H,Qty,X\n6,4,1,0\n":              "looks like a rule",
	"W,H,Qty,Sheet width\n6,4,1,2440\n": "looks like a rule",
	"W,H,Include\n6,4,no\n":             "looks like a rule",

	"Name,W,H\na,6,4\nb,3,2\n,9,6\n":       `f:4: every row is a piece, but ",9,6" has the sums`,
	"W,H,Q\n6,4,2\n3,2,1\n1,1,1\n10,7,4\n": "has the sums of the rows above",
	"Nome,W,H\na,6,4\nTotale,6,4\n":        `this one says "Totale"`,
	"W,H,Needed\n6,4,2x\n8,3,3 pcs\n":      `did you mean "quantity"?`,
	"W,H,Number\n6,4,2\n8,3,tbd\n":         `did you mean "quantity"?`,
	"N,W,H\n1,6,4\n2,8,3\n":                "may only number the rows",
	"W,H,Kerf\n6,4,3 mm\n":                 "looks like a rule",
	"B;H;Maserung\n6;4;längs\n":            `did you mean "rotate"`,
	"B;H;Aktiv\n6;4;nein\n":                "looks like a rule",
	"L\xe4nge;Breite\nT\xfcr;4\n":          "not UTF-8",
}

// checkRefusals reads each text, and looks in its error for the words that it is mapped to.
func checkRefusals(t *testing.T, refusals map[string]string) {
	t.Helper()
	for text, want := range refusals {
		got := readUnsized(t, text, puzzle.ReadOptions{})
		if !strings.HasPrefix(got, "! f:") || !strings.Contains(got, want) {
			t.Errorf("%q gave %s, want %s", text, got, want)
		}
	}
}

func TestBadTables(t *testing.T) { checkRefusals(t, badTables) }

func TestHeaderMustAgreeWithLayout(t *testing.T) {
	const table = "Part,Width,Height,Qty,Note\n#1,60,40,2,oak\n#2,80,30,1,\n"
	agreeing := []string{"id w h copies", "_ w h copies _"}
	for _, layout := range append([]string{"id h w copies", "id w h _", "id w h", "W H; id w h copies"}, agreeing...) {
		want := "the header contradicts the layout"
		if slices.Contains(agreeing, layout) {
			want = parts
		}
		if got := readUnsized(t, table, puzzle.ReadOptions{Layout: layout}); !strings.Contains(got, want) {
			t.Errorf("%q gave %s, want %s", layout, got, want)
		}
	}
}
