package puzzle

import (
	"cmp"
	"strings"

	"github.com/packlab/packlab/internal/input/scan"
)

// readKata reads JavaScript or Python that assigns literals to board and pieces.
// Assigning either again starts another puzzle. Nothing is run: other statements
// are passed over, unless they would change one of the two.
func (in *reader) readKata() {
	d := &draft{reader: in, line: in.Peek().Line}
	for !in.stopped {
		t := in.Peek()
		word, line := strings.ToLower(string(t.Text)), t.Line
		name, _, _ := strings.Cut(word, ".")
		var err error
		switch {
		case t.Kind == scan.End && in.Err() == nil:
			d.finish()
			in.emit(&d.Puzzle, d.fault)
			return
		case t.Kind == ';' || t.Kind == ',' || t.Is("let") || t.Is("const") || t.Is("var"):
			in.Take()
		case t.Kind == scan.Word && (name == "board" || name == "pieces"):
			if in.Take(); word != name || !in.Accept('=') {
				err = scan.Errorf(line, "%s must be given whole, as in %[1]s = [...]; no code is run", name)
				break
			}
			if d.seen[name] {
				d.finish()
				in.emit(&d.Puzzle, d.fault)
				in.Mark()
				d = &draft{reader: in, line: line}
			}
			err = cmp.Or(d.readField(name, line), in.endStatement())
		default:
			err = in.skipStatement()
		}
		if err != nil {
			in.emit(nil, cmp.Or(d.fault, err))
			return
		}
	}
}

// endStatement refuses a list that is only the start of an expression, as in [[1,2]] * 8.
func (in *reader) endStatement() error {
	t := in.Peek()
	if t.Kind == scan.Word && (t.Indent < 0 || strings.ContainsRune(".+*", rune(t.Text[0]))) && !startsStatement(t) || t.Kind == '[' {
		return in.Expected("the end of the statement, as no code is run")
	}
	return nil
}

func startsStatement(t *scan.Token) bool {
	return t.Is("let") || t.Is("const") || t.Is("var") || t.Is("board") || t.Is("pieces") || t.Is("solve_puzzle")
}

// skipStatement passes a statement such as the call of solve_puzzle.
func (in *reader) skipStatement() error {
	if t := in.Peek(); t.Is("rotate") {
		in.warn(t.Line, "rotate is ignored; only board and pieces are read")
	}
	for depth := 0; ; {
		switch t := in.Peek(); t.Kind {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		case scan.End, scan.Broken:
			return in.Expected("the rest of the statement")
		}
		in.Take()
		if t := in.Peek(); depth <= 0 && (t.Kind == ';' || t.Kind == scan.End || t.Indent >= 0) {
			return nil
		}
	}
}
