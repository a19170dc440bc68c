package document

import (
	"strings"
	"testing"
)

func TestTextStaysText(t *testing.T) {
	for _, c := range []struct{ text, markdown, latex, csv string }{
		{"a|b", `a\|b`, `a\textbar{}b`, "a|b"},
		{"<b>", "&lt;b>", `\textless{}b\textgreater{}`, "<b>"},
		{"50%_x", `50%\_x`, `50\%\_x`, "50%_x"},
		{"=1+1", `\=1+1`, "=1+1", "'=1+1"},
		{" @sum", "@sum", " @sum", "' @sum"},
		{"- x--y", `\- x--y`, "- x{-}{}-y", "'- x--y"},
		{"1. *x*", `1\. \*x\*`, "1. {*}x{*}", "1. *x*"},
		{"[a](b)", `\[a\](b)`, "{[}a{]}(b)", "[a](b)"},
		{"x://www.y", `x\://www\.y`, "x://www.y", "x://www.y"},
		{`\input{$&}`, `\\input{\$&amp;}`, `\textbackslash{}input\{\$\&\}`, `\input{$&}`},
		{`a,"b"`, `a,"b"`, `a,\texttt{\char34}b\texttt{\char34}`, `"a,""b"""`},
		{"\x1b\n\u202e", `\\x1b\\n\\u202e`, `\textbackslash{}x1b\textbackslash{}n\textbackslash{}u202e`,
			`\x1b\n\u202e`},
		{"é 日 µ", "é 日 µ", `é {[U+65E5]} $\mu$`, "é 日 µ"},
	} {
		var csv strings.Builder
		sheet := NewSheet(&csv)
		sheet.Text("name", c.text)
		sheet.Number("x", "-1")
		sheet.EndRow()
		if err := sheet.Close(); err != nil {
			t.Fatal(err)
		}
		for _, pair := range [][2]string{{markdownBlock(c.text), c.markdown}, {latex(c.text), c.latex},
			{csv.String(), "name,x\n" + c.csv + ",-1\n"}} {
			if pair[0] != pair[1] {
				t.Errorf("%q: got %s, want %s", c.text, pair[0], pair[1])
			}
		}
	}
}
