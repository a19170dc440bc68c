package cover

import (
	"errors"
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
		strings.ReplaceAll("| title\n"+sample, "\n", "\r"),
		strings.NewReplacer("| x", "|x", "0:3", ":3").Replace(sample),
		strings.NewReplacer("red", "\xe9", "blue", "\xe8").Replace(sample),
		strings.NewReplacer("red", "\x07", "blue", "\xa0").Replace(sample),
		strings.NewReplacer("red", ":", "blue", "|").Replace(sample),
		strings.ReplaceAll(sample, "\n", " \n\n  |note\n\t"),
		strings.ReplaceAll(sample, " ", "\t\u00a0"),
		"| title\n" + strings.Replace(sample, "a", "1:1|a", 1),
	} {
		for _, r := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
			if p, err := Read(r, ReadOptions{}); err != nil || written(t, p) != want {
				t.Errorf("%q is misread: %v", text, err)
			}
		}
	}
}

func TestReadErrors(t *testing.T) {
	for text, want := range map[string]string{
		"":                       "f: there is no line of items",
		"| only a comment":       "f: there is no line of items",
		"a\nb":                   `f:2: "b" is not in the line of items`,
		"a\n\na a a":             `f:3: item "a" is in the option twice`,
		"a | x\na x:1 x:2":       `f:2: item "x" is in the option twice`,
		"a | a":                  `f:1: item "a" is named twice`,
		"a | x | y":              `f:1: the line of items has a second "|"`,
		"a | 2|x":                `f:1: "2|x" is secondary`,
		"a| x":                   "follows a space",
		"-1|a":                   "whole numbers",
		"1.5|a":                  "whole numbers",
		"99999999999999999999|a": "whole numbers",
		"2000000000|a":           "the bounds must be",
		"3:2|a":                  "the bounds must be",
		"0|a":                    "the bounds must be",
		"2|":                     "is no item",
		"a:b":                    "is no item",
		"a\na:red":               `f:2: item "a" is primary`,
		"a | x\na x:":            `f:2: "x:" needs a colour`,
		"a\r\n\ra\nb":            `f:4: "b" is not`,
		"a\x00 \x00b\x00":        "UTF-16 without a byte-order mark",
		"a | x |y":               `second "|"`,
		"a |2|x":                 "is secondary",

		"3 2\na b c\na b\nc":  "this is another format",
		"p xc 3 2\n1 2\n3":    "this is another format",
		"1 0 1\n0 1 0":        "this is another format",
		"# two items\na b\na": `a comment starts with "|"`,
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestUnprintableBytesAreEscaped(t *testing.T) {
	p, err := read("caf\xe9 é \x1b[2J | x\ncaf\xe9 é \x1b[2J x:\x07")
	if err != nil {
		t.Fatal(err)
	}
	if got := string(p.AppendOption(nil, 0)); got != `caf\xe9 é \x1b[2J x:\a` {
		t.Errorf("the option is shown as %q", got)
	}
	if got := written(t, p); got != "i0 i1 i2 | i3\ni0 i1 i2 i3:a\n" {
		t.Errorf("it is written as %q", got)
	}
}

func TestLinesThatAddNothingAreLimited(t *testing.T) {
	for _, line := range []string{"\n", "| note\r", "x\n"} {
		warnings := 0
		endless := strings.NewReader("a | x\n" + strings.Repeat(line, maxIdle+1))
		_, err := Read(endless, ReadOptions{Warn: func(string) { warnings++ }})
		if err == nil || !strings.Contains(err.Error(), "limit of 2000000 lines") || warnings > maxWarnings {
			t.Errorf("%q for ever gave %v and %d warnings", line, err, warnings)
		}
	}
	half := strings.Repeat("\n", maxIdle-1)
	if p, err := read("a" + half + "\na" + half + "\na"); err != nil || p.Options() != 2 {
		t.Errorf("runs within the limit gave %v", err)
	}
}

func TestReadFailureIsNotTheEnd(t *testing.T) {
	broken := io.MultiReader(strings.NewReader(sample+"half"), iotest.ErrReader(io.ErrClosedPipe))
	if _, err := Read(broken, ReadOptions{}); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a broken input gave %v", err)
	}
}

func TestOptionWithoutPrimaryIsDropped(t *testing.T) {
	var warnings []string
	warn := func(w string) { warnings = append(warnings, w) }
	p, err := Read(strings.NewReader("a | x\nx\na x"), ReadOptions{File: "f", Warn: warn})
	want := []string{"f:2: the option has no primary item, and is dropped"}
	if err != nil || p.Options() != 1 || !slices.Equal(warnings, want) {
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
	f.Add(":2|\xe9 |x\r\xe9 x:|\r")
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
			!slices.EqualFunc(p.entries, again.entries, sameItem) ||
			!slices.EqualFunc(p.primary, again.primary, sameBounds) {
			t.Fatalf("%q became %q", text, first)
		}
	})
}
