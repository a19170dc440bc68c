package cover

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

const sample = "a 2|b 0:3|c | x y\na x:red\nb c y\nb x:blue\n"

func read(text string) (*Problem, error) {
	return Read(strings.NewReader(text), ReadOptions{File: "f"})
}

func written(t *testing.T, p *Problem) string {
	t.Helper()
	var text strings.Builder
	if err := p.Write(&text); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

func TestReadAsPeopleSaveIt(t *testing.T) {
	const want = "a 2|b 0:3|c | x y\na x:a\nb c y\nb x:b\n"
	for _, text := range []string{
		sample,
		strings.TrimSpace(sample),
		"\ufeff" + sample,
		"\xff\xfe" + strings.Join(strings.Split(sample, ""), "\x00") + "\x00",
		strings.ReplaceAll(sample, "\n", "\r\n"),
		strings.ReplaceAll(sample, "\n", " \n\n  |note\n\t"),
		strings.ReplaceAll(sample, " ", "\t\u00a0"),
		"| title\n" + strings.Replace(sample, "a", "1:1|a", 1),
	} {
		if p, err := read(text); err != nil || written(t, p) != want {
			t.Errorf("%q is misread: %v", text, err)
		}
	}
}

func TestReadErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":                         "f: there is no line of items",
		"| only a comment":         "f: there is no line of items",
		"a\nb":                     `f:2: "b" is not in the line of items`,
		"a\n\na a a":               `f:3: item "a" is in the option twice`,
		"a | x\na x:1 x:2":         `f:2: item "x" is in the option twice`,
		"a | a":                    `f:1: item "a" is named twice`,
		"a | x | y":                `f:1: the line of items has a second "|"`,
		"a | 2|x":                  `f:1: "2|x" is secondary`,
		"a |x":                     "stands alone",
		"-1|a":                     "whole numbers",
		"1.5|a":                    "whole numbers",
		"99999999999999999999|a":   "whole numbers",
		"2000000000|a":             "the bounds must be",
		"3:2|a":                    "the bounds must be",
		"0|a":                      "the bounds must be",
		"2|":                       "is no item",
		"a:b":                      "is no item",
		"a\x1b[2J":                 `"a\x1b[2J" is no item`,
		"caf\xe9":                  "UTF-8",
		"a\na:red":                 `f:2: item "a" is primary`,
		"a | x\na x:":              `f:2: "x:" needs a colour`,
		"a b\ra\rb":                "f:1: a carriage return",
		"| title\ra b\ra\rb\r":     "f:1: a carriage return",
		"a | x\na x:\x07 and more": "needs a colour",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestReadFailureIsNotTheEnd(t *testing.T) {
	if _, err := Read(io.MultiReader(strings.NewReader(sample), iotest.ErrReader(io.ErrClosedPipe)), ReadOptions{}); err == nil {
		t.Error("a broken input was taken for a whole problem")
	}
}

func TestOptionWithoutPrimaryIsDropped(t *testing.T) {
	var warnings []string
	p, err := Read(strings.NewReader("a | x\nx\na x"), ReadOptions{File: "f", Warn: func(w string) { warnings = append(warnings, w) }})
	if err != nil || p.Options() != 1 || !slices.Equal(warnings, []string{"f:2: the option has no primary item, and is dropped"}) {
		t.Errorf("got %v, %q", err, warnings)
	}
}

func TestWriteRenamesWhatKnuthCannotRead(t *testing.T) {
	for _, name := range []string{"", "a", "ninebytes", "x y", "x:y", "|"} {
		p, err := New([]Item{{"a", 1, 1}}, []string{name})
		if err != nil || p.Add(Entry{Item: 0}, Entry{Item: 1, Colour: 700}) != nil {
			t.Fatal("the problem is refused")
		}
		if got := written(t, p); got != "i0 | i1\ni0 i1:a\n" {
			t.Errorf("%q: got %q", name, got)
		}
	}
}

func TestWriteKeepsManyColoursApart(t *testing.T) {
	text := "a | x"
	for colour := range 200 {
		text += fmt.Sprint("\na x:c", colour)
	}
	p, _ := read(text)
	if again, err := read(written(t, p)); err != nil || !slices.Equal(again.entries, p.entries) {
		t.Errorf("the colours changed: %v", err)
	}
}

func TestAddRefusesAndChangesNothing(t *testing.T) {
	p, _ := read(sample)
	before := written(t, p)
	for _, option := range [][]Entry{{}, {{3, 0}}, {{-1, 0}}, {{0, 0}, {5, 0}}, {{0, 0}, {3, -1}}} {
		if p.Add(option...) == nil || written(t, p) != before {
			t.Errorf("%v was added", option)
		}
	}
}

func TestVerify(t *testing.T) {
	p, _ := read("1:2|a | x\na x:1\na x:1\na x:2\na x\na x\na")
	for want, sets := range map[string][][]int{
		"<nil>":           {{0}, {1, 0}, {3, 5}},
		"clash":           {{0, 2}, {0, 3}, {3, 4}},
		"covered 0 times": {{}},
		"covered 3 times": {{0, 1, 5}},
		"used twice":      {{5, 5}},
		"no option":       {{6}, {-1}},
	} {
		for _, options := range sets {
			if got := fmt.Sprint(p.Verify(options)); !strings.Contains(got, want) {
				t.Errorf("%v: got %s, want %s", options, got, want)
			}
		}
	}
}

// Whatever is read can be written and read back as the same problem.
func FuzzRead(f *testing.F) {
	f.Add(sample)
	f.Add("| c\r\nlong-name-here |\r\nlong-name-here")
	f.Fuzz(func(t *testing.T, text string) {
		p, err := read(text)
		if err != nil {
			return
		}
		first := written(t, p)
		again, err := read(first)
		if err != nil {
			t.Fatalf("%q cannot be read back: %v", first, err)
		}
		sameItem := func(a, b Entry) bool { return a.Item == b.Item && (a.Colour == 0) == (b.Colour == 0) }
		sameBounds := func(a, b Item) bool { return a.Min == b.Min && a.Max == b.Max }
		if written(t, again) != first || !slices.Equal(p.starts, again.starts) ||
			!slices.EqualFunc(p.entries, again.entries, sameItem) || !slices.EqualFunc(p.primary, again.primary, sameBounds) {
			t.Fatalf("%q became %q", text, first)
		}
	})
}
