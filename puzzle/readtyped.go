package puzzle

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/packlab/packlab/internal/input/scan"
)

var piecesStart = regexp.MustCompile(`(?i)^\s*pieces\s*(:|$)`)

// readTyped reads the hand-typed form, from its line "board:" on.
func (in *reader) readTyped() (*Puzzle, error) {
	start := in.Line()
	heading, _ := in.PeekLine()
	indent := heading[:len(heading)-len(strings.TrimLeft(heading, " \t"))]
	var rows []string
	for {
		in.SkipLine()
		line, ok := in.PeekLine()
		if !ok {
			return nil, &scan.Error{Line: start, Err: errOr(in.Scanner, `no line "pieces:" follows this board`)}
		}
		// Trailing blanks cannot be seen, so they must not widen the board.
		if line = strings.TrimRight(plainSpaces(line), " \t"); piecesStart.MatchString(line) {
			break
		}
		if err := checkRow(strings.TrimPrefix(line, indent), len(rows)+1); err != nil {
			return nil, &scan.Error{Line: in.Line(), Err: err}
		}
		rows = append(rows, line)
	}
	// A form that is indented as a whole has no solid columns on that account.
	last, _ := in.PeekLine()
	flush := func(line string) bool { return line != "" && !strings.HasPrefix(line, indent) }
	if !flush(last) && !slices.ContainsFunc(rows, flush) {
		for i := range rows {
			rows[i] = strings.TrimPrefix(rows[i], indent)
		}
	}
	board, err := ParseBoard(rows...)
	if err != nil {
		return nil, &scan.Error{Line: start, Err: err}
	}
	p := &Puzzle{Board: board}
	start = in.Take().Line
	in.Accept(':')
	if err := in.readTypedPieces(p); err != nil {
		return nil, err
	}
	if len(p.Pieces) == 0 && board.Area() > 0 {
		return nil, scan.Errorf(start, `no piece follows "pieces:"`)
	}
	return p, nil
}

var typedPiece = regexp.MustCompile(`^([^x*]+)x([^x*]+)(?:\*([^x*]+))?$`)

// readTypedPieces reads words such as 1x2*3 up to the end of the input.
func (in *reader) readTypedPieces(p *Puzzle) error {
	spelling := strings.NewReplacer("X", "x", "×", "x")
	for {
		for in.Accept(',') || in.Accept(';') {
		}
		t := in.Peek()
		if t.Kind == scan.End && in.Err() == nil {
			return nil
		}
		if t.Is("board") {
			return scan.Errorf(t.Line, "a second board begins; this form holds one puzzle a file, and JSON any number")
		}
		if t.Kind != scan.Word {
			return in.Expected("a piece such as 1x2 or 1x2*3")
		}
		// Spaces may stand on either side of x and *.
		line, word := t.Line, spelling.Replace(string(in.Take().Text))
		for t = in.Peek(); t.Kind == scan.Word && t.Line == line && len(word) < scan.MaxText; t = in.Peek() {
			next := spelling.Replace(string(t.Text))
			if !strings.ContainsAny(word[len(word)-1:]+next[:1], "x*") {
				break
			}
			word += next
			in.Take()
		}
		if err := p.addTyped(word); err != nil {
			return &scan.Error{Line: line, Err: err}
		}
	}
}

func (p *Puzzle) addTyped(word string) (err error) {
	parts := typedPiece.FindStringSubmatch(word)
	if parts == nil {
		return fmt.Errorf("expected a piece such as 1x2 or 1x2*3, found %s", scan.Quote(word))
	}
	copies := 1
	if parts[3] != "" {
		if copies, err = p.parseCopies(parts[3]); err != nil {
			return err
		}
	}
	return p.addPieces(parts[1], parts[2], copies)
}
