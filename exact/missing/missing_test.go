package missing_test

import (
	"flag"
	"fmt"
	"log"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/packlab/packlab/exact/missing"
)

func ExampleFind() {
	absent, err := missing.Find(2, 3, []string{"B3", "a1", "A2", "B1"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(absent)
	// Output: [A3 B2]
}

func read(rows, cols int, text string) string {
	absent, err := missing.Read(rows, cols, strings.NewReader(text), "f")
	if err != nil {
		return err.Error()
	}
	return strings.Join(slices.Collect(absent), " ")
}

func TestTheOriginalExamples(t *testing.T) {
	for _, c := range []struct {
		rows, cols   int
		labels, want string
	}{
		{1, 1, "", "A1"},
		{3, 3, "A1 B1 C1 C2 C3 B3 A3 A2", "B2"},
		{3, 3, "A1 A2 A3 B1 B3 C1 C2 C3", "B2"},
		{1, 12, "A1 A3 A5 A7 A9 A2 A4 A6 A8 A10 A12", "A11"},
		{1, 12, "A1 A3 A5 A7 A9 A2 A4 A6 A8 A10 A11", "A12"},
	} {
		got, err := missing.Find(c.rows, c.cols, strings.Fields(c.labels))
		if err != nil || !slices.Equal(got, []string{c.want}) || read(c.rows, c.cols, c.labels) != c.want {
			t.Errorf("%+v gave %v, %v", c, got, err)
		}
	}
}

func TestLabel(t *testing.T) {
	labels := map[int]string{0: "A14", 3: "D14", 25: "Z14", 26: "AA14", 27: "AB14", 701: "ZZ14", 702: "AAA14"}
	for row, want := range labels {
		if got := missing.Label(row, 13); got != want {
			t.Errorf("row %d is %s, want %s", row, got, want)
		}
	}
}

var samples = map[string]string{
	"{}":                          "A1 A2 B1 B2",
	`{"A1", "b1",` + "\r\n'A2',}": "B2",
	"\ufeffa1,B2;\tA2\u00a0b1":    "",
	`["A1 A2", "B01"]`:            "B2",
	"A1\nB1\na1":                  "f:3: label A1 is repeated",
	"C1":                          `f:1: label "C1" is out of range; the labels run from A1 to B2`,
	"A0":                          `f:1: label "A0" is out of range; the labels run from A1 to B2`,
	"A18446744073709551617":       `f:1: label "A18446744073709551617" is out of range; the labels run from A1 to B2`,
	"1A":                          `f:1: "1A" is no label; one is letters and then a number, such as B12`,
	"A 1":                         `f:1: "A" is no label; one is letters and then a number, such as B12`,
	"@1":                          `f:1: "@1" is no label; one is letters and then a number, such as B12`,
	`{"A1", "A2"`:                 "f:1: expected an item or '}', found the end of the input",
	`"A1", "A`:                    "f:1: expected an item, found a string that is not closed",
}

func TestRead(t *testing.T) {
	for text, want := range samples {
		if got := read(2, 2, text); got != want {
			t.Errorf("%q gave %q, want %q", text, got, want)
		}
	}
}

func TestSizes(t *testing.T) {
	for _, size := range [][2]int{{0, 1}, {1, -1}, {missing.MaxPieces + 1, 1}, {math.MaxInt, math.MaxInt}} {
		if _, err := missing.Find(size[0], size[1], nil); err == nil {
			t.Errorf("%v was taken", size)
		}
	}
	last := strings.NewReader(missing.Label(missing.MaxPieces-1, 0))
	if _, err := missing.Read(missing.MaxPieces, 1, last, ""); err != nil {
		t.Error(err)
	}
}

func TestFindsExactlyWhatWasTakenOut(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		rows, cols := rapid.IntRange(1, 60).Draw(t, "rows"), rapid.IntRange(1, 12).Draw(t, "cols")
		var present, absent []string
		for cell := range rows * cols {
			if label := missing.Label(cell/cols, cell%cols); rapid.Bool().Draw(t, label) {
				present = append(present, label)
			} else {
				absent = append(absent, label)
			}
		}
		got, err := missing.Find(rows, cols, rapid.Permutation(present).Draw(t, "order"))
		if err != nil || !slices.Equal(got, absent) {
			t.Fatalf("got %v, %v, want %v", got, err, absent)
		}
	})
}

// FuzzRead demands that the labels read and those called absent make a whole puzzle.
func FuzzRead(f *testing.F) {
	for text := range samples {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		got := read(28, 3, text)
		if strings.HasPrefix(got, "f:") || strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff") {
			return
		}
		if rest := read(28, 3, text+"\n"+got); rest != "" {
			t.Errorf("after adding %q, still %q", got, rest)
		}
	})
}
