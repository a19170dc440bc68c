package puzzle

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/packlab/packlab/puzzle/scan"
)

// A kata is JavaScript or Python that assigns literals to board and pieces, as the
// Codewars kata prints its tests. Assigning either again starts another puzzle. Nothing
// is run: other statements are passed over, unless they would change a puzzle.
type kata struct {
	*draft
	lostRule error // for the first statement that looked like a rule
	lostSide error // for the first that looked like a side, which matters only without a board
}

func (in *reader) readKata(titles []textLine) {
	k := kata{draft: in.newDraft(in.Peek().Line)}
	endsPart := func(r rune) bool { return strings.ContainsRune("{(,;", r) }
	for _, title := range titles {
		for part := range strings.FieldsFuncSeq(title.text, endsPart) {
			k.passOver(textLine{title.number, part})
		}
	}
	for !in.stopped {
		t := in.Peek()
		variable, _, _ := strings.Cut(strings.ToLower(string(t.Text)), ".")
		var err error
		switch {
		case t.Kind == scan.End && in.Err() == nil:
			k.finish()
			return
		case t.Kind == ';' || t.Kind == ',' || t.Is("let") || t.Is("const") || t.Is("var"):
			in.Take()
		case t.Kind == scan.Word && (variable == "board" || variable == "pieces"):
			err = k.readAssignment(variable)
		default:
			err = k.skipStatement()
		}
		if err != nil {
			in.fail(cmp.Or(k.fault, err))
			return
		}
	}
}

// finish emits the puzzle in hand. Nothing says to which puzzles a rule belongs, so it spoils all that follow.
func (k *kata) finish() {
	k.checkKeys()
	if k.rows == nil {
		k.fault = cmp.Or(k.fault, k.lostSide)
	}
	k.emit(k.draft, cmp.Or(k.fault, k.lostRule))
}

// passOver notes what would be lost with a line that is not read.
func (k *kata) passOver(l textLine) {
	k.lostRule = cmp.Or(k.lostRule, refuseRule(l))
	k.lostSide = cmp.Or(k.lostSide, refuseRule(l, "board", "height", "width"))
}

// readAssignment reads "variable = [...]", and refuses anything else that starts with the variable.
func (k *kata) readAssignment(variable string) error {
	t := k.Take()
	line, whole := t.Line, t.Is(variable)
	if !whole || !k.Accept('=') {
		return notWhole(line, variable)
	}
	if k.seen[variable] > 0 {
		k.finish()
		k.Mark()
		k.draft = k.newDraft(line)
	}
	k.seen[variable] = line
	return cmp.Or(k.readValue(variable, line), k.endStatement())
}

func notWhole(line int, variable string) error {
	return scan.Errorf(line, "%s must be given whole, as in %[1]s = [...]; no code is run", variable)
}

// endStatement refuses a list that is only the start of an expression, as in [[1,2]] * 8.
func (k *kata) endStatement() error {
	t := k.Peek()
	goesOn := t.Kind == scan.Word && (t.Indent < 0 || strings.ContainsRune(".+*", rune(t.Text[0])))
	if goesOn && !startsStatement(t) || t.Kind == '[' {
		return k.Expected("the end of the statement, as no code is run")
	}
	return nil
}

func startsStatement(t *scan.Token) bool {
	return t.Is("let") || t.Is("const") || t.Is("var") || t.Is("board") || t.Is("pieces") || t.Is("solve_puzzle")
}

var changesList = regexp.MustCompile(`^(board|pieces)\.(push|append|extend|insert|unshift|shift|pop|remove|splice)$`)

// skipStatement passes a statement such as the call of solve_puzzle.
func (k *kata) skipStatement() error {
	for depth := 0; ; {
		switch t := k.Peek(); t.Kind {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		case scan.End, scan.Broken:
			return k.Expected("the rest of the statement")
		}
		word, line := string(k.Peek().Text), k.Take().Line
		if word == "del" {
			word = string(k.Peek().Text) + ".remove"
		}
		if match := changesList.FindStringSubmatch(word); match != nil {
			return notWhole(line, match[1])
		}
		if word != "" && (k.Accept('=') || k.Accept(':')) {
			k.passOver(textLine{line, word + " = " + string(k.Peek().Text)})
		}
		if t := k.Peek(); depth <= 0 && (t.Kind == ';' || t.Kind == scan.End || t.Indent >= 0) {
			return nil
		}
	}
}
