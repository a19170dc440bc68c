package parse

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/packlab/packlab/puzzle/scan"
)

// readKata reads JavaScript or Python that assigns literals to board and pieces.
// Assigning either again starts another puzzle. Nothing is run: other statements
// are passed over, unless they would change one of the two.
func (in *reader) readKata(titles []title) {
	for _, t := range titles {
		if rule := ruleAssignment.FindStringSubmatch(t.text); rule != nil {
			in.ignoreRule(rule[1], t.line)
		}
	}
	d := in.newKata(in.Peek().Line)
	for !in.stopped {
		t := in.Peek()
		name, _, _ := strings.Cut(strings.ToLower(string(t.Text)), ".")
		var err error
		switch {
		case t.Kind == scan.End && in.Err() == nil:
			d.finish()
			in.emit(d.Puzzle, d.fault)
			return
		case t.Kind == ';' || t.Kind == ',' || t.Is("let") || t.Is("const") || t.Is("var"):
			in.Take()
		case t.Kind == scan.Word && (name == "board" || name == "pieces"):
			line := t.Line
			err = in.readAssignee(name)
			if err != nil {
				break
			}
			if d.seen[name] > 0 {
				d.finish()
				in.emit(d.Puzzle, d.fault)
				in.Mark()
				d = in.newKata(line)
			}
			err = cmp.Or(d.readField(d.seen, name, line, d.readValue), in.endStatement())
		default:
			err = in.skipStatement()
		}
		if err != nil {
			in.fail(cmp.Or(d.fault, err))
			return
		}
	}
}

func (in *reader) newKata(line int) *draft {
	return &draft{reader: in, Puzzle: Puzzle{Start: line}, seen: map[string]int{}}
}

var ruleAssignment = regexp.MustCompile(`(?i)^(?:(?:let|const|var)\s+)?(rotate|waste)\s*=`)

// ignoreRule warns of a variable that looks as if it changed the rules. Between
// two puzzles, nothing would say to which of them it belongs.
func (in *reader) ignoreRule(name string, line int) {
	in.warn(line, strings.ToLower(name)+" is ignored; only board and pieces are read")
}

// readAssignee passes "name =", and refuses anything else that starts with name.
func (in *reader) readAssignee(name string) error {
	t := in.Take()
	line, whole := t.Line, t.Is(name)
	if !whole || in.Peek().Kind != '=' {
		return scan.Errorf(line, "%s must be given whole, as in %[1]s = [...]; no code is run", name)
	}
	in.Take()
	return nil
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
	if t := in.Peek(); t.Is("rotate") || t.Is("waste") {
		in.ignoreRule(string(t.Text), t.Line)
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
